//! Runs a demo. The window, `render` and the tests all draw through [`Renderer`].

mod diagonal;
mod headless;
mod presenter;
mod read_back;
mod renderer;
mod traced;
mod transparent;
mod unfolded;
mod user_uniforms;

pub use diagonal::ModelChoice;
pub use headless::Headless;
pub use presenter::Presenter;
pub use read_back::Spot;
pub use renderer::Renderer;
pub use traced::{NO_EDGES, TracedObject};
