//! DirectDraw Surface files. DXT1 stays compressed; every other format is decoded.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use dds::header::{Caps2, Header, MiscFlags, ParseOptions, RawHeader};
use dds::{ColorFormat, Format, ImageView, ImageViewMut, PixelInfo, Precision, Size};
use image::Rgba32FImage;

use super::picture;
use crate::texture::{CubeMap, Encoding, Level, Mipmap};
use crate::tools::limits;

const MAGIC: &[u8] = b"DDS ";

pub fn is_dds(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub fn is_cube_file(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = path.is_file()
        && File::open(path)
            .and_then(|file| file.take(256).read_to_end(&mut start))
            .is_ok();
    is_read && is_dds(&start) && read_header(&start).is_ok_and(|header| header.is_cube_map())
}

pub fn read_flat(bytes: &[u8], exposure: Option<f32>) -> Result<Mipmap> {
    let only = <[Mipmap; 1]>::try_from(read(bytes, exposure)?);
    let [texture] = only.map_err(|_| anyhow!("this is a cube map, not a flat picture"))?;
    Ok(texture)
}

/// One texture, or the six of a cube map. With an `exposure`, floating-point texels are
/// tone-mapped.
pub fn read(bytes: &[u8], exposure: Option<f32>) -> Result<Vec<Mipmap>> {
    let header = read_header(bytes)?;
    let format = Format::from_header(&header)?;
    let is_light = format.precision() == Precision::F32;
    limits::check_picture(
        header.width(),
        header.height(),
        if is_light { 16 } else { 4 },
    )?;
    ensure!(
        !header.is_volume(),
        "this is a volume texture, not a picture or a cube map"
    );
    let stored_faces = header.dx9().and_then(|old| old.cube_map_faces());
    ensure!(
        stored_faces.is_none_or(|faces| faces.count() == 6),
        "it lacks some faces of its cube"
    );

    let full_chain = header.width().max(header.height()).ilog2() + 1;
    let level_count = header.mipmap_count().get();
    ensure!(
        level_count <= full_chain,
        "it claims {level_count} mip levels, but {full_chain} fit"
    );
    let mut data = bytes
        .get(MAGIC.len() + header.byte_len()..)
        .unwrap_or_default();
    let mut next_level = |level: u32| {
        let size = header.size().get_mipmap(level as u8);
        let length = PixelInfo::from(format).surface_bytes(size);
        let stored = length.and_then(|length| data.split_off(..length as usize));
        let stored = stored.context("it is cut short")?;
        match (format, exposure) {
            (Format::BC1_UNORM, _) => Ok(Level {
                width: size.width,
                height: size.height,
                bytes: stored.into(),
            }),
            (_, Some(exposure)) if is_light => decode_light(stored, size, format, exposure),
            _ => decode(stored, size, format),
        }
    };
    // Each face carries its whole chain before the next begins.
    let next_face = |_| {
        let mut levels: Vec<Level> = (0..level_count)
            .map(&mut next_level)
            .collect::<Result<_>>()?;
        Ok(match format {
            Format::BC1_UNORM => Mipmap {
                encoding: Encoding::Dxt1,
                levels,
            },
            _ if level_count == 1 => Mipmap::with_mips(levels.remove(0)),
            _ => Mipmap {
                encoding: Encoding::Rgba8,
                levels,
            },
        })
    };
    (0..if header.is_cube_map() { 6 } else { 1 })
        .map(next_face)
        .collect()
}

fn read_header(bytes: &[u8]) -> Result<Header> {
    let mut raw = RawHeader::read(&mut &bytes[MAGIC.len()..]).context("its header is cut short")?;
    if let Some(dx10) = &mut raw.dx10 {
        // Writers disagree on which header marks a cube, and on whether it counts as 0, 1 or 6.
        if raw.caps2.contains(Caps2::CUBE_MAP) {
            dx10.misc_flag |= MiscFlags::TEXTURE_CUBE;
        }
        dx10.array_size = 1;
    }
    Ok(Header::from_raw(&raw, &ParseOptions::new_permissive(None))?)
}

fn decode_into(
    texels: &mut [u8],
    colour: ColorFormat,
    mut stored: &[u8],
    size: Size,
    format: Format,
) -> Result<()> {
    let view = ImageViewMut::new(texels, size, colour).context("its size is impossible")?;
    Ok(dds::decode(&mut stored, view, format, &Default::default())?)
}

fn decode(stored: &[u8], size: Size, format: Format) -> Result<Level> {
    let mut bytes = vec![0; 4 * size.pixels() as usize];
    decode_into(&mut bytes, ColorFormat::RGBA_U8, stored, size, format)?;
    Ok(Level {
        width: size.width,
        height: size.height,
        bytes,
    })
}

fn decode_light(stored: &[u8], size: Size, format: Format, exposure: f32) -> Result<Level> {
    let mut light = Rgba32FImage::new(size.width, size.height);
    decode_into(
        bytemuck::cast_slice_mut(&mut light),
        ColorFormat::RGBA_F32,
        stored,
        size,
        format,
    )?;
    Ok(picture::for_display(light.into(), exposure).into())
}

fn make_opaque(level: &mut Level) {
    level
        .bytes
        .iter_mut()
        .skip(3)
        .step_by(4)
        .for_each(|alpha| *alpha = 255);
}

impl CubeMap {
    /// DXT1 with all mip levels and the old header, which is what NVIDIA's samples load.
    pub fn write_dds(&self, file: &mut impl Write) -> Result<()> {
        let header =
            Header::new_cube_map(self.side(), self.side(), Format::BC1_UNORM).with_mipmaps();
        let header = Header::from(header.to_dx9().context("DXT1 has an old header")?);
        file.write_all(MAGIC)?;
        // Their loader insists that a cube map has no depth.
        RawHeader {
            depth: 0,
            ..header.to_raw()
        }
        .write(file)?;
        for face in &self.faces {
            if face.encoding == Encoding::Dxt1
                && face.levels.len() as u32 == header.mipmap_count().get()
            {
                face.levels
                    .iter()
                    .try_for_each(|level| file.write_all(&level.bytes))?;
                continue;
            }
            for mut level in Mipmap::with_mips(face.picture()).levels {
                make_opaque(&mut level);
                let size = Size::new(level.width, level.height);
                let view = ImageView::new(&level.bytes, size, ColorFormat::RGBA_U8);
                let view = view.context("a level holds all its texels")?;
                dds::encode(file, view, Format::BC1_UNORM, None, &Default::default())?;
            }
        }
        Ok(())
    }
}
