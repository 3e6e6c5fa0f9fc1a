//! The parameters that the user's uniforms become.

use super::binding::{Source, supplied_for};
use super::declared::{Declared, Language};
use super::resolver::Resolver;
use super::supplied::canonical;
use crate::demos::reflection::REFLECTIVITY;
use crate::gl::{Scalar, UniformType};
use crate::host::state::TIME;
use crate::scene::Parameter;
use crate::scene::glass::{ETA, TRANSMITTANCE};
use crate::scene::parameter::{format_numbers, how_many, same_name};

impl Resolver<'_> {
    /// One parameter for every uniform of this name.
    pub fn own(&mut self, uniform: &Declared) -> Option<Source> {
        let namesakes = self.namesakes(uniform);
        let first = namesakes[0];
        let (name, kind) = (canonical(&first.name), first.kind);
        for other in &namesakes {
            if shape(other.kind) != shape(kind) {
                return self.problem(format!(
                    "`{}` is a {kind} in {}, but `{}` is a {} in {}; \
                     give them one type, or two names",
                    first.name, first.file, other.name, other.kind, other.file
                ));
            }
        }
        if let Some(parameter) = self.scene.parameter(name) {
            return Some(Source::Parameter(parameter));
        }

        let start = if let Some(given) = self.scene.given(name) {
            if given.len() != kind.count() {
                let (flag, takes) = (set_flag(name, given), how_many(kind.count()));
                return self.problem(format!("{flag}: it is a {kind}, which takes {takes}"));
            }
            if is_whole(kind) && given.iter().any(|number| number.fract() != 0.0) {
                let flag = set_flag(name, given);
                return self.problem(format!(
                    "{flag}: `{name}` is a {kind}, which takes no fraction"
                ));
            }
            given.to_vec()
        } else if let Some(default) = self.default_of(&namesakes).or(usual_start(name, kind)) {
            default
        } else if let Some(cg) = namesakes.iter().find(|each| each.language == Language::Cg) {
            let Declared { file, name, .. } = cg;
            self.problem(format!("{file}: `{name}` has no value; add {}", mend(cg)));
            return None;
        } else {
            let Declared { file, name, .. } = first;
            self.warn(format!(
                "{file}: nobody sets `{name}`, so it is zero; add {}",
                mend(first)
            ));
            vec![0.0; kind.count()]
        };
        Some(Source::Parameter(self.adopt(parameter(name, kind, start))))
    }

    /// The value in the source. The reference's uniforms come last, and have the last word.
    fn default_of(&mut self, namesakes: &[&Declared]) -> Option<Vec<f32>> {
        let last = namesakes.iter().rfind(|each| each.default.is_some())?;
        let default = last.default.as_ref()?;
        for other in namesakes {
            if let Some(value) = other.default.as_ref().filter(|&value| value != default) {
                self.warn(format!(
                    "`{}` starts at {} in {}, but at {} in {}; both get the former",
                    last.name,
                    format_numbers(default),
                    last.file,
                    format_numbers(value),
                    other.file
                ));
            }
        }
        Some(default.clone())
    }
}

/// An `int` on one side may be a `float` on the other.
fn shape(kind: UniformType) -> Option<(usize, usize)> {
    match kind {
        UniformType::Numbers { rows, columns, .. } => Some((rows, columns)),
        _ => None,
    }
}

fn is_whole(kind: UniformType) -> bool {
    matches!(kind, UniformType::Numbers { scalar, .. } if scalar != Scalar::Float)
}

/// The flags that would give a uniform a value.
fn mend(uniform: &Declared) -> String {
    let set = set_flag(&uniform.name, &vec![0.0; uniform.kind.count()]);
    match supplied_for(uniform.kind).join(", ") {
        none if none.is_empty() => set,
        names => format!("{set}, or --bind {}=NAME with one of {names}", uniform.name),
    }
}

fn set_flag(name: &str, value: &[f32]) -> String {
    // A shell would take the brackets for a pattern.
    let quote = if name.contains('[') { "'" } else { "" };
    format!("--set {quote}{name}={}{quote}", format_numbers(value))
}

/// In any demo, a uniform with one of these names starts where that parameter does.
fn usual_start(name: &str, kind: UniformType) -> Option<Vec<f32>> {
    let mut usual = [REFLECTIVITY, TRANSMITTANCE, ETA, TIME].into_iter();
    let usual = usual.find(|usual| same_name(usual.name, name) && kind.count() == 1)?;
    Some(usual.default.to_vec())
}

/// A parameter whose slider has room round the value with which it starts.
fn parameter(name: &str, kind: UniformType, start: Vec<f32>) -> Parameter {
    let low = start.iter().copied().fold(0.0, f32::min);
    let high = start.iter().copied().fold(0.0, f32::max);
    // A whole number may index an array, so its range does not grow.
    let room = if is_whole(kind) { 1.0 } else { 2.0 };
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
        is_whole: is_whole(kind),
    }
}
