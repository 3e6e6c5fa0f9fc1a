//! Links shaders whose vertex inputs have other names or locations than ours.

use anyhow::Result;

use super::tokens::tokens;
use crate::gl::{COLOUR_SLOT, Gl, INPUTS, NORMAL_MAP_TEXCOORD, Program, Shader};

/// A part of an input's name, and the slot that it asks for. The first that fits counts.
const HINTS: [(&str, Option<u32>); 11] = [
    (NORMAL_MAP_TEXCOORD, Some(4)),
    ("binormal", None),
    ("bitangent", None),
    ("norm", Some(2)),
    ("tan", Some(3)),
    ("col", Some(COLOUR_SLOT)),
    ("pos", Some(0)),
    ("uv", Some(1)),
    ("coord", Some(1)),
    ("vertex", Some(0)),
    ("tex", Some(1)),
];

fn slot_for(input: &str) -> Option<u32> {
    let input = input.to_lowercase();
    HINTS.iter().find(|(hint, _)| input.contains(hint))?.1
}

/// Links a program, in which `aPos` gets positions and `in_normal` normals wherever the shader
/// puts them. The vertex shader comes first.
pub fn link(gl: &Gl, shaders: &[Shader], warnings: &mut Vec<String>) -> Result<Program> {
    let program = Program::link(gl, shaders)?;
    let inputs = program.inputs();
    let mut slots = Vec::new();
    let mut is_in_place = true;
    for (name, slot) in &inputs {
        let wanted = slot_for(name);
        if wanted.is_none() {
            let gets = INPUTS.get(*slot as usize).unwrap_or(&"no values");
            warnings.push(format!(
                "{}: the input `{name}` is none of {} and colour; at location {slot} it gets {gets}",
                shaders[0].name,
                INPUTS.join(", ")
            ));
        }
        is_in_place &= wanted.is_none_or(|wanted| wanted == *slot);
        slots.push((name.as_str(), wanted.unwrap_or(*slot)));
    }
    if is_in_place {
        return Ok(program);
    }
    let mut shaders = shaders.to_vec();
    shaders[0].source = without_input_locations(&shaders[0].source);
    Program::link_with_slots(gl, &shaders, &slots)
}

/// A `layout(location = N)` in the source would win over the slot that we ask for.
fn without_input_locations(source: &str) -> String {
    let tokens = tokens(source);
    let mut edited = source.to_owned();
    for (index, token) in tokens.iter().enumerate().rev() {
        if token.text == "layout"
            && let Some(length) = tokens[index..].iter().position(|each| each.text == ")")
            && let Some(next) = tokens.get(index + length + 1)
            && next.text == "in"
        {
            edited.replace_range(token.start..next.start, "");
        }
    }
    edited
}
