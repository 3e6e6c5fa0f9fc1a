//! Between directions and the six faces of a cube map.

use std::fmt;

use super::vector::Vec3;

/// One face of a cube map. `face as usize` counts in OpenGL's order.
///
/// A place on a face is `[s, t]`, each from 0 to 1: s runs to the right along a row of the stored
/// picture, and t runs down from its first row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Face {
    PositiveX,
    NegativeX,
    PositiveY,
    NegativeY,
    PositiveZ,
    NegativeZ,
}

impl Face {
    /// The faces in OpenGL's order.
    pub const ALL: [Self; 6] = [
        Self::PositiveX,
        Self::NegativeX,
        Self::PositiveY,
        Self::NegativeY,
        Self::PositiveZ,
        Self::NegativeZ,
    ];

    /// The direction of the face's centre, then the directions in which s and t grow.
    ///
    /// These are the axes of a left-handed world, so a right-handed camera inside the cube sees
    /// each stored picture mirrored.
    #[rustfmt::skip]
    pub fn axes(self) -> [Vec3; 3] {
        let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
        match self {
            Self::PositiveX => [ x, -z, -y],
            Self::NegativeX => [-x,  z, -y],
            Self::PositiveY => [ y,  x,  z],
            Self::NegativeY => [-y,  x, -z],
            Self::PositiveZ => [ z,  x, -y],
            Self::NegativeZ => [-z, -x, -y],
        }
    }

    /// The face that a ray from the centre hits: the one of its largest component.
    ///
    /// ```
    /// use envbump::math::{Face, Vec3};
    ///
    /// let direction = Vec3::new(1.0, -4.0, 2.0);
    /// assert_eq!(Face::hit_by(direction), Face::NegativeY);
    /// assert_eq!(Face::NegativeY.place_of(direction), [0.625, 0.25]);
    /// ```
    pub fn hit_by(direction: Vec3) -> Self {
        let Vec3 { x, y, z } = direction;
        let (component, positive, negative) = if z.abs() >= x.abs().max(y.abs()) {
            (z, Self::PositiveZ, Self::NegativeZ)
        } else if y.abs() >= x.abs() {
            (y, Self::PositiveY, Self::NegativeY)
        } else {
            (x, Self::PositiveX, Self::NegativeX)
        };
        if component < 0.0 { negative } else { positive }
    }

    /// Where a ray from the centre meets this face's plane. The division cancels the ray's
    /// length, so a lookup needs no unit vector.
    pub fn place_of(self, direction: Vec3) -> [f32; 2] {
        let [centre, s_axis, t_axis] = self.axes();
        let largest = direction.dot(centre);
        let s = (1.0 + direction.dot(s_axis) / largest) / 2.0;
        let t = (1.0 + direction.dot(t_axis) / largest) / 2.0;
        [s, t]
    }

    /// The ray to a place on this face: the inverse of [`place_of`](Self::place_of).
    pub fn direction_to(self, [s, t]: [f32; 2]) -> Vec3 {
        let [centre, s_axis, t_axis] = self.axes();
        centre + (2.0 * s - 1.0) * s_axis + (2.0 * t - 1.0) * t_axis
    }
}

impl fmt::Display for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(["+X", "-X", "+Y", "-Y", "+Z", "-Z"][*self as usize])
    }
}
