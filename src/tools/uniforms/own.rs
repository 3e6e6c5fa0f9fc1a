//! The parameters that the user's uniforms become, and the `--set` flags that name them.

use super::declared::Declared;
use crate::demos::reflection::REFLECTIVITY;
use crate::demos::refraction::{ETA, TRANSMITTANCE};
use crate::gl::{Scalar, UniformType};
use crate::scene::parameter::same_name;
use crate::scene::{Parameter, Scene, TIME};

/// In any demo, a uniform with one of these names starts where that parameter does.
pub fn usual_start(name: &str, kind: UniformType) -> Option<Vec<f32>> {
    let mut usual = [REFLECTIVITY, TRANSMITTANCE, ETA, TIME].into_iter();
    let usual = usual.find(|usual| same_name(usual.name, name) && kind.count() == 1)?;
    Some(usual.default.to_vec())
}

/// A parameter whose slider has room round the value with which it starts.
pub fn parameter(name: &str, kind: UniformType, start: Vec<f32>) -> Parameter {
    let scalar = match kind {
        UniformType::Numbers { scalar, .. } => scalar,
        _ => Scalar::Float,
    };
    let low = start.iter().copied().fold(0.0, f32::min);
    let high = start.iter().copied().fold(0.0, f32::max);
    // A whole number may index an array, so its range does not grow.
    let room = if scalar == Scalar::Float { 2.0 } else { 1.0 };
    let range = match (low < 0.0, high > 1.0) {
        (false, false) => [0.0, 1.0],
        (false, true) => [0.0, room * high],
        (true, _) => [-room * high.max(-low), room * high.max(-low)],
    };
    // Parameters last as long as the program. Each reload of a shader costs a few bytes.
    Parameter {
        name: name.to_owned().leak(),
        meaning: "a uniform of your own",
        default: start.leak(),
        original: None,
        range,
        is_whole: scalar != Scalar::Float,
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
