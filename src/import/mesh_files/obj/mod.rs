//! Wavefront OBJ. Stretches of the text are parsed side by side, and then joined in order.

mod mtl;
mod parse;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use super::polygon;
use super::raw::{Copies, Corner, NO_COLOUR, NO_GROUP, RawMesh};
use super::words::{self, Words};
use crate::system::Warnings;
use crate::system::limits;
use parse::{Statement, Stretch};

/// In bytes. The tests use a small one, so that their files are cut too.
const STRETCH: usize = if cfg!(test) { 24 } else { 1 << 17 };
/// Only so many parsed stretches are held at a time.
const BATCH: usize = 32;

pub fn read(bytes: &[u8], path: &Path, warnings: &mut Warnings) -> Result<RawMesh> {
    let text = &words::unmarked(bytes)[..];
    let stretches = cut(text);
    check_size(text, &stretches)?;

    let mut joined = Joined::default();
    let mut parsed = Vec::new();
    // Each batch is joined while the next is parsed, so the last needs an empty one after it.
    for batch in stretches.chunks(BATCH).chain([&[][..]]) {
        let join = || {
            parsed
                .into_iter()
                .try_for_each(|each: Result<_>| joined.add(each?, text))
        };
        let parse = || batch.par_iter().copied().map(parse::parse).collect();
        let (outcome, next): (_, Vec<_>) = rayon::join(join, parse);
        outcome?;
        parsed = next;
    }

    let mut names = vec![&[][..]; joined.material_places.len()];
    for (name, place) in joined.material_places {
        names[place] = name;
    }
    let mut mesh = joined.mesh;
    mesh.scale_colours_to_one();
    mtl::add_materials(&mut mesh, &names, &joined.libraries, path, warnings);
    Ok(mesh)
}

/// Cuts the text only before a `v` or an `f` that starts a line, which continues no other.
fn cut(text: &[u8]) -> Vec<Words<'_>> {
    let is_cut = |at: &usize| matches!(text[at - 1..=*at], [b'\n' | b'\r', b'v' | b'f']);
    let mut stretches = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let end = (start + STRETCH..text.len()).find(is_cut);
        let end = end.unwrap_or(text.len());
        stretches.push(Words::new(&text[..end], start));
        start = end;
    }
    stretches
}

/// Counts the triangles before any is stored.
fn check_size(text: &[u8], stretches: &[Words]) -> Result<()> {
    // Each triangle needs a blank before a corner of its own. Counting blanks is much quicker,
    // above all in blocks whose sum fits a byte, and it clears most files.
    let blanks = |block: &[u8]| block.iter().map(|&byte| u8::from(byte <= b' ')).sum::<u8>();
    let bound: usize = text.chunks(128).map(blanks).map(usize::from).sum();
    if bound <= limits::TRIANGLES {
        return Ok(());
    }
    let triangles = |mut words: Words| {
        let mut count = 0;
        while words.find_line() {
            if matches!(words.next(), Some(b"f" | b"F")) {
                count += words.by_ref().skip(2).count();
            }
            words.rest_of_line();
        }
        count
    };
    limits::check_triangles(stretches.par_iter().copied().map(triangles).sum())
}

/// The file so far.
#[derive(Default)]
struct Joined<'a> {
    positions: Vec<[f64; 3]>,
    colours: Vec<[f32; 4]>,
    uvs: Vec<[f32; 2]>,
    normals: Vec<[f32; 3]>,
    mesh: RawMesh,
    copies: Copies,
    libraries: Vec<&'a [u8]>,
    material_places: HashMap<&'a [u8], usize>,
    material: &'a [u8],
    /// The place of `material`, once a face has used it.
    material_place: Option<usize>,
    group_numbers: HashMap<&'a [u8], u32>,
    group: u32,
    is_flat: bool,
}

impl<'a> Joined<'a> {
    fn add(&mut self, stretch: Stretch<'a>, text: &[u8]) -> Result<()> {
        let before = [self.positions.len(), self.uvs.len(), self.normals.len()];
        if !stretch.colours.is_empty() {
            self.colours.resize(self.positions.len(), NO_COLOUR);
            self.colours.extend(stretch.colours);
        }
        self.positions.extend(stretch.positions);
        self.uvs.extend(stretch.uvs);
        self.normals.extend(stretch.normals);
        let mut rest = &stretch.corners[..];
        let mut vertices = Vec::new();
        for statement in stretch.statements {
            match statement {
                Statement::Face {
                    corners,
                    counts,
                    at,
                } => {
                    let face = rest.split_off(..corners).unwrap_or_default();
                    let counts = [0, 1, 2].map(|kind| before[kind] + counts[kind] as usize);
                    if let Err(cause) = self.add_face(face, counts, &mut vertices) {
                        return Err(Words::new(text, at).error(cause));
                    }
                }
                Statement::Material(name) => (self.material, self.material_place) = (name, None),
                Statement::Library(name) => self.libraries.push(name),
                Statement::Smoothing(name) => {
                    let next = NO_GROUP + 1 + self.group_numbers.len() as u32;
                    self.group = *self.group_numbers.entry(name).or_insert(next);
                    self.is_flat = name == b"0" || name.eq_ignore_ascii_case(b"off");
                }
                Statement::Unsupported(feature) => self.mesh.leave_out(feature),
            }
        }
        Ok(())
    }

    /// `counts` are the positions, UVs and normals before the face. `vertices` is room to work in.
    fn add_face(
        &mut self,
        face: &[[i32; 3]],
        counts: [usize; 3],
        vertices: &mut Vec<u32>,
    ) -> Result<()> {
        ensure!(!face.is_empty(), "has no corners");
        let mut missing_normal = [f32::NAN; 3];
        if self.is_flat && face.iter().any(|corner| corner[2] == 0) {
            let point = |corner: &[i32; 3]| place(corner[0], counts[0], "vertex");
            let points: Vec<usize> = face.iter().map(point).collect::<Result<_>>()?;
            let area = polygon::area(points.len(), |corner| self.positions[points[corner]]);
            missing_normal = area.normalize().cast().into();
        }
        vertices.clear();
        for &[position, uv, normal] in face {
            let point = place(position, counts[0], "vertex")?;
            let mut corner = Corner {
                point,
                position: self.positions[point],
                uv: [f32::NAN; 2],
                normal: missing_normal,
                colour: self.colours.get(point).copied(),
            };
            // Exporters write `1/1/1` even where the file has no UVs or no normals.
            if uv != 0 && counts[1] > 0 {
                corner.uv = self.uvs[place(uv, counts[1], "texture coordinate")?];
            }
            if normal != 0 && counts[2] > 0 {
                corner.normal = self.normals[place(normal, counts[2], "normal")?];
            }
            vertices.push(self.mesh.vertex_for(&corner, &mut self.copies));
        }
        self.mesh.add_polygon(vertices)?;

        let next = self.material_places.len();
        let look_up = || *self.material_places.entry(self.material).or_insert(next);
        let material = *self.material_place.get_or_insert_with(look_up);
        self.mesh.assign_material(material);
        let triangles = self.mesh.triangles.len();
        self.mesh.smoothing_groups.resize(triangles, self.group);
        Ok(())
    }
}

/// A face counts from 1 at the start of a list, or from -1 at its end so far.
#[inline]
fn place(number: i32, count: usize, kind: &str) -> Result<usize> {
    let size = number.unsigned_abs() as usize;
    if size == 0 || size > count {
        bail!("uses {kind} {number}, but there are {count} so far");
    }
    Ok(if number > 0 { size - 1 } else { count - size })
}
