//! What the commands and the window say on stderr. If that is closed, they carry on.

use std::io::{Write, stderr};

pub fn warn(warnings: &[String]) {
    for warning in warnings {
        let _ = writeln!(stderr(), "envbump: warning: {warning}");
    }
}

/// The error and its causes, outermost first.
pub fn complain(error: &anyhow::Error) {
    let _ = writeln!(stderr(), "envbump: {error:#}");
}
