//! The mathematics of envbump: the matrices and optics behind cube-map reflection, refraction
//! and bump mapping, written out by hand to be read.
//!
//! The `envbump` program draws every frame with them. Start at [`math`].

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod math;
