//! What is known so far while the uniforms are being bound.

use super::bind::Bind;
use super::binding::{Bindings, Source};
use super::declared::Declared;
use super::supplied::canonical;
use crate::gl::Gl;
use crate::host::state::Scene;
use crate::scene::Parameter;
use crate::scene::parameter::same_name;

pub struct Resolver<'a> {
    pub gl: &'a Gl,
    pub scene: Scene,
    pub binds: &'a [Bind],
    pub uniforms: &'a [&'a Declared],
    pub bindings: Bindings,
    pub problems: Vec<String>,
}

impl<'a> Resolver<'a> {
    /// Every uniform on either side that goes by this one's name, and that `--bind` has not taken.
    pub fn namesakes(&self, uniform: &Declared) -> Vec<&'a Declared> {
        let is_namesake = |each: &&Declared| {
            let is_bound = self.binds.iter().any(|bind| bind.is_for(&each.name));
            !is_bound && same_name(canonical(&each.name), canonical(&uniform.name))
        };
        self.uniforms.iter().copied().filter(is_namesake).collect()
    }

    pub fn adopt(&mut self, parameter: Parameter) -> Parameter {
        if self.scene.parameter(parameter.name).is_none() {
            self.scene.own_parameters.push(parameter);
        }
        parameter
    }

    pub fn problem(&mut self, message: String) -> Option<Source> {
        if !self.problems.contains(&message) {
            self.problems.push(message);
        }
        None
    }

    pub fn warn(&mut self, message: String) {
        self.bindings.warnings.push(message);
    }
}
