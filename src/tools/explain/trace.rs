//! A shader's run on the CPU, with every value written down.

use std::borrow::Cow;

use envbump::math::{Face, Vec3};

use crate::scene::{Assets, Scene};
use crate::texture::normal_map;
use crate::texture::{CubeMap, Mipmap, Wrap, level_of_detail};

pub struct Step {
    /// The shader's own name for the value, where it has one.
    pub name: &'static str,
    pub formula: Cow<'static, str>,
    pub value: Vec<f32>,
    pub gpu: Option<Vec<f32>>,
}

/// Where a ray meets the cube map.
pub struct Lookup {
    /// The step that holds the ray.
    pub ray: &'static str,
    pub face: Face,
    pub place: [f32; 2],
}

/// Anything that a step can hold.
pub trait Numbers: Copy {
    fn to_vec(self) -> Vec<f32>;
}

impl Numbers for f32 {
    fn to_vec(self) -> Vec<f32> {
        vec![self]
    }
}

impl Numbers for Vec3 {
    fn to_vec(self) -> Vec<f32> {
        vec![self.x, self.y, self.z]
    }
}

impl<const N: usize> Numbers for [f32; N] {
    fn to_vec(self) -> Vec<f32> {
        self.into()
    }
}

/// The texture coordinates of each fetch in a block of 2×2 pixels, row by row.
pub struct Block {
    pub fetches: [Vec<Vec3>; 4],
    /// Whether the traced pixel is in the right column, and in the lower row.
    pub own: [bool; 2],
}

#[derive(Default)]
pub struct Trace {
    pub steps: Vec<Step>,
    pub lookups: Vec<Lookup>,
    /// The coordinates of each texture fetch so far.
    pub fetches: Vec<Vec3>,
    /// Without it, textures are read at full size.
    block: Option<Block>,
    first_fetch_at: Option<usize>,
}

impl Trace {
    /// What the rasteriser hands to a pixel: each value of the three corners, mixed by weight.
    pub fn blend(
        corners: &[Self; 3],
        [a, b, c]: [u32; 3],
        weights: [f32; 3],
        block: Option<Block>,
    ) -> Self {
        let mut trace = Self {
            block,
            ..Self::default()
        };
        trace.put(
            "weights",
            format!("the shares of vertices {a}, {b} and {c}, whose values are mixed below"),
            weights,
        );
        for (index, step) in corners[0].steps.iter().enumerate() {
            let mixed = |i: usize| {
                (0..3)
                    .map(|corner| weights[corner] * corners[corner].steps[index].value[i])
                    .sum()
            };
            let value = (0..step.value.len()).map(mixed).collect();
            trace.steps.push(Step {
                name: step.name,
                formula: step.formula.clone(),
                value,
                gpu: None,
            });
        }
        trace
    }

    pub fn put<T: Numbers>(
        &mut self,
        name: &'static str,
        formula: impl Into<Cow<'static, str>>,
        value: T,
    ) -> T {
        self.steps.push(Step {
            name,
            formula: formula.into(),
            value: value.to_vec(),
            gpu: None,
        });
        value
    }

    pub fn put_after(
        &mut self,
        earlier: &str,
        name: &'static str,
        formula: &'static str,
        value: Vec3,
    ) {
        let after = self.index_of(earlier) + 1;
        self.put(name, formula, value);
        self.steps[after..].rotate_right(1);
    }

    fn index_of(&self, name: &str) -> usize {
        self.steps
            .iter()
            .position(|step| step.name == name)
            .expect("a shader reads only what it has written")
    }

    pub fn numbers<const N: usize>(&self, name: &str) -> [f32; N] {
        std::array::from_fn(|i| self.steps[self.index_of(name)].value[i])
    }

    pub fn vector(&self, name: &str) -> Vec3 {
        self.numbers(name).into()
    }

    pub fn steps_before_textures(&self) -> usize {
        self.first_fetch_at.unwrap_or(self.steps.len())
    }

    /// The last step: a colour from 0 to 1 as the framebuffer stores it.
    pub fn finish(&mut self, formula: &str, colour: Vec3) {
        let levels =
            <[f32; 3]>::from(colour).map(|channel| (255.0 * channel.clamp(0.0, 1.0)).round());
        self.put("colour", format!("255 · {formula}"), levels);
    }

    /// Ends a multisampled pixel that several triangles share.
    pub fn average(&mut self, samples: [Vec3; 4]) {
        self.steps
            .last_mut()
            .into_iter()
            .for_each(|step| step.name = "centre_colour");
        let sum = samples
            .into_iter()
            .fold(Vec3::ZERO, |sum, sample| sum + sample);
        self.finish(
            "the mean of four samples, since an edge crosses this pixel",
            (0.25 / 255.0) * sum,
        );
    }

    /// Notes a fetch, and gives its coordinates at the four pixels of the block.
    fn fetch(&mut self, coordinates: Vec3) -> [Vec3; 4] {
        self.first_fetch_at.get_or_insert(self.steps.len());
        self.fetches.push(coordinates);
        let number = self.fetches.len() - 1;
        self.block.as_ref().map_or([coordinates; 4], |block| {
            block.fetches.each_ref().map(|all| all[number])
        })
    }

    pub fn colour_map(&mut self, textures: &PartTextures) -> [f32; 4] {
        self.flat(textures.colour(), textures.all.in_bytes)
    }

    pub fn normal_map(&mut self, textures: &PartTextures) -> [f32; 4] {
        self.flat(textures.normals(), textures.all.in_bytes)
    }

    /// A 2D texture at the step `uv`.
    fn flat(&mut self, texture: &Mipmap, in_bytes: bool) -> [f32; 4] {
        let [u, v] = self.numbers("uv");
        let [corner, right, below, _] = self.fetch(Vec3::new(u, v, 0.0));
        let in_texels = |step: Vec3| {
            [
                step.x * texture.width() as f32,
                step.y * texture.height() as f32,
            ]
        };
        let detail = level_of_detail([right - corner, below - corner].map(in_texels));
        if in_bytes {
            texture.sample_in_bytes([u, v], detail)
        } else {
            texture.sample([u, v], detail, Wrap::Repeat)
        }
    }

    /// The environment along `direction`, which is that of the step `ray`.
    pub fn cube(&mut self, textures: &PartTextures, ray: &'static str, direction: Vec3) -> Vec3 {
        let (cube, block) = (textures.environment(), self.fetch(direction));
        if direction == Vec3::ZERO {
            self.put("texel", format!("none: {ray} is zero after total internal reflection, so the colour is undefined; this is llvmpipe's"), [0.0; 3]);
            return Vec3::xyz(cube.sample(Face::PositiveZ.direction_to([1.0, 1.0]), 0.0, false));
        }
        let (face, side) = (Face::hit_by(direction), cube.side() as f32);
        let place = face.place_of(direction);

        // The place is across / ahead, so its change follows from the quotient rule.
        let [ahead, s_axis, t_axis] = face.axes();
        let in_texels = |step: Vec3| {
            let depth = direction.dot(ahead);
            [s_axis, t_axis].map(|axis| {
                side / 2.0 * (step.dot(axis) - direction.dot(axis) * step.dot(ahead) / depth)
                    / depth
            })
        };
        let [column, row] = self
            .block
            .as_ref()
            .map_or([0, 0], |block| block.own.map(usize::from));
        let steps = [
            block[2 * row + 1] - block[2 * row],
            block[column + 2] - block[column],
        ];
        let detail = level_of_detail(steps.map(in_texels));

        let formula =
            format!("{ray} hits face {face}, by its largest component: column, row and mip level");
        self.put("texel", formula, [place[0] * side, place[1] * side, detail]);
        self.lookups.push(Lookup { ray, face, place });
        Vec3::xyz(cube.sample(direction, detail, textures.all.seamless))
    }
}

/// The scene's textures as the shaders see them, decompressed.
pub struct Textures<'a> {
    assets: &'a Assets,
    environment: Option<Cow<'a, CubeMap>>,
    colour_maps: Vec<Cow<'a, Mipmap>>,
    normal_maps: Vec<Cow<'a, Mipmap>>,
    seamless: bool,
    /// Whether the driver filters 2D textures in bytes.
    in_bytes: bool,
}

impl<'a> Textures<'a> {
    pub fn new(scene: &Scene, assets: &'a Assets, in_bytes: bool) -> Self {
        let normals =
            |map| Mipmap::decompressed(normal_map::with_green(map, scene.variant.green()));
        Self {
            assets,
            environment: assets.environment.as_ref().map(CubeMap::decompressed),
            colour_maps: assets
                .colour_maps
                .iter()
                .map(Cow::Borrowed)
                .map(Mipmap::decompressed)
                .collect(),
            normal_maps: assets.normal_maps.iter().map(normals).collect(),
            seamless: scene.is_seamless(),
            in_bytes,
        }
    }

    pub fn of(&self, part: usize) -> PartTextures<'_> {
        PartTextures { all: self, part }
    }
}

/// A shader only asks for the textures that its demo loads.
pub struct PartTextures<'a> {
    all: &'a Textures<'a>,
    part: usize,
}

impl PartTextures<'_> {
    fn environment(&self) -> &CubeMap {
        self.all
            .environment
            .as_ref()
            .expect("the demo has an environment")
    }

    fn colour(&self) -> &Mipmap {
        &self.all.colour_maps[self.all.assets.parts[self.part]
            .colour_map
            .expect("the demo has a colour map")]
    }

    fn normals(&self) -> &Mipmap {
        &self.all.normal_maps[self.all.assets.parts[self.part]
            .normal_map
            .expect("the demo has a normal map")]
    }
}
