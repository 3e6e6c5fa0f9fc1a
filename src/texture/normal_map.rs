//! Normal maps, from files of normals or of heights.
//!
//! Red points right in the picture. Green points up it (OpenGL, glTF) or down it (Direct3D).
//! What this module returns is always green-down.

use std::borrow::Cow;
use std::path::Path;

use anyhow::Result;
use envbump::math::Vec3;
use image::{DynamicImage, ImageBuffer, Luma, Rgba, RgbaImage};

use super::{Texture, dds, picture};

/// At strength 1, white stands this share of the picture's width above black.
const RELIEF: f32 = 0.02;

pub type Heights = ImageBuffer<Luma<f32>, Vec<f32>>;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Green {
    /// OpenGL and glTF
    #[default]
    Up,
    /// Direct3D
    Down,
}

/// Reads a file whose green points as `green` says. A grey picture is taken as height, with a note.
pub fn read(
    path: &Path,
    bytes: &[u8],
    green: Green,
    strength: f32,
    warnings: &mut Vec<String>,
) -> Result<Texture> {
    let decoded = picture::decode(path, bytes)?;
    let mut normals = decoded.to_rgba8();
    // JPEG leaves a trace of colour in grey.
    if normals
        .pixels()
        .all(|&Rgba([r, g, b, _])| r.abs_diff(g) <= 3 && g.abs_diff(b) <= 3)
    {
        warnings.push(format!(
            "{}: this picture is grey, so it is taken as a height map",
            path.display()
        ));
        return Ok(from_picture_of_heights(&decoded, strength));
    }
    if dds::is_dds(bytes) {
        return Ok(with_green(&dds::read_flat(bytes, None)?, green).into_owned());
    }
    if green == Green::Up {
        invert_green(&mut normals);
    }
    Ok(Texture::with_mips(normals))
}

pub fn from_picture_of_heights(picture: &DynamicImage, strength: f32) -> Texture {
    from_heights(&picture.to_luma32f(), strength)
}

/// The surface z = h(x, y) has the normal (−∂h/∂x, −∂h/∂y, 1). Slopes are taken between a texel's
/// two neighbours, which wrap round as the texture does.
pub fn from_heights(heights: &Heights, strength: f32) -> Texture {
    let (width, height) = heights.dimensions();
    let at = |x: u32, y: u32| heights.get_pixel(x % width, y % height)[0];
    let per_texel = strength * RELIEF * width as f32 / 2.0;
    Texture::with_mips(RgbaImage::from_fn(width, height, |x, y| {
        let right = per_texel * (at(x + 1, y) - at(x + width - 1, y));
        let down = per_texel * (at(x, y + 1) - at(x, y + height - 1));
        let normal = Vec3::new(-right, -down, 1.0).unit();
        Rgba(
            normal
                .extend(1.0)
                .map(|component| (127.5 * (component + 1.0)).round() as u8),
        )
    }))
}

/// A green-down map as one whose green points as asked. The same flip also leads back.
pub fn with_green(texture: &Texture, green: Green) -> Cow<'_, Texture> {
    let mut texture = Cow::Borrowed(texture);
    if green == Green::Up {
        texture = Texture::decompressed(texture);
        texture
            .to_mut()
            .levels
            .iter_mut()
            .for_each(|level| invert_green(&mut level.bytes));
    }
    texture
}

fn invert_green(rgba: &mut [u8]) {
    rgba.iter_mut()
        .skip(1)
        .step_by(4)
        .for_each(|green| *green = 255 - *green);
}
