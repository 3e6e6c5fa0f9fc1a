//! Cuts polygons and strips into triangles.

use anyhow::{Result, ensure};
use earcut::Earcut;
use nalgebra::Vector3;

use super::raw::RawMesh;

pub const TOO_FEW_CORNERS: &str = "has fewer than 3 corners, and is left out";

/// Along the polygon's normal, and twice its area long. Corners are taken from the first, so that
/// a polygon far from the origin loses no digits.
pub fn area(corners: usize, position: impl Fn(usize) -> [f64; 3]) -> Vector3<f64> {
    let spoke = |corner| Vector3::from(position(corner)) - Vector3::from(position(0));
    let fan = (2..corners).map(|last| spoke(last - 1).cross(&spoke(last)));
    fan.sum()
}

impl RawMesh {
    /// Adds a triangle strip by its vertex numbers.
    pub fn add_strip(&mut self, corners: &[u32]) {
        for (number, run) in corners.windows(3).enumerate() {
            // Every other triangle of a strip runs the other way round.
            let odd = number % 2;
            self.triangles.push([run[0], run[1 + odd], run[2 - odd]]);
        }
    }

    /// Adds a polygon by its vertex numbers, and keeps its outline. Fewer than three corners add nothing.
    pub fn add_polygon(&mut self, corners: &[u32]) -> Result<()> {
        if corners.len() <= 3 {
            self.triangles.extend(<[u32; 3]>::try_from(corners));
            return Ok(());
        }
        let count = self.positions.len();
        for &index in corners {
            ensure!(
                (index as usize) < count,
                "a face uses vertex {index}, but there are only {count}"
            );
        }
        let position = |vertex: u32| self.positions[vertex as usize];
        let normal = area(corners.len(), |corner| position(corners[corner]));
        let is_backwards =
            |triangle: [u32; 3]| area(3, |corner| position(triangle[corner])).dot(&normal) < 0.0;
        let fan = (2..corners.len()).map(|last| [corners[0], corners[last - 1], corners[last]]);
        if !normal.norm().is_normal() || !fan.clone().any(is_backwards) {
            self.triangles.extend(fan);
            return Ok(());
        }

        // The fan would fill a notch. Clip ears instead, in the plane that shows the most of it.
        let hidden_axis = normal.iamax();
        let flatten = |&vertex: &u32| [1, 2].map(|step| position(vertex)[(hidden_axis + step) % 3]);
        let mut ears: Vec<usize> = Vec::new();
        Earcut::new().earcut(corners.iter().map(flatten), &[], &mut ears);
        for ear in ears.as_chunks::<3>().0 {
            let mut triangle = ear.map(|corner| corners[corner]);
            if is_backwards(triangle) {
                triangle.swap(1, 2);
            }
            self.triangles.push(triangle);
        }
        Ok(())
    }
}
