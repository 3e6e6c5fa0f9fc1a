//! The `traced` variants. The demo draws its sky as ever, and the tracer's picture of the object is
//! laid over that.

use std::sync::Arc;

use anyhow::{Result, ensure};
use image::RgbaImage;

use super::presenter;
use crate::gl::{DrawState, Gl, Program, Texture, VertexArray};
use crate::host::assets::GpuAssets;
use crate::host::setup::Setup;
use crate::host::state::Scene;
use crate::scene::Size;
use crate::texture::Mipmap;
use crate::tools::tracer::{Refiner, TraceJob, Tracer, Wake};

pub const NO_EDGES: &str = "the traced variant follows rays, and draws no edges; `corrected` does";

pub struct TracedObject {
    /// Wakes the window when a sharper picture is ready. Without it, `update` waits for the last.
    pub wake: Option<Wake>,
    gl: Gl,
    tracer: Arc<Tracer>,
    square: VertexArray,
    picture: Texture,
    /// What `picture` shows.
    shown: Option<TraceJob>,
    refiner: Option<Refiner>,
    /// Whether `picture` comes from this refiner.
    has_shown_refiner: bool,
}

impl TracedObject {
    pub fn new(setup: &Setup, assets: &GpuAssets, warnings: &mut Vec<String>) -> Result<Self> {
        for (flag, is_given) in [
            ("--glsl-vertex", setup.shaders.vertex.is_some()),
            ("--glsl-fragment", setup.shaders.fragment.is_some()),
        ] {
            ensure!(
                !is_given,
                "{flag}: the traced variant runs on the CPU, and has no shader to replace; to \
                 measure yours against it, use `envbump compare {} --against traced`",
                setup.scene.demo.name
            );
        }
        if let Some(folder) = &setup.shaders.folder {
            warnings.push(format!(
                "the traced variant shades its object on the CPU, whatever the shaders in {} say",
                folder.display()
            ));
        }
        let gl = &assets.gl;
        Ok(Self {
            wake: None,
            gl: gl.clone(),
            tracer: Arc::new(Tracer::new(&assets.data)?),
            square: VertexArray::new(gl, &presenter::square())?,
            picture: upload(gl, RgbaImage::new(1, 1))?,
            shown: None,
            refiner: None,
            has_shown_refiner: false,
        })
    }

    /// Traces the scene or, in a window, takes the best picture that there is so far.
    pub fn update(&mut self, scene: &Scene, size: Size) -> Result<()> {
        ensure!(!scene.switches.wireframe, "--wireframe: {NO_EDGES}");
        let job = TraceJob::new(scene, size);
        if let Some(wake) = self.wake.clone() {
            return self.refine(job, wake);
        }
        self.refiner = None;
        self.picture = upload(&self.gl, self.tracer.picture(&job, || true))?;
        self.shown = Some(job);
        Ok(())
    }

    /// Takes the thread's latest picture, and starts it on `job` if that is new.
    fn refine(&mut self, job: TraceJob, wake: Wake) -> Result<()> {
        if let Some(refiner) = &self.refiner {
            if let Some((picture, pass)) = refiner.take() {
                self.picture = upload(&self.gl, picture)?;
                self.shown = Some(pass);
                self.has_shown_refiner = true;
            }
            // If every change started afresh, a moving scene would never get its first picture.
            if refiner.job == job || !self.has_shown_refiner {
                return Ok(());
            }
        }
        self.refiner = None;
        if self.shown != Some(job) {
            self.refiner = Some(Refiner::start(self.tracer.clone(), job, wake)?);
            self.has_shown_refiner = false;
        }
        Ok(())
    }

    /// Another backdrop for the frame that was just drawn needs no new picture.
    pub fn update_if_changed(&mut self, scene: &Scene, size: Size) -> Result<()> {
        if self.refiner.is_none() && self.shown != Some(TraceJob::new(scene, size)) {
            self.update(scene, size)?;
        }
        Ok(())
    }

    /// Whether the picture is coarse, or out of date.
    pub fn is_refining(&self) -> bool {
        let refiner = self.refiner.as_ref();
        refiner.is_some_and(|refiner| self.shown != Some(refiner.job))
    }

    /// Whether another frame of the same scene would be sharper.
    pub fn has_better_picture(&self) -> bool {
        self.refiner.as_ref().is_some_and(Refiner::has_picture)
    }

    pub fn draw(&self, program: &Program) {
        self.gl.set(DrawState {
            blend: true,
            ..DrawState::default()
        });
        program.bind();
        program.set_texture("traced_picture", &self.picture);
        self.square.draw();
    }
}

fn upload(gl: &Gl, picture: RgbaImage) -> Result<Texture> {
    Texture::flat(gl, &Mipmap::without_mips(picture))
}
