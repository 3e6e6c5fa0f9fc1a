//! Loads what a demo needs, and nothing else.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::sources::Sources;
use super::surface::SurfaceLoader;
use crate::host::toolkit;
use crate::import::image_files::environment;
use crate::import::mesh_files::Up;
use crate::scene::{Demo, Needs, Surface};
use crate::system::Warnings;
use crate::system::files::{self, built_in};
use crate::texture::Environment;
use crate::texture::normal_map::Green;

#[derive(Default)]
pub struct Assets {
    pub surface: Arc<Surface>,
    pub environment: Option<Arc<Environment>>,
    /// What the user should know, though it did not stop the loading.
    pub warnings: Vec<String>,
}

impl Assets {
    /// `needs` are the demo's, or more where the user's own shaders draw.
    pub fn load(demo: &Demo, needs: &Needs, sources: &Sources) -> Result<Self> {
        let about_flags = check_named(demo, needs, sources)?;
        let (object, sky) = rayon::join(
            || Self::object(demo, needs, sources),
            || Self::sky(demo, needs, sources),
        );
        Ok(Self::join(&object?, &sky?, about_flags))
    }

    /// The meshes and their maps alone.
    pub(super) fn object(demo: &Demo, needs: &Needs, sources: &Sources) -> Result<Self> {
        let sample = sample_folder(demo, sources);
        let loader = SurfaceLoader {
            demo,
            needs,
            sources,
            sample: sample.as_deref(),
        };
        let mut warnings = Warnings::default();
        Ok(Self {
            surface: Arc::new(loader.load(&mut warnings)?),
            environment: None,
            warnings: warnings.lines(),
        })
    }

    /// The environment alone.
    pub(super) fn sky(demo: &Demo, needs: &Needs, sources: &Sources) -> Result<Self> {
        // The samples without a sky have no cube map in their folders.
        let sample = sample_folder(demo, sources).filter(|_| demo.has_sky());
        let mut assets = Self::default();
        let mut warnings = Warnings::default();
        let sky = load_environment(needs, sources, sample.as_deref(), &mut warnings)?;
        assets.warnings = warnings.lines();
        assets.environment = sky.map(Arc::new);
        Ok(assets)
    }

    /// Shares the object of the one and the sky of the other.
    pub(super) fn join(object: &Self, sky: &Self, about_flags: Vec<String>) -> Self {
        Self {
            surface: object.surface.clone(),
            environment: sky.environment.clone(),
            warnings: [&object.warnings[..], &about_flags, &sky.warnings].concat(),
        }
    }
}

/// The folder of NVIDIA's sample, under `--original`.
fn sample_folder(demo: &Demo, sources: &Sources) -> Option<PathBuf> {
    Some(sources.samples.as_ref()?.join(demo.sample.as_ref()?.folder))
}

/// Refuses a flag that names nothing, and warns of each that the demo has no use for.
pub(super) fn check_named(demo: &Demo, needs: &Needs, sources: &Sources) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for named in sources.named(needs) {
        if built_in(named.path, named.built_ins).is_none() && !named.path.exists() {
            let missing = format!(
                "{} {}: there is no such file",
                named.flag,
                named.path.display()
            );
            if named.built_ins.is_empty() {
                bail!(missing);
            }
            bail!(
                "{missing}, and it is not one of {}",
                named.built_ins.join(", ")
            );
        }
        if !named.is_used {
            // It will not be read, but it is no less the user's input.
            files::mark_as_input(named.path);
            warnings.push(format!("{} has no use for {}", demo.name, named.flag));
        }
    }
    if needs.environment.is_none() {
        for (flag, is_given) in [
            ("--mirror-env", sources.mirror_env),
            ("--exposure", sources.exposure.is_some()),
            ("--face-order", sources.face_order.is_some()),
            ("--cross-foot", sources.cross_foot.is_some()),
        ] {
            if is_given {
                warnings.push(format!("{} has no use for {flag}", demo.name));
            }
        }
    }
    if sources.up != Up::Y && !needs.takes_mesh() {
        warnings.push(format!("{} has no use for --up", demo.name));
    }
    // Only files have a convention for green, or hold heights. A model may name such a file.
    let mut named = sources.named(needs).filter(|named| named.is_used);
    let has_file = named.any(|named| {
        matches!(named.flag, "--mesh" | "--normal-map" | "--height-map")
            && built_in(named.path, named.built_ins).is_none()
    });
    for (flag, is_given) in [
        ("--green", sources.green != Green::default()),
        ("--height-strength", sources.height_strength.is_some()),
    ] {
        if is_given && !(needs.normal_map && has_file) {
            warnings.push(format!(
                "{flag} has no effect: no map of yours gives the normals"
            ));
        }
    }
    Ok(warnings)
}

fn load_environment(
    needs: &Needs,
    sources: &Sources,
    sample: Option<&Path>,
    warnings: &mut Warnings,
) -> Result<Option<Environment>> {
    let Some(default) = needs.environment else {
        return Ok(None);
    };
    let path = match (&sources.env, sample) {
        (Some(path), _) => path.clone(),
        (None, Some(sample)) => sample.join(toolkit::ENVIRONMENT),
        (None, None) => default.into(),
    };
    let options = environment::Options {
        exposure: sources.exposure.unwrap_or(0.0),
        mirrored: sources.mirror_env,
        face_order: sources.face_order,
        cross_foot: sources.cross_foot,
        colours_only: sources.colours_only,
        side: None,
    };
    environment::load(&path, options, warnings).map(Some)
}

#[test]
fn only_what_a_demo_needs_is_loaded() {
    let sources = Sources {
        mesh: Some("monkey".into()),
        ..Sources::default()
    };
    let load = |name| {
        let demo = crate::demos::named(name).unwrap();
        Assets::load(demo, &demo.needs, &sources).unwrap()
    };
    let glass = load("dispersion").surface;
    assert!(glass.colour_maps.is_empty() && glass.normal_maps.is_empty());
    assert!(glass.parts[0].mesh.tangents.is_empty());
    let bump = load("bump");
    assert!(bump.environment.is_none() && !bump.surface.parts[0].mesh.tangents.is_empty());
    assert_eq!(
        load("bump-wall").warnings,
        ["bump-wall has no use for --mesh"]
    );
}
