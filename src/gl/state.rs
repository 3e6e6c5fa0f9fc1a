//! The fixed-function switches. Each pass sets all of them, so none depends on the one before.

use glow::HasContext;

use super::Gl;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Depth {
    #[default]
    Ignore,
    /// Draw what is nearer, and record it.
    Nearer,
    /// Draw what is nearer, without recording it: for the last thing in a frame.
    NearerLast,
    /// Draw on the far plane, wherever nothing else is.
    Behind,
}

#[derive(Clone, Copy, Default)]
pub struct Pass {
    pub depth: Depth,
    pub wireframe: bool,
    pub cull_back_faces: bool,
    /// Filter across the edges of a cube map's faces.
    pub seamless: bool,
}

impl Gl {
    pub fn set(&self, pass: Pass) {
        let gl = self.api();
        let switches = [
            (glow::DEPTH_TEST, pass.depth != Depth::Ignore),
            (glow::CULL_FACE, pass.cull_back_faces),
            (glow::TEXTURE_CUBE_MAP_SEAMLESS, pass.seamless),
            (glow::BLEND, false),
            (glow::SCISSOR_TEST, false),
        ];
        // SAFETY: takes no pointers.
        unsafe {
            for (switch, is_on) in switches {
                if is_on {
                    gl.enable(switch)
                } else {
                    gl.disable(switch)
                }
            }
            gl.depth_func(if pass.depth == Depth::Behind {
                glow::LEQUAL
            } else {
                glow::LESS
            });
            gl.depth_mask(pass.depth == Depth::Nearer);
            gl.polygon_mode(
                glow::FRONT_AND_BACK,
                if pass.wireframe {
                    glow::LINE
                } else {
                    glow::FILL
                },
            );
            // Frames are drawn upside down, which reverses every triangle.
            gl.front_face(glow::CW);
        }
    }
}
