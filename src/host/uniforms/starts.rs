//! Where a parameter of the user's starts, and how far its slider goes.

use super::bindings::briefly;
use super::declared::{Declared, Language};
use super::generated;
use super::groups::Group;
use super::supplied::{SUPPLIED, Supply};
use crate::demos::reflection::REFLECTIVITY;
use crate::gl::{Scalar, UniformType};
use crate::host::glsl::names::{stem, words};
use crate::host::state::{Scene, TIME, UserParameter};
use crate::scene::glass::{ETA, TRANSMITTANCE};
use crate::scene::parameter::{format_numbers, how_many};
use crate::system::Warnings;

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Default,
    Usual,
    Generated,
    Nothing,
}

/// Under zeros, a lit object is black. The first word that a name has counts.
const LIGHTING: [(&str, f32); 5] = [
    ("shininess", 32.0),
    ("ambient ka", 0.2),
    ("specular ks", 0.6),
    ("diffuse albedo kd object material base surface", 0.8),
    ("light lamp sun constant", 1.0),
];

/// Gives a parameter its start, range and label, and returns its value in words for the table.
pub fn fill_in(
    parameter: &mut UserParameter,
    group: &Group,
    scene: &Scene,
    is_compared: bool,
    warnings: &mut Warnings,
) -> Result<String, String> {
    let kind = parameter.kind;
    let (start, origin) = start(group, is_compared);
    let given = parameter.given(scene);
    let mut words = briefly(given.unwrap_or(&start));
    if let Some(given) = given {
        let flag = set_flag(&parameter.name, given);
        if given.len() != kind.count() {
            return Err(format!(
                "{flag}: it is a {kind}, which takes {}",
                how_many(kind.count())
            ));
        }
        if parameter.is_whole() && given.iter().any(|number| number.fract() != 0.0) {
            return Err(format!("{flag}: it is a {kind}, which takes no fraction"));
        }
    } else {
        words += match origin {
            Origin::Default => ", its default",
            Origin::Usual => ", a usual value",
            Origin::Generated => ", made up",
            Origin::Nothing => ", since nobody sets it",
        };
        warn_of_start(group, &start, origin, warnings);
    }

    let stated = group.uniforms().find_map(|uniform| uniform.range);
    parameter.range = stated.unwrap_or(range(given.unwrap_or(&start), parameter.is_whole()));
    parameter.has_range = stated.is_some();
    parameter.has_default = origin == Origin::Default;
    parameter.label = group.uniforms().find_map(|uniform| uniform.label.clone());
    parameter.start = start;
    Ok(words)
}

fn warn_of_start(group: &Group, start: &[f32], origin: Origin, warnings: &mut Warnings) {
    let first @ Declared { file, name, .. } = group.first();
    // One warning does for a whole array.
    if origin == Origin::Nothing && (!name.contains('[') || name.contains("[0]")) {
        let value = if start.contains(&1.0) {
            "the identity"
        } else {
            "zero"
        };
        let hint = hint(first);
        let warning = format!("{file}: nobody sets `{name}`, so it is {value}; add {hint}");
        warnings.push_alike("uniforms that nobody sets", warning);
    }
    for uniform in group.uniforms() {
        if let Some(default) = &uniform.default
            && !start.starts_with(default)
        {
            warnings.push(format!(
                "`{}` starts at {} in {}, but gets {} like its namesake",
                uniform.name,
                format_numbers(default),
                uniform.file,
                format_numbers(start)
            ));
        }
    }
}

fn start(group: &Group, is_compared: bool) -> (Vec<f32>, Origin) {
    let (name, kind) = (&group.name, group.kind());
    let identity = |index: usize| match kind {
        UniformType::Numbers {
            rows: 2.., columns, ..
        } => f32::from(index / columns == index % columns),
        _ => 0.0,
    };
    let mut value = Vec::from_iter((0..kind.count()).map(identity));

    // The reference comes last, and has the last word.
    if let Some(last) = group.uniforms().rfind(|uniform| uniform.default.is_some())
        && let Some(default) = &last.default
    {
        if default.len() == value.len() {
            return (default.clone(), Origin::Default);
        }
        if value.len() == 4 && default.len() == 3 {
            return ([&default[..], &[1.0]].concat(), Origin::Default);
        }
    }
    for usual in [REFLECTIVITY, TRANSMITTANCE, ETA, TIME] {
        if stem(name) == usual.name && value.len() == 1 {
            return (usual.default.to_vec(), Origin::Usual);
        }
    }
    if is_compared
        || group
            .uniforms()
            .any(|uniform| uniform.language == Language::Cg)
    {
        return (generated::start(name, kind), Origin::Generated);
    }
    if let Some(level) = lighting_level(name, kind) {
        value.fill(level);
        if let [_, _, _, alpha] = &mut value[..] {
            *alpha = 1.0;
        }
        return (value, Origin::Usual);
    }
    (value, Origin::Nothing)
}

fn lighting_level(name: &str, kind: UniformType) -> Option<f32> {
    let UniformType::Numbers {
        scalar: Scalar::Float,
        rows: 1,
        ..
    } = kind
    else {
        return None;
    };
    let words = words(name);
    let has_any = |list: &str| {
        list.split(' ')
            .any(|word| words.iter().any(|own| own == word))
    };
    let is_level = is_colour(name) || has_any("shininess intensity strength constant ka kd ks");
    let (_, level) = LIGHTING
        .iter()
        .find(|(list, _)| is_level && has_any(list))?;
    Some(*level)
}

fn is_colour(name: &str) -> bool {
    let words = [
        "color", "tint", "rgb", "ambient", "diffuse", "specular", "albedo", "emissive",
    ];
    words.iter().any(|word| stem(name).contains(word))
}

/// A slider with room round a value.
fn range(value: &[f32], is_whole: bool) -> [f32; 2] {
    let low = value.iter().copied().fold(0.0, f32::min);
    let high = value.iter().copied().fold(0.0, f32::max);
    // A whole number may index an array, so its range does not grow.
    let room = if is_whole { 1.0 } else { 2.0 };
    match (low < 0.0, high > 1.0) {
        (false, false) => [0.0, 1.0],
        (false, true) => [0.0, room * high],
        (true, _) => [-room * high.max(-low), room * high.max(-low)],
    }
}

/// The flags that would give a uniform a value. They fit its type, and what its name says.
fn hint(uniform: &Declared) -> String {
    let Declared { name, kind, .. } = uniform;
    let set = set_flag(name, &generated::start(name, *kind));
    let is_float = matches!(
        kind,
        UniformType::Numbers {
            scalar: Scalar::Float,
            ..
        }
    );
    let choices = supplied_for(*kind).join(", ");
    match is_float && !is_colour(name) && !choices.is_empty() {
        true => format!("{set}, or --bind {name}=NAME with one of {choices}"),
        false => set,
    }
}

fn set_flag(name: &str, value: &[f32]) -> String {
    // A shell would take the brackets for a pattern.
    let quote = if name.contains('[') { "\"" } else { "" };
    format!("--set {quote}{name}={}{quote}", format_numbers(value))
}

/// The names of the supplied values that a uniform can take.
pub fn supplied_for(kind: UniformType) -> Vec<&'static str> {
    let fitting = SUPPLIED.iter().filter(|each| can_take(kind, each.supply));
    fitting.map(|each| each.name).collect()
}

pub fn can_take(kind: UniformType, supply: Supply) -> bool {
    use UniformType::Numbers;
    match supply {
        Supply::Matrix { .. } => matches!(kind, Numbers { rows: 2.., .. }),
        Supply::Vector(_) => matches!(
            kind,
            Numbers {
                rows: 1,
                columns: 3..,
                ..
            }
        ),
        Supply::Time => kind.count() == 1,
        Supply::Map(_) => kind == supply.kind(),
    }
}
