//! Decides what a dropped file is for, from its name and its header.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::scene::Demo;
use crate::tools::pictures::environment;
use crate::tools::setup::Setup;
use crate::tools::{files, meshes};

#[derive(Debug, PartialEq)]
enum Role {
    Mesh,
    Environment,
    NormalMap,
    HeightMap,
    Texture,
}

fn role(path: &Path, demo: &Demo) -> Role {
    let stem = files::stem(path);
    let words: Vec<_> = stem.split(|each: char| !each.is_alphabetic()).collect();
    let mentions = |parts: &[&str], whole: &[&str]| {
        parts.iter().any(|part| stem.contains(part))
            || whole.iter().any(|word| words.contains(word))
    };
    if meshes::EXTENSIONS.contains(&&*files::extension(path)) {
        Role::Mesh
    } else if mentions(&["normal"], &["n", "nor", "nrm", "norm"]) && path.is_file() {
        Role::NormalMap
    } else if mentions(&["height", "disp", "bump"], &["h"]) && path.is_file() {
        Role::HeightMap
    } else if path.is_dir()
        || demo.has_sky()
            && !mentions(&["colo", "albedo", "diff", "decal"], &[])
            && environment::looks_like_one(path)
    {
        Role::Environment
    } else if demo.needs.colour_map.is_none() && demo.needs.normal_map {
        Role::NormalMap
    } else {
        Role::Texture
    }
}

/// Puts the file in its place among the sources.
pub fn take(Setup { scene, sources, .. }: &mut Setup, path: PathBuf) -> Result<()> {
    let (demo, name) = (scene.demo, path.display().to_string());
    let (place, is_used, what) = match role(&path, demo) {
        Role::Mesh => (&mut sources.mesh, demo.takes_mesh(), "a mesh"),
        Role::Environment => (&mut sources.env, demo.has_sky(), "an environment"),
        Role::Texture => (
            &mut sources.texture,
            demo.needs.colour_map.is_some(),
            "a colour map",
        ),
        Role::NormalMap => {
            sources.height_map = None;
            (
                &mut sources.normal_map,
                demo.needs.normal_map,
                "a normal map",
            )
        }
        Role::HeightMap => {
            sources.normal_map = None;
            (
                &mut sources.height_map,
                demo.needs.normal_map,
                "a height map",
            )
        }
    };
    ensure!(
        is_used,
        "{name} looks like {what}, for which {} has no use; try another demo",
        demo.name
    );
    *place = Some(path);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_goes_by_its_name_and_shape() {
        let folder = tempfile::tempdir().unwrap();
        let cases = [
            ("Teapot.OBJ", [1, 1], Role::Mesh),
            ("wall_NormalGL.png", [8, 4], Role::NormalMap),
            ("wall-n.png", [4, 4], Role::NormalMap),
            ("wall_Displacement.png", [8, 4], Role::HeightMap),
            ("wall_Color.png", [8, 4], Role::Texture),
            ("garden.png", [8, 4], Role::Environment),
            ("garden-square.png", [4, 4], Role::Texture),
        ];
        for (name, [width, height], expected) in cases {
            let path = folder.path().join(name);
            image::RgbImage::new(width, height)
                .save_with_format(&path, image::ImageFormat::Png)
                .unwrap();
            assert_eq!(
                role(&path, crate::demos::named("bump-reflection").unwrap()),
                expected,
                "{name}"
            );
        }
    }
}
