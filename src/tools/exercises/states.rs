//! A demo's object in a fixed list of random states, drawn with any shaders.

use std::rc::Rc;

use anyhow::Result;
use fastrand::Rng;
use image::RgbImage;

use crate::gl::{Framebuffer, Gl, Precision, Program, Shader};
use crate::host::assets::GpuAssets;
use crate::host::glsl;
use crate::host::setup::Setup;
use crate::host::state::Scene;
use crate::scene::turntable::{EYE_DISTANCE, EYE_HEIGHT, TRANSLATE};
use crate::scene::{BACKGROUND, Demo, Draw, Frame, Model, Resources, Size};

pub const STATES: usize = 16;
const SIZE: Size = Size::new(128, 128);
/// No shader is likely to give this colour, so it shows where the object is not.
pub const BACKDROP: [u8; 3] = [255, 0, 255];

pub struct StateRenderer {
    pub gl: Gl,
    pub setups: Vec<Setup>,
    demo: Box<dyn Draw>,
    model: Rc<Model>,
    framebuffer: Framebuffer,
    /// Tells whoever keeps the time that the driver is still answering.
    sign_of_life: fn(),
}

/// A program and its picture of each state. Most are only wanted for one state, so a picture is
/// drawn when it is first asked for.
pub struct Drawings {
    pub program: Program,
    pictures: Vec<Option<RgbImage>>,
}

impl StateRenderer {
    pub fn new(gl: &Gl, demo: &'static Demo, sign_of_life: fn()) -> Result<Self> {
        let variant = &demo.variants[0];
        let mut setup = Setup::new(Scene::new(demo, variant));
        setup.chosen_size = Some(SIZE);
        // Its normals are smooth, and unlike a sphere's they are not its positions.
        setup.sources.mesh = Some("torus".into());
        let assets = GpuAssets::new(gl, setup.load_assets()?)?;
        sign_of_life();
        let link = |names: &[&str]| {
            let shaders = glsl::load_all(names, None)?;
            Ok(Rc::new(Program::link(gl, &shaders)?))
        };
        let resources = Resources {
            gl,
            is_corrected: variant.is_corrected(),
            surface: &assets.data.surface,
            sky_colours: assets.environment.clone(),
            sky_hdr: None,
            link: &link,
        };
        let mut random = Rng::with_seed(1);
        Ok(Self {
            gl: gl.clone(),
            setups: Vec::from_iter((0..STATES).map(|_| random_state(&setup, &mut random))),
            demo: (demo.start)(&resources)?,
            model: assets.model(variant.green())?,
            framebuffer: Framebuffer::new(gl, SIZE.into(), Precision::Bytes)?,
            sign_of_life,
        })
    }

    pub fn link(&self, shaders: &[Shader]) -> Result<Drawings> {
        Ok(Drawings {
            program: glsl::link(&self.gl, shaders, &[], &mut Default::default())?.0,
            pictures: vec![None; STATES],
        })
    }

    /// The object alone, on the backdrop.
    pub fn picture<'a>(&self, drawings: &'a mut Drawings, state: usize) -> Result<&'a RgbImage> {
        let picture = match drawings.pictures[state].take() {
            Some(picture) => picture,
            None => self.draw(&drawings.program, state)?,
        };
        Ok(drawings.pictures[state].insert(picture))
    }

    fn draw(&self, program: &Program, state: usize) -> Result<RgbImage> {
        let mut scene = self.setups[state].scene.clone();
        scene.switches.no_sky = true;
        scene.set(&BACKGROUND, &BACKDROP.map(|level| f32::from(level) / 255.0));
        let frame = Frame {
            gl: &self.gl,
            size: SIZE,
            program,
            model: &self.model,
            framebuffer: &self.framebuffer,
            on_draw_model: &|_| self.model.draw(),
        };
        self.demo.display(&frame, &scene.values());
        let picture = self.framebuffer.read()?;
        (self.sign_of_life)();
        Ok(picture)
    }
}

/// Random values for all that the shaders see, with the object near enough to fill the picture.
fn random_state(start: &Setup, random: &mut Rng) -> Setup {
    let narrower = [
        EYE_HEIGHT.ranging(-3.0, 3.0),
        EYE_DISTANCE.ranging(4.0, 5.0),
        TRANSLATE.ranging(-0.7, 0.7),
    ];
    let mut state = start.clone();
    for parameter in start.scene.demo.parameters() {
        if parameter.name == BACKGROUND.name {
            continue;
        }
        let narrower = narrower.iter().find(|each| each.name == parameter.name);
        let [low, high] = narrower.unwrap_or(parameter).range;
        let mut value = parameter.default.to_vec();
        value.fill_with(|| (100.0 * (low + (high - low) * random.f32())).round() / 100.0);
        state.scene.set(parameter, &value);
    }
    state
}
