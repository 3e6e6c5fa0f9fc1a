//! Six square textures that surround a point.

use std::borrow::Cow;

use envbump::math::{Face, Vec3};
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;

use super::{Encoding, Mipmap, Wrap};

/// Faces in OpenGL's order, all of one size and encoding.
#[derive(Clone, Debug, PartialEq)]
pub struct CubeMap {
    pub faces: [Mipmap; 6],
}

impl CubeMap {
    /// `picture` must give squares of one size.
    pub fn from_fn(picture: impl Fn(Face) -> RgbaImage + Sync) -> Self {
        let faces: Vec<_> = Face::ALL
            .par_iter()
            .map(|&face| Mipmap::with_mips(picture(face)))
            .collect();
        Self {
            faces: faces.try_into().expect("a cube has six faces"),
        }
    }

    /// Colours each texel by the unit direction through its centre.
    pub fn from_directions(side: u32, colour: impl Fn(Vec3) -> Rgba<u8> + Sync) -> Self {
        Self::from_fn(|face| {
            RgbaImage::from_fn(side, side, |x, y| {
                colour(through_texel(face, [x.into(), y.into()], side).unit())
            })
        })
    }

    /// A cube that returns each direction as a unit vector, packed into 0 to 1. Early fragment
    /// programs could not normalise, so they looked the answer up. It has no mip levels.
    pub fn normaliser() -> Self {
        let mut cube = Self::from_directions(32, |direction| {
            Rgba(
                direction
                    .extend(1.0)
                    .map(|component| (128.0 + 127.0 * component) as u8),
            )
        });
        cube.faces
            .iter_mut()
            .for_each(|face| face.levels.truncate(1));
        cube
    }

    pub fn side(&self) -> u32 {
        self.faces[0].width()
    }

    pub fn face(&self, face: Face) -> &Mipmap {
        &self.faces[face as usize]
    }

    pub fn resized(&self, side: u32) -> Self {
        Self::from_fn(|face| square(&self.face(face).picture(), side))
    }

    /// The world with x negated.
    pub fn mirrored(&self) -> Self {
        Self::from_fn(|face| {
            let [centre, ..] = face.axes();
            let source = Face::hit_by(Vec3 {
                x: -centre.x,
                ..centre
            });
            imageops::flip_horizontal(&self.face(source).picture())
        })
    }

    pub fn decompressed(&self) -> Cow<'_, Self> {
        if self.faces[0].encoding == Encoding::Rgba8 {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Self {
            faces: self
                .faces
                .each_ref()
                .map(|face| Mipmap::decompressed(Cow::Borrowed(face)).into_owned()),
        })
    }

    /// The filtered colour in a direction. Without `seamless`, filtering stops at a face's edge.
    pub fn sample(&self, direction: Vec3, detail: f32, seamless: bool) -> [f32; 4] {
        let face = Face::hit_by(direction);
        let (texture, place) = (self.face(face), face.place_of(direction));
        if !seamless {
            return texture.sample(place, detail, Wrap::Clamp);
        }
        texture.trilinear(detail, |level| {
            texture.levels[level].bilinear(place, |at| self.texel(face, level, at))
        })
    }

    /// A texel of a face or, one step past its edge, of its neighbour.
    fn texel(&self, face: Face, level: usize, at: [i64; 2]) -> [f32; 4] {
        let side = self.face(face).levels[level].width;
        let direction = through_texel(face, at, side);
        let face = Face::hit_by(direction);
        let at = face
            .place_of(direction)
            .map(|place| (place * side as f32) as i64);
        self.face(face).levels[level].texel(at, Wrap::Clamp)
    }

    /// How much more the colour jumps across the edges of `face` than just inside them, from 0
    /// to 1. It is near 0 if the face belongs where it is.
    pub fn seam(&self, face: Face) -> f32 {
        let side = i64::from(self.side());
        let jump = |a, b| {
            let [a, b] = [a, b].map(|at| self.texel(face, 0, at));
            (0..3)
                .map(|channel| (a[channel] - b[channel]).abs())
                .sum::<f32>()
                / 3.0
        };
        let mut excess = 0.0;
        for along in 0..side {
            for [outside, edge, inside] in [[-1, 0, 1], [side, side - 1, side - 2]] {
                excess +=
                    jump([along, outside], [along, edge]) - jump([along, edge], [along, inside]);
                excess +=
                    jump([outside, along], [edge, along]) - jump([edge, along], [inside, along]);
            }
        }
        excess / (4 * side) as f32
    }
}

fn through_texel(face: Face, at: [i64; 2], side: u32) -> Vec3 {
    face.direction_to(at.map(|index| (index as f32 + 0.5) / side as f32))
}

/// A picture resampled to a square, or as it is if it already has that size.
pub fn square(picture: &RgbaImage, side: u32) -> RgbaImage {
    imageops::resize(picture, side, side, FilterType::CatmullRom)
}
