//! The HLSL tutorial's effect. The vertex shader turns the light and the eye into tangent space,
//! where the fragment shader lights a normal from a map.

use crate::scene::turntable::{self, LIGHT};
use crate::scene::{BACKGROUND, Demo, Draw, Frame, MeshSource, Model, Needs, Values, Variant};

pub static DEMO: Demo = Demo {
    name: "bump",
    summary: "The HLSL effect: diffuse and specular light on a normal map",
    variants: &[
        Variant::tutorial(&["tutorial/bump.vert", "tutorial/bump.frag"]),
        Variant::corrected(&[
            "corrected/surface.vert",
            "corrected/bump.frag",
            "corrected/library.frag",
        ]),
    ],
    needs: Needs {
        mesh: MeshSource::Any("torus"),
        environment: None,
        colour_map: Some("brick"),
        normal_map: true,
    },
    parameters: &[
        turntable::POSE,
        &[LIGHT, BACKGROUND.starting_at(&[0.07, 0.08, 0.11])],
    ],
    keys: &[],
    rise_per_pixel: turntable::RISE_PER_PIXEL,
    animations: &[turntable::SPINNING],
    camera: turntable::camera,
    light: turntable::light,
    sample: None,
    start: |_| Ok(Box::new(Bump)),
};

/// The object is all that it draws, so it keeps nothing.
struct Bump;

impl Draw for Bump {
    fn display(&self, frame: &Frame, values: &Values) {
        let viewpoint = turntable::camera(values, frame.aspect()).viewpoint();
        let model = turntable::model(values);

        frame.clear(values.vector(&BACKGROUND));
        frame.gl.set(values.draw_state());

        let program = frame.program;
        viewpoint.place(program, model);
        program.set("light_world", values.vector(&LIGHT));
        program.set_unit("colour_map", Model::COLOUR_UNIT);
        program.set_unit("normal_map", Model::NORMAL_UNIT);
        // The library of the corrected shaders asks this even where there is no sky.
        program.set("environment_is_light", false);
        frame.model.draw();
    }
}
