//! A context that draws to a window.

use std::num::NonZeroU32;

use anyhow::{Result, anyhow};
use glow::HasContext;
use glutin::config::{Api, ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::display::{Display, DisplayApiPreference, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

use super::native::{self, Native, Profile, no_driver};
use crate::gl::{DrawState, Gl};

/// Connects to the display, or says what is missing.
pub fn event_loop<T>() -> Result<EventLoop<T>> {
    #[cfg(target_os = "linux")]
    {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let on_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
        anyhow::ensure!(
            on_wayland || is_set("DISPLAY"),
            "a window needs a display, but neither DISPLAY nor WAYLAND_DISPLAY is set; \
             `envbump render DEMO -o picture.png` works without one"
        );
        // winit panics without these.
        anyhow::ensure!(
            xkbcommon_dl::xkbcommon_option().is_some()
                && (on_wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
            "a window needs libxkbcommon and libxkbcommon-x11, but one is missing \
             (on Debian: `apt install libxkbcommon-x11-0`)"
        );
    }
    EventLoop::with_user_event().build().map_err(|error| {
        // winit puts its own source location in front.
        let error = error.to_string();
        let cause = error.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*error, |(_, cause)| cause);
        anyhow!(
            "cannot open the display ({cause}). A window needs a running X11 or Wayland server and \
             its libraries (on Debian: `apt install libx11-xcb1 libxcursor1 libxi6 libwayland-egl1`); \
             `envbump render` needs neither"
        )
    })
}

/// A context in a window that is never shown, where there is no other way to get one.
pub(super) fn hidden(profile: Profile) -> Result<Gl> {
    use winit::application::ApplicationHandler;

    struct Opener(Profile, Result<Gl>);
    impl ApplicationHandler for Opener {
        fn resumed(&mut self, events: &ActiveEventLoop) {
            self.1 = Gl::in_window(
                events,
                Window::default_attributes().with_visible(false),
                self.0,
            );
            events.exit();
        }
        fn window_event(
            &mut self,
            _: &ActiveEventLoop,
            _: winit::window::WindowId,
            _: winit::event::WindowEvent,
        ) {
        }
    }
    let mut opener = Opener(profile, Err(no_driver("no window")));
    event_loop()?.run_app(&mut opener)?;
    opener.1
}

impl Gl {
    pub fn in_window(
        events: &ActiveEventLoop,
        attributes: WindowAttributes,
        profile: Profile,
    ) -> Result<Self> {
        let (window, config) = window_and_config(events, attributes)?;
        let wanted = window.build_surface_attributes(Default::default())?;
        // SAFETY: `Native` keeps the window for as long as the surface.
        let surface = unsafe { config.display().create_window_surface(&config, &wanted) };
        let surface = surface.map_err(no_driver)?;
        let handle = window.window_handle()?.as_raw();
        let (context, api) = native::create(&config, profile, Some(handle), |context| {
            context.make_current(&surface)
        })?;
        // Virtual machines often have no vsync. The viewer paces itself in any case.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        let screen = Some((surface, window));
        Ok(Native { context, screen }.into_gl(api))
    }

    fn screen(&self) -> &(Surface<WindowSurface>, Window) {
        Native::of(self)
            .screen
            .as_ref()
            .expect("only the viewer asks, and its context has a window")
    }

    pub fn window(&self) -> &Window {
        &self.screen().1
    }

    /// Follows the window's size, and returns it. It has none while it is minimised.
    pub fn fit_window(&self) -> Option<[u32; 2]> {
        let size = self.window().inner_size();
        let (width, height) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))?;
        self.screen()
            .0
            .resize(&Native::of(self).context, width, height);
        Some(size.into())
    }

    /// Directs drawing to the window, with every switch off.
    pub fn aim_at_window(&self) {
        self.set(DrawState::default());
        // SAFETY: takes no pointers.
        unsafe { self.api().bind_framebuffer(glow::FRAMEBUFFER, None) }
    }

    /// Clears the window, and directs drawing to a rectangle of it.
    pub fn begin_window(&self, [left, bottom, width, height]: [i32; 4]) {
        let gl = self.api();
        self.aim_at_window();
        // SAFETY: takes no pointers.
        unsafe {
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            gl.viewport(left, bottom, width, height);
        }
    }

    pub fn swap_buffers(&self) -> Result<()> {
        self.window().pre_present_notify();
        Ok(self.screen().0.swap_buffers(&Native::of(self).context)?)
    }
}

/// Windows has no GL before it has a window, while X11 needs the configuration first.
fn window_and_config(
    events: &ActiveEventLoop,
    attributes: WindowAttributes,
) -> Result<(Window, Config)> {
    let early = cfg!(windows)
        .then(|| events.create_window(attributes.clone()))
        .transpose()?;
    let handle = early
        .as_ref()
        .map(Window::window_handle)
        .transpose()?
        .map(|handle| handle.as_raw());
    #[cfg(windows)]
    let interfaces = [DisplayApiPreference::Wgl(handle), DisplayApiPreference::Egl];
    #[cfg(target_os = "macos")]
    let interfaces = [DisplayApiPreference::Cgl];
    // EGL starts sooner, but NVIDIA's drivers for old cards have desktop GL only through GLX.
    #[cfg(all(unix, not(target_os = "macos")))]
    let interfaces = [
        DisplayApiPreference::Egl,
        DisplayApiPreference::Glx(Box::new(winit::platform::x11::register_xlib_error_hook)),
    ];

    let none = Err(no_driver("no interface"));
    let config = interfaces.into_iter().fold(none, |found, next| {
        found.or_else(|_| config_from(events, next, handle))
    })?;
    let window = early.map_or_else(
        || glutin_winit::finalize_window(events, attributes, &config),
        Ok,
    )?;
    Ok((window, config))
}

/// Frames are drawn off screen, so the window needs no depth and no multisampling.
fn config_from(
    events: &ActiveEventLoop,
    interface: DisplayApiPreference,
    window: Option<RawWindowHandle>,
) -> Result<Config> {
    // SAFETY: winit keeps its connection to the display for as long as any window.
    let display =
        unsafe { Display::new(events.display_handle()?.as_raw(), interface) }.map_err(no_driver)?;
    let mut template = ConfigTemplateBuilder::new()
        .with_api(Api::OPENGL)
        .with_alpha_size(0)
        .with_depth_size(0)
        .with_stencil_size(0);
    if let Some(window) = window {
        template = template.compatible_with_native_window(window);
    }
    // SAFETY: the window in the template, if there is one, is still alive.
    let configs: Vec<_> = unsafe { display.find_configs(template.build()) }
        .map_err(no_driver)?
        .collect();
    let is_plain = |config: &&Config| {
        let is_8_bit = matches!(
            config.color_buffer_type(),
            Some(ColorBufferType::Rgb { r_size: 8, .. })
        );
        is_8_bit && config.num_samples() == 0 && config.alpha_size() == 0
    };
    let config = configs.iter().find(is_plain).or(configs.first());
    config
        .cloned()
        .ok_or_else(|| no_driver("no configuration fits a window"))
}
