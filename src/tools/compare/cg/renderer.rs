//! One frame, as the host programs of NVIDIA's samples draw it: with GL's own matrix stack and a
//! fixed-function sky. None of our matrix builders or shaders takes part, so this checks both.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use envbump::math::Vec3;

use super::compiled::Compiled;
use super::original::{Inputs, Original, link, shaders};
use super::substitutes::PortInPass;
use crate::demos::{bump_room, bump_specular, bump_wall, capture};
use crate::gl::{Cull, Depth, DrawState, Framebuffer, Output, Precision, Recorder, VertexArray};
use crate::host::assets::GpuAssets;
use crate::host::context::Legacy;
use crate::host::render::{ModelChoice, Renderer, target};
use crate::host::state::Scene;
use crate::host::uniforms::{Bindings, Language, Matrices};
use crate::scene::turntable::{AXIS, SPIN, TRANSLATE};
use crate::scene::wall::LightMarker;
use crate::scene::{BACKGROUND, Demo, Size, Transforms, sky};
use crate::texture::normal_map::Green;

static WITH_LIGHT_MARKER: [&Demo; 3] = [&bump_wall::DEMO, &bump_specular::DEMO, &bump_room::DEMO];

pub struct CgRenderer {
    pub original: Original,
    pub bindings: Rc<Bindings>,
    /// Whether frames keep their colours as floats, unclamped.
    floats: bool,
    legacy: Legacy,
    assets: Rc<GpuAssets>,
    models: ModelChoice,
    marker: VertexArray,
    framebuffer: Option<Framebuffer>,
}

impl CgRenderer {
    /// Its uniforms have no values until [`bind`](Self::bind) is called.
    pub fn unbound(compiled: Compiled, scene: &Scene, assets: &Rc<GpuAssets>) -> Result<Self> {
        ensure!(
            *scene.demo != capture::DEMO,
            "capture draws its own cube map, which the Cg side cannot; compare in `reflection`"
        );
        Ok(Self {
            legacy: Legacy::new(&assets.gl)?,
            original: Original::load(&assets.gl, compiled)?,
            bindings: Rc::default(),
            floats: false,
            assets: assets.clone(),
            models: ModelChoice::new(scene.demo, assets, Green::Down)?,
            marker: VertexArray::new(&assets.gl, &LightMarker::mesh())?,
            framebuffer: None,
        })
    }

    pub fn bind(&mut self, scene: &Scene, bindings: Rc<Bindings>) -> Result<()> {
        if let Some(green) = bindings.green(Language::Cg) {
            self.models = ModelChoice::new(scene.demo, &self.assets, green)?;
        }
        self.bindings = bindings;
        Ok(())
    }

    /// Has the port draw its object with the states of the original's pass and samplers.
    pub fn share_states_with(&self, port: &mut Renderer) -> Result<()> {
        if self.original.sets_states() && port.substitute.is_none() {
            port.substitute = Some(Box::new(PortInPass::new(&self.original, &self.assets)?));
        }
        Ok(())
    }

    /// A `backdrop` takes the place of the sky and the background.
    pub fn draw(
        &mut self,
        scene: &Scene,
        size: Size,
        backdrop: Option<Vec3>,
    ) -> Result<&Framebuffer> {
        self.models.vary(&self.assets, scene.variation)?;
        let precision = if self.floats {
            Precision::Floats
        } else {
            Precision::Bytes
        };
        let framebuffer = target(self.framebuffer.take(), &self.assets.gl, size, precision)?;
        framebuffer.clear(backdrop.unwrap_or(scene.vector(&BACKGROUND)));
        let shows_sky = scene.demo.has_sky() && !scene.switches.no_sky && backdrop.is_none();

        // A pass that blends, or that records no depth, needs the sky to be there already.
        if self.original.sets_states() {
            self.draw_surroundings(scene, size, shows_sky);
            self.draw_object(scene, size)?;
        } else {
            self.draw_object(scene, size)?;
            self.draw_surroundings(scene, size, shows_sky);
        }
        Ok(self.framebuffer.insert(framebuffer))
    }

    /// The colours as the fragment program writes them, on a plain backdrop.
    pub fn draw_floats(
        &mut self,
        backdrop: Vec3,
        scene: &Scene,
        size: Size,
    ) -> Result<Vec<[f32; 4]>> {
        self.floats = true;
        let colours = self
            .draw(scene, size, Some(backdrop))
            .and_then(|frame| frame.read_floats());
        self.floats = false;
        colours
    }

    /// The position, and then each output that the fragment program reads, for each vertex of each
    /// part. Assembly cannot be recorded, so they come from the translation to GLSL.
    pub fn vertex_outputs(&mut self, scene: &Scene, size: Size) -> Result<Vec<Output>> {
        self.models.vary(&self.assets, scene.variation)?;
        let (gl, compiled) = (&self.assets.gl, &self.original.compiled);
        let codes = compiled
            .glsl
            .as_ref()
            .context("the outputs of this original cannot be read")?;
        let mut wanted =
            Vec::from_iter(compiled.outputs.iter().filter(|each| !each.read.is_empty()));
        wanted.sort_by_key(|each| !each.is_position);
        let names = Vec::from_iter(wanted.iter().map(|each| each.glsl.clone()));
        let mut recorder = Recorder::new(gl, link(gl, &shaders(codes))?, &names)?;

        let matrices = load_matrices(&self.legacy, scene, size);
        for part in &self.models.for_frame(scene, &matrices.transforms).parts {
            self.original
                .fill_glsl(&recorder.program, part, &self.inputs(scene, &matrices));
            recorder.run(&part.vertices)?;
        }
        gl.unbind_samplers();
        let mut outputs = recorder.finish();
        for output in &mut outputs {
            if let Some(own) = wanted.iter().find(|each| each.glsl == output.name) {
                (output.name, output.components) = (own.name.clone(), own.read.len());
                if own.read.start > 0 {
                    output.name += &format!(".{}", &"xyzw"[own.read.clone()]);
                    for value in &mut output.values {
                        value.rotate_left(own.read.start);
                    }
                }
            }
        }
        Ok(outputs)
    }

    fn draw_object(&self, scene: &Scene, size: Size) -> Result<()> {
        self.assets.gl.set(draw_state(scene, Depth::Nearer));
        let matrices = load_matrices(&self.legacy, scene, size);
        let model = self.models.for_frame(scene, &matrices.transforms);
        self.original.draw(model, &self.inputs(scene, &matrices))
    }

    fn draw_surroundings(&self, scene: &Scene, size: Size, shows_sky: bool) {
        let (gl, legacy) = (&self.assets.gl, &self.legacy);
        let Transforms { eye, light, .. } = load_matrices(legacy, scene, size).transforms;
        if WITH_LIGHT_MARKER.contains(&scene.demo) {
            gl.set(draw_state(scene, Depth::Nearer));
            look_from(legacy, eye);
            legacy.translate(light);
            legacy.draw(&self.marker, LightMarker::COLOUR);
        }
        if let Some(environment) = self.assets.environment.as_ref().filter(|_| shows_sky) {
            gl.set(draw_state(scene, Depth::NearerLast));
            look_from(legacy, eye);
            legacy.scale([sky::REACH; 3].into());
            environment.bind(0);
            legacy.draw_sky(&sky::cube().positions);
        }
    }

    fn inputs<'a>(&'a self, scene: &'a Scene, matrices: &'a Matrices) -> Inputs<'a> {
        Inputs {
            bindings: &self.bindings,
            scene,
            matrices,
            environment: self.assets.environment.as_deref(),
        }
    }
}

fn draw_state(scene: &Scene, depth: Depth) -> DrawState {
    DrawState {
        depth,
        wireframe: scene.switches.wireframe,
        cull: match *scene.demo == bump_room::DEMO {
            true => Cull::BackFaces,
            false => Cull::Nothing,
        },
        ..DrawState::default()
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
        Vec3::ZERO => legacy.scale([degrees.to_radians().cos(); 3].into()),
        axis => legacy.rotate(-degrees, axis.unit()),
    };
    if scene.switches.swap_order {
        spin();
        legacy.translate(scene.vector(&TRANSLATE));
    } else {
        legacy.translate(scene.vector(&TRANSLATE));
        spin();
    }
    legacy.scale(scene.variation.scale());
}
