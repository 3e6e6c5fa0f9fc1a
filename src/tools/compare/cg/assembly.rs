//! Reads what `cgc` writes: ARB assembly, under comments that say where each parameter lives.

use anyhow::{Result, ensure};

use crate::gl::{Scalar, Stage, TextureKind, UniformType};
use crate::host::context::Register;

/// NVIDIA's drivers take these numbered attributes for the named ones. Other drivers do not.
const ATTRIBUTES: [(u32, &str); 6] = [
    (0, "position"),
    (2, "normal"),
    (3, "color"),
    (8, "texcoord[0]"),
    (9, "texcoord[1]"),
    (14, "texcoord[1]"),
];

const NAMED_INPUTS: [&str; 5] = ["POSITION", "NORMAL", "COLOR0", "TEXCOORD0", "TEXCOORD1"];

/// The only state of old OpenGL that we set.
const STATE: [&str; 3] = ["matrix.mvp", "matrix.modelview", "matrix.projection"];

pub struct Assembly {
    /// Ready for any driver.
    pub text: String,
    /// Those that the program reads.
    pub uniforms: Vec<CgUniform>,
    /// The name of every parameter, read or not.
    pub names: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct CgUniform {
    pub name: String,
    pub kind: UniformType,
    /// Its first register; a matrix takes one for each row. For a sampler, its texture unit.
    pub register: Register,
    /// The value that the source gives it, a matrix row by row.
    pub default: Option<Vec<f32>>,
}

impl Assembly {
    /// Reads lines like `#var float4x4 modelToWorld :  : c[5], 4 : 8 : 1`. Their fields are the
    /// declaration, its semantic, its place, its number among the parameters, and whether it is
    /// used. One error names all that cannot be run rightly.
    pub fn read(text: &str, stage: Stage) -> Result<Self> {
        let (mut uniforms, mut names, mut refused) = (Vec::new(), Vec::new(), Vec::new());
        for line in text.lines().filter_map(|line| line.strip_prefix("#var ")) {
            let fields = Vec::from_iter(line.split(':').map(str::trim));
            let [declaration, semantic, place, _, is_used] = fields[..] else {
                continue;
            };
            let (kind, name) = declaration.split_once(' ').unwrap_or_default();
            names.extend(name.split(['[', '.']).next().map(String::from));
            if is_used != "1" {
                continue;
            }
            if semantic.starts_with("$vin") && stage == Stage::Vertex && !is_fed(place) {
                refused.push(format!(
                    "the vertex input `{name}` is in {place}, but a mesh has only POSITION, NORMAL, \
                     COLOR, TEXCOORD0, and its tangent in TEXCOORD1 or TANGENT"
                ));
            }
            // GL itself supplies the varyings and its own state.
            if semantic.starts_with('$') || semantic.to_lowercase().starts_with("state.") {
                continue;
            }
            match (uniform_type(kind), register(place)) {
                (Some(kind), Some(register)) => uniforms.push(CgUniform {
                    name: name.into(),
                    kind,
                    register,
                    default: default(text, name).filter(|numbers| numbers.len() == kind.count()),
                }),
                _ => refused.push(format!(
                    "the {kind} `{name}` in {place} cannot be given a value"
                )),
            }
        }
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            for state in line.split("state.").skip(1) {
                if !STATE.iter().any(|known| state.starts_with(known)) {
                    let state = state.split([',', ';', ' ']).next().unwrap_or(state);
                    refused.push(format!(
                        "it reads OpenGL's `state.{state}`, which nothing sets; make that a uniform"
                    ));
                }
            }
        }
        ensure!(refused.is_empty(), refused.join("\n  "));

        let mut text = text.to_owned();
        for (number, name) in ATTRIBUTES {
            text = text.replace(
                &format!("vertex.attrib[{number}]"),
                &format!("vertex.{name}"),
            );
        }
        Ok(Self {
            text,
            uniforms,
            names,
        })
    }

    /// A fragment program that returns three numbers leaves alpha undefined.
    pub fn writes_alpha(&self) -> bool {
        self.text.split("result.color").skip(1).any(|after| {
            let mask = after.split(',').next().unwrap_or(after);
            !mask.contains('.') || mask.contains('w')
        })
    }
}

fn is_fed(place: &str) -> bool {
    let is_numbered = ATTRIBUTES
        .iter()
        .any(|(number, _)| place == format!("ATTR{number}"));
    is_numbered || NAMED_INPUTS.contains(&place)
}

/// `half` and `fixed` are `float` in these profiles.
fn uniform_type(name: &str) -> Option<UniformType> {
    match name {
        "sampler1D" => return Some(UniformType::Sampler(TextureKind::Line)),
        "sampler2D" => return Some(UniformType::Sampler(TextureKind::Flat)),
        "samplerCUBE" => return Some(UniformType::Sampler(TextureKind::Cube)),
        _ => {}
    }
    let (base, shape) = name.split_at(name.find(char::is_numeric).unwrap_or(name.len()));
    let scalar = match base {
        "float" | "half" | "fixed" | "double" => Scalar::Float,
        "int" | "uint" | "short" | "long" | "char" => Scalar::Int,
        "bool" => Scalar::Bool,
        _ => return None,
    };
    let (rows, columns) = match shape.split_once('x') {
        Some((rows, columns)) => (rows.parse().ok()?, columns.parse().ok()?),
        None => (1, shape.parse().unwrap_or(1)),
    };
    (rows <= 4 && columns <= 4).then_some(UniformType::Numbers {
        scalar,
        rows,
        columns,
    })
}

/// Reads `c[5], 4`, `env[3]` or `texunit 1`.
fn register(place: &str) -> Option<Register> {
    let (file, rest) = place.split_once(['[', ' '])?;
    // No GPU has more registers than a `u16` counts, and Mesa crashes on the largest indices.
    let index = rest.split(']').next()?.parse::<u16>().ok()?.into();
    match file {
        "c" | "texunit" => Some(Register::Local(index)),
        "env" => Some(Register::Env(index)),
        _ => None,
    }
}

/// Reads `#default k = 2 3`. A matrix has such a line for each row, as `k[0]`, `k[1]` and so on.
fn default(text: &str, name: &str) -> Option<Vec<f32>> {
    let mut numbers = Vec::new();
    for line in text
        .lines()
        .filter_map(|line| line.strip_prefix("#default "))
    {
        let (whose, values) = line.split_once(" =")?;
        if whose == name
            || whose
                .rsplit_once('[')
                .is_some_and(|(matrix, _)| matrix == name)
        {
            for value in values.split_whitespace() {
                numbers.push(value.parse().ok()?);
            }
        }
    }
    (!numbers.is_empty()).then_some(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn used_uniforms_are_found_with_their_registers_and_defaults() {
        let text = "#var float4 p : $vin.ATTR0 : ATTR0 : 0 : 1\r\n\
            #var float2x2 turn[1] :  : c[1], 2 : 2 : 1\r\n\
            #var float unused :  :  : 3 : 0\r\n\
            #var float4x4 m : state.matrix.mvp : c[5], 4 : 4 : 1\r\n\
            #var samplerCUBE sky :  : texunit 2 : 5 : 1\r\n\
            #var half2 k : ENV12 : env[12] : 6 : 1\r\n\
            #default k = 2.5 -1\r\n#default turn[1][0] = 1 2\r\n#default turn[1][1] = 3 4\r\n\
            MOV result.position, vertex.attrib[0];";
        let assembly = Assembly::read(text, Stage::Vertex).unwrap();
        let found = assembly.uniforms.iter();
        let found =
            Vec::from_iter(found.map(|each| (&*each.name, each.register, each.default.clone())));
        let expected = [
            (
                "turn[1]",
                Register::Local(1),
                Some(vec![1.0, 2.0, 3.0, 4.0]),
            ),
            ("sky", Register::Local(2), None),
            ("k", Register::Env(12), Some(vec![2.5, -1.0])),
        ];
        assert_eq!(found, expected);
        assert!(assembly.text.ends_with("vertex.position;"));
    }

    #[test]
    fn what_cannot_be_run_is_named_all_at_once() {
        let text = "#var float3 b : $vin.BINORMAL : ATTR15 : 0 : 1\n\
            #var samplerRECT screen :  : texunit 0 : 1 : 1\n\
            #var float4x4 nowhere :  : c[4294967295], 4 : 7 : 1\n\
            PARAM c[1] = { state.light[0].position };";
        let message = Assembly::read(text, Stage::Vertex)
            .err()
            .unwrap()
            .to_string();
        for name in ["`b`", "`screen`", "`nowhere`", "state.light[0].position"] {
            assert!(message.contains(name), "{message}");
        }
    }
}
