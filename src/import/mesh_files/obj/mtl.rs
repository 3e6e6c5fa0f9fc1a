//! The materials in an OBJ's MTL files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::import::mesh_files::locate::locate;
use crate::import::mesh_files::raw::RawMesh;
use crate::import::mesh_files::words::{self, Words};
use crate::mesh::{Map, Material, UvTransform};
use crate::system::Warnings;
use crate::system::files;
use crate::texture::Wrap;
use crate::texture::srgb::to_linear;

/// One `newmtl`.
#[derive(Default)]
struct Definition {
    name: Vec<u8>,
    material: Material,
    has_norm: bool,
    unsupported: Vec<&'static str>,
}

/// Gives the mesh a material for each of `names`. What cannot be found costs only a warning.
pub fn add_materials(
    mesh: &mut RawMesh,
    names: &[&[u8]],
    libraries: &[&[u8]],
    model: &Path,
    warnings: &mut Warnings,
) {
    let mut definitions = Vec::new();
    let mut all_were_read = true;
    for path in library_paths(libraries, files::folder(model)) {
        match files::read(&path) {
            Ok(bytes) => definitions.extend(parse(&words::unmarked(&bytes), &path, warnings)),
            Err(cause) => {
                let path = path.display();
                warnings.push(format!("{path}: {cause}; its materials are left out"));
                all_were_read = false;
            }
        }
    }

    // A name is sought as it stands before it is sought loosely, so that none hides another.
    let loose = |name: &[u8]| without_comment(name).to_ascii_lowercase();
    let exactly: HashMap<_, _> = definitions
        .iter()
        .map(|each| (&each.name[..], each))
        .collect();
    let loosely: HashMap<_, _> = definitions
        .iter()
        .map(|each| (loose(&each.name), each))
        .collect();
    let mut unknown = Vec::new();
    for &name in names {
        if let Some(found) = exactly.get(name).or(loosely.get(&loose(name))) {
            mesh.materials.push(found.material.clone());
            for feature in &found.unsupported {
                mesh.leave_out(feature);
            }
            continue;
        }
        mesh.materials.push(Material::default());
        // Blender writes these names for faces that have no material.
        if !matches!(name, b"" | b"(null)" | b"None") {
            unknown.push(format!("`{}`", words::quoted(name)));
        }
    }
    if all_were_read && !unknown.is_empty() {
        warnings.push(format!(
            "{}: no MTL file that it names has the material {}",
            model.display(),
            unknown.join(", ")
        ));
    }
}

/// One statement may name several files, or one file with spaces in its name.
fn library_paths(statements: &[&[u8]], folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for statement in statements {
        let whole = find_file(folder, statement);
        let names = String::from_utf8_lossy(without_comment(statement));
        if whole.is_file() || names.to_lowercase().matches(".mtl").count() < 2 {
            paths.push(whole);
        } else {
            paths.extend(names.split_whitespace().map(|name| locate(folder, name)));
        }
    }
    paths.dedup();
    paths
}

/// A `#` may belong to the file's name, or begin a comment.
fn find_file(folder: &Path, name: &[u8]) -> PathBuf {
    let whole = locate(folder, &String::from_utf8_lossy(name));
    if whole.is_file() {
        return whole;
    }
    locate(folder, &String::from_utf8_lossy(without_comment(name)))
}

/// Cuts at a `#` that follows a blank, unless it numbers the name, as in `Material #25`.
fn without_comment(name: &[u8]) -> &[u8] {
    let is_comment = |at: &usize| match name[*at..] {
        [_, b'#', b'0'..=b'9', ..] => false,
        [b' ' | b'\t', b'#', ..] => true,
        _ => false,
    };
    let end = (0..name.len()).find(is_comment).unwrap_or(name.len());
    name[..end].trim_ascii()
}

fn parse(text: &[u8], path: &Path, warnings: &mut Warnings) -> Vec<Definition> {
    let mut definitions = Vec::new();
    let mut words = Words::new(text, 0);
    while words.find_line() {
        let line = words;
        let mut buffer = [0; 16];
        let keyword = words::keyword(words.next().unwrap_or_default(), &mut buffer);
        if keyword == b"newmtl" {
            definitions.push(Definition {
                name: words.rest_of_line().to_vec(),
                ..Definition::default()
            });
        } else if let Some(definition) = definitions.last_mut()
            && definition
                .add(keyword, words, files::folder(path))
                .is_none()
        {
            let cause = line.error("is not understood, and is left out");
            warnings.push_alike("such lines", format!("{}: {cause}", path.display()));
        }
        words.rest_of_line();
    }
    for Definition { material, .. } in &mut definitions {
        // Maya writes black for a colour that a map has replaced.
        if material.colour_map.is_some() && material.colour == Some([0.0; 3]) {
            material.colour = None;
        }
    }
    definitions
}

impl Definition {
    /// Takes in one statement, unless it is malformed. Those about highlights are passed over,
    /// because each demo has its own.
    fn add(&mut self, keyword: &[u8], mut words: Words, folder: &Path) -> Option<()> {
        let material = &mut self.material;
        let mut leave_out = |feature| self.unsupported.push(feature);
        if keyword == b"map_kd" && { words }.any(|word| word == b"-mm") {
            leave_out("the ranges of maps (-mm)");
        }
        match (keyword, &leading_numbers(&mut { words }, 3)[..]) {
            (b"kd", &[grey]) => material.colour = Some([to_linear(grey); 3]),
            (b"kd", &[red, green, blue]) => {
                material.colour = Some([red, green, blue].map(to_linear))
            }
            (b"kd", _) => return None,
            (b"map_kd", _) => material.colour_map = Some(map(&mut words, folder)?.0),
            (b"norm" | b"map_norm" | b"map_kn" | b"bump" | b"map_bump", _) => {
                let is_norm = !keyword.ends_with(b"bump");
                if is_norm || !self.has_norm {
                    let (normal_map, strength) = map(&mut words, folder)?;
                    material.normal_map = Some(normal_map);
                    material.normal_strength = strength;
                    self.has_norm = is_norm;
                }
            }
            (b"d", &[opacity]) if opacity < 1.0 => leave_out("transparency"),
            // Programs disagree on which end of `Tr` is opaque, so only what lies between counts.
            (b"tr", &[share]) if 0.0 < share && share < 1.0 => leave_out("transparency"),
            (b"map_d" | b"map_tr", _) => leave_out("transparency"),
            (b"ke", light) if light.iter().any(|&value| value > 0.0) => leave_out("emission"),
            (b"map_ke", _) => leave_out("emission"),
            (b"map_ks" | b"map_ns", _) => leave_out("specular maps"),
            (b"map_pr" | b"map_pm", _) => leave_out("metal and roughness maps"),
            (b"refl" | b"map_refl", _) => leave_out("reflection maps"),
            (b"decal", _) => leave_out("decals"),
            (b"disp" | b"map_disp", _) => leave_out("displacement"),
            _ => {}
        }
        Some(())
    }
}

/// Reads `-s 2 2 1 -bm 0.5 my wall.png`, and gives the map and the value of `-bm`.
fn map(words: &mut Words, folder: &Path) -> Option<(Map, Option<f32>)> {
    let (mut scale, mut offset) = ([1.0; 2], [0.0; 2]);
    let mut wrap = Wrap::Repeat;
    let mut strength = None;
    loop {
        let mut ahead = *words;
        let read_into = |values: &mut [f32; 2], ahead: &mut Words| {
            for (value, number) in values.iter_mut().zip(leading_numbers(ahead, 3)) {
                *value = number;
            }
        };
        match words::keyword(ahead.next().unwrap_or_default(), &mut [0; 16]) {
            b"-s" => read_into(&mut scale, &mut ahead),
            b"-o" => read_into(&mut offset, &mut ahead),
            b"-bm" => strength = Some(leading_numbers(&mut ahead, 1).pop()?),
            b"-clamp" => {
                if ahead.next()?.eq_ignore_ascii_case(b"on") {
                    wrap = Wrap::Clamp;
                }
            }
            b"-t" | b"-mm" => _ = leading_numbers(&mut ahead, 3),
            b"-blendu" | b"-blendv" | b"-boost" | b"-cc" | b"-colorspace" | b"-imfchan"
            | b"-texres" | b"-type" => _ = ahead.next(),
            _ => break,
        }
        *words = ahead;
    }
    let name = words.rest_of_line();
    if name.is_empty() {
        return None;
    }
    let mut map = Map::new(find_file(folder, name));
    map.wrap = [wrap; 2];
    // The file counts v up the picture and we count it down, so v is flipped before and after.
    map.transform = UvTransform([
        [scale[0], 0.0, offset[0]],
        [0.0, scale[1], 1.0 - scale[1] - offset[1]],
    ]);
    Some((map, strength))
}

/// Takes as many finite numbers as come next, up to `most`.
fn leading_numbers(words: &mut Words, most: usize) -> Vec<f32> {
    let mut numbers = Vec::new();
    let mut ahead = *words;
    while numbers.len() < most
        && let Some([number]) = ahead.numbers()
        && (number as f32).is_finite()
    {
        numbers.push(number as f32);
        *words = ahead;
    }
    numbers
}
