//! Gives GLSL programs the values that the demo does not give them.

use crate::gl::{Gl, Program, Texture, Uniform, Usage};
use crate::host::state::Scene;
use crate::host::uniforms::{Bindings, Language, SceneMap, Source, Transforms};
use crate::scene::Model;

/// A demo binds its textures to the units below this one. GL 3.3 has at least 48.
const FIRST_USER_UNIT: u32 = 24;

/// The values of one frame.
pub struct UserUniforms<'a> {
    pub gl: &'a Gl,
    pub bindings: &'a Bindings,
    pub scene: &'a Scene,
    pub transforms: Transforms,
    pub environment: Option<&'a Texture>,
    pub textures_bound: u32,
}

impl UserUniforms<'_> {
    /// On the object, a value of the user's wins over the demo's.
    pub fn set_for_object(&mut self, program: &Program) {
        program.bind();
        for uniform in program.uniforms() {
            self.set(uniform);
        }
    }

    /// Elsewhere, the user has only what the demo leaves unset.
    pub fn set_beside_object(&mut self, program: &Program) {
        program.bind();
        for uniform in program.uniforms() {
            if uniform.usage.get() != Usage::Set {
                self.set(uniform);
            }
        }
    }

    fn set(&mut self, uniform: &Uniform) {
        let Some(source) = self
            .bindings
            .source(Language::Glsl, &uniform.name, uniform.kind)
        else {
            return;
        };
        uniform.usage.set(Usage::Reserved);
        match source {
            Source::Map(SceneMap::Colour) => uniform.write_unit(self.gl, Model::COLOUR_UNIT),
            Source::Map(SceneMap::Normal) => uniform.write_unit(self.gl, Model::NORMAL_UNIT),
            // That leaves the sky, since `resolve` has made the normaliser a picture.
            Source::Map(_) => self.set_texture(uniform, self.environment),
            Source::Picture(texture) => self.set_texture(uniform, Some(texture)),
            _ => {
                let numbers = source.numbers(uniform.kind, self.scene, &self.transforms);
                uniform.write(self.gl, &numbers);
            }
        }
    }

    fn set_texture(&mut self, sampler: &Uniform, texture: Option<&Texture>) {
        if let Some(texture) = texture {
            let unit = FIRST_USER_UNIT + self.textures_bound;
            texture.bind(unit);
            sampler.write_unit(self.gl, unit);
            self.textures_bound += 1;
        }
    }
}
