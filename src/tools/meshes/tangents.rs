//! Tangents by MikkTSpace, the convention that normal maps are baked against.

use bevy_mikktspace::{Geometry, TangentSpace, generate_tangents};
use envbump::math::{Face, Vec3};

use super::Mesh;
use super::complete::{fill, is_direction, weld};

/// MikkTSpace takes quadratic time in the triangles around a point. Where there are more than
/// this, as at the hub of a disc, each gets its tangents by itself.
const CROWD: u32 = 256;

/// Keeps the file's tangents and makes the others. Normals and UVs must be there.
pub fn complete(mesh: &mut Mesh) {
    if !mesh.tangents.is_empty() && mesh.tangents.iter().all(|&tangent| usable(tangent)) {
        return;
    }
    let mut tangents = vec![[0.0; 4]; 3 * mesh.triangles.len()];
    let (crowded, others) = by_crowding(mesh);
    for faces in crowded
        .chunks(1)
        .chain([&others[..]])
        .filter(|faces| !faces.is_empty())
    {
        // The error type has no values.
        let _ = generate_tangents(&mut Corners {
            mesh,
            faces,
            tangents: &mut tangents,
        });
    }
    fill(
        mesh,
        |mesh| &mut mesh.tangents,
        usable,
        |corner, _| tangents[corner],
    );
}

/// The triangles that touch a crowded point, and the others.
fn by_crowding(mesh: &Mesh) -> (Vec<usize>, Vec<usize>) {
    let point_of_vertex = weld(&mesh.positions);
    let point = |vertex: &u32| point_of_vertex[*vertex as usize] as usize;
    let mut corners_at = vec![0u32; mesh.positions.len()];
    mesh.triangles
        .as_flattened()
        .iter()
        .for_each(|vertex| corners_at[point(vertex)] += 1);
    (0..mesh.triangles.len()).partition(|&face| {
        mesh.triangles[face]
            .iter()
            .any(|vertex| corners_at[point(vertex)] > CROWD)
    })
}

fn usable(tangent: [f32; 4]) -> bool {
    is_direction(Vec3::xyz(tangent)) && tangent[3].is_normal()
}

struct Corners<'a> {
    mesh: &'a Mesh,
    /// The triangles to work on.
    faces: &'a [usize],
    tangents: &'a mut [[f32; 4]],
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.mesh.triangles[self.faces[face]][corner] as usize
    }
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.faces.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.positions[self.vertex(face, corner)]
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        Vec3::from(self.mesh.normals[self.vertex(face, corner)])
            .unit()
            .into()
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
        let any = || {
            Face::hit_by(normal).axes()[2]
                .cross(-normal)
                .unit()
                .extend(1.0)
        };
        let made = space
            .map(|space| space.tangent_encoded())
            .filter(lies_in_surface);
        self.tangents[3 * self.faces[face] + corner] = made.unwrap_or_else(any);
    }
}
