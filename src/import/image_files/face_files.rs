//! Finds the six files of a cube map by their names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::picture;
use super::seams::FaceOrder;
use crate::system::files;

/// Each row names the faces from +X to -Z. Names are compared in lower case.
#[rustfmt::skip]
pub const SCHEMES: [[&str; 6]; 17] = [
    ["posx", "negx", "posy", "negy", "posz", "negz"],
    ["pos_x", "neg_x", "pos_y", "neg_y", "pos_z", "neg_z"],
    ["pos-x", "neg-x", "pos-y", "neg-y", "pos-z", "neg-z"],
    ["xpos", "xneg", "ypos", "yneg", "zpos", "zneg"],
    ["x_pos", "x_neg", "y_pos", "y_neg", "z_pos", "z_neg"],
    ["positive_x", "negative_x", "positive_y", "negative_y", "positive_z", "negative_z"],
    ["positive-x", "negative-x", "positive-y", "negative-y", "positive-z", "negative-z"],
    ["positivex", "negativex", "positivey", "negativey", "positivez", "negativez"],
    ["px", "nx", "py", "ny", "pz", "nz"],
    ["xp", "xn", "yp", "yn", "zp", "zn"],
    ["+x", "-x", "+y", "-y", "+z", "-z"],
    ["x+", "x-", "y+", "y-", "z+", "z-"],
    ["right", "left", "top", "bottom", "front", "back"],
    ["right", "left", "up", "down", "front", "back"],
    ["right", "left", "top", "down", "front", "back"],
    ["right", "left", "up", "bottom", "front", "back"],
    // These mean the same, but are usually in Quake's order; see `FaceSet::usual_order`.
    ["rt", "lf", "up", "dn", "ft", "bk"],
];

/// The same for faces that are numbered, from 0 or from 1.
const NUMBERS: [[&str; 6]; 2] = [
    ["0", "1", "2", "3", "4", "5"],
    ["1", "2", "3", "4", "5", "6"],
];

/// Files whose names differ only in the name of the face.
pub struct FaceSet {
    names: [&'static str; 6],
    files: [Vec<PathBuf>; 6],
}

impl FaceSet {
    pub fn found(&self) -> usize {
        self.files.iter().filter(|files| !files.is_empty()).count()
    }

    pub fn is_numbered(&self) -> bool {
        NUMBERS.contains(&self.names)
    }

    /// The order that such names usually mean, or `None` if they name axes and so leave no doubt.
    pub fn usual_order(&self) -> Option<FaceOrder> {
        match self.names[0] {
            "right" => Some(FaceOrder::Opengl),
            "rt" => Some(FaceOrder::Quake),
            _ => None,
        }
    }

    /// The file of each name, or an error that names the one that is missing or ambiguous.
    pub fn paths(&self) -> Result<Vec<&Path>> {
        let order = self.usual_order().unwrap_or(FaceOrder::Opengl);
        let mut paths = Vec::new();
        for (index, face) in order.faces().into_iter().enumerate() {
            match &self.files[index][..] {
                [only] => paths.push(only.as_path()),
                [] => bail!("the {face} face (`{}`) is missing", self.names[index]),
                [a, b, ..] => bail!(
                    "the {face} face could be {} or {}; name one file of the set that you mean",
                    name(a),
                    name(b)
                ),
            }
        }
        Ok(paths)
    }
}

fn name(path: &Path) -> impl std::fmt::Display {
    path.file_name().unwrap_or_default().display()
}

/// The fullest set in `folder` or, given a `member`, the fullest that holds that file.
pub fn find(folder: &Path, member: Option<&Path>) -> Result<Option<FaceSet>> {
    let pictures = pictures_in(folder)?;
    let mut sets = named_sets(&pictures);
    if sets.iter().all(|set| set.found() < 6) {
        sets.extend(numbered_sets(&pictures, member));
    }
    if let Some(member) = member {
        let is_member = |file: &PathBuf| file.file_name() == member.file_name();
        sets.retain(|set| set.files.iter().flatten().any(is_member));
        // Where a face exists in two formats, the member's format decides.
        let is_alike = |file: &PathBuf| files::extension(file) == files::extension(member);
        for files in sets.iter_mut().flat_map(|set| &mut set.files) {
            if files.iter().any(is_alike) {
                files.retain(is_alike);
            }
        }
    }
    sets.sort_by_key(|set| std::cmp::Reverse(set.found()));
    if let [a, b, ..] = &sets[..]
        && b.found() == 6
    {
        let differing = a.files.iter().zip(&b.files).find(|(a, b)| a != b);
        if let Some((a, b)) = differing {
            bail!(
                "it holds several cube maps, with {} and {}; name one file of the set that you mean",
                name(&a[0]),
                name(&b[0])
            );
        }
    }
    Ok(sets.into_iter().next())
}

fn pictures_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<_> = folder
        .read_dir()?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.retain(|path| picture::EXTENSIONS.contains(&&*files::extension(path)));
    // macOS leaves a hidden `._name` beside each file.
    paths.retain(|path| !files::stem(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

fn named_sets(paths: &[PathBuf]) -> Vec<FaceSet> {
    let mut sets = BTreeMap::new();
    for path in paths {
        let stem = files::stem(path);
        for (scheme, names) in SCHEMES.iter().enumerate() {
            for (face, name) in names.iter().enumerate() {
                for (at, _) in stem.match_indices(name) {
                    let around = (
                        scheme,
                        stem[..at].to_owned(),
                        stem[at + name.len()..].to_owned(),
                    );
                    let set = sets.entry(around).or_insert(FaceSet {
                        names: *names,
                        files: Default::default(),
                    });
                    set.files[face].push(path.clone());
                }
            }
        }
    }
    sets.into_values().collect()
}

/// Pictures are numbered for many reasons, so only a run that could be no more than six faces
/// counts. A `member` must be a square, and have all five of the others beside it.
fn numbered_sets(paths: &[PathBuf], member: Option<&Path>) -> Vec<FaceSet> {
    let is_square = |path| picture::size(path).is_ok_and(|[width, height]| width == height);
    if member.is_some_and(|member| !is_square(member)) {
        return Vec::new();
    }
    let mut runs: BTreeMap<_, BTreeMap<usize, Vec<PathBuf>>> = BTreeMap::new();
    for path in paths {
        let stem = files::stem(path);
        let mut at = 0;
        for piece in stem
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        {
            let end = at + piece.len();
            if let Ok(number) = stem[at..end].parse() {
                let run = runs.entry((stem[..at].to_owned(), stem[end..].to_owned()));
                run.or_default()
                    .entry(number)
                    .or_default()
                    .push(path.clone());
            }
            at = end;
        }
    }
    let mut sets = Vec::new();
    for mut run in runs.into_values() {
        let first = usize::from(run.contains_key(&6));
        let files = std::array::from_fn(|face| run.remove(&(first + face)).unwrap_or_default());
        let set = FaceSet {
            names: NUMBERS[first],
            files,
        };
        if run.is_empty() && set.found() >= if member.is_some() { 6 } else { 4 } {
            sets.push(set);
        }
    }
    sets
}
