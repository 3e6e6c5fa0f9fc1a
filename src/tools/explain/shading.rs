//! Pairs each explained fragment shader with its twin on the CPU.

use anyhow::{Result, bail};
use envbump::math::Vec3;

use super::trace::{PartTextures, Trace};
use super::{corrected, faithful};
use crate::mesh::Mesh;
use crate::scene::{DEMOS, Demo, Props, Scene, Shot, Variant};

/// A vertex shader and a fragment shader, in Rust.
#[derive(Clone, Copy)]
pub struct Shading {
    pub vertex: fn(&mut Trace, &Shot, &Mesh, usize),
    pub fragment: fn(&mut Trace, &Shot, &PartTextures),
}

pub const SKY: Shading = Shading {
    vertex: |_, _, _, _| {},
    fragment: |trace, _, textures| {
        let direction = trace.put(
            "direction",
            "the sky cube looks up its own position",
            trace.vector("position_object"),
        );
        let colour = trace.cube(textures, "direction", direction);
        trace.finish("environment(direction)", colour);
    },
};

pub fn of(scene: &Scene) -> Result<Shading> {
    if let Some(shading) = twin(scene.demo, scene.variant) {
        return Ok(shading);
    }
    let explained = DEMOS
        .iter()
        .filter(|demo| twin(demo, &demo.variants[0]).is_some());
    let names: Vec<_> = explained.map(|demo| demo.name).collect();
    bail!(
        "{} cannot be explained step by step; these can: {}",
        scene.demo.name,
        names.join(", ")
    )
}

fn twin(demo: &Demo, variant: &Variant) -> Option<Shading> {
    // Props, and a cube map that is shot live, exist only on the GPU.
    if demo.stage.props != Props::None {
        return None;
    }
    Some(match variant.shaders[1] {
        "tutorial/reflection.frag" => faithful::REFLECTION,
        "tutorial/refraction.frag" | "nvidia/refraction.frag" => faithful::REFRACTION,
        "nvidia/dispersion.frag" => faithful::DISPERSION,
        "tutorial/bump.frag" => faithful::BUMP,
        "corrected/reflection.frag" => corrected::REFLECTION,
        "corrected/refraction.frag" => corrected::REFRACTION,
        "corrected/dispersion.frag" => corrected::DISPERSION,
        "corrected/bump.frag" => corrected::BUMP,
        _ => return None,
    })
}

/// The steps that hold the rays of red, green and blue light.
pub const DISPERSED: [&str; 3] = ["refracted_red", "refracted_green", "refracted_blue"];

pub const REFRACT: &str = "T = η I + (η cos θi − cos θt) N, or 0 for total internal reflection";

/// The steps with which every vertex shader begins. Returns the object's normal and the position
/// in the world.
pub fn to_world(trace: &mut Trace, shot: &Shot, mesh: &Mesh, vertex: usize) -> (Vec3, Vec3) {
    let position = shot.model.transform_point(mesh.positions[vertex].into());
    let position = trace.put("position_world", "P = model · (p, 1)", position);
    if shot.scene.demo.colour_map.is_some() {
        trace.put("uv", "from the mesh", mesh.uvs[vertex]);
    }
    (
        trace.put(
            "normal_object",
            "n, from the mesh",
            mesh.normals[vertex].into(),
        ),
        position,
    )
}

/// Red from the first colour, green from the second and blue from the third.
pub fn one_channel_each([red, green, blue]: [Vec3; 3]) -> Vec3 {
    Vec3::new(red.x, green.y, blue.z)
}

/// From a texel's 0 to 1 to a vector's −1 to 1.
pub fn expand(texel: [f32; 4]) -> Vec3 {
    Vec3::xyz(texel.map(|channel| 2.0 * channel - 1.0))
}
