//! The port beside a reference: what to draw on the other side, and what counts as agreement.

pub mod cg;
mod effect;
pub mod metrics;
mod pictures;
mod plan;
pub mod recorded;
mod reference;
pub mod sheet;
mod sides;
pub mod states;
mod verdict;

pub use pictures::Pictures;
pub use plan::{Plan, Wishes};
pub use reference::Reference;
pub use sides::{OtherSide, connect};
pub use verdict::{Measure, Verdict};
