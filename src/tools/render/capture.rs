//! The tutorial's recipe for a cube map: six square pictures from the object's centre, each with
//! a field of view of exactly 90°, so that their edges meet.

use anyhow::Result;
use envbump::math::{Face, look_at, perspective};
use image::RgbaImage;

use super::Resources;
use super::surroundings::Surroundings;
use crate::gl::{Clear, Depth, Gl, Pass, Precision, Target, Texture};
use crate::scene::{Camera, Scene};
use crate::texture::CubeMap;

/// Six frames are drawn for each one shown, so their size is capped.
const LARGEST_SIDE: u32 = 1024;

pub struct Capture {
    film: Target,
    cube: Texture,
}

impl Capture {
    /// With faces of the environment's own size, an empty scene gives it back texel for texel.
    pub fn new(gl: &Gl, side: u32) -> Result<Self> {
        let side = side.min(LARGEST_SIDE);
        let blank = CubeMap::from_fn(|_| RgbaImage::new(side, side));
        Ok(Self {
            film: Target::new(gl, [side, side], Precision::Bytes)?,
            cube: Texture::cube(gl, &blank)?,
        })
    }

    pub fn shoot(
        &self,
        scene: &Scene,
        surroundings: &Surroundings,
        resources: &Resources,
    ) -> &Texture {
        let (eye, lens) = (scene.centre(), scene.demo.stage.lens);
        let projection = perspective(90.0, 1.0, lens.near, lens.far);
        let pass = Pass {
            depth: Depth::Nearer,
            seamless: scene.is_seamless(),
            ..Pass::default()
        };
        for face in Face::ALL {
            // GL fills a frame from its bottom row, and t counts rows. So up is where t grows.
            let [ahead, _, up] = face.axes();
            let camera = Camera {
                eye,
                view: look_at(eye, eye + ahead, up),
                projection,
            };
            self.film.begin(Clear {
                colour: None,
                depth: true,
            });
            surroundings.draw(scene, camera, self.cube.side(), resources, pass);
            self.cube.copy_face(face, &self.film);
        }
        self.cube.refresh_mips();
        &self.cube
    }
}
