//! The verdict on one exercise.

use super::exercise::Slip;

#[derive(Clone)]
pub struct Mark {
    pub pass: bool,
    /// A short fixed name for what is wrong, if that is known.
    pub mistake: Option<String>,
    pub message: String,
}

impl Mark {
    const NOT_STARTED: &str = "not-started";

    pub fn right(message: String) -> Self {
        Self {
            pass: true,
            mistake: None,
            message,
        }
    }

    pub fn failed(mistake: &str, message: String) -> Self {
        Self {
            pass: false,
            mistake: Some(mistake.into()),
            message,
        }
    }

    /// Wrong results, which these slips explain if there are any. The first names the mistake.
    pub fn wrong<How>(slips: &[&Slip<How>], evidence: &str) -> Self {
        let mut message = String::new();
        for slip in slips {
            message += slip.advice;
            message += "\n";
        }
        Self {
            pass: false,
            mistake: slips.first().map(|slip| slip.name.into()),
            message: message + evidence.trim_end(),
        }
    }

    pub fn not_started() -> Self {
        let message = "Nothing has been changed yet. The task is at the top of the file.";
        Self::failed(Self::NOT_STARTED, message.into())
    }

    /// Whether the file runs at all, however wrongly.
    pub fn runs(&self) -> bool {
        !matches!(self.mistake.as_deref(), Some("compile-error" | "signature"))
    }

    pub fn is_started(&self) -> bool {
        self.mistake.as_deref() != Some(Self::NOT_STARTED)
    }
}
