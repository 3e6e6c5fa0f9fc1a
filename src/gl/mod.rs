//! Contexts, and thin owners of GL objects that free themselves. All `unsafe` is here.
//!
//! Every block rests on one invariant. A process makes one context, which stays current on its
//! thread: [`Gl`] cannot leave that thread, and each object keeps its `Gl` alive. A `SAFETY`
//! comment says what a block needs beyond that.

#![allow(unsafe_code)]

mod context;
mod geometry;
mod legacy;
mod program;
mod state;
mod target;
mod texture;
mod window;

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, bail};
use glow::HasContext;
use glutin::context::PossiblyCurrentContext;

pub use context::Profile;
pub use geometry::Geometry;
pub use legacy::{AssemblyProgram, Legacy, ProgramKind};
pub use program::{Location, Program, Shader};
pub use state::{Depth, Pass};
pub use target::{Clear, Precision, Target};
pub use texture::Texture;
pub use window::event_loop;

/// A current OpenGL 3.3 context.
#[derive(Clone)]
pub struct Gl(Rc<Context>);

struct Context {
    api: Arc<glow::Context>,
    driver: Driver,
    // Fields drop in order: the context must go before its window.
    native: PossiblyCurrentContext,
    screen: Option<window::Screen>,
}

/// What the driver is and offers.
#[derive(Clone)]
pub struct Driver {
    pub vendor: String,
    pub renderer: String,
    pub version: String,
    pub texture_side: u32,
    pub cube_side: u32,
    pub frame_side: u32,
    pub samples: u32,
    /// DXT1 textures can be sent compressed.
    pub s3tc: bool,
    /// The assembly programs that Cg compiles to can run, given a compatibility context.
    pub assembly_programs: bool,
}

impl Driver {
    fn ask(api: &glow::Context) -> Self {
        // SAFETY: each name is that of one string in GL 3.3.
        let text = |name| unsafe { api.get_parameter_string(name) };
        // SAFETY: each name is that of one integer in GL 3.3.
        let number = |name| unsafe { api.get_parameter_i32(name) } as u32;
        let has = |extension: &str| api.supported_extensions().contains(extension);
        Self {
            vendor: text(glow::VENDOR),
            renderer: text(glow::RENDERER),
            version: text(glow::VERSION),
            texture_side: number(glow::MAX_TEXTURE_SIZE),
            cube_side: number(glow::MAX_CUBE_MAP_TEXTURE_SIZE),
            frame_side: number(glow::MAX_RENDERBUFFER_SIZE),
            samples: number(glow::MAX_SAMPLES),
            s3tc: has("GL_EXT_texture_compression_s3tc"),
            assembly_programs: has("GL_ARB_vertex_program") && has("GL_ARB_fragment_program"),
        }
    }
}

impl Gl {
    pub fn driver(&self) -> &Driver {
        &self.0.driver
    }

    /// For egui, which paints with its own GL code.
    pub fn shared_api(&self) -> Arc<glow::Context> {
        self.0.api.clone()
    }

    fn api(&self) -> &glow::Context {
        &self.0.api
    }

    /// Waits until everything has been drawn.
    pub fn finish(&self) {
        // SAFETY: takes no arguments.
        unsafe { self.api().finish() }
    }

    /// Reports an error that GL has recorded since the last check.
    fn check(&self, doing: &str) -> Result<()> {
        // SAFETY: takes no arguments.
        match unsafe { self.api().get_error() } {
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => {
                bail!("the driver ran out of memory while {doing}; try a smaller size")
            }
            code => bail!("OpenGL error {code:#06x} while {doing}"),
        }
    }
}
