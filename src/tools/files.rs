//! Reading and writing files, on disk or embedded in the program.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use tempfile::TempPath;

use crate::tools::limits;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// A file of the `assets` folder.
pub fn embedded(name: &str) -> Result<&'static [u8]> {
    let file = ASSETS
        .get_file(name)
        .with_context(|| format!("no {name} is built in"))?;
    Ok(file.contents())
}

/// The built-in asset that `path` stands for. A file of the same name is written `./name`.
pub fn built_in(path: &Path, names: &[&'static str]) -> Option<&'static str> {
    names.iter().copied().find(|&name| path.as_os_str() == name)
}

/// The bytes of an ordinary file. A pipe or a device might never end, so it is refused.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    ensure!(
        metadata.is_file(),
        "this is a folder or a device, not a file"
    );
    ensure!(metadata.len() > 0, "the file is empty");
    limits::check_file(metadata.len())?;
    Ok(fs::read(path)?)
}

/// Bytes as text: UTF-8, unless a byte-order mark says otherwise.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The trimmed lines of a text that are not blank, whatever ends them.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
}

/// The extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The name without its extension, in lower case.
pub fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The folder that holds `path`.
pub fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

/// Puts the file's name in front of whatever goes wrong in `work`.
pub fn about<T>(path: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    work().with_context(|| path.display().to_string())
}

/// A finished file that waits beside its destination. Dropping it leaves the destination as it was.
pub struct Draft {
    temporary: TempPath,
    destination: Box<Path>,
}

impl Draft {
    pub fn new(
        path: &Path,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<Self> {
        let draft = || {
            ensure!(!path.is_dir(), "it is a folder");
            let mut builder = tempfile::Builder::new();
            let made = builder
                .prefix(".envbump")
                .make_in(folder(path), |name| File::create_new(name));
            let (file, temporary) = made?.into_parts();
            let mut writer = BufWriter::new(file);
            write(&mut writer)?;
            writer.flush()?;
            Ok(Self {
                temporary,
                destination: path.into(),
            })
        };
        draft().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn publish(self) -> Result<()> {
        let moved = self
            .temporary
            .persist(&self.destination)
            .map_err(|failure| failure.error);
        moved.with_context(|| format!("cannot write {}", self.destination.display()))
    }
}
