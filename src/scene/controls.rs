//! What the keys and the mouse do to a scene, with the originals' steps.

use super::parameter::{EYE_ANGLE, EYE_DISTANCE, EYE_HEIGHT, Parameter};
use super::{Scene, Step};

const RADIANS_PER_PIXEL: f32 = 0.005;
const ZOOM_PER_NOTCH: f32 = 1.08;

impl Scene {
    /// Acts on one of the demo's own keys, and returns the parameter that it moved.
    pub fn press(&mut self, character: char) -> Option<&'static Parameter> {
        let key = self
            .demo
            .keys
            .iter()
            .find(|key| key.up.contains(character) || key.down.contains(character))?;
        let moved = |&value: &f32| match (key.step, key.up.contains(character)) {
            (Step::Add(step), true) => value + step,
            (Step::Add(step), false) => value - step,
            (Step::Multiply(factor), true) => value * factor,
            (Step::Multiply(factor), false) => value / factor,
        };
        let value: Vec<f32> = self.get(&key.parameter).iter().map(moved).collect();
        self.set(&key.parameter, &value);
        Some(&key.parameter)
    }

    /// Swings the eye round the origin, for a drag in pixels to the right and down.
    pub fn drag(&mut self, right: f32, down: f32) {
        if let Some(rise) = self.demo.stage.rise_per_pixel {
            self.set(
                &EYE_ANGLE,
                &[self.number(&EYE_ANGLE) - RADIANS_PER_PIXEL * right],
            );
            self.set_in_range(&EYE_HEIGHT, self.number(&EYE_HEIGHT) + rise * down);
        }
    }

    /// Moves the eye in, but never into the object or out through the sky.
    pub fn zoom(&mut self, notches: f32) {
        self.set_in_range(
            &EYE_DISTANCE,
            self.number(&EYE_DISTANCE) / ZOOM_PER_NOTCH.powf(notches),
        );
    }

    fn set_in_range(&mut self, parameter: &Parameter, value: f32) {
        if let Some(&Parameter {
            range: [low, high], ..
        }) = self.demo.own(parameter)
        {
            self.set(parameter, &[value.clamp(low, high)]);
        }
    }
}
