//! What the window is showing, and how it changes to something else.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use image::RgbImage;

use super::comparison::Comparison;
use super::probe::Probe;
use super::{Mailbox, Message};
use crate::gl::{Framebuffer, Gl, Texture};
use crate::scene::{Animator, Scene, Size};
use crate::tools::assets::{Assets, GpuAssets};
use crate::tools::compare::{self, OtherSide, Plan};
use crate::tools::messages::{complain, warn};
use crate::tools::render::{Presenter, Renderer};
use crate::tools::setup::Setup;
use crate::tools::shaders::View;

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
    has_drawn: bool,
    last_tick: Instant,
    recompile_at: Option<Instant>,
    mailbox: Mailbox,
}

impl Session {
    pub fn new(
        gl: Gl,
        mut setup: Setup,
        assets: Assets,
        plan: Option<Plan>,
        show_panel: bool,
        mailbox: Mailbox,
    ) -> Result<Self> {
        let assets = GpuAssets::new(&gl, assets)?;
        // A shader that is broken at the start can be mended while the window is open.
        let has_own_shaders = setup.shaders != Default::default();
        let ((renderer, other_side), shader_outcome) =
            match link(&mut setup, plan.as_ref(), &assets) {
                Err(error) if has_own_shaders => {
                    let mut built_in = setup.clone();
                    built_in.shaders = Default::default();
                    built_in.binds.clear();
                    built_in.scene.given.clear();
                    match link(&mut built_in, plan.as_ref(), &assets) {
                        Ok(linked) => (linked, Err(error)),
                        Err(_) => return Err(error),
                    }
                }
                linked => (linked?, Ok(())),
            };
        let comparison = plan
            .zip(other_side)
            .map(|(plan, other_side)| Comparison::new(plan, other_side, mailbox.clone()));
        let mut session = Self {
            size: setup.size(),
            presenter: Presenter::new(&gl)?,
            gl,
            setup,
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
            has_drawn: false,
            last_tick: Instant::now(),
            recompile_at: None,
            mailbox,
        };
        session.announce_scene(&assets.data.warnings);
        session.report(shader_outcome);
        Ok(session)
    }

    /// Titles the window, and passes on what loading had to say.
    fn announce_scene(&mut self, of_assets: &[String]) {
        let Scene { demo, variant, .. } = self.setup.scene;
        let against = self
            .comparison
            .as_ref()
            .map(|comparison| format!(" against {}", comparison.plan.reference.label()));
        self.gl.window().set_title(&format!(
            "envbump: {} ({}){}",
            demo.name,
            variant.name,
            against.unwrap_or_default()
        ));
        let warnings = [of_assets, &self.renderer.warnings].concat();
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
            let assets = setup.load_assets().map(Box::new);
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
                            setup.scene = self.setup.scene.clone();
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
    pub fn replace(&mut self, mut setup: Setup, new_assets: Option<Assets>) -> Result<()> {
        let (assets, warnings) = match new_assets {
            Some(assets) => {
                let assets = GpuAssets::new(&self.gl, assets)?;
                (assets.clone(), assets.data.warnings.clone())
            }
            None => (self.renderer.assets.clone(), Vec::new()),
        };
        let views = View::offered(
            &setup.shaders.for_object(setup.scene.variant)?,
            &setup.needs(),
        );
        setup.view.take_if(|view| !views.contains(view));

        let plan = self.comparison.as_ref().map(|comparison| &comparison.plan);
        let (renderer, other_side) = link(&mut setup, plan, &assets)?;
        if let (Some(comparison), Some(other_side)) = (&mut self.comparison, other_side) {
            comparison.other_side = other_side;
        }
        if !Rc::ptr_eq(&assets, &self.renderer.assets) {
            self.probe = None;
        }
        (self.setup, self.renderer) = (setup, renderer);
        self.invalidate();
        self.announce_scene(&warnings);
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
        self.has_drawn
    }

    /// Whether the window no longer shows what it should.
    pub fn is_stale(&self) -> bool {
        self.drawn != Some((self.setup.scene.clone(), self.size))
            || self.comparison.as_ref().is_some_and(Comparison::is_stale)
    }

    /// A finished picture on the other side of a comparison cannot follow the controls.
    pub fn is_locked(&self) -> bool {
        self.comparison
            .as_ref()
            .is_some_and(|comparison| comparison.plan.reference.still().is_some())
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
                .last_frame()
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
        let wanted = Some((scene.clone(), size));
        if self.drawn != wanted {
            (self.drawn, self.has_drawn) = (wanted, true);
            match &mut self.comparison {
                Some(comparison) => comparison.update(&mut self.renderer, scene, size)?,
                None => drop(self.renderer.draw(scene, size)?),
            }
            self.probe
                .iter_mut()
                .for_each(|probe| probe.follow(scene, &self.renderer));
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
            let outcome = self.replace(self.setup.clone(), None);
            self.notice
                .get_or_insert(Notice::Note("Reloaded the shaders".into()));
            self.report(outcome);
        }

        let still = self
            .comparison
            .as_ref()
            .and_then(|comparison| comparison.plan.reference.still());
        self.size = still.map_or(window, Size::of);
        self.update_frame()?;
        let rectangle = self.comparison.as_mut().map_or(
            [0, 0, window.width as i32, window.height as i32],
            |comparison| comparison.place_in(window),
        );
        let frame = self
            .composed()
            .map(|(_, texture)| texture)
            .or(self.renderer.last_frame().map(Framebuffer::texture));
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

/// The port's renderer, and in a comparison its other side.
fn link(
    setup: &mut Setup,
    plan: Option<&Plan>,
    assets: &Rc<GpuAssets>,
) -> Result<(Renderer, Option<OtherSide>)> {
    let Some(plan) = plan else {
        return Ok((Renderer::new(setup, assets)?, None));
    };
    let (renderer, other_side) = compare::connect(setup, &plan.reference, assets)?;
    Ok((renderer, Some(other_side)))
}
