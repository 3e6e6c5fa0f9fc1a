//! The flags that describe a scene, and the way from them to something that can draw.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::gl::{Gl, Profile};
use crate::scene::{Assets, Demo, Scene, Setup, Size, Sources, Switches, toolkit};
use crate::tools::messages::warn;
use crate::tools::render::{Renderer, fit_to_driver};

#[derive(clap::Args)]
#[command(next_help_heading = "Scene")]
pub struct Flags {
    /// tutorial, nvidia or corrected, as the demo has them
    #[arg(long)]
    pub variant: Option<String>,
    /// The picture's size in pixels [default: 1024x768, or the original's]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Set a parameter (see `list`); vectors are x,y,z
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Take mesh, textures, size and values from NVIDIA's sample in an installed Cg Toolkit
    #[arg(long, value_name = "DIR", require_equals = true)]
    original: Option<Option<PathBuf>>,
    /// Take shaders from this folder; the window reloads them on save
    #[arg(long, value_name = "DIR")]
    shaders: Option<PathBuf>,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    switches: Switches,
}

impl Flags {
    pub fn setup(&self, demo: &str) -> Result<Setup> {
        let demo = Demo::named(demo)?;
        let mut sources = self.sources.clone();
        if let Some(root) = &self.original {
            ensure!(
                demo.sample.is_some(),
                "--original: {} is not one of NVIDIA's samples",
                demo.name
            );
            sources.samples = Some(toolkit::samples(root.as_deref()).context("--original")?);
        }
        let variant = self
            .variant
            .as_deref()
            .or(self.original.as_ref().map(|_| "nvidia"));
        let mut scene = Scene::new(
            demo,
            variant.map_or(Ok(&demo.variants[0]), |name| demo.variant(name))?,
        );
        (scene.original, scene.switches) = (self.original.is_some(), self.switches);
        for assignment in &self.set {
            scene
                .assign(assignment)
                .with_context(|| format!("--set {assignment}"))?;
        }
        if let Some(folder) = &self.shaders {
            ensure!(
                folder.is_dir(),
                "--shaders {0}: there is no such folder; `envbump shaders {0}` makes it",
                folder.display()
            );
        }
        if scene.is_outside_sky() {
            warn(&["the eye is outside the original's sky cube, which hides the scene; `--variant corrected` has a sky at infinity".into()]);
        }
        Ok(Setup {
            scene,
            sources,
            chosen_size: self.size,
            shaders: self.shaders.clone(),
        })
    }
}

/// A context without a display, and a scene that is ready to draw in it.
pub struct Studio {
    pub gl: Gl,
    pub assets: Assets,
    pub renderer: Renderer,
}

impl Studio {
    pub fn open(setup: &Setup, profile: Profile) -> Result<Self> {
        // Reading files and starting the driver each take a while, so they overlap.
        let mut assets = Ok(Assets::default());
        let gl = rayon::in_place_scope(|scope| {
            scope.spawn(|_| assets = Assets::load(setup.scene.demo, &setup.sources));
            Gl::headless(profile)
        });
        Self::with(assets?, &gl?, setup)
    }

    pub fn in_context(gl: &Gl, setup: &Setup) -> Result<Self> {
        Self::with(Assets::load(setup.scene.demo, &setup.sources)?, gl, setup)
    }

    fn with(mut assets: Assets, gl: &Gl, setup: &Setup) -> Result<Self> {
        fit_to_driver(&mut assets, gl);
        let renderer = Renderer::new(gl, &setup.scene, &assets, setup.shaders.as_deref())?;
        warn(&assets.warnings);
        Ok(Self {
            gl: gl.clone(),
            assets,
            renderer,
        })
    }

    pub fn picture(&mut self, setup: &Setup) -> Result<image::RgbImage> {
        self.renderer.draw(&setup.scene, setup.size())?.read()
    }
}
