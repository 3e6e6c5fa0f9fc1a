//! Small embedded frames, for comparing where no Cg can run.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::reference::Reference;
use crate::demos::bump;
use crate::host::setup::Setup;
use crate::host::state::Scene;
use crate::import::image_files::picture;
use crate::scene::turntable::{AXIS, EYE_ANGLE, EYE_DISTANCE, EYE_HEIGHT, LIGHT, SPIN, TRANSLATE};
use crate::scene::{BACKGROUND, Demo, Size, Variant};
use crate::system::files;

const SIZE: Size = Size::new(256, 256);

/// Some way into the animation, so that a rotation in the wrong direction shows.
const PHASE: f32 = 0.1;

/// Who drew a variant's frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Cg,
    Direct3d,
    /// A variant without an original has a frame that only shows whether a driver draws it right.
    Envbump,
}

pub fn author(demo: &Demo, variant: &Variant) -> Author {
    if variant.is_corrected() {
        Author::Envbump
    } else if demo.sample.is_some() {
        Author::Cg
    } else if *demo == bump::DEMO {
        Author::Direct3d
    } else {
        Author::Envbump
    }
}

/// The frame's file in `assets/recorded`. A demo's faithful variants start with the same picture,
/// and share one.
pub fn file_name(demo: &Demo, variant: &Variant) -> String {
    match author(demo, variant) {
        Author::Cg => format!("{}-cg.png", demo.name),
        Author::Envbump => format!("{}-{}.png", demo.name, variant.name),
        Author::Direct3d => "direct3d/tilted.png".into(),
    }
}

/// The scene that the frame shows.
pub fn setup(demo: &'static Demo, variant: &'static Variant) -> Setup {
    let mut scene = Scene::new(demo, variant);
    if author(demo, variant) == Author::Direct3d {
        return tilted_in_direct3d(scene);
    }
    // Seen squarely, edges run through the very centres of pixels, where drivers may differ.
    scene.drag(-20.0, 30.0);
    scene.zoom(3.0);
    Setup {
        chosen_size: Some(SIZE),
        ..Setup::new(scene.in_loop(PHASE))
    }
}

fn tilted_in_direct3d(mut scene: Scene) -> Setup {
    scene.set(&EYE_ANGLE, &[0.53]);
    scene.set(&EYE_HEIGHT, &[0.0]);
    scene.set(&EYE_DISTANCE, &[5.0]);
    scene.set(&SPIN, &[-50.0]);
    scene.set(&AXIS, &[1.0, 0.0, 0.0]);
    scene.set(&TRANSLATE, &[0.2, 0.1, 0.0]);
    scene.set(&LIGHT, &[3.0, 2.0, 4.0]);
    scene.set(&BACKGROUND, &[0.0, 0.0, 0.0]);
    let mut setup = Setup::new(scene);
    setup.chosen_size = Some(Size::new(640, 480));
    setup.sources.mesh = Some("direct3d".into());
    setup.sources.texture = Some("direct3d".into());
    setup.sources.normal_map = Some("direct3d".into());
    setup
}

/// Gives `asked` the scene of its recorded frame, and returns that frame. The user's shaders and
/// their values stay, but a scene of the user's is refused.
pub fn enter(asked: &mut Setup) -> Result<Reference> {
    let Scene { demo, variant, .. } = asked.scene;
    let mut plain = Scene::new(demo, variant);
    plain.switches.no_seamless = asked.scene.switches.no_seamless;
    plain.given = asked.scene.given.clone();
    plain
        .given
        .retain(|(name, _)| demo.parameter(name).is_none());
    ensure!(
        asked.scene == plain && asked.sources == Default::default() && asked.view.is_none(),
        "a recorded frame shows one fixed scene, so it takes no flags that change it; \
         leave them out, or use --against cg or --against IMAGE"
    );
    let mut recorded = setup(demo, variant);
    recorded.scene.switches = plain.switches;
    recorded.scene.given.extend(plain.given);
    asked.scene = recorded.scene;
    asked.sources = recorded.sources;
    reference(demo, variant)
}

/// Undoes [`enter`].
pub fn leave(setup: &mut Setup) {
    let demo = setup.scene.demo;
    setup
        .scene
        .given
        .retain(|(name, _)| demo.parameter(name).is_none());
    setup.sources = Default::default();
}

pub fn reference(demo: &Demo, variant: &Variant) -> Result<Reference> {
    let name = format!("recorded/{}", file_name(demo, variant));
    let bytes =
        files::embedded(&name).context("run `envbump record assets/recorded`, and build again")?;
    let frame = picture::decode(Path::new(&name), bytes)?.into_rgb8();
    let drawn_by = match author(demo, variant) {
        Author::Cg => "NVIDIA's Cg",
        Author::Direct3d => "Direct3D 9",
        Author::Envbump => "envbump on llvmpipe",
    };
    Ok(Reference::Recorded(frame, drawn_by))
}
