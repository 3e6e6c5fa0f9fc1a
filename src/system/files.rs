//! Reading and writing files, on disk or embedded in the program.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};

use crate::system::{interrupt, limits};

static ASSETS: Dir = include_dir!("$ENVBUMP_ASSETS");

/// Linux itself gives up after this many.
const LONGEST_CHAIN_OF_LINKS: usize = 40;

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

/// The real paths of all the files that have been read. No output may replace one, and keeping the
/// list here covers those that no flag names, such as a model's maps.
fn inputs() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps any output from replacing this file.
pub fn mark_as_input(path: &Path) {
    if let Ok(real) = path.canonicalize() {
        inputs().insert(real);
    }
}

/// Opens an ordinary file. A pipe or a device might never end, so it is refused.
pub fn open(path: &Path) -> Result<File> {
    let metadata = fs::metadata(path)?;
    ensure!(
        metadata.is_file(),
        "this is a folder or a device, not a file"
    );
    ensure!(metadata.len() > 0, "the file is empty");
    limits::check_file(metadata.len())?;
    mark_as_input(path);
    let mut file = File::open(path)?;
    check_download(&opening(&mut file, 1024)?)?;
    Ok(file)
}

/// Up to `length` bytes from the start of a file, which can then be read again.
pub fn opening(file: &mut File, length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Read::take(&*file, length).read_to_end(&mut bytes)?;
    file.rewind()?;
    Ok(bytes)
}

/// Refuses what a download or a clone leaves under the name of the file that was wanted.
fn check_download(opening: &[u8]) -> Result<()> {
    let opening = text(opening).trim_start().to_lowercase();
    ensure!(
        !opening.starts_with("version https://git-lfs"),
        "this is a Git LFS pointer, not the file itself; fetch that with `git lfs pull`"
    );
    let tags = ["<!doctype html", "<html", "<head", "<body"];
    ensure!(
        !(opening.starts_with('<') && tags.iter().any(|tag| opening.contains(tag))),
        "this is an HTML web page, not the file itself; download it again from its raw link"
    );
    Ok(())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Bytes as text: UTF-8, unless a byte-order mark says otherwise.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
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

/// Where writing to `path` would land, once symbolic links are followed, or why it cannot be
/// written. A command calls this before its work, so that a mistyped name costs no time.
pub fn check_output(path: &Path) -> Result<PathBuf> {
    destination(path).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn destination(path: &Path) -> Result<PathBuf> {
    if let Ok(real) = path.canonicalize() {
        ensure!(real.is_file(), "it is a folder or a device, not a file");
        ensure!(
            !inputs().contains(&real),
            "that would replace a file that this command reads; choose another name"
        );
        return Ok(real);
    }
    // `canonicalize` does not follow a link to a file that is yet to be made.
    let mut path = path.to_owned();
    for _ in 0..LONGEST_CHAIN_OF_LINKS {
        let parent = folder(&path);
        ensure!(parent.is_dir(), "there is no folder {}", parent.display());
        match path.read_link() {
            Ok(target) => path = parent.join(target),
            Err(_) => return Ok(path),
        }
    }
    bail!("its symbolic links go round in a circle")
}

/// A finished file that waits beside its destination. Dropping it leaves the destination as it was.
pub struct Draft {
    temporary: PathBuf,
    destination: PathBuf,
}

impl Draft {
    pub fn new(
        path: &Path,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<Self> {
        let written = || {
            let (draft, file) = Self::create(destination(path)?)?;
            let mut writer = BufWriter::new(file);
            write(&mut writer)?;
            writer.flush()?;
            anyhow::Ok(draft)
        };
        written().with_context(|| cannot_write(path))
    }

    /// An empty file with the permissions of the one that it will replace.
    fn create(destination: PathBuf) -> Result<(Self, File)> {
        let mut unfinished = interrupt::unfinished_files();
        let file = tempfile::Builder::new()
            .prefix(".envbump")
            .make_in(folder(&destination), |name| File::create_new(name))?;
        if let Ok(old) = destination.metadata() {
            // Some file systems have no permissions to set, and then there are none to keep.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        let (file, temporary) = file.keep()?;
        unfinished.insert(temporary.clone());
        let draft = Self {
            temporary,
            destination,
        };
        Ok((draft, file))
    }

    pub fn publish(self) -> Result<()> {
        Self::publish_all(&[self])
    }

    /// Moves each draft to its destination. Ctrl-C waits until the set is whole.
    pub fn publish_all(drafts: &[Self]) -> Result<()> {
        let mut unfinished = interrupt::unfinished_files();
        for draft in drafts {
            fs::rename(&draft.temporary, &draft.destination)
                .with_context(|| cannot_write(&draft.destination))?;
            unfinished.remove(&draft.temporary);
        }
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let mut unfinished = interrupt::unfinished_files();
        if unfinished.remove(&self.temporary) {
            let _ = fs::remove_file(&self.temporary);
        }
    }
}
