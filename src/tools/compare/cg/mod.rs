//! Runs Cg and HLSL, as NVIDIA's `cgc` compiles them.
//!
//! `listings` says which programs, and `source`, `technique`, `assembly` and `glsl` compile them.
//! `original` is the result in the driver. `renderer` draws it as the other side of a comparison,
//! and `substitutes` in a frame of the port's.

mod assembly;
mod compiled;
mod glsl;
mod listings;
mod original;
mod renderer;
mod source;
mod substitutes;
mod technique;
mod variables;

pub use compiled::Compiled;
pub use listings::{Listings, files_to_watch};
pub use renderer::CgRenderer;
pub use substitutes::draw_effect_alone;
