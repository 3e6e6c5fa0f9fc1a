//! Where each uniform gets its value, once that has been settled.

use std::rc::Rc;

use envbump::math::{Mat4, Vec3};

use super::declared::{Declared, Language};
use super::supplied::{SUPPLIED, SceneMap, Transforms};
use crate::gl::{Scalar, Texture, UniformType};
use crate::host::state::Scene;
use crate::scene::Parameter;

#[derive(Clone)]
pub enum Source {
    Matrix(fn(&Transforms) -> Mat4),
    Point(fn(&Transforms) -> Vec3),
    Parameter(Parameter),
    Constant(Vec<f32>),
    Map(SceneMap),
    Picture(Rc<Texture>),
}

#[derive(Default)]
pub struct Bindings {
    pub(super) sources: Vec<(Declared, Source)>,
    /// What the user should know, though it does not stop the drawing.
    pub warnings: Vec<String>,
}

impl Bindings {
    /// There is none for a uniform that is left to the demo.
    pub fn source(&self, language: Language, name: &str, kind: UniformType) -> Option<&Source> {
        let is_it =
            |each: &Declared| each.language == language && each.name == name && each.kind == kind;
        let (_, source) = self.sources.iter().find(|(each, _)| is_it(each))?;
        Some(source)
    }
}

/// Whether a uniform can take a value. A smaller matrix takes the top left of a large one, and a
/// vector of four takes three numbers and then 1.
pub fn can_hold(uniform: UniformType, value: UniformType) -> bool {
    use UniformType::Numbers;
    match (uniform, value) {
        (Numbers { rows: 2.., .. }, Numbers { rows: 4, .. }) => true,
        (
            Numbers {
                rows: 1, columns, ..
            },
            Numbers {
                rows: 1,
                columns: given,
                ..
            },
        ) => columns == given || (columns, given) == (4, 3),
        _ => uniform == value,
    }
}

/// The names of the supplied values that a uniform can take.
pub fn supplied_for(uniform: UniformType) -> Vec<&'static str> {
    let fitting = SUPPLIED
        .iter()
        .filter(|each| can_hold(uniform, each.kind()));
    fitting.map(|each| each.name).collect()
}

impl Source {
    /// Its value for a uniform that [can hold](can_hold) it, a matrix row by row. A texture has none.
    pub fn numbers(&self, kind: UniformType, scene: &Scene, transforms: &Transforms) -> Vec<f32> {
        let UniformType::Numbers {
            scalar,
            rows,
            columns,
        } = kind
        else {
            return Vec::new();
        };
        let mut numbers = match self {
            Self::Matrix(read) => {
                let matrix = read(transforms);
                Vec::from_iter(
                    matrix.rows[..rows]
                        .iter()
                        .flat_map(|row| &row[..columns])
                        .copied(),
                )
            }
            Self::Point(read) => <[f32; 3]>::from(read(transforms)).to_vec(),
            Self::Parameter(parameter) => scene.get(parameter).to_vec(),
            Self::Constant(numbers) => numbers.clone(),
            Self::Map(_) | Self::Picture(_) => Vec::new(),
        };
        numbers.resize(rows * columns, 1.0);
        // Cg's old profiles keep whole numbers as floats, and must get what GLSL gets.
        for number in &mut numbers {
            match scalar {
                Scalar::Float => {}
                Scalar::Int | Scalar::Uint => *number = number.round(),
                Scalar::Bool => *number = f32::from(*number != 0.0),
            }
        }
        numbers
    }
}
