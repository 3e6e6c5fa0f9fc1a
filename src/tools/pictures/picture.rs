//! Picture files in and out.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage, Rgba, RgbaImage};

use crate::texture::srgb::to_srgb;
use crate::tools::files::{self, Draft};
use crate::tools::limits;

pub const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "bmp", "tga", "dds", "hdr", "exr"];

pub fn load(path: &Path) -> Result<DynamicImage> {
    files::about(path, || decode(path, &files::read(path)?))
}

/// The stored values, with no colour management. The contents decide the format; only TGA, which
/// has no signature, goes by `path`.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<DynamicImage> {
    if super::dds::is_dds(bytes) {
        return Ok(super::dds::read_flat(bytes, None)?.picture().into());
    }
    let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(path));
    let format = format
        .ok()
        .filter(ImageFormat::reading_enabled)
        .with_context(|| {
            format!(
                "not a picture format that envbump reads; use .{}",
                EXTENSIONS.join(", .")
            )
        })?;
    ensure!(
        format != ImageFormat::Jpeg || is_whole_jpeg(bytes),
        "it is cut short"
    );
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut allowance = image::Limits::default();
    allowance.max_alloc = Some(limits::PICTURE_BYTES);
    reader.limits(allowance);
    let decoder = reader.into_decoder().map_err(flatten)?;
    let (width, height) = decoder.dimensions();
    limits::check_picture(width, height, decoder.color_type().bytes_per_pixel().into())?;
    DynamicImage::from_decoder(decoder).map_err(flatten)
}

/// The decoder fills whatever is missing with grey. A whole file has an end marker after its
/// headers, among which a thumbnail may have one of its own.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let &[0xFF, marker @ ..=0xFE, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest
            .get(2 + usize::from(u16::from_be_bytes([high, low]))..)
            .unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xFF, 0xD9])
}

/// The crate's errors repeat their causes, so only the outermost text is kept.
fn flatten(error: image::ImageError) -> anyhow::Error {
    anyhow::anyhow!(
        "a damaged or unsupported picture: {}",
        error.to_string().trim()
    )
}

/// Eight bits a channel. Floating-point pictures hold light, and are tone-mapped after a change
/// of `exposure` stops.
pub fn for_display(picture: DynamicImage, exposure: f32) -> RgbaImage {
    if !matches!(
        picture,
        DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_)
    ) {
        return picture.into_rgba8();
    }
    let gain = exposure.exp2();
    let light = picture.into_rgb32f();
    RgbaImage::from_fn(light.width(), light.height(), |x, y| {
        let [r, g, b] = light
            .get_pixel(x, y)
            .0
            .map(|channel| tone_map(gain * channel));
        Rgba([r, g, b, 255])
    })
}

/// Saturates as film does, so that a sun of any brightness is white, then encodes as sRGB.
fn tone_map(light: f32) -> u8 {
    // `max` also turns NaN into 0.
    let developed = 1.0 - (-1.2 * light.max(0.0)).exp();
    (255.0 * to_srgb(developed)).round() as u8
}

/// The format that an output file's extension asks for.
pub fn output_format(path: &Path) -> Result<ImageFormat> {
    match ImageFormat::from_path(path) {
        Ok(
            format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Bmp | ImageFormat::Tga),
        ) => Ok(format),
        _ => bail!(
            "cannot write {}: name it .png, .jpg, .bmp or .tga",
            path.display()
        ),
    }
}

/// Fails now if saving to `path` would fail after the work is done.
pub fn check_output(path: &Path) -> Result<()> {
    output_format(path)?;
    files::check_output(path)?;
    Ok(())
}

pub fn draft(picture: &RgbImage, path: &Path) -> Result<Draft> {
    let format = output_format(path)?;
    Draft::new(path, |file| match format {
        ImageFormat::Jpeg => {
            Ok(picture.write_with_encoder(JpegEncoder::new_with_quality(file, 92))?)
        }
        _ => Ok(picture.write_to(file, format)?),
    })
}

pub fn save(picture: &RgbImage, path: &Path) -> Result<()> {
    draft(picture, path)?.publish()
}
