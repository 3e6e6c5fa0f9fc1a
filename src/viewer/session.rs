//! What the window is showing, and how it changes to something else.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::comparison::Comparison;
use super::job::Waker;
use super::link::Selection;
use super::loader::Loader;
use super::placement::Placement;
use super::watch::watcher;
use crate::gl::Gl;
use crate::host::assets::GpuAssets;
use crate::host::render::{Presenter, Renderer};
use crate::host::state::{Animator, Scene};
use crate::scene::Size;
use crate::system::messages::{complain, warn};
use crate::system::watch::Watcher;
use crate::tools::exercises::preview::Preview;
use crate::tools::explain::Probe;

pub enum Notice {
    Note(String),
    /// Shown even while the panel is hidden.
    Error(String),
}

/// Whether the picture is drawn by the user's files as they were last saved.
#[derive(Clone, Copy, PartialEq)]
pub enum Shaders {
    Current,
    /// The files are broken, so their last good programs stay.
    Earlier,
    /// The files have been broken from the start, so built-in shaders stand in.
    StandIns,
}

pub struct Session {
    pub gl: Gl,
    pub shown: Selection,
    pub renderer: Renderer,
    pub shaders: Shaders,
    pub comparison: Option<Comparison>,
    pub probe: Option<Probe>,
    /// The columns of the frame that the probe's arrows and the object have reached so far.
    pub probe_columns: Option<[f32; 2]>,
    pub animator: Animator,
    pub loader: Loader,
    pub watcher: Watcher,
    pub show_panel: bool,
    /// The window's columns from the left panel to the right one.
    pub between_panels: [f32; 2],
    pub notice: Option<Notice>,
    pub to_copy: Option<String>,
    /// The window's size, in real pixels.
    pub window: Size,
    /// The frame's size. It is the window's, unless a still picture or a split sets it.
    pub size: Size,
    /// What the renderer drew last and where it was shown, unless that is out of date.
    pub drawn: Option<(Scene, Size)>,
    pub drawn_at: Placement,
    pub presenter: Presenter,
    pub title: String,
    pub waker: Waker,
    pub exercise: Option<Preview>,
    last_tick: Instant,
}

impl Session {
    /// `loader` has the assets of `shown`.
    pub fn new(gl: Gl, mut shown: Selection, mut loader: Loader, waker: Waker) -> Result<Self> {
        let assets = loader.cache.get(&shown.setup.request());
        let assets = assets.context("the assets are not loaded")?;
        let watcher = watcher(&shown);
        let mut broken = None;
        let (renderer, other_side) = match shown.link(&assets) {
            Ok(renderers) => renderers,
            // A shader that is broken at the start can be mended while the window is open.
            Err(error) => {
                let Some(mut plain) = shown.without_own_files(gl.driver()) else {
                    return Err(error);
                };
                let Ok(renderers) = plain.link(&assets) else {
                    return Err(error);
                };
                broken = Some(error);
                renderers
            }
        };
        let mut session = Self {
            window: shown.setup.size(),
            size: shown.setup.size(),
            presenter: Presenter::new(&gl)?,
            gl,
            shown,
            renderer,
            shaders: Shaders::Current,
            comparison: other_side.map(|side| Comparison::new(side, waker.clone())),
            waker,
            exercise: None,
            probe: None,
            probe_columns: None,
            animator: Animator::default(),
            loader,
            watcher,
            show_panel: true,
            between_panels: [0.0, f32::INFINITY],
            notice: None,
            to_copy: None,
            drawn: None,
            drawn_at: Placement::WHOLE_WINDOW,
            title: String::new(),
            last_tick: Instant::now(),
        };
        session.trace_in_background();
        session.pass_on_warnings(true);
        if let Some(error) = broken {
            session.shaders = Shaders::StandIns;
            session.report(Err(error));
        }
        Ok(session)
    }

    pub fn scene(&self) -> &Scene {
        &self.shown.setup.scene
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.gl.window().scale_factor() as f32
    }

    pub fn needs_overlay(&self) -> bool {
        self.show_panel || self.to_copy.is_some() || matches!(self.notice, Some(Notice::Error(_)))
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Note(text.into()));
    }

    pub fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            complain(&error);
            self.notice = Some(Notice::Error(format!("{error:#}")));
        }
    }

    fn pass_on_warnings(&mut self, is_new_scene: bool) {
        let mut warnings = Vec::new();
        if is_new_scene {
            if let Some(plan) = &self.shown.plan {
                warnings.extend(plan.warnings.clone());
            }
            warnings.extend(self.renderer.assets.data.warnings.clone());
        }
        warnings.extend(self.renderer.warnings.lines());
        self.renderer.bindings.print_table();
        warn(&warnings);
        self.notice = None;
        if !warnings.is_empty() {
            self.note(warnings.join("\n"));
        }
    }

    /// What a change goes on from: that which is being loaded, or else that which is shown.
    pub fn latest(&self) -> &Selection {
        self.loader.wanted().unwrap_or(&self.shown)
    }

    /// Changes at once if the assets are there, and otherwise when they have been loaded. On
    /// failure nothing changes.
    pub fn change_to(&mut self, selection: Selection) -> Result<()> {
        self.loader.want(selection);
        match self.loader.poll()? {
            Some((selection, assets)) => self.replace(selection, assets),
            None => Ok(()),
        }
    }

    pub fn finish_loading(&mut self) -> Result<()> {
        let Some((mut selection, assets)) = self.loader.poll()? else {
            return Ok(());
        };
        // The view may have moved in the meantime.
        if !selection.is_locked() && !self.shown.is_locked() {
            let scene = &mut selection.setup.scene;
            scene.switches = self.scene().switches;
            if scene.demo == self.scene().demo {
                scene.given = self.scene().given.clone();
            }
        }
        self.replace(selection, assets)
    }

    /// Reads the user's files again.
    pub fn reload(&mut self) {
        if self.exercise.is_some() {
            return self.reload_exercise();
        }
        // A Cg file may include others now.
        self.watcher = watcher(&self.shown);
        let outcome = self.replace(self.shown.clone(), self.renderer.assets.clone());
        if outcome.is_err() && self.shaders == Shaders::Current {
            self.shaders = Shaders::Earlier;
        }
        if self.notice.is_none() {
            self.note("Reloaded the shaders");
        }
        self.report(outcome);
    }

    fn replace(&mut self, mut selection: Selection, assets: Rc<GpuAssets>) -> Result<()> {
        if let Some(view) = selection.setup.view
            && !selection.views()?.contains(&view)
        {
            selection.setup.view = None;
        }
        let (renderer, other_side) = selection.link(&assets)?;
        if let (Some(comparison), Some(other_side)) = (&mut self.comparison, other_side) {
            comparison.other_side = other_side;
        }
        let is_new_scene = selection.setup.scene.demo != self.scene().demo
            || selection.setup.sources != self.shown.setup.sources;
        self.loader.cache.keep_only(&selection.setup.sources);
        self.shown = selection;
        self.renderer = renderer;
        self.trace_in_background();
        self.shaders = Shaders::Current;
        self.drawn = None;
        self.pass_on_warnings(is_new_scene);

        // The probe's values were those of the shaders before.
        if let Some(probe) = self.probe.take() {
            self.probe = probe.again(self.scene(), self.size, &self.renderer).ok();
        }
        Ok(())
    }

    /// Brings the animation up to now.
    pub fn tick(&mut self) {
        let seconds = self.last_tick.elapsed().as_secs_f32();
        self.last_tick = Instant::now();
        if self.shown.is_locked() {
            self.animator = Animator::default();
        }
        self.animator.advance(&mut self.shown.setup.scene, seconds);
    }

    /// How soon the picture will change by itself.
    pub fn next_change(&self) -> Option<Duration> {
        if self.animator.is_running() {
            return Some(Duration::ZERO);
        }
        self.comparison.as_ref()?.next_change()
    }

    /// The verdict of a comparison, in a word or two.
    pub fn outcome(&self) -> Option<&'static str> {
        if let Some(preview) = &self.exercise {
            return Some(if preview.mark.pass { "PASS" } else { "FAIL" });
        }
        let verdict = self.shown.plan.as_ref()?.verdict();
        let comparison = self.comparison.as_ref()?;
        Some(match self.shaders {
            Shaders::Current if self.is_tracing() => "tracing",
            Shaders::Current => comparison.outcome(verdict),
            Shaders::Earlier | Shaders::StandIns => "no verdict",
        })
    }
}
