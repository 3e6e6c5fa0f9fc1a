//! The course's exercises: small GLSL files that a student finishes, and how they are marked.
//!
//! `hand_in` finds the answers in folders and zips. `marking` judges their text, which it runs in
//! the `interpreter`. `preview` shows an answer in the window.

pub mod hand_in;
pub mod interpreter;
pub mod marking;
pub mod preview;
