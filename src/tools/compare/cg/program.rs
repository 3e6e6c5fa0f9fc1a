//! A compiled Cg program in the driver, and the filling of its registers.

use anyhow::{Context, Result};

use super::assembly::Assembly;
use super::listings::Listing;
use crate::gl::{Stage, Texture, UniformType};
use crate::host::context::{AssemblyProgram, Legacy, Register};
use crate::host::state::Scene;
use crate::host::uniforms::{Bindings, Declared, Interface, Language, Matrices};
use crate::scene::ModelPart;

pub struct CgProgram {
    pub assembly: Assembly,
    pub loaded: AssemblyProgram,
    stage: Stage,
}

/// What the uniforms of one draw call are taken from.
pub struct DrawInputs<'a> {
    pub bindings: &'a Bindings,
    pub scene: &'a Scene,
    pub matrices: &'a Matrices,
    pub part: &'a ModelPart,
    pub environment: Option<&'a Texture>,
}

impl CgProgram {
    /// Adds what the program asks for to `interface`.
    pub fn new(
        legacy: &Legacy,
        listing: &Listing,
        stage: Stage,
        interface: &mut Interface,
    ) -> Result<Self> {
        let assembly = listing.compile(stage).with_context(|| listing.name())?;
        let loaded =
            AssemblyProgram::load(legacy, stage, &assembly.text).with_context(|| listing.name())?;
        for uniform in &assembly.uniforms {
            interface.uniforms.push(Declared {
                default: uniform.default.clone(),
                ..Declared::new(
                    &uniform.name,
                    uniform.kind,
                    Language::Cg,
                    stage,
                    &listing.name(),
                )
            });
        }
        if let Listing::Own(file, _) = listing {
            let names = Vec::from_iter(assembly.names.iter().map(String::as_str));
            interface.is_own = true;
            interface.add_file(file.path.clone(), &names);
        }
        Ok(Self {
            assembly,
            loaded,
            stage,
        })
    }

    /// Switches the program on, and gives each uniform its value.
    pub fn apply(&self, inputs: &DrawInputs) {
        self.loaded.switch(true);
        for uniform in &self.assembly.uniforms {
            let Some(binding) = inputs.bindings.of_cg(&uniform.name, self.stage) else {
                continue;
            };
            if let UniformType::Numbers { columns, .. } = uniform.kind {
                let numbers = binding.numbers(inputs.scene, inputs.matrices);
                for (row, numbers) in (0..).zip(numbers.chunks(columns)) {
                    let register = match uniform.register {
                        Register::Local(first) => Register::Local(first + row),
                        Register::Env(first) => Register::Env(first + row),
                    };
                    let mut four = [0.0; 4];
                    four[..columns].copy_from_slice(numbers);
                    self.loaded.set(register, four);
                }
            } else if let Register::Local(unit) = uniform.register
                && let Some(texture) =
                    inputs
                        .bindings
                        .texture(binding, Some(inputs.part), inputs.environment)
            {
                texture.bind(unit);
            }
        }
    }
}
