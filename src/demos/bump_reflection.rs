//! Both tutorials in one surface. The normal from the map goes out into the world, and reflects
//! the ray there.

use std::rc::Rc;

use super::reflection::REFLECTIVITY;
use crate::gl::Texture;
use crate::scene::turntable::{self, LIGHT};
use crate::scene::{
    BACKGROUND, Demo, Draw, Frame, Key, KeyStep, MeshSource, Model, Needs, Resources, Sky, Values,
    Variant,
};
use anyhow::Result;

pub static DEMO: Demo = Demo {
    name: "bump-reflection",
    summary: "Both tutorials in one surface: the normal map bends the reflection",
    variants: &[Variant::corrected(&[
        "corrected/surface.vert",
        "corrected/bump-reflection.frag",
        "corrected/library.frag",
    ])],
    needs: Needs {
        mesh: MeshSource::Any("torus"),
        environment: Some("forest"),
        colour_map: Some("brick"),
        normal_map: true,
    },
    parameters: &[
        turntable::POSE,
        &[REFLECTIVITY.starting_at(&[0.75]), LIGHT, BACKGROUND],
    ],
    keys: &[Key::plus_minus(REFLECTIVITY, KeyStep::Add(0.1))],
    rise_per_pixel: turntable::RISE_PER_PIXEL,
    animations: &[turntable::SPINNING],
    camera: turntable::camera,
    light: turntable::light,
    sample: None,
    start,
};

struct BumpReflection {
    environment: Rc<Texture>,
    sky: Sky,
}

fn start(resources: &Resources) -> Result<Box<dyn Draw>> {
    Ok(Box::new(BumpReflection {
        environment: resources.environment()?,
        sky: Sky::new(resources)?,
    }))
}

impl Draw for BumpReflection {
    fn display(&self, frame: &Frame, values: &Values) {
        let viewpoint = turntable::camera(values, frame.aspect()).viewpoint();
        let model = turntable::model(values);

        frame.clear(values.vector(&BACKGROUND));
        frame.gl.set(values.draw_state());

        let program = frame.program;
        viewpoint.place(program, model);
        program.set("light_world", values.vector(&LIGHT));
        program.set("reflectivity", values.number(&REFLECTIVITY));
        program.set_unit("colour_map", Model::COLOUR_UNIT);
        program.set_unit("normal_map", Model::NORMAL_UNIT);
        program.set_texture("environment_map", &self.environment);
        program.set("environment_is_light", self.environment.is_hdr());
        frame.model.draw();

        self.sky.draw(&viewpoint, values);
    }
}
