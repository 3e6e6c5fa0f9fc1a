//! Reads mesh files, and makes what they leave out.
//!
//! Each format's reader gives a [`RawMesh`], and [`prepare`] turns that into meshes to draw.

mod c_header;
mod complete;
mod gltf;
mod locate;
mod obj;
mod ply;
mod polygon;
mod prepare;
mod raw;
mod scalar;
mod stl;
mod tangents;
mod words;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};

use crate::mesh::{Mesh, shapes};
use crate::system::Warnings;
use crate::system::files;
use crate::system::progress::Progress;
use raw::RawMesh;

pub use c_header::numbers as c_numbers;
pub use prepare::{Preparation, Up, prepare};

pub const EXTENSIONS: [&str; 6] = ["obj", "gltf", "glb", "ply", "stl", "h"];

pub const BUILT_IN: [&str; 6] = [
    "monkey",
    "monkey-smooth",
    "sphere",
    "torus",
    "plane",
    "direct3d",
];

/// One of [`BUILT_IN`].
pub fn built_in(name: &str) -> Result<RawMesh> {
    let embedded = |file: &str| {
        read(
            Path::new(file),
            files::embedded(file)?,
            &mut Warnings::default(),
        )
    };
    match name {
        "sphere" => Ok(shapes::sphere(1.3, 96, 48).into()),
        "torus" => Ok(shapes::torus().into()),
        "plane" => Ok(shapes::plane().into()),
        "direct3d" => embedded("recorded/direct3d/mesh.glb"),
        _ => embedded(&format!("meshes/{name}.obj")),
    }
}

/// One mesh for each material of the model in a file.
pub fn load(path: &Path, wanted: Preparation, warnings: &mut Warnings) -> Result<Vec<Mesh>> {
    files::about(path, || {
        let _progress = Progress::loading(path);
        check_header(path)?;
        let raw = read(path, &files::read(path)?, warnings)?;
        prepare(raw, wanted)
    })
}

/// Refuses a file whose first bytes claim too much, before the rest is in memory.
fn check_header(path: &Path) -> Result<()> {
    // Whatever is wrong with anything else is for `files::read` to say.
    if !path.is_file() {
        return Ok(());
    }
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut opening = Vec::new();
    file.take(1 << 16).read_to_end(&mut opening)?;
    match files::extension(path).as_str() {
        "ply" => ply::check_header(&opening),
        "stl" => stl::check_header(&opening, length),
        _ => Ok(()),
    }
}

/// Reads `bytes` in the format that `path` names. Files that they refer to are sought beside it.
fn read(path: &Path, bytes: &[u8], warnings: &mut Warnings) -> Result<RawMesh> {
    let raw = match files::extension(path).as_str() {
        "obj" => obj::read(bytes, path, warnings)?,
        "gltf" | "glb" => gltf::read(bytes, path)?,
        "ply" => ply::read(bytes, files::folder(path))?,
        "stl" => stl::read(bytes)?,
        "h" => c_header::read(&files::text(bytes))?.into(),
        _ => bail!(
            "not a mesh format that envbump reads; use .{}",
            EXTENSIONS.join(", .")
        ),
    };
    if !raw.unsupported.is_empty() {
        let names: Vec<&str> = raw.unsupported.iter().map(String::as_str).collect();
        warnings.push(format!(
            "{}: drawn without what envbump does not support: {}",
            path.display(),
            names.join(", ")
        ));
    }
    if !raw.colours.is_empty() {
        let path = path.display();
        warnings.push(format!(
            "{path}: its vertex colours show only in a shader of yours that reads them"
        ));
    }
    Ok(raw)
}

#[cfg(test)]
mod tests;
