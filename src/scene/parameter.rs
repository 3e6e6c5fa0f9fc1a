//! The one table of adjustable values. `--set`, `list`, the panel and the copied command line
//! all read it.

use anyhow::{Context, Result, ensure};

/// Where a scene keeps a parameter's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    EyeAngle,
    EyeHeight,
    EyeDistance,
    Spin,
    Axis,
    Translate,
    Reflectivity,
    Transmittance,
    Eta,
    Light,
    LightAngle,
    LightZ,
    OrbitAngle,
    Satellites,
    Background,
}

pub const SLOTS: usize = Slot::Background as usize + 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter {
    pub slot: Slot,
    pub name: &'static str,
    pub meaning: &'static str,
    /// One number or three.
    pub default: &'static [f32],
    /// Where NVIDIA's sample starts, if not at the default.
    pub original: Option<&'static [f32]>,
    /// The ends of the slider. As in the originals, a value may leave them.
    pub range: [f32; 2],
}

#[rustfmt::skip]
mod table {
    use std::f32::consts::{PI, TAU};

    use super::{Parameter as P, Slot::*};

    pub const EYE_ANGLE: P     = P::new(EyeAngle,      "eye-angle",     &[0.0],           [-PI, PI],       "the eye's angle about y, in radians");
    pub const EYE_HEIGHT: P    = P::new(EyeHeight,     "eye-height",    &[0.0],           [-8.0, 8.0],     "the eye's y");
    pub const EYE_DISTANCE: P  = P::new(EyeDistance,   "eye-distance",  &[5.7],           [2.0, 7.9],      "the eye's distance from the y axis");
    pub const SPIN: P          = P::new(Spin,          "spin",          &[0.0],           [-360.0, 360.0], "degrees given to the tutorial's rotate, which turns clockwise");
    pub const AXIS: P          = P::new(Axis,          "axis",          &[0.0, 1.0, 0.0], [-1.0, 1.0],     "the axis of the spin");
    pub const TRANSLATE: P     = P::new(Translate,     "translate",     &[0.0, 0.0, 0.0], [-2.0, 2.0],     "where the object moves after it has spun");
    pub const REFLECTIVITY: P  = P::new(Reflectivity,  "reflectivity",  &[0.85],          [0.0, 1.0],      "0 shows the decal, 1 the reflection");
    pub const TRANSMITTANCE: P = P::new(Transmittance, "transmittance", &[0.875],         [0.0, 1.0],      "0 shows the decal, 1 the refraction; the tutorial has it reversed");
    pub const ETA: P           = P::new(Eta,           "eta",           &[0.67],          [0.4, 1.6],      "the index of refraction outside over the one inside; glass is 0.67");
    pub const LIGHT: P         = P::new(Light,         "light",         &[-2.0, 3.0, 4.0],[-8.0, 8.0],     "the light's position, which the HLSL calls vecLightDir");
    pub const LIGHT_ANGLE: P   = P::new(LightAngle,    "light-angle",   &[4.0],           [0.0, TAU],      "the light's place on its circle, in radians");
    pub const LIGHT_Z: P       = P::new(LightZ,        "light-z",       &[4.0],           [1.0, 13.0],     "the light's distance from the back wall");
    pub const ORBIT_ANGLE: P   = P::new(OrbitAngle,    "orbit-angle",   &[0.0],           [0.0, TAU],      "how far the satellites have gone round, in radians");
    pub const SATELLITES: P    = P::new(Satellites,    "satellites",    &[5.0],           [0.0, 8.0],      "how many balls orbit the mirror, up to 8");
    pub const BACKGROUND: P    = P::new(Background,    "background",    &[0.1, 0.1, 0.5], [0.0, 1.0],      "the clear colour");
}
pub use table::*;

impl Parameter {
    const fn new(
        slot: Slot,
        name: &'static str,
        default: &'static [f32],
        range: [f32; 2],
        meaning: &'static str,
    ) -> Self {
        Self {
            slot,
            name,
            meaning,
            default,
            original: None,
            range,
        }
    }

    pub const fn starting_at(self, default: &'static [f32]) -> Self {
        Self { default, ..self }
    }

    pub const fn originally(self, original: &'static [f32]) -> Self {
        Self {
            original: Some(original),
            ..self
        }
    }

    pub const fn ranging(self, range: [f32; 2]) -> Self {
        Self { range, ..self }
    }
}

/// Exactly `count` finite numbers with commas between them.
pub fn parse_numbers(text: &str, count: usize) -> Result<Vec<f32>> {
    let parse = |word: &str| {
        let number = word
            .trim()
            .parse::<f32>()
            .ok()
            .filter(|number| number.is_finite());
        number.with_context(|| format!("`{word}` is not a finite number"))
    };
    let numbers: Vec<_> = text.split(',').map(parse).collect::<Result<_>>()?;
    let wanted = if count == 1 {
        "one number".into()
    } else {
        format!("{count} numbers with commas between")
    };
    ensure!(numbers.len() == count, "it takes {wanted}");
    Ok(numbers)
}

/// The text that [`parse_numbers`] reads back exactly.
pub fn format_numbers(numbers: &[f32]) -> String {
    numbers
        .iter()
        .map(f32::to_string)
        .collect::<Vec<_>>()
        .join(",")
}
