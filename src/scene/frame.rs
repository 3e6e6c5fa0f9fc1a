//! What a demo is given: once when it starts, and again for each frame.

use std::fmt;
use std::rc::Rc;

use anyhow::{Context, Result};
use envbump::math::Vec3;

use super::model::Model;
use super::values::Values;
use crate::gl::{Framebuffer, Gl, Program, Texture};

/// Makes whatever a demo keeps from frame to frame.
pub type Start = fn(&Resources) -> Result<Box<dyn Draw>>;

/// A demo that has started.
pub trait Draw {
    /// Comes before the first frame of each new size, for a demo with framebuffers of that size.
    fn reshape(&mut self, _gl: &Gl, _size: Size) -> Result<()> {
        Ok(())
    }

    /// Draws one frame. It must depend on nothing but its arguments.
    fn display(&self, frame: &Frame, values: &Values);

    /// The cube map that the object sees, if the demo draws that itself.
    fn live_environment(&self) -> Option<&Texture> {
        None
    }
}

/// What a demo starts with.
pub struct Resources<'a> {
    pub gl: &'a Gl,
    /// Whether the variant is drawn as one would today, or as its original is.
    pub is_corrected: bool,
    /// The sky in eight bits.
    pub sky_colours: Option<Rc<Texture>>,
    /// An HDR sky as light, if the object's shaders can tone-map it.
    pub sky_hdr: Option<Rc<Texture>>,
    /// Links files of the `glsl` folder, or the user's edited copies of them.
    pub link: &'a dyn Fn(&[&str]) -> Result<Rc<Program>>,
}

impl Resources<'_> {
    pub fn program(&self, shaders: &[&str]) -> Result<Rc<Program>> {
        (self.link)(shaders)
    }

    /// The cube map for the object to look up.
    pub fn environment(&self) -> Result<Rc<Texture>> {
        match &self.sky_hdr {
            Some(light) => Ok(light.clone()),
            None => self.sky_colours(),
        }
    }

    pub fn sky_colours(&self) -> Result<Rc<Texture>> {
        let colours = self.sky_colours.clone();
        colours.context("the demo's `needs` name no environment")
    }
}

/// Where to draw, and the object to draw there.
pub struct Frame<'a> {
    pub gl: &'a Gl,
    pub size: Size,
    /// The object's shaders: the variant's, or the user's own.
    pub program: &'a Program,
    /// The object's mesh and maps.
    pub model: &'a Model,
    pub framebuffer: &'a Framebuffer,
    /// The frame's pixel with which the framebuffer starts. It is 0, 0 unless a tool looks at a
    /// few pixels alone.
    pub corner: [u32; 2],
}

impl Frame<'_> {
    /// Directs drawing to this frame, and clears its colour and depth.
    pub fn clear(&self, colour: Vec3) {
        self.clear_colour(colour);
        self.gl.clear_depth();
    }

    /// The same for a frame that tests no depth. A software driver pays for every pixel it clears.
    pub fn clear_colour(&self, colour: Vec3) {
        self.framebuffer
            .bind_as_part_of(self.size.into(), self.corner);
        self.gl.clear_colour(colour);
    }

    pub fn aspect(&self) -> f32 {
        self.size.aspect()
    }
}

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub fn of(picture: &image::RgbImage) -> Self {
        Self::new(picture.width(), picture.height())
    }

    pub fn aspect(self) -> f32 {
        self.width as f32 / self.height as f32
    }
}

impl From<Size> for [u32; 2] {
    fn from(size: Size) -> Self {
        [size.width, size.height]
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}
