//! The OpenGL that the port itself does not need: making a context, with a window or without one,
//! and the old functions that only Cg uses. The invariant of [`crate::gl`] holds here too.

#![allow(unsafe_code)]

mod context;
mod legacy;
mod native;
mod window;

pub use legacy::{AssemblyProgram, Legacy, Register};
pub use native::Profile;
pub use window::event_loop;
