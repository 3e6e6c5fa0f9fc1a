//! Shares the marking out among worker processes, and replaces any that an answer brings down.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::mark::Mark;
use super::submission::Submission;
use super::worker::{Fault, Worker};
use crate::system::progress::Progress;

/// Each worker holds a driver of its own in memory.
const MOST_WORKERS: usize = 4;

pub struct Marker {
    /// Each is started when it is first needed.
    workers: Vec<Option<Worker>>,
    time_limit: Duration,
}

impl Marker {
    pub fn new(folders: usize, time_limit: Duration) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let count = folders.min(cores).clamp(1, MOST_WORKERS);
        Self {
            workers: Vec::from_iter((0..count).map(|_| None)),
            time_limit,
        }
    }

    /// A mark for each submission, in the same order. Only a machine without OpenGL is an error.
    pub fn mark_all(&mut self, submissions: &[&Submission]) -> Result<Vec<Mark>> {
        let progress = Progress::new("checking".into());
        let (next, time_limit) = (AtomicUsize::new(0), self.time_limit);
        let marks = Mutex::new(Vec::new());
        let work = |worker: &mut Option<Worker>| {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(submission) = submissions.get(index) else {
                    return;
                };
                let (count, folder) = (submissions.len(), submission.folder.display());
                progress.say(format!("checking {} of {count}: {folder}", index + 1));
                let mark = mark(worker, submission, time_limit);
                let can_go_on = mark.is_ok();
                if let Ok(mut marks) = marks.lock() {
                    marks.push((index, mark));
                }
                if !can_go_on {
                    return;
                }
            }
        };
        std::thread::scope(|scope| {
            for worker in &mut self.workers {
                scope.spawn(|| work(worker));
            }
        });
        let mut marks = marks.into_inner().unwrap_or_default();
        marks.sort_by_key(|&(index, _)| index);
        marks.into_iter().map(|(_, mark)| mark).collect()
    }
}

fn mark(slot: &mut Option<Worker>, submission: &Submission, limit: Duration) -> Result<Mark> {
    if let Some(mark) = submission.obvious_mark() {
        return Ok(mark);
    }
    let mut worker = match slot.take() {
        Some(worker) => worker,
        None => Worker::start()?,
    };
    Ok(match worker.mark(submission, limit) {
        Ok(mark) => {
            *slot = Some(worker);
            mark
        }
        Err(Fault::Silent) => {
            let message = format!(
                "This was stopped after {} seconds. Does a loop or a macro never end? If the \
                 machine is just slow, raise --time-limit.",
                limit.as_secs()
            );
            Mark::failed("timeout", message)
        }
        Err(Fault::Crashed(cause)) => {
            let message = format!(
                "This could not be run: {cause}. Look for a huge array or expression, or an index \
                 out of range."
            );
            Mark::failed("crash", message)
        }
    })
}
