//! The demos. Adding one takes a pair of shaders and an entry here.

use std::f32::consts::TAU;

use envbump::math::Vec3;

use super::Scene;
use super::animation::Motion;
use super::demo::Style::{Corrected, Nvidia, Tutorial};
use super::demo::{Constant, Demo, Key, Lens, Props, Sample, Stage, Step, Subject, Variant};
use super::geometry;
use super::parameter::*;

pub static DEMOS: [Demo; 10] = [
    REFLECTION,
    REFRACTION,
    DISPERSION,
    BUMP,
    BUMP_WALL,
    BUMP_SPECULAR,
    BUMP_ROOM,
    BUMP_TORUS,
    BUMP_REFLECTION,
    CAPTURE,
];

// Environment mapping

const REFLECTION: Demo = Demo {
    name: "reflection",
    summary: "A mirror: look up the reflected ray in a cube map",
    variants: &[
        Variant::new(
            Tutorial,
            "tutorial/reflection.vert",
            "tutorial/reflection.frag",
        ),
        // NVIDIA's programs compute exactly what the tutorial's do.
        Variant::new(
            Nvidia,
            "tutorial/reflection.vert",
            "tutorial/reflection.frag",
        ),
        corrected("corrected/reflection.frag"),
    ],
    sample: sample(
        "18_cube_map_reflection",
        "C7E1v_reflection",
        "C7E2f_reflection",
    ),
    stage: TURNTABLE,
    environment: Some("sunset"),
    colour_map: Some("decal"),
    normal_map: false,
    parameters: &[POSE, &[REFLECTIVITY.originally(&[0.6]), BACKGROUND]],
    constants: &[],
    keys: &[plus_minus(REFLECTIVITY, Step::Add(0.1))],
    animations: &[&[Motion::turn(SPIN, -0.5, 360.0)]],
};

const REFRACTION: Demo = Demo {
    name: "refraction",
    summary: "Glass: look up the ray after bending it once",
    variants: &[
        Variant {
            // The blend is reversed, so this starts with the same picture as the others.
            parameters: &[TRANSMITTANCE.starting_at(&[0.125])],
            ..Variant::new(
                Tutorial,
                "tutorial/refraction.vert",
                "tutorial/refraction.frag",
            )
        },
        Variant::new(Nvidia, "tutorial/refraction.vert", "nvidia/refraction.frag"),
        corrected("corrected/refraction.frag"),
    ],
    sample: sample(
        "19_cube_map_refraction",
        "C7E3v_refraction",
        "C7E4f_refraction",
    ),
    environment: Some("forest"),
    parameters: &[
        POSE,
        &[
            TRANSMITTANCE.originally(&[0.6]),
            ETA.originally(&[1.5]),
            BACKGROUND,
        ],
    ],
    keys: &[
        plus_minus(TRANSMITTANCE, Step::Add(0.1)),
        Key {
            up: "]}",
            down: "[{",
            parameter: ETA,
            step: Step::Add(0.1),
        },
    ],
    ..REFLECTION
};

const DISPERSION: Demo = Demo {
    name: "dispersion",
    summary: "Glass that bends each colour differently, and reflects at its rim",
    variants: &[
        Variant::new(Nvidia, "nvidia/dispersion.vert", "nvidia/dispersion.frag"),
        corrected("corrected/dispersion.frag"),
    ],
    sample: sample(
        "20_chromatic_dispersion",
        "C7E5v_dispersion",
        "C7E6f_dispersion",
    ),
    environment: Some("forest"),
    colour_map: None,
    parameters: &[
        POSE,
        &[
            ETA.starting_at(&[0.69, 0.67, 0.65])
                .originally(&[1.1, 1.2, 1.3]),
            BACKGROUND,
        ],
    ],
    constants: &[
        Constant {
            glsl: "fresnel_bias",
            cg: "fresnelBias",
            value: &[0.0],
        },
        Constant {
            glsl: "fresnel_scale",
            cg: "fresnelScale",
            value: &[1.0],
        },
        Constant {
            glsl: "fresnel_power",
            cg: "fresnelPower",
            value: &[4.0],
        },
    ],
    keys: &[plus_minus(ETA, Step::Multiply(1.05))],
    ..REFLECTION
};

const CAPTURE: Demo = Demo {
    name: "capture",
    summary: "A cube map shot live by six 90-degree cameras inside the mirror",
    variants: &[corrected("corrected/reflection.frag")],
    sample: None,
    stage: Stage {
        subject: Subject::Model("sphere"),
        props: Props::Satellites,
        ..TURNTABLE
    },
    parameters: &[
        POSE,
        &[
            REFLECTIVITY.starting_at(&[1.0]),
            ORBIT_ANGLE,
            SATELLITES,
            LIGHT,
            BACKGROUND,
        ],
    ],
    animations: &[&[Motion::turn(ORBIT_ANGLE, 0.01, TAU)]],
    ..REFLECTION
};

// Bump mapping

const BUMP: Demo = Demo {
    name: "bump",
    summary: "The HLSL effect: diffuse and specular light on a normal map",
    variants: &[
        Variant::new(Tutorial, "tutorial/bump.vert", "tutorial/bump.frag"),
        corrected("corrected/bump.frag"),
    ],
    sample: None,
    stage: Stage {
        subject: Subject::Model("torus"),
        ..TURNTABLE
    },
    environment: None,
    colour_map: Some("brick"),
    normal_map: true,
    parameters: &[POSE, &[LIGHT, BACKGROUND.starting_at(&[0.07, 0.08, 0.11])]],
    keys: &[],
    ..REFLECTION
};

const BUMP_REFLECTION: Demo = Demo {
    name: "bump-reflection",
    summary: "Both tutorials in one surface: the normal map bends the reflection",
    variants: &[corrected("corrected/bump-reflection.frag")],
    environment: Some("forest"),
    parameters: &[
        POSE,
        &[REFLECTIVITY.starting_at(&[0.75]), LIGHT, BACKGROUND],
    ],
    keys: REFLECTION.keys,
    ..BUMP
};

const BUMP_WALL: Demo = Demo {
    name: "bump-wall",
    summary: "Diffuse light on a flat wall, where tangent space is object space",
    variants: &[Variant::new(
        Nvidia,
        "nvidia/bump-wall.vert",
        "nvidia/bump-diffuse.frag",
    )],
    sample: sample("21_bump_map_wall", "C8E1v_bumpWall", "C8E2f_bumpSurf"),
    stage: Stage {
        eye: |_| Vec3::new(0.0, 0.0, 20.0),
        rise_per_pixel: None,
        ..WALL
    },
    environment: None,
    colour_map: None,
    normal_map: true,
    parameters: &[&[LIGHT_ANGLE, BLUE]],
    constants: &[],
    keys: &[],
    animations: &[&[Motion::turn(LIGHT_ANGLE, 0.008, TAU)]],
};

const BUMP_SPECULAR: Demo = Demo {
    name: "bump-specular",
    summary: "The wall with a highlight from the half-angle vector",
    variants: &[Variant::new(
        Nvidia,
        "nvidia/bump-specular.vert",
        "nvidia/bump-specular.frag",
    )],
    sample: sample("22_specular_bump_map", "C8E3v_specWall", "C8E4f_specSurf"),
    // Only here does the diagonal show.
    stage: Stage {
        when_clipped: Some(geometry::clipped_wall),
        ..WALL
    },
    parameters: &[&[
        EYE_ANGLE,
        EYE_HEIGHT.ranging([-20.0, 20.0]),
        LIGHT_ANGLE,
        BLUE,
    ]],
    constants: &material(&[0.2], &[0.8, 0.7, 0.2], &[0.5, 0.5, 0.8]),
    ..BUMP_WALL
};

const BUMP_ROOM: Demo = Demo {
    name: "bump-room",
    summary: "Six walls, each with a tangent frame of its own",
    variants: &[Variant::new(
        Nvidia,
        "nvidia/bump-room.vert",
        "nvidia/bump-diffuse.frag",
    )],
    sample: sample("23_bump_map_floor", "C8E5v_bumpAny", "C8E2f_bumpSurf"),
    stage: Stage {
        subject: Subject::Fixed(geometry::room),
        light: |scene| circling_light(scene, 5.1),
        cull_back_faces: true,
        // Only the far walls are drawn, so a marker inside the room is in front of them.
        needs_depth: |scene| !(0.5..=13.5).contains(&scene.number(&LIGHT_Z)),
        ..WALL
    },
    parameters: &[&[
        EYE_ANGLE,
        EYE_HEIGHT.ranging([-20.0, 20.0]),
        LIGHT_ANGLE,
        LIGHT_Z,
        BLUE,
    ]],
    keys: &[Key {
        up: "f",
        down: "b",
        parameter: LIGHT_Z,
        step: Step::Add(0.2),
    }],
    animations: &[&[ORBIT, SWEEP], &[SWEEP], &[ORBIT]],
    ..BUMP_WALL
};
const ORBIT: Motion = Motion::turn(LIGHT_ANGLE, 0.0125, TAU);
const SWEEP: Motion = Motion::sweep(LIGHT_Z, 0.125);

const BUMP_TORUS: Demo = Demo {
    name: "bump-torus",
    summary: "A torus and its tangent frame, built in the vertex shader",
    variants: &[Variant::new(
        Nvidia,
        "nvidia/bump-torus.vert",
        "nvidia/bump-specular.frag",
    )],
    sample: sample("24_bump_map_torus", "C8E6v_torus", "C8E4f_specSurf"),
    stage: Stage {
        subject: Subject::Fixed(geometry::torus_parameters),
        lens: Lens {
            fov_degrees: 60.0,
            fixed_aspect: Some(1.0),
            ..WALL.lens
        },
        eye: |scene| orbit(scene, 18.0, 8.0 * scene.number(&EYE_ANGLE).sin()),
        light: |_| Vec3::new(-8.0, 0.0, 15.0),
        rise_per_pixel: None,
        props: Props::None,
        is_closed: true,
        needs_depth: |_| true,
        ..WALL
    },
    parameters: &[&[EYE_ANGLE, BLUE]],
    constants: &{
        let [ambient, diffuse, specular] = material(&[0.3], &[0.9, 0.6, 0.3], &[1.0, 1.0, 1.0]);
        [
            ambient,
            diffuse,
            specular,
            Constant {
                glsl: "radii",
                cg: "torusInfo",
                value: &[6.0, 2.0],
            },
        ]
    },
    animations: &[&[Motion::turn(EYE_ANGLE, 0.05, TAU)]],
    ..BUMP_WALL
};

// What the descriptions share

/// A model at the origin, with the camera of samples 18 to 20.
const TURNTABLE: Stage = Stage {
    subject: Subject::Model("monkey-smooth"),
    when_clipped: None,
    lens: Lens {
        fov_degrees: 40.0,
        near: 1.0,
        far: 50.0,
        fixed_aspect: None,
    },
    eye: |scene| {
        orbit(
            scene,
            scene.number(&EYE_DISTANCE),
            scene.number(&EYE_HEIGHT),
        )
    },
    light: |scene| scene.vector(&LIGHT),
    rise_per_pixel: Some(0.01),
    props: Props::None,
    cull_back_faces: false,
    is_closed: false,
    needs_depth: |_| true,
    window: 512,
};

const WALL: Stage = Stage {
    subject: Subject::Fixed(geometry::wall),
    when_clipped: None,
    lens: Lens {
        fov_degrees: 75.0,
        near: 0.1,
        far: 100.0,
        fixed_aspect: None,
    },
    eye: |scene| orbit(scene, 20.0, scene.number(&EYE_HEIGHT)),
    light: |scene| circling_light(scene, 12.5),
    rise_per_pixel: Some(0.03),
    props: Props::LightMarker,
    cull_back_faces: false,
    is_closed: false,
    // The marker is in front, unless the eye goes behind the wall.
    needs_depth: |scene| (scene.demo.stage.eye)(scene).z <= 0.0,
    window: 400,
};

const POSE: &[Parameter] = &[
    EYE_ANGLE.starting_at(&[0.3]).originally(&[0.53]),
    EYE_HEIGHT.starting_at(&[-0.6]).originally(&[0.0]),
    EYE_DISTANCE.originally(&[6.0]),
    SPIN,
    AXIS,
    TRANSLATE,
];
const BLUE: Parameter = BACKGROUND.starting_at(&[0.1, 0.3, 0.6]);

fn orbit(scene: &Scene, distance: f32, height: f32) -> Vec3 {
    let (sin, cos) = scene.number(&EYE_ANGLE).sin_cos();
    Vec3::new(distance * sin, height, distance * cos)
}

fn circling_light(scene: &Scene, radius: f32) -> Vec3 {
    let (sin, cos) = scene.number(&LIGHT_ANGLE).sin_cos();
    Vec3::new(radius * sin, radius * cos, scene.number(&LIGHT_Z))
}

const fn corrected(fragment: &'static str) -> Variant {
    Variant::new(Corrected, "corrected/surface.vert", fragment)
}

const fn sample(
    folder: &'static str,
    vertex: &'static str,
    fragment: &'static str,
) -> Option<Sample> {
    Some(Sample {
        folder,
        programs: [vertex, fragment],
    })
}

const fn plus_minus(parameter: Parameter, step: Step) -> Key {
    Key {
        up: "+=",
        down: "-",
        parameter,
        step,
    }
}

const fn material(
    ambient: &'static [f32],
    diffuse: &'static [f32],
    specular: &'static [f32],
) -> [Constant; 3] {
    [
        Constant {
            glsl: "ambient",
            cg: "ambient",
            value: ambient,
        },
        Constant {
            glsl: "diffuse_colour",
            cg: "LMd",
            value: diffuse,
        },
        Constant {
            glsl: "specular_colour",
            cg: "LMs",
            value: specular,
        },
    ]
}
