//! Marks a vertex and a fragment shader: draws many states with them and with the demo's own.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;
use fastrand::Rng;
use image::{Rgb, RgbImage};

use super::exercise::{Edit, Exercise, ShaderPair};
use super::mark::Mark;
use super::source::{self, Source};
use crate::gl::{Framebuffer, Gl, Precision, Program, Shader, Stage, Usage};
use crate::scene::turntable::{EYE_DISTANCE, EYE_HEIGHT, TRANSLATE};
use crate::scene::{BACKGROUND, Draw, Frame, Model, Resources, Scene, Size};
use crate::tools::assets::GpuAssets;
use crate::tools::setup::{Setup, command_line};
use crate::tools::shaders;

const STATES: usize = 16;
const SIZE: Size = Size::new(128, 128);
/// Two right shaders may round differently, or normalise before or after interpolating. So a pixel
/// may be off by this many levels, and this share of the object's pixels by more.
const LEVELS: u8 = 3;
const STRAY_SHARE: f32 = 0.005;
/// No shader is likely to give this colour, so it shows where the object is not.
const BACKDROP: [u8; 3] = [255, 0, 255];

/// One exercise's demo, ready to draw with any shaders.
pub struct Examiner {
    gl: Gl,
    exercise: &'static Exercise,
    setup: Setup,
    demo: Box<dyn Draw>,
    model: Rc<Model>,
    states: Vec<Scene>,
    /// What the demo's own shaders draw after some edits. It is the same for every student.
    drawn: HashMap<Vec<Edit>, Vec<RgbImage>>,
    /// Tells whoever keeps the time that the driver is still answering.
    sign_of_life: fn(),
}

impl Examiner {
    pub fn new(gl: &Gl, exercise: &'static Exercise, sign_of_life: fn()) -> Result<Self> {
        let variant = &exercise.demo.variants[0];
        let mut setup = Setup::new(Scene::new(exercise.demo, variant));
        setup.chosen_size = Some(SIZE);
        // Its normals are smooth, and unlike a sphere's they are not its positions.
        setup.sources.mesh = Some("torus".into());
        let assets = GpuAssets::new(gl, setup.load_assets()?)?;
        sign_of_life();
        let link = |names: &[&str]| {
            Ok(Rc::new(Program::link(
                gl,
                &shaders::load_all(names, None)?,
            )?))
        };
        let resources = Resources {
            gl,
            variant,
            environment: assets.environment.clone(),
            link: &link,
        };
        let mut random = Rng::with_seed(1);
        Ok(Self {
            gl: gl.clone(),
            exercise,
            demo: (exercise.demo.start)(&resources)?,
            model: assets.model(variant.green())?,
            states: Vec::from_iter((0..STATES).map(|_| random_state(&setup.scene, &mut random))),
            setup,
            drawn: HashMap::new(),
            sign_of_life,
        })
    }

    pub fn mark(&mut self, task: &ShaderPair, vertex: &Source, fragment: &Source) -> Result<Mark> {
        let as_written = [
            vertex.shader(Stage::Vertex, ["", &vertex.code(), ""]),
            fragment.shader(Stage::Fragment, ["", &fragment.code(), ""]),
        ];
        let mut remarks = Vec::new();
        if let Err(error) = shaders::link(&self.gl, &as_written, &mut remarks) {
            return Ok(source::does_not_compile(&error));
        }
        let program = self.link(&guarded(vertex, fragment, "envbump_is_stuck"))?;
        let pictures = self.draw(&program)?;
        let unset = program.uniforms().iter();
        for uniform in unset.filter(|uniform| uniform.usage.get() == Usage::Unset) {
            let (kind, name) = (uniform.kind, &uniform.name);
            remarks.push(format!(
                "Nobody sets the {kind} `{name}`. Keep the starter's names and types."
            ));
        }

        let right_ways = combinations(task.alternatives);
        for edits in &right_ways {
            if stray_share(&pictures, self.pictures_with(edits)?) <= STRAY_SHARE {
                return Ok(Mark::right(format!("Right in all {STATES} states.")));
            }
        }
        if pictures != self.draw(&self.link(&guarded(vertex, fragment, "false"))?)? {
            return Ok(source::endless_loop());
        }

        // The student was aiming at whichever right way is nearest.
        let mut nearest = (f32::INFINITY, &right_ways[0]);
        for edits in &right_ways {
            let share = stray_share(&pictures, self.pictures_with(edits)?);
            if share < nearest.0 {
                nearest = (share, edits);
            }
        }
        remarks.push(self.evidence(&pictures, &self.drawn[nearest.1]));
        let evidence = remarks.join("\n");
        for slip in task.slips {
            for right_way in &right_ways {
                let edits = [right_way, slip.how].concat();
                if stray_share(&pictures, self.pictures_with(&edits)?) <= STRAY_SHARE {
                    return Ok(Mark::wrong(&[slip], &evidence));
                }
            }
        }
        Ok(Mark::wrong::<()>(&[], &evidence))
    }

    fn link(&self, shaders: &[Shader]) -> Result<Program> {
        shaders::link(&self.gl, shaders, &mut Vec::new())
    }

    fn pictures_with(&mut self, edits: &[Edit]) -> Result<&[RgbImage]> {
        if !self.drawn.contains_key(edits) {
            let program = self.link(&self.exercise.demo_shaders(edits)?)?;
            self.drawn.insert(edits.to_vec(), self.draw(&program)?);
        }
        Ok(&self.drawn[edits])
    }

    /// The object alone, in each state.
    fn draw(&self, program: &Program) -> Result<Vec<RgbImage>> {
        let framebuffer = Framebuffer::new(&self.gl, SIZE.into(), Precision::Bytes)?;
        let frame = Frame {
            gl: &self.gl,
            size: SIZE,
            program,
            model: &self.model,
            framebuffer: &framebuffer,
            corner: [0, 0],
        };
        let mut pictures = Vec::new();
        for state in &self.states {
            let mut state = state.clone();
            state.switches.no_sky = true;
            state.set(&BACKGROUND, &BACKDROP.map(|level| f32::from(level) / 255.0));
            self.demo.display(&frame, &state.values());
            pictures.push(framebuffer.read()?);
        }
        (self.sign_of_life)();
        Ok(pictures)
    }

    /// A typical wrong pixel of the worst state, and the command that works it out.
    fn evidence(&self, found: &[RgbImage], expected: &[RgbImage]) -> String {
        let mut worst = (0, Vec::new(), 0);
        for state in 0..STATES {
            let (wrong, object) = wrong_pixels(&found[state], &expected[state]);
            if wrong.len() > worst.1.len() {
                worst = (state, wrong, object);
            }
        }
        let (state, wrong, object) = worst;
        let (found, expected) = (&found[state], &expected[state]);
        let mut on_object = wrong.clone();
        on_object.retain(|&place| expected[place].0 != BACKDROP);
        let (x, y) = *on_object.get(on_object.len() / 2).unwrap_or(&wrong[0]);

        let shown = |picture: &RgbImage| match picture[(x, y)].0 {
            BACKDROP => "nothing is drawn here".into(),
            [red, green, blue] => format!("{red:3} {green:3} {blue:3}"),
        };
        let mut setup = self.setup.clone();
        setup.scene = self.states[state].clone();
        let mut words = vec!["explain".to_owned()];
        words.extend(setup.arguments());
        words.extend(["--pixel".into(), format!("{x},{y}")]);
        format!(
            "In the worst of {STATES} states, {} of the object's {object} pixels are wrong, such as \
             {x},{y}:\n    expected   {}\n    yours      {}\n\
             This takes the tutorial's shaders through that pixel:\n    {}",
            wrong.len(),
            shown(expected),
            shown(found),
            command_line(&words)
        )
    }
}

/// The student's shaders with loops that end. They draw nothing where `vanishes` holds.
fn guarded(vertex: &Source, fragment: &Source, vanishes: &str) -> [Shader; 2] {
    let main = |how| format!("void main() {{ envbump_main(); if ({vanishes}) {how}; }}");
    let out_of_view = "gl_Position = vec4(2.0, 2.0, 2.0, 1.0)";
    [
        vertex.guarded(Stage::Vertex, "", &main(out_of_view)),
        fragment.guarded(Stage::Fragment, "", &main("discard")),
    ]
}

/// Random values for all that the shaders see, with the object near enough to fill the picture.
fn random_state(start: &Scene, random: &mut Rng) -> Scene {
    let narrower = [
        EYE_HEIGHT.ranging(-3.0, 3.0),
        EYE_DISTANCE.ranging(4.0, 5.0),
        TRANSLATE.ranging(-0.7, 0.7),
    ];
    let mut state = start.clone();
    for parameter in start.parameters() {
        if parameter.name == BACKGROUND.name {
            continue;
        }
        let narrower = narrower.iter().find(|each| each.name == parameter.name);
        let [low, high] = narrower.unwrap_or(&parameter).range;
        let mut value = parameter.default.to_vec();
        value.fill_with(|| (100.0 * (low + (high - low) * random.f32())).round() / 100.0);
        state.set(&parameter, &value);
    }
    state
}

/// Every way to take some of the alternatives, starting with none.
fn combinations(alternatives: &[&[Edit]]) -> Vec<Vec<Edit>> {
    let mut all = vec![Vec::new()];
    for alternative in alternatives {
        for others in all.clone() {
            all.push([&others, *alternative].concat());
        }
    }
    all
}

/// The share of the object's pixels that are wrong, in the state where it is largest.
fn stray_share(found: &[RgbImage], expected: &[RgbImage]) -> f32 {
    let mut largest = 0.0;
    for (found, expected) in found.iter().zip(expected) {
        let (wrong, object) = wrong_pixels(found, expected);
        largest = f32::max(largest, wrong.len() as f32 / object.max(1) as f32);
    }
    largest
}

/// The places of the wrong pixels, and how many pixels show the object in either picture.
fn wrong_pixels(found: &RgbImage, expected: &RgbImage) -> (Vec<(u32, u32)>, usize) {
    let (mut wrong, mut object) = (Vec::new(), 0);
    for ((x, y, Rgb(found)), Rgb(expected)) in found.enumerate_pixels().zip(expected.pixels()) {
        if *found == BACKDROP && *expected == BACKDROP {
            continue;
        }
        object += 1;
        if (0..3).any(|channel| found[channel].abs_diff(expected[channel]) > LEVELS) {
            wrong.push((x, y));
        }
    }
    (wrong, object)
}
