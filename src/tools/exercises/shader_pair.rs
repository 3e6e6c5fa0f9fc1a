//! Marks a vertex and a fragment shader: draws many states with them and with the demo's own.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;
use image::{Rgb, RgbImage};

use super::exercise::{Edit, Exercise, ShaderPair};
use super::mark::Mark;
use super::source::{self, StudentFile};
use super::states::{BACKDROP, Drawings, STATES, StateRenderer};
use crate::gl::{Gl, Program, Shader, Stage};
use crate::host::glsl::{self, tokens};
use crate::system::shell::command_line;

/// Two right shaders may round differently, or normalise before or after interpolating. So a pixel
/// may be off by this many levels, and this share of the object's pixels by more.
const LEVELS: u8 = 3;
const STRAY_SHARE: f32 = 0.005;

/// Marks the answers to one exercise.
pub struct Examiner {
    exercise: &'static Exercise,
    renderer: StateRenderer,
    /// The demo's own shaders after some edits. They are the same for every student.
    edited: HashMap<Vec<Edit>, Drawings>,
}

impl Examiner {
    pub fn new(gl: &Gl, exercise: &'static Exercise, sign_of_life: fn()) -> Result<Self> {
        Ok(Self {
            exercise,
            renderer: StateRenderer::new(gl, exercise.demo, sign_of_life)?,
            edited: HashMap::new(),
        })
    }

    pub fn mark(
        &mut self,
        task: &ShaderPair,
        vertex: &StudentFile,
        fragment: &StudentFile,
    ) -> Result<Mark> {
        let as_written = [
            vertex.shader(Stage::Vertex, ["", &vertex.code(), ""]),
            fragment.shader(Stage::Fragment, ["", &fragment.code(), ""]),
        ];
        let mut warnings = crate::system::Warnings::default();
        if let Err(error) = glsl::link(&self.renderer.gl, &as_written, &[], &mut warnings) {
            return Ok(source::does_not_compile(&error));
        }
        let mut remarks = warnings.lines();
        let mut answer = self
            .renderer
            .link(&guarded(vertex, fragment, "envbump_is_stuck"))?;

        let right_ways = combinations(task.alternatives);
        // The state that rules out the last of the right ways.
        let mut state = 0;
        for edits in &right_ways {
            match self.first_difference(&mut answer, edits, 0)? {
                Some(first) => state = state.max(first),
                None => return Ok(Mark::right(format!("Right in all {STATES} states."))),
            }
        }

        let found = self.renderer.picture(&mut answer, state)?.clone();
        let mut forgiven = self.renderer.link(&guarded(vertex, fragment, "false"))?;
        if found != *self.renderer.picture(&mut forgiven, state)? {
            return Ok(source::endless_loop());
        }
        remarks.extend(loose_ends(&answer.program, vertex, fragment));
        remarks.push(self.evidence(&found, &right_ways, state)?);
        let evidence = remarks.join("\n");
        for slip in task.slips {
            for right_way in &right_ways {
                let edits = [right_way, slip.how].concat();
                if self.first_difference(&mut answer, &edits, state)?.is_none() {
                    return Ok(Mark::wrong(&[slip], &evidence));
                }
            }
        }
        Ok(Mark::wrong::<()>(&[], &evidence))
    }

    /// Goes round all the states from `start`, until the answer differs from the edited shaders.
    fn first_difference(
        &mut self,
        answer: &mut Drawings,
        edits: &[Edit],
        start: usize,
    ) -> Result<Option<usize>> {
        for state in (start..STATES).chain(0..start) {
            let found = self.renderer.picture(answer, state)?;
            let (wrong, object) = count_wrong(found, self.picture_with(edits, state)?);
            if wrong as f32 > STRAY_SHARE * object as f32 {
                return Ok(Some(state));
            }
        }
        Ok(None)
    }

    fn picture_with(&mut self, edits: &[Edit], state: usize) -> Result<&RgbImage> {
        let drawings = match self.edited.entry(edits.to_vec()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(self.renderer.link(&self.exercise.demo_shaders(edits)?)?)
            }
        };
        self.renderer.picture(drawings, state)
    }

    /// One wrong pixel, and the command that works it out.
    fn evidence(
        &mut self,
        found: &RgbImage,
        right_ways: &[Vec<Edit>],
        state: usize,
    ) -> Result<String> {
        let mut right = Vec::new();
        for edits in right_ways {
            right.push(self.picture_with(edits, state)?.clone());
        }
        let expected = &right[0];
        // The clearest pixel is far from every right picture, at a place where those agree.
        let mut clearest = (i32::MIN, (0, 0));
        for (x, y, colour) in found.enumerate_pixels() {
            let errors_of = |colour| right.iter().map(move |each| error(colour, each[(x, y)]));
            let wrongness = errors_of(*colour).min().unwrap_or(0);
            let doubt = errors_of(expected[(x, y)]).max().unwrap_or(0);
            let mut clarity = i32::from(wrongness) - 4 * i32::from(doubt);
            if expected[(x, y)].0 == BACKDROP {
                // `explain` has nothing to say beside the object.
                clarity = clarity.min(1);
            }
            if error(*colour, expected[(x, y)]) > LEVELS && clarity > clearest.0 {
                clearest = (clarity, (x, y));
            }
        }
        let (_, (x, y)) = clearest;

        let counts = right.iter().map(|each| count_wrong(found, each));
        let (wrong, object) = counts.min().unwrap_or_default();
        let shown = |picture: &RgbImage| match picture[(x, y)].0 {
            BACKDROP => "nothing is drawn here".into(),
            [red, green, blue] => format!("{red:3} {green:3} {blue:3}"),
        };
        let mut words = vec!["explain".to_owned()];
        words.extend(self.renderer.setups[state].arguments());
        words.extend(["--pixel".into(), format!("{x},{y}")]);
        Ok(format!(
            "In one pose, {wrong} of the object's {object} pixels are wrong. The colour at {x},{y}:\n    \
             expected   {}\n    yours      {}\n\
             This takes the tutorial's shaders through that pixel, step by step:\n    {}",
            shown(expected),
            shown(found),
            command_line(&words)
        ))
    }
}

/// The student's shaders with loops that end. They draw nothing where `vanishes` holds.
fn guarded(vertex: &StudentFile, fragment: &StudentFile, vanishes: &str) -> [Shader; 2] {
    let main = |how| format!("void main() {{ envbump_main(); if ({vanishes}) {how}; }}");
    let out_of_view = "gl_Position = vec4(2.0, 2.0, 2.0, 1.0)";
    [
        vertex.guarded(Stage::Vertex, "", &main(out_of_view)),
        fragment.guarded(Stage::Fragment, "", &main("discard")),
    ]
}

/// A remark for each variable that is read but gets no value, which a driver may not mention.
fn loose_ends(program: &Program, vertex: &StudentFile, fragment: &StudentFile) -> Vec<String> {
    let mut remarks = Vec::new();
    for uniform in program.uniforms() {
        if !uniform.is_set.get() && uniform.kind.count() > 0 {
            let (kind, name) = (uniform.kind, &uniform.name);
            remarks.push(format!(
                "The host program sets no {kind} `{name}`. It knows the starter's names and types."
            ));
        }
    }
    let in_vertex = tokens::words(&vertex.text);
    for words in tokens::words(&fragment.text).windows(4) {
        if let ["in", _, name, ";"] = words
            && !in_vertex.contains(name)
        {
            remarks.push(format!(
                "{} has no `out` for the input `{name}`.",
                vertex.name
            ));
        }
    }
    remarks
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

/// How many pixels are wrong, and how many show the object in either picture.
fn count_wrong(found: &RgbImage, expected: &RgbImage) -> (usize, usize) {
    let (mut wrong, mut object) = (0, 0);
    for (&found, &expected) in found.pixels().zip(expected.pixels()) {
        object += usize::from(found.0 != BACKDROP || expected.0 != BACKDROP);
        wrong += usize::from(error(found, expected) > LEVELS);
    }
    (wrong, object)
}

/// The largest difference in any channel.
fn error(Rgb(a): Rgb<u8>, Rgb(b): Rgb<u8>) -> u8 {
    let [red, green, blue] = [0, 1, 2].map(|channel| a[channel].abs_diff(b[channel]));
    red.max(green).max(blue)
}
