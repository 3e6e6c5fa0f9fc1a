//! What the commands and the window say on stderr. If that is closed, they carry on.

use std::io::{Write, stderr};

use super::progress::wipe_line;

pub fn note(text: &str) {
    wipe_line();
    // A message may quote a file, whose escape codes would otherwise reach the terminal.
    let text = text.replace(
        |each: char| each.is_control() && !"\n\t".contains(each),
        " ",
    );
    let _ = writeln!(stderr(), "envbump: {text}");
}

pub fn warn(warnings: &[String]) {
    for warning in warnings {
        note(&format!("warning: {warning}"));
    }
}

/// The error and its causes, outermost first.
pub fn complain(error: &anyhow::Error) {
    note(&format!("{error:#}"));
}
