//! The 4×4 matrix and its product.

use std::array::from_fn;
use std::ops::Mul;

use super::vector::Vec3;

/// Sixteen floats in rows.
///
/// The first three columns say where the x, y and z axes go, and the fourth where the origin
/// goes. Counted flat, the translation is in elements 3, 7 and 11.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mat4 {
    /// `rows[i][j]` is the entry in row `i` and column `j`.
    pub rows: [[f32; 4]; 4],
}

impl Mat4 {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::from_rows([
        [1.0, 0.0, 0.0, 0.0],
        [0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, 1.0, 0.0],
        [0.0, 0.0, 0.0, 1.0],
    ]);

    /// The matrix with these rows, top first.
    pub const fn from_rows(rows: [[f32; 4]; 4]) -> Self {
        Self { rows }
    }

    /// Rows become columns. For a rotation this is also the inverse.
    pub fn transpose(self) -> Self {
        Self::from_rows(from_fn(|i| from_fn(|j| self.rows[j][i])))
    }

    /// Where a point goes: `(M · (point, 1)).xyz`. There is no division by w.
    pub fn transform_point(self, point: Vec3) -> Vec3 {
        Vec3::xyz(self * point.extend(1.0))
    }

    /// Where a direction goes: `(M · (direction, 0)).xyz`, or `mat3(M) * direction` in GLSL.
    pub fn transform_direction(self, direction: Vec3) -> Vec3 {
        Vec3::xyz(self * direction.extend(0.0))
    }
}

/// The one matrix that does `first` and then `second`. It is also written `second * first`.
///
/// Column j of `first` is where `first` takes axis j. Sending that column through `second` gives
/// column j of the product, so entry (i, j) is row i of `second` dotted with column j of `first`.
///
/// The order matters:
///
/// ```
/// use envbump::math::{Vec3, multiply, rotate, translate};
///
/// let (shift, turn) = (translate(Vec3::X), rotate(90.0, Vec3::Y));
/// let spun_in_place = multiply(shift, turn).transform_point(Vec3::ZERO);
/// let swung_around = multiply(turn, shift).transform_point(Vec3::ZERO);
/// assert!((spun_in_place - Vec3::X).length() < 1e-6);
/// assert!((swung_around - Vec3::Z).length() < 1e-6);
/// ```
#[doc(alias("multMatrix", "glMultMatrix"))]
pub fn multiply(second: Mat4, first: Mat4) -> Mat4 {
    let mut product = Mat4::from_rows([[0.0; 4]; 4]);
    for i in 0..4 {
        for j in 0..4 {
            for k in 0..4 {
                product.rows[i][j] += second.rows[i][k] * first.rows[k][j];
            }
        }
    }
    product
}

impl Mul for Mat4 {
    type Output = Self;
    fn mul(self, first: Self) -> Self {
        multiply(self, first)
    }
}

impl Mul<[f32; 4]> for Mat4 {
    type Output = [f32; 4];
    fn mul(self, column: [f32; 4]) -> [f32; 4] {
        let [x, y, z, w] = column;
        self.rows
            .map(|row| row[0] * x + row[1] * y + row[2] * z + row[3] * w)
    }
}
