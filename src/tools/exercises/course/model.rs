//! The matrices that place an object.

use envbump::math::{Mat4, Vec3, rotate, scale, translate};

use super::random;
use super::slips::{CORNER, DEGREES_AS_RADIANS, TRANSPOSED};
use crate::demos::reflection;
use crate::tools::exercises::exercise::{Change, Edit, Exercise, Function, Slip, Task};
use crate::tools::exercises::value::Value;

/// Draws with the `model_to_world` that an edit has put in the place of the uniform.
const OWN_MODEL: Edit = (
    "model_view_projection * position",
    "projection * view * model_to_world * position",
);

pub static TRANSLATE: Exercise = Exercise {
    name: "translate",
    files: &["01-translate.glsl"],
    demo: &reflection::DEMO,
    settings: &["translate=0.3,0.5,0"],
    task: Task::Function(Function {
        signature: "mat4 translate(vec3 offset)",
        forbidden: None,
        arguments: |case, random| match case {
            0 => vec![Vec3::new(2.0, 3.0, 4.0).into()],
            1 => vec![Vec3::ZERO.into()],
            _ => vec![random::vector(random, 10.0).into()],
        },
        expected: |arguments| translate(arguments[0].vector()).into(),
        slips: &[
            Slip {
                name: "negated",
                advice: "This moves by minus the offset. The fourth column is where the origin goes.",
                how: Change::Arguments(|arguments| arguments[0] = (-arguments[0].vector()).into()),
            },
            CORNER,
            TRANSPOSED,
        ],
        preview: &[
            (
                "main() {",
                "main() { mat4 model_to_world = answer(translate) * mat4(mat3(model_to_world));",
            ),
            OWN_MODEL,
        ],
    }),
};

pub static ROTATE: Exercise = Exercise {
    name: "rotate",
    files: &["02-rotate.glsl"],
    demo: &reflection::DEMO,
    settings: &["spin=40", "axis=0,0.6,0.3"],
    task: Task::Function(Function {
        signature: "mat4 rotate(float degrees, vec3 axis)",
        forbidden: None,
        arguments: |case, random| {
            let degrees = random::number(random, -360.0, 360.0).round();
            let (degrees, axis) = match case {
                0 => (30.0, Vec3::Y),
                1 => (30.0, Vec3::X),
                2 => (30.0, Vec3::Z),
                3 => (30.0, 2.0 * Vec3::Y),
                4 => (0.0, -Vec3::X),
                5 => (180.0, -Vec3::Z),
                _ if case % 2 == 0 => (degrees, random::direction(random)),
                _ if case % 3 == 0 => (degrees, random::vector(random, 0.3)),
                _ => (degrees, random::vector(random, 5.0)),
            };
            vec![degrees.into(), axis.into()]
        },
        expected: |arguments| rotate(arguments[0].number(), arguments[1].vector()).into(),
        slips: &[
            DEGREES_AS_RADIANS,
            Slip {
                advice: "This turns the other way, which is the same as being transposed. The \
                         tutorial turns clockwise, and mat4() takes columns, not rows.",
                ..TRANSPOSED
            },
            Slip {
                name: "not-normalised",
                advice: "This holds only for an axis of length 1. Normalise the axis first.",
                how: Change::RightOnlyIf(|arguments| {
                    (arguments[1].vector().length() - 1.0).abs() < 1e-5
                }),
            },
            CORNER,
        ],
        preview: &[
            (
                "main() {",
                "main() { mat4 model_to_world = answer(spin, axis);",
            ),
            OWN_MODEL,
        ],
    }),
};

pub static SCALE: Exercise = Exercise {
    name: "scale",
    files: &["03-scale.glsl"],
    demo: &reflection::DEMO,
    settings: &[],
    task: Task::Function(Function {
        signature: "mat4 scale(vec3 factors)",
        forbidden: None,
        arguments: |case, random| match case {
            0 => vec![Vec3::new(2.0, 3.0, 4.0).into()],
            _ => vec![random::factors(random).into()],
        },
        expected: |arguments| scale(arguments[0].vector()).into(),
        slips: &[
            Slip {
                name: "uniform-scale",
                advice: "Every axis gets factors.x. Each has a factor of its own.",
                how: Change::Arguments(|arguments| arguments[0].0 = vec![arguments[0].number(); 3]),
            },
            CORNER,
        ],
        preview: &[
            (
                "void main() {",
                "uniform vec3 stretch = vec3(1.2, 0.6, 1.0);
                void main() { mat4 model_to_world = model_to_world * answer(stretch);",
            ),
            OWN_MODEL,
        ],
    }),
};

pub static ORDER: Exercise = Exercise {
    name: "order",
    files: &["04-order.glsl"],
    demo: &reflection::DEMO,
    settings: &["spin=50", "axis=0,0,1", "translate=0.6,0,0"],
    task: Task::Function(Function {
        signature: "mat4 model_matrix(mat4 translation, mat4 rotation, mat4 scaling)",
        forbidden: None,
        arguments: |case, random| match case {
            0 => vec![
                translate(Vec3::new(5.0, 0.0, 0.0)).into(),
                rotate(90.0, Vec3::Z).into(),
                scale(Vec3::new(2.0, 3.0, 1.0)).into(),
            ],
            _ => vec![
                translate(random::vector(random, 5.0)).into(),
                random::rotation(random).into(),
                scale(random::factors(random)).into(),
            ],
        },
        expected: |arguments| product(arguments, [0, 1, 2]),
        slips: &[
            Slip {
                name: "order-swapped",
                advice: "The order is reversed. In a product, the matrix on the right acts first.",
                how: Change::Result(|arguments, _| product(arguments, [2, 1, 0])),
            },
            Slip {
                name: "order-swapped",
                advice: "This moves the object before it turns it, which swings it round the origin.",
                how: Change::Result(|arguments, _| product(arguments, [1, 0, 2])),
            },
            Slip {
                name: "order-swapped",
                advice: "This turns the object before it stretches it, so the stretch is along \
                         the world's axes and not the object's.",
                how: Change::Result(|arguments, _| product(arguments, [0, 2, 1])),
            },
            Slip {
                name: "order-swapped",
                advice: "This stretches last, so the offset is stretched too.",
                how: Change::Result(|arguments, _| product(arguments, [2, 0, 1])),
            },
            Slip {
                name: "order-swapped",
                advice: "This moves first, so the offset is stretched and turned too.",
                how: Change::Result(|arguments, _| product(arguments, [1, 2, 0])),
            },
        ],
        preview: &[
            (
                "void main() {",
                "uniform vec3 stretch = vec3(1.2, 0.6, 1.0);
                void main() {
                mat4 translation = mat4(1.0);
                translation[3].xyz = translate;
                mat4 scaling = mat4(mat3(stretch.x, 0, 0, 0, stretch.y, 0, 0, 0, stretch.z));
                mat4 model_to_world = answer(translation, mat4(mat3(model_to_world)), scaling);",
            ),
            OWN_MODEL,
        ],
    }),
};

/// The product of three matrices, taken from left to right in this order.
fn product(matrices: &[Value], order: [usize; 3]) -> Value {
    let [left, middle, right]: [Mat4; 3] = order.map(|index| matrices[index].matrix());
    (left * middle * right).into()
}
