//! Reads and writes pictures, normal maps and environments.

mod dds;
pub mod environment;
mod face_files;
pub mod layout;
pub mod normal_map;
mod panorama;
pub mod picture;

use std::path::Path;

use anyhow::Result;

use crate::texture::Mipmap;
use crate::tools::files;

/// A colour map from the bytes of a picture file. A DDS keeps its own levels.
pub fn read_colour_map(path: &Path, bytes: &[u8]) -> Result<Mipmap> {
    if dds::is_dds(bytes) {
        return dds::read_flat(bytes, Some(0.0));
    }
    Ok(Mipmap::with_mips(picture::for_display(
        picture::decode(path, bytes)?,
        0.0,
    )))
}

pub fn load_colour_map(path: &Path) -> Result<Mipmap> {
    files::about(path, || read_colour_map(path, &files::read(path)?))
}

#[cfg(test)]
mod tests;
