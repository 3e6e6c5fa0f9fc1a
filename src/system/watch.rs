//! Notices when files are saved.
//!
//! It looks again and again, and asks for each file's time and length by name. That works whether an
//! editor rewrites a file or replaces it, on network drives, and after a folder has been deleted
//! and made again.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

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
    /// A path need not exist yet. A folder changes when a file in it comes, goes or is renamed.
    pub fn new(paths: Vec<PathBuf>) -> Self {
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
