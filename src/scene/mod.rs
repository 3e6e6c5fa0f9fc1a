//! What to draw, as plain values. A frame is a function of a [`Scene`], its [`Assets`] and a
//! [`Size`].

mod animation;
mod assets;
mod catalogue;
mod controls;
mod demo;
pub mod geometry;
pub mod parameter;
mod props;
mod setup;
mod shot;
mod sources;
pub mod toolkit;
mod view;

use anyhow::{Context, Result, ensure};
use envbump::math::{Mat4, Vec3, look_at, perspective, rotate, translate};

pub use animation::Animator;
pub use assets::{Assets, Part};
pub use catalogue::DEMOS;
pub use demo::{Demo, Props, Step, Style, Variant};
use parameter::{AXIS, EYE_DISTANCE, Parameter, SLOTS, SPIN, TRANSLATE};
pub use setup::{Setup, Size, command_line};
pub use shot::{Camera, Sampler, Shot, Uniform, Value};
pub use sources::{COLOUR_MAPS, NORMAL_MAPS, Sources, finite};
pub use view::{VIEWS, View};

#[derive(Clone, Copy, PartialEq)]
pub struct Scene {
    pub demo: &'static Demo,
    pub variant: &'static Variant,
    /// Whether parameters start where they do in NVIDIA's sample.
    pub original: bool,
    pub switches: Switches,
    /// The values that have been set. The others are at their start.
    values: [Option<[f32; 3]>; SLOTS],
}

#[derive(Clone, Copy, PartialEq, Default, clap::Args)]
pub struct Switches {
    /// Draw edges only
    #[arg(long)]
    pub wireframe: bool,
    /// Show an intermediate value in place of the colour
    #[arg(long, value_parser = View::parser())]
    pub view: Option<&'static View>,
    /// Make the model matrix rotate * translate, which swings the object round the origin
    #[arg(long)]
    pub swap_order: bool,
    /// In corrected variants, stop filtering at the edges of a cube map's faces, as old drivers need
    #[arg(long)]
    pub no_seamless: bool,
    /// In corrected variants, take one sample for each pixel
    #[arg(long)]
    pub no_multisampling: bool,
}

impl Scene {
    pub fn new(demo: &'static Demo, variant: &'static Variant) -> Self {
        Self {
            demo,
            variant,
            original: false,
            switches: Switches::default(),
            values: [None; SLOTS],
        }
    }

    /// Where a parameter starts in this demo and variant.
    pub fn start(&self, parameter: &Parameter) -> &'static [f32] {
        let of_demo = self.demo.own(parameter).unwrap_or(parameter);
        let of_variant = self
            .variant
            .parameters
            .iter()
            .find(|own| own.slot == parameter.slot);
        let original = of_demo.original.filter(|_| self.original);
        original.unwrap_or(of_variant.unwrap_or(of_demo).default)
    }

    pub fn get(&self, parameter: &Parameter) -> &[f32] {
        let start = self.start(parameter);
        self.values[parameter.slot as usize]
            .as_ref()
            .map_or(start, |value| &value[..start.len()])
    }

    pub fn number(&self, parameter: &Parameter) -> f32 {
        self.get(parameter)[0]
    }

    pub fn vector(&self, parameter: &Parameter) -> Vec3 {
        padded(self.get(parameter)).into()
    }

    pub fn set(&mut self, parameter: &Parameter, value: &[f32]) {
        self.values[parameter.slot as usize] = Some(padded(value));
    }

    /// Carries out `NAME=VALUE`.
    pub fn assign(&mut self, assignment: &str) -> Result<()> {
        let (name, text) = assignment
            .split_once('=')
            .context("write it as NAME=VALUE")?;
        let parameter = self.demo.parameter(name.trim())?;
        let value = parameter::parse_numbers(text, parameter.default.len())?;
        ensure!(
            parameter.slot != EYE_DISTANCE.slot || value[0] != 0.0,
            "the eye cannot stand on the y axis, which is its own up"
        );
        self.set(parameter, &value);
        Ok(())
    }

    pub fn reset(&mut self) {
        self.values = [None; SLOTS];
    }

    /// Another variant with exactly these values, whatever it would start with.
    pub fn as_variant(&self, variant: &'static Variant) -> Self {
        let mut other = Self { variant, ..*self };
        self.demo
            .parameters()
            .for_each(|parameter| other.set(parameter, self.get(parameter)));
        other
    }

    /// Another demo from its start, in the same style if it has that.
    pub fn as_demo(&self, demo: &'static Demo, has_toolkit: bool) -> Self {
        let variant = demo
            .variant(self.variant.name())
            .unwrap_or(&demo.variants[0]);
        Self {
            original: has_toolkit && demo.sample.is_some(),
            switches: self.switches,
            ..Self::new(demo, variant)
        }
    }

    pub fn rotation(&self) -> Mat4 {
        rotate(self.number(&SPIN), self.vector(&AXIS))
    }

    pub fn translation(&self) -> Mat4 {
        translate(self.vector(&TRANSLATE))
    }

    /// Spin, then move: the matrix on the right acts first.
    pub fn model(&self) -> Mat4 {
        match self.switches.swap_order {
            false => self.translation() * self.rotation(),
            true => self.rotation() * self.translation(),
        }
    }

    pub fn aspect(&self, size: Size) -> f32 {
        self.demo
            .stage
            .lens
            .fixed_aspect
            .unwrap_or(size.width as f32 / size.height as f32)
    }

    pub fn camera(&self, size: Size) -> Camera {
        let lens = self.demo.stage.lens;
        let eye = (self.demo.stage.eye)(self);
        Camera {
            eye,
            view: look_at(eye, Vec3::ZERO, Vec3::Y),
            projection: perspective(lens.fov_degrees, self.aspect(size), lens.near, lens.far),
        }
    }

    /// The subject, as the scene's own camera sees it.
    pub fn shot(&self, size: Size) -> Shot<'_> {
        Shot::new(self, self.camera(size), self.model())
    }

    /// The same scene without a wireframe or a view of intermediate values.
    pub fn shaded(&self) -> Self {
        Self {
            switches: Switches {
                wireframe: false,
                view: None,
                ..self.switches
            },
            ..*self
        }
    }

    pub fn is_outside_sky(&self) -> bool {
        let eye: [f32; 3] = (self.demo.stage.eye)(self).into();
        self.demo.has_sky()
            && !self.variant.is_corrected()
            && eye
                .iter()
                .any(|coordinate| coordinate.abs() > geometry::SKY_REACH)
    }

    pub fn is_seamless(&self) -> bool {
        self.variant.is_corrected() && !self.switches.no_seamless
    }
}

fn padded(value: &[f32]) -> [f32; 3] {
    std::array::from_fn(|i| value.get(i).copied().unwrap_or(0.0))
}

#[cfg(test)]
mod tests;
