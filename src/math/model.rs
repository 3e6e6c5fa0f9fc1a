//! Matrices that place an object in the world. Its turns are in `rotation.rs`.

use super::matrix::Mat4;
use super::vector::Vec3;

/// Moves points by `offset`, like `glTranslate`.
///
/// The fourth column is multiplied by w. A point has w = 1 and gains the offset; a direction has
/// w = 0 and does not.
///
/// ```
/// use envbump::math::{Vec3, translate};
///
/// let shift = translate(Vec3::new(1.0, 2.0, 3.0));
/// assert_eq!(shift.transform_point(Vec3::X), Vec3::new(2.0, 2.0, 3.0));
/// assert_eq!(shift.transform_direction(Vec3::X), Vec3::X);
/// ```
#[rustfmt::skip]
#[doc(alias("makeTranslateMatrix", "glTranslate"))]
pub fn translate(offset: Vec3) -> Mat4 {
    let Vec3 { x, y, z } = offset;
    Mat4::from_rows([
        [1.0, 0.0, 0.0, x  ],
        [0.0, 1.0, 0.0, y  ],
        [0.0, 0.0, 1.0, z  ],
        [0.0, 0.0, 0.0, 1.0],
    ])
}

/// Multiplies each coordinate by its factor, like `glScale`.
///
/// ```
/// use envbump::math::{Vec3, scale};
///
/// let stretched = scale(Vec3::new(2.0, 3.0, 4.0)).transform_point(Vec3::Y);
/// assert_eq!(stretched, Vec3::new(0.0, 3.0, 0.0));
/// ```
#[rustfmt::skip]
#[doc(alias("glScale"))]
pub fn scale(factors: Vec3) -> Mat4 {
    let Vec3 { x, y, z } = factors;
    Mat4::from_rows([
        [x,   0.0, 0.0, 0.0],
        [0.0, y,   0.0, 0.0],
        [0.0, 0.0, z,   0.0],
        [0.0, 0.0, 0.0, 1.0],
    ])
}

/// The matrix that carries normals when `model` carries the surface: the inverse transpose of
/// its upper-left 3×3, like `gl_NormalMatrix`.
///
/// # Derivation
///
/// A normal n is perpendicular to every tangent t. Tangents become M t, so normals must become
/// G n with (G n)·(M t) = n·t, which asks for Gᵀ M = 1. If M has rows a, b and c, then b × c is
/// perpendicular to b and c, and its dot product with a is the determinant. So the rows of G are
/// b × c, c × a and a × b, over the determinant.
///
/// For a rotation G = M, which is why the tutorials get away with M. A matrix that flattens
/// space has no inverse; the division is then left out.
///
/// ```
/// use envbump::math::{Vec3, normal_matrix, scale};
///
/// // A slope stretched sideways gets flatter, so its normal leans less.
/// let stretch = scale(Vec3::new(2.0, 1.0, 1.0));
/// let normal = normal_matrix(stretch).transform_direction(Vec3::new(1.0, 1.0, 0.0));
/// assert_eq!(normal, Vec3::new(0.5, 1.0, 0.0));
/// ```
#[rustfmt::skip]
#[doc(alias("gl_NormalMatrix"))]
pub fn normal_matrix(model: Mat4) -> Mat4 {
    let a = Vec3::xyz(model.rows[0]);
    let b = Vec3::xyz(model.rows[1]);
    let c = Vec3::xyz(model.rows[2]);
    let determinant = a.dot(b.cross(c));
    let k = if determinant == 0.0 { 1.0 } else { 1.0 / determinant };
    Mat4::from_rows([
        (k * b.cross(c)).extend(0.0),
        (k * c.cross(a)).extend(0.0),
        (k * a.cross(b)).extend(0.0),
        [0.0, 0.0, 0.0, 1.0],
    ])
}
