//! What `envbump check` says: to a student, to a lecturer, as JSON and as CSV.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::system::shell::command_line;
use crate::tools::exercises::course::EXERCISES;
use crate::tools::exercises::{Mark, Submission};

/// Lists of these hold one folder after another, each with all the exercises in order.
pub type Marked = (Submission, Mark);

const COUNT: usize = EXERCISES.len();

/// Every exercise for one folder, or a line for each folder of a class.
pub fn overview(marked: &[Marked]) -> String {
    if marked.len() > COUNT {
        return printable(&class(marked));
    }
    let entries = String::from_iter(marked.iter().map(entry));
    printable(&(entries + &way_on(marked)))
}

/// The marks at these places, which have just been saved.
pub fn news(marked: &[Marked], places: &[usize]) -> String {
    let mut text = String::new();
    for (index, folder) in marked.chunks(COUNT).enumerate() {
        let own = places.iter().filter(|&place| place / COUNT == index);
        let entries = String::from_iter(own.map(|&place| entry(&marked[place])));
        if !entries.is_empty() {
            text += &format!("\n{:-<80}\n", format!("-- {} ", name_of(folder)));
            text += &(entries + &way_on(folder));
        }
    }
    printable(&text)
}

fn entry((submission, mark): &Marked) -> String {
    let name = submission.exercise().name;
    let mut text = match &mark.mistake {
        _ if mark.pass => format!("pass   {name}\n"),
        _ if !mark.is_started() => format!("to do  {name}\n"),
        Some(mistake) => format!("FAIL   {name}: {mistake}\n"),
        None => format!("FAIL   {name}\n"),
    };
    let mut details = remarks(submission);
    if !mark.pass && mark.is_started() {
        details.insert_str(0, &mark.message);
    }
    for line in details.trim_start().lines() {
        text += &format!("       {line}\n");
    }
    text
}

/// A line for each file that was not checked although it might have been meant.
fn remarks(submission: &Submission) -> String {
    let others = submission.passed_over.iter();
    let checked = submission.paths().join(" and ");
    String::from_iter(others.map(|other| format!("\nThis is {checked}; {other} was not checked.")))
}

/// The score, and the first exercise that does not pass yet.
fn way_on(folder: &[Marked]) -> String {
    let Some((next, _)) = folder.iter().find(|(_, mark)| !mark.pass) else {
        return format!("\nAll {COUNT} pass. Go on with docs/lessons/5-porting.md.\n");
    };
    let (name, lesson) = (next.exercise().name, next.exercise().lesson());
    let mut text = format!("\n{} of {COUNT} pass. Next: {name}\n", score(folder));
    for path in next.paths() {
        text += &format!("    edit   {path}\n");
    }
    text += &format!("    read   {lesson}\n");
    if next.problem.is_none() {
        let words = [
            "check".into(),
            name_of(folder),
            "--window".into(),
            name.into(),
        ];
        text += &format!("    see    {}\n", command_line(&words));
    }
    text
}

fn class(marked: &[Marked]) -> String {
    let mut text = String::new();
    for folder in marked.chunks(COUNT) {
        let signs = String::from_iter(folder.iter().map(|(_, mark)| match mark.pass {
            true => '+',
            false if mark.is_started() => 'x',
            false => '.',
        }));
        text += &format!(
            "{:2} of {COUNT}  {signs}  {}\n",
            score(folder),
            name_of(folder)
        );
    }
    text += "\n+ passes, x fails, . is not started. By exercise, with the commonest mistakes:\n";
    for (number, exercise) in EXERCISES.iter().enumerate() {
        let (mut passes, mut counts) = (0, BTreeMap::new());
        for (_, mark) in marked.iter().skip(number).step_by(COUNT) {
            match mark.pass {
                true => passes += 1,
                false => *counts.entry(mistake_of(mark)).or_insert(0) += 1,
            }
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| Reverse(count));
        text += &format!("{:<14}{passes:3} pass", exercise.name);
        for (mistake, count) in counts.iter().take(3) {
            text += &format!(", {count} {mistake}");
        }
        text += "\n";
    }
    text
}

pub fn json(marked: &[Marked]) -> Value {
    let results = marked.iter().map(|(submission, mark)| {
        json!({
            "folder": submission.folder.display().to_string(),
            "exercise": submission.exercise().name,
            "pass": mark.pass,
            "mistake": mark.mistake,
            "message": mark.message.clone() + &remarks(submission),
            "files": submission.paths(),
        })
    });
    json!({ "results": Vec::from_iter(results) })
}

pub fn csv(marked: &[Marked]) -> String {
    let names = EXERCISES.map(|exercise| exercise.name).join(",");
    let mut table = format!("folder,passed,{names},mistakes\r\n");
    for folder in marked.chunks(COUNT) {
        table += &format!("{},{}", text_cell(&name_of(folder)), score(folder));
        let mut mistakes = Vec::new();
        for (submission, mark) in folder {
            table += if mark.pass { ",1" } else { ",0" };
            if !mark.pass && mark.is_started() {
                mistakes.push(format!(
                    "{}: {}",
                    submission.exercise().name,
                    mistake_of(mark)
                ));
            }
        }
        table += &format!(",\"{}\"\r\n", mistakes.join("; "));
    }
    // Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    if !table.is_ascii() {
        table.insert(0, '\u{feff}');
    }
    table
}

/// Even in quotes, a spreadsheet runs `=1+1`, shortens `007` and makes a date of `jan-2`. An
/// apostrophe in front stops that.
fn text_cell(name: &str) -> String {
    const MONTHS: &str = "january february march april may june july august september october \
                          november december";
    let lower = name.to_lowercase();
    let word = lower.trim_end_matches(|each: char| !each.is_alphabetic());
    let is_month = word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let is_value = is_month && word != lower || lower == "true" || lower == "false";
    let starts_plainly = name.starts_with(char::is_alphabetic)
        || name.trim_start_matches('.').starts_with(['/', '\\']);
    let guard = if starts_plainly && !is_value { "" } else { "'" };
    format!("\"{guard}{}\"", name.replace('"', "\"\""))
}

fn name_of(folder: &[Marked]) -> String {
    folder[0].0.folder.display().to_string()
}

fn score(folder: &[Marked]) -> usize {
    folder.iter().filter(|(_, mark)| mark.pass).count()
}

fn mistake_of(mark: &Mark) -> &str {
    mark.mistake.as_deref().unwrap_or("wrong")
}

/// A student's names and lines must not send commands to the lecturer's terminal.
fn printable(text: &str) -> String {
    text.replace(|each: char| each.is_control() && each != '\n', " ")
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    for name in [
        "=1+1", "+1", "-1", "@a", "\t=1", " =1", "007", "1e5", ".5", "Jan-2", "TRUE",
    ] {
        assert_eq!(text_cell(name), format!("\"'{name}\""));
    }
    for name in [
        "jan", "maya2", "lab/007", "../007", "/lab/=1", "Zoë", "a,b;c",
    ] {
        assert_eq!(text_cell(name), format!("\"{name}\""));
    }
    assert_eq!(text_cell("a\"b"), "\"a\"\"b\"");
}
