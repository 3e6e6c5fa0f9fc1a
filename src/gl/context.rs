//! Makes the context, with a window or without one.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use glow::HasContext;
use glutin::config::Config;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, PossiblyCurrentContext,
    Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use winit::raw_window_handle::RawWindowHandle;

use super::window::{self, Screen};
use super::{Context, Driver, Gl};

const INSTALL_A_DRIVER: &str = "Update the graphics driver or use Mesa, which also works without a \
    GPU (on Debian: `apt install libegl1 libgl1 libgl1-mesa-dri`)";

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Core,
    /// With the matrix stack and the assembly programs that Cg needs.
    Compatibility,
}

impl Gl {
    /// A context that shows nothing: on an EGL device, or else in a hidden window.
    pub fn headless(profile: Profile) -> Result<Self> {
        #[cfg(all(unix, not(target_os = "macos")))]
        return on_any_device(profile).or_else(|cause| window::hidden(profile).map_err(|_| cause));
        #[cfg(not(all(unix, not(target_os = "macos"))))]
        window::hidden(profile)
    }

    pub(super) fn new((native, api): Current, screen: Option<Screen>) -> Self {
        let driver = Driver::ask(&api);
        Self(Rc::new(Context {
            api: Arc::new(api),
            driver,
            native,
            screen,
        }))
    }
}

/// A context that has been made current, and its functions.
type Current = (PossiblyCurrentContext, glow::Context);

#[cfg(all(unix, not(target_os = "macos")))]
fn on_any_device(profile: Profile) -> Result<Gl> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};

    let on_device = |device: Device| {
        // SAFETY: EGL has just listed this device, and no native display is passed.
        let display = unsafe { Display::with_device(&device, None) };
        let display = display.map_err(no_driver)?;
        let template = ConfigTemplateBuilder::new()
            .with_api(Api::OPENGL)
            .with_surface_type(ConfigSurfaceTypes::empty());
        // SAFETY: the template names no window.
        let config = unsafe { display.find_configs(template.build()) }
            .map_err(no_driver)?
            .next();
        let config = Config::Egl(config.ok_or_else(|| no_driver("no configuration"))?);
        let current = create(&config, profile, None, |context| match context {
            NotCurrentContext::Egl(context) => Ok(PossiblyCurrentContext::Egl(
                context.make_current_surfaceless()?,
            )),
            _ => Err(glutin::error::ErrorKind::BadContext.into()),
        })?;
        Ok(Gl::new(current, None))
    };
    let mut outcome = Err(no_driver("no EGL device"));
    for device in Device::query_devices().map_err(no_driver)? {
        outcome = outcome.or_else(|_| on_device(device));
    }
    outcome
}

pub(super) fn no_driver(cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("envbump needs OpenGL 3.3, but found no driver ({cause}). {INSTALL_A_DRIVER}")
}

/// Asks for exactly 3.3. If that fails, an older context tells what the driver does offer.
pub(super) fn create(
    config: &Config,
    profile: Profile,
    window: Option<RawWindowHandle>,
    make_current: impl Fn(NotCurrentContext) -> glutin::error::Result<PossiblyCurrentContext>,
) -> Result<Current> {
    let attempt = |major, minor, profile| {
        let api = ContextApi::OpenGl(Some(Version::new(major, minor)));
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(api)
            .with_profile(profile);
        // SAFETY: the caller keeps the window, if there is one, for as long as the context.
        unsafe {
            config
                .display()
                .create_context(config, &attributes.build(window))
        }
        .and_then(&make_current)
    };
    let (wanted, name) = match profile {
        Profile::Core => (GlProfile::Core, "core"),
        Profile::Compatibility => (GlProfile::Compatibility, "compatibility"),
    };
    let (context, is_as_asked) = match attempt(3, 3, wanted) {
        Ok(context) => (context, true),
        Err(cause) => (
            attempt(1, 0, GlProfile::Compatibility).map_err(|_| no_driver(cause))?,
            false,
        ),
    };
    let display = config.display();
    // SAFETY: the context is current, and its own display gives the addresses.
    let api =
        unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) };
    // SAFETY: these strings exist in every version of GL.
    let [version, renderer] =
        [glow::VERSION, glow::RENDERER].map(|name| unsafe { api.get_parameter_string(name) });
    let way_out = match profile {
        Profile::Core => INSTALL_A_DRIVER,
        Profile::Compatibility => {
            "Only live Cg needs that profile, and macOS has none; use `--against recorded`"
        }
    };
    let is_enough = is_as_asked && (api.version().major, api.version().minor) >= (3, 3);
    ensure!(
        is_enough,
        "envbump needs OpenGL 3.3 ({name} profile), but {renderer} offers {version}. {way_out}"
    );
    Ok((context, api))
}
