//! What makes up an exercise.

use anyhow::{Context, Result};
use fastrand::Rng;

use super::value::Value;
use crate::gl::Shader;
use crate::host::glsl;
use crate::scene::Demo;
use crate::system::files;

pub struct Exercise {
    pub name: &'static str,
    /// The files that the student finishes, under `assets/exercises/starters`.
    pub files: &'static [&'static str],
    /// The demo in whose tutorial shaders an answer can be seen at work.
    pub demo: &'static Demo,
    /// The values with which that window starts, as `--set` takes them.
    pub settings: &'static [&'static str],
    pub task: Task,
}

pub enum Task {
    Function(Function),
    ShaderPair(ShaderPair),
}

/// One GLSL function, whose results are compared with those of `math`.
pub struct Function {
    pub signature: &'static str,
    /// GLSL's own function for the task, which an answer may not call.
    pub forbidden: Option<&'static str>,
    /// The arguments of each case, by its number. The first few are round numbers, since a failure
    /// shows the first case that goes wrong.
    pub arguments: fn(usize, &mut Rng) -> Vec<Value>,
    pub expected: fn(&[Value]) -> Value,
    pub slips: &'static [Slip<Change>],
    /// Makes the demo's shaders call the function, which they know as `answer`.
    pub preview: &'static [Edit],
}

/// A vertex and a fragment shader, whose pictures are compared with those of the demo's own.
pub struct ShaderPair {
    /// Changes that leave the demo's shaders just as right, though their picture differs.
    pub alternatives: &'static [&'static [Edit]],
    pub slips: &'static [Slip<&'static [Edit]>],
}

/// A well-known mistake. It is recognised by its results, whatever the code looks like.
pub struct Slip<How> {
    pub name: &'static str,
    pub advice: &'static str,
    /// How to make the mistake on purpose.
    pub how: How,
}

/// What a slip does to a function. Several can be combined, as they are in real answers.
pub enum Change {
    Arguments(fn(&mut [Value])),
    /// Gives another result, from the arguments and the result so far.
    Result(fn(&[Value], Value) -> Value),
    /// The result is right for these arguments, and may be anything for others.
    RightOnlyIf(fn(&[Value]) -> bool),
}

/// A piece of a built-in shader, and what takes its place.
pub type Edit = (&'static str, &'static str);

impl Exercise {
    /// The text with which one of its files starts out.
    pub fn starter(file: &str) -> Result<&'static str> {
        let bytes = files::embedded(&format!("exercises/starters/{file}"))?;
        Ok(str::from_utf8(bytes)?)
    }

    /// The page and the section that teach it, as its starter names them.
    pub fn lesson(&self) -> &'static str {
        let mut lines = Self::starter(self.files[0]).unwrap_or_default().lines();
        let lesson = lines.find_map(|line| line.strip_prefix("// Lesson: "));
        lesson.unwrap_or_default()
    }

    /// The demo's vertex and fragment shader, changed.
    pub fn demo_shaders(&self, edits: &[Edit]) -> Result<Vec<Shader>> {
        let mut shaders = glsl::load_all(self.demo.variants[0].shaders, None)?;
        for (old, new) in edits {
            let shader = shaders.iter_mut().find(|each| each.source.contains(old));
            let shader = shader.with_context(|| format!("no built-in shader has `{old}`"))?;
            shader.source = shader.source.replacen(old, new, 1);
        }
        Ok(shaders)
    }
}

impl Function {
    /// The type that it returns, and its name.
    pub fn head(&self) -> (&'static str, &'static str) {
        let head = self.signature.split('(').next().unwrap_or_default();
        head.split_once(' ').unwrap_or_default()
    }

    /// The type and the name of each parameter.
    pub fn parameters(&self) -> Vec<(&'static str, &'static str)> {
        let list = self.signature.split(['(', ')']).nth(1).unwrap_or_default();
        Vec::from_iter(list.split(", ").filter_map(|each| each.split_once(' ')))
    }
}
