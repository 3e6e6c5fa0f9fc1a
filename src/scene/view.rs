//! Pictures of a shader's intermediate values.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::Demo;

#[derive(PartialEq)]
pub struct View {
    pub name: &'static str,
    pub meaning: &'static str,
    /// Shader variables that hold the value. The first that a shader has is shown. Without any,
    /// this is the unfolded cube map.
    pub variables: &'static [&'static str],
    /// The shader that turns a variable into a colour.
    pub palette: &'static str,
}

const LOOKUP: &[&str] = &["lookup", "refracted", "refracted_green", "reflected"];

#[rustfmt::skip]
pub static VIEWS: [View; 11] = [
    view("normals",      &["normal_world", "normal"],   "views/direction.frag", "the surface normal; x, y, z as red, green, blue"),
    view("tangents",     &["tangent_world", "tangent"], "views/direction.frag", "the tangent; x, y, z as red, green, blue"),
    view("bump-normals", &["bump_tangent"],             "views/direction.frag", "the normal map's normal in tangent space"),
    view("uvs",          &["uv"],                       "views/uv.frag",        "texture coordinates; u as red, v as green"),
    view("lookup",       LOOKUP,                        "views/direction.frag", "the direction that is looked up in the cube map"),
    view("face",         LOOKUP,                        "views/face.frag",      "the face that the lookup hits, in the labelled cube's colours"),
    view("tir",          &["refracted", "refracted_green"],
                                                        "views/tir.frag",       "total internal reflection, in red"),
    view("diffuse",      &["diffuse"],                  "views/grey.frag",      "the diffuse term"),
    view("specular",     &["specular"],                 "views/grey.frag",      "the specular term"),
    view("shadow",       &["shadow"],                   "views/grey.frag",      "the self-shadow term"),
    view("cube",         &[],                           "",                     "the cube map's six faces, unfolded"),
];

const fn view(
    name: &'static str,
    variables: &'static [&'static str],
    palette: &'static str,
    meaning: &'static str,
) -> View {
    View {
        name,
        meaning,
        variables,
        palette,
    }
}

impl View {
    pub fn is_unfolded_cube(&self) -> bool {
        self.variables.is_empty()
    }

    /// Whether the demo has the assets that this view shows. Its shaders have the last word.
    pub fn suits(&self, demo: &Demo) -> bool {
        match self.name {
            "cube" => demo.has_sky(),
            "tangents" => demo.normal_map,
            _ => true,
        }
    }

    pub fn parser() -> impl TypedValueParser<Value = &'static Self> {
        let names = VIEWS
            .iter()
            .map(|view| PossibleValue::new(view.name).help(view.meaning));
        PossibleValuesParser::new(names).try_map(|name| {
            VIEWS
                .iter()
                .find(|view| view.name == name)
                .ok_or("no such view")
        })
    }
}
