//! The port beside a reference: what to draw on the other side, and what counts as agreement.

pub mod metrics;
pub mod recorded;
pub mod sheet;
mod verdict;

use std::path::PathBuf;

use anyhow::Result;
use image::RgbImage;

pub use verdict::{Measure, Verdict};

use crate::gl::{Gl, Profile};
use crate::scene::{Assets, Scene, Setup, Size, Variant};
use crate::tools::cg::{CgRenderer, Listings};
use crate::tools::render::Renderer;

/// What the port is compared with.
#[derive(Clone)]
pub enum Reference {
    Cg(Listings),
    Variant(&'static Variant),
    Recorded(RgbImage, &'static str),
    File(RgbImage, PathBuf),
}

impl Reference {
    pub fn label(&self) -> String {
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
        match self {
            Self::Cg(listings) => {
                format!(
                    "Cg: {}, {}",
                    name(&listings.vertex.path),
                    name(&listings.fragment.path)
                )
            }
            Self::Variant(variant) => format!("GLSL: {}", variant.name()),
            Self::Recorded(_, drawn_by) => format!("recorded from {drawn_by}"),
            Self::File(_, path) => name(path),
        }
    }

    /// The arguments that compare `setup` with this, in a window.
    pub fn arguments(&self, setup: &Setup) -> Vec<String> {
        let against = |what: String| vec!["--against".into(), what];
        let (scene, flags) = match self {
            Self::Cg(Listings {
                vertex, fragment, ..
            }) => (
                setup.arguments(),
                vec![
                    format!("--cg-vertex={vertex}"),
                    format!("--cg-fragment={fragment}"),
                ],
            ),
            Self::Variant(variant) => (setup.arguments(), against(variant.name().into())),
            Self::File(_, path) => (setup.arguments(), against(path.display().to_string())),
            // A recorded frame brings its own scene.
            Self::Recorded(..) => (
                Setup::new(Scene::new(setup.scene.demo, setup.scene.variant)).arguments(),
                against("recorded".into()),
            ),
        };
        [
            vec!["compare".into()],
            scene,
            flags,
            vec!["--window".into()],
        ]
        .concat()
    }

    /// The reference as a finished picture, unless it is drawn live.
    pub fn still(&self) -> Option<&RgbImage> {
        match self {
            Self::Recorded(picture, _) | Self::File(picture, _) => Some(picture),
            Self::Cg(_) | Self::Variant(_) => None,
        }
    }

    /// Two drivers never agree to the level, and a still picture may come from any driver.
    pub fn measure(&self) -> Measure {
        if self.still().is_some() {
            Measure::Perceptual
        } else {
            Measure::Strict
        }
    }

    pub fn profile(&self) -> Profile {
        if matches!(self, Self::Cg(_)) {
            Profile::Compatibility
        } else {
            Profile::Core
        }
    }
}

/// A reference that is ready to draw.
pub enum OtherSide {
    Cg(Box<CgRenderer>),
    Variant(Box<Renderer>, &'static Variant),
    Still(RgbImage),
}

impl OtherSide {
    pub fn new(gl: &Gl, reference: &Reference, scene: &Scene, assets: &Assets) -> Result<Self> {
        Ok(match reference {
            Reference::Cg(listings) => {
                Self::Cg(CgRenderer::new(gl, listings, scene, assets)?.into())
            }
            Reference::Variant(variant) => Self::Variant(
                Renderer::new(gl, &scene.as_variant(variant), assets, None)?.into(),
                variant,
            ),
            Reference::Recorded(picture, _) | Reference::File(picture, _) => {
                Self::Still(picture.clone())
            }
        })
    }

    pub fn picture(&mut self, scene: &Scene, size: Size) -> Result<RgbImage> {
        match self {
            Self::Cg(renderer) => renderer.draw(scene, size)?.read(),
            Self::Variant(renderer, variant) => {
                renderer.draw(&scene.as_variant(variant), size)?.read()
            }
            Self::Still(picture) => Ok(picture.clone()),
        }
    }
}
