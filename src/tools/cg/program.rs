//! A compiled Cg program, with its parameters bound by name.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::compiler::{self, Parameter, Source};
use crate::gl::{AssemblyProgram, Legacy, ProgramKind};
use crate::scene::{Sampler, Scene, Shot, Size, Uniform, Value};
use crate::tools::files;

pub struct Program {
    assembly: AssemblyProgram,
    bound: Vec<(Parameter, Uniform)>,
}

impl Program {
    pub fn new(
        legacy: &Legacy,
        cgc: &Path,
        source: &Source,
        kind: ProgramKind,
        scene: &Scene,
    ) -> Result<Self> {
        files::about(&source.path, || {
            let text = compiler::compile(cgc, source, kind)?;
            let mut program = Self {
                assembly: AssemblyProgram::load(legacy, kind, &text)?,
                bound: Vec::new(),
            };
            compiler::parameters(&text)
                .into_iter()
                .try_for_each(|parameter| program.bind(parameter, scene))?;
            Ok(program)
        })
    }

    fn bind(&mut self, parameter: Parameter, scene: &Scene) -> Result<()> {
        let Parameter { name, kind, .. } = &parameter;
        let known = Uniform::of_cg(scene.demo).find(|(known, _)| known == name);
        match (known, &parameter.default) {
            (Some((_, uniform)), _) => {
                let value = uniform.value(&scene.shot(Size::new(1, 1)));
                ensure!(
                    can_hold(kind, value),
                    "cannot bind `{name}`: it is a {kind}, but {} has a {} of that name",
                    scene.demo.name,
                    value.glsl_type()
                );
                self.bound.push((parameter, uniform));
            }
            (None, Some(values)) => {
                let rows = values.chunks(values.len().div_ceil(parameter.rows.max(1)).max(1));
                (parameter.place..)
                    .zip(rows)
                    .for_each(|(register, row)| self.assembly.set(register, padded(row)));
            }
            (None, None) => {
                let names: Vec<_> = Uniform::of_cg(scene.demo).map(|(name, _)| name).collect();
                bail!(
                    "cannot bind the parameter `{name}`; give it a default value, or one of these names: {}",
                    names.join(", ")
                );
            }
        }
        Ok(())
    }

    /// Switches the program on, with the values of `shot`.
    pub fn apply(&self, shot: &Shot, bind_texture: impl Fn(Sampler, u32)) {
        self.assembly.switch(true);
        for (Parameter { place, rows, .. }, uniform) in &self.bound {
            match uniform.value(shot) {
                Value::Numbers(numbers) => self.assembly.set(*place, padded(numbers)),
                Value::Vector(vector) => self.assembly.set(*place, vector.extend(1.0)),
                Value::Matrix(matrix) => (*place..)
                    .zip(matrix.rows)
                    .take(*rows)
                    .for_each(|(register, row)| self.assembly.set(register, row)),
                Value::Sampler(sampler) => bind_texture(sampler, *place),
            }
        }
    }

    pub fn switch_off(&self) {
        self.assembly.switch(false);
    }
}

/// Cg's `half` and `fixed` are `float` in these profiles, and a colour may have a fourth number.
fn can_hold(kind: &str, value: Value) -> bool {
    let shape = ["float", "half", "fixed"]
        .iter()
        .find_map(|scalar| kind.strip_prefix(scalar));
    match (value.glsl_type(), shape) {
        ("float", Some("" | "1")) | ("vec2", Some("2")) | ("vec3", Some("3" | "4")) => true,
        ("mat4", Some(shape)) => shape.contains('x'),
        (sampler, _) => sampler.eq_ignore_ascii_case(kind),
    }
}

fn padded(numbers: &[f32]) -> [f32; 4] {
    std::array::from_fn(|i| numbers.get(i).copied().unwrap_or(1.0))
}
