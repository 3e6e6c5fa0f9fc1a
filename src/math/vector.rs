//! Points and directions.

use std::ops::{Add, Mul, Neg, Sub};

/// A point or a direction in space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec3 {
    /// To the right.
    pub x: f32,
    /// Up.
    pub y: f32,
    /// Towards the viewer.
    pub z: f32,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// One step along x.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// One step along y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// One step along z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// The vector with these components.
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// Both lengths times the cosine of the angle between the vectors.
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The perpendicular to both, by the right-hand rule. Its length is the area of their
    /// parallelogram.
    ///
    /// ```
    /// # use envbump::math::Vec3;
    /// assert_eq!(Vec3::X.cross(Vec3::Y), Vec3::Z);
    /// ```
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f32 {
        // Squares of very large or very small components only fit a double.
        let square = |component: f32| f64::from(component).powi(2);
        (square(self.x) + square(self.y) + square(self.z)).sqrt() as f32
    }

    /// The same direction with length 1. Zero has no direction and is left alone.
    ///
    /// ```
    /// # use envbump::math::Vec3;
    /// assert_eq!(Vec3::new(0.0, 3.0, 4.0).unit(), Vec3::new(0.0, 0.6, 0.8));
    /// assert_eq!(Vec3::ZERO.unit(), Vec3::ZERO);
    /// ```
    #[inline]
    pub fn unit(self) -> Self {
        match self.length() {
            0.0 => self,
            length => Self::new(self.x / length, self.y / length, self.z / length),
        }
    }

    /// Homogeneous coordinates: `w` is 1 for a point, and 0 for a direction, which no
    /// translation moves.
    pub const fn extend(self, w: f32) -> [f32; 4] {
        [self.x, self.y, self.z, w]
    }

    /// The first three of four coordinates, like `.xyz` in a shader.
    pub const fn xyz([x, y, z, _]: [f32; 4]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<[f32; 3]> for Vec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Vec3> for [f32; 3] {
    fn from(vector: Vec3) -> Self {
        [vector.x, vector.y, vector.z]
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Vec3 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl Mul<Vec3> for f32 {
    type Output = Vec3;
    fn mul(self, vector: Vec3) -> Vec3 {
        Vec3::new(self * vector.x, self * vector.y, self * vector.z)
    }
}
