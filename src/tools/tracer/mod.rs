//! The truth that the shaders' shortcuts are measured against: a ray tracer on the CPU, which
//! follows each ray until it leaves the object. Start with `path.rs`.

mod hierarchy;
mod job;
mod path;
mod picture;
mod refiner;
mod substitute;
#[cfg(test)]
mod tests;
mod triangle;

pub use refiner::Wake;
pub use substitute::{NO_EDGES, TracedObject};
