//! A cube map's faces as they are stored, laid out as a cross.

use std::path::Path;

use anyhow::Result;
use envbump::math::{Face, Vec3, scale};

use super::effect::Effect;
use super::{bind, shaders};
use crate::gl::{Geometry, Gl, Pass, Texture};
use crate::mesh::Mesh;
use crate::scene::{Sampler, Scene, Shot, Size};
use crate::tools::pictures::layout::Layout;

pub struct Unfolded {
    gl: Gl,
    effect: Effect,
    tiles: Geometry,
}

impl Unfolded {
    pub fn new(gl: &Gl, scene: &Scene, folder: Option<&Path>) -> Result<Self> {
        let mut mesh = Mesh::default();
        for face in Face::ALL {
            let (first, [column, row]) = (mesh.positions.len() as u32, Layout::Cross.cell(face));
            for [s, t] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
                // In faces, from the middle of the 4×3 cross.
                mesh.positions
                    .push([column as f32 + s - 2.0, row as f32 + t - 1.5, 0.0]);
                mesh.normals.push(face.direction_to([s, t]).into());
            }
            mesh.triangles
                .extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        }
        let shaders = shaders::Set::load(["stage/unfolded.vert", "stage/sky.frag"], folder)?;
        Ok(Self {
            gl: gl.clone(),
            effect: Effect::new(gl, &shaders, scene)?,
            tiles: Geometry::new(gl, &mesh)?,
        })
    }

    pub fn draw(&self, scene: &Scene, cube: &Texture, size: Size) {
        let (width, height) = (size.width as f32, size.height as f32);
        let side = (width / 4.0).min(height / 3.0);
        let model_view_projection = scale(Vec3::new(2.0 * side / width, 2.0 * side / height, 1.0));
        self.gl.set(Pass::default());
        self.effect.apply(&Shot {
            model_view_projection,
            ..scene.shot(size)
        });
        bind(Some(cube), Sampler::Environment);
        self.tiles.draw();
    }
}
