//! The values that the scene supplies to any shader that asks for them by name.

use envbump::math::{Mat4, Vec3, normal_matrix};

use crate::gl::{TextureKind, UniformType};
use crate::host::state::Scene;
use crate::scene::Size;
use crate::scene::parameter::same_name;

/// Where the object, the eye and the light are. Live Cg takes these matrices from GL's own stack.
pub struct Transforms {
    pub model: Mat4,
    pub view: Mat4,
    pub projection: Mat4,
    pub model_view: Mat4,
    pub model_view_projection: Mat4,
    pub eye: Vec3,
    pub light: Vec3,
}

impl Transforms {
    pub fn of(scene: &Scene, size: Size) -> Self {
        let viewpoint = scene.camera(size).viewpoint();
        let model = scene.model();
        Self {
            model,
            view: viewpoint.view,
            projection: viewpoint.projection,
            model_view: viewpoint.view * model,
            model_view_projection: viewpoint.model_view_projection(model),
            eye: viewpoint.eye,
            light: scene.light(),
        }
    }

    /// Undoes the model matrix. The normal matrix is the inverse, transposed.
    fn to_object(&self, point_world: Vec3) -> Vec3 {
        let from_origin = point_world - self.model.transform_point(Vec3::ZERO);
        normal_matrix(self.model)
            .transpose()
            .transform_direction(from_origin)
    }
}

#[derive(Clone, Copy)]
pub enum Supply {
    Matrix(fn(&Transforms) -> Mat4),
    Eye(fn(&Transforms) -> Vec3),
    Light(fn(&Transforms) -> Vec3),
    Time,
    Map(SceneMap),
}

#[derive(Clone, Copy, PartialEq)]
pub enum SceneMap {
    Environment,
    Colour,
    Normal,
    Normaliser,
}

pub struct Supplied {
    pub name: &'static str,
    pub meaning: &'static str,
    pub supply: Supply,
    /// Whether a uniform of just this name gets it whatever the shader says. A short name such as
    /// `view` is left to a shader that gives it another type or a value of its own.
    pub is_reserved: bool,
}

#[rustfmt::skip]
pub static SUPPLIED: [Supplied; 15] = {
    use Supply::*;
    const fn row(name: &'static str, is_reserved: bool, supply: Supply, meaning: &'static str) -> Supplied {
        Supplied { name, meaning, supply, is_reserved }
    }
    [
        row("model_view_projection", true, Matrix(|all| all.model_view_projection), "from the object to clip space"),
        row("model_view", false, Matrix(|all| all.model_view), "from the object to the eye's space"),
        row("model_to_world", true, Matrix(|all| all.model), "from the object to the world"),
        row("normal_to_world", true, Matrix(|all| normal_matrix(all.model)), "the same for normals: its inverse transpose"),
        row("view", false, Matrix(|all| all.view), "from the world to the eye's space"),
        row("projection", false, Matrix(|all| all.projection), "from the eye's space to clip space"),
        row("eye_world", true, Eye(|all| all.eye), "the eye's position in the world"),
        row("eye_object", false, Eye(|all| all.to_object(all.eye)), "the eye's position in the object's space"),
        row("light_world", true, Light(|all| all.light), "the light's position in the world"),
        row("light_object", false, Light(|all| all.to_object(all.light)), "the light's position in the object's space"),
        row("time", false, Time, "seconds of animation"),
        row("environment_map", true, Map(SceneMap::Environment), "the sky's cube map"),
        row("colour_map", true, Map(SceneMap::Colour), "the decal or colour map"),
        row("normal_map", true, Map(SceneMap::Normal), "the normal map"),
        row("normaliser", true, Map(SceneMap::Normaliser), "a cube map of unit vectors, packed into 0 to 1"),
    ]
};

/// The names in the tutorials and in NVIDIA's samples, and ours for the same things.
const ALIASES: [(&str, &str); 15] = [
    ("modelViewProj", "model_view_projection"),
    ("eyePositionW", "eye_world"),
    ("eyePosition", "eye_world"),
    ("lightPosition", "light_world"),
    ("environmentMap0", "environment_map"),
    ("environmentMap1", "environment_map"),
    ("environmentMap2", "environment_map"),
    ("environmentMap3", "environment_map"),
    ("decalMap", "colour_map"),
    ("normalizeCube", "normaliser"),
    ("normalizeCube2", "normaliser"),
    ("etaRatio", "eta"),
    ("LMd", "diffuse_colour"),
    ("LMs", "specular_colour"),
    ("torusInfo", "radii"),
];

/// Our name for a uniform, if it has one of the originals' names, or else its own.
pub fn canonical(name: &str) -> &str {
    match ALIASES.iter().find(|(alias, _)| same_name(alias, name)) {
        Some((_, ours)) => ours,
        None => name,
    }
}

impl Supplied {
    pub fn named(name: &str) -> Option<&'static Self> {
        SUPPLIED
            .iter()
            .find(|supplied| same_name(supplied.name, canonical(name)))
    }

    pub fn kind(&self) -> UniformType {
        match self.supply {
            Supply::Matrix(_) => UniformType::floats(4, 4),
            Supply::Eye(_) | Supply::Light(_) => UniformType::floats(1, 3),
            Supply::Time => UniformType::floats(1, 1),
            Supply::Map(SceneMap::Colour | SceneMap::Normal) => {
                UniformType::Sampler(TextureKind::Flat)
            }
            Supply::Map(_) => UniformType::Sampler(TextureKind::Cube),
        }
    }
}
