//! The window. It sleeps until something changes, and draws the scene only if that has changed.

mod actions;
mod comparison;
mod dropped;
mod input;
mod overlay;
mod probe;
mod session;
mod ui;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::Watcher;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Window, WindowId};

use input::Pointer;
use overlay::Overlay;
use session::Session;

use crate::gl::Gl;
use crate::scene::Size;
use crate::tools::assets::Assets;
use crate::tools::compare::metrics::Difference;
use crate::tools::compare::{Plan, Reference};
use crate::tools::messages::warn;
use crate::tools::opengl::{self, Profile};
use crate::tools::setup::Setup;

/// What other threads tell the window.
enum Message {
    Loaded {
        request: u64,
        assets: Result<Box<Assets>>,
    },
    Measured(Result<Difference>),
    ShadersSaved,
}

type Mailbox = EventLoopProxy<Message>;

/// Shows a scene until the window is closed.
pub fn show(setup: Setup, show_panel: bool) -> Result<()> {
    run(setup, show_panel, None)
}

/// Shows a scene beside a reference until the window is closed.
pub fn compare(plan: Plan, show_panel: bool) -> Result<()> {
    run(plan.setup.clone(), show_panel, Some(plan))
}

fn run(mut setup: Setup, show_panel: bool, mut plan: Option<Plan>) -> Result<()> {
    // Reading files and opening the window each take a while, so they overlap.
    let to_load = setup.clone();
    let assets = std::thread::spawn(move || to_load.load_assets());
    let events = opengl::event_loop()?;
    let mailbox = events.create_proxy();
    let _watcher = setup
        .shaders
        .folder
        .as_deref()
        .map(|folder| watch(folder, mailbox.clone()))
        .transpose()?;

    let open = move |events: &ActiveEventLoop| {
        let reference = plan.as_ref().map(|plan| &plan.reference);
        let profile = reference.map_or(Profile::Core, Reference::profile);
        let gl = Gl::in_window(events, window_for(&setup, reference), profile)?;
        if let Some(plan) = &mut plan {
            plan.fit_to(gl.driver())?;
            warn(&plan.warnings);
            setup = plan.setup.clone();
        }
        let assets = assets.join().ok().context("loading stopped")??;
        let session = Session::new(gl, setup, assets, plan, show_panel, mailbox)?;
        // Until now it could not have answered, however long the files took.
        session.gl.window().set_visible(true);
        Ok(Viewer {
            session,
            overlay: None,
            pointer: Pointer::default(),
            wake_at: None,
        })
    };
    let mut application = Application {
        open: Some(open),
        viewer: None,
        outcome: Ok(()),
    };
    events.run_app(&mut application)?;
    application.outcome
}

/// A size that was asked for is in real pixels, so that a screenshot equals `render`'s picture.
fn window_for(setup: &Setup, reference: Option<&Reference>) -> winit::window::WindowAttributes {
    let attributes = Window::default_attributes()
        .with_title("envbump")
        .with_visible(false);
    let Size { width, height } = setup.size();
    match (reference.and_then(Reference::still), setup.chosen_size) {
        (Some(_), _) => {
            attributes.with_inner_size(LogicalSize::new(width.max(1024), height.max(768)))
        }
        (None, Some(_)) => attributes.with_inner_size(PhysicalSize::new(width, height)),
        (None, None) => attributes.with_inner_size(LogicalSize::new(width, height)),
    }
}

/// Editors often save by replacing a file, so it is the folder that is watched.
fn watch(folder: &Path, mailbox: Mailbox) -> Result<impl Watcher + use<>> {
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // Reading a shader is an event too.
        if event.is_ok_and(|event| !event.kind.is_access()) {
            let _ = mailbox.send_event(Message::ShadersSaved);
        }
    })?;
    watcher
        .watch(folder, notify::RecursiveMode::Recursive)
        .with_context(|| format!("cannot watch {}", folder.display()))?;
    Ok(watcher)
}

/// winit allows a window only once its loop runs.
struct Application<Open> {
    open: Option<Open>,
    viewer: Option<Viewer>,
    outcome: Result<()>,
}

impl<Open> Application<Open> {
    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl<Open: FnOnce(&ActiveEventLoop) -> Result<Viewer>> ApplicationHandler<Message>
    for Application<Open>
{
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(open) = self.open.take() {
            let opened = open(events).map(|viewer| self.viewer.insert(viewer).request_redraw());
            self.stop_on_error(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = match (&mut self.viewer, event) {
            (Some(viewer), WindowEvent::RedrawRequested) => viewer.redraw(),
            (Some(viewer), event) => return viewer.handle(events, &event),
            (None, _) => return,
        };
        self.stop_on_error(events, outcome);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        if let Some(viewer) = &mut self.viewer {
            viewer.session.receive(message);
            viewer.request_redraw();
        }
    }

    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        if let Some(viewer) = &mut self.viewer
            && viewer.wake_at.take_if(|at| *at <= Instant::now()).is_some()
        {
            viewer.request_redraw();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let wake_at = self.viewer.as_ref().and_then(|viewer| viewer.wake_at);
        events.set_control_flow(wake_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// GL objects must go while the display is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.viewer = None;
    }
}

struct Viewer {
    /// Made only when there is something to show in it.
    overlay: Option<Overlay>,
    session: Session,
    pointer: Pointer,
    wake_at: Option<Instant>,
}

impl Viewer {
    fn request_redraw(&self) {
        self.session.gl.window().request_redraw();
    }

    fn redraw(&mut self) -> Result<()> {
        let (started, gl) = (Instant::now(), self.session.gl.clone());
        let Some([width, height]) = gl.fit_window() else {
            return Ok(());
        };
        let is_first = !self.session.has_drawn();
        let mut again_after = self.session.draw(Size::new(width, height))?;

        if self.session.needs_overlay() && is_first {
            // The picture need not wait for the fonts.
            again_after = Some(Duration::ZERO);
        } else if self.session.needs_overlay() || self.overlay.is_some() {
            let overlay = self.overlay.take().map_or_else(|| Overlay::new(&gl), Ok)?;
            let overlay_after = self.overlay.insert(overlay).paint(&mut self.session);
            again_after = again_after
                .into_iter()
                .chain(overlay_after)
                .chain(self.session.is_stale().then_some(Duration::ZERO))
                .min();
        }
        gl.swap_buffers()?;

        // Without vsync, this timer is all that keeps an animation from running flat out.
        let millihertz = gl
            .window()
            .current_monitor()
            .and_then(|monitor| monitor.refresh_rate_millihertz());
        let shortest = Duration::from_secs(1000) / millihertz.unwrap_or(0).max(60_000);
        self.wake_at = again_after.and_then(|delay| started.checked_add(delay.max(shortest)));
        Ok(())
    }
}
