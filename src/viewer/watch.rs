//! Notices when the user's shaders are saved.
//!
//! It asks for each file's time and length by name. That works whether an editor rewrites a file or
//! replaces it, on network drives, and after a folder has been deleted and made again.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::link::Selection;
use crate::host::glsl;
use crate::system::files;
use crate::tools::compare::Reference;
use crate::tools::compare::cg::Listing;

const INTERVAL: Duration = Duration::from_millis(100);

/// When a file was changed and how long it is, if it exists.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watcher {
    paths: Vec<PathBuf>,
    stamps: Vec<Stamp>,
    is_changing: bool,
    looked_at: Instant,
}

impl Watcher {
    /// Watches every file that either side might read, even one that is not there yet.
    pub fn new(selection: &Selection) -> Self {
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
        Self {
            stamps: stamps(&paths),
            paths,
            is_changing: false,
            looked_at: Instant::now(),
        }
    }

    /// When to call [`was_saved`](Self::was_saved) again, if there is anything to watch.
    pub fn next_look(&self) -> Option<Instant> {
        (!self.paths.is_empty()).then(|| self.looked_at + INTERVAL)
    }

    /// A save may take several writes, so it counts once the files have stood still again.
    pub fn was_saved(&mut self) -> bool {
        if self.looked_at.elapsed() < INTERVAL {
            return false;
        }
        self.looked_at = Instant::now();
        let stamps = stamps(&self.paths);
        let was_changing = self.is_changing;
        self.is_changing = stamps != self.stamps;
        self.stamps = stamps;
        was_changing && !self.is_changing
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |path: &PathBuf| {
        let metadata = fs::metadata(path).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    paths.iter().map(stamp).collect()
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
