//! Everything but the subject: the props, then the sky.

use std::path::Path;

use anyhow::Result;
use envbump::math::{Vec3, scale, translate};

use super::effect::Effect;
use super::{Resources, bind, shaders};
use crate::gl::{Depth, Geometry, Gl, Pass};
use crate::scene::{Camera, Props, Sampler, Scene, Shot, geometry};

pub struct Surroundings {
    gl: Gl,
    prop: Option<Effect>,
    sky: Option<Sky>,
}

struct Sky {
    effect: Effect,
    faces: Geometry,
    edges: Geometry,
    depth: Depth,
}

impl Surroundings {
    pub fn new(gl: &Gl, scene: &Scene, folder: Option<&Path>) -> Result<Self> {
        let effect = |names| Effect::new(gl, &shaders::Set::load(names, folder)?, scene);
        let prop = match scene.demo.stage.props {
            Props::None => None,
            Props::LightMarker => Some(effect(["stage/sky.vert", "stage/marker.frag"])?),
            Props::Satellites => Some(effect(["corrected/surface.vert", "stage/satellite.frag"])?),
        };
        let sky = || {
            let (vertex, depth) = match scene.variant.is_corrected() {
                true => ("stage/sky-at-infinity.vert", Depth::Behind),
                false => ("stage/sky.vert", Depth::NearerLast),
            };
            let cube = geometry::sky();
            let (faces, edges) =
                (Geometry::new(gl, &cube)?, Geometry::lines(gl, &cube, &geometry::sky_edges())?);
            anyhow::Ok(Sky { effect: effect([vertex, "stage/sky.frag"])?, faces, edges, depth })
        };
        Ok(Self { gl: gl.clone(), prop, sky: scene.demo.has_sky().then(sky).transpose()? })
    }

    pub fn draw(&self, scene: &Scene, camera: Camera, resources: &Resources, pass: Pass) {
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
        if let Some(sky) = &self.sky {
            self.gl.set(Pass { depth: sky.depth, ..pass });
            sky.effect.apply(&Shot::new(
                scene,
                camera,
                scale(Vec3::from([geometry::SKY_REACH; 3])),
            ));
            bind(resources.environment.as_ref(), Sampler::Environment);
            if pass.wireframe { sky.edges.draw() } else { sky.faces.draw() }
        }
    }
}
