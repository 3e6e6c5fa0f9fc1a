//! Directions on their way into other spaces: the world, a cube map and tangent space.

use envbump::math::{Face, Mat4, Vec3, normal_matrix, rotate, scale, translate};

use super::random;
use super::slips::TRANSPOSED;
use crate::demos::{bump, reflection};
use crate::tools::exercises::exercise::{Change, Exercise, Function, Slip, Task};
use crate::tools::exercises::value::Value;

pub static NORMAL_MATRIX: Exercise = Exercise {
    name: "normal-matrix",
    files: &["07-normal-matrix.glsl"],
    demo: &reflection::DEMO,
    settings: &["spin=25"],
    task: Task::Function(Function {
        signature: "mat3 normal_matrix(mat4 model)",
        forbidden: None,
        arguments: |case, random| {
            let placing = translate(random::vector(random, 3.0)) * random::rotation(random);
            let model = match case {
                0 => rotate(90.0, Vec3::Z) * scale(Vec3::new(2.0, 4.0, 1.0)),
                _ => placing * scale(random::factors(random)) * random::rotation(random),
            };
            vec![model.into()]
        },
        expected: |arguments| Value::mat3(normal_matrix(arguments[0].matrix())),
        slips: &[
            Slip {
                name: "model-matrix",
                advice: "This is the model matrix itself, which tilts normals the wrong way under \
                         an uneven scale.",
                how: Change::Result(|arguments, _| Value::mat3(arguments[0].matrix())),
            },
            Slip {
                name: "not-inverted",
                advice: "This is the transpose alone. It needs the inverse too.",
                how: Change::Result(|arguments, _| Value::mat3(arguments[0].matrix().transpose())),
            },
            Slip {
                name: "no-determinant",
                advice: "The cross products must still be divided by the determinant. Otherwise a \
                         mirroring matrix turns the normals inwards.",
                how: Change::Result(|arguments, result| {
                    let [a, b, c, _] = arguments[0].matrix().rows.map(Vec3::xyz);
                    let determinant = a.dot(b.cross(c));
                    Value(result.0.iter().map(|entry| determinant * entry).collect())
                }),
            },
            Slip {
                advice: "Your matrix is transposed. G is the transpose of the inverse, and mat3() \
                         takes columns.",
                ..TRANSPOSED
            },
        ],
        preview: &[
            ("void main() {", "uniform vec3 stretch = vec3(1.2, 0.6, 1.0);
                void main() { vec4 position = position * vec4(stretch, 1.0);"),
            (
                "mat3(model_to_world) * normal",
                "answer(model_to_world * mat4(mat3(stretch.x, 0, 0, 0, stretch.y, 0, 0, 0, stretch.z)))
                    * normal",
            ),
        ],
    }),
};

pub static CUBE_FACE: Exercise = Exercise {
    name: "cube-face",
    files: &["08-cube-face.glsl"],
    demo: &reflection::DEMO,
    settings: &[],
    task: Task::Function(Function {
        signature: "vec3 cube_face(vec3 direction)",
        forbidden: None,
        arguments: |case, random| {
            let place = [(); 2].map(|()| random::number(random, 0.02, 0.98));
            let direction = match case {
                0..6 => 4.0 * Face::ALL[case].direction_to([0.625, 0.25]),
                6..12 => Face::ALL[case % 6].direction_to([0.5, 0.5]),
                _ => random::number(random, 0.2, 5.0) * Face::ALL[case % 6].direction_to(place),
            };
            vec![direction.into()]
        },
        expected: |arguments| {
            let direction = arguments[0].vector();
            let face = Face::hit_by(direction);
            let [s, t] = face.place_of(direction);
            Value(vec![s, t, face as usize as f32])
        },
        slips: &[
            Slip {
                name: "sign-ignored",
                advice: "This holds only where the largest component is positive. Compare the \
                         components' sizes with abs(), and divide by the size.",
                how: Change::RightOnlyIf(|arguments| {
                    let Vec3 { x, y, z } = arguments[0].vector();
                    x.max(y).max(z) > -x.min(y).min(z)
                }),
            },
            Slip {
                name: "t-flipped",
                advice: "Your t runs the wrong way. It grows down the picture, as the table says.",
                how: Change::Result(|_, place| {
                    Value(vec![place.0[0], 1.0 - place.0[1], place.0[2]])
                }),
            },
            Slip {
                name: "range",
                advice: "Your s and t run from -1 to 1. Stretch them to between 0 and 1.",
                how: Change::Result(|_, place| {
                    let Vec3 {
                        x: s,
                        y: t,
                        z: face,
                    } = place.vector();
                    Value(vec![2.0 * s - 1.0, 2.0 * t - 1.0, face])
                }),
            },
        ],
        // The right table turns the student's place back into a direction.
        preview: &[(
            "vec4 reflected_colour = texture(environment_map, reflected);",
            "vec3 place = answer(reflected);
            float s = 2.0 * place.x - 1.0, t = 2.0 * place.y - 1.0;
            vec3 directions[6] = vec3[](
                vec3(1, -t, -s), vec3(-1, -t, s), vec3(s, 1, t),
                vec3(s, -1, -t), vec3(s, -t, 1), vec3(-s, -t, -1));
            vec3 direction = directions[clamp(int(place.z + 0.5), 0, 5)];
            vec4 reflected_colour = texture(environment_map, direction);",
        )],
    }),
};

pub static TANGENT_FRAME: Exercise = Exercise {
    name: "tangent-frame",
    files: &["13-tangent-frame.glsl"],
    demo: &bump::DEMO,
    settings: &["spin=25", "translate=0.2,0.2,0"],
    task: Task::Function(Function {
        signature: "mat3 tangent_frame(mat4 model, vec3 tangent, vec3 normal)",
        forbidden: None,
        arguments: |case, random| {
            let normal = random::direction(random);
            let tangent = random::square_to(random, normal);
            let (turn, shift) = (random::rotation(random), random::vector(random, 3.0));
            let (model, tangent, normal) = match case {
                0 => (Mat4::IDENTITY, Vec3::Z, Vec3::X),
                1 => (rotate(90.0, Vec3::Z), Vec3::X, Vec3::Y),
                2 => (translate(2.0 * Vec3::X), Vec3::X, Vec3::Y),
                _ if case % 3 == 0 => (Mat4::IDENTITY, tangent, normal),
                _ if case % 3 == 1 => (turn, tangent, normal),
                _ => (translate(shift) * turn, tangent, normal),
            };
            vec![model.into(), tangent.into(), normal.into()]
        },
        expected: |arguments| {
            let model = arguments[0].matrix();
            let (tangent, normal) = (arguments[1].vector(), arguments[2].vector());
            let axes = [tangent, tangent.cross(normal), normal];
            Value(
                axes.map(|axis| <[f32; 3]>::from(model.transform_direction(axis)))
                    .concat(),
            )
        },
        slips: &[
            Slip {
                name: "green-flipped",
                advice: "The binormal points the other way, which flips the map's green. It is \
                         tangent × normal, in that order.",
                how: Change::Result(|_, frame| frame.with_row_negated(1)),
            },
            Slip {
                advice: "Your matrix is transposed, so it leads out of tangent space. The axes must \
                         be its rows, and mat3() takes columns.",
                ..TRANSPOSED
            },
            Slip {
                name: "direction-as-point",
                advice: "This holds only until the object moves. A direction has w = 0, so use \
                         mat3(model).",
                how: Change::RightOnlyIf(|arguments| {
                    arguments[0].matrix().transform_point(Vec3::ZERO) == Vec3::ZERO
                }),
            },
            Slip {
                name: "wrong-space",
                advice: "This holds only until the object turns. Take all three axes from object \
                         space to the world.",
                how: Change::RightOnlyIf(|arguments| arguments[0].matrix() == Mat4::IDENTITY),
            },
        ],
        preview: &[(
            "transpose(mat3(tangent_world, binormal_world, normal_world))",
            "answer(model_to_world, tangent, normal)",
        )],
    }),
};
