//! `envbump shaders`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::report::Report;
use crate::host::glsl;
use crate::system::files::{self, Draft};

#[derive(clap::Args)]
pub struct ShadersArguments {
    /// Files that are already there are kept
    folder: PathBuf,
}

pub fn run(ShadersArguments { folder }: ShadersArguments) -> Result<Report> {
    let (kept, missing): (Vec<_>, Vec<_>) =
        glsl::built_in().partition(|shader| folder.join(shader.path()).exists());
    for shader in &missing {
        let path = folder.join(shader.path());
        files::make_folder(files::folder(&path))?;
        Draft::new(&path, |file| Ok(file.write_all(shader.contents())?))?.publish()?;
    }
    let (written, kept, folder) = (missing.len(), kept.len(), folder.display());
    Ok(format!(
        "wrote {written} shaders and kept {kept}; run them with `envbump --shaders {folder}`\n"
    )
    .into())
}
