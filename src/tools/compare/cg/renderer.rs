//! One frame, as the host programs of NVIDIA's samples draw it.

use std::rc::Rc;

use anyhow::{Result, ensure};
use envbump::math::Vec3;

use super::listings::Listings;
use super::program::{CgProgram, DrawInputs};
use crate::demos::{bump_room, bump_specular, bump_wall, capture};
use crate::gl::{Cull, Depth, DrawState, Framebuffer, Precision, Stage, VertexArray};
use crate::host::assets::GpuAssets;
use crate::host::context::Legacy;
use crate::host::render::{ModelChoice, target};
use crate::host::state::Scene;
use crate::host::uniforms::{Bindings, Interface, Matrices};
use crate::scene::turntable::{AXIS, SPIN, TRANSLATE};
use crate::scene::wall::LightMarker;
use crate::scene::{BACKGROUND, Demo, Size, Transforms, sky};
use crate::texture::normal_map::Green;

static WITH_LIGHT_MARKER: [&Demo; 3] = [&bump_wall::DEMO, &bump_specular::DEMO, &bump_room::DEMO];

pub struct CgRenderer {
    /// What the programs ask for, and which of their files are the user's.
    pub interface: Interface,
    pub bindings: Rc<Bindings>,
    legacy: Legacy,
    programs: [CgProgram; 2],
    assets: Rc<GpuAssets>,
    models: ModelChoice,
    marker: VertexArray,
    framebuffer: Option<Framebuffer>,
}

impl CgRenderer {
    /// Its uniforms have no values until `bindings` is set.
    pub fn unbound(listings: &Listings, scene: &Scene, assets: &Rc<GpuAssets>) -> Result<Self> {
        ensure!(
            *scene.demo != capture::DEMO,
            "capture draws its own cube map, which the Cg side cannot; compare in `reflection`"
        );
        let legacy = Legacy::new(&assets.gl)?;
        let mut interface = Interface::default();
        let programs = [
            CgProgram::new(&legacy, &listings.vertex, Stage::Vertex, &mut interface)?,
            CgProgram::new(&legacy, &listings.fragment, Stage::Fragment, &mut interface)?,
        ];
        Ok(Self {
            interface,
            bindings: Rc::default(),
            legacy,
            programs,
            assets: assets.clone(),
            models: ModelChoice::new(scene.demo, assets, Green::Down)?,
            marker: VertexArray::new(&assets.gl, &LightMarker::mesh())?,
            framebuffer: None,
        })
    }

    pub fn writes_alpha(&self) -> bool {
        self.programs[1].assembly.writes_alpha()
    }

    /// A `backdrop` takes the place of the sky and the background.
    pub fn draw(
        &mut self,
        scene: &Scene,
        size: Size,
        backdrop: Option<Vec3>,
    ) -> Result<&Framebuffer> {
        let (gl, legacy) = (&self.assets.gl, &self.legacy);
        let old = self.framebuffer.take();
        let framebuffer = target(old, gl, size, Precision::Bytes)?;
        framebuffer.clear(backdrop.unwrap_or(scene.vector(&BACKGROUND)));
        gl.set(DrawState {
            depth: Depth::Nearer,
            wireframe: scene.switches.wireframe,
            cull: match *scene.demo == bump_room::DEMO {
                true => Cull::BackFaces,
                false => Cull::Nothing,
            },
            ..DrawState::default()
        });

        let matrices = load_matrices(legacy, scene, size);
        let transforms = matrices.transforms;
        let environment = self.assets.environment.as_deref();
        for part in &self.models.for_frame(scene, &transforms).parts {
            let inputs = DrawInputs {
                bindings: &self.bindings,
                scene,
                matrices: &matrices,
                part,
                environment,
            };
            for program in &self.programs {
                program.apply(&inputs);
            }
            part.draw_sides(|side| legacy.draw(side, Vec3::new(1.0, 1.0, 1.0)));
        }
        for program in &self.programs {
            program.loaded.switch(false);
        }

        if WITH_LIGHT_MARKER.contains(&scene.demo) {
            look_from(legacy, transforms.eye);
            legacy.translate(transforms.light);
            legacy.draw(&self.marker, LightMarker::COLOUR);
        }
        let shows_sky = scene.demo.has_sky() && !scene.switches.no_sky && backdrop.is_none();
        if let Some(environment) = environment.filter(|_| shows_sky) {
            look_from(legacy, transforms.eye);
            legacy.scale(sky::REACH);
            environment.bind(0);
            legacy.draw_sky(&sky::cube().positions);
        }
        Ok(self.framebuffer.insert(framebuffer))
    }
}

/// Builds the matrices on GL's stack, and leaves the object's there.
fn load_matrices(legacy: &Legacy, scene: &Scene, size: Size) -> Matrices {
    let camera = (scene.demo.camera)(&scene.values(), size.aspect());
    let (near, far) = (f64::from(camera.near), f64::from(camera.far));
    let half_height = near * (f64::from(camera.fov_degrees) / 2.0).to_radians().tan();
    legacy.project(
        half_height * f64::from(camera.aspect),
        half_height,
        near,
        far,
    );
    place_model(legacy, scene);
    let model = legacy.model_view();

    look_from(legacy, camera.eye);
    let view = legacy.model_view();
    place_model(legacy, scene);
    Matrices {
        transforms: Transforms {
            model,
            view,
            projection: legacy.projection(),
            eye: camera.eye,
            light: (scene.demo.light)(&scene.values()),
        },
        model_view: legacy.model_view(),
        model_view_projection: legacy.model_view_projection(),
    }
}

/// Loads the view: move the eye to the origin, turn it onto the z axis, then tip it level.
fn look_from(legacy: &Legacy, eye: Vec3) {
    let [x, y, z] = <[f32; 3]>::from(eye).map(f64::from);
    legacy.load_identity();
    legacy.rotate(y.atan2(x.hypot(z)).to_degrees() as f32, Vec3::X);
    legacy.rotate(-x.atan2(z).to_degrees() as f32, Vec3::Y);
    legacy.translate(-eye);
}

/// Each call multiplies from the right, so the last one acts first.
fn place_model(legacy: &Legacy, scene: &Scene) {
    if !scene.demo.takes_mesh() {
        return;
    }
    let degrees = scene.number(&SPIN) % 360.0;
    let spin = || match scene.vector(&AXIS) {
        // This is what the tutorial's builder makes of a zero axis.
        Vec3::ZERO => legacy.scale(degrees.to_radians().cos()),
        axis => legacy.rotate(-degrees, axis.unit()),
    };
    if scene.switches.swap_order {
        spin();
        legacy.translate(scene.vector(&TRANSLATE));
    } else {
        legacy.translate(scene.vector(&TRANSLATE));
        spin();
    }
}
