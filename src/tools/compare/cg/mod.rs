//! Draws a scene as the originals do: real Cg programs, GL's own matrix stack and a
//! fixed-function sky. None of our matrix builders or shaders takes part, so this checks both.

mod assembly;
mod compiler;
mod listings;
mod program;
mod renderer;

pub use compiler::CgFile;
pub use listings::{Listing, Listings};
pub use renderer::CgRenderer;
