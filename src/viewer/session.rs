//! What the window is showing, and how it changes to something else.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use image::RgbImage;

use super::comparison::Comparison;
use super::probe::Probe;
use super::{Mailbox, Message};
use crate::gl::{Gl, Target, Texture};
use crate::scene::{Animator, Assets, Scene, Setup, Size};
use crate::tools::compare::{OtherSide, Reference, Verdict};
use crate::tools::messages::{complain, warn};
use crate::tools::render::{Presenter, Renderer, fit_to_driver, shaders};

/// A save is often several events. Shaders are read once it has been quiet for this long.
const SETTLING: Duration = Duration::from_millis(60);

pub enum Notice {
    Note(String),
    /// Shown even while the panel is hidden.
    Error(String),
}

pub struct Session {
    pub gl: Gl,
    pub setup: Setup,
    pub assets: Assets,
    pub renderer: Renderer,
    pub comparison: Option<Comparison>,
    pub probe: Option<Probe>,
    pub animator: Animator,
    pub show_panel: bool,
    pub notice: Option<Notice>,
    pub to_copy: Option<String>,
    /// The number of the latest request to load, and what it is for, until it is answered.
    pub loading: Option<(u64, Setup)>,
    /// The frame's size, which is the window's unless a still picture sets it.
    pub size: Size,
    presenter: Presenter,
    requests: u64,
    drawn: Option<(Scene, Size)>,
    last_tick: Instant,
    recompile_at: Option<Instant>,
    mailbox: Mailbox,
}

impl Session {
    pub fn new(
        gl: Gl,
        setup: Setup,
        mut assets: Assets,
        against: Option<(Reference, Verdict)>,
        show_panel: bool,
        mailbox: Mailbox,
    ) -> Result<Self> {
        fit_to_driver(&mut assets, &gl);
        // A shader that is broken at the start can be mended while the window is open.
        let (renderer, shader_outcome) =
            match Renderer::new(&gl, &setup.scene, &assets, setup.shaders.as_deref()) {
                Err(error) if setup.shaders.is_some() => {
                    (Renderer::new(&gl, &setup.scene, &assets, None)?, Err(error))
                }
                made => (made?, Ok(())),
            };
        let compare = |(reference, verdict)| {
            let other_side = OtherSide::new(&gl, &reference, &setup.scene, &assets)?;
            anyhow::Ok(Comparison::new(
                reference,
                other_side,
                verdict,
                mailbox.clone(),
            ))
        };
        let comparison = against.map(compare).transpose()?;
        let mut session = Self {
            size: setup.size(),
            presenter: Presenter::new(&gl)?,
            gl,
            setup,
            assets,
            renderer,
            comparison,
            probe: None,
            animator: Animator::default(),
            show_panel,
            notice: None,
            to_copy: None,
            loading: None,
            requests: 0,
            drawn: None,
            last_tick: Instant::now(),
            recompile_at: None,
            mailbox,
        };
        session.announce_scene();
        session.report(shader_outcome);
        Ok(session)
    }

    /// Titles the window, and passes on what loading had to say.
    fn announce_scene(&mut self) {
        let Scene { demo, variant, .. } = self.setup.scene;
        let against = self
            .comparison
            .as_ref()
            .map(|comparison| format!(" against {}", comparison.reference.label()));
        self.gl.window().set_title(&format!(
            "envbump: {} ({}){}",
            demo.name,
            variant.name(),
            against.unwrap_or_default()
        ));
        let warnings = std::mem::take(&mut self.assets.warnings);
        warn(&warnings);
        self.notice = (!warnings.is_empty()).then(|| Notice::Note(warnings.join("\n")));
    }

    pub fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            complain(&error);
            self.notice = Some(Notice::Error(format!("{error:#}")));
        }
    }

    /// Reads the assets of `setup` on another thread, and changes to it when they are there.
    pub fn load(&mut self, setup: Setup) {
        self.requests += 1;
        self.loading = Some((self.requests, setup.clone()));
        let (request, mailbox) = (self.requests, self.mailbox.clone());
        std::thread::spawn(move || {
            let assets = Assets::load(setup.scene.demo, &setup.sources).map(Box::new);
            let _ = mailbox.send_event(Message::Loaded { request, assets });
        });
    }

    pub fn receive(&mut self, message: Message) {
        let outcome = match message {
            Message::Loaded { request, assets } => {
                match self.loading.take_if(|(latest, _)| *latest == request) {
                    Some((_, mut setup)) => {
                        // The view may have moved in the meantime.
                        if setup.scene.demo == self.setup.scene.demo {
                            setup.scene = self.setup.scene;
                        }
                        assets.and_then(|assets| self.replace(setup, Some(*assets)))
                    }
                    None => Ok(()),
                }
            }
            Message::Measured(difference) => self
                .comparison
                .as_mut()
                .map_or(Ok(()), |comparison| comparison.measured(difference)),
            Message::ShadersSaved => return self.recompile_at = Some(Instant::now() + SETTLING),
        };
        self.report(outcome);
    }

    /// Changes to another demo, variant or set of assets. On failure nothing changes.
    pub fn replace(&mut self, mut setup: Setup, mut new_assets: Option<Assets>) -> Result<()> {
        new_assets
            .iter_mut()
            .for_each(|assets| fit_to_driver(assets, &self.gl));
        let (assets, folder) = (
            new_assets.as_ref().unwrap_or(&self.assets),
            setup.shaders.as_deref(),
        );
        let views =
            shaders::Set::load(setup.scene.variant.shaders, folder)?.views(setup.scene.demo);
        setup
            .scene
            .switches
            .view
            .take_if(|view| !views.contains(view));

        let renderer = Renderer::new(&self.gl, &setup.scene, assets, folder)?;
        if let Some(comparison) = &mut self.comparison {
            comparison.other_side =
                OtherSide::new(&self.gl, &comparison.reference, &setup.scene, assets)?;
        }
        if let Some(assets) = new_assets {
            (self.assets, self.probe) = (assets, None);
        }
        (self.setup, self.renderer) = (setup, renderer);
        self.invalidate();
        self.announce_scene();
        Ok(())
    }

    pub fn switch_animation(&mut self) {
        self.tick();
        self.animator.switch(&self.setup.scene);
    }

    fn tick(&mut self) {
        let before = std::mem::replace(&mut self.last_tick, Instant::now());
        self.animator.advance(
            &mut self.setup.scene,
            (self.last_tick - before).as_secs_f32(),
        );
    }

    fn invalidate(&mut self) {
        self.drawn = None;
    }

    pub fn has_drawn(&self) -> bool {
        self.renderer.frame().is_some()
    }

    /// Whether the window no longer shows what it should.
    pub fn is_stale(&self) -> bool {
        self.drawn != Some((self.setup.scene, self.size))
            || self.comparison.as_ref().is_some_and(Comparison::is_stale)
    }

    /// A finished picture on the other side of a comparison cannot follow the controls.
    pub fn is_locked(&self) -> bool {
        self.comparison
            .as_ref()
            .is_some_and(|comparison| comparison.reference.still().is_some())
    }

    pub fn needs_overlay(&self) -> bool {
        self.show_panel || self.to_copy.is_some() || matches!(self.notice, Some(Notice::Error(_)))
    }

    /// The picture under the panel.
    pub fn picture(&mut self) -> Result<RgbImage> {
        self.update_frame()?;
        match self.composed() {
            Some((picture, _)) => Ok(picture.clone()),
            None => self
                .renderer
                .frame()
                .context("nothing has been drawn")?
                .read(),
        }
    }

    fn composed(&self) -> Option<&(RgbImage, Texture)> {
        self.comparison.as_ref()?.picture.as_ref()
    }

    /// Draws the scene off screen, if it has changed.
    fn update_frame(&mut self) -> Result<()> {
        let (scene, size) = (&self.setup.scene, self.size);
        if self.drawn.replace((*scene, size)) != Some((*scene, size)) {
            let frame = self.renderer.draw(scene, size)?;
            if let Some(comparison) = &mut self.comparison {
                comparison.update(frame.read()?, scene)?;
            }
            self.probe
                .iter_mut()
                .for_each(|probe| probe.follow(scene, &self.assets, &self.renderer));
        }
        self.comparison
            .as_mut()
            .map_or(Ok(()), |comparison| comparison.compose(&self.gl))
    }

    /// Fills the window, and says how soon it will have to be filled again.
    pub fn draw(&mut self, window: Size) -> Result<Option<Duration>> {
        self.tick();
        if self
            .recompile_at
            .take_if(|at| *at <= self.last_tick)
            .is_some()
        {
            self.notice = Some(Notice::Note("Reloaded the shaders".into()));
            let outcome = self
                .renderer
                .recompile(&self.setup.scene, self.setup.shaders.as_deref());
            self.report(outcome);
            self.invalidate();
        }

        let still = self
            .comparison
            .as_ref()
            .and_then(|comparison| comparison.reference.still());
        self.size = still.map_or(window, Size::of);
        self.update_frame()?;
        let rectangle = self.comparison.as_mut().map_or(
            [0, 0, window.width as i32, window.height as i32],
            |comparison| comparison.place_in(window),
        );
        let frame = self
            .composed()
            .map(|(_, texture)| texture)
            .or(self.renderer.frame().map(Target::texture));
        frame
            .into_iter()
            .for_each(|frame| self.presenter.show(frame, rectangle));

        let animation = self.animator.is_running().then_some(Duration::ZERO);
        let recompile = self.recompile_at.map(|at| at - self.last_tick);
        Ok([
            animation,
            recompile,
            self.comparison.as_ref().and_then(Comparison::next_change),
        ]
        .into_iter()
        .flatten()
        .min())
    }
}
