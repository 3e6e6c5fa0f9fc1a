//! `envbump check`

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValuesParser;

use super::marks::{self, Marked};
use super::report::{Format, Report};
use crate::system::files::{self, Draft};
use crate::system::messages::{complain, warn};
use crate::tools::exercises::course::EXERCISES;
use crate::tools::exercises::{AtWork, Marker, Submission, worker};
use crate::viewer;

/// The files are few and small, so they are simply read again. That also works on a lab's network
/// drive, which sends no word of a change.
const LOOK_EVERY: Duration = Duration::from_millis(150);

#[derive(clap::Args)]
pub struct CheckArguments {
    /// A folder that `envbump exercises` wrote, or one for each student
    #[arg(value_name = "FOLDER", required_unless_present = "worker")]
    folders: Vec<PathBuf>,
    /// Check again whenever a file is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
    /// Write a table for a spreadsheet, with a row for each folder
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Show this exercise's answer at work on the monkey, beside the right one
    #[arg(long, value_name = "EXERCISE", conflicts_with_all = ["csv", "json"],
          value_parser = PossibleValuesParser::new(EXERCISES.map(|exercise| exercise.name)))]
    window: Option<String>,
    /// Give up on an answer that keeps the driver busy for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 5,
          value_parser = clap::value_parser!(u64).range(1..=3600))]
    time_limit: u64,
    #[command(flatten)]
    format: Format,
    /// Be the process in which answers run
    #[arg(long, hide = true, exclusive = true)]
    worker: bool,
}

pub fn run(arguments: CheckArguments) -> Result<Report> {
    if arguments.worker {
        worker::serve();
        return Ok(String::new().into());
    }
    let folders = arguments.folders()?;
    let mut marker = Marker::new(folders.len(), Duration::from_secs(arguments.time_limit));
    if let Some(name) = &arguments.window {
        let [folder] = folders.as_slice() else {
            bail!("--window shows one answer, so name one folder");
        };
        show(folder, name, &mut marker)?;
        return Ok(String::new().into());
    }

    let submissions = read(&folders);
    if let Some(path) = &arguments.csv {
        files::check_output(path)?;
    }
    let marks = marker.mark_all(&Vec::from_iter(&submissions))?;
    let mut marked = Vec::from_iter(submissions.into_iter().zip(marks));
    let report = arguments.report(&marked, marks::overview(&marked))?;
    if !arguments.watch {
        return Ok(report);
    }

    let mut text = report.text;
    if !arguments.format.json {
        text += "\nWatching for saves. Ctrl-C stops.\n";
    }
    while stdout().write_all(text.as_bytes()).is_ok() {
        let saved = wait_for_save(&folders, &marked);
        let marks = marker.mark_all(&Vec::from_iter(saved.iter().map(|(_, new)| new)))?;
        let mut places = Vec::new();
        for ((place, submission), mark) in saved.into_iter().zip(marks) {
            marked[place] = (submission, mark);
            places.push(place);
        }
        text = arguments
            .report(&marked, marks::news(&marked, &places))?
            .text;
    }
    // Nobody is reading any more.
    Ok(String::new().into())
}

impl CheckArguments {
    fn folders(&self) -> Result<Vec<PathBuf>> {
        let mut folders = Vec::new();
        for path in &self.folders {
            // The shells of Windows leave a `*` for the program to expand.
            if path.ends_with("*") && !path.exists() {
                let parent = files::folder(path);
                let entries = files::about(parent, || Ok(parent.read_dir()?))?;
                let mut found = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
                ensure!(!found.is_empty(), "{} is empty", parent.display());
                found.sort();
                folders.extend(found);
            } else {
                folders.push(path.clone());
            }
        }
        for path in &folders {
            let name = path.display();
            ensure!(
                path.exists(),
                "{name}: there is no such folder; `envbump exercises {name}` makes it"
            );
            // One archive that was not unpacked must not hold up a whole class.
            if let Err(cause) = path.read_dir() {
                let problem = match path.is_dir() {
                    true => format!("{name}: {cause}"),
                    false => {
                        format!("{name} is a file; name a folder, and unpack any archive first")
                    }
                };
                ensure!(folders.len() > 1, problem);
                warn(&[problem]);
            }
        }
        Ok(folders)
    }

    fn report(&self, marked: &[Marked], text: String) -> Result<Report> {
        if let Some(path) = &self.csv {
            let table = marks::csv(marked);
            Draft::new(path, |file| Ok(file.write_all(table.as_bytes())?))?.publish()?;
        }
        Ok(Report {
            passed: marked.iter().all(|(_, mark)| mark.pass),
            ..self.format.report(text, marks::json(marked))
        })
    }
}

fn read(folders: &[PathBuf]) -> Vec<Submission> {
    Vec::from_iter(folders.iter().flat_map(|folder| Submission::all_in(folder)))
}

/// The submissions that have changed, and their places. A save takes several steps, so this waits
/// until two looks agree.
fn wait_for_save(folders: &[PathBuf], marked: &[Marked]) -> Vec<(usize, Submission)> {
    let mut before = Vec::new();
    loop {
        thread::sleep(LOOK_EVERY);
        let mut changed = Vec::from_iter(read(folders).into_iter().enumerate());
        changed.retain(|(place, submission)| *submission != marked[*place].0);
        if !changed.is_empty() && changed == before {
            return changed;
        }
        before = changed;
    }
}

/// Shows an answer until the window is closed, and follows its saves.
fn show(folder: &Path, name: &str, marker: &mut Marker) -> Result<()> {
    let read = || {
        let mut all = Submission::all_in(folder).into_iter();
        all.find(|submission| submission.exercise().name == name)
    };
    let mut shown = read().context("there is no such exercise")?;
    let preview = &AtWork::new(&shown)?;
    let (setup, plan) = preview.plan()?;
    let mark = &Arc::new(Mutex::new(marker.mark_all(&[&shown])?.remove(0)));
    // The mark comes first, because the window looks at it again when the shaders change.
    let mut follow = move |saved: &Submission| {
        let new = marker.mark_all(&[saved])?.remove(0);
        if let Ok(mut mark) = mark.lock() {
            *mark = new;
        }
        preview.update(saved)
    };
    let _ = writeln!(stdout(), "Yours is on the left, and follows each save.");

    let (is_open, closing) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while closing.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                if let Some(saved) = read()
                    && saved != shown
                    && saved.problem.is_none()
                {
                    shown = saved;
                    if let Err(error) = follow(&shown) {
                        complain(&error);
                    }
                }
            }
        });
        let outcome = viewer::exercise(setup, plan, mark.clone());
        drop(is_open);
        outcome
    })
}
