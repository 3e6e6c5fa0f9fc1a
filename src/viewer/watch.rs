//! The files whose saves the window follows.

use std::fs;
use std::path::{Path, PathBuf};

use super::link::Selection;
use crate::host::glsl;
use crate::system::files;
use crate::system::watch::Watcher;
use crate::tools::compare::Reference;
use crate::tools::compare::cg::Listing;

/// Watches every file that either side might read, even one that is not there yet.
pub fn watcher(selection: &Selection) -> Watcher {
    let own = &selection.setup.shaders;
    let mut paths = Vec::new();
    paths.extend(own.vertex.clone());
    paths.extend(own.fragment.clone());
    if let Some(folder) = &own.folder {
        add_folder(folder, &mut paths);
    }
    match selection.reference() {
        Some(Reference::Folder(folder)) => add_folder(folder, &mut paths),
        Some(Reference::Cg(listings)) => {
            for listing in [&listings.vertex, &listings.fragment] {
                if let Listing::Own(file, _) = listing {
                    add_with_includes(&file.path, &mut paths);
                }
            }
        }
        _ => {}
    }
    Watcher::new(paths)
}

fn add_folder(folder: &Path, paths: &mut Vec<PathBuf>) {
    for file in glsl::built_in() {
        paths.push(folder.join(file.path()));
    }
}

/// Adds a Cg file, and whatever it includes from beside itself.
fn add_with_includes(path: &Path, paths: &mut Vec<PathBuf>) {
    // Two files may include each other, under ever longer names.
    let path = fs::canonicalize(path).unwrap_or(path.into());
    if paths.contains(&path) {
        return;
    }
    paths.push(path.clone());
    let bytes = files::read(&path).unwrap_or_default();
    for line in files::text(&bytes).split(['\n', '\r']) {
        if let Some(directive) = line.trim_start().strip_prefix('#')
            && directive.trim_start().starts_with("include")
            && let Some(name) = directive.split(['"', '<', '>']).nth(1)
        {
            add_with_includes(&files::folder(&path).join(name), paths);
        }
    }
}

#[test]
fn includes_are_followed_even_in_a_circle() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("lib")).unwrap();
    fs::write(path("a.cg"), " # include \"lib/b.h\" // light\r\n").unwrap();
    fs::write(path("lib/b.h"), "#include \"../a.cg\"\n#include <later.h>").unwrap();

    let mut paths = Vec::new();
    add_with_includes(&path("a.cg"), &mut paths);
    let names = Vec::from_iter(paths.iter().map(|path| path.file_name().unwrap()));
    assert_eq!(names, ["a.cg", "b.h", "later.h"]);
}
