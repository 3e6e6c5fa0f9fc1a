//! A mesh in the GPU's memory.

use anyhow::{Error, Result};
use bytemuck::cast_slice;
use glow::HasContext;

use super::Gl;
use crate::mesh::Mesh;

/// The names that a vertex shader gives its inputs, and their sizes, in the order of their slots.
pub(super) const ATTRIBUTES: [(&str, i32); 4] = [
    ("position", 3),
    ("texcoord", 2),
    ("normal", 3),
    ("tangent", 4),
];

/// Indices to a draw call. A software driver holds every triangle in memory until it is flushed.
const BATCH: i32 = 3 << 16;

pub struct Geometry {
    gl: Gl,
    array: glow::VertexArray,
    /// One for each of [`ATTRIBUTES`] that the mesh has.
    pub(super) attributes: [Option<glow::Buffer>; 4],
    pub(super) indices: Option<glow::Buffer>,
    pub(super) index_count: i32,
    vertex_count: usize,
    primitive: u32,
}

impl Geometry {
    pub fn new(gl: &Gl, mesh: &Mesh) -> Result<Self> {
        Self::upload(gl, mesh, glow::TRIANGLES, mesh.triangles.as_flattened())
    }

    /// Lines between the mesh's vertices, in place of its triangles.
    pub fn lines(gl: &Gl, mesh: &Mesh, lines: &[[u32; 2]]) -> Result<Self> {
        Self::upload(gl, mesh, glow::LINES, lines.as_flattened())
    }

    fn upload(context: &Gl, mesh: &Mesh, primitive: u32, indices: &[u32]) -> Result<Self> {
        let (gl, vertex_count) = (context.api(), mesh.positions.len());
        let lists = [
            mesh.positions.as_flattened(),
            mesh.uvs.as_flattened(),
            mesh.normals.as_flattened(),
            mesh.tangents.as_flattened(),
        ];
        assert!(indices.iter().all(|&index| (index as usize) < vertex_count));

        let fill = |kind: u32, bytes: &[u8]| {
            // SAFETY: GL copies the slice's own length.
            unsafe {
                let buffer = gl.create_buffer().map_err(Error::msg)?;
                gl.bind_buffer(kind, Some(buffer));
                gl.buffer_data_u8_slice(kind, bytes, glow::STATIC_DRAW);
                anyhow::Ok(Some(buffer))
            }
        };
        // SAFETY: takes no arguments.
        let array = unsafe { gl.create_vertex_array() }.map_err(Error::msg)?;
        let index_count = indices.len() as i32;
        let mut geometry = Self {
            gl: context.clone(),
            array,
            attributes: [None; 4],
            indices: None,
            index_count,
            vertex_count,
            primitive,
        };
        geometry.bind();
        geometry.indices = fill(glow::ELEMENT_ARRAY_BUFFER, cast_slice(indices))?;
        for (slot, (list, (_, size))) in lists.into_iter().zip(ATTRIBUTES).enumerate() {
            if list.len() == size as usize * vertex_count {
                geometry.attributes[slot] = fill(glow::ARRAY_BUFFER, cast_slice(list))?;
                // SAFETY: the bound buffer holds `size` floats for every vertex.
                unsafe {
                    gl.vertex_attrib_pointer_f32(slot as u32, size, glow::FLOAT, false, 0, 0);
                    gl.enable_vertex_attrib_array(slot as u32);
                }
            }
        }
        context.check("uploading a mesh").map(|()| geometry)
    }

    fn bind(&self) {
        // SAFETY: takes no pointers.
        unsafe { self.gl.api().bind_vertex_array(Some(self.array)) }
    }

    pub fn draw(&self) {
        self.bind();
        for first in (0..self.index_count).step_by(BATCH as usize) {
            let count = BATCH.min(self.index_count - first);
            // SAFETY: the range lies in the index buffer, whose contents were checked on upload.
            unsafe {
                self.gl
                    .api()
                    .draw_elements(self.primitive, count, glow::UNSIGNED_INT, 4 * first);
                if count == BATCH {
                    self.gl.api().flush();
                }
            }
        }
    }

    /// Runs the shaders on one vertex alone.
    pub fn draw_point(&self, vertex: usize) {
        assert!(vertex < self.vertex_count);
        self.bind();
        // SAFETY: the vertex was just checked.
        unsafe { self.gl.api().draw_arrays(glow::POINTS, vertex as i32, 1) }
    }
}

impl Drop for Geometry {
    fn drop(&mut self) {
        let buffers = self.attributes.into_iter().chain([self.indices]).flatten();
        // SAFETY: these objects are ours, and are not used again.
        unsafe {
            self.gl.api().delete_vertex_array(self.array);
            buffers.for_each(|buffer| self.gl.api().delete_buffer(buffer));
        }
    }
}
