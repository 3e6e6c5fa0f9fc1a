//! The two whole shaders. Each slip is an edit of the tutorial's own.

use crate::demos::{bump, reflection};
use crate::tools::exercises::exercise::{Exercise, ShaderPair, Slip, Task};

pub static REFLECTION: Exercise = Exercise {
    name: "reflection",
    files: &["10-reflection.vert", "10-reflection.frag"],
    demo: &reflection::DEMO,
    settings: &["spin=25", "translate=0.2,0.2,0"],
    task: Task::ShaderPair(ShaderPair {
        // Reflecting for each pixel is at least as right as doing so for each vertex.
        alternatives: &[&[
            ("out vec3 reflected;", "out vec3 reflected, ray, facing;"),
            ("reflected = reflect(", "reflected = reflect(ray = "),
            (", normal_world);", ", facing = normal_world);"),
            ("in vec3 reflected;", "in vec3 ray, facing;"),
            ("map, reflected)", "map, reflect(ray, normalize(facing)))"),
        ]],
        slips: &[
            Slip {
                name: "wrong-space",
                advice: "The normal is still in object space. The cube map is fixed in the world, so \
                         take the normal there with mat3(model_to_world).",
                how: &[("mat3(model_to_world) * normal", "normal")],
            },
            Slip {
                name: "wrong-space",
                advice: "The position is still in object space, while the eye is in the world.",
                how: &[("(model_to_world * position).xyz", "position.xyz")],
            },
            Slip {
                name: "wrong-space",
                advice: "The position and the normal are still in object space. The eye and the \
                         cube map are in the world.",
                how: &[
                    ("mat3(model_to_world) * normal", "normal"),
                    ("(model_to_world * position).xyz", "position.xyz"),
                ],
            },
            Slip {
                name: "direction-as-point",
                advice: "The normal moves with the object. A direction has w = 0, so use \
                         mat3(model_to_world).",
                how: &[(
                    "mat3(model_to_world) * normal",
                    "(model_to_world * vec4(normal, 1.0)).xyz",
                )],
            },
            Slip {
                name: "transposed",
                advice: "The normal turns the wrong way. The matrix goes on the left of the vector.",
                how: &[(
                    "mat3(model_to_world) * normal",
                    "normal * mat3(model_to_world)",
                )],
            },
            Slip {
                name: "negated",
                advice: "Your incident ray points to the eye. It runs from the eye to the point: P - E.",
                how: &[("position_world - eye_world", "eye_world - position_world")],
            },
            Slip {
                name: "blend-reversed",
                advice: "The blend is reversed. mix(a, b, k) gives a at 0 and b at 1.",
                how: &[(
                    "mix(decal_colour, reflected_colour",
                    "mix(reflected_colour, decal_colour",
                )],
            },
            Slip {
                name: "no-blend",
                advice: "The reflection is right, but the decal is missing. Blend them by reflectivity.",
                how: &[(", reflectivity)", ", 1.0)")],
            },
            Slip {
                name: "no-uv",
                advice: "The whole decal is read at one place. Hand texcoord on as uv.",
                how: &[("uv = texcoord", "uv = vec2(0.0)")],
            },
        ],
    }),
};

pub static BUMP: Exercise = Exercise {
    name: "bump",
    files: &["14-bump.vert", "14-bump.frag"],
    demo: &bump::DEMO,
    settings: &["spin=25", "translate=0.2,0.2,0"],
    task: Task::ShaderPair(ShaderPair {
        // A student may mend either of two flaws: the shrunk position, and the short normal.
        alternatives: &[
            &[("normalize(vec4(position_world, 1.0)).xyz", "position_world")],
            &[(
                "vec3 to_light_tangent",
                "bump_tangent = normalize(bump_tangent); vec3 to_light_tangent",
            )],
        ],
        slips: &[
            Slip {
                name: "green-flipped",
                advice: "Green is flipped, so bumps look like dents from above. The binormal is \
                         tangent × normal, in that order, and the map's green needs no change.",
                how: &[("cross(tangent, normal)", "cross(normal, tangent)")],
            },
            Slip {
                name: "transposed",
                advice: "Your frame leads out of tangent space. The axes must be its rows, and \
                         mat3() takes columns.",
                how: &[("= transpose(", "= (")],
            },
            Slip {
                name: "wrong-space",
                advice: "The tangent frame is still in object space, while the light and the eye \
                         are in the world.",
                how: &[(
                    "tangent_world, binormal_world, normal_world",
                    "tangent, cross(tangent, normal), normal",
                )],
            },
            Slip {
                name: "wrong-space",
                advice: "The light and the eye are still in world space, while the map's normal is \
                         in tangent space.",
                how: &[(
                    "uv = texcoord;",
                    "uv = texcoord; world_to_tangent = mat3(1.0);",
                )],
            },
            Slip {
                name: "wrong-space",
                advice: "The position is still in object space, while the light and the eye are in \
                         the world.",
                how: &[("(model_to_world * position).xyz", "position.xyz")],
            },
            Slip {
                name: "negated",
                advice: "Your L points from the light to the surface. It runs the other way: light - P.",
                how: &[(
                    "light_world - position_shrunk",
                    "position_shrunk - light_world",
                )],
            },
            Slip {
                name: "negated",
                advice: "The highlight is on the wrong side. V is E - P, and reflect() needs -L.",
                how: &[("eye_world - position_shrunk", "position_shrunk - eye_world")],
            },
            Slip {
                name: "not-expanded",
                advice: "The map's texel runs from 0 to 1. Expand it to between -1 and 1.",
                how: &[(
                    "2.0 * (texture(normal_map, uv).rgb - 0.5)",
                    "texture(normal_map, uv).rgb",
                )],
            },
            Slip {
                name: "not-normalised",
                advice: "L is not a unit vector, so N'·L is no cosine. Normalise L and V for each pixel.",
                how: &[
                    ("normalize(light_tangent)", "light_tangent"),
                    ("normalize(view_tangent)", "view_tangent"),
                ],
            },
            Slip {
                name: "not-normalised",
                advice: "R is not a unit vector, because filtering leaves N' a little short. \
                         Normalise it.",
                how: &[("normalize(2.0 * diffuse", "(2.0 * diffuse")],
            },
            Slip {
                name: "point-as-direction",
                advice: "light_world is where the lamp stands. The way to it is light - P.",
                how: &[("light_world - position_shrunk", "light_world")],
            },
            Slip {
                name: "tinted-highlight",
                advice: "Your highlight has the surface's colour. It mirrors the lamp, so c \
                         multiplies only the diffuse light.",
                how: &[(
                    "base_colour * diffuse + specular",
                    "base_colour * (diffuse + specular)",
                )],
            },
            Slip {
                name: "no-shadow",
                advice: "The shadow term is missing. It fades the light out as the lamp gets low.",
                how: &[("saturate(4.0 * diffuse)", "1.0")],
            },
            Slip {
                name: "gloss",
                advice: "The gloss does not cap the highlight. Take the smaller of the two with min().",
                how: &[("base_colour.a)", "1.0)")],
            },
            Slip {
                name: "gloss",
                advice: "The gloss scales the highlight. That looks better, but this effect takes \
                         the smaller of the two with min().",
                how: &[("base_colour.a)", "1.0) * base_colour.a")],
            },
        ],
    }),
};
