//! The maps in an OBJ's material files. Nothing else of a material is used, and `tobj` panics on
//! colours that it does not expect, so the three statements are picked out here.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Map, Maps};
use crate::tools::files;

/// The maps of each material by its name. A file that cannot be read costs only a warning.
pub fn read(
    libraries: &[String],
    folder: &Path,
    warnings: &mut Vec<String>,
) -> HashMap<String, Maps> {
    let mut materials = HashMap::new();
    for library in libraries {
        // One statement may name several files, or one file with spaces in its name.
        let several = !locate(folder, library).is_file() && library.matches(".mtl").count() > 1;
        let names = if several {
            library.split_whitespace().collect()
        } else {
            vec![&library[..]]
        };
        for path in names.into_iter().map(|name| locate(folder, name)) {
            match files::read(&path) {
                Ok(bytes) => materials.extend(parse(&files::text(&bytes), files::folder(&path))),
                Err(cause) => warnings.push(format!(
                    "{}: {cause}; its materials are left out",
                    path.display()
                )),
            }
        }
    }
    materials
}

fn parse(text: &str, folder: &Path) -> Vec<(String, Maps)> {
    let mut materials: Vec<(String, Maps)> = Vec::new();
    for line in files::lines(text) {
        let (keyword, values) = first_word(line.split('#').next().unwrap_or_default());
        let (name, multiplier) = without_options(values);
        let map = || {
            Some(Map {
                path: locate(folder, name),
                embedded: None,
            })
        };
        match (keyword.to_lowercase().as_str(), materials.last_mut()) {
            ("newmtl", _) => materials.push((values.to_owned(), Maps::default())),
            ("map_kd", Some((_, maps))) => maps.colour = map(),
            ("map_bump" | "bump" | "norm" | "map_norm" | "map_kn", Some((_, maps))) => {
                (maps.normal, maps.height_strength) = (map(), multiplier);
            }
            _ => {}
        }
    }
    materials
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// Splits `-s 1 1 1 -bm 0.5 my wall.png` into the file's name and the value of `-bm`.
fn without_options(mut values: &str) -> (&str, Option<f32>) {
    let mut multiplier = None;
    while let (option, rest) = first_word(values)
        && option.starts_with('-')
        && !rest.is_empty()
    {
        // Each option has one value, and some have more numbers after it.
        let (value, rest) = first_word(rest);
        values = rest;
        while let (number, rest) = first_word(values)
            && number.parse::<f32>().is_ok()
        {
            values = rest;
        }
        if option.eq_ignore_ascii_case("-bm") {
            multiplier = value.parse().ok().filter(|value: &f32| value.is_finite());
        }
    }
    (values, multiplier)
}

/// Finds a file that may have been named on Windows, with backslashes and in any letter case.
fn locate(folder: &Path, name: &str) -> PathBuf {
    let path = folder.join(name.trim_matches('"').replace('\\', "/"));
    if path.exists() {
        return path;
    }
    let wanted = path.file_name().unwrap_or_default();
    let neighbours = files::folder(&path)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let mut alike = neighbours.filter(|entry| entry.file_name().eq_ignore_ascii_case(wanted));
    alike.next().map_or(path.clone(), |entry| entry.path())
}
