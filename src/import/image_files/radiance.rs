//! Radiance's `.hdr` files.

use std::io::{BufRead, Read};

use anyhow::{Context, Result, bail, ensure};
use image::ImageDecoder;
use image::codecs::hdr::HdrDecoder;
use rayon::prelude::*;

use super::float_rows::PutRow;

/// The name of the program that wrote the file follows, such as `RADIANCE` or `RGBE`.
pub const MAGIC: &[u8] = b"#?";

pub struct Header {
    pub size: [u32; 2],
    bottom_row_first: bool,
    right_column_first: bool,
}

/// Reads up to the first pixel.
pub fn read_header(file: impl BufRead) -> Result<Header> {
    for line in file.split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        if let Some(format) = line.trim().strip_prefix("FORMAT=") {
            let format = format.trim().escape_debug().to_string();
            ensure!(
                format == "32-bit_rle_rgbe",
                "its pixels are {format:.20}; save it as RGBE"
            );
        }
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [y @ ("-Y" | "+Y"), height, x @ ("+X" | "-X"), width] => {
                let number = |text: &str| text.parse().context("its size is damaged");
                return Ok(Header {
                    size: [number(width)?, number(height)?],
                    bottom_row_first: y == "+Y",
                    right_column_first: x == "-X",
                });
            }
            ["+X" | "-X", _, "-Y" | "+Y", _] => {
                bail!("it is stored by columns; save it again, by rows")
            }
            _ => {}
        }
    }
    bail!("its header is damaged or cut short")
}

/// The rows must be decompressed in order, but what `put` does with them runs on all cores.
pub fn read(mut bytes: &[u8], put: PutRow) -> Result<()> {
    let header = read_header(&mut bytes)?;
    let [width, height] = header.size.map(|side| side as usize);
    // The crate reads only whole pictures, so each row is given to it as a picture of its own.
    let row_header = format!("#?RADIANCE\n\n-Y 1 +X {width}\n");
    let mut next_row = || {
        let mut row = vec![[0.0; 3]; width];
        let decoder = HdrDecoder::new(row_header.as_bytes().chain(&mut bytes))?;
        decoder.read_image(bytemuck::cast_slice_mut::<[f32; 3], u8>(&mut row))?;
        image::ImageResult::Ok(row)
    };
    let rows = (0..height).map(|y| (y, next_row()));
    rows.par_bridge().try_for_each(|(mut y, row)| {
        let mut row = row.ok().context("it is damaged or cut short")?;
        if header.bottom_row_first {
            y = height - 1 - y;
        }
        if header.right_column_first {
            row.reverse();
        }
        put([0, y], &row);
        Ok(())
    })
}
