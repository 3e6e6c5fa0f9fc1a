//! `envbump exercises` and `envbump check`, as a student and a lecturer meet them.

mod answers;
mod class;
mod slips;
mod student;

use std::fs;

use serde_json::Value;

use crate::support::*;

const NAMES: [&str; 14] = [
    "translate",
    "rotate",
    "scale",
    "order",
    "look-at",
    "perspective",
    "normal-matrix",
    "cube-face",
    "reflect",
    "reflection",
    "refract",
    "fresnel",
    "tangent-frame",
    "bump",
];

/// The names and texts of the files of a right answer, with each edit made once.
#[track_caller]
fn answer(name: &str, edits: &[(&str, &str)]) -> Vec<(String, String)> {
    let number = NAMES.iter().position(|&each| each == name).unwrap() + 1;
    let read = |path: String| fs::read_to_string(format!("{ROOT}/{path}")).unwrap();
    let mut files = Vec::new();
    if name == "reflection" || name == "bump" {
        for stage in ["vert", "frag"] {
            let text = read(format!("glsl/tutorial/{name}.{stage}"));
            files.push((format!("{number}-{name}.{stage}"), text));
        }
    } else {
        let file = format!("{number:02}-{name}.glsl");
        files.push((
            file.clone(),
            read(format!("assets/exercises/answers/{file}")),
        ));
    }
    for (old, new) in edits {
        let file = files.iter_mut().find(|(_, text)| text.contains(old));
        let (_, text) = file.unwrap_or_else(|| panic!("{name} has no `{old}`"));
        *text = text.replacen(old, new, 1);
    }
    files
}

fn hand_in(sandbox: &Sandbox, folder: &str, files: &[(String, String)]) {
    fs::create_dir_all(sandbox.path(folder)).unwrap();
    for (file, text) in files {
        sandbox.write(&format!("{folder}/{file}"), text);
    }
}

fn solve(sandbox: &Sandbox, folder: &str) {
    for name in NAMES {
        hand_in(sandbox, folder, &answer(name, &[]));
    }
}

#[track_caller]
fn result<'a>(report: &'a Value, folder: &str, name: &str) -> &'a Value {
    let mut results = report["results"].as_array().unwrap().iter();
    let found = results.find(|each| each["folder"] == folder && each["exercise"] == name);
    found.unwrap()
}

/// `pass`, the mistake's name, or `wrong` if it has none.
fn outcome(result: &Value) -> &str {
    match result["pass"] == true {
        true => "pass",
        false => result["mistake"].as_str().unwrap_or("wrong"),
    }
}

/// An exercise, the outcome that is expected, and the edits of the right answer that lead to it.
type Attempt<'a> = (&'a str, &'a str, &'a [(&'a str, &'a str)]);

/// Checks each attempt in a folder of its own, and returns the messages.
#[track_caller]
fn assert_outcomes(sandbox: &Sandbox, attempts: &[Attempt]) -> Vec<String> {
    let mut folders = String::new();
    for (index, (name, _, edits)) in attempts.iter().enumerate() {
        hand_in(sandbox, &index.to_string(), &answer(name, edits));
        folders += &format!(" {index}");
    }
    let report = sandbox.json(1, &format!("check --time-limit 90{folders}"));
    let (mut messages, mut surprises) = (Vec::new(), String::new());
    for (index, attempt @ (name, expected, _)) in attempts.iter().enumerate() {
        let result = result(&report, &index.to_string(), name);
        let message = result["message"].as_str().unwrap();
        if outcome(result) != *expected {
            surprises += &format!("\n{attempt:?} gives {}: {message}\n", outcome(result));
        }
        messages.push(message.to_owned());
    }
    assert!(surprises.is_empty(), "{surprises}");
    messages
}
