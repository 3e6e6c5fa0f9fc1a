//! What a description of a demo consists of. The descriptions are in `catalogue`.

use anyhow::{Context, Result};
use envbump::math::Vec3;

use super::Scene;
use super::animation::Motion;
use super::catalogue::DEMOS;
use super::parameter::Parameter;
use crate::mesh::Mesh;
use crate::texture::normal_map::Green;

pub struct Demo {
    pub name: &'static str,
    pub summary: &'static str,
    /// The first is the default.
    pub variants: &'static [Variant],
    pub sample: Option<Sample>,
    pub stage: Stage,
    /// The built-in environment, if it has a sky and looks it up.
    pub environment: Option<&'static str>,
    /// The built-in colour map, if it takes one.
    pub colour_map: Option<&'static str>,
    pub normal_map: bool,
    /// In groups, so that demos can share some.
    pub parameters: &'static [&'static [Parameter]],
    pub constants: &'static [Constant],
    pub keys: &'static [Key],
    /// Space goes through these in turn, and then stops. `--frames` records the first.
    pub animations: &'static [&'static [Motion]],
}

pub struct Variant {
    pub style: Style,
    /// The vertex shader and the fragment shader, in the `glsl` folder.
    pub shaders: [&'static str; 2],
    /// Parameters that start elsewhere in this variant.
    pub parameters: &'static [Parameter],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Computes what the tutorial's listing computes, flaws included.
    Tutorial,
    /// Computes what NVIDIA's sample computes, flaws included.
    Nvidia,
    /// As one would write it today.
    Corrected,
}

/// One of the samples in NVIDIA's Cg Toolkit.
pub struct Sample {
    pub folder: &'static str,
    /// Its vertex and fragment programs. Each names both a `.cg` file and its entry point.
    pub programs: [&'static str; 2],
}

/// The geometry, the camera and the light.
pub struct Stage {
    pub subject: Subject,
    /// What stands in for the subject while a part of it is out of view.
    pub when_clipped: Option<fn() -> Mesh>,
    pub lens: Lens,
    pub eye: fn(&Scene) -> Vec3,
    pub light: fn(&Scene) -> Vec3,
    /// How far the eye rises for each pixel of a drag, if dragging moves it.
    pub rise_per_pixel: Option<f32>,
    pub props: Props,
    pub cull_back_faces: bool,
    /// A closed subject hides its own back faces, so we may cull them though the original does not.
    pub is_closed: bool,
    /// False where drawing the subject and then the props is already back to front.
    pub needs_depth: fn(&Scene) -> bool,
    /// The side of the original's square window.
    pub window: u32,
}

pub enum Subject {
    /// Any mesh; this built-in one by default.
    Model(&'static str),
    /// Geometry that belongs to the shader.
    Fixed(fn() -> Mesh),
}

#[derive(Clone, Copy)]
pub struct Lens {
    pub fov_degrees: f32,
    pub near: f32,
    pub far: f32,
    /// Set where the original ignores the shape of its window.
    pub fixed_aspect: Option<f32>,
}

/// What stands on the stage beside the subject.
#[derive(Clone, Copy, PartialEq)]
pub enum Props {
    None,
    /// A yellow ball where the light is.
    LightMarker,
    /// Orbiting balls. The environment is shot live, so that they show in it.
    Satellites,
}

/// A uniform that never changes, by its names in our GLSL and in NVIDIA's Cg.
pub struct Constant {
    pub glsl: &'static str,
    pub cg: &'static str,
    pub value: &'static [f32],
}

/// A pair of the original's keys, which move a parameter up and down.
pub struct Key {
    /// Any of these characters.
    pub up: &'static str,
    pub down: &'static str,
    pub parameter: Parameter,
    pub step: Step,
}

#[derive(Clone, Copy)]
pub enum Step {
    Add(f32),
    Multiply(f32),
}

impl Demo {
    /// Every demo's name, for a message.
    pub fn names() -> String {
        DEMOS
            .iter()
            .map(|demo| demo.name)
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        let found = DEMOS.iter().find(|demo| demo.name == name);
        found.with_context(|| format!("there is no demo `{name}`; the demos are {}", Self::names()))
    }

    pub fn variant(&self, name: &str) -> Result<&'static Variant> {
        let names = || {
            self.variants
                .iter()
                .map(Variant::name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let found = self.variants.iter().find(|variant| variant.name() == name);
        found.with_context(|| format!("{} has no variant `{name}`; it has {}", self.name, names()))
    }

    pub fn parameters(&self) -> impl Iterator<Item = &'static Parameter> + use<> {
        self.parameters.iter().copied().flatten()
    }

    pub fn parameter(&self, name: &str) -> Result<&'static Parameter> {
        let names = || {
            self.parameters()
                .map(|known| known.name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let found = self.parameters().find(|known| known.name == name);
        found.with_context(|| {
            format!(
                "{} has no parameter `{name}`; it has {}",
                self.name,
                names()
            )
        })
    }

    /// The demo's own version of a parameter, with its default and range.
    pub fn own(&self, parameter: &Parameter) -> Option<&'static Parameter> {
        self.parameters().find(|own| own.slot == parameter.slot)
    }

    pub fn has_sky(&self) -> bool {
        self.environment.is_some()
    }

    pub fn takes_mesh(&self) -> bool {
        matches!(self.stage.subject, Subject::Model(_))
    }
}

impl PartialEq for Demo {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Variant {
    pub const fn new(style: Style, vertex: &'static str, fragment: &'static str) -> Self {
        Self {
            style,
            shaders: [vertex, fragment],
            parameters: &[],
        }
    }

    pub fn name(&self) -> &'static str {
        match self.style {
            Style::Tutorial => "tutorial",
            Style::Nvidia => "nvidia",
            Style::Corrected => "corrected",
        }
    }

    /// The way that this variant's shaders want green to point. In a right-handed world, the
    /// binormals of both originals point down the picture.
    pub fn green(&self) -> Green {
        if self.is_corrected() {
            Green::Up
        } else {
            Green::Down
        }
    }

    pub fn is_corrected(&self) -> bool {
        self.style == Style::Corrected
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        (self.style, self.shaders) == (other.style, other.shaders)
    }
}
