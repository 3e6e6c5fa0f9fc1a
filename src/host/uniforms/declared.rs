//! What a program asks for, in the same terms for GLSL and for Cg.

use std::path::PathBuf;

use crate::gl::{Program, Shader, UniformType, Usage};
use crate::host::glsl::tokens::words;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Glsl,
    Cg,
}

/// A uniform that a program reads.
#[derive(Clone)]
pub struct Declared {
    pub name: String,
    pub kind: UniformType,
    /// The value that the source gives it.
    pub default: Option<Vec<f32>>,
    pub language: Language,
    /// What messages call its file.
    pub file: String,
    pub is_set_by_demo: bool,
}

/// All that one side of a comparison asks for.
#[derive(Clone, Default)]
pub struct Interface {
    pub uniforms: Vec<Declared>,
    /// The user's files among its sources.
    pub files: Vec<PathBuf>,
    /// Every name in those files. A compiler drops a uniform that has no effect.
    pub names: Vec<String>,
}

impl Interface {
    /// Adds a program that the demo has drawn with once, but with no value of the user's.
    /// What the demo sets for the sky and such is not the user's to change.
    pub fn add_glsl(&mut self, program: &Program, shaders: &[Shader], is_object: bool) {
        let sources = Vec::from_iter(shaders.iter().map(|shader| (shader, words(&shader.source))));
        for (shader, words) in &sources {
            if let Some(path) = &shader.path {
                self.add_file(path.clone(), words);
            }
        }
        for uniform in program.uniforms() {
            let is_set_by_demo = uniform.usage.get() == Usage::Set;
            if is_set_by_demo && !is_object {
                continue;
            }
            let root = root(&uniform.name);
            let mut holders = sources.iter().filter(|(_, words)| words.contains(&root));
            let file = holders
                .clone()
                .next()
                .map_or(&shaders[0], |(shader, _)| shader);
            let has_default = holders.any(|(_, words)| has_initialiser(words, root));
            self.uniforms.push(Declared {
                name: uniform.name.clone(),
                kind: uniform.kind,
                default: (has_default && !is_set_by_demo).then(|| program.read(uniform)),
                language: Language::Glsl,
                file: file.name.clone(),
                is_set_by_demo,
            });
        }
    }

    pub fn add_file(&mut self, path: PathBuf, names: &[&str]) {
        if !self.files.contains(&path) {
            self.files.push(path);
        }
        self.names.extend(names.iter().map(|&name| name.to_owned()));
    }
}

/// `lights` of `lights[0].colour`.
pub fn root(name: &str) -> &str {
    name.split(['[', '.']).next().unwrap_or(name)
}

/// GL gives zero both for `uniform float x;` and for `uniform float x = 0.0;`.
fn has_initialiser(words: &[&str], name: &str) -> bool {
    for statement in words.split(|&word| word == ";") {
        if let Some(start) = statement.iter().position(|&word| word == "uniform")
            && let Some(place) = statement[start..].iter().position(|&word| word == name)
        {
            let mut after = statement[start + place..].iter();
            return after.find(|&&word| word == "=" || word == ",") == Some(&"=");
        }
    }
    false
}
