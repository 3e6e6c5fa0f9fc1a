//! The tools that stand round the port and use it. It knows nothing of them.

pub mod assets;
pub mod cg;
pub mod compare;
#[cfg(test)]
pub mod damage;
pub mod exercises;
pub mod explain;
pub mod files;
mod interrupt;
pub mod limits;
pub mod meshes;
pub mod messages;
pub mod opengl;
pub mod pictures;
pub mod progress;
pub mod render;
pub mod setup;
pub mod shaders;
pub mod toolkit;
pub mod tracer;
pub mod uniforms;
