//! Loads what a selection needs on another thread, one load at a time.

use std::rc::Rc;

use anyhow::Result;

use super::job::{Job, Waker};
use super::link::Selection;
use crate::host::assets::{AssetCache, GpuAssets, Loaded};

pub struct Loader {
    /// What to show as soon as its assets are there. A later wish replaces it.
    wanted: Option<Selection>,
    job: Option<Job<Result<Loaded>>>,
    /// Whether the job was started for something that is no longer wanted.
    is_superseded: bool,
    pub cache: AssetCache,
    waker: Waker,
}

impl Loader {
    pub fn new(cache: AssetCache, waker: Waker) -> Self {
        Self {
            wanted: None,
            job: None,
            is_superseded: false,
            cache,
            waker,
        }
    }

    pub fn wanted(&self) -> Option<&Selection> {
        self.wanted.as_ref()
    }

    pub fn want(&mut self, selection: Selection) {
        self.wanted = Some(selection);
        self.is_superseded = true;
    }

    /// What was wanted and its assets, once they are there. A failure ends the wish.
    pub fn poll(&mut self) -> Result<Option<(Selection, Rc<GpuAssets>)>> {
        let wanted = self.wanted.take();
        if let Some(job) = &self.job
            && let Some(loaded) = job.result()
        {
            self.job = None;
            // A superseded load is kept too, since the later wish may need a part of it.
            let kept = loaded.and_then(|loaded| self.cache.keep(loaded));
            if !self.is_superseded {
                kept?;
            }
        }
        let Some(wanted) = wanted else {
            return Ok(None);
        };
        if let Some(assets) = self.cache.get(&wanted.setup.request()) {
            return Ok(Some((wanted, assets)));
        }
        if self.job.is_none() {
            let missing = self.cache.missing(&wanted.setup.request());
            self.job = Some(Job::start(&self.waker, move || missing.load()));
            self.is_superseded = false;
        }
        self.wanted = Some(wanted);
        Ok(None)
    }
}
