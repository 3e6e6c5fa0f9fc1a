//! Reads a variable out of the real shaders, so that they need no debugging code of their own.
//!
//! A tap adds one last statement to each `main`. The vertex shader's passes a variable on, and the
//! fragment shader's hands that, or a variable of its own, to the `show` function of a file in
//! `glsl/views`, in place of the colour.

use anyhow::Result;
use envbump::math::Vec3;

use super::effect::Effect;
use super::shaders::{self, Set};
use super::{Renderer, draw_parts, pass_for};
use crate::gl::{Clear, Pass, Precision, Shader, Target};
use crate::scene::{Demo, Scene, Shot, Size, VIEWS, View};

/// The uniform that says which of several variables is shown.
pub const SELECTOR: &str = "tap_selected";

/// Where to read.
#[derive(Clone, Copy)]
pub enum Spot {
    Vertex { part: usize, vertex: usize },
    Pixel([u32; 2]),
}

impl Renderer {
    /// The values that the GPU gives these variables, for those that the shaders have.
    pub fn read_variables(
        &self,
        scene: &Scene,
        size: Size,
        spot: Spot,
        variables: &[&str],
    ) -> Result<Vec<Option<[f32; 4]>>> {
        let raw = shaders::load("views/raw.frag", None)?;
        let tapped = self
            .shaders()
            .tapped(variables, raw, matches!(spot, Spot::Vertex { .. }));
        let effect = Effect::new(&self.gl, &tapped, scene)?;
        // GPUs shade in blocks of 2×2 pixels, and take mip levels from the differences in one.
        let block = Target::new(&self.gl, [2, 2], Precision::Floats)?;
        let environment = self.resources.environment.as_ref();

        let read = |(index, variable): (usize, &&str)| {
            if !self.shaders().has(variable) {
                return Ok(None);
            }
            effect.select_tap(index);
            match spot {
                Spot::Vertex { part, vertex } => {
                    block.begin(Clear::all(Vec3::ZERO));
                    self.gl.set(Pass::default());
                    let shot = scene.shot(size);
                    effect.apply(&shot);
                    self.resources
                        .geometry(&self.resources.parts[part], &shot)
                        .draw_point(vertex);
                    block.read_floats([0, 0]).map(Some)
                }
                Spot::Pixel(pixel) => {
                    block.begin_as_part_of(
                        size.into(),
                        pixel.map(|at| at & !1),
                        Clear::all(Vec3::ZERO),
                    );
                    self.gl.set(Pass {
                        wireframe: false,
                        ..pass_for(scene)
                    });
                    let shot = Shot::new(scene, scene.camera(size).upside_down(), scene.model());
                    draw_parts(&effect, &shot, &self.resources, environment);
                    let [x, y, z, w] = block.read_floats(pixel.map(|at| at & 1))?;
                    Ok(Some([
                        x,
                        if *variable == "gl_Position" { -y } else { y },
                        z,
                        w,
                    ]))
                }
            }
        };
        variables.iter().enumerate().map(read).collect()
    }
}

impl Set {
    fn has(&self, variable: &str) -> bool {
        as_vec4(&self.vertex, variable)
            .or_else(|| as_vec4(&self.fragment, variable))
            .is_some()
    }

    pub(super) fn variable_for(&self, view: &View) -> Option<&'static str> {
        view.variables
            .iter()
            .copied()
            .find(|variable| self.has(variable))
    }

    /// The views that these shaders can give.
    pub fn views(&self, demo: &Demo) -> Vec<&'static View> {
        let is_offered = |view: &&View| {
            view.suits(demo) && (view.is_unfolded_cube() || self.variable_for(view).is_some())
        };
        VIEWS.iter().filter(is_offered).collect()
    }

    /// These shaders, showing `variables` through `palette`. `as_point` moves every vertex to the
    /// first pixel of a 2×2 frame.
    pub(super) fn tapped(&self, variables: &[&str], palette: Shader, as_point: bool) -> Self {
        let choice = |shader: &Shader, otherwise: &str| {
            let case = |(index, variable): (usize, &&str)| {
                Some(format!(
                    "{SELECTOR} == {index} ? {} : ",
                    as_vec4(shader, variable)?
                ))
            };
            variables
                .iter()
                .enumerate()
                .filter_map(case)
                .collect::<String>()
                + otherwise
        };
        let pin = if as_point {
            "gl_Position = vec4(-0.5, -0.5, 0.0, 1.0);"
        } else {
            ""
        };
        let words = words(&self.fragment.source);
        let output = words
            .windows(3)
            .find(|run| run[..2] == ["out", "vec4"])
            .map_or("colour", |run| run[2]);
        Self {
            vertex: extend(
                &self.vertex,
                "out vec4 tapped;",
                &format!("tapped = {}; {pin}", choice(&self.vertex, "vec4(0.0)")),
            ),
            fragment: extend(
                &self.fragment,
                "in vec4 tapped; vec4 show(vec4 value);",
                &format!("{output} = show({});", choice(&self.fragment, "tapped")),
            ),
            libraries: self.libraries.iter().cloned().chain([palette]).collect(),
        }
    }
}

/// Adds to a shader whose last function is `main`. No line moves, so the compiler's line numbers stay true.
fn extend(shader: &Shader, declarations: &str, last_statement: &str) -> Shader {
    let mut source = without_comments(&shader.source);
    if let Some((main, end)) = source
        .find("void main")
        .zip(source.rfind('}'))
        .filter(|(main, end)| main < end)
    {
        source.insert_str(end, last_statement);
        source.insert_str(main, &format!("uniform int {SELECTOR}; {declarations} "));
    }
    Shader {
        name: shader.name.clone(),
        source,
    }
}

/// An expression that widens a variable to four numbers, if the shader declares it.
fn as_vec4(shader: &Shader, variable: &str) -> Option<String> {
    if variable == "gl_Position" {
        return shader.name.ends_with(".vert").then(|| variable.into());
    }
    // A function's parameter is followed by a comma or a bracket instead.
    let declares = |run: &[&str]| run[1] == variable && matches!(run[2], "=" | ";");
    words(&without_comments(&shader.source))
        .windows(3)
        .filter(|run| declares(run))
        .find_map(|run| match run[0] {
            "float" => Some(format!("vec4({variable})")),
            "vec2" => Some(format!("vec4({variable}, 0.0, 0.0)")),
            "vec3" => Some(format!("vec4({variable}, 0.0)")),
            "vec4" => Some(variable.into()),
            _ => None,
        })
}

fn without_comments(source: &str) -> String {
    source
        .lines()
        .flat_map(|line| [line.split("//").next().unwrap_or_default(), "\n"])
        .collect()
}

/// Names, and each other character by itself.
fn words(source: &str) -> Vec<&str> {
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let runs = source.as_bytes().chunk_by(|a, b| in_name(a) && in_name(b));
    runs.filter_map(|run| str::from_utf8(run).ok())
        .filter(|word| !word.trim().is_empty())
        .collect()
}
