//! `--bind NAME=SOURCE`

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use super::supplied::canonical;
use crate::gl::{Gl, Texture, TextureKind};
use crate::host::assets::GpuAssets;
use crate::import::image_files::{self, environment};
use crate::scene::parameter::same_name;
use crate::system::files;

#[derive(Clone, PartialEq)]
pub struct Bind {
    pub name: String,
    /// The name of a supplied value, or a picture's path.
    pub source: String,
}

impl Bind {
    /// Our name for a thing also stands for the originals' names for it.
    pub fn is_for(&self, uniform: &str) -> bool {
        same_name(&self.name, uniform) || same_name(&self.name, canonical(uniform))
    }

    /// The source as a picture for a sampler of this kind.
    pub fn load(&self, gl: &Gl, kind: TextureKind, warnings: &mut Vec<String>) -> Result<Texture> {
        let path = Path::new(&self.source);
        let driver = gl.driver();
        if kind == TextureKind::Cube {
            let mut about_sky = crate::system::Warnings::default();
            let mut cube = environment::load(path, Default::default(), &mut about_sky)?.colours;
            warnings.extend(about_sky.lines());
            for face in &mut cube.faces {
                GpuAssets::fit(face, driver.cube_side, driver, warnings);
            }
            return Texture::cube(gl, &cube);
        }
        let mut picture = image_files::load_colour_map(path)?;
        GpuAssets::fit(&mut picture, driver.texture_side, driver, warnings);
        if kind == TextureKind::Flat {
            return Texture::flat(gl, &picture);
        }
        // A ramp is often saved as a strip, which may lie either way.
        let strip = picture.picture();
        let is_upright = strip.height() > strip.width();
        let texel = |x, y| strip[if is_upright { (0, y) } else { (x, 0) }];
        if strip
            .enumerate_pixels()
            .any(|(x, y, &pixel)| pixel != texel(x, y))
        {
            let line = if is_upright { "column" } else { "row" };
            warnings.push(format!(
                "--bind {self}: a 1D sampler gets only the first {line}"
            ));
        }
        let length = strip.width().max(strip.height());
        Texture::line(
            gl,
            &Vec::from_iter((0..length).map(|along| texel(along, along).0)),
        )
    }

    pub fn names_a_picture(&self) -> bool {
        let path = Path::new(&self.source);
        path.exists() || files::built_in(path, &environment::BUILT_IN).is_some()
    }
}

impl FromStr for Bind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let usage = "write it as NAME=SOURCE, like eyePosition=eye_object or ramp=ramp.png";
        let (name, source) = text.split_once('=').context(usage)?;
        let (name, source) = (name.trim().to_owned(), source.trim().to_owned());
        ensure!(!name.is_empty() && !source.is_empty(), usage);
        Ok(Self { name, source })
    }
}

impl fmt::Display for Bind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}={}", self.name, self.source)
    }
}
