//! Opens a window, and chooses its pixel format, which glutin calls a `Config`.

use anyhow::Result;
use glutin::config::{Api, ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

use super::native::{needs_a_driver, no_driver};

/// Windows has no GL before it has a window, while X11 needs the pixel format first.
pub(super) fn window_and_config(
    events: &ActiveEventLoop,
    attributes: WindowAttributes,
) -> Result<(Window, Config)> {
    if cfg!(windows) {
        let window = events.create_window(attributes)?;
        let config = choose(events, Some(window.window_handle()?.as_raw()))?;
        Ok((window, config))
    } else {
        let config = choose(events, None)?;
        let window = glutin_winit::finalize_window(events, attributes, &config)?;
        Ok((window, config))
    }
}

fn choose(events: &ActiveEventLoop, window: Option<RawWindowHandle>) -> Result<Config> {
    #[cfg(windows)]
    let interfaces = [("WGL", DisplayApiPreference::Wgl(window))];
    #[cfg(target_os = "macos")]
    let interfaces = [("CGL", DisplayApiPreference::Cgl)];
    // EGL starts sooner, but NVIDIA's drivers for old cards have desktop GL only through GLX.
    #[cfg(not(any(windows, target_os = "macos")))]
    let interfaces = {
        let on_error = Box::new(winit::platform::x11::register_xlib_error_hook);
        [
            ("EGL", DisplayApiPreference::Egl),
            ("GLX", DisplayApiPreference::Glx(on_error)),
        ]
    };

    let mut reasons = Vec::new();
    for (name, interface) in interfaces {
        match best_of(events, interface, window) {
            Ok(config) => return Ok(config),
            Err(cause) => reasons.push(format!("through {name}, {cause}")),
        }
    }
    Err(needs_a_driver(reasons.join("; and ")))
}

fn best_of(
    events: &ActiveEventLoop,
    interface: DisplayApiPreference,
    window: Option<RawWindowHandle>,
) -> Result<Config> {
    // SAFETY: winit keeps its connection to the display for as long as any window.
    let display = unsafe { Display::new(events.display_handle()?.as_raw(), interface) };
    let display = display.map_err(no_driver)?;
    // Frames are drawn off screen, so the window needs nothing but colours.
    let mut template = ConfigTemplateBuilder::new()
        .with_api(Api::OPENGL)
        .with_alpha_size(0)
        .with_depth_size(0)
        .with_stencil_size(0);
    if let Some(window) = window {
        template = template.compatible_with_native_window(window);
    }
    // SAFETY: the window in the template, if there is one, is still alive.
    let configs = unsafe { display.find_configs(template.build()) }.map_err(no_driver)?;
    let best = configs.min_by_key(Drawbacks::of);
    best.ok_or_else(|| no_driver("no pixel format fits a window"))
}

/// What speaks against a pixel format. The derived order compares the fields from the top, so the
/// gravest comes first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    /// Windows lists the formats of its own OpenGL 1.1 among the card's.
    is_unaccelerated: bool,
    is_not_8_bit: bool,
    is_multisampled: bool,
    /// A compositor may let the desktop show through.
    has_alpha: bool,
}

impl Drawbacks {
    fn of(config: &Config) -> Self {
        let colours = config.color_buffer_type();
        Self {
            is_unaccelerated: !config.hardware_accelerated(),
            is_not_8_bit: !matches!(colours, Some(ColorBufferType::Rgb { r_size: 8, .. })),
            is_multisampled: config.num_samples() > 0,
            has_alpha: config.alpha_size() > 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Drawbacks;

    #[test]
    fn any_accelerated_format_beats_the_plainest_unaccelerated_one() {
        let microsofts = Drawbacks {
            is_unaccelerated: true,
            ..Drawbacks::default()
        };
        let the_cards_worst = Drawbacks {
            is_unaccelerated: false,
            is_not_8_bit: true,
            is_multisampled: true,
            has_alpha: true,
        };
        assert!(the_cards_worst < microsofts);
    }
}
