//! The fixed geometry of NVIDIA's samples.
//!
//! They draw quads, and GL leaves the choice of diagonal to the driver. It shows wherever a value
//! is worked out per vertex, so each list of triangles here is cut as Mesa cuts the original.

use std::f32::consts::PI;

use envbump::math::{Face, Mat4, Vec3, scale};

use crate::mesh::Mesh;

/// The sky is a cube that reaches this far from the origin.
pub const SKY_REACH: f32 = 8.0;

pub fn sky_model() -> Mat4 {
    scale([SKY_REACH; 3].into())
}

const WHOLE_QUAD: [[u32; 3]; 2] = [[0, 1, 2], [0, 2, 3]];
/// Mesa takes the other diagonal once any corner of a batch is out of view.
const CLIPPED_QUAD: [[u32; 3]; 2] = [[0, 1, 3], [1, 2, 3]];

fn quads(count: u32, cut: [[u32; 3]; 2]) -> Vec<[u32; 3]> {
    (0..count)
        .flat_map(|quad| cut.map(|triangle| triangle.map(|corner| 4 * quad + corner)))
        .collect()
}

/// The cube with corners ±1: four vertices to a face, from +X to -Z.
pub fn sky() -> Mesh {
    let corners = |face: Face| {
        let (axis, side) = (face as usize / 2, [1.0, -1.0][face as usize % 2]);
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|[a, b]| [[side, a, b], [a, side, b], [a, b, side]][axis])
    };
    let positions = Face::ALL.into_iter().flat_map(corners).collect();
    Mesh {
        positions,
        triangles: quads(6, CLIPPED_QUAD),
        ..Mesh::default()
    }
}

/// The outline of each quad of [`sky`]. Its wireframe shows no diagonals.
pub fn sky_edges() -> Vec<[u32; 2]> {
    (0..24)
        .map(|corner| [corner, corner / 4 * 4 + (corner + 1) % 4])
        .collect()
}

/// A normal, a tangent, and four corners as x, y, z, u, v.
type Wall = ([i8; 3], [i8; 3], [[i8; 5]; 4]);

#[rustfmt::skip]
const ROOM: [Wall; 6] = [
    ([ 0,  0,  1], [1, 0,  0], [[-7, -7,  0, 0, 0], [ 7, -7,  0, 1, 0], [ 7,  7,  0, 1, 1], [-7,  7,  0, 0, 1]]), // back
    ([ 0,  1,  0], [1, 0,  0], [[-7, -7, 14, 0, 0], [ 7, -7, 14, 1, 0], [ 7, -7,  0, 1, 1], [-7, -7,  0, 0, 1]]), // floor
    ([ 0, -1,  0], [1, 0,  0], [[-7,  7,  0, 0, 0], [ 7,  7,  0, 1, 0], [ 7,  7, 14, 1, 1], [-7,  7, 14, 0, 1]]), // ceiling
    ([ 1,  0,  0], [0, 0, -1], [[-7, -7,  0, 1, 0], [-7,  7,  0, 1, 1], [-7,  7, 14, 0, 1], [-7, -7, 14, 0, 0]]), // left
    ([-1,  0,  0], [0, 0,  1], [[ 7, -7,  0, 0, 0], [ 7, -7, 14, 1, 0], [ 7,  7, 14, 1, 1], [ 7,  7,  0, 0, 1]]), // right
    ([ 0,  0, -1], [1, 0,  0], [[-7, -7, 14, 0, 1], [-7,  7, 14, 0, 0], [ 7,  7, 14, 1, 0], [ 7, -7, 14, 1, 1]]), // front
];

pub fn wall() -> Mesh {
    walls(&ROOM[..1], WHOLE_QUAD)
}

pub fn clipped_wall() -> Mesh {
    walls(&ROOM[..1], CLIPPED_QUAD)
}

pub fn room() -> Mesh {
    walls(&ROOM, CLIPPED_QUAD)
}

fn walls(walls: &[Wall], cut: [[u32; 3]; 2]) -> Mesh {
    let mut mesh = Mesh {
        triangles: quads(walls.len() as u32, cut),
        ..Mesh::default()
    };
    for (normal, tangent, corners) in walls {
        for [x, y, z, u, v] in corners.map(|corner| corner.map(f32::from)) {
            mesh.positions.push([x, y, z]);
            mesh.uvs.push([u, v]);
            mesh.normals.push(normal.map(f32::from));
            mesh.tangents
                .push(Vec3::from(tangent.map(f32::from)).extend(1.0));
        }
    }
    mesh
}

/// A flat grid over the unit square, which the vertex shader rolls into a torus.
pub fn torus_parameters() -> Mesh {
    lattice(40, 20, |around_ring, around_tube| {
        [around_ring, around_tube, 0.0]
    })
}

/// GLUT's solid sphere of radius 0.4, with 12 slices and 12 stacks and its poles on z.
pub fn light_marker() -> Mesh {
    lattice(12, 12, |stack, slice| {
        let ((sin_down, cos_down), (sin_round, cos_round)) =
            ((PI * stack).sin_cos(), (2.0 * PI * slice).sin_cos());
        (0.4 * Vec3::new(sin_down * cos_round, sin_down * sin_round, cos_down)).into()
    })
}

/// Quad strips over a function of two fractions.
fn lattice(strips: u32, cells: u32, position: impl Fn(f32, f32) -> [f32; 3]) -> Mesh {
    let mut mesh = Mesh::default();
    for strip in 0..=strips {
        for cell in 0..=cells {
            mesh.positions.push(position(
                strip as f32 * (strips as f32).recip(),
                cell as f32 * (cells as f32).recip(),
            ));
            if strip < strips && cell < cells {
                let here = strip * (cells + 1) + cell;
                let beside = here + cells + 1;
                mesh.triangles
                    .extend([[here, beside, beside + 1], [here + 1, here, beside + 1]]);
            }
        }
    }
    mesh
}
