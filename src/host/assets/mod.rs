//! From flags to the meshes and pictures that a demo needs: first as plain data, on any thread,
//! and then in the GPU's memory.

mod cache;
mod gpu;
mod load;
mod own_maps;
mod sources;
mod surface;

pub use cache::{AssetCache, Loaded, Missing, Request};
pub use gpu::GpuAssets;
pub use load::Assets;
pub use sources::{COLOUR_MAPS, NORMAL_MAPS, Sources, finite};
