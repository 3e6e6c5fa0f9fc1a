//! The OpenGL that the port itself does not need: making a context, with a window or without one,
//! and the old functions that only Cg uses. The invariant of [`crate::gl`] holds here too.

#![allow(unsafe_code)]

mod desktop;
mod device;
mod effect_states;
mod flip_y;
mod headless;
mod legacy;
mod native;
mod pixel_format;
mod window;

#[cfg(windows)]
pub use desktop::has_own_console;
pub use desktop::{event_loop, has_display};
pub use device::search_devices;
pub use effect_states::{ALPHA_TEST, PassState};
pub use legacy::{AssemblyProgram, Legacy, Register};
pub use native::Profile;
