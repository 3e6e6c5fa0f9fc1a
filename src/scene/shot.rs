//! What a shader may ask for, by name: the one table of uniforms for both GLSL and Cg.

use envbump::math::{Mat4, Vec3, normal_matrix, scale};

use super::parameter::{ETA, REFLECTIVITY, TRANSMITTANCE};
use super::{Demo, Scene};

#[derive(Clone, Copy)]
pub struct Camera {
    pub eye: Vec3,
    pub view: Mat4,
    pub projection: Mat4,
}

impl Camera {
    /// Negates clip y. GL stores the bottom row first, so this gives pictures top row first. It
    /// also makes Mesa rasterise a framebuffer object exactly as it does the originals' windows.
    pub fn upside_down(self) -> Self {
        Self {
            projection: scale(Vec3::new(1.0, -1.0, 1.0)) * self.projection,
            ..self
        }
    }
}

/// One object as one camera sees it.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub scene: &'a Scene,
    pub eye: Vec3,
    pub model: Mat4,
    pub model_view_projection: Mat4,
    /// The colour of a prop.
    pub tint: Vec3,
}

impl<'a> Shot<'a> {
    pub fn new(scene: &'a Scene, camera: Camera, model: Mat4) -> Self {
        let model_view_projection = camera.projection * (camera.view * model);
        Self {
            scene,
            eye: camera.eye,
            model,
            model_view_projection,
            tint: Vec3::ZERO,
        }
    }

    /// Whether a point of the object is inside the view volume.
    pub fn sees(&self, position: Vec3) -> bool {
        let [x, y, z, w] = self.model_view_projection * position.extend(1.0);
        x.abs().max(y.abs()).max(z.abs()) <= w
    }
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Numbers(&'a [f32]),
    Vector(Vec3),
    Matrix(Mat4),
    Sampler(Sampler),
}

/// Each has a texture unit of its own, since 2D and cube samplers may not share one.
#[derive(Clone, Copy, PartialEq)]
pub enum Sampler {
    Environment,
    Colour,
    Normal,
    Normaliser,
}

#[derive(Clone, Copy)]
pub enum Uniform {
    Live(for<'a> fn(&Shot<'a>) -> Value<'a>),
    Fixed(Value<'static>),
}

use Uniform::{Fixed, Live};
use Value::{Matrix, Numbers, Vector};

/// The name in GLSL, the names in Cg, and the value.
#[rustfmt::skip]
const UNIFORMS: [(&str, &[&str], Uniform); 14] = [
    ("model_view_projection", &["modelViewProj"], Live(|shot| Matrix(shot.model_view_projection))),
    ("model_to_world",  &["modelToWorld"],                Live(|shot| Matrix(shot.model))),
    ("normal_to_world", &[],                              Live(|shot| Matrix(normal_matrix(shot.model)))),
    ("eye_world",       &["eyePositionW", "eyePosition"], Live(|shot| Vector(shot.eye))),
    ("light_world",     &["lightPosition"],               Live(|shot| Vector((shot.scene.demo.stage.light)(shot.scene)))),
    ("tint",            &[],                              Live(|shot| Vector(shot.tint))),
    ("reflectivity",    &["reflectivity"],                Live(|shot| Numbers(shot.scene.get(&REFLECTIVITY)))),
    ("transmittance",   &["transmittance"],               Live(|shot| Numbers(shot.scene.get(&TRANSMITTANCE)))),
    ("eta",             &["etaRatio"],                    Live(|shot| Numbers(shot.scene.get(&ETA)))),
    ("environment_map", &["environmentMap", "environmentMap0", "environmentMap1", "environmentMap2", "environmentMap3"],
                                                          Fixed(Value::Sampler(Sampler::Environment))),
    ("decal_map",       &["decalMap"],                    Fixed(Value::Sampler(Sampler::Colour))),
    ("colour_map",      &[],                              Fixed(Value::Sampler(Sampler::Colour))),
    ("normal_map",      &["normalMap"],                   Fixed(Value::Sampler(Sampler::Normal))),
    ("normaliser",      &["normalizeCube", "normalizeCube2"], Fixed(Value::Sampler(Sampler::Normaliser))),
];

impl Uniform {
    pub fn of_glsl(demo: &Demo) -> impl Iterator<Item = (&'static str, Self)> + use<> {
        let constants = demo
            .constants
            .iter()
            .map(|constant| (constant.glsl, Fixed(Numbers(constant.value))));
        UNIFORMS
            .into_iter()
            .map(|(name, _, uniform)| (name, uniform))
            .chain(constants)
    }

    pub fn of_cg(demo: &Demo) -> impl Iterator<Item = (&'static str, Self)> + use<> {
        let constants = demo
            .constants
            .iter()
            .map(|constant| (constant.cg, Fixed(Numbers(constant.value))));
        let under_each_name = |(_, names, uniform): (_, &'static [_], _)| {
            names.iter().map(move |&name| (name, uniform))
        };
        UNIFORMS
            .into_iter()
            .flat_map(under_each_name)
            .chain(constants)
    }

    pub fn value<'a>(self, shot: &Shot<'a>) -> Value<'a> {
        match self {
            Live(read) => read(shot),
            Fixed(value) => value,
        }
    }
}

impl Value<'_> {
    /// The GLSL type that can hold it.
    pub fn glsl_type(&self) -> &'static str {
        match self {
            Numbers([_]) => "float",
            Numbers([_, _]) => "vec2",
            Numbers(_) | Vector(_) => "vec3",
            Matrix(_) => "mat4",
            Value::Sampler(Sampler::Environment | Sampler::Normaliser) => "samplerCube",
            Value::Sampler(Sampler::Colour | Sampler::Normal) => "sampler2D",
        }
    }
}
