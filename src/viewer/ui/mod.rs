//! The panels: controls on the left, and on the right what there is to study.

mod arrows;
mod assets;
mod browser;
mod comparison;
mod controls;
mod exercise;
pub(super) mod matrices;
mod panel;
mod parameters;
mod steps;
mod style;

pub use panel::Panel;
