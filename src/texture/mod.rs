//! Pictures and cube maps as plain data.
//!
//! Rows are stored top first and are never flipped, so the first row is t = 0.

mod cube;
mod dxt1;
pub mod lettering;
pub mod normal_map;
pub mod patterns;
mod sample;
pub mod srgb;

use std::borrow::Cow;

use image::RgbaImage;

pub use cube::{CubeMap, square};
#[cfg(test)]
pub use dxt1::decode_dxt1;
pub use sample::{Wrap, level_of_detail};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Rgba8,
    /// S3TC blocks of 4×4 texels in 8 bytes, without alpha.
    Dxt1,
}

/// A picture with its mip levels, largest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Mipmap {
    pub encoding: Encoding,
    pub levels: Vec<Level>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub width: u32,
    pub height: u32,
    pub bytes: Vec<u8>,
}

impl From<RgbaImage> for Level {
    fn from(picture: RgbaImage) -> Self {
        Self {
            width: picture.width(),
            height: picture.height(),
            bytes: picture.into_raw(),
        }
    }
}

impl Level {
    /// The next mip level of an RGBA8 level: each texel is the mean of those that it covers.
    fn halved(&self) -> Self {
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let covered =
            |i: u32, new: u32, old: u32| (i * old / new) as usize..((i + 1) * old / new) as usize;
        let columns: Vec<_> = (0..width).map(|x| covered(x, width, self.width)).collect();
        let texels: &[[u8; 4]] = self.bytes.as_chunks().0;
        let mut bytes = Vec::with_capacity(4 * width as usize * height as usize);
        for rows in (0..height).map(|y| covered(y, height, self.height)) {
            for columns in &columns {
                let mut sum = [0; 4];
                for y in rows.clone() {
                    for texel in &texels[y * self.width as usize..][columns.clone()] {
                        sum = std::array::from_fn(|i| sum[i] + u32::from(texel[i]));
                    }
                }
                let count = (rows.len() * columns.len()) as u32;
                bytes.extend(sum.map(|total| ((total + count / 2) / count) as u8));
            }
        }
        Self {
            width,
            height,
            bytes,
        }
    }
}

impl Mipmap {
    /// Adds box-filtered mip levels. Old drivers get `glGenerateMipmap` wrong.
    pub fn with_mips(top: impl Into<Level>) -> Self {
        let smaller = |level: &Level| (level.width > 1 || level.height > 1).then(|| level.halved());
        let levels = std::iter::successors(Some(top.into()), smaller).collect();
        Self {
            encoding: Encoding::Rgba8,
            levels,
        }
    }

    pub fn without_mips(picture: RgbaImage) -> Self {
        Self {
            encoding: Encoding::Rgba8,
            levels: vec![picture.into()],
        }
    }

    pub fn width(&self) -> u32 {
        self.levels[0].width
    }

    pub fn height(&self) -> u32 {
        self.levels[0].height
    }

    /// The largest level.
    pub fn picture(&self) -> RgbaImage {
        let Level {
            width,
            height,
            bytes,
        } = match self.encoding {
            Encoding::Rgba8 => self.levels[0].clone(),
            Encoding::Dxt1 => dxt1::decode_dxt1(&self.levels[0]),
        };
        RgbaImage::from_raw(width, height, bytes).expect("a level holds all its texels")
    }

    /// As RGBA8, level for level.
    pub fn decompressed(texture: Cow<Self>) -> Cow<Self> {
        if texture.encoding == Encoding::Rgba8 {
            return texture;
        }
        Cow::Owned(Self {
            encoding: Encoding::Rgba8,
            levels: texture.levels.iter().map(dxt1::decode_dxt1).collect(),
        })
    }

    /// Drops the levels that are larger than `side`, and says whether there were any.
    pub fn shrink_to(&mut self, side: u32) -> bool {
        let too_large = |level: &Level| level.width.max(level.height) > side.max(1);
        if self.levels.iter().all(too_large) {
            *self = Self::with_mips(self.picture());
        }
        self.levels.extract_if(.., |level| too_large(level)).count() > 0
    }
}
