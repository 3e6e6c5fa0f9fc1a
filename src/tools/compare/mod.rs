//! The port beside a reference: what to draw on the other side, and what counts as agreement.

mod both_sides;
mod causes;
pub mod cg;
mod effect;
mod interpolated;
mod locate;
pub mod metrics;
mod other_side;
mod pairing;
mod pictures;
mod plan;
pub mod recorded;
mod reference;
mod search;
mod shading;
pub mod sheet;
mod sides;
pub mod states;
mod trial;
mod undefined;
mod unexercised;
mod verdict;

pub use both_sides::{BothSides, Row};
pub use other_side::OtherSide;
pub use pictures::Pictures;
pub use plan::{Plan, Wishes};
pub use reference::Reference;
pub use search::{Findings, worst};
pub use sides::{connect, connect_compiled, kinds_to_vary};
pub use trial::Trial;
pub use verdict::{Measure, Verdict};
