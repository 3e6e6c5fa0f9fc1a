//! What a command has to say, as text or as JSON.

#[derive(clap::Args, Clone, Copy)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl Format {
    pub fn report(self, text: String, json: serde_json::Value) -> Report {
        match self.json {
            true => format!("{json:#}\n").into(),
            false => text.into(),
        }
    }
}

/// What a command prints, and whether its check passed.
pub struct Report {
    pub text: String,
    pub passed: bool,
    /// Whether a part of the work was refused, though the rest was done.
    pub is_incomplete: bool,
}

impl From<String> for Report {
    fn from(text: String) -> Self {
        Self {
            text,
            passed: true,
            is_incomplete: false,
        }
    }
}

/// Lines of a name and a value, with the values in one column.
pub fn table<'a>(rows: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let line = |(name, value)| format!("{name:<17} {value}\n");
    rows.into_iter().map(line).collect()
}
