//! Makes a context that shows nothing.

use anyhow::Result;

use super::native::Profile;
use super::window;
use crate::gl::Gl;

impl Gl {
    /// A context that shows nothing: on an EGL device, or else in a hidden window.
    pub fn headless(profile: Profile) -> Result<Self> {
        #[cfg(all(unix, not(target_os = "macos")))]
        return on_any_device(profile).or_else(|cause| window::hidden(profile).map_err(|_| cause));
        #[cfg(not(all(unix, not(target_os = "macos"))))]
        window::hidden(profile)
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
fn on_any_device(profile: Profile) -> Result<Gl> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::{Api, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::context::{NotCurrentContext, PossiblyCurrentContext};
    use glutin::prelude::*;

    use super::native::{Native, create, no_driver};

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
        let (context, api) = create(&config, profile, None, |context| match context {
            NotCurrentContext::Egl(context) => Ok(PossiblyCurrentContext::Egl(
                context.make_current_surfaceless()?,
            )),
            _ => Err(glutin::error::ErrorKind::BadContext.into()),
        })?;
        let screen = None;
        Ok(Native { context, screen }.into_gl(api))
    };
    let mut outcome = Err(no_driver("no EGL device"));
    for device in Device::query_devices().map_err(no_driver)? {
        outcome = outcome.or_else(|_| on_device(device));
    }
    outcome
}
