//! Reads mesh files, and makes what they leave out.

mod c_header;
mod complete;
mod gltf;
mod mtl;
mod obj;
mod ply;
mod polygon;
mod stl;
mod tangents;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use envbump::math::Vec3;

use crate::mesh::{Map, Maps, Mesh, shapes};
use crate::tools::{files, limits};

pub use c_header::numbers as c_numbers;

pub const EXTENSIONS: [&str; 6] = ["obj", "gltf", "glb", "ply", "stl", "h"];

/// The distance from the monkey's centre to the tip of its ear.
const MONKEY_RADIUS: f32 = 1.485_711_2;

/// What to do to a model once it is read.
#[derive(Clone, Copy, Default)]
pub struct Preparation {
    /// Centre it, and scale it to the monkey's size.
    pub fit: bool,
    pub tangents: bool,
}

pub const BUILT_IN: [&str; 6] = [
    "monkey",
    "monkey-smooth",
    "sphere",
    "torus",
    "plane",
    "direct3d",
];

/// One of [`BUILT_IN`].
pub fn built_in(name: &str) -> Result<Vec<Mesh>> {
    let embedded = |file: &str| read(Path::new(file), files::embedded(file)?, &mut Vec::new());
    match name {
        "sphere" => Ok(vec![shapes::sphere(1.3, 96, 48)]),
        "torus" => Ok(vec![shapes::torus()]),
        "plane" => Ok(vec![shapes::plane()]),
        "direct3d" => embedded("recorded/direct3d/mesh.glb"),
        _ => embedded(&format!("meshes/{name}.obj")),
    }
}

pub fn load(path: &Path, wanted: Preparation, warnings: &mut Vec<String>) -> Result<Vec<Mesh>> {
    files::about(path, || {
        let pieces = read(path, &files::read(path)?, warnings)?;
        prepare(pieces, wanted)
    })
}

/// Reads `bytes` in the format that `path` names. Files that they refer to are sought beside it.
pub fn read(path: &Path, bytes: &[u8], warnings: &mut Vec<String>) -> Result<Vec<Mesh>> {
    match files::extension(path).as_str() {
        "obj" => obj::read(&files::text(bytes), files::folder(path), warnings),
        "gltf" | "glb" => gltf::read(bytes, path),
        "ply" => Ok(vec![ply::read(bytes)?]),
        "stl" => Ok(vec![stl::read(bytes)?]),
        "h" => Ok(vec![c_header::read(&files::text(bytes))?]),
        _ => bail!(
            "not a mesh format that envbump reads; use .{}",
            EXTENSIONS.join(", .")
        ),
    }
}

/// Checks the pieces of a model, joins those that share maps, and makes what they lack.
pub fn prepare(pieces: Vec<Mesh>, wanted: Preparation) -> Result<Vec<Mesh>> {
    limits::check_triangles(pieces.iter().map(|piece| piece.triangles.len()).sum())?;
    let mut meshes: Vec<Mesh> = Vec::new();
    for piece in pieces
        .into_iter()
        .filter(|piece| !piece.triangles.is_empty())
    {
        piece.check()?;
        match meshes.last_mut() {
            Some(last) if last.maps == piece.maps => last.append(piece),
            _ => meshes.push(piece),
        }
    }
    ensure!(
        !meshes.is_empty(),
        "it holds no triangles; points and lines have no surface to shade"
    );

    let (centre, radius) = bounding_sphere(&meshes);
    ensure!(
        radius.is_normal(),
        "it has no usable size: in 32-bit floats its radius is {radius}"
    );
    let fitted = |position: [f32; 3]| (MONKEY_RADIUS / radius) * (Vec3::from(position) - centre);
    for mesh in &mut meshes {
        complete::normals(mesh, fitted);
        complete::uvs(mesh, fitted);
        if wanted.fit {
            mesh.positions
                .iter_mut()
                .for_each(|position| *position = fitted(*position).into());
        }
        if wanted.tangents {
            tangents::complete(mesh);
        }
    }
    Ok(meshes)
}

/// The sphere about the middle of the bounding box.
fn bounding_sphere(meshes: &[Mesh]) -> (Vec3, f32) {
    let points = || {
        meshes
            .iter()
            .flat_map(|mesh| &mesh.positions)
            .map(|&p| nalgebra::Vector3::from(p))
    };
    let low = points().reduce(|a, b| a.inf(&b)).unwrap_or_default();
    let high = points().reduce(|a, b| a.sup(&b)).unwrap_or_default();
    let centre = low / 2.0 + high / 2.0;
    let radius = points()
        .map(|point| (point - centre).cast::<f64>().norm())
        .fold(0.0, f64::max);
    (<[f32; 3]>::from(centre).into(), radius as f32)
}

impl Mesh {
    fn check(&self) -> Result<()> {
        let count = self.positions.len();
        let finite = self
            .positions
            .as_flattened()
            .iter()
            .all(|value| value.is_finite());
        ensure!(finite, "a vertex position is not a finite number");
        for length in [self.normals.len(), self.uvs.len(), self.tangents.len()] {
            ensure!(
                length == 0 || length == count,
                "{count} positions, but {length} of another attribute"
            );
        }
        match self
            .triangles
            .as_flattened()
            .iter()
            .find(|&&index| index as usize >= count)
        {
            Some(index) => bail!("a triangle uses vertex {index}, but there are only {count}"),
            None => Ok(()),
        }
    }

    /// An attribute that only one side has is padded with NaN, to be made later.
    fn append(&mut self, other: Self) {
        fn join<const N: usize>(
            ours: &mut Vec<[f32; N]>,
            theirs: Vec<[f32; N]>,
            [at, end]: [usize; 2],
        ) {
            if !ours.is_empty() || !theirs.is_empty() {
                ours.resize(at, [f32::NAN; N]);
                ours.extend(theirs);
                ours.resize(end, [f32::NAN; N]);
            }
        }
        let first = self.positions.len();
        let span = [first, first + other.positions.len()];
        join(&mut self.positions, other.positions, span);
        join(&mut self.normals, other.normals, span);
        join(&mut self.uvs, other.uvs, span);
        join(&mut self.tangents, other.tangents, span);
        let renumbered = other
            .triangles
            .iter()
            .map(|corners| corners.map(|i| i + first as u32));
        self.triangles.extend(renumbered);
    }
}

#[cfg(test)]
mod tests;
