//! Runs NVIDIA's `cgc`, and reads from its output where each parameter lives.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::gl::ProgramKind;
use crate::tools::files;

/// `FILE[:ENTRY]`
#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub entry: Option<String>,
}

impl FromStr for Source {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_name = |name: &str| {
            !name.is_empty()
                && name
                    .chars()
                    .all(|each| each.is_ascii_alphanumeric() || each == '_')
        };
        Ok(match text.rsplit_once(':') {
            Some((path, entry)) if is_name(entry) => Self {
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

impl std::fmt::Display for Source {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}", self.path.display())?;
        self.entry
            .iter()
            .try_for_each(|entry| write!(formatter, ":{entry}"))
    }
}

/// A uniform that the compiled program reads.
#[derive(Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    /// Its type in Cg, like `float4x4`.
    pub kind: String,
    /// Its first register, or its texture unit.
    pub place: u32,
    /// How many registers it takes: one for each row of a matrix.
    pub rows: usize,
    /// The value that the source gives it, if any.
    pub default: Option<Vec<f32>>,
}

/// The ARB assembly of a Cg program.
pub fn compile(cgc: &Path, source: &Source, kind: ProgramKind) -> Result<String> {
    let bytes = files::read(&source.path)?;
    let (profile, tutorial_entry) = match kind {
        ProgramKind::Vertex => ("arbvp1", "main_v"),
        ProgramKind::Fragment => ("arbfp1", "main_f"),
    };
    // NVIDIA names an entry point after its file.
    let stem = source
        .path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let code: String = files::text(&bytes).split_whitespace().collect();
    let usual = [tutorial_entry, "main", &stem]
        .into_iter()
        .find(|name| code.contains(&format!("{name}(")));
    let entry = source
        .entry
        .as_deref()
        .or(usual)
        .context("it has no `main`; name its entry point as FILE:ENTRY")?;

    let mut command = Command::new(cgc);
    command
        .args(["-quiet", "-profile", profile, "-entry", entry])
        .arg(std::path::absolute(&source.path)?);
    let output = command
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("cannot start {}", cgc.display()))?;
    let listing = files::text(&output.stderr);
    ensure!(
        output.status.success(),
        "cgc cannot compile `{entry}` for {profile}:\n{}",
        listing.trim()
    );
    Ok(files::text(&output.stdout).into())
}

/// Reads lines like `#var float4x4 modelToWorld :  : c[5], 4 : 8 : 1`. Their fields are the
/// declaration, its semantic, its place, its number among the parameters, and whether it is used.
pub fn parameters(assembly: &str) -> Vec<Parameter> {
    let default = |name: &str| {
        let values = assembly
            .lines()
            .find_map(|line| line.strip_prefix(&format!("#default {name} =")))?;
        values
            .split_whitespace()
            .map(|value| value.parse().ok())
            .collect()
    };
    let parse = |line: &str| {
        let fields: Vec<_> = line
            .strip_prefix("#var ")?
            .split(':')
            .map(str::trim)
            .collect();
        let [declaration, semantic, place, _, "1"] = fields[..] else {
            return None;
        };
        // GL itself supplies the varyings and its own state.
        if semantic.starts_with('$') || semantic.to_lowercase().starts_with("state.") {
            return None;
        }
        let (kind, name) = declaration.split_once(' ')?;
        let numerals = place
            .split(|each: char| !each.is_ascii_digit())
            .filter(|digits| !digits.is_empty());
        // No GPU has more registers than a `u16` counts, and Mesa crashes on the largest indices.
        let numbers: Vec<u16> = numerals
            .map(|digits| digits.parse::<u16>().ok())
            .collect::<Option<_>>()?;
        Some(Parameter {
            name: name.into(),
            kind: kind.into(),
            place: u32::from(*numbers.first()?),
            rows: numbers.get(1).map_or(1, |&rows| rows.into()),
            default: default(name),
        })
    };
    assembly.lines().filter_map(parse).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_used_uniforms_need_binding() {
        let assembly = "#var float4 p : $vin.POSITION : POSITION : 0 : 1\r\n\
            #var float3x3 turn :  : c[1], 3 : 2 : 1\r\n\
            #var float unused :  :  : 3 : 0\r\n\
            #var float4x4 m : state.matrix.mvp : c[5], 4 : 4 : 1\r\n\
            #var samplerCUBE sky :  : texunit 2 : 5 : 1\r\n\
            #var float2 k :  : c[12] : 6 : 1\r\n\
            #var float4x4 nowhere :  : c[4294967295], 4 : 7 : 1\r\n\
            #default k = 2.5 -1\r\n";
        let found: Vec<_> = parameters(assembly)
            .into_iter()
            .map(|p| (p.name, p.place, p.rows, p.default))
            .collect();
        let expected = [
            ("turn", 1, 3, None),
            ("sky", 2, 1, None),
            ("k", 12, 1, Some(vec![2.5, -1.0])),
        ];
        assert_eq!(
            found,
            expected.map(|(name, place, rows, default)| (name.to_owned(), place, rows, default))
        );
    }

    #[test]
    fn a_drive_letter_is_not_an_entry_point() {
        let [with, without] =
            [r"C:\cg\a.cg:main_v", r"C:\cg\a.cg"].map(|text| Source::from_str(text).unwrap());
        assert_eq!(
            (with.path, with.entry.as_deref()),
            (without.path, Some("main_v"))
        );
        assert_eq!(without.entry, None);
    }
}
