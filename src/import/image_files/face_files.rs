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

/// Files whose names differ only in the name of the face.
pub struct FaceSet {
    scheme: usize,
    files: [Vec<PathBuf>; 6],
}

impl FaceSet {
    pub fn found(&self) -> usize {
        self.files.iter().filter(|files| !files.is_empty()).count()
    }

    /// The order that such names usually mean, or `None` if they name axes and so leave no doubt.
    pub fn usual_order(&self) -> Option<FaceOrder> {
        match SCHEMES[self.scheme][0] {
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
                [] => bail!(
                    "the {face} face (`{}`) is missing",
                    SCHEMES[self.scheme][index]
                ),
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
    let mut sets = all_sets(folder)?;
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

fn all_sets(folder: &Path) -> Result<Vec<FaceSet>> {
    let mut paths: Vec<_> = folder
        .read_dir()?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.retain(|path| picture::EXTENSIONS.contains(&&*files::extension(path)));
    // macOS leaves a hidden `._name` beside each file.
    paths.retain(|path| !files::stem(path).starts_with('.'));
    paths.sort();
    let mut sets = BTreeMap::new();
    for path in paths {
        let stem = files::stem(&path);
        for (scheme, names) in SCHEMES.iter().enumerate() {
            for (face, name) in names.iter().enumerate() {
                for (at, _) in stem.match_indices(name) {
                    let around = (
                        scheme,
                        stem[..at].to_owned(),
                        stem[at + name.len()..].to_owned(),
                    );
                    let set = sets.entry(around).or_insert(FaceSet {
                        scheme,
                        files: Default::default(),
                    });
                    set.files[face].push(path.clone());
                }
            }
        }
    }
    Ok(sets.into_values().collect())
}
