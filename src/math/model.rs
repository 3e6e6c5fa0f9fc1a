//! Matrices that place an object in the world.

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

/// The tutorial's rotation: turns by **minus** `degrees` about `axis`, which is clockwise when
/// the axis points at you. `glRotate(θ, axis)` is `rotate(-θ, axis)`.
///
/// # Derivation
///
/// Let u be the unit axis. Split a point p into a part along the axis, (u·p) u, and the rest,
/// p − (u·p) u. The first part stays. The rest goes round a circle, on which u × p lies a quarter
/// turn ahead, counter-clockwise. Going clockwise by θ therefore gives
///
/// ```text
/// p′ = (u·p) u + cos θ (p − (u·p) u) − sin θ (u × p)
///    = cos θ p + (1 − cos θ) (u·p) u − sin θ (u × p)
/// ```
///
/// Each of the three terms is a matrix times p:
///
/// ```text
///           | 1 0 0 |                 | xx xy xz |           |  0 −z  y |
/// R = cos θ | 0 1 0 | + (1 − cos θ)   | xy yy yz |  − sin θ  |  z  0 −x |
///           | 0 0 1 |                 | xz yz zz |           | −y  x  0 |
/// ```
///
/// Only the last term changes under a transpose, and only in sign. So these rows are
/// `glRotate`'s columns, and that is why the tutorial turns backwards.
///
/// A zero axis is left alone, as in the tutorial. Only the first term remains, and the result is
/// a scale by cos θ.
///
/// ```
/// use envbump::math::{Vec3, rotate};
///
/// // glRotate would take +x to +y.
/// let turned = rotate(90.0, Vec3::Z).transform_point(Vec3::X);
/// assert!((turned - -Vec3::Y).length() < 1e-6);
/// ```
#[rustfmt::skip]
#[doc(alias("makeRotateMatrix", "glRotate"))]
pub fn rotate(degrees: f32, axis: Vec3) -> Mat4 {
    let Vec3 { x, y, z } = axis.unit();
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    let (sin, cos) = (sin as f32, cos as f32);
    let along = 1.0 - cos;
    Mat4::from_rows([
        [along * x * x + cos,      along * x * y + sin * z,  along * x * z - sin * y,  0.0],
        [along * x * y - sin * z,  along * y * y + cos,      along * y * z + sin * x,  0.0],
        [along * x * z + sin * y,  along * y * z - sin * x,  along * z * z + cos,      0.0],
        [0.0,                      0.0,                      0.0,                      1.0],
    ])
}

/// Stretches each axis by its factor, like `glScale`.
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
#[doc(alias("gl_NormalMatrix"))]
pub fn normal_matrix(model: Mat4) -> Mat4 {
    let [a, b, c, _] = model.rows.map(Vec3::xyz);
    let over_determinant = match a.dot(b.cross(c)) {
        0.0 => 1.0,
        determinant => 1.0 / determinant,
    };
    Mat4::from_rows([
        (over_determinant * b.cross(c)).extend(0.0),
        (over_determinant * c.cross(a)).extend(0.0),
        (over_determinant * a.cross(b)).extend(0.0),
        [0.0, 0.0, 0.0, 1.0],
    ])
}
