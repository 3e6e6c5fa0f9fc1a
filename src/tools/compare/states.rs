//! A shader can be wrong and still draw one scene rightly. So both sides go through many.

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::metrics::Difference;
use super::pictures::Pictures;
use super::sides::OtherSide;
use super::verdict::{Measure, Verdict};
use crate::demos::bump_torus::RADII;
use crate::host::render::Renderer;
use crate::host::state::{Scene, UserParameter};
use crate::scene::glass::ETA;
use crate::scene::turntable::{EYE_DISTANCE, EYE_HEIGHT, TRANSLATE};
use crate::scene::{Parameter, Size};

/// Within these narrower ranges, the object stays in view and the eye inside the sky.
const POSE_RANGES: [Parameter; 4] = [
    RADII.ranging(1.0, 4.0),
    EYE_HEIGHT.ranging(-4.0, 4.0),
    EYE_DISTANCE.ranging(4.0, 7.0),
    TRANSLATE.ranging(-0.7, 0.7),
];

/// The state in which the two sides agree least.
pub struct Worst {
    pub scene: Scene,
    /// Counted from 1, which is the scene as it was given.
    pub number: u32,
    pub pictures: Pictures,
    pub difference: Difference,
}

pub struct States {
    pub count: u32,
    pub seed: u64,
}

impl States {
    /// Draws the scene as given, and then with random values for all that has not been set.
    pub fn worst(
        &self,
        port: &mut Renderer,
        other_side: &mut OtherSide,
        scene: &Scene,
        size: Size,
        verdict: Verdict,
    ) -> Result<Worst> {
        let mut random = Rng::with_seed(self.seed);
        let mut excess_of = |scene: &Scene, other_side: &mut OtherSide| {
            let pictures = other_side.pictures(port, scene, size)?;
            let counts = pictures.counts();
            let excess = match verdict.measure {
                _ if !counts.shows_object() => None,
                Measure::Perceptual if self.count > 1 => {
                    Some(verdict.excess(&pictures.difference()?.figures))
                }
                _ => Some(verdict.strict_excess(&counts)),
            };
            anyhow::Ok((excess, pictures))
        };

        let (excess, pictures) = excess_of(scene, other_side)?;
        ensure!(
            excess.is_some(),
            "there is nothing to compare: the object is out of view, or covers hardly a pixel"
        );
        let mut worst = (excess, pictures, scene.clone(), 1);
        for number in 2..=self.count {
            let state = random_state(scene, &other_side.held, &mut random);
            let (excess, pictures) = excess_of(&state, other_side)?;
            if excess > worst.0 {
                worst = (excess, pictures, state, number);
            }
        }
        let (_, pictures, scene, number) = worst;
        Ok(Worst {
            scene,
            number,
            difference: pictures.difference()?,
            pictures,
        })
    }
}

fn random_state(scene: &Scene, held: &[UserParameter], random: &mut Rng) -> Scene {
    let mut narrower = POSE_RANGES.to_vec();
    // Past the critical angle the faithful shaders look up a zero vector, which GL leaves
    // undefined. Two right programs then differ by their rounding.
    if !scene.variant.is_corrected() {
        narrower.push(ETA.ranging(ETA.range[0], 1.0));
    }
    let mut state = scene.randomised(random, &narrower);
    for parameter in &scene.user_parameters {
        if parameter.given(scene).is_none() && !held.contains(parameter) {
            let [low, high] = parameter.range;
            let steps = if parameter.is_whole() { 1.0 } else { 1000.0 };
            let mut value = parameter.start.clone();
            value.fill_with(|| (steps * (low + (high - low) * random.f32())).round() / steps);
            state.give(&parameter.name, &value);
        }
    }
    state
}
