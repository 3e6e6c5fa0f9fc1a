//! The GLSL files: built in, or from a folder of the user's.

use std::path::Path;

use anyhow::{Context, Result};
use include_dir::{Dir, File, include_dir};

use crate::gl::Shader;
use crate::tools::files;

static GLSL: Dir = include_dir!("$CARGO_MANIFEST_DIR/glsl");

const LIBRARY: &str = "corrected/library.frag";

pub fn built_in() -> impl Iterator<Item = &'static File<'static>> {
    GLSL.dirs().flat_map(Dir::files)
}

/// The file of this name in `folder`, or else the built-in one.
pub fn load(name: &str, folder: Option<&Path>) -> Result<Shader> {
    if let Some(path) = folder
        .map(|folder| folder.join(name))
        .filter(|path| path.exists())
    {
        let bytes = files::about(&path, || files::read(&path))?;
        return Ok(Shader {
            name: path.display().to_string(),
            source: files::text(&bytes).into(),
        });
    }
    let source = GLSL.get_file(name).and_then(File::contents_utf8);
    Ok(Shader {
        name: name.into(),
        source: source
            .with_context(|| format!("no {name} is built in"))?
            .into(),
    })
}

/// The shaders of one program.
#[derive(Clone)]
pub struct Set {
    pub vertex: Shader,
    pub fragment: Shader,
    /// Fragment shaders without a `main`, whose functions the other calls.
    pub libraries: Vec<Shader>,
}

impl Set {
    /// The corrected vertex shader brings the corrected library with it.
    pub fn load([vertex, fragment]: [&str; 2], folder: Option<&Path>) -> Result<Self> {
        let library = vertex
            .starts_with("corrected/")
            .then(|| load(LIBRARY, folder))
            .transpose()?;
        Ok(Self {
            vertex: load(vertex, folder)?,
            fragment: load(fragment, folder)?,
            libraries: Vec::from_iter(library),
        })
    }

    pub(super) fn all(&self) -> Vec<Shader> {
        [&self.vertex, &self.fragment]
            .into_iter()
            .chain(&self.libraries)
            .cloned()
            .collect()
    }
}
