//! Which Cg to run: the user's, NVIDIA's, or our own as `cgc` compiled it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::assembly::Assembly;
use super::compiler::{self, CgFile};
use crate::demos::{reflection, refraction};
use crate::gl::Stage;
use crate::host::state::Scene;
use crate::host::toolkit;
use crate::scene::Style;
use crate::system::files;

#[derive(Clone)]
pub enum Listing {
    /// The user's file, and the compiler.
    Own(CgFile, PathBuf),
    /// A file of the toolkit's, and the compiler.
    Sample(CgFile, PathBuf),
    /// Assembly in `assets/cg`, which needs no toolkit.
    Embedded(&'static str),
}

#[derive(Clone)]
pub struct Listings {
    pub vertex: Listing,
    pub fragment: Listing,
}

impl Listing {
    pub fn name(&self) -> String {
        match self {
            Self::Own(file, _) | Self::Sample(file, _) => file.path.display().to_string(),
            Self::Embedded(name) => format!("the embedded {name}"),
        }
    }

    pub(super) fn compile(&self, stage: Stage) -> Result<Assembly> {
        match self {
            Self::Own(file, cgc) | Self::Sample(file, cgc) => compiler::compile(cgc, file, stage),
            Self::Embedded(name) => {
                let bytes = files::embedded(&format!("cg/{name}.arb"))?;
                Assembly::read(&files::text(bytes), stage)
            }
        }
    }
}

impl Listings {
    /// The user's programs, and for each that is not given the toolkit's for this demo.
    pub fn find(scene: &Scene, samples: Option<&Path>, own: [Option<CgFile>; 2]) -> Result<Self> {
        let listing = |index: usize| match own[index].clone() {
            Some(file) => Ok(Listing::Own(file, toolkit::compiler(samples)?)),
            None => {
                let file = sample_file(scene, samples, index)?;
                anyhow::Ok(Listing::Sample(file, toolkit::compiler(samples)?))
            }
        };
        Ok(Self {
            vertex: listing(0)?,
            fragment: listing(1)?,
        })
    }

    /// Our own Cg for a faithful variant of the first tutorial.
    pub fn embedded(scene: &Scene) -> Option<Self> {
        let (demo, style) = (scene.demo, scene.variant.style);
        let (vertex, fragment) = match style {
            Style::Corrected => return None,
            _ if *demo == reflection::DEMO => ("reflection.main_v", "reflection.main_f"),
            _ if *demo != refraction::DEMO => return None,
            Style::Tutorial => ("refraction.main_v", "refraction.main_f"),
            Style::Nvidia => ("refraction.main_v", "refraction.nvidia_f"),
        };
        Some(Self {
            vertex: Listing::Embedded(vertex),
            fragment: Listing::Embedded(fragment),
        })
    }

    pub fn label(&self) -> String {
        let name = |listing: &Listing| {
            Path::new(&listing.name())
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string()
        };
        match self.vertex {
            Listing::Embedded(_) => {
                "Cg: envbump's own, compiled by NVIDIA's cgc and embedded".into()
            }
            _ if name(&self.vertex) == name(&self.fragment) => {
                format!("Cg: {}", name(&self.vertex))
            }
            _ => format!("Cg: {}, {}", name(&self.vertex), name(&self.fragment)),
        }
    }

    /// The flags of `compare` that ask for these.
    pub fn arguments(&self) -> Vec<String> {
        let mut arguments = Vec::new();
        for (flag, listing) in [
            ("--cg-vertex", &self.vertex),
            ("--cg-fragment", &self.fragment),
        ] {
            if let Listing::Own(file, _) = listing {
                arguments.push(format!("{flag}={file}"));
            }
        }
        match self.vertex {
            Listing::Embedded(_) => vec!["--against".into(), "embedded".into()],
            _ if arguments.is_empty() => vec!["--against".into(), "cg".into()],
            _ => arguments,
        }
    }
}

fn sample_file(scene: &Scene, samples: Option<&Path>, index: usize) -> Result<CgFile> {
    let sample = scene.demo.sample.as_ref().with_context(|| {
        format!(
            "{} has no Cg original; use `--against recorded`, or give --cg-vertex and --cg-fragment",
            scene.demo.name
        )
    })?;
    let name = sample.programs[index];
    let folder = toolkit::samples(samples)?.join(sample.folder);
    Ok(CgFile {
        path: folder.join(name).with_extension("cg"),
        entry: Some(name.into()),
    })
}
