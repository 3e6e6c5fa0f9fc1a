//! A scene's assets in the GPU's memory.

use anyhow::Result;

use super::bind;
use crate::gl::{Geometry, Gl, Texture};
use crate::mesh::Mesh;
use crate::scene::{Assets, Demo, Sampler, Shot};
use crate::texture::CubeMap;
use crate::texture::normal_map::{self, Green};

pub struct Resources {
    pub parts: Vec<Part>,
    pub environment: Option<Texture>,
    pub prop: Option<Geometry>,
    colour_maps: Vec<Texture>,
    normal_maps: Vec<Texture>,
    normaliser: Option<Texture>,
    when_clipped: Option<(Geometry, Mesh)>,
}

pub struct Part {
    geometry: Geometry,
    colour_map: Option<usize>,
    normal_map: Option<usize>,
}

impl Resources {
    /// `green` is the way that the shaders want it to point in normal maps.
    pub fn upload(gl: &Gl, demo: &Demo, assets: &Assets, green: Green) -> Result<Self> {
        let part = |part: &crate::scene::Part| {
            Ok(Part {
                geometry: Geometry::new(gl, &part.mesh)?,
                colour_map: part.colour_map,
                normal_map: part.normal_map,
            })
        };
        let normals = |map| Texture::flat(gl, &normal_map::with_green(map, green));
        Ok(Self {
            parts: assets.parts.iter().map(part).collect::<Result<_>>()?,
            when_clipped: demo
                .stage
                .when_clipped
                .map(|make| make())
                .map(|mesh| Geometry::new(gl, &mesh).map(|geometry| (geometry, mesh)))
                .transpose()?,
            prop: demo
                .stage
                .props
                .mesh()
                .map(|mesh| Geometry::new(gl, &mesh))
                .transpose()?,
            colour_maps: assets
                .colour_maps
                .iter()
                .map(|map| Texture::flat(gl, map))
                .collect::<Result<_>>()?,
            normal_maps: assets
                .normal_maps
                .iter()
                .map(normals)
                .collect::<Result<_>>()?,
            environment: assets
                .environment
                .as_ref()
                .map(|cube| Texture::cube(gl, cube))
                .transpose()?,
            normaliser: demo
                .normal_map
                .then(|| Texture::cube(gl, &CubeMap::normaliser()))
                .transpose()?,
        })
    }

    pub fn geometry<'a>(&'a self, part: &'a Part, shot: &Shot) -> &'a Geometry {
        let stand_in = self.when_clipped.as_ref().filter(|(_, mesh)| {
            !mesh
                .positions
                .iter()
                .all(|&corner| shot.sees(corner.into()))
        });
        stand_in.map_or(&part.geometry, |(geometry, _)| geometry)
    }

    pub fn texture(&self, sampler: Sampler, part: &Part) -> Option<&Texture> {
        match sampler {
            Sampler::Environment => self.environment.as_ref(),
            Sampler::Colour => part.colour_map.map(|place| &self.colour_maps[place]),
            Sampler::Normal => part.normal_map.map(|place| &self.normal_maps[place]),
            Sampler::Normaliser => self.normaliser.as_ref(),
        }
    }

    pub(super) fn bind_maps(&self, part: &Part, environment: Option<&Texture>) {
        bind(environment, Sampler::Environment);
        for sampler in [Sampler::Colour, Sampler::Normal, Sampler::Normaliser] {
            bind(self.texture(sampler, part), sampler);
        }
    }
}
