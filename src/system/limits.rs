//! The largest inputs that are accepted. Each is checked before memory is set aside.

use anyhow::{Result, ensure};

const SIDE: u32 = 16_384;
/// Six such faces take 2 GiB with their mip levels.
pub const CUBE_SIDE: u32 = 8192;
pub const TRIANGLES: usize = 20_000_000;
const FILE_GIB: u64 = 2;
/// The memory that one decoded picture may take.
pub const PICTURE_BYTES: u64 = 2 << 30;

pub fn check_picture(width: u32, height: u32, bytes_per_pixel: u64) -> Result<()> {
    ensure!(width > 0 && height > 0, "the picture has no pixels");
    ensure!(
        width <= SIDE && height <= SIDE,
        "{width}x{height} is past the limit of {SIDE} pixels a side"
    );
    ensure!(
        u64::from(width) * u64::from(height) * bytes_per_pixel <= PICTURE_BYTES,
        "{width}x{height} at this depth is past the limit of {} GiB a picture",
        PICTURE_BYTES >> 30
    );
    Ok(())
}

/// No format packs more pixels into a byte than a one-bit PNG, which deflate shrinks 1032 times.
pub fn check_claim(width: u32, height: u32, file_length: usize) -> Result<()> {
    ensure!(
        u64::from(width) * u64::from(height) <= 8 * 1032 * file_length as u64,
        "it is cut short: {file_length} bytes cannot hold {width}x{height} pixels"
    );
    Ok(())
}

/// The memory that a picture will take, decoded and then as a texture.
pub fn check_picture_memory(width: u32, height: u32, bytes_per_pixel: u64) -> Result<()> {
    check_memory(u64::from(width) * u64::from(height) * (bytes_per_pixel + 6))
}

/// Asks for memory, and gives it back untouched. Running out in the middle of the work would abort
/// the program.
pub fn check_memory(bytes: u64) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    let is_granted = trial.try_reserve_exact(bytes.try_into()?).is_ok();
    // The optimiser may otherwise leave out an allocation that is never used.
    std::hint::black_box(&trial);
    ensure!(
        is_granted,
        "it needs {} MiB of memory, which the system refuses",
        bytes >> 20
    );
    Ok(())
}

pub fn check_cube(side: u32) -> Result<()> {
    ensure!(
        side <= CUBE_SIDE,
        "faces of {side}x{side} are past the limit of {CUBE_SIDE} pixels a side"
    );
    Ok(())
}

pub fn check_triangles(count: usize) -> Result<()> {
    ensure!(
        count <= TRIANGLES,
        "{count} triangles are past the limit of {TRIANGLES}"
    );
    Ok(())
}

pub fn check_vertices(count: usize) -> Result<()> {
    let limit = 3 * TRIANGLES;
    ensure!(
        count <= limit,
        "{count} vertices are past the limit of {limit}"
    );
    Ok(())
}

pub fn check_file(bytes: u64) -> Result<()> {
    ensure!(
        bytes <= FILE_GIB << 30,
        "{bytes} bytes are past the limit of {FILE_GIB} GiB a file"
    );
    Ok(())
}
