//! Cuts a polygon into triangles that keep its outline.

use anyhow::{Context, Result};
use earcut::Earcut;
use envbump::math::{Face, Vec3};

use super::Mesh;

impl Mesh {
    /// Adds a polygon by its vertex numbers. Fewer than three corners add nothing.
    pub(super) fn add_polygon(&mut self, corners: &[u32]) -> Result<()> {
        if corners.len() <= 3 {
            self.triangles.extend(<[u32; 3]>::try_from(corners));
            return Ok(());
        }
        let point = |&index: &u32| {
            let position = self.positions.get(index as usize);
            position
                .map(|&position| Vec3::from(position))
                .with_context(|| {
                    format!(
                        "a face uses vertex {index}, but there are only {}",
                        self.positions.len()
                    )
                })
        };
        let points: Vec<Vec3> = corners.iter().map(point).collect::<Result<_>>()?;
        self.triangles
            .extend(cut(&points).iter().map(|cut| cut.map(|i| corners[i])));
        Ok(())
    }
}

fn cut(points: &[Vec3]) -> Vec<[usize; 3]> {
    let area = |[a, b, c]: [usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]);
    let fan: Vec<_> = (2..points.len()).map(|last| [0, last - 1, last]).collect();
    let normal = fan
        .iter()
        .fold(Vec3::ZERO, |sum, &triangle| sum + area(triangle));
    let backwards = |triangle| area(triangle).dot(normal) < 0.0;
    if !normal.length().is_normal() || !fan.iter().copied().any(backwards) {
        return fan;
    }

    // The fan would fill a notch. Clip ears instead, in the plane that shows the most of it.
    let [_, across, down] = Face::hit_by(normal).axes();
    let flat = points
        .iter()
        .map(|point| [across, down].map(|axis| f64::from(point.dot(axis))));
    let mut ears: Vec<usize> = Vec::new();
    Earcut::new().earcut(flat, &[], &mut ears);
    let forwards = |&[a, b, c]: &[usize; 3]| {
        if backwards([a, b, c]) {
            [a, c, b]
        } else {
            [a, b, c]
        }
    };
    ears.as_chunks().0.iter().map(forwards).collect()
}
