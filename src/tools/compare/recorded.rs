//! Small embedded frames, for comparing where there is no toolkit.

use std::path::Path;

use anyhow::{Context, Result};

use super::Reference;
use crate::scene::{Demo, Scene, Setup, Size, Style, Variant};
use crate::tools::files;
use crate::tools::pictures::picture;

const SIZE: Size = Size::new(256, 256);

/// Some way into the animation, so that a rotation in the wrong direction shows.
const PHASE: f32 = 0.1;

/// The Direct3D case that stands for the HLSL effect.
const DIRECT3D_FRAME: &str = "tilted.png";

/// Who drew a variant's frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Cg,
    Direct3d,
    /// Corrected variants have no original, so their frames only show that a driver draws them right.
    Envbump,
}

pub fn author(demo: &Demo, variant: &Variant) -> Author {
    match (variant.style, &demo.sample) {
        (Style::Corrected, _) => Author::Envbump,
        (_, Some(_)) => Author::Cg,
        (_, None) => Author::Direct3d,
    }
}

/// The frame's file in `assets/recorded`. A demo's faithful variants start with the same picture,
/// and share one.
pub fn file_name(demo: &Demo, variant: &Variant) -> String {
    match author(demo, variant) {
        Author::Cg => format!("{}-cg.png", demo.name),
        Author::Envbump => format!("{}-corrected.png", demo.name),
        Author::Direct3d => format!("direct3d/{DIRECT3D_FRAME}"),
    }
}

/// The scene that the frame shows.
pub fn setup(demo: &'static Demo, variant: &'static Variant) -> Result<Setup> {
    let mut scene = Scene::new(demo, variant);
    if author(demo, variant) == Author::Direct3d {
        return direct3d_setup(scene);
    }
    // Seen squarely, edges run through the very centres of pixels, where drivers may differ.
    scene.drag(-20.0, 30.0);
    scene.zoom(3.0);
    Ok(Setup {
        chosen_size: Some(SIZE),
        ..Setup::new(scene.in_loop(PHASE))
    })
}

pub fn reference(demo: &Demo, variant: &Variant) -> Result<Reference> {
    let name = format!("recorded/{}", file_name(demo, variant));
    let frame = picture::decode(Path::new(&name), files::embedded(&name)?)?.into_rgb8();
    let drawn_by = match author(demo, variant) {
        Author::Cg => "NVIDIA's Cg",
        Author::Direct3d => "Direct3D 9",
        Author::Envbump => "envbump on llvmpipe",
    };
    Ok(Reference::Recorded(frame, drawn_by))
}

fn direct3d_setup(mut scene: Scene) -> Result<Setup> {
    let cases: Vec<serde_json::Value> =
        serde_json::from_slice(files::embedded("recorded/direct3d/cases.json")?)?;
    let case = cases
        .iter()
        .find(|case| case["frame"] == DIRECT3D_FRAME)
        .context("the Direct3D case is missing")?;
    for (name, value) in case["set"].as_object().into_iter().flatten() {
        scene.assign(&format!(
            "{name}={}",
            value.to_string().trim_matches(['[', ']'])
        ))?;
    }
    let mut setup = Setup {
        chosen_size: case["size"].as_str().map(str::parse).transpose()?,
        ..Setup::new(scene)
    };
    for source in [
        &mut setup.sources.mesh,
        &mut setup.sources.texture,
        &mut setup.sources.normal_map,
    ] {
        *source = Some("direct3d".into());
    }
    Ok(setup)
}
