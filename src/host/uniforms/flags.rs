//! Matches `--set` and `--bind` with the uniforms that the shaders turn out to have.

use super::declared::{Declared, Interface, root};
use super::resolver::Resolver;
use super::supplied::canonical;
use crate::host::state::Scene;
use crate::scene::Parameter;
use crate::scene::parameter::{format_numbers, how_many, same_name};

impl Resolver<'_> {
    /// Notes each `--set` and `--bind` that has found no uniform. `earlier` are the parameters
    /// that the shaders had before they were last saved.
    pub fn check_flags(&mut self, earlier: &[Parameter], sides: &[&Interface]) {
        let names = Vec::from_iter(sides.iter().flat_map(|side| &side.names));
        let is_in_source = |name: &str| {
            names
                .iter()
                .any(|each| same_name(canonical(each), root(name)))
        };
        let has_no_effect = |flag: String| format!("{flag} has no effect: no shader reads it");

        for (name, value) in self.scene.given.clone() {
            let flag = format!("--set {name}={}", format_numbers(&value));
            let mut uniforms = self.uniforms.iter();
            let uniform = uniforms.find(|each| same_name(canonical(&each.name), &name));
            if let Some(parameter) = self.scene.parameter(&name) {
                if value.len() != parameter.default.len() {
                    self.problem(format!(
                        "{flag}: it takes {}",
                        how_many(parameter.default.len())
                    ));
                }
            } else if let Some(uniform) = uniform {
                if uniform.kind.count() == 0
                    || self.binds.iter().any(|bind| bind.is_for(&uniform.name))
                {
                    self.problem(format!(
                        "{flag}: `{}` gets its value from --bind",
                        uniform.name
                    ));
                }
            } else if is_in_source(&name) {
                self.warn(has_no_effect(flag));
            } else if earlier
                .iter()
                .any(|parameter| same_name(parameter.name, &name))
            {
                self.scene.given.retain(|(each, _)| *each != name);
            } else {
                self.problem(format!("{flag}: {}", no_such_parameter(&self.scene, &name)));
            }
        }
        for bind in self.binds {
            if self
                .uniforms
                .iter()
                .any(|uniform| bind.is_for(&uniform.name))
            {
                continue;
            }
            if is_in_source(canonical(&bind.name)) {
                self.warn(has_no_effect(format!("--bind {bind}")));
                continue;
            }
            let mut known = Vec::from_iter(self.uniforms.iter().map(|each| each.name.as_str()));
            known.sort();
            known.dedup();
            let known = known.join(", ");
            self.problem(format!(
                "--bind {bind}: there is no such uniform; there are {known}"
            ));
        }
    }
}

/// Turns `--set weights=1,2,3` into a value for each element of the array `weights`.
pub fn spread_arrays(scene: &mut Scene, uniforms: &[&Declared]) {
    for (name, numbers) in std::mem::take(&mut scene.given) {
        let is_element = |uniform: &&&Declared| match uniform.name.rsplit_once('[') {
            Some((array, index)) => same_name(array, &name) && index.ends_with(']'),
            None => false,
        };
        match uniforms.iter().find(is_element) {
            Some(element) if element.kind.count() > 0 && scene.demo.parameter(&name).is_none() => {
                for (index, value) in numbers.chunks(element.kind.count()).enumerate() {
                    scene.give(&format!("{name}[{index}]"), value);
                }
            }
            _ => scene.give(&name, &numbers),
        }
    }
}

pub fn no_such_parameter(scene: &Scene, name: &str) -> String {
    let names = Vec::from_iter(scene.parameters().iter().map(|parameter| parameter.name));
    format!(
        "{} has no parameter `{name}`; it has {}",
        scene.demo.name,
        names.join(", ")
    )
}
