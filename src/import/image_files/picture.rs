//! Picture files in and out.

use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};

use super::dds::{self, Dds};
use super::float_rows::{self, DisplayPicture, PutRow};
use super::{exr, radiance};
use crate::system::files::{self, Draft};
use crate::system::limits;

pub const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "bmp", "tga", "dds", "hdr", "exr"];

/// What to do with a photograph's note of which way is up. A picture that the user names should
/// look as it does in a viewer, but a model's UVs address the pixels as they are stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Exif {
    Obey,
    Ignore,
}

/// A picture that the user named.
pub fn load(path: &Path) -> Result<DynamicImage> {
    files::about(path, || {
        decode_values(path, &files::read(path)?, Exif::Obey)
    })
}

/// A picture of our own.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<DynamicImage> {
    decode_values(path, bytes, Exif::Ignore)
}

/// The width and height of a picture that the user named, from its header alone.
pub fn size(path: &Path) -> Result<[u32; 2]> {
    let mut file = BufReader::new(files::open(path)?);
    let start = file.fill_buf()?;
    let [width, height] = if dds::is_dds(start) {
        Dds::parse(start)?.size()
    } else if start.starts_with(radiance::MAGIC) {
        radiance::read_header(file)?.size
    } else if start.starts_with(exr::MAGIC) {
        exr::size(file)?
    } else {
        let format = format_of(path, start)?;
        let mut decoder = decoder(file, format)?;
        let (width, height) = decoder.dimensions();
        match orientation(&mut decoder) {
            Orientation::NoTransforms
            | Orientation::Rotate180
            | Orientation::FlipHorizontal
            | Orientation::FlipVertical => [width, height],
            _ => [height, width],
        }
    };
    limits::check_picture(width, height, 4)?;
    Ok([width, height])
}

/// The stored values at their full depth, with no colour management.
pub fn decode_values(path: &Path, bytes: &[u8], exif: Exif) -> Result<DynamicImage> {
    if dds::is_dds(bytes) {
        return Dds::parse(bytes)?.values();
    }
    if let Some((size, read)) = float_reader(bytes)? {
        return Ok(float_rows::collect(size, |put| read(bytes, put))?.into());
    }
    let format = format_of(path, bytes)?;
    ensure!(
        format != ImageFormat::Jpeg || is_whole_jpeg(bytes),
        "it is cut short"
    );
    let mut decoder = decoder(Cursor::new(bytes), format)?;
    let (width, height) = decoder.dimensions();
    let bytes_per_pixel = decoder.color_type().bytes_per_pixel().into();
    limits::check_picture(width, height, bytes_per_pixel)?;
    limits::check_claim(width, height, bytes.len())?;
    limits::check_picture_memory(width, height, bytes_per_pixel)?;
    let orientation = orientation(&mut decoder);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(flatten)?;
    if exif == Exif::Obey {
        picture.apply_orientation(orientation);
    }
    Ok(picture)
}

/// Eight bits a channel. Floating-point pictures hold radiance, which is tone-mapped after a change
/// of `exposure` stops.
pub fn decode_for_display(
    path: &Path,
    bytes: &[u8],
    exif: Exif,
    exposure: f32,
    with_radiance: bool,
) -> Result<DisplayPicture> {
    if dds::is_dds(bytes) {
        return Dds::parse(bytes)?.for_display(exposure);
    }
    if let Some((size, read)) = float_reader(bytes)? {
        return float_rows::for_display(size, exposure, with_radiance, |put| read(bytes, put));
    }
    Ok(DisplayPicture {
        colours: decode_values(path, bytes, exif)?.into_rgba8(),
        is_hdr: false,
        radiance: None,
    })
}

type ReadRows = fn(&[u8], PutRow) -> Result<()>;

/// The size of a Radiance or OpenEXR picture, and the function that reads it.
fn float_reader(bytes: &[u8]) -> Result<Option<([u32; 2], ReadRows)>> {
    let ([width, height], read): (_, ReadRows) = if bytes.starts_with(radiance::MAGIC) {
        (radiance::read_header(bytes)?.size, radiance::read)
    } else if bytes.starts_with(exr::MAGIC) {
        (exr::size(Cursor::new(bytes))?, exr::read)
    } else {
        return Ok(None);
    };
    limits::check_picture(width, height, 12)?;
    limits::check_picture_memory(width, height, 8)?;
    Ok(Some(([width, height], read)))
}

/// The contents decide the format. Only TGA, which has no signature, goes by `path`.
fn format_of(path: &Path, start: &[u8]) -> Result<ImageFormat> {
    let format = image::guess_format(start).or_else(|_| ImageFormat::from_path(path));
    let format = format.ok().filter(ImageFormat::reading_enabled);
    format.with_context(|| {
        let known = EXTENSIONS.join(", .");
        format!("not a picture format that envbump reads; use .{known}")
    })
}

fn decoder<'a>(
    file: impl BufRead + Seek + 'a,
    format: ImageFormat,
) -> Result<impl ImageDecoder + 'a> {
    let mut reader = ImageReader::with_format(file, format);
    let mut allowance = image::Limits::default();
    allowance.max_alloc = Some(limits::PICTURE_BYTES);
    reader.limits(allowance);
    reader.into_decoder().map_err(flatten)
}

/// Damaged metadata is no reason to refuse the pixels.
fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    decoder.orientation().unwrap_or(Orientation::NoTransforms)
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
