//! The view and the projection.

use envbump::math::{Vec3, look_at, perspective, translate};

use super::random;
use super::slips::{DEGREES_AS_RADIANS, TRANSPOSED};
use crate::demos::reflection;
use crate::tools::exercises::exercise::{Change, Exercise, Function, Slip, Task};
use crate::tools::exercises::value::Value;

pub static LOOK_AT: Exercise = Exercise {
    name: "look-at",
    files: &["05-look-at.glsl"],
    demo: &reflection::DEMO,
    settings: &["eye-angle=0.6", "eye-height=2"],
    task: Task::Function(Function {
        signature: "mat4 look_at(vec3 eye, vec3 target, vec3 up_hint)",
        forbidden: None,
        arguments: |case, random| {
            let target = random::vector(random, 3.0);
            let eye = target + random::vector(random, 8.0);
            let back = (eye - target).unit();
            let up = random::square_to(random, back);
            let slanted = random::number(random, 0.5, 2.0) * up + random.f32() * back;
            let arguments = match case {
                0 => [Vec3::new(6.0, 0.0, 0.0), Vec3::ZERO, Vec3::Y],
                1 => [Vec3::new(0.0, 3.0, 4.0), Vec3::ZERO, Vec3::Y],
                _ if case % 2 == 0 => [eye, target, up],
                _ => [eye, target, slanted],
            };
            arguments.map(Value::from).into()
        },
        expected: |arguments| {
            let [eye, target, up_hint] = [0, 1, 2].map(|index| arguments[index].vector());
            look_at(eye, target, up_hint).into()
        },
        slips: &[
            Slip {
                name: "backwards",
                advice: "This camera looks away from the target. Its z axis points back, from the \
                         target to the eye.",
                how: Change::Result(|_, view| view.with_row_negated(0).with_row_negated(2)),
            },
            Slip {
                name: "backwards",
                advice: "The third row is negated. It is the axis that points back, from the \
                         target to the eye.",
                how: Change::Result(|_, view| view.with_row_negated(2)),
            },
            Slip {
                name: "cross-swapped",
                advice: "Right and up are both negated. Swapping the sides of a cross product \
                         negates it: right is hint × back.",
                how: Change::Result(|_, view| view.with_row_negated(0).with_row_negated(1)),
            },
            Slip {
                name: "cross-swapped",
                advice: "Up is negated. Swapping the sides of a cross product negates it: up is \
                         back × right.",
                how: Change::Result(|_, view| view.with_row_negated(1)),
            },
            Slip {
                name: "inverted",
                advice: "This is the camera's model matrix, which leads out of its frame. The view \
                         is the inverse, with the axes as rows.",
                how: Change::Result(|arguments, view| {
                    let axes = Value::mat3(view.matrix()).transposed().matrix();
                    (translate(arguments[0].vector()) * axes).into()
                }),
            },
            Slip {
                name: "order-swapped",
                advice: "This turns first and subtracts the eye afterwards. The fourth column \
                         needs -eye measured along each of the camera's axes.",
                how: Change::Result(|arguments, view| {
                    let axes = Value::mat3(view.matrix()).matrix();
                    (translate(-arguments[0].vector()) * axes).into()
                }),
            },
            Slip {
                name: "negated",
                advice: "The fourth column has the wrong sign. The view moves the world by minus \
                         the eye.",
                how: Change::Result(|arguments, view| {
                    (view.matrix() * translate(2.0 * arguments[0].vector())).into()
                }),
            },
            Slip {
                name: "transposed",
                advice: "The camera's axes are your columns. They must be the rows, to lead into \
                         its frame.",
                how: Change::Result(|_, view| {
                    let offset = view.matrix().transform_point(Vec3::ZERO);
                    let axes = Value::mat3(view.matrix()).transposed().matrix();
                    (translate(offset) * axes).into()
                }),
            },
            Slip {
                name: "transposed",
                advice: "This turns the world as the camera is turned. It must turn it back, with \
                         the camera's axes as rows.",
                how: Change::Result(|arguments, view| {
                    let axes = Value::mat3(view.matrix()).transposed().matrix();
                    (axes * translate(-arguments[0].vector())).into()
                }),
            },
            TRANSPOSED,
            Slip {
                name: "not-normalised",
                advice: "This holds only for a unit hint that is square to the line of sight. \
                         Normalise right, and make up from back and right.",
                how: Change::RightOnlyIf(|arguments| {
                    let [eye, target, hint] = [0, 1, 2].map(|index| arguments[index].vector());
                    (hint.length() - 1.0).abs() < 1e-4 && hint.dot(eye - target).abs() < 1e-4
                }),
            },
        ],
        preview: &[(
            "model_view_projection * position",
            "projection * answer(eye_world, vec3(0.0), vec3(0, 1, 0)) * model_to_world * position",
        )],
    }),
};

pub static PERSPECTIVE: Exercise = Exercise {
    name: "perspective",
    files: &["06-perspective.glsl"],
    demo: &reflection::DEMO,
    settings: &[],
    task: Task::Function(Function {
        signature: "mat4 perspective(float fov_degrees, float aspect, float near, float far)",
        forbidden: None,
        arguments: |case, random| {
            let fov = random::number(random, 20.0, 120.0).round();
            let aspect = random::number(random, 0.5, 2.5);
            let near = random::number(random, 0.1, 3.0);
            let far = random::number(random, 5.0, 60.0).round();
            let arguments = match case {
                0 => [60.0, 2.0, 1.0, 5.0],
                _ => [fov, aspect, near, far],
            };
            arguments.map(Value::from).into()
        },
        expected: |arguments| {
            let [fov, aspect, near, far] = [0, 1, 2, 3].map(|index| arguments[index].number());
            perspective(fov, aspect, near, far).into()
        },
        slips: &[
            DEGREES_AS_RADIANS,
            Slip {
                name: "whole-angle",
                advice: "This takes the whole field of view. From the middle of the view to its \
                         top is half of it.",
                how: Change::Arguments(|arguments| arguments[0].0[0] *= 2.0),
            },
            Slip {
                name: "tangent",
                advice: "This scales by the tangent. A wider view makes things smaller, so it is \
                         the cotangent, 1 / tan.",
                how: Change::Arguments(|arguments| arguments[0].0[0] = 180.0 - arguments[0].0[0]),
            },
            Slip {
                name: "aspect-inverted",
                advice: "This multiplies x by the aspect. A wider picture must hold more, so divide.",
                how: Change::Arguments(|arguments| arguments[1].0[0] = arguments[1].0[0].recip()),
            },
            Slip {
                name: "depth-range",
                advice: "Your depths run from 0 to 1, as Direct3D's do. OpenGL's run from -1 to 1.",
                how: Change::Result(|arguments, result| {
                    let (near, far) = (arguments[2].number(), arguments[3].number());
                    let a = -far / (far - near);
                    result.with(2, 2, a).with(2, 3, a * near)
                }),
            },
            Slip {
                name: "depth-reversed",
                advice: "The third row is negated, so far things come out in front of near ones.",
                how: Change::Result(|_, result| result.with_row_negated(2)),
            },
            Slip {
                name: "negated",
                advice: "Your w is +z. The camera looks down -z, so the distance is -z.",
                how: Change::Result(|_, result| result.with_row_negated(3)),
            },
            Slip {
                name: "corner",
                advice: "The bottom right entry is still the 1 of mat4(1.0). Here it must be 0, \
                         so that w is just -z.",
                how: Change::Result(|_, result| result.with(3, 3, 1.0)),
            },
            TRANSPOSED,
        ],
        // envbump draws its frames upside down, which the sign of its own projection tells.
        preview: &[(
            "model_view_projection * position;",
            "answer(40.0, abs(projection[1][1] / projection[0][0]), 1.0, 50.0)
                * view * model_to_world * position;
            gl_Position.y *= sign(projection[1][1]);",
        )],
    }),
};
