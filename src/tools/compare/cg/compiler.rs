//! Runs NVIDIA's `cgc`.

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::assembly::Assembly;
use crate::gl::{Stage, UniformType};
use crate::host::glsl::tokens::words;
use crate::system::files;

/// `FILE[:ENTRY]`
#[derive(Clone)]
pub struct CgFile {
    pub path: PathBuf,
    pub entry: Option<String>,
}

impl FromStr for CgFile {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let in_name = |each: char| each.is_ascii_alphanumeric() || each == '_';
        Ok(match text.rsplit_once(':') {
            Some((path, entry)) if !entry.is_empty() && entry.chars().all(in_name) => Self {
                path: path.into(),
                entry: Some(entry.into()),
            },
            _ => Self {
                path: text.into(),
                entry: None,
            },
        })
    }
}

impl fmt::Display for CgFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.entry {
            Some(entry) => write!(formatter, "{}:{entry}", self.path.display()),
            None => write!(formatter, "{}", self.path.display()),
        }
    }
}

/// Compiles one entry point of a file to ARB assembly.
pub fn compile(cgc: &Path, file: &CgFile, stage: Stage) -> Result<Assembly> {
    // This gives our own message for a file that is missing, empty or too large.
    files::read(&file.path)?;
    let (profile, tutorial_entry) = match stage {
        Stage::Vertex => ("arbvp1", "main_v"),
        Stage::Fragment => ("arbfp1", "main_f"),
    };
    let path = std::path::absolute(&file.path)?;
    let source = run(cgc, &["-profile", profile, "-E"], &path)?;

    // NVIDIA names an entry point after its file.
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
    let code = words(&source);
    let mut usual = [tutorial_entry, "main", &stem].into_iter();
    let usual = usual.find(|&name| code.windows(2).any(|pair| pair == [name, "("]));
    let entry = file.entry.as_deref().or(usual);
    let entry = entry.context("it has no `main`; name its entry point as FILE:ENTRY")?;

    // Packing a matrix by columns changes only which register holds what. NVIDIA's runtime knows
    // which matrices are packed so, but the assembly does not say. So we pack them all by rows.
    let mut by_rows = tempfile::Builder::new().suffix(".cg").tempfile()?;
    by_rows.write_all(source.replace("column_major", "row_major").as_bytes())?;
    let by_rows = by_rows.into_temp_path();
    let path = if source.contains("column_major") {
        &by_rows
    } else {
        path.as_path()
    };

    let text = run(cgc, &["-profile", profile, "-entry", entry], path)
        .with_context(|| format!("cannot compile `{entry}` for {profile}"))?;
    let mut assembly = Assembly::read(&text, stage)?;

    // A default is the exception: the runtime fills the registers with it in the order written.
    for uniform in &mut assembly.uniforms {
        if let UniformType::Numbers { rows, columns, .. } = uniform.kind
            && let Some(default) = &mut uniform.default
            && is_column_major(&source, &uniform.name)
        {
            let by_columns = default.clone();
            for (index, number) in default.iter_mut().enumerate() {
                *number = by_columns[index % columns * rows + index / columns];
            }
        }
    }
    Ok(assembly)
}

fn run(cgc: &Path, arguments: &[&str], file: &Path) -> Result<String> {
    let mut command = Command::new(cgc);
    command
        .arg("-quiet")
        .args(arguments)
        .arg(file)
        .stdin(Stdio::null());
    let output = command
        .output()
        .with_context(|| format!("cannot start {}", cgc.display()))?;
    let log = files::text(&output.stderr);
    ensure!(output.status.success(), "cgc says:\n{}", log.trim());
    Ok(files::text(&output.stdout).into())
}

/// Goes by the qualifier of the matrix's declaration, or else by the last pragma before it.
fn is_column_major(source: &str, uniform: &str) -> bool {
    let member = uniform.rsplit('.').next().unwrap_or(uniform);
    let name = member.split('[').next().unwrap_or(member);
    let with_pragmas = source.replace("#pragma", "");
    let code = words(&with_pragmas);
    let (mut by_pragma, mut by_qualifier) = (false, None);
    for run in code.windows(3) {
        match *run {
            ["pack_matrix", "(", packing] => by_pragma = packing == "column_major",
            [packing @ ("row_major" | "column_major"), ..] => {
                by_qualifier = Some(packing == "column_major")
            }
            [";" | "," | "(" | ")", ..] => by_qualifier = None,
            [kind, declared, _] if declared == name && kind.contains('x') => {
                return by_qualifier.unwrap_or(by_pragma);
            }
            _ => {}
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_letter_is_not_an_entry_point() {
        let with = CgFile::from_str(r"C:\cg\a.cg:main_v").unwrap();
        let without = CgFile::from_str(r"C:\cg\a.cg").unwrap();
        assert_eq!(with.path, without.path);
        assert_eq!(
            (with.entry.as_deref(), without.entry),
            (Some("main_v"), None)
        );
    }

    #[test]
    fn a_qualifier_wins_over_a_pragma() {
        let source = "uniform float2x2 a; column_major float2x2 b;\n#pragma pack_matrix(column_major)\n\
            void f(uniform row_major float2x2 c, uniform float2x2 d[2]) {}";
        let found = ["a", "b", "c", "d[1]"].map(|name| is_column_major(source, name));
        assert_eq!(found, [false, true, false, true]);
    }
}
