//! Motion by the clock. The originals take one step each frame; we take 60 steps a second.

use super::Scene;
use super::parameter::Parameter;

const STEPS_PER_SECOND: f32 = 60.0;

/// The motion of one parameter.
#[derive(Clone, Copy)]
pub struct Motion {
    parameter: Parameter,
    step: f32,
    /// The change that brings the picture back. Without one, the value goes to and fro in its range.
    turn: Option<f32>,
}

impl Motion {
    pub const fn turn(parameter: Parameter, step: f32, turn: f32) -> Self {
        Self {
            parameter,
            step,
            turn: Some(turn),
        }
    }

    pub const fn sweep(parameter: Parameter, step: f32) -> Self {
        Self {
            parameter,
            step,
            turn: None,
        }
    }

    /// The distance covered in one period.
    fn cycle(&self) -> f32 {
        let [low, high] = self.parameter.range;
        self.turn.unwrap_or(2.0 * (high - low))
    }

    fn seconds_per_cycle(&self) -> f32 {
        self.cycle() / (self.step.abs() * STEPS_PER_SECOND)
    }

    /// Moves on by a share of the period. `returning` is true while a sweep is on its way back.
    fn advance(&self, scene: &mut Scene, cycles: f32, returning: &mut bool) {
        let (value, cycle) = (scene.number(&self.parameter), self.cycle());
        let distance = cycles * cycle * self.step.signum();
        let [low, high] = self.parameter.range;
        let moved = if self.turn.is_some() {
            (value + distance) % cycle
        } else {
            // To and fro is a steady turn round a loop of twice the length.
            let from_low = value.clamp(low, high) - low;
            let on_loop = (distance
                + if *returning {
                    cycle - from_low
                } else {
                    from_low
                })
                % cycle;
            *returning = on_loop > cycle / 2.0;
            low + on_loop.min(cycle - on_loop)
        };
        scene.set(&self.parameter, &[moved]);
    }
}

/// Which of a demo's animations is running, if any.
#[derive(Clone, Copy, Default)]
pub struct Animator {
    running: Option<usize>,
    returning: bool,
}

impl Animator {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// What the space bar does.
    pub fn switch(&mut self, scene: &Scene) {
        let next = self.running.map_or(0, |running| running + 1);
        self.running = (next < scene.demo.animations.len()).then_some(next);
    }

    pub fn advance(&mut self, scene: &mut Scene, seconds: f32) {
        let motions = self
            .running
            .and_then(|running| scene.demo.animations.get(running));
        for motion in motions.copied().unwrap_or_default() {
            motion.advance(
                scene,
                seconds / motion.seconds_per_cycle(),
                &mut self.returning,
            );
        }
    }
}

impl Scene {
    /// The scene at a `phase` from 0 to 1 of a seamless loop. The first motion goes round once,
    /// and any other the whole number of times that is nearest to its true speed.
    pub fn in_loop(mut self, phase: f32) -> Self {
        let motions = self.demo.animations[0];
        for motion in motions {
            let cycles = (motions[0].seconds_per_cycle() / motion.seconds_per_cycle()).round();
            motion.advance(&mut self, phase * cycles.max(1.0), &mut false);
        }
        self
    }
}
