//! The course's exercises: small GLSL files that a student finishes, and how they are marked.
//!
//! [`course`] lists them. A [`Submission`] is one exercise's files in a student's folder. A
//! [`Marker`] hands each to a worker process, which runs it on the GPU as a `function` or as a
//! `shader_pair`.

pub mod course;
mod exercise;
mod function;
mod mark;
mod marker;
mod preview;
mod shader_pair;
mod source;
mod states;
mod submission;
mod value;
pub mod worker;

pub use exercise::Exercise;
pub use mark::Mark;
pub use marker::Marker;
pub use preview::AtWork;
pub use submission::Submission;
