//! One folder for each thing that a user does with a running demo.

pub mod compare;
pub mod exercises;
pub mod explain;
pub mod tracer;
