//! Everything that a key, the mouse or the panel can ask for.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::dropped;
use super::probe::Probe;
use super::session::{Notice, Session};
use crate::demos::DEMOS;
use crate::scene::{Parameter, Scene, Variant};
use crate::tools::assets::Sources;
use crate::tools::pictures::picture;
use crate::tools::setup::{Setup, command_line};
use crate::tools::shaders::View;

#[derive(Clone)]
pub enum Action {
    Animate,
    Wireframe,
    SwapOrder,
    Reset,
    Zoom(f32),
    /// Points to the right and down.
    Drag([f32; 2]),
    /// A key that only some demos have.
    DemoKey(char),
    Demo(usize),
    NextDemo,
    PreviousDemo,
    Variant(&'static Variant),
    NextVariant,
    View(Option<&'static View>),
    NextView,
    Sources(Box<Sources>),
    Open(PathBuf),
    Probe([u32; 2]),
    NextMode,
    Panel,
    Screenshot,
    CopyCommandLine,
}

pub const KEYS: [(char, Action, &str); 14] = [
    (' ', Action::Animate, "animate"),
    ('w', Action::Wireframe, "wireframe"),
    ('z', Action::Zoom(1.0), "zoom in (or the wheel)"),
    ('x', Action::Zoom(-1.0), "zoom out"),
    ('r', Action::Reset, "reset"),
    ('n', Action::NextDemo, "next demo (or 1 to 0)"),
    ('p', Action::PreviousDemo, "previous demo"),
    ('v', Action::NextVariant, "next variant"),
    ('i', Action::NextView, "next intermediate value"),
    ('o', Action::SwapOrder, "swap rotate and translate"),
    ('m', Action::NextMode, "next way to compare"),
    ('s', Action::Screenshot, "save a screenshot"),
    ('c', Action::CopyCommandLine, "copy the command line"),
    ('h', Action::Panel, "hide or show the panel"),
];

impl Session {
    /// Whatever goes wrong is shown in the window, and leaves the scene as it was.
    pub fn act(&mut self, action: Action) {
        let outcome = self.try_to(action);
        self.report(outcome);
    }

    fn try_to(&mut self, action: Action) -> Result<()> {
        let is_locked = self.is_locked();
        let scene = &mut self.setup.scene;
        // A key that is pressed while something loads goes on from what is being loaded.
        let latest = self
            .loading
            .as_ref()
            .map_or(scene.clone(), |(_, setup)| setup.scene.clone());
        let demo_number = DEMOS
            .iter()
            .position(|&demo| demo == latest.demo)
            .unwrap_or(0);

        match action {
            Action::Panel => self.show_panel ^= true,
            Action::NextMode => self
                .comparison
                .iter_mut()
                .for_each(|comparison| comparison.next_mode()),
            Action::Screenshot => self.save_screenshot()?,
            Action::CopyCommandLine => {
                let command_line = command_line(&match &self.comparison {
                    Some(comparison) => [
                        comparison.plan.arguments(&self.setup),
                        vec!["--window".into()],
                    ]
                    .concat(),
                    None => self.setup.arguments(),
                });
                say(&command_line);
                self.notice = Some(Notice::Note("Copied the command line".into()));
                self.to_copy = Some(command_line);
            }
            _ if is_locked => {}

            Action::Animate => self.switch_animation(),
            Action::Wireframe => scene.switches.wireframe ^= true,
            Action::SwapOrder => scene.switches.swap_order ^= true,
            Action::Reset => {
                scene.reset();
                (self.animator, self.probe) = Default::default();
            }
            Action::Zoom(notches) => scene.zoom(notches),
            Action::Drag([right, down]) => scene.drag(right, down),
            Action::DemoKey(character) => scene
                .press(character)
                .into_iter()
                .for_each(|moved| announce(scene, moved)),
            Action::Probe(pixel) if self.show_panel && self.comparison.is_none() => {
                self.probe = Some(Probe::new(scene, self.size, pixel, &self.renderer));
            }
            Action::Probe(_) => {}

            Action::NextDemo => self.try_to(Action::Demo((demo_number + 1) % DEMOS.len()))?,
            Action::PreviousDemo => {
                self.try_to(Action::Demo((demo_number + DEMOS.len() - 1) % DEMOS.len()))?
            }
            Action::Demo(_) if self.comparison.is_some() => {
                self.notice = Some(Notice::Note("A comparison stays with one demo".into()))
            }
            Action::Demo(number) => {
                if let Some(demo) = DEMOS.get(number) {
                    self.load(Setup {
                        scene: latest.as_demo(demo, self.setup.sources.samples.is_some()),
                        ..self.setup.clone()
                    });
                }
            }
            Action::NextVariant => {
                let variants = scene.demo.variants;
                let next = variants
                    .iter()
                    .skip_while(|&variant| variant != scene.variant)
                    .nth(1);
                self.try_to(Action::Variant(next.unwrap_or(&variants[0])))?;
            }
            Action::Variant(variant) => {
                let mut setup = self.setup.clone();
                setup.scene.variant = variant;
                self.replace(setup, None)?;
            }
            Action::NextView => {
                let views = View::offered(&self.renderer.shaders, &self.setup.needs());
                let current = views.iter().position(|&view| Some(view) == self.setup.view);
                self.try_to(Action::View(
                    views.get(current.map_or(0, |index| index + 1)).copied(),
                ))?;
            }
            Action::View(view) => {
                self.replace(
                    Setup {
                        view,
                        ..self.setup.clone()
                    },
                    None,
                )?;
            }
            Action::Sources(sources) => self.load(Setup {
                sources: *sources,
                ..self.setup.clone()
            }),
            Action::Open(path) => {
                // Several files may be dropped at once.
                let mut setup = self
                    .loading
                    .as_ref()
                    .map_or(&self.setup, |(_, setup)| setup)
                    .clone();
                dropped::take(&mut setup, path)?;
                self.load(setup);
            }
        }
        Ok(())
    }

    /// Saves the picture without the panel, under the first name that is free.
    fn save_screenshot(&mut self) -> Result<()> {
        let mut names =
            (1..).map(|number| format!("envbump-{}-{number}.png", self.setup.scene.demo.name));
        let name = names
            .find(|name| !Path::new(name).exists())
            .unwrap_or_default();
        picture::save(&self.picture()?, Path::new(&name))?;
        say(&format!("wrote {name}"));
        self.notice = Some(Notice::Note(format!("Saved {name}")));
        Ok(())
    }
}

/// As the originals do.
fn announce(scene: &Scene, parameter: &Parameter) {
    let numbers: Vec<_> = scene
        .get(parameter)
        .iter()
        .map(|number| format!("{number:.6}"))
        .collect();
    say(&format!("{} = {}", parameter.name, numbers.join(",")));
}

fn say(line: &str) {
    let _ = writeln!(stdout(), "{line}");
}
