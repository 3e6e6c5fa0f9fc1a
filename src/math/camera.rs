//! From the world to the eye, to clip space and to the window.

use super::matrix::Mat4;
use super::vector::Vec3;

/// The inverse of a rigid motion: a turn R and then a shift t, with no scale.
///
/// # Derivation
///
/// The columns of R are orthonormal, so RᵀR is the identity and Rᵀ undoes the turn. Solving
/// q = R p + t for p gives p = Rᵀ q − Rᵀ t.
///
/// ```
/// use envbump::math::{Vec3, rigid_inverse, rotate_z, translate};
///
/// let motion = translate(Vec3::X) * rotate_z(30.0);
/// let there = motion.transform_point(Vec3::Y);
/// assert!((rigid_inverse(motion).transform_point(there) - Vec3::Y).length() < 1e-6);
/// ```
#[rustfmt::skip]
pub fn rigid_inverse(motion: Mat4) -> Mat4 {
    let x_axis = motion.transform_direction(Vec3::X);
    let y_axis = motion.transform_direction(Vec3::Y);
    let z_axis = motion.transform_direction(Vec3::Z);
    let origin = motion.transform_point(Vec3::ZERO);
    Mat4::from_rows([
        [x_axis.x, x_axis.y, x_axis.z, -x_axis.dot(origin)],
        [y_axis.x, y_axis.y, y_axis.z, -y_axis.dot(origin)],
        [z_axis.x, z_axis.y, z_axis.z, -z_axis.dot(origin)],
        [0.0,      0.0,      0.0,      1.0                ],
    ])
}

/// The view from `eye` towards `target`, like `gluLookAt`. `up_hint` says roughly which way is
/// up, and must not lie along the line of sight.
///
/// # Derivation
///
/// The camera has three orthonormal axes: right, up and back. A point's coordinate along one of them is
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

/// The projection that takes a box in front of the camera to the cube from −1 to 1, like `glOrtho`.
/// `near` and `far` are distances along −z.
///
/// Each row moves the middle of the box to 0 and scales its side to 2. The third also changes
/// sign, so that depth grows away from the eye.
///
/// ```
/// use envbump::math::{Vec3, orthographic};
///
/// let projection = orthographic(0.0, 8.0, 0.0, 4.0, 1.0, 3.0);
/// assert_eq!(projection.transform_point(Vec3::new(8.0, 0.0, -3.0)), Vec3::new(1.0, -1.0, 1.0));
/// ```
#[rustfmt::skip]
#[doc(alias("glOrtho"))]
pub fn orthographic(
    left: f32, right: f32, bottom: f32, top: f32, near: f32, far: f32,
) -> Mat4 {
    let width = right - left;
    let height = top - bottom;
    let depth = far - near;
    Mat4::from_rows([
        [2.0 / width, 0.0,           0.0,         -(right + left) / width ],
        [0.0,         2.0 / height,  0.0,         -(top + bottom) / height],
        [0.0,         0.0,          -2.0 / depth, -(far + near) / depth   ],
        [0.0,         0.0,           0.0,          1.0                    ],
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
/// k = 1 / tan(fov / 2), and x by k / aspect.
///
/// Depth becomes (a z + b) / −z. Asking for −1 at z = −near and +1 at z = −far gives
/// a = −(far + near) / (far − near) and b = −2 near far / (far − near).
///
/// ```
/// use envbump::math::perspective;
///
/// // With 90°, a point as high as it is far lies on the top edge.
/// let [_, y, z, w] = perspective(90.0, 1.0, 1.0, 50.0) * [0.0, 1.0, -1.0, 1.0];
/// assert!((y / w - 1.0).abs() < 1e-6 && (z / w + 1.0).abs() < 1e-6);
/// ```
#[doc(alias("buildPerspectiveMatrix", "gluPerspective"))]
pub fn perspective(fov_degrees: f32, aspect: f32, near: f32, far: f32) -> Mat4 {
    // NVIDIA's samples work in doubles here and round once, so this does too.
    let rows = perspective_rows(fov_degrees.into(), aspect.into(), near.into(), far.into());
    Mat4::from_rows(rows.map(|row| row.map(|entry| entry as f32)))
}

#[rustfmt::skip]
fn perspective_rows(
    fov_degrees: f64, aspect: f64, near: f64, far: f64,
) -> [[f64; 4]; 4] {
    let half_fov = fov_degrees.to_radians() / 2.0;
    let k = 1.0 / half_fov.tan();
    let a = -(far + near) / (far - near);
    let b = -2.0 * near * far / (far - near);
    [
        [k / aspect, 0.0,  0.0, 0.0],
        [0.0,        k,    0.0, 0.0],
        [0.0,        0.0,  a,   b  ],
        [0.0,        0.0, -1.0, 0.0],
    ]
}

/// The perspective divide: from clip space to normalised device coordinates (NDC), in which all
/// that the camera sees lies between −1 and 1.
///
/// ```
/// use envbump::math::{Vec3, to_ndc};
///
/// assert_eq!(to_ndc([-2.0, 1.0, 0.0, 2.0]), Vec3::new(-1.0, 0.5, 0.0));
/// ```
pub fn to_ndc(clip: [f32; 4]) -> Vec3 {
    let [x, y, z, w] = clip;
    Vec3::new(x / w, y / w, z / w)
}

/// What the GPU does after the vertex shader: the perspective divide, and then the viewport
/// transform, which spreads −1 to 1 over the picture.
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
pub fn to_window(clip: [f32; 4], width: f32, height: f32) -> Vec3 {
    let ndc = to_ndc(clip);
    let from_left = (1.0 + ndc.x) / 2.0 * width;
    let from_top = (1.0 - ndc.y) / 2.0 * height;
    let depth = (1.0 + ndc.z) / 2.0;
    Vec3::new(from_left, from_top, depth)
}
