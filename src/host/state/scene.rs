//! A demo with the choices that the user has made. `controls.rs` and `animation.rs` add the methods
//! that change it.

use envbump::math::{Mat4, Vec3};

use crate::scene::Camera;
use crate::scene::Demo;
use crate::scene::Size;
use crate::scene::Values;
use crate::scene::Variant;
use crate::scene::parameter::{Parameter, same_name};
use crate::scene::turntable;

#[derive(Clone, PartialEq)]
pub struct Scene {
    pub demo: &'static Demo,
    pub variant: &'static Variant,
    /// Whether parameters start where they do in NVIDIA's sample.
    pub original: bool,
    pub switches: Switches,
    /// The names and values that have been set. Any other parameter is at its start.
    pub given: Vec<(String, Vec<f32>)>,
    /// The parameters that the user's own shaders add to the demo's.
    pub own_parameters: Vec<Parameter>,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub struct Switches {
    pub wireframe: bool,
    pub swap_order: bool,
    pub no_seamless: bool,
    pub no_multisampling: bool,
    pub no_sky: bool,
}

impl Scene {
    pub fn new(demo: &'static Demo, variant: &'static Variant) -> Self {
        Self {
            demo,
            variant,
            original: false,
            switches: Switches::default(),
            given: Vec::new(),
            own_parameters: Vec::new(),
        }
    }

    /// The demo's parameters, and then the user's own.
    pub fn parameters(&self) -> Vec<Parameter> {
        let of_demo = self.demo.parameters().copied();
        of_demo.chain(self.own_parameters.clone()).collect()
    }

    pub fn parameter(&self, name: &str) -> Option<Parameter> {
        let mut parameters = self.parameters().into_iter();
        parameters.find(|parameter| same_name(parameter.name, name))
    }

    /// Where a parameter starts in this demo and variant.
    pub fn starting_value(&self, parameter: &Parameter) -> &'static [f32] {
        let of_demo = self.demo.parameter(parameter.name).unwrap_or(parameter);
        if self.original
            && let Some(original) = of_demo.original
        {
            return original;
        }
        let mut of_variant = self.variant.parameters.iter();
        let of_variant = of_variant.find(|own| own.name == parameter.name);
        of_variant.unwrap_or(of_demo).default
    }

    /// The value that has been set under a name, if any.
    pub fn given(&self, name: &str) -> Option<&[f32]> {
        let (_, value) = self.given.iter().find(|(each, _)| same_name(each, name))?;
        Some(value)
    }

    pub fn get(&self, parameter: &Parameter) -> &[f32] {
        let start = self.starting_value(parameter);
        match self.given(parameter.name) {
            Some(value) if value.len() == start.len() => value,
            _ => start,
        }
    }

    pub fn number(&self, parameter: &Parameter) -> f32 {
        self.get(parameter)[0]
    }

    pub fn vector(&self, parameter: &Parameter) -> Vec3 {
        let numbers = self.get(parameter);
        Vec3::new(numbers[0], numbers[1], numbers[2])
    }

    pub fn set(&mut self, parameter: &Parameter, value: &[f32]) {
        self.give(parameter.name, value);
    }

    /// Sets a value by name, even before the user's shaders have said what their uniforms are.
    pub fn give(&mut self, name: &str, value: &[f32]) {
        match self
            .given
            .iter_mut()
            .find(|(each, _)| same_name(each, name))
        {
            Some((_, old)) => *old = value.into(),
            None => self.given.push((name.into(), value.into())),
        }
    }

    pub fn reset(&mut self) {
        // A uniform without a default in its source has only the value that it was first given.
        for (name, _) in std::mem::take(&mut self.given) {
            let mut own = self.own_parameters.iter();
            if let Some(&own) = own.find(|own| same_name(own.name, &name)) {
                self.set(&own, own.default);
            }
        }
    }

    /// What the demo's `display` is given.
    pub fn values(&self) -> Values {
        let mut parameters = Vec::new();
        for parameter in self.parameters() {
            parameters.push((parameter.name, self.get(&parameter).to_vec()));
        }
        Values {
            parameters,
            wireframe: self.switches.wireframe,
            swap_order: self.switches.swap_order,
            seamless: self.is_seamless(),
            shows_sky: !self.switches.no_sky,
        }
    }

    /// Another variant with exactly these values, whatever it would start with.
    pub fn as_variant(&self, variant: &'static Variant) -> Self {
        let mut other = Self {
            variant,
            ..self.clone()
        };
        for parameter in self.demo.parameters() {
            other.set(parameter, self.get(parameter));
        }
        other
    }

    /// Another demo from its start, in a variant of the same name if it has one. The values of the
    /// user's own uniforms go along.
    pub fn as_demo(&self, demo: &'static Demo, has_toolkit: bool) -> Self {
        let variant = demo.variant(self.variant.name);
        let mut other = Self {
            demo,
            variant: variant.unwrap_or(&demo.variants[0]),
            original: has_toolkit && demo.sample.is_some(),
            ..self.clone()
        };
        other
            .given
            .retain(|(name, _)| self.demo.parameter(name).is_none());
        other
    }

    pub fn camera(&self, size: Size) -> Camera {
        (self.demo.camera)(&self.values(), size.aspect())
    }

    pub fn light(&self) -> Vec3 {
        (self.demo.light)(&self.values())
    }

    /// The object's model matrix. Fixed geometry is already in the world.
    pub fn model(&self) -> Mat4 {
        match self.demo.takes_mesh() {
            true => turntable::model(&self.values()),
            false => Mat4::IDENTITY,
        }
    }

    pub fn is_seamless(&self) -> bool {
        self.variant.is_corrected() && !self.switches.no_seamless
    }
}
