//! Draws a scene as the originals do: real Cg programs, GL's own matrix stack and a
//! fixed-function sky. None of our matrix builders or shaders takes part, so this checks both.

mod compiler;
mod program;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use envbump::math::Vec3;

pub use compiler::Source;
use program::Program;

use crate::gl::{Clear, Depth, Gl, Legacy, Pass, Precision, ProgramKind, Target};
use crate::scene::parameter::{AXIS, BACKGROUND, SPIN, TRANSLATE};
use crate::scene::{Assets, Scene, Shot, Size, geometry, toolkit};
use crate::texture::normal_map::Green;
use crate::tools::render::Resources;

/// Which Cg to run, and with what.
#[derive(Clone)]
pub struct Listings {
    compiler: PathBuf,
    pub vertex: Source,
    pub fragment: Source,
}

impl Listings {
    /// The user's programs, and for each that is not given the toolkit's for this demo.
    pub fn find(scene: &Scene, samples: Option<&Path>, own: [Option<Source>; 2]) -> Result<Self> {
        let [vertex, fragment] = [0, 1].map(|stage| {
            own[stage]
                .clone()
                .map_or_else(|| toolkit_program(scene, samples, stage), Ok)
        });
        Ok(Self {
            vertex: vertex?,
            fragment: fragment?,
            compiler: toolkit::compiler(samples)?,
        })
    }
}

fn toolkit_program(scene: &Scene, samples: Option<&Path>, stage: usize) -> Result<Source> {
    let sample = scene.demo.sample.as_ref().with_context(|| {
        format!("{} has no Cg original; use `--against recorded`, or give --cg-vertex and --cg-fragment", scene.demo.name)
    })?;
    let name = sample.programs[stage];
    let path = toolkit::samples(samples)?
        .join(sample.folder)
        .join(name)
        .with_extension("cg");
    Ok(Source {
        path,
        entry: Some(name.into()),
    })
}

pub struct CgRenderer {
    gl: Gl,
    legacy: Legacy,
    programs: [Program; 2],
    resources: Resources,
    target: Option<Target>,
}

impl CgRenderer {
    /// `gl` must be a compatibility context.
    pub fn new(gl: &Gl, listings: &Listings, scene: &Scene, assets: &Assets) -> Result<Self> {
        let legacy = Legacy::new(gl)?;
        let program = |source, kind| Program::new(&legacy, &listings.compiler, source, kind, scene);
        let programs = [
            program(&listings.vertex, ProgramKind::Vertex)?,
            program(&listings.fragment, ProgramKind::Fragment)?,
        ];
        let resources = Resources::upload(gl, scene.demo, assets, Green::Down)?;
        Ok(Self {
            gl: gl.clone(),
            legacy,
            programs,
            resources,
            target: None,
        })
    }

    pub fn draw(&mut self, scene: &Scene, size: Size) -> Result<&Target> {
        let target = Target::reuse(self.target.take(), &self.gl, size.into(), Precision::Bytes)?;
        let (legacy, resources) = (&self.legacy, &self.resources);
        let (stage, eye) = (&scene.demo.stage, (scene.demo.stage.eye)(scene));
        target.begin(Clear::all(scene.vector(&BACKGROUND)));
        self.gl.set(Pass {
            depth: Depth::Nearer,
            wireframe: scene.switches.wireframe,
            cull_back_faces: stage.cull_back_faces,
            seamless: false,
        });

        let (near, far) = (f64::from(stage.lens.near), f64::from(stage.lens.far));
        let half_height = near * (f64::from(stage.lens.fov_degrees) / 2.0).to_radians().tan();
        legacy.project(
            half_height * f64::from(scene.aspect(size)),
            half_height,
            near,
            far,
        );
        place_model(legacy, scene);
        let model = legacy.model_view();

        look_from(legacy, eye);
        place_model(legacy, scene);
        let shot = Shot {
            scene,
            eye,
            model,
            model_view_projection: legacy.model_view_projection(),
            tint: Vec3::ZERO,
        };
        for part in &resources.parts {
            let bind_texture = |sampler, unit| {
                resources
                    .texture(sampler, part)
                    .iter()
                    .for_each(|texture| texture.bind(unit))
            };
            self.programs
                .iter()
                .for_each(|program| program.apply(&shot, bind_texture));
            legacy.draw(resources.geometry(part, &shot), Vec3::from([1.0; 3]));
        }
        self.programs.iter().for_each(Program::switch_off);

        for (prop, ball) in scene.props().zip(resources.prop.iter().cycle()) {
            look_from(legacy, eye);
            legacy.translate(prop.position);
            legacy.draw(ball, prop.colour);
        }
        if let Some(environment) = &resources.environment {
            look_from(legacy, eye);
            legacy.scale(geometry::SKY_REACH);
            environment.bind(0);
            legacy.draw_sky(&geometry::sky().positions);
        }
        Ok(self.target.insert(target))
    }
}

/// Loads the view: move the eye to the origin, turn it onto the z axis, then tip it level.
fn look_from(legacy: &Legacy, eye: Vec3) {
    let [x, y, z] = <[f32; 3]>::from(eye).map(f64::from);
    legacy.load_identity();
    legacy.rotate(y.atan2(x.hypot(z)).to_degrees() as f32, Vec3::X);
    legacy.rotate(-x.atan2(z).to_degrees() as f32, Vec3::Y);
    legacy.translate(-eye);
}

/// Each call multiplies from the right, so the last one acts first.
fn place_model(legacy: &Legacy, scene: &Scene) {
    let (degrees, axis) = (scene.number(&SPIN) % 360.0, scene.vector(&AXIS));
    let shift = || legacy.translate(scene.vector(&TRANSLATE));
    let spin = || match axis {
        // This is what the tutorial's builder makes of a zero axis.
        Vec3::ZERO => legacy.scale(degrees.to_radians().cos()),
        _ => legacy.rotate(-degrees, axis.unit()),
    };
    let order: [&dyn Fn(); 2] = if scene.switches.swap_order {
        [&spin, &shift]
    } else {
        [&shift, &spin]
    };
    order.iter().for_each(|step| step());
}
