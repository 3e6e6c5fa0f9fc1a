//! An answer at work on the monkey: the shaders for both sides of a comparison in the window.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};
use tempfile::TempDir;

use super::exercise::{Exercise, Function, Task};
use super::source::StudentFile;
use super::submission::Submission;
use crate::gl::{Shader, Stage};
use crate::host::setup::Setup;
use crate::host::state::Scene;
use crate::system::files;
use crate::tools::compare::{Plan, Wishes};

/// What the edits of the demo's shaders may use. The window gives each its value by its name.
const UNIFORMS: &str = "
uniform mat4 view;
uniform mat4 projection;
uniform float spin;
uniform vec3 axis;
uniform vec3 translate;
";

/// A temporary folder with the student's shaders and the right ones.
pub struct AtWork {
    exercise: &'static Exercise,
    folder: TempDir,
}

impl AtWork {
    pub fn new(submission: &Submission) -> Result<Self> {
        let exercise = submission.exercise();
        let preview = Self {
            exercise,
            folder: TempDir::with_prefix("envbump")?,
        };
        preview.update(submission)?;

        let right = match &exercise.task {
            Task::ShaderPair(_) => exercise.demo_shaders(&[])?,
            Task::Function(function) => {
                let name = exercise.files[0].to_owned();
                let bytes = files::embedded(&format!("exercises/answers/{name}"))?;
                let text = files::text(bytes).into_owned();
                preview.shaders_that_call(function, &StudentFile { name, text })?
            }
        };
        for (name, shader) in exercise.demo.variants[0].shaders.iter().zip(right) {
            let path = preview.right_folder().join(name);
            files::make_folder(files::folder(&path))?;
            fs::write(path, shader.source)?;
        }
        Ok(preview)
    }

    /// Writes the student's side again. A window that shows it reloads the files.
    pub fn update(&self, submission: &Submission) -> Result<()> {
        let shaders = match (&self.exercise.task, submission.sources.as_slice()) {
            (Task::Function(function), [answer]) => self.shaders_that_call(function, answer)?,
            (Task::ShaderPair(_), [vertex, fragment]) => {
                let main = "void main() { envbump_main(); }";
                vec![
                    vertex.guarded(Stage::Vertex, "", main),
                    fragment.guarded(Stage::Fragment, "", main),
                ]
            }
            _ => {
                let (_, problem) = submission.problem.clone().unwrap_or_default();
                bail!("{}: {problem}", submission.folder.display());
            }
        };
        for (path, shader) in self.own_paths().iter().zip(shaders) {
            fs::write(path, shader.source)?;
        }
        Ok(())
    }

    pub fn plan(&self) -> Result<(Setup, Plan)> {
        let demo = self.exercise.demo;
        let mut setup = Setup::new(Scene::new(demo, &demo.variants[0]));
        setup.sources.mesh = Some("monkey-smooth".into());
        [setup.shaders.vertex, setup.shaders.fragment] = self.own_paths().map(Some);
        for setting in self.exercise.settings {
            setup.assign(setting)?;
        }
        let wishes = Wishes {
            against: Some(self.right_folder()),
            ..Wishes::default()
        };
        let plan = Plan::new(&mut setup, wishes)?;
        Ok((setup, plan))
    }

    /// They are named after the student's file, since the window's messages name them.
    fn own_paths(&self) -> [PathBuf; 2] {
        let path = self.folder.path().join(self.exercise.files[0]);
        ["vert", "frag"].map(|extension| path.with_extension(extension))
    }

    fn right_folder(&self) -> PathBuf {
        self.folder.path().join("right-answer")
    }

    fn shaders_that_call(&self, function: &Function, answer: &StudentFile) -> Result<Vec<Shader>> {
        let (_, name) = function.head();
        let mut shaders = self.exercise.demo_shaders(function.preview)?;
        for shader in &mut shaders {
            if shader.source.contains("answer(") {
                let (_version, body) = shader.source.split_once('\n').unwrap_or_default();
                let body = body.replace("answer(", "envbump_answer(");
                // Renamed, the function cannot clash with a uniform such as `translate`.
                let before = format!("#define {name} envbump_answer");
                let after = format!("#undef {name}{UNIFORMS}{body}");
                *shader = answer.guarded(shader.stage, &before, &after);
            }
        }
        Ok(shaders)
    }
}
