//! Everything but the subject: the props, then the sky.

use std::path::Path;

use anyhow::Result;
use envbump::math::translate;

use super::effect::Effect;
use super::sky::Sky;
use super::{Resources, shaders};
use crate::gl::{Gl, Pass};
use crate::scene::{Camera, Props, Scene, Shot};

pub struct Surroundings {
    gl: Gl,
    prop: Option<Effect>,
    sky: Option<Sky>,
}

impl Surroundings {
    pub fn new(gl: &Gl, scene: &Scene, folder: Option<&Path>) -> Result<Self> {
        let effect = |names| Effect::new(gl, &shaders::Set::load(names, folder)?, scene);
        let prop = match scene.demo.stage.props {
            Props::None => None,
            Props::LightMarker => Some(effect(["stage/sky.vert", "stage/marker.frag"])?),
            Props::Satellites => Some(effect(["corrected/surface.vert", "stage/satellite.frag"])?),
        };
        let sky = scene
            .demo
            .has_sky()
            .then(|| Sky::new(gl, scene, folder))
            .transpose()?;
        Ok(Self {
            gl: gl.clone(),
            prop,
            sky,
        })
    }

    /// `height` is the frame's, in pixels.
    pub fn draw(
        &self,
        scene: &Scene,
        camera: Camera,
        height: u32,
        resources: &Resources,
        pass: Pass,
    ) {
        if let Some((effect, ball)) = self.prop.as_ref().zip(resources.prop.as_ref()) {
            self.gl.set(pass);
            for prop in scene.props() {
                effect.apply(&Shot {
                    tint: prop.colour,
                    ..Shot::new(scene, camera, translate(prop.position))
                });
                ball.draw();
            }
        }
        // Drawn last, the sky is shaded only where it shows.
        if let Some((sky, environment)) = self.sky.as_ref().zip(resources.environment.as_ref()) {
            sky.draw(scene, camera, height, environment, pass);
        }
    }
}
