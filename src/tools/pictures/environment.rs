//! A cube map from whatever form its owner has it in.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use envbump::math::Face;
use image::RgbaImage;
use rayon::prelude::*;

use super::face_files::{self, FaceSet};
use super::layout::Layout;
use super::{dds, picture};
use crate::texture::{CubeMap, patterns, square};
use crate::tools::progress::Progress;
use crate::tools::{files, limits};

pub const BUILT_IN: [&str; 3] = ["sunset", "forest", "labelled"];

/// The names that we give to faces, from +X to -Z.
pub const FACE_NAMES: [&str; 6] = face_files::SCHEMES[0];

/// One name that looks like a face's may be chance. This many are not.
const HALF_A_SET: usize = 3;

/// A face that jumps by more than this at its edges is probably turned or misplaced.
const WORST_SEAM: f32 = 0.06;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// In stops, for floating-point pictures.
    pub exposure: f32,
    pub mirrored: bool,
    /// The side of a face, if not the input's own.
    pub side: Option<u32>,
}

fn built_in(name: &str) -> Result<CubeMap> {
    if name == "labelled" {
        return Ok(patterns::labelled_cube());
    }
    let read = |face: &&str| {
        let file = format!("environments/{name}/{face}.jpg");
        Ok(picture::decode(Path::new(&file), files::embedded(&file)?)?.into_rgba8())
    };
    let pictures: Vec<_> = FACE_NAMES.par_iter().map(read).collect::<Result<_>>()?;
    Ok(CubeMap::from_fn(|face| pictures[face as usize].clone()))
}

/// Reads a folder of faces or any one of them, a cross, a strip, a panorama or a DDS, or makes
/// one of [`BUILT_IN`].
pub fn load(path: &Path, options: Options, warnings: &mut Vec<String>) -> Result<CubeMap> {
    let _progress = Progress::loading(path);
    let mut notes = Vec::new();
    let may_hold_light =
        path.is_dir() || matches!(files::extension(path).as_str(), "hdr" | "exr" | "dds");
    if options.exposure != 0.0 && !may_hold_light {
        notes.push("--exposure has no effect, because this is not an HDR picture".into());
    }
    let mut cube = match files::built_in(path, &BUILT_IN) {
        Some(name) => built_in(name)?,
        None => files::about(path, || read(path, options, &mut notes))?,
    };
    warnings.extend(
        notes
            .iter()
            .map(|note| format!("{}: {note}", path.display())),
    );
    if let Some(side) = options.side.filter(|&side| side != cube.side()) {
        cube = cube.resized(side);
    }
    Ok(if options.mirrored {
        cube.mirrored()
    } else {
        cube
    })
}

/// A guess from names and headers alone, for a file that nobody has said what to do with.
pub fn looks_like_one(path: &Path) -> bool {
    let set = face_files::find(files::folder(path), Some(path))
        .ok()
        .flatten();
    let has_layout = path.is_file()
        && image::image_dimensions(path)
            .is_ok_and(|(width, height)| Layout::of(width, height).is_some());
    set.is_some_and(|set| set.found() >= HALF_A_SET) || has_layout || dds::is_cube_file(path)
}

fn read(path: &Path, options: Options, warnings: &mut Vec<String>) -> Result<CubeMap> {
    if path.is_dir() {
        let set = face_files::find(path, None)?.context(
            "no faces of a cube map are here; name them posx, negx, posy, negy, posz and negz",
        )?;
        return read_faces(&set, options, warnings);
    }
    let bytes = files::read(path)?;
    if dds::is_dds(&bytes)
        && let Ok(faces) = dds::read(&bytes, Some(options.exposure))?.try_into()
    {
        let cube = CubeMap { faces };
        ensure!(
            cube.faces[0].height() == cube.side(),
            "its faces are not square"
        );
        return Ok(cube);
    }

    let set = face_files::find(files::folder(path), Some(path))
        .ok()
        .flatten();
    let picture = picture::for_display(picture::decode(path, &bytes)?, options.exposure);
    let (width, height) = picture.dimensions();
    match (set, Layout::of(width, height)) {
        (Some(set), layout)
            if set.found() >= HALF_A_SET
                || layout.is_none() && width == height && set.found() > 1 =>
        {
            read_faces(&set, options, warnings)
        }
        (_, Some(Layout::Panorama)) => Ok(Layout::Panorama.fold(&picture, options.side)),
        (_, Some(layout)) => Ok(checked(layout.fold(&picture, None), warnings)),
        _ => bail!(
            "{width}x{height} is not a panorama (2:1), a cross (4:3, 3:4) or a strip (6:1, 1:6), \
             and the other faces of a cube are not beside it"
        ),
    }
}

fn read_faces(set: &FaceSet, options: Options, warnings: &mut Vec<String>) -> Result<CubeMap> {
    let load =
        |path: &Path| picture::load(path).map(|face| picture::for_display(face, options.exposure));
    let pictures: Vec<RgbaImage> = set
        .paths()?
        .into_par_iter()
        .map(load)
        .collect::<Result<_>>()?;
    let sides = || {
        pictures
            .iter()
            .flat_map(|face| [face.width(), face.height()])
    };
    let side = sides().max().ok_or_else(|| anyhow!("it has no faces"))?;
    limits::check_cube(side)?;
    if sides().any(|other| other != side) {
        warnings.push(format!(
            "the faces differ in size or are not square; resampled to {side}x{side}"
        ));
    }
    Ok(checked(
        CubeMap::from_fn(|face| square(&pictures[face as usize], side)),
        warnings,
    ))
}

fn checked(cube: CubeMap, warnings: &mut Vec<String>) -> CubeMap {
    let seams = Face::ALL.map(|face| (cube.seam(face), face));
    if let Some((seam, face)) = seams.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))
        && seam > WORST_SEAM
    {
        warnings.push(format!(
            "the edges do not meet, worst around {face}; a face may be turned, flipped or misnamed"
        ));
    }
    cube
}
