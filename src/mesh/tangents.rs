//! Tangents by MikkTSpace, the convention that normal maps are baked against.

use bevy_mikktspace::{Geometry, TangentSpace, generate_tangents};
use envbump::math::{Face, Vec3};

use super::Mesh;
use super::complete::{fill, is_direction};

/// Keeps the file's tangents and makes the others. Normals and UVs must be there.
pub fn complete(mesh: &mut Mesh) {
    if !mesh.tangents.is_empty() && mesh.tangents.iter().all(|&tangent| usable(tangent)) {
        return;
    }
    let mut corners = Corners { mesh, tangents: vec![[0.0; 4]; 3 * mesh.triangles.len()] };
    // The error type has no values.
    let _ = generate_tangents(&mut corners);
    let tangents = corners.tangents;
    fill(mesh, |mesh| &mut mesh.tangents, usable, |corner, _| tangents[corner]);
}

fn usable(tangent: [f32; 4]) -> bool {
    is_direction(Vec3::xyz(tangent)) && tangent[3].is_normal()
}

struct Corners<'a> {
    mesh: &'a Mesh,
    tangents: Vec<[f32; 4]>,
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.mesh.triangles[face][corner] as usize
    }
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.positions[self.vertex(face, corner)]
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        Vec3::from(self.mesh.normals[self.vertex(face, corner)]).unit().into()
    }

    /// MikkTSpace counts v up the picture.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let [u, v] = self.mesh.uvs[self.vertex(face, corner)];
        [u, -v]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let normal = Vec3::from(self.normal(face, corner));
        let lies_in_surface =
            |&tangent: &[f32; 4]| usable(tangent) && Vec3::xyz(tangent).dot(normal).abs() < 0.5;
        // Collapsed UVs define no tangent. Any perpendicular then gives a sound frame.
        let any = || Face::hit_by(normal).axes()[2].cross(-normal).unit().extend(1.0);
        let made = space.map(|space| space.tangent_encoded()).filter(lies_in_surface);
        self.tangents[3 * face + corner] = made.unwrap_or_else(any);
    }
}
