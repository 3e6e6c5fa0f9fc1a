//! Makes the normals and texture coordinates that a file leaves out.

use std::collections::HashMap;

use envbump::math::{Face, Vec3};

use super::Mesh;

/// Faces that meet at more than about 50° keep a sharp edge.
const COS_CREASE: f32 = 0.64;

pub fn is_direction(vector: Vec3) -> bool {
    vector.length().is_normal()
}

/// Gives each corner the mean normal of the faces that meet smoothly there.
/// `place` brings positions to a size at which their products neither overflow nor vanish.
pub fn normals(mesh: &mut Mesh, place: impl Fn([f32; 3]) -> Vec3) {
    let usable = |normal: [f32; 3]| is_direction(normal.into());
    if !mesh.normals.is_empty() && mesh.normals.iter().all(|&normal| usable(normal)) {
        return;
    }
    let mut fans = Fans::new(&mesh.positions);
    let mut fan_of_corner = Vec::with_capacity(3 * mesh.triangles.len());
    for triangle in &mesh.triangles {
        let corners = triangle.map(|index| place(mesh.positions[index as usize]));
        let normal = face_normal(corners);
        for (i, &vertex) in triangle.iter().enumerate() {
            let [a, b] = [1, 2].map(|step| (corners[(i + step) % 3] - corners[i]).unit());
            // Weighting by angle makes the mean independent of how the surface was cut up.
            fan_of_corner.push(fans.add(vertex, normal, a.dot(b).clamp(-1.0, 1.0).acos()));
        }
    }
    fill(
        mesh,
        |mesh| &mut mesh.normals,
        usable,
        |corner| {
            let mean = fans.fans[fan_of_corner[corner] as usize].sum;
            if is_direction(mean) { mean.unit() } else { Vec3::Z }.into()
        },
    );
}

fn face_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).unit()
}

/// The faces around each point, grouped by the way they face.
struct Fans {
    point_of_vertex: Vec<u32>,
    newest_at_point: Vec<Option<u32>>,
    fans: Vec<Fan>,
}

struct Fan {
    first_normal: Vec3,
    sum: Vec3,
    older_at_point: Option<u32>,
}

impl Fans {
    /// Vertices at one position count as one point, since files split them at seams.
    fn new(positions: &[[f32; 3]]) -> Self {
        let mut points = HashMap::new();
        let point_of = |position: &[f32; 3]| {
            let next = points.len() as u32;
            // Adding zero turns -0 into 0.
            *points.entry(position.map(|value| (value + 0.0).to_bits())).or_insert(next)
        };
        let point_of_vertex = positions.iter().map(point_of).collect();
        Self { point_of_vertex, newest_at_point: vec![None; points.len()], fans: Vec::new() }
    }

    /// Adds a face at a vertex, and returns the fan that it joined.
    fn add(&mut self, vertex: u32, normal: Vec3, weight: f32) -> u32 {
        let newest = &mut self.newest_at_point[self.point_of_vertex[vertex as usize] as usize];
        let mut candidate = *newest;
        while let Some(index) = candidate {
            let fan = &mut self.fans[index as usize];
            if normal == Vec3::ZERO || fan.first_normal.dot(normal) > COS_CREASE {
                fan.sum = fan.sum + weight * normal;
                return index;
            }
            candidate = fan.older_at_point;
        }
        let index = self.fans.len() as u32;
        let older_at_point = newest.replace(index);
        self.fans.push(Fan { first_normal: normal, sum: weight * normal, older_at_point });
        index
    }
}

/// Projects each triangle onto the side of a box that it faces, one repeat to two units.
pub fn uvs(mesh: &mut Mesh, place: impl Fn([f32; 3]) -> Vec3) {
    // A model with its own picture may well use a single texel of it.
    if mesh.maps.colour.is_none() && mesh.uvs.windows(2).all(|pair| pair[0] == pair[1]) {
        mesh.uvs.clear();
    }
    let usable = |uv: [f32; 2]| uv.iter().all(|value| value.is_finite());
    if !mesh.uvs.is_empty() && mesh.uvs.iter().all(|&uv| usable(uv)) {
        return;
    }
    let project = |triangle: &[u32; 3]| {
        let corners = triangle.map(|index| place(mesh.positions[index as usize]));
        let [_, across, down] = Face::hit_by(face_normal(corners)).axes();
        corners.map(|corner| [across, down].map(|axis| (corner.dot(axis) + 1.0) / 2.0))
    };
    let projected: Vec<_> = mesh.triangles.iter().flat_map(project).collect();
    fill(mesh, |mesh| &mut mesh.uvs, usable, |corner| projected[corner]);
}

/// Sets an attribute from values per triangle corner, wherever it is not yet `usable`.
///
/// A vertex keeps its number and takes the first value that reaches it. Each further value makes
/// a copy of the vertex.
pub fn fill<const N: usize>(
    mesh: &mut Mesh,
    attribute: fn(&mut Mesh) -> &mut Vec<[f32; N]>,
    usable: impl Fn([f32; N]) -> bool,
    value_at_corner: impl Fn(usize) -> [f32; N],
) {
    let mut values = std::mem::take(attribute(mesh));
    values.resize(mesh.positions.len(), [f32::NAN; N]);
    let given: Vec<bool> = values.iter().map(|&value| usable(value)).collect();
    let mut copies = HashMap::new();
    for corner in 0..3 * mesh.triangles.len() {
        let vertex = mesh.triangles.as_flattened()[corner] as usize;
        let value = value_at_corner(corner);
        if given[vertex] || values[vertex] == value {
            continue;
        }
        if !usable(values[vertex]) {
            values[vertex] = value;
            continue;
        }
        let copy = *copies.entry((vertex, value.map(f32::to_bits))).or_insert_with(|| {
            values.push(value);
            copy_vertex(mesh, vertex)
        });
        mesh.triangles.as_flattened_mut()[corner] = copy;
    }
    *attribute(mesh) = values;
}

fn copy_vertex(mesh: &mut Mesh, vertex: usize) -> u32 {
    mesh.positions.push(mesh.positions[vertex]);
    mesh.normals.extend(mesh.normals.get(vertex).copied());
    mesh.uvs.extend(mesh.uvs.get(vertex).copied());
    mesh.tangents.extend(mesh.tangents.get(vertex).copied());
    mesh.positions.len() as u32 - 1
}
