//! STL, binary and text. Its facet normals are often zero or wrong, so they are made anew.

use anyhow::{Result, ensure};

use super::raw::RawMesh;
use super::words::{self, Words};
use crate::system::{files, limits};

/// A binary file begins with a banner of 80 bytes and the number of its facets.
const HEADER: usize = 84;
/// A facet is a normal and three corners in floats, and two spare bytes.
const FACET: usize = 50;

/// `opening` is the start of a file of `length` bytes.
pub fn check_header(opening: &[u8], length: u64) -> Result<()> {
    limits::check_triangles(binary_count(opening, length).unwrap_or(0))
}

pub fn read(bytes: &[u8]) -> Result<RawMesh> {
    match binary_count(bytes, bytes.len() as u64) {
        Some(count) => binary(&bytes[HEADER..], count),
        None => text(&words::unmarked(bytes)),
    }
}

/// The number of facets that the file claims, unless it is text. A binary file's banner may begin
/// with `solid` too, so its length speaks first.
fn binary_count(opening: &[u8], length: u64) -> Option<usize> {
    let count = u32::from_le_bytes(*opening.get(..HEADER)?.last_chunk()?);
    let length_fits = length == HEADER as u64 + FACET as u64 * u64::from(count);
    let start = files::text(&opening[..opening.len().min(512)]).to_lowercase();
    let looks_like_text = start.trim_start().starts_with("solid") && !start.contains('\0');
    (length_fits || !looks_like_text).then_some(count as usize)
}

fn binary(body: &[u8], count: usize) -> Result<RawMesh> {
    limits::check_triangles(count)?;
    let facets = body.as_chunks::<FACET>().0;
    ensure!(
        facets.len() >= count,
        "it is cut short: {} of {count} triangles are there",
        facets.len()
    );
    let mut mesh = RawMesh::default();
    mesh.positions.reserve_exact(3 * count);
    for facet in &facets[..count] {
        let floats = facet.as_chunks::<4>().0;
        let first = mesh.positions.len() as u32;
        for corner in floats[3..].as_chunks::<3>().0 {
            let position = corner.map(|bytes| f32::from_le_bytes(bytes).into());
            mesh.positions.push(position);
        }
        mesh.triangles.push([first, first + 1, first + 2]);
        // Some programs keep a colour in the spare bytes, and others pad them with blanks.
        if !matches!(facet[48..], [0, 0] | [b' ', b' ']) {
            mesh.leave_out("face colours");
        }
    }
    Ok(mesh)
}

/// All the solids of the file as one.
fn text(text: &[u8]) -> Result<RawMesh> {
    // Each corner has a line with the word `vertex`, and no other keyword or number has an x.
    let corners = text.iter().filter(|byte| matches!(byte, b'x' | b'X'));
    limits::check_triangles(corners.count() / 3)?;

    let mut mesh = RawMesh::default();
    let mut facet = Vec::new();
    let mut is_whole = false;
    let mut words = Words::new(text, 0);
    while words.find_line() {
        let line = words;
        let mut buffer = [0; 16];
        match words::keyword(words.next().unwrap_or_default(), &mut buffer) {
            b"vertex" => {
                let Some(position) = words.numbers() else {
                    return Err(line.error("needs 3 numbers like -1.5"));
                };
                facet.push(mesh.positions.len() as u32);
                mesh.positions.push(position);
                is_whole = false;
            }
            // `endloop`, `endfacet` and `endsolid` are also written as two words.
            [b'e', b'n', b'd', ending @ ..] => {
                if matches!(facet.len(), 1 | 2) {
                    return Err(line.error("ends a facet with fewer than 3 corners"));
                }
                mesh.add_polygon(&facet)?;
                facet.clear();
                let next = words.next().unwrap_or_default();
                is_whole = ending.starts_with(b"solid") || next.eq_ignore_ascii_case(b"solid");
            }
            b"color" => mesh.leave_out("face colours"),
            _ => {}
        }
        words.rest_of_line();
    }
    ensure!(
        is_whole,
        "it is cut short, or not STL: there is no `endsolid`"
    );
    Ok(mesh)
}
