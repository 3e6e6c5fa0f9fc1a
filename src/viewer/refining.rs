//! A traced variant, on either side of a comparison, sharpens while the window goes on answering.

use std::sync::Arc;

use anyhow::Result;

use super::session::Session;
use crate::host::render::{NO_EDGES, TracedObject};
use crate::tools::tracer::Wake;

impl Session {
    /// Lets the tracers work on their own threads from now on.
    pub fn trace_in_background(&mut self) {
        let waker = self.waker.clone();
        // Waking fails only if the window has been closed.
        self.set_wake(Some(Arc::new(move || _ = waker.send_event(()))));
    }

    /// Runs `draw` with tracers that finish each picture before they return.
    pub fn with_finished_tracing(&mut self, draw: fn(&mut Self) -> Result<()>) -> Result<()> {
        if self.traced_objects().next().is_some() {
            self.drawn = None;
        }
        self.set_wake(None);
        let outcome = draw(self);
        self.trace_in_background();
        outcome
    }

    pub fn is_tracing(&self) -> bool {
        self.traced_objects().any(TracedObject::is_refining)
    }

    pub fn has_better_trace(&self) -> bool {
        self.traced_objects().any(TracedObject::has_better_picture)
    }

    /// Switches the wireframe off where it cannot be drawn, and says why.
    pub fn refuse_traced_wireframe(&mut self) {
        if self.scene().switches.wireframe && self.traced_objects().next().is_some() {
            self.shown.setup.scene.switches.wireframe = false;
            self.note(format!("No wireframe: {NO_EDGES}"));
        }
    }

    fn traced_objects(&self) -> impl Iterator<Item = &TracedObject> {
        let mut renderers = vec![&self.renderer];
        if let Some(comparison) = &self.comparison {
            renderers.extend(comparison.other_side.renderer());
        }
        renderers.into_iter().flat_map(|renderer| &renderer.traced)
    }

    fn set_wake(&mut self, wake: Option<Wake>) {
        let mut renderers = vec![&mut self.renderer];
        if let Some(comparison) = &mut self.comparison {
            renderers.extend(comparison.other_side.renderer_mut());
        }
        for renderer in renderers {
            if let Some(traced) = &mut renderer.traced {
                traced.wake = wake.clone();
            }
        }
    }
}
