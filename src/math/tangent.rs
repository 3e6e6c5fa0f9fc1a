//! How a texture lies on a triangle.

use super::vector::Vec3;

/// A triangle's tangent: the unit direction in which u grows while v stays the same. It is zero if
/// the UVs enclose no area. With u and v exchanged, this gives the direction in which v grows.
///
/// # Derivation
///
/// Let a unit of u move a point by T, and a unit of v by B. The two edges from the first corner are
/// then e₁ = Δu₁ T + Δv₁ B and e₂ = Δu₂ T + Δv₂ B. B drops out of Δv₂ e₁ − Δv₁ e₂, which leaves
/// (Δu₁ Δv₂ − Δu₂ Δv₁) T.
///
/// ```
/// use envbump::math::{Vec3, uv_tangent};
///
/// // The picture lies on its side, so u grows upwards.
/// let corners = [Vec3::ZERO, Vec3::X, Vec3::Y];
/// assert_eq!(uv_tangent(corners, [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0]]), Vec3::Y);
/// ```
pub fn uv_tangent(corners: [Vec3; 3], uvs: [[f32; 2]; 3]) -> Vec3 {
    let edge1 = corners[1] - corners[0];
    let edge2 = corners[2] - corners[0];
    let du1 = uvs[1][0] - uvs[0][0];
    let dv1 = uvs[1][1] - uvs[0][1];
    let du2 = uvs[2][0] - uvs[0][0];
    let dv2 = uvs[2][1] - uvs[0][1];
    let determinant = du1 * dv2 - du2 * dv1;
    if determinant == 0.0 {
        return Vec3::ZERO;
    }
    let tangent = (1.0 / determinant) * (dv2 * edge1 - dv1 * edge2);
    tangent.unit()
}
