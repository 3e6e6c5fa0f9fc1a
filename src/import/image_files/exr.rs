//! OpenEXR files, in colour or grey.

use std::io::{Cursor, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use exr::block::UncompressedBlock;
use exr::block::lines::LineRef;
use exr::meta::MetaData;
use exr::meta::attribute::EnvironmentMap;
use exr::meta::header::Header;
use exr::prelude::{SampleType, Vec2, f16};
use rayon::prelude::*;

use super::float_rows::PutRow;
use crate::system::limits;

pub const MAGIC: &[u8] = b"v/1\x01";

const DAMAGED: &str = "a damaged or unsupported picture";

pub fn size(file: impl Read + Seek) -> Result<[u32; 2]> {
    let reader = exr::block::read(file, false).context(DAMAGED)?;
    let (part, _) = find_colours(reader.headers())?;
    let size = reader.headers()[part].shared_attributes.display_window.size;
    Ok([size.width().try_into()?, size.height().try_into()?])
}

/// Whether the header marks the picture as the six faces of a cube.
pub fn is_cube_file(path: &Path) -> bool {
    let is_cube =
        |header: &Header| header.own_attributes.environment_map == Some(EnvironmentMap::Cube);
    let meta_data = MetaData::read_from_file(path, false);
    meta_data.is_ok_and(|meta_data| meta_data.headers.iter().any(is_cube))
}

/// Decompresses the blocks of the largest level, on all cores.
pub fn read(bytes: &[u8], put: PutRow) -> Result<()> {
    let reader = exr::block::read(Cursor::new(bytes), false).context(DAMAGED)?;
    let (part, sources) = find_colours(reader.headers())?;
    let meta_data = reader.meta_data().clone();
    let header = &meta_data.headers[part];
    let Vec2(width, height) = header.layer_size;
    limits::check_picture(width.try_into()?, height.try_into()?, 12)?;

    let chunks = reader.filter_chunks(false, |_, _, block| {
        block.layer == part && block.level == Vec2(0, 0)
    });
    chunks.context(DAMAGED)?.par_bridge().try_for_each(|chunk| {
        let chunk = chunk.context(DAMAGED)?;
        ensure!(chunk.layer_index == part, DAMAGED);
        let block = UncompressedBlock::decompress_chunk(chunk, &meta_data, false);
        put_block(&block.context(DAMAGED)?, header, sources, put)
    })
}

/// The channels that hold red, green and blue. A normal map may have none for blue.
type ChannelSources = [Option<usize>; 3];

/// The part of the file to show, and its channels.
fn find_colours(headers: &[Header]) -> Result<(usize, ChannelSources)> {
    let mut grey = None;
    for (part, header) in headers.iter().enumerate().filter(|(_, each)| !each.deep) {
        let channels = &header.channels.list;
        let names: Vec<_> = channels
            .iter()
            .map(|channel| channel.name.to_string().to_uppercase())
            .collect();
        let find = |name: &str| names.iter().position(|each| each == name);
        // A renderer puts a layer's name in front, as in `ViewLayer.Combined.R`.
        let mut layers: Vec<_> = names
            .iter()
            .filter_map(|name| name.strip_suffix('R'))
            .filter(|layer| layer.is_empty() || layer.ends_with('.'))
            .collect();
        layers.sort_by_key(|layer| (!layer.is_empty(), !layer.contains("COMBINED")));
        for layer in layers {
            let sources = ["R", "G", "B"].map(|channel| find(&format!("{layer}{channel}")));
            if sources[1].is_some() {
                return Ok((part, sources));
            }
        }
        ensure!(
            find("RY").is_none(),
            "it holds luminance and chroma; save it as RGB"
        );
        let only = (names.len() == 1).then_some(0);
        if let Some(channel) = find("Y").or(only) {
            grey.get_or_insert((part, [Some(channel); 3]));
        }
    }
    match grey {
        Some(found) => Ok(found),
        None => bail!("it has neither R, G and B channels nor a grey one"),
    }
}

fn put_block(
    block: &UncompressedBlock,
    header: &Header,
    sources: ChannelSources,
    put: PutRow,
) -> Result<()> {
    let Vec2(width, height) = block.index.pixel_size;
    let Vec2(left, top) = block.index.pixel_position;
    let length = width * height * header.channels.bytes_per_pixel;
    ensure!(length > 0 && block.data.len() == length, DAMAGED);

    // A block holds each row as one line for each channel.
    let mut pixels = vec![[0.0; 3]; width * height];
    for line in block.lines(&header.channels) {
        let row = &mut pixels[(line.location.position.y() - top) * width..][..width];
        let channel = line.location.channel;
        for colour in (0..3).filter(|&colour| sources[colour] == Some(channel)) {
            let samples = floats(line, header.channels.list[channel].sample_type);
            for (pixel, sample) in row.iter_mut().zip(samples) {
                pixel[colour] = sample;
            }
        }
    }

    // The stored pixels may cover more or less than the picture, which is the display window.
    let shown = header.shared_attributes.display_window;
    let stored_at = header.own_attributes.layer_position;
    let left = left as i64 + i64::from(stored_at.x()) - i64::from(shown.position.x());
    let top = top as i64 + i64::from(stored_at.y()) - i64::from(shown.position.y());
    let first = left.max(0);
    let end = (left + width as i64).min(shown.size.width() as i64);
    for (y, row) in (top..).zip(pixels.chunks(width)) {
        if first < end && (0..shown.size.height() as i64).contains(&y) {
            let visible = (first - left) as usize..(end - left) as usize;
            put([first as usize, y as usize], &row[visible]);
        }
    }
    Ok(())
}

fn floats(line: LineRef, kind: SampleType) -> Vec<f32> {
    let halves = line.value.as_chunks::<2>().0.iter();
    let words = line.value.as_chunks::<4>().0.iter();
    match kind {
        SampleType::F16 => halves.map(|&it| f16::from_ne_bytes(it).into()).collect(),
        SampleType::F32 => words.map(|&it| f32::from_ne_bytes(it)).collect(),
        SampleType::U32 => words.map(|&it| u32::from_ne_bytes(it) as f32).collect(),
    }
}
