//! The object of a demo: its meshes and their maps, as plain data and in the GPU's memory.

use std::rc::Rc;

use anyhow::Result;

use crate::gl::{Gl, Texture, VertexArray};
use crate::mesh::Mesh;
use crate::texture::Mipmap;
use crate::texture::normal_map::{self, Green};

/// An object as plain data.
#[derive(Default)]
pub struct Surface {
    pub parts: Vec<Part>,
    pub colour_maps: Vec<Mipmap>,
    /// Green points down.
    pub normal_maps: Vec<Mipmap>,
}

/// A mesh, with the places of its maps in the lists of its [`Surface`].
pub struct Part {
    pub mesh: Mesh,
    pub colour_map: Option<usize>,
    pub normal_map: Option<usize>,
}

/// An object in the GPU's memory.
#[derive(Default)]
pub struct Model {
    pub parts: Vec<ModelPart>,
}

pub struct ModelPart {
    pub vertices: VertexArray,
    pub colour_map: Option<Rc<Texture>>,
    pub normal_map: Option<Rc<Texture>>,
}

impl Model {
    /// The texture unit to which each part binds its colour map.
    pub const COLOUR_UNIT: u32 = 0;
    /// The texture unit to which each part binds its normal map.
    pub const NORMAL_UNIT: u32 = 1;

    /// `green` is the way that the shaders want it to point in normal maps.
    pub fn upload(gl: &Gl, surface: &Surface, green: Green) -> Result<Self> {
        let mut colour_maps = Vec::new();
        for map in &surface.colour_maps {
            colour_maps.push(Rc::new(Texture::flat(gl, map)?));
        }
        let mut normal_maps = Vec::new();
        for map in &surface.normal_maps {
            let map = normal_map::with_green(map, green);
            normal_maps.push(Rc::new(Texture::flat(gl, &map)?));
        }
        let mut parts = Vec::new();
        for part in &surface.parts {
            parts.push(ModelPart {
                vertices: VertexArray::new(gl, &part.mesh)?,
                colour_map: part.colour_map.map(|place| colour_maps[place].clone()),
                normal_map: part.normal_map.map(|place| normal_maps[place].clone()),
            });
        }
        Ok(Self { parts })
    }

    /// Draws each part with its own maps, by the program that is bound.
    pub fn draw(&self) {
        for part in &self.parts {
            if let Some(map) = &part.colour_map {
                map.bind(Self::COLOUR_UNIT);
            }
            if let Some(map) = &part.normal_map {
                map.bind(Self::NORMAL_UNIT);
            }
            part.vertices.draw();
        }
    }
}
