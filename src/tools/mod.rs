//! One folder for each thing that a user does with a running demo.

pub mod compare;
pub mod exercises;
pub mod explain;
pub mod tracer;

use std::rc::Rc;

use anyhow::Result;

use self::compare::cg::{Compiled, Listings};
use crate::host::assets::GpuAssets;
use crate::host::context::Profile;
use crate::host::render::{Renderer, Substitute};
use crate::host::setup::Setup;
use crate::host::uniforms;

/// A renderer for any setup, even one whose object a tool draws. Its uniforms are not bound yet.
pub fn renderer(setup: &Setup, assets: &Rc<GpuAssets>) -> Result<Renderer> {
    let mut substitute: Option<Box<dyn Substitute>> = None;
    let mut warning = None;
    if setup.scene.variant.is_traced() {
        substitute = Some(Box::new(tracer::TracedObject::new(setup, assets)?));
        warning = tracer::TracedObject::warning(setup);
    }
    let mut renderer = Renderer::new(setup, assets, substitute)?;
    renderer.warnings.extend(warning);
    Ok(renderer)
}

/// The context that a setup needs by itself. An effect's pass may use old OpenGL's alpha test.
pub fn profile(setup: &Setup) -> Profile {
    match setup.cg_files.effect {
        Some(_) => Profile::Compatibility,
        None => Profile::Core,
    }
}

/// A renderer that is ready to draw by itself. If the setup has an effect, that draws the object.
pub fn open(setup: &Setup, assets: &Rc<GpuAssets>) -> Result<Renderer> {
    open_compiled(setup, compile(setup)?, assets)
}

/// The setup's effect, if it has one. This needs no GL context.
pub fn compile(setup: &Setup) -> Result<Option<Compiled>> {
    match setup.cg_files.effect {
        Some(_) => Listings::find(setup)?.compile().map(Some),
        None => Ok(None),
    }
}

/// [`open`], when [`compile`] has been called on another thread.
pub fn open_compiled(
    setup: &Setup,
    effect: Option<Compiled>,
    assets: &Rc<GpuAssets>,
) -> Result<Renderer> {
    let mut renderer = match effect {
        Some(effect) => compare::cg::draw_effect_alone(setup, effect, assets)?,
        None => renderer(setup, assets)?,
    };
    let bindings = uniforms::bind(
        &assets.gl,
        &setup.scene,
        &setup.binds,
        &[&renderer.interface],
    )?;
    renderer.warnings.extend(bindings.warnings.lines());
    renderer.warnings.extend(renderer.unused_folder(setup));
    renderer.bind(&setup.scene, bindings)?;
    Ok(renderer)
}
