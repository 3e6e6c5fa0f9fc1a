//! Gets both sides of a comparison ready, with one value for each name.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use envbump::math::Vec3;
use image::buffer::ConvertBuffer;
use image::{Rgb, RgbImage, RgbaImage};

use super::metrics::FEWEST_OBJECT_PIXELS;
use super::pictures::Pictures;
use super::reference::Reference;
use crate::demos::{bump_specular, bump_torus};
use crate::gl::{Framebuffer, Gl, Precision};
use crate::host::assets::GpuAssets;
use crate::host::glsl::ShaderFiles;
use crate::host::render::Renderer;
use crate::host::setup::Setup;
use crate::host::state::{Scene, UserParameter};
use crate::host::uniforms::{self, Interface, canonical};
use crate::scene::{Size, Variant};
use crate::system::Warnings;
use crate::tools;
use crate::tools::compare::cg::CgRenderer;

/// A colour that no object is likely to have. Wherever it shows, the object is not.
const BACKDROP: [u8; 3] = [251, 3, 247];

/// A reference that is ready to draw.
pub struct OtherSide {
    drawer: Drawer,
    /// The user's files on both sides.
    pub files: Vec<PathBuf>,
    /// The user's parameters that a check of many states leaves as they are.
    pub held: Vec<UserParameter>,
    /// Rows for the report: an effect's technique, and the states that both sides are drawn with.
    pub notes: Vec<(&'static str, String)>,
    compares_alpha: bool,
}

enum Drawer {
    Cg(Box<CgRenderer>),
    Glsl(Box<Renderer>, &'static Variant),
    Still(RgbImage),
}

/// The port's renderer and the other side. The uniforms of the user's shaders on both become
/// parameters of the setup's scene, and all warnings are the renderer's.
pub fn connect(
    setup: &mut Setup,
    reference: &Reference,
    assets: &Rc<GpuAssets>,
) -> Result<(Renderer, OtherSide)> {
    check_driver_draws(&assets.gl)?;
    let mut port = tools::renderer(setup, assets)?;
    if let Some(unused) = port.unused_folder(setup) {
        bail!(
            "there is nothing of yours to compare: {}",
            [port.warnings.lines(), vec![unused]].concat().join("; ")
        );
    }
    let mut drawer = match reference {
        Reference::Cg(listings) => {
            Drawer::Cg(CgRenderer::unbound(listings, &setup.scene, assets)?.into())
        }
        Reference::Variant(variant) => glsl_side(setup, variant, None, assets)?,
        Reference::Folder(folder) => {
            glsl_side(setup, setup.scene.variant, Some(folder.clone()), assets)?
        }
        Reference::Edited(texts) => {
            let mut theirs = setup.clone();
            theirs.shaders.edited = texts.clone();
            Drawer::Glsl(
                tools::renderer(&theirs, assets)?.into(),
                setup.scene.variant,
            )
        }
        Reference::Recorded(picture, _) | Reference::File(picture, _) => {
            Drawer::Still(picture.clone())
        }
    };

    let theirs = match &drawer {
        Drawer::Cg(renderer) => renderer.original.interface(),
        Drawer::Glsl(renderer, _) => renderer.interface.clone(),
        Drawer::Still(_) => Interface::default(),
    };
    let ours = &port.interface;
    let bindings = uniforms::bind(&assets.gl, &setup.scene, &setup.binds, &[ours, &theirs])?;
    setup.scene.adopt(&bindings.parameters);
    let mut files = ours.files.clone();
    files.extend(
        theirs
            .files
            .iter()
            .filter(|file| !ours.files.contains(file))
            .cloned(),
    );
    let held = held_parameters(&setup.scene, ours, &theirs, &mut port.warnings);
    if let Some(view) = setup.view {
        let consequence = match drawer {
            Drawer::Glsl(..) => "the shaders' colours are not compared",
            _ => "only the port shows that value, and the reference its colours",
        };
        port.warnings
            .push(format!("--view {}: {consequence}", view.name));
    }

    let mut notes = Vec::new();
    let has_alpha = match &mut drawer {
        Drawer::Cg(renderer) => {
            renderer.bind(&setup.scene, bindings.clone())?;
            renderer.share_states_with(&mut port)?;
            notes = renderer.original.notes();
            let compiled = &renderer.original.compiled;
            port.warnings.extend(compiled.warnings.clone());
            compiled.writes_alpha && !has_meaningless_alpha(&setup.scene, reference)
        }
        Drawer::Glsl(renderer, _) => {
            renderer.bind(&setup.scene, bindings.clone())?;
            port.warnings.extend(renderer.warnings.lines());
            true
        }
        Drawer::Still(_) => false,
    };
    port.warnings.extend(bindings.warnings.lines());
    port.bind(&setup.scene, bindings)?;
    let other_side = OtherSide {
        drawer,
        compares_alpha: has_alpha && !files.is_empty(),
        files,
        held,
        notes,
    };
    Ok((port, other_side))
}

fn glsl_side(
    setup: &Setup,
    variant: &'static Variant,
    folder: Option<PathBuf>,
    assets: &Rc<GpuAssets>,
) -> Result<Drawer> {
    let setup = Setup {
        scene: setup.scene.as_variant(variant),
        shaders: ShaderFiles {
            folder,
            ..ShaderFiles::default()
        },
        ..setup.clone()
    };
    let renderer = tools::renderer(&setup, assets)?;
    if let Some(unused) = renderer.unused_folder(&setup) {
        bail!("--against: {unused}");
    }
    Ok(Drawer::Glsl(renderer.into(), variant))
}

/// A port must follow every uniform of its reference. But it may have more of its own, and our
/// built-in shaders cannot follow one that the user has added to the reference.
fn held_parameters(
    scene: &Scene,
    ours: &Interface,
    theirs: &Interface,
    warnings: &mut Warnings,
) -> Vec<UserParameter> {
    let mut held = Vec::new();
    for parameter in &scene.user_parameters {
        let is_in = |side: &Interface| {
            let mut names = side.uniforms.iter().map(|uniform| canonical(&uniform.name));
            names.any(|name| parameter.answers_to(name))
        };
        match (is_in(ours), is_in(theirs)) {
            (true, false) => held.push(parameter.clone()),
            (false, true) if ours.files.is_empty() => held.push(parameter.clone()),
            // No state would show this, because what the user has set stays as it is.
            (false, true) if parameter.given(scene).is_some() => warnings.push(format!(
                "the reference reads `{}`, but the port does not",
                parameter.name
            )),
            _ => {}
        }
    }
    held
}

/// NVIDIA's C8E4f leaves the sum of its light in alpha, where the port writes 1.
fn has_meaningless_alpha(scene: &Scene, reference: &Reference) -> bool {
    let is_nvidias = matches!(reference, Reference::Cg(cg) if cg.has_nvidias_fragment());
    is_nvidias && [&bump_specular::DEMO, &bump_torus::DEMO].contains(&scene.demo)
}

/// Two blank pictures would agree perfectly.
fn check_driver_draws(gl: &Gl) -> Result<()> {
    let framebuffer = Framebuffer::new(gl, [1, 1], Precision::Bytes)?;
    framebuffer.clear(backdrop());
    ensure!(
        framebuffer.read()?[(0, 0)] == Rgb(BACKDROP),
        "there is nothing to compare: {} draws no pixels",
        gl.driver().renderer
    );
    Ok(())
}

fn backdrop() -> Vec3 {
    BACKDROP.map(|level| f32::from(level) / 255.0).into()
}

impl OtherSide {
    /// The renderer of a side that is one of our variants.
    pub fn renderer(&self) -> Option<&Renderer> {
        match &self.drawer {
            Drawer::Glsl(renderer, _) => Some(renderer),
            Drawer::Cg(_) | Drawer::Still(_) => None,
        }
    }

    pub fn renderer_mut(&mut self) -> Option<&mut Renderer> {
        match &mut self.drawer {
            Drawer::Glsl(renderer, _) => Some(renderer),
            Drawer::Cg(_) | Drawer::Still(_) => None,
        }
    }

    /// Draws both sides, and finds the object in them.
    pub fn pictures(&mut self, port: &mut Renderer, scene: &Scene, size: Size) -> Result<Pictures> {
        let ours = port.draw(scene, size)?.read_with_alpha()?;
        let theirs = self.draw(scene, size, None)?;
        let alone = port.draw_on(backdrop(), scene, size)?.read_with_alpha()?;
        let mut object = object_pixels(&ours, &alone);
        // A port that draws nothing is wrong, if its reference draws something.
        let is_live = !matches!(self.drawer, Drawer::Still(_));
        if is_live && object.iter().filter(|&&shows| shows).count() < FEWEST_OBJECT_PIXELS {
            object = object_pixels(&theirs, &self.draw(scene, size, Some(backdrop()))?);
        }
        Ok(Pictures {
            sides: [ours, theirs],
            object,
            compares_alpha: self.compares_alpha,
        })
    }

    /// A `backdrop` takes the place of the sky and the background.
    pub fn draw(&mut self, scene: &Scene, size: Size, backdrop: Option<Vec3>) -> Result<RgbaImage> {
        let framebuffer = match (&mut self.drawer, backdrop) {
            (Drawer::Cg(renderer), _) => renderer.draw(scene, size, backdrop)?,
            (Drawer::Glsl(renderer, variant), None) => {
                renderer.draw(&scene.as_variant(variant), size)?
            }
            (Drawer::Glsl(renderer, variant), Some(backdrop)) => {
                renderer.draw_on(backdrop, &scene.as_variant(variant), size)?
            }
            (Drawer::Still(picture), _) => return Ok(picture.convert()),
        };
        framebuffer.read_with_alpha()
    }
}

/// The object shows where a frame is the same with its sky and on the backdrop.
fn object_pixels(frame: &RgbaImage, alone: &RgbaImage) -> Vec<bool> {
    let pairs = frame
        .as_chunks::<4>()
        .0
        .iter()
        .zip(alone.as_chunks::<4>().0);
    pairs
        .map(|(frame, alone)| frame == alone && alone[..3] != BACKDROP)
        .collect()
}
