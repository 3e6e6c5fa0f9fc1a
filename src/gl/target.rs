//! Framebuffers to draw into and read from.

use anyhow::{Error, Result, ensure};
use envbump::math::Vec3;
use glow::{HasContext, PixelPackData};
use image::RgbImage;

use super::{Depth, Gl, Pass, Texture};

#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    /// Eight bits a channel.
    Bytes,
    /// Bytes, with up to four samples a pixel if the driver has them.
    Multisampled,
    Floats,
}

/// What a frame starts by clearing. A software driver pays for every pixel of it.
#[derive(Clone, Copy)]
pub struct Clear {
    pub colour: Option<Vec3>,
    pub depth: bool,
}

impl Clear {
    pub fn all(colour: Vec3) -> Self {
        Self {
            colour: Some(colour),
            depth: true,
        }
    }
}

/// A picture with a depth buffer. The first row is the top.
pub struct Target {
    gl: Gl,
    size: [u32; 2],
    precision: Precision,
    picture: Texture,
    /// Holds `picture`.
    finished: Framebuffer,
    /// Takes the drawing if there are several samples, which are then averaged into `finished`.
    multisampled: Option<Framebuffer>,
}

impl Target {
    pub fn new(gl: &Gl, size: [u32; 2], precision: Precision) -> Result<Self> {
        let (driver, [width, height]) = (gl.driver(), size);
        let limit = driver.frame_side.min(driver.texture_side);
        ensure!(
            width <= limit && height <= limit,
            "{width}x{height} is past this driver's limit of {limit} pixels a side; use a smaller --size"
        );
        let format = if precision == Precision::Floats {
            glow::RGBA32F
        } else {
            glow::RGBA8
        };
        let picture = Texture::blank(gl, size, format)?;
        let has_samples = precision == Precision::Multisampled && driver.samples > 1;
        Ok(Self {
            finished: Framebuffer::new(gl, size, Some(&picture), 0)?,
            multisampled: has_samples
                .then(|| Framebuffer::new(gl, size, None, driver.samples.min(4)))
                .transpose()?,
            gl: gl.clone(),
            size,
            precision,
            picture,
        })
    }

    pub fn texture(&self) -> &Texture {
        &self.picture
    }

    /// The `old` target if it is as asked, or else a new one.
    pub fn reuse(old: Option<Self>, gl: &Gl, size: [u32; 2], precision: Precision) -> Result<Self> {
        let kept = old.filter(|old| (old.size, old.precision) == (size, precision));
        kept.map_or_else(|| Self::new(gl, size, precision), Ok)
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn is_multisampled(&self) -> bool {
        self.multisampled.is_some()
    }

    /// Directs drawing here.
    pub fn begin(&self, clear: Clear) {
        self.begin_as_part_of(self.size, [0, 0], clear);
    }

    /// As [`begin`](Self::begin), when this is the part of a `whole` frame that starts at `corner`.
    pub fn begin_as_part_of(&self, whole: [u32; 2], corner: [u32; 2], clear: Clear) {
        let gl = self.gl.api();
        self.gl.set(Pass {
            depth: Depth::Nearer,
            ..Pass::default()
        });
        let Vec3 {
            x: red,
            y: green,
            z: blue,
        } = clear.colour.unwrap_or_default();
        let depth_bit = if clear.depth {
            glow::DEPTH_BUFFER_BIT
        } else {
            0
        };
        // SAFETY: takes no pointers.
        unsafe {
            gl.bind_framebuffer(
                glow::FRAMEBUFFER,
                Some(self.multisampled.as_ref().unwrap_or(&self.finished).name),
            );
            gl.viewport(
                -(corner[0] as i32),
                -(corner[1] as i32),
                whole[0] as i32,
                whole[1] as i32,
            );
            gl.clear_color(red, green, blue, 1.0);
            gl.clear(depth_bit | clear.colour.map_or(0, |_| glow::COLOR_BUFFER_BIT));
        }
    }

    /// Ends a frame by averaging its samples, if it has several.
    pub fn end(&self) {
        let Some(multisampled) = &self.multisampled else {
            return;
        };
        let (gl, [width, height]) = (self.gl.api(), self.size.map(|side| side as i32));
        // SAFETY: takes no pointers, and both framebuffers are complete.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(multisampled.name));
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(self.finished.name));
            gl.blit_framebuffer(
                0,
                0,
                width,
                height,
                0,
                0,
                width,
                height,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
        }
    }

    pub(super) fn bind_for_reading(&self) {
        // SAFETY: takes no pointers.
        unsafe {
            self.gl
                .api()
                .bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.finished.name))
        }
    }

    /// The picture, without its alpha.
    pub fn read(&self) -> Result<RgbImage> {
        let [width, height] = self.size;
        let mut picture = RgbImage::new(width, height);
        self.read_into(
            [0, 0],
            self.size,
            glow::RGB,
            glow::UNSIGNED_BYTE,
            &mut picture,
        )?;
        Ok(picture)
    }

    pub fn read_floats(&self, pixel: [u32; 2]) -> Result<[f32; 4]> {
        let mut value = [0.0; 4];
        self.read_into(
            pixel,
            [1, 1],
            glow::RGBA,
            glow::FLOAT,
            bytemuck::cast_slice_mut(&mut value),
        )?;
        Ok(value)
    }

    fn read_into(
        &self,
        corner: [u32; 2],
        size: [u32; 2],
        format: u32,
        kind: u32,
        bytes: &mut [u8],
    ) -> Result<()> {
        let (gl, [[x, y], [width, height]]) = (
            self.gl.api(),
            [corner, size].map(|pair| pair.map(|n| n as i32)),
        );
        self.bind_for_reading();
        // SAFETY: both callers size `bytes` for their format, and rows are not padded.
        unsafe {
            gl.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
            gl.read_pixels(
                x,
                y,
                width,
                height,
                format,
                kind,
                PixelPackData::Slice(Some(bytes)),
            );
        }
        self.gl.check("drawing")
    }
}

struct Framebuffer {
    gl: Gl,
    name: glow::Framebuffer,
    renderbuffers: Vec<glow::Renderbuffer>,
}

impl Framebuffer {
    /// Without a `picture`, the colour goes to a buffer of its own.
    fn new(context: &Gl, size: [u32; 2], picture: Option<&Texture>, samples: u32) -> Result<Self> {
        let (gl, [width, height]) = (context.api(), size.map(|side| side as i32));
        let colour = picture
            .is_none()
            .then_some((glow::COLOR_ATTACHMENT0, glow::RGBA8));
        let buffers = colour
            .into_iter()
            .chain([(glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24)]);
        // SAFETY: takes no pointers, and GL keeps an attached texture alive.
        let (framebuffer, status) = unsafe {
            let name = gl.create_framebuffer().map_err(Error::msg)?;
            let mut made = Self {
                gl: context.clone(),
                name,
                renderbuffers: Vec::new(),
            };
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(name));
            gl.framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                picture.map(|texture| texture.name),
                0,
            );
            for (attachment, format) in buffers {
                let buffer = gl.create_renderbuffer().map_err(Error::msg)?;
                made.renderbuffers.push(buffer);
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                gl.renderbuffer_storage_multisample(
                    glow::RENDERBUFFER,
                    samples as i32,
                    format,
                    width,
                    height,
                );
                gl.framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    attachment,
                    glow::RENDERBUFFER,
                    Some(buffer),
                );
            }
            (made, gl.check_framebuffer_status(glow::FRAMEBUFFER))
        };
        context.check("making a frame")?;
        ensure!(
            status == glow::FRAMEBUFFER_COMPLETE,
            "this driver cannot make a frame of {width}x{height}; use a smaller --size"
        );
        Ok(framebuffer)
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        // SAFETY: these objects are ours, and are not used again.
        unsafe {
            self.gl.api().delete_framebuffer(self.name);
            self.renderbuffers
                .iter()
                .for_each(|&each| self.gl.api().delete_renderbuffer(each));
        }
    }
}
