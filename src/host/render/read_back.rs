//! Asks the GPU what the object's shaders hold in their variables.

use anyhow::Result;
use envbump::math::Vec3;

use super::renderer::Renderer;
use crate::gl::{DrawState, Framebuffer, Precision};
use crate::host::glsl::{self, inspect};
use crate::host::state::Scene;
use crate::scene::{Model, Size};

/// Where to read.
#[derive(Clone, Copy)]
pub enum Spot {
    Vertex { part: usize, vertex: usize },
    Pixel([u32; 2]),
}

impl Renderer {
    /// The value of each variable, where the shaders have it.
    pub fn read_variables(
        &self,
        scene: &Scene,
        size: Size,
        spot: Spot,
        names: &[&str],
    ) -> Result<Vec<Option<[f32; 4]>>> {
        let raw = glsl::load("views/raw.frag", None)?;
        let program = self.showing(names, raw, matches!(spot, Spot::Vertex { .. }))?;
        let selector = program
            .uniforms()
            .iter()
            .find(|each| each.name == inspect::SELECTOR);
        // GPUs shade in blocks of 2×2 pixels, and take mip levels from the differences in one.
        let block = Framebuffer::new(self.gl(), [2, 2], Precision::Floats)?;
        let values = scene.values();
        let no_model = Model::default();

        let mut found = vec![None; names.len()];
        for (index, name) in names.iter().enumerate() {
            let Some(selector) = selector.filter(|_| inspect::has_variable(&self.shaders, name))
            else {
                continue;
            };
            program.bind();
            selector.write(self.gl(), &[index as f32]);
            let mut frame = self.frame(scene, size, &block, &program);
            let place_in_block = match spot {
                Spot::Pixel([x, y]) => {
                    frame.corner = [x - x % 2, y - y % 2];
                    self.set_uniforms_and_display(&frame, scene, &values);
                    2 * (y % 2) + x % 2
                }
                Spot::Vertex { part, vertex } => {
                    // A frame without the object sets the uniforms, which the program then keeps.
                    let model = std::mem::replace(&mut frame.model, &no_model);
                    self.set_uniforms_and_display(&frame, scene, &values);
                    block.clear(Vec3::ZERO);
                    self.gl().set(DrawState::default());
                    program.bind();
                    model.parts[part].vertices.draw_point(vertex);
                    0
                }
            };
            let mut value = block.read_floats()?[place_in_block as usize];
            if *name == "gl_Position" {
                // Frames are drawn upside down, which is no part of the shader's own work.
                value[1] = -value[1];
            }
            found[index] = (value[0] < inspect::UNREAD / 2.0).then_some(value);
        }
        Ok(found)
    }
}
