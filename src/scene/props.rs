//! The balls that stand beside the subject.

use std::f32::consts::TAU;

use envbump::math::{Vec3, rotate};

use super::parameter::{ORBIT_ANGLE, SATELLITES};
use super::{Props, Scene, geometry};
use crate::mesh::{Mesh, shapes};

const MARKER_COLOUR: Vec3 = Vec3::new(0.8, 0.8, 0.1);
const SATELLITE_COLOURS: [[f32; 3]; 8] = [
    [0.95, 0.25, 0.2],
    [1.0, 0.8, 0.2],
    [0.25, 0.8, 0.4],
    [0.25, 0.55, 1.0],
    [0.95, 0.95, 0.95],
    [0.8, 0.35, 0.9],
    [1.0, 0.55, 0.15],
    [0.2, 0.85, 0.85],
];
const ORBIT_RADIUS: f32 = 1.9;

pub struct Prop {
    pub position: Vec3,
    pub colour: Vec3,
}

impl Props {
    pub fn mesh(self) -> Option<Mesh> {
        match self {
            Self::None => None,
            Self::LightMarker => Some(geometry::light_marker()),
            Self::Satellites => Some(shapes::sphere(0.22, 32, 16)),
        }
    }
}

impl Scene {
    pub fn props(&self) -> impl Iterator<Item = Prop> {
        let kind = self.demo.stage.props;
        let count = match kind {
            Props::None => 0,
            Props::LightMarker => 1,
            Props::Satellites => SATELLITE_COLOURS
                .len()
                .min(self.number(&SATELLITES).round() as usize),
        };
        (0..count).map(move |index| match kind {
            Props::Satellites => self.satellite(index, count),
            _ => Prop {
                position: (self.demo.stage.light)(self),
                colour: MARKER_COLOUR,
            },
        })
    }

    /// The satellites are evenly spaced, on orbits that lean to alternate sides.
    fn satellite(&self, index: usize, count: usize) -> Prop {
        let angle = self.number(&ORBIT_ANGLE) + TAU * index as f32 / count as f32;
        let lean = rotate([25.0, -20.0][index % 2], Vec3::new(1.0, 0.0, 1.0));
        let on_orbit =
            lean.transform_point(ORBIT_RADIUS * Vec3::new(angle.sin(), 0.0, angle.cos()));
        Prop {
            position: self.centre() + on_orbit,
            colour: SATELLITE_COLOURS[index].into(),
        }
    }

    /// Where the subject's origin is in the world.
    pub fn centre(&self) -> Vec3 {
        self.model().transform_point(Vec3::ZERO)
    }
}
