//! The sky: the samples' cube or, in corrected variants, the same cube at infinity.

use std::path::Path;

use anyhow::Result;
use envbump::math::{Face, Vec3};

use super::effect::Effect;
use super::shaders;
use crate::gl::{Depth, Geometry, Gl, Pass, Texture};
use crate::scene::geometry::{self, SKY_REACH};
use crate::scene::{Camera, Sampler, Scene, Shot};

pub struct Sky {
    gl: Gl,
    effect: Effect,
    faces: Geometry,
    edges: Geometry,
    is_at_infinity: bool,
}

impl Sky {
    pub fn new(gl: &Gl, scene: &Scene, folder: Option<&Path>) -> Result<Self> {
        let (cube, is_at_infinity) = (geometry::sky(), scene.variant.is_corrected());
        let vertex = if is_at_infinity {
            "stage/sky-at-infinity.vert"
        } else {
            "stage/sky.vert"
        };
        Ok(Self {
            gl: gl.clone(),
            effect: Effect::new(
                gl,
                &shaders::Set::load([vertex, "stage/sky.frag"], folder)?,
                scene,
            )?,
            faces: Geometry::new(gl, &cube)?,
            edges: Geometry::lines(gl, &cube, &geometry::sky_edges())?,
            is_at_infinity,
        })
    }

    pub fn draw(
        &self,
        scene: &Scene,
        camera: Camera,
        height: u32,
        environment: &Texture,
        pass: Pass,
    ) {
        let depth = if self.is_at_infinity {
            Depth::Behind
        } else {
            Depth::NearerLast
        };
        self.gl.set(Pass { depth, ..pass });
        self.effect
            .apply(&Shot::new(scene, camera, geometry::sky_model()));
        environment.bind(Sampler::Environment as u32);

        // A sky at infinity looks as the cube does from its centre.
        let eye = if self.is_at_infinity {
            Vec3::ZERO
        } else {
            camera.eye
        };
        let radians_per_pixel = 2.0 / (camera.projection.rows[1][1].abs() * height as f32);
        let texels_per_unit = environment.side() as f32 / (2.0 * SKY_REACH);
        if pass.wireframe {
            self.edges.draw();
        } else if units_per_radian(eye) * radians_per_pixel * texels_per_unit < 0.9 {
            environment.without_mips(|| self.faces.draw());
        } else {
            self.faces.draw();
        }
    }
}

/// The most that a ray from `eye` moves over the cube as it turns. On a plane at a distance h, a
/// ray of length r moves by up to r² / h, and the longest rays go to the corners.
fn units_per_radian(eye: Vec3) -> f32 {
    let on_face = |face: Face| {
        let [ahead, across, down] = face.axes().map(|axis| axis.dot(eye));
        let longest = Vec3::new(
            SKY_REACH - ahead,
            SKY_REACH + across.abs(),
            SKY_REACH + down.abs(),
        );
        longest.dot(longest) / longest.x.abs()
    };
    Face::ALL.into_iter().map(on_face).fold(0.0, f32::max)
}

/// Whether the sky will cover every pixel that nothing else does: the eye is well inside the cube,
/// and so is all that the camera sees of its near plane.
pub fn fills_frame(scene: &Scene, camera: Camera) -> bool {
    let ([right, up, back, _], near) =
        (camera.view.rows.map(Vec3::xyz), scene.demo.stage.lens.near);
    let [across, down] = [0, 1].map(|axis| near / camera.projection.rows[axis][axis]);
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]
        .map(|[x, y]| camera.eye + x * across * right + y * down * up - near * back);
    let is_inside = |&point: &Vec3| {
        <[f32; 3]>::from(point)
            .iter()
            .all(|at| at.abs() < 0.99 * SKY_REACH)
    };
    let has_horizon = right != Vec3::ZERO;
    scene.demo.has_sky()
        && !scene.switches.wireframe
        && has_horizon
        && corners.iter().chain([&camera.eye]).all(is_inside)
}
