//! Finds an exercise's files in a student's folder, however they were saved.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::course::EXERCISES;
use super::exercise::Exercise;
use super::mark::Mark;
use super::source::StudentFile;
use crate::system::files;

/// Unpacking an archive adds a level or two.
const DEEPEST: usize = 4;
const LARGEST_BYTES: u64 = 256 << 10;

/// One exercise in one folder, as it was when it was read.
#[derive(Clone, PartialEq)]
pub struct Submission {
    pub folder: PathBuf,
    /// Its place in [`EXERCISES`].
    pub number: usize,
    pub sources: Vec<StudentFile>,
    /// Why there is nothing to run, as a mistake's name and a message.
    pub problem: Option<(&'static str, String)>,
    /// Files that might have been meant, but that gave way to another.
    pub passed_over: Vec<String>,
}

impl Submission {
    /// One for each exercise of the course.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let levels = files_by_depth(folder);
        let mut all = Vec::new();
        for (number, exercise) in EXERCISES.iter().enumerate() {
            let mut submission = Self {
                folder: folder.into(),
                number,
                sources: Vec::new(),
                problem: None,
                passed_over: Vec::new(),
            };
            for file in exercise.files {
                match submission.find(file, &levels) {
                    Ok(source) => submission.sources.push(source),
                    Err(problem) => submission.problem = submission.problem.or(Some(problem)),
                }
            }
            all.push(submission);
        }
        all
    }

    pub fn exercise(&self) -> &'static Exercise {
        EXERCISES[self.number]
    }

    /// The paths of the files that were found.
    pub fn paths(&self) -> Vec<String> {
        let paths = self.sources.iter().map(|each| self.folder.join(&each.name));
        Vec::from_iter(paths.map(|path| path.display().to_string()))
    }

    /// The mark, if it can be given without running anything.
    pub fn obvious_mark(&self) -> Option<Mark> {
        if let Some((mistake, message)) = &self.problem {
            return Some(Mark::failed(mistake, message.clone()));
        }
        let mut pairs = self.sources.iter().zip(self.exercise().files);
        let is_untouched = pairs.all(|(source, file)| is_starter(source, file));
        is_untouched.then(Mark::not_started)
    }

    /// Of the files nearest the top that fit, the one that the student has worked on.
    fn find(
        &mut self,
        file: &str,
        levels: &[Vec<PathBuf>],
    ) -> Result<StudentFile, (&'static str, String)> {
        let ending = format!(
            "{}.{}",
            self.exercise().name,
            files::extension(file.as_ref())
        );
        let fits = |path: &&PathBuf| has_ending(path, &ending);
        let nearest = levels
            .iter()
            .find(|level| level.iter().any(|path| fits(&path)));
        let Some(nearest) = nearest else {
            let message = format!(
                "There is no {file}, and no other file's name ends in {ending}. \
                 `envbump exercises` puts back what is missing."
            );
            return Err(("missing", message));
        };

        let mut sources = Vec::new();
        for path in nearest.iter().filter(fits) {
            let name = path.strip_prefix(&self.folder).unwrap_or(path);
            let name = name.display().to_string();
            match read(path) {
                Ok(text) => sources.push(StudentFile { name, text }),
                Err(cause) => return Err(("unreadable", format!("{name}: {cause:#}"))),
            }
        }
        let rank = |source: &StudentFile| {
            let has_own_name = Path::new(&source.name).file_name() != Some(file.as_ref());
            (is_starter(source, file), has_own_name)
        };
        sources.sort_by_key(rank);
        let best = sources.remove(0);
        for other in sources.iter().filter(|other| other.text != best.text) {
            if rank(other) == rank(&best) {
                let message = format!(
                    "{} and {} differ, and either could be the answer. Keep one; or, if they are \
                     two students', name each student's folder.",
                    best.name, other.name
                );
                return Err(("ambiguous", message));
            }
            self.passed_over.push(other.name.clone());
        }
        Ok(best)
    }
}

fn is_starter(source: &StudentFile, file: &str) -> bool {
    Exercise::starter(file).is_ok_and(|starter| starter.lines().eq(source.text.lines()))
}

/// Whether the name ends so, as a whole word. Notepad adds `.txt`, and a browser ` (1)`.
fn has_ending(path: &Path, ending: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    let Some((stem, extension)) = name.rsplit_once('.') else {
        return false;
    };
    let stem = stem.trim_end_matches(|each: char| each.is_ascii_digit() || " ()".contains(each));
    let name = format!("{stem}.{extension}").replace(['_', ' '], "-");
    let before = name.strip_suffix(ending);
    let before = before.or(name.strip_suffix(&ending.replace('-', "")));
    before.is_some_and(|before| !before.ends_with(char::is_alphabetic))
}

fn read(path: &Path) -> Result<String> {
    ensure!(
        path.metadata()?.len() <= LARGEST_BYTES,
        "an answer may have {} KiB at most",
        LARGEST_BYTES >> 10
    );
    let text = files::text(&files::read(path)?).replace("\r\n", "\n");
    ensure!(
        !text.contains('\0') && !text.starts_with("{\\rtf"),
        "this is not plain text; save it as plain text in UTF-8"
    );
    Ok(text.replace('\r', "\n"))
}

/// The files in the folder itself, then those one level down, and so on. Hidden ones are editors'
/// copies and macOS's notes. A link to a folder might lead anywhere, so none is followed.
fn files_by_depth(folder: &Path) -> Vec<Vec<PathBuf>> {
    let mut levels = Vec::new();
    let mut folders = vec![folder.to_owned()];
    for _ in 0..=DEEPEST {
        let mut level = Vec::new();
        for folder in std::mem::take(&mut folders) {
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                if entry.file_name().to_string_lossy().starts_with('.') {
                    continue;
                }
                match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    true => folders.push(entry.path()),
                    false => level.push(entry.path()),
                }
            }
        }
        level.sort();
        levels.push(level);
    }
    levels
}
