//! What is to be traced, and the rays with which that starts.

use envbump::math::{Mat4, Vec3};

use super::path::Optics;
use super::triangle::Ray;
use crate::demos::reflection::REFLECTIVITY;
use crate::host::state::Scene;
use crate::scene::glass::{ETA, TRANSMITTANCE};
use crate::scene::{Camera, Size};

/// Where GPUs put four samples in a pixel.
const SAMPLES: &[[f32; 2]] = &[
    [0.375, 0.125],
    [0.875, 0.375],
    [0.125, 0.625],
    [0.625, 0.875],
];
const CENTRE: &[[f32; 2]] = &[[0.5, 0.5]];

/// All that a traced picture depends on, beside its assets.
#[derive(Clone, Copy, PartialEq)]
pub struct TraceJob {
    pub size: Size,
    pub is_multisampled: bool,
    pub camera: Camera,
    pub model: Mat4,
    pub optics: Optics,
    pub seamless: bool,
}

impl TraceJob {
    pub fn new(scene: &Scene, size: Size) -> Self {
        let optics = match scene.demo.parameter(ETA.name).is_none() {
            true => Optics::Mirror {
                reflectivity: scene.number(&REFLECTIVITY),
            },
            false => Optics::Glass {
                eta: scene.number(&ETA),
                transmittance: scene.number(&TRANSMITTANCE),
            },
        };
        Self {
            size,
            is_multisampled: !scene.switches.no_multisampling,
            camera: scene.camera(size),
            model: scene.model(),
            optics,
            seamless: scene.is_seamless(),
        }
    }

    /// The places in a pixel through which rays go.
    pub fn samples(&self) -> &'static [[f32; 2]] {
        if self.is_multisampled {
            SAMPLES
        } else {
            CENTRE
        }
    }
}

/// The camera in the object's space. Moving the rays spares moving the triangles.
pub struct ObjectCamera {
    eye: Vec3,
    ahead: Vec3,
    /// The picture's top left corner, one unit in front of the eye.
    corner: Vec3,
    /// The steps from one pixel to the next.
    right: Vec3,
    down: Vec3,
}

impl ObjectCamera {
    pub fn new(job: &TraceJob) -> Self {
        // Both matrices only turn and shift, and the transpose undoes a turn.
        let model_view = job.camera.view() * job.model;
        let to_object = |eye_space| model_view.transpose().transform_direction(eye_space);
        let height = 2.0 * (job.camera.fov_degrees / 2.0).to_radians().tan();
        let width = height * job.camera.aspect;
        Self {
            eye: to_object(-model_view.transform_point(Vec3::ZERO)),
            ahead: to_object(-Vec3::Z),
            corner: to_object(Vec3::new(-width / 2.0, height / 2.0, -1.0)),
            right: to_object(width / job.size.width as f32 * Vec3::X),
            down: to_object(-height / job.size.height as f32 * Vec3::Y),
        }
    }

    /// The ray through a place, in pixels from the top left.
    pub fn ray(&self, x: f32, y: f32) -> Ray {
        Ray {
            origin: self.eye,
            direction: (self.corner + x * self.right + y * self.down).unit(),
        }
    }

    /// How far in front of the eye a point of a ray is, which is what the near plane measures.
    pub fn depth(&self, ray: Ray, distance: f32) -> f32 {
        distance * ray.direction.dot(self.ahead)
    }

    /// In radians.
    pub fn angle_of_pixel(&self) -> f32 {
        self.down.length()
    }
}
