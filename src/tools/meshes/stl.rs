//! STL, binary and text. Its facet normals are often zero or wrong, so they are made anew.

use std::io::Cursor;

use anyhow::{Result, ensure};

use super::Mesh;
use crate::tools::{files, limits};

const BANNER: usize = 80;
const FACET: usize = 50;

pub fn read(bytes: &[u8]) -> Result<Mesh> {
    let tidied = match bytes.get(BANNER..).and_then(<[u8]>::split_first_chunk) {
        Some((&count, facets)) if !is_text(bytes, count, facets) => binary(bytes, count, facets)?,
        _ => text(&files::text(bytes))?,
    };
    let mut mesh = Mesh::default();
    for facet in stl_io::create_stl_reader(&mut Cursor::new(tidied))? {
        let first = mesh.positions.len() as u32;
        mesh.positions
            .extend(facet?.vertices.map(|vertex| vertex.0));
        mesh.triangles.push([first, first + 1, first + 2]);
    }
    Ok(mesh)
}

/// A binary file's banner may begin with `solid` too, so its length speaks first.
fn is_text(bytes: &[u8], count: [u8; 4], facets: &[u8]) -> bool {
    let opening = files::text(&bytes[..bytes.len().min(512)]).to_lowercase();
    facets.len() != FACET * u32::from_le_bytes(count) as usize
        && opening.trim_start().starts_with("solid")
        && !opening.contains('\0')
}

fn binary(bytes: &[u8], count: [u8; 4], facets: &[u8]) -> Result<Vec<u8>> {
    let count = u32::from_le_bytes(count) as usize;
    limits::check_triangles(count)?;
    let present = facets.len() / FACET;
    ensure!(
        present >= count,
        "it is cut short: {present} of {count} triangles are there"
    );
    Ok([&[0; BANNER], &bytes[BANNER..]].concat())
}

/// All the solids of the file as one, in lower case.
fn text(text: &str) -> Result<Vec<u8>> {
    let text = text.to_lowercase();
    ensure!(
        text.contains("endsolid"),
        "it is cut short, or not STL: there is no `endsolid`"
    );
    let mut tidied = String::from("solid all\n");
    for line in files::lines(&text) {
        if line.starts_with("facet") {
            tidied.push_str("facet normal 0 0 0\n");
        } else if !line.starts_with("solid") && !line.starts_with("endsolid") {
            tidied.extend([line, "\n"]);
        }
    }
    Ok((tidied + "endsolid\n").into_bytes())
}
