//! The uniforms of the user's own GLSL and Cg. Each gets a supplied value, a picture, or a
//! parameter of its own, and one name gets one value on both sides of a comparison.

mod bind;
mod binding;
mod declared;
mod flags;
#[allow(dead_code)]
pub mod generated;
mod own;
mod resolve;
mod resolver;
mod supplied;

pub use bind::Bind;
pub use binding::{Bindings, Source};
pub use declared::{Declared, Interface, Language};
pub use flags::no_such_parameter;
pub use resolve::resolve;
pub use supplied::{SUPPLIED, SceneMap, Transforms, canonical};
