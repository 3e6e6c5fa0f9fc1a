//! From the world to the eye, to clip space and to the window.

use super::matrix::Mat4;
use super::vector::Vec3;

/// The view from `eye` towards `target`, like `gluLookAt`. `up_hint` says roughly which way is
/// up, and must not lie along the line of sight.
///
/// # Derivation
///
/// The camera has three unit axes: right, up and back. A point's coordinate along one of them is
/// the dot product of that axis with the point's offset from the eye:
/// axis·(p − eye) = axis·p − axis·eye. That is one row of the matrix.
///
/// ```
/// use envbump::math::{Vec3, look_at};
///
/// // The target ends up straight ahead, on the camera's −z axis.
/// let view = look_at(Vec3::new(3.0, 0.0, 4.0), Vec3::ZERO, Vec3::Y);
/// assert!((view.transform_point(Vec3::ZERO) - Vec3::new(0.0, 0.0, -5.0)).length() < 1e-6);
/// ```
#[rustfmt::skip]
#[doc(alias("buildLookAtMatrix", "gluLookAt"))]
pub fn look_at(eye: Vec3, target: Vec3, up_hint: Vec3) -> Mat4 {
    let back = (eye - target).unit();
    let right = up_hint.cross(back).unit();
    let up = back.cross(right);
    Mat4::from_rows([
        [right.x, right.y, right.z, -right.dot(eye)],
        [up.x,    up.y,    up.z,    -up.dot(eye)   ],
        [back.x,  back.y,  back.z,  -back.dot(eye) ],
        [0.0,     0.0,     0.0,     1.0            ],
    ])
}

/// The projection for a vertical field of view in degrees, like `gluPerspective`. `aspect` is
/// width over height; `near` and `far` are positive distances.
///
/// # Derivation
///
/// Things look smaller in proportion to their distance, −z. A matrix cannot divide, so the last
/// row copies −z into w, and the GPU divides by w afterwards.
///
/// The top edge of the view is where y / −z = tan(fov / 2). It must land on 1, so y is scaled by
/// the cotangent, and x by the cotangent over the aspect.
///
/// Depth becomes (A z + B) / −z. Asking for −1 at z = −near and +1 at z = −far gives
/// A = −(far + near) / (far − near) and B = −2 near far / (far − near).
///
/// ```
/// use envbump::math::perspective;
///
/// // With 90°, a point as high as it is far lies on the top edge.
/// let [_, y, z, w] = perspective(90.0, 1.0, 1.0, 50.0) * [0.0, 1.0, -1.0, 1.0];
/// assert!((y / w - 1.0).abs() < 1e-6 && (z / w + 1.0).abs() < 1e-6);
/// ```
#[rustfmt::skip]
#[doc(alias("buildPerspectiveMatrix", "gluPerspective"))]
pub fn perspective(fov_degrees: f32, aspect: f32, near: f32, far: f32) -> Mat4 {
    // The original samples work in doubles here, and round once.
    let [fov, aspect, near, far] = [fov_degrees, aspect, near, far].map(f64::from);
    let cot = 1.0 / (fov / 2.0).to_radians().tan();
    let a = -(far + near) / (far - near);
    let b = -2.0 * near * far / (far - near);
    let rows = [
        [cot / aspect, 0.0,  0.0, 0.0],
        [0.0,          cot,  0.0, 0.0],
        [0.0,          0.0,  a,   b  ],
        [0.0,          0.0, -1.0, 0.0],
    ];
    Mat4::from_rows(rows.map(|row| row.map(|entry| entry as f32)))
}

/// What the GPU does after the vertex shader: divides by w, then stretches −1 to 1 over the
/// picture.
///
/// x and y are in pixels from the **top** left corner, as in a picture file (`gl_FragCoord`
/// counts from the bottom). The first pixel's centre is (0.5, 0.5). z is the depth: 0 on the near
/// plane and 1 on the far one.
///
/// ```
/// use envbump::math::{Vec3, to_window};
///
/// assert_eq!(to_window([-2.0, 2.0, 0.0, 2.0], 640.0, 480.0), Vec3::new(0.0, 0.0, 0.5));
/// ```
pub fn to_window([x, y, z, w]: [f32; 4], width: f32, height: f32) -> Vec3 {
    Vec3::new(
        (1.0 + x / w) / 2.0 * width,
        (1.0 - y / w) / 2.0 * height,
        (1.0 + z / w) / 2.0,
    )
}
