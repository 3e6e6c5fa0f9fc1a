//! `envbump exercises`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::report::Report;
use crate::system::files::{self, Draft};
use crate::system::shell::command_line;
use crate::tools::exercises::Exercise;
use crate::tools::exercises::course::EXERCISES;

#[derive(clap::Args)]
pub struct ExercisesArguments {
    /// Files that are already there are kept
    folder: PathBuf,
}

pub fn run(ExercisesArguments { folder }: ExercisesArguments) -> Result<Report> {
    files::make_folder(&folder)?;
    let (mut written, mut kept) = (0, 0);
    for file in EXERCISES.iter().flat_map(|exercise| exercise.files) {
        let path = folder.join(file);
        if path.symlink_metadata().is_ok() {
            kept += 1;
            continue;
        }
        let starter = Exercise::starter(file)?;
        Draft::new(&path, |file| Ok(file.write_all(starter.as_bytes())?))?.publish()?;
        written += 1;
    }
    let first = folder.join(EXERCISES[0].files[0]);
    let check = [
        "check".into(),
        folder.display().to_string(),
        "--watch".into(),
    ];
    Ok(format!(
        "wrote {written} files and kept {kept}\n\
         Open {} in an editor. This checks each file as you save it:\n    {}\n",
        first.display(),
        command_line(&check)
    )
    .into())
}
