//! Loads an object's meshes and maps.
//!
//! A flag comes first, then a model's own material, then NVIDIA's sample, then the built-in default.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::own_maps::{self, WHITE};
use super::sources::{COLOUR_MAPS, NONE, NORMAL_MAPS, Sources};
use crate::host::toolkit;
use crate::import::image_files::normal_map::Strength;
use crate::import::image_files::{self, normal_map};
use crate::import::mesh_files::{self, Preparation};
use crate::mesh::{Map, MapFile, Mesh};
use crate::scene::{Demo, MeshSource, Needs, Part, Surface, SurfaceMap};
use crate::system::Warnings;
use crate::system::files::{self, built_in};
use crate::texture::normal_map::{Green, flat};
use crate::texture::{Mipmap, Wrap, patterns};

pub struct SurfaceLoader<'a> {
    pub demo: &'a Demo,
    /// The demo's, or more. NVIDIA's sample has only what the demo itself needs.
    pub needs: &'a Needs,
    pub sources: &'a Sources,
    /// The folder of NVIDIA's sample, under `--original`.
    pub sample: Option<&'a Path>,
}

impl SurfaceLoader<'_> {
    pub fn load(&self, warnings: &mut Warnings) -> Result<Surface> {
        let mut meshes = self.meshes(warnings)?;
        let has_maps =
            |mesh: &Mesh| mesh.material.colour_map.is_some() || mesh.material.normal_map.is_some();
        let has_own_maps = meshes.iter().any(has_maps);
        for mesh in &mut meshes {
            // A map that is not read this time is no less the user's input.
            let material = &mesh.material;
            for map in material.colour_map.iter().chain(&material.normal_map) {
                files::mark_as_input(&map.file.path);
            }
            self.apply_flags(mesh);
        }

        let (mut colour_maps, mut normal_maps) = (MapList::default(), MapList::default());
        let mut parts = Vec::new();
        for mesh in meshes {
            let mut part = Part::new(mesh);
            let material = &part.mesh.material;
            if let Some(default) = self.needs.colour_map {
                let key = MapKey::new(&material.colour_map, material.colour);
                let own = colour_maps.own(key, || own_maps::colour_map(material, warnings));
                part.colour_map = Some(colour_maps.or_common(own, || self.colour_map(default))?);
            }
            if self.needs.normal_map {
                let key = MapKey::new(
                    &material.normal_map,
                    material.normal_strength.map(|strength| [strength; 3]),
                );
                let own = normal_maps.own(key, || {
                    own_maps::normal_map(material, self.sources, warnings)
                });
                part.normal_map = Some(normal_maps.or_common(own, || self.normal_map(warnings))?);
            }
            parts.push(part);
        }

        let mut announce = |kind: &str, flag: &str| {
            warnings.push(format!(
                "a built-in {kind} is laid where the model has none of its own; `{flag} none` gives a plain surface"
            ));
        };
        if has_own_maps && colour_maps.common.is_some() && self.sources.texture.is_none() {
            announce("colour map", "--texture");
        }
        if has_own_maps && normal_maps.common.is_some() && !self.names_normal_map() {
            announce("normal map", "--normal-map");
        }
        Ok(Surface {
            parts,
            colour_maps: colour_maps.maps,
            normal_maps: normal_maps.maps,
        })
    }

    fn meshes(&self, warnings: &mut Warnings) -> Result<Vec<Mesh>> {
        let default = match self.needs.mesh {
            MeshSource::Fixed(geometry) => return Ok(vec![geometry()]),
            MeshSource::Any(default) => default,
        };
        let mut wanted = Preparation {
            fit: false,
            tangents: self.needs.normal_map,
            up: self.sources.up,
        };
        let path = match (&self.sources.mesh, self.sample) {
            (None, Some(sample)) => {
                return mesh_files::load(&sample.join(toolkit::MESH), wanted, warnings);
            }
            (path, _) => path.as_deref().unwrap_or(Path::new(default)),
        };
        if let Some(name) = built_in(path, &mesh_files::BUILT_IN) {
            return mesh_files::prepare(mesh_files::built_in(name)?, wanted);
        }
        wanted.fit = !self.sources.no_fit;
        mesh_files::load(path, wanted, warnings)
    }

    fn names_normal_map(&self) -> bool {
        self.sources.normal_map.is_some() || self.sources.height_map.is_some()
    }

    /// Takes from a mesh's material what the flags replace.
    fn apply_flags(&self, mesh: &mut Mesh) {
        let material = &mut mesh.material;
        if let Some(texture) = &self.sources.texture {
            material.colour_map = None;
            // With no texture at all, a part keeps its plain colour.
            if texture.as_os_str() != NONE {
                material.colour = None;
            }
        }
        if self.names_normal_map() {
            material.normal_map = None;
        }
        // Two sets of UVs are kept only for two maps of the model's own. The tangents follow the
        // normal map's set, so that one stays if it can.
        let lacks_colour_map = material.colour_map.is_none() || self.needs.colour_map.is_none();
        if lacks_colour_map && !mesh.normal_map_uvs.is_empty() {
            mesh.uvs = std::mem::take(&mut mesh.normal_map_uvs);
        } else if self.sources.normal_map.as_deref() == Some(Path::new(NONE)) {
            mesh.normal_map_uvs.clear();
        }
    }

    /// The colour map of the parts that have none of their own.
    fn colour_map(&self, default: &str) -> Result<Mipmap> {
        let path = match (&self.sources.texture, self.sample) {
            (None, Some(sample)) if sample.join(toolkit::DECAL).exists() => {
                &sample.join(toolkit::DECAL)
            }
            (path, _) => path.as_deref().unwrap_or(Path::new(default)),
        };
        match built_in(path, &COLOUR_MAPS) {
            Some("decal") => Ok(patterns::decal()),
            Some("brick") => Ok(patterns::brick_colour()),
            Some(NONE) => Ok(own_maps::plain(WHITE)),
            Some(_) => {
                image_files::read_colour_map(path, files::embedded("recorded/direct3d/colour.png")?)
            }
            None => image_files::load_colour_map(path),
        }
    }

    /// The normal map of the parts that have none of their own.
    fn normal_map(&self, warnings: &mut Warnings) -> Result<Mipmap> {
        let strength = self.sources.height_strength.unwrap_or(1.0);
        if let Some(heights) = &self.sources.height_map {
            return normal_map::load_heights(heights, strength);
        }
        let path = match (&self.sources.normal_map, self.sample) {
            (None, Some(sample)) if self.demo.needs.normal_map => return toolkit::brick(sample),
            (path, _) => path.as_deref().unwrap_or(Path::new("brick")),
        };
        match built_in(path, &NORMAL_MAPS) {
            Some("brick") => Ok(patterns::brick_normals()),
            Some(NONE) => Ok(flat()),
            Some(_) => {
                let bytes = files::embedded("recorded/direct3d/normal-green-down.png")?;
                normal_map::read(
                    path,
                    bytes,
                    Green::Down,
                    Strength::of_heights(strength),
                    warnings,
                )
            }
            None => normal_map::load(path, self.sources.green, strength, warnings),
        }
    }
}

/// All that decides what one of a material's textures holds.
#[derive(PartialEq, Eq, Hash)]
struct MapKey {
    map: Option<(MapFile, [Wrap; 2])>,
    /// The bits of the colour or strength, because floats cannot be hashed.
    factor: Option<[u32; 3]>,
}

impl MapKey {
    fn new(map: &Option<Map>, factor: Option<[f32; 3]>) -> Self {
        Self {
            map: map.as_ref().map(|map| (map.file.clone(), map.wrap)),
            factor: factor.map(|factor| factor.map(f32::to_bits)),
        }
    }
}

/// Textures, each made once however many parts use it.
#[derive(Default)]
struct MapList {
    maps: Vec<SurfaceMap>,
    places: HashMap<MapKey, Option<usize>>,
    /// The place of the texture for parts that have none of their own.
    common: Option<usize>,
}

impl MapList {
    /// The place of a material's own texture, if it has one.
    fn own(&mut self, key: MapKey, make: impl FnOnce() -> Option<SurfaceMap>) -> Option<usize> {
        *self.places.entry(key).or_insert_with(|| {
            self.maps.push(make()?);
            Some(self.maps.len() - 1)
        })
    }

    fn or_common(
        &mut self,
        own: Option<usize>,
        load: impl FnOnce() -> Result<Mipmap>,
    ) -> Result<usize> {
        if let Some(place) = own.or(self.common) {
            return Ok(place);
        }
        self.maps.push(load()?.into());
        Ok(*self.common.insert(self.maps.len() - 1))
    }
}
