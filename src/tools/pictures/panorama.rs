//! Between cube maps and 2:1 panoramas of longitude and latitude.
//!
//! The middle of a panorama lies along −z and its right half towards +x. That is how a
//! right-handed camera sees the world, so lettering reads the right way round.

use std::f32::consts::{PI, TAU};

use envbump::math::Vec3;
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use crate::texture::{CubeMap, Level, Wrap};

pub fn to_cube(panorama: &RgbaImage, side: u32) -> CubeMap {
    // Four faces span the equator. At that width, bilinear lookups neither skip nor show texels.
    let panorama = Level::from(imageops::resize(
        panorama,
        4 * side,
        2 * side,
        FilterType::CatmullRom,
    ));
    let last_row = i64::from(panorama.height) - 1;
    CubeMap::from_directions(side, |Vec3 { x, y, z }| {
        let place = [0.5 + x.atan2(-z) / TAU, y.clamp(-1.0, 1.0).acos() / PI];
        quantise(panorama.bilinear(place, |[x, y]| {
            panorama.texel([x, y.clamp(0, last_row)], Wrap::Repeat)
        }))
    })
}

pub fn from_cube(cube: &CubeMap) -> RgbaImage {
    let (cube, width, height) = (cube.decompressed(), 4 * cube.side(), 2 * cube.side());
    RgbaImage::from_fn(width, height, |x, y| {
        let (sin_east, cos_east) = (TAU * ((x as f32 + 0.5) / width as f32 - 0.5)).sin_cos();
        let (sin_down, cos_down) = (PI * (y as f32 + 0.5) / height as f32).sin_cos();
        let direction = Vec3::new(sin_down * sin_east, cos_down, -sin_down * cos_east);
        quantise(cube.sample(direction, 0.0, true))
    })
}

fn quantise(colour: [f32; 4]) -> Rgba<u8> {
    Rgba(colour.map(|channel| (255.0 * channel + 0.5) as u8))
}
