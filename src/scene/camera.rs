//! Where the eye is, and how much it sees.

use envbump::math::{Mat4, Vec3, look_at, normal_matrix, perspective};

use crate::gl::Program;

/// Negates clip y. GL stores the bottom row of a frame first, so this makes it store the top row
/// first, as picture files do. It also has Mesa rasterise a framebuffer object exactly as it does
/// the originals' windows.
pub const TOP_ROW_FIRST: Mat4 = Mat4::from_rows([
    [1.0, 0.0, 0.0, 0.0],
    [0.0, -1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0],
    [0.0, 0.0, 0.0, 1.0],
]);

/// A camera that looks at the origin, with y up.
#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    pub fov_degrees: f32,
    pub aspect: f32,
    pub near: f32,
    pub far: f32,
}

impl Camera {
    /// The place at an angle in radians about the y axis, which starts on +z.
    pub fn orbit(angle: f32, height: f32, distance: f32) -> Vec3 {
        let (sin, cos) = angle.sin_cos();
        Vec3::new(distance * sin, height, distance * cos)
    }

    pub fn view(&self) -> Mat4 {
        look_at(self.eye, Vec3::ZERO, Vec3::Y)
    }

    pub fn projection(&self) -> Mat4 {
        perspective(self.fov_degrees, self.aspect, self.near, self.far)
    }

    /// The matrices with which it draws a frame.
    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint {
            eye: self.eye,
            view: self.view(),
            projection: TOP_ROW_FIRST * self.projection(),
        }
    }
}

/// Any camera, as its matrices.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub eye: Vec3,
    pub view: Mat4,
    pub projection: Mat4,
}

impl Viewpoint {
    pub fn model_view_projection(&self, model: Mat4) -> Mat4 {
        self.projection * (self.view * model)
    }

    /// Binds a program, and sets its matrices and the eye.
    pub fn place(&self, program: &Program, model: Mat4) {
        program.bind();
        program.set("model_view_projection", self.model_view_projection(model));
        program.set("model_to_world", model);
        program.set("normal_to_world", normal_matrix(model));
        program.set("eye_world", self.eye);
    }
}
