//! Textures, uploaded the way that NVIDIA's samples upload theirs.

use anyhow::{Error, Result};
use envbump::math::Face;
use glow::{HasContext, PixelUnpackData};

use super::{Gl, Target};
use crate::texture::{self, CubeMap, Encoding, Level};

pub struct Texture {
    gl: Gl,
    pub(super) name: glow::Texture,
    kind: u32,
    side: u32,
    minification: u32,
}

impl Texture {
    /// Uploads a cube map: face by face from +X to -Z, and each face level by level.
    ///
    /// A cube map is one texture object with six image targets, whose codes are consecutive.
    /// Nothing is flipped: a face's first row is its t = 0.
    pub fn cube(gl: &Gl, cube: &CubeMap) -> Result<Self> {
        let mut texture = Self::new(gl, glow::TEXTURE_CUBE_MAP, cube.side())?;
        for face in Face::ALL {
            let target = glow::TEXTURE_CUBE_MAP_POSITIVE_X + face as u32;
            for (number, level) in cube.face(face).levels.iter().enumerate() {
                upload(gl, target, number, level, cube.face(face).encoding);
            }
        }
        // Repeating would blend each edge of a face with the opposite one.
        texture.set_sampling(cube.faces[0].levels.len(), glow::CLAMP_TO_EDGE);
        gl.check("uploading a cube map").map(|()| texture)
    }

    pub fn flat(gl: &Gl, picture: &texture::Mipmap) -> Result<Self> {
        let mut texture = Self::new(gl, glow::TEXTURE_2D, picture.width())?;
        for (number, level) in picture.levels.iter().enumerate() {
            upload(gl, glow::TEXTURE_2D, number, level, picture.encoding);
        }
        texture.set_sampling(picture.levels.len(), glow::REPEAT);
        gl.check("uploading a texture").map(|()| texture)
    }

    /// One level with nothing in it yet, to be drawn into.
    pub(super) fn blank(gl: &Gl, size: [u32; 2], format: u32) -> Result<Self> {
        let (mut texture, [width, height]) = (
            Self::new(gl, glow::TEXTURE_2D, size[0])?,
            size.map(|side| side as i32),
        );
        let nothing = PixelUnpackData::Slice(None);
        // SAFETY: no data is passed.
        unsafe {
            gl.api().tex_image_2d(
                glow::TEXTURE_2D,
                0,
                format as i32,
                width,
                height,
                0,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                nothing,
            )
        }
        texture.set_sampling(1, glow::CLAMP_TO_EDGE);
        gl.check("making a frame").map(|()| texture)
    }

    fn new(gl: &Gl, kind: u32, side: u32) -> Result<Self> {
        // SAFETY: takes no arguments.
        let name = unsafe { gl.api().create_texture() }.map_err(Error::msg)?;
        let texture = Self {
            gl: gl.clone(),
            name,
            kind,
            side,
            minification: glow::LINEAR,
        };
        texture.bind(0);
        Ok(texture)
    }

    fn set_sampling(&mut self, levels: usize, wrap: u32) {
        self.minification = if levels > 1 {
            glow::LINEAR_MIPMAP_LINEAR
        } else {
            glow::LINEAR
        };
        let settings = [
            // GL takes a texture with missing levels as black, unless it is told where they end.
            (glow::TEXTURE_MAX_LEVEL, levels as u32 - 1),
            (glow::TEXTURE_MIN_FILTER, self.minification),
            (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
            (glow::TEXTURE_WRAP_S, wrap),
            (glow::TEXTURE_WRAP_T, wrap),
        ];
        for (setting, value) in settings {
            // SAFETY: takes no pointers.
            unsafe {
                self.gl
                    .api()
                    .tex_parameter_i32(self.kind, setting, value as i32)
            }
        }
    }

    pub fn side(&self) -> u32 {
        self.side
    }

    pub fn bind(&self, unit: u32) {
        // SAFETY: takes no pointers.
        unsafe {
            self.gl.api().active_texture(glow::TEXTURE0 + unit);
            self.gl.api().bind_texture(self.kind, Some(self.name));
        }
    }

    /// Runs `draw` with only the largest level of the texture that was bound last, which must be
    /// this one. Where it is magnified the pixels are the same, and the driver need not work out a
    /// level for each.
    pub fn without_mips(&self, draw: impl FnOnce()) {
        // SAFETY: takes no pointers.
        let minify = |filter: u32| unsafe {
            self.gl
                .api()
                .tex_parameter_i32(self.kind, glow::TEXTURE_MIN_FILTER, filter as i32)
        };
        minify(glow::LINEAR);
        draw();
        minify(self.minification);
    }

    /// Copies a frame of the face's size into one face of this cube map. Some old drivers cannot
    /// draw into a face directly.
    pub fn copy_face(&self, face: Face, frame: &Target) {
        let [width, height] = frame.size().map(|side| side as i32);
        let target = glow::TEXTURE_CUBE_MAP_POSITIVE_X + face as u32;
        frame.bind_for_reading();
        self.bind(0);
        // SAFETY: takes no pointers.
        unsafe {
            self.gl
                .api()
                .copy_tex_sub_image_2d(target, 0, 0, 0, 0, 0, width, height)
        }
    }

    /// Makes the smaller levels again from the largest.
    pub fn refresh_mips(&self) {
        self.bind(0);
        // SAFETY: takes no pointers.
        unsafe { self.gl.api().generate_mipmap(self.kind) }
    }
}

/// Sends one level to the bound texture. DXT1 goes as it is, if the driver can take it.
fn upload(context: &Gl, target: u32, number: usize, level: &Level, encoding: Encoding) {
    let (gl, number, bytes) = (context.api(), number as i32, &level.bytes[..]);
    let (width, height) = (level.width as i32, level.height as i32);
    match encoding {
        Encoding::Dxt1 if context.driver().s3tc => {
            let format = glow::COMPRESSED_RGB_S3TC_DXT1_EXT as i32;
            // SAFETY: GL reads the length that it is given, which is the slice's.
            unsafe {
                gl.compressed_tex_image_2d(
                    target,
                    number,
                    format,
                    width,
                    height,
                    0,
                    bytes.len() as i32,
                    bytes,
                )
            }
        }
        Encoding::Dxt1 => upload(
            context,
            target,
            number as usize,
            &texture::decode_dxt1(level),
            Encoding::Rgba8,
        ),
        Encoding::Rgba8 => {
            assert_eq!(bytes.len(), 4 * width as usize * height as usize);
            let (format, texels) = (glow::RGBA8 as i32, PixelUnpackData::Slice(Some(bytes)));
            // SAFETY: the length was just checked, and rows of RGBA need no padding.
            unsafe {
                gl.tex_image_2d(
                    target,
                    number,
                    format,
                    width,
                    height,
                    0,
                    glow::RGBA,
                    glow::UNSIGNED_BYTE,
                    texels,
                )
            }
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: the texture is ours, and is not used again.
        unsafe { self.gl.api().delete_texture(self.name) }
    }
}
