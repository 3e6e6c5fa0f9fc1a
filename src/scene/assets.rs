//! Loads the meshes and pictures that a demo needs, and no others.
//!
//! A flag comes first, then a model's own maps, then NVIDIA's sample, then the built-in default.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail};

use super::demo::Subject;
use super::sources::{COLOUR_MAPS, NORMAL_MAPS};
use super::{Demo, Sources, toolkit};
use crate::mesh::{Map, Maps, Mesh};
use crate::texture::normal_map::Green;
use crate::texture::{CubeMap, Mipmap, patterns};
use crate::tools::files::{self, built_in};
use crate::tools::meshes::{self, Preparation};
use crate::tools::pictures::{self, environment, normal_map, picture};

#[derive(Default)]
pub struct Assets {
    pub parts: Vec<Part>,
    pub colour_maps: Vec<Mipmap>,
    /// Green points down.
    pub normal_maps: Vec<Mipmap>,
    pub environment: Option<CubeMap>,
    /// What the user should know, though it did not stop the loading.
    pub warnings: Vec<String>,
}

/// A mesh, with the places of its maps in the lists of [`Assets`].
pub struct Part {
    pub mesh: Mesh,
    pub colour_map: Option<usize>,
    pub normal_map: Option<usize>,
}

impl Assets {
    pub fn load(demo: &Demo, sources: &Sources) -> Result<Self> {
        let mut warnings = Vec::new();
        for named in sources.named(demo) {
            if built_in(named.path, named.built_ins).is_none() && !named.path.exists() {
                let choice = if named.built_ins.is_empty() {
                    ""
                } else {
                    ", and it is not one of "
                };
                bail!(
                    "{} {}: there is no such file{choice}{}",
                    named.flag,
                    named.path.display(),
                    named.built_ins.join(", ")
                );
            }
            if !named.is_used {
                warnings.push(format!("{} has no use for {}", demo.name, named.flag));
            }
        }
        let sample = sources.samples.as_ref().zip(demo.sample.as_ref());
        let sample = sample.map(|(samples, sample)| samples.join(sample.folder));
        let loader = Loader {
            demo,
            sources,
            sample: sample.as_deref(),
        };

        let (surface, environment) =
            rayon::join(|| loader.surface(), || loader.environment(&mut warnings));
        let mut assets = surface?;
        assets.environment = environment?;
        assets.warnings.append(&mut warnings);
        Ok(assets)
    }

    /// Scales down the textures that are too large for a driver.
    pub fn fit(&mut self, flat_side: u32, cube_side: u32) {
        let flat = self
            .colour_maps
            .iter_mut()
            .chain(&mut self.normal_maps)
            .map(|texture| (texture, flat_side));
        let faces = self
            .environment
            .iter_mut()
            .flat_map(|cube| &mut cube.faces)
            .map(|face| (face, cube_side));
        for (texture, limit) in flat.chain(faces) {
            let before = format!("{}x{}", texture.width(), texture.height());
            if texture.shrink_to(limit) {
                let after = format!("{}x{}", texture.width(), texture.height());
                self.warnings.push(format!("a {before} texture is past this driver's limit of {limit}; scaled down to {after}"));
            }
        }
        self.warnings.dedup();
    }
}

struct Loader<'a> {
    demo: &'a Demo,
    sources: &'a Sources,
    /// The folder of NVIDIA's sample, under `--original`.
    sample: Option<&'a Path>,
}

impl Loader<'_> {
    /// Everything but the environment.
    fn surface(&self) -> Result<Assets> {
        let Sources {
            texture,
            normal_map,
            height_map,
            ..
        } = self.sources;
        let mut assets = Assets::default();
        let warnings = &mut assets.warnings;
        let (mut colour_maps, mut normal_maps) = (Shelf::default(), Shelf::default());
        for mesh in self.meshes(warnings)? {
            let Maps {
                colour,
                normal,
                height_strength,
            } = &mesh.maps;
            let colour_map = self.demo.colour_map.map(|default| {
                let own = colour.as_ref().filter(|_| texture.is_none());
                colour_maps.place(
                    own,
                    warnings,
                    |path, bytes, _| pictures::read_colour_map(path, bytes),
                    |_| self.colour_map(default),
                )
            });
            let normal_map = self.demo.normal_map.then(|| {
                let own = normal
                    .as_ref()
                    .filter(|_| normal_map.is_none() && height_map.is_none());
                let strength = self
                    .sources
                    .height_strength
                    .or(*height_strength)
                    .unwrap_or(1.0);
                let read = |path: &Path, bytes: &[u8], warnings: &mut _| {
                    normal_map::read(path, bytes, self.sources.green, strength, warnings)
                };
                normal_maps.place(own, warnings, read, |warnings| self.normal_map(warnings))
            });
            assets.parts.push(Part {
                colour_map: colour_map.transpose()?,
                normal_map: normal_map.transpose()?,
                mesh,
            });
        }
        Ok(Assets {
            colour_maps: colour_maps.textures,
            normal_maps: normal_maps.textures,
            ..assets
        })
    }

    fn meshes(&self, warnings: &mut Vec<String>) -> Result<Vec<Mesh>> {
        let default = match self.demo.stage.subject {
            Subject::Fixed(geometry) => return Ok(vec![geometry()]),
            Subject::Model(default) => default,
        };
        let as_it_is = Preparation {
            fit: false,
            tangents: self.demo.normal_map,
        };
        let path = match (&self.sources.mesh, self.sample) {
            (None, Some(sample)) => {
                return meshes::load(&sample.join(toolkit::MESH), as_it_is, warnings);
            }
            (path, _) => path.as_deref().unwrap_or(Path::new(default)),
        };
        match built_in(path, &meshes::BUILT_IN) {
            Some(name) => meshes::prepare(meshes::built_in(name)?, as_it_is),
            None => meshes::load(
                path,
                Preparation {
                    fit: !self.sources.no_fit,
                    ..as_it_is
                },
                warnings,
            ),
        }
    }

    fn colour_map(&self, default: &str) -> Result<Mipmap> {
        let path = match (&self.sources.texture, self.sample) {
            (None, Some(sample)) => &sample.join(toolkit::DECAL),
            (path, _) => path.as_deref().unwrap_or(Path::new(default)),
        };
        match built_in(path, &COLOUR_MAPS) {
            Some("decal") => Ok(patterns::decal()),
            Some("brick") => Ok(patterns::brick_colour()),
            Some(_) => {
                pictures::read_colour_map(path, files::embedded("recorded/direct3d/colour.png")?)
            }
            None => pictures::load_colour_map(path),
        }
    }

    fn normal_map(&self, warnings: &mut Vec<String>) -> Result<Mipmap> {
        let strength = self.sources.height_strength.unwrap_or(1.0);
        let path = match (
            &self.sources.height_map,
            &self.sources.normal_map,
            self.sample,
        ) {
            (Some(heights), ..) => {
                return Ok(normal_map::from_picture_of_heights(
                    &picture::load(heights)?,
                    strength,
                ));
            }
            (_, None, Some(sample)) => return toolkit::brick(sample),
            (_, path, _) => path.as_deref().unwrap_or(Path::new("brick")),
        };
        let mut read =
            |bytes: &[u8], green| normal_map::read(path, bytes, green, strength, warnings);
        match built_in(path, &NORMAL_MAPS) {
            Some("brick") => Ok(patterns::brick_normals()),
            Some(_) => read(
                files::embedded("recorded/direct3d/normal-green-down.png")?,
                Green::Down,
            ),
            None => files::about(path, || read(&files::read(path)?, self.sources.green)),
        }
    }

    fn environment(&self, warnings: &mut Vec<String>) -> Result<Option<CubeMap>> {
        let Some(default) = self.demo.environment else {
            return Ok(None);
        };
        let path = match (&self.sources.env, self.sample) {
            (None, Some(sample)) => &sample.join(toolkit::ENVIRONMENT),
            (path, _) => path.as_deref().unwrap_or(Path::new(default)),
        };
        let options = environment::Options {
            exposure: self.sources.exposure.unwrap_or(0.0),
            mirrored: self.sources.mirror_env,
            side: None,
        };
        environment::load(path, options, warnings).map(Some)
    }
}

/// Textures, each loaded once however many meshes use it.
#[derive(Default)]
struct Shelf {
    textures: Vec<Mipmap>,
    /// `None` stands for the texture of meshes that have none of their own.
    places: HashMap<Option<Map>, usize>,
}

impl Shelf {
    /// The place of a mesh's `own` map. If it has none that can be read, the common one serves.
    fn place(
        &mut self,
        own: Option<&Map>,
        warnings: &mut Vec<String>,
        read: impl Fn(&Path, &[u8], &mut Vec<String>) -> Result<Mipmap>,
        common: impl Fn(&mut Vec<String>) -> Result<Mipmap>,
    ) -> Result<usize> {
        if let Some(&place) = self.places.get(&own.cloned()) {
            return Ok(place);
        }
        let loaded = match own {
            Some(map) => bytes_of(map).and_then(|bytes| read(&map.path, &bytes, warnings)),
            None => common(warnings),
        };
        let place = match (loaded, own) {
            (Err(cause), Some(map)) => {
                warnings.push(format!(
                    "{}: {cause:#}; this map of the model is left out",
                    map.path.display()
                ));
                self.place(None, warnings, read, common)?
            }
            (loaded, _) => {
                self.textures.push(loaded?);
                self.textures.len() - 1
            }
        };
        self.places.insert(own.cloned(), place);
        Ok(place)
    }
}

fn bytes_of(map: &Map) -> Result<Cow<'_, [u8]>> {
    Ok(match &map.embedded {
        Some(bytes) => Cow::Borrowed(bytes),
        None => files::read(&map.path)?.into(),
    })
}
