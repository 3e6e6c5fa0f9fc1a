//! A GLSL program whose uniforms are matched with the scene once, when it is linked.

use anyhow::{Result, ensure};

use super::shaders;
use crate::gl::{Gl, Location, Program};
use crate::scene::{Scene, Shot, Size, Uniform, Value};

pub struct Effect {
    program: Program,
    live: Vec<(Location, Uniform)>,
    /// The uniform that picks among tapped variables.
    tap: Option<Location>,
}

impl Effect {
    /// A uniform that the scene does not know keeps the value that its shader gives it.
    pub fn new(gl: &Gl, shaders: &shaders::Set, scene: &Scene) -> Result<Self> {
        let mut effect = Self {
            program: Program::link(gl, &shaders.all())?,
            live: Vec::new(),
            tap: None,
        };
        let shot = scene.shot(Size::new(1, 1));
        let files = format!("{} or {}", shaders.vertex.name, shaders.fragment.name);
        effect.program.bind();
        for (name, kind, location) in effect.program.uniforms() {
            let Some((_, uniform)) = Uniform::of_glsl(scene.demo).find(|(known, _)| *known == name)
            else {
                ensure!(
                    !kind.starts_with("sampler"),
                    "{files}: there is no texture for the sampler `{name}`"
                );
                effect.tap = effect
                    .tap
                    .or((name == super::tap::SELECTOR).then_some(location));
                continue;
            };
            let value = uniform.value(&shot);
            ensure!(
                value.glsl_type() == kind,
                "{files}: the uniform `{name}` must be a {}",
                value.glsl_type()
            );
            match uniform {
                Uniform::Live(_) => effect.live.push((location, uniform)),
                Uniform::Fixed(_) => effect.set(&location, value),
            }
        }
        Ok(effect)
    }

    /// Makes this the program that draws, with the values of `shot`.
    pub fn apply(&self, shot: &Shot) {
        self.program.bind();
        for (location, uniform) in &self.live {
            self.set(location, uniform.value(shot));
        }
    }

    pub fn select_tap(&self, index: usize) {
        self.program.bind();
        self.tap
            .iter()
            .for_each(|location| self.program.set_integer(location, index as i32));
    }

    fn set(&self, location: &Location, value: Value) {
        match value {
            Value::Numbers(numbers) => self.program.set_numbers(location, numbers),
            Value::Vector(vector) => self
                .program
                .set_numbers(location, &<[f32; 3]>::from(vector)),
            Value::Matrix(matrix) => self.program.set_matrix(location, matrix),
            Value::Sampler(sampler) => self.program.set_integer(location, sampler as i32),
        }
    }
}
