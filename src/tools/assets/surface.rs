//! Loads an object's meshes and maps.
//!
//! A flag comes first, then a model's own maps, then NVIDIA's sample, then the built-in default.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::sources::{COLOUR_MAPS, NORMAL_MAPS, Sources};
use crate::mesh::{Map, Maps, Mesh};
use crate::scene::{Demo, MeshSource, Needs, Part, Surface};
use crate::texture::normal_map::Green;
use crate::texture::{Mipmap, patterns};
use crate::tools::files::{self, built_in};
use crate::tools::meshes::{self, Preparation};
use crate::tools::pictures::{self, normal_map};
use crate::tools::toolkit;

pub struct SurfaceLoader<'a> {
    pub demo: &'a Demo,
    /// The demo's, or more. NVIDIA's sample has only what the demo itself needs.
    pub needs: &'a Needs,
    pub sources: &'a Sources,
    /// The folder of NVIDIA's sample, under `--original`.
    pub sample: Option<&'a Path>,
}

impl SurfaceLoader<'_> {
    pub fn load(&self, warnings: &mut Vec<String>) -> Result<Surface> {
        let Sources {
            texture,
            normal_map,
            height_map,
            ..
        } = self.sources;
        let mut parts = Vec::new();
        let (mut colour_maps, mut normal_maps) = (MapCache::default(), MapCache::default());
        for mesh in self.meshes(warnings)? {
            let Maps {
                colour,
                normal,
                height_strength,
            } = &mesh.maps;
            let colour_map = self.needs.colour_map.map(|default| {
                let own = colour.as_ref().filter(|_| texture.is_none());
                colour_maps.place(
                    own,
                    warnings,
                    |path, bytes, _| pictures::read_colour_map(path, bytes),
                    |_| self.colour_map(default),
                )
            });
            let normal_map = self.needs.normal_map.then(|| {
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
            parts.push(Part {
                colour_map: colour_map.transpose()?,
                normal_map: normal_map.transpose()?,
                mesh,
            });
        }
        Ok(Surface {
            colour_maps: colour_maps.textures,
            normal_maps: normal_maps.textures,
            parts,
        })
    }

    fn meshes(&self, warnings: &mut Vec<String>) -> Result<Vec<Mesh>> {
        let default = match self.needs.mesh {
            MeshSource::Fixed(geometry) => return Ok(vec![geometry()]),
            MeshSource::Any(default) => default,
        };
        let as_it_is = Preparation {
            fit: false,
            tangents: self.needs.normal_map,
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
            (None, Some(sample)) if self.demo.needs.colour_map.is_some() => {
                &sample.join(toolkit::DECAL)
            }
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
                return normal_map::load_heights(heights, strength);
            }
            (_, None, Some(sample)) if self.demo.needs.normal_map => return toolkit::brick(sample),
            (_, path, _) => path.as_deref().unwrap_or(Path::new("brick")),
        };
        match built_in(path, &NORMAL_MAPS) {
            Some("brick") => Ok(patterns::brick_normals()),
            Some(_) => {
                let bytes = files::embedded("recorded/direct3d/normal-green-down.png")?;
                normal_map::read(path, bytes, Green::Down, strength, warnings)
            }
            None => normal_map::load(path, self.sources.green, strength, warnings),
        }
    }
}

/// Textures, each loaded once however many meshes use it.
#[derive(Default)]
struct MapCache {
    textures: Vec<Mipmap>,
    /// `None` stands for the texture of meshes that have none of their own.
    places: HashMap<Option<Map>, usize>,
}

impl MapCache {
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
