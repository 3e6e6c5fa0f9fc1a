//! Normal maps from files of normals or of heights. What this module returns is green-down.

use std::path::Path;

use anyhow::Result;
use image::{DynamicImage, Rgba};

use super::{dds, picture};
use crate::texture::Mipmap;
use crate::texture::normal_map::{Green, from_heights, invert_green, with_green};

/// Reads a file whose green points as `green` says. A grey picture is taken as height, with a note.
pub fn read(
    path: &Path,
    bytes: &[u8],
    green: Green,
    strength: f32,
    warnings: &mut Vec<String>,
) -> Result<Mipmap> {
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
    Ok(Mipmap::with_mips(normals))
}

pub fn from_picture_of_heights(picture: &DynamicImage, strength: f32) -> Mipmap {
    from_heights(&picture.to_luma32f(), strength)
}
