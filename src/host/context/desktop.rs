//! The connection to the desktop, and what differs there between the systems.

use anyhow::{Result, anyhow};
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

/// Whether there is a desktop to try. Only Linux and its kin run without one.
pub fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos")) || is_wayland() || is_set("DISPLAY")
}

fn is_wayland() -> bool {
    is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")
}

fn is_set(variable: &str) -> bool {
    !std::env::var_os(variable).unwrap_or_default().is_empty()
}

/// Connects to the display, or says what is missing.
pub fn event_loop<T>() -> Result<EventLoop<T>> {
    check_display()?;
    EventLoop::with_user_event().build().map_err(cannot_open)
}

/// The same for a command that shows no window, and must leave the focus in the terminal.
pub(super) fn background_event_loop() -> Result<EventLoop<()>> {
    check_display()?;
    let mut builder = EventLoop::builder();
    // macOS would bring the program to the front and into the Dock, even with no window to show.
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::{ActivationPolicy, EventLoopBuilderExtMacOS};
        builder.with_activation_policy(ActivationPolicy::Prohibited);
        builder.with_activate_ignoring_other_apps(false);
        builder.with_default_menu(false);
    }
    builder.build().map_err(cannot_open)
}

fn check_display() -> Result<()> {
    anyhow::ensure!(
        has_display(),
        "a window needs a display, but neither DISPLAY nor WAYLAND_DISPLAY is set; \
         `envbump render DEMO -o picture.png` works without one"
    );
    #[cfg(target_os = "linux")]
    if let Some(library) = missing_library() {
        anyhow::bail!(
            "a window needs {library}, but that is missing or too old (on Debian 9 or later: \
             `apt install libxkbcommon-x11-0`); `envbump render` needs no window"
        );
    }
    Ok(())
}

/// winit panics where one of these is missing, or lacks a function that it calls.
#[cfg(target_os = "linux")]
fn missing_library() -> Option<&'static str> {
    use xkbcommon_dl::{x11, xkbcommon_compose_option, xkbcommon_option};
    if xkbcommon_option().is_none() || xkbcommon_compose_option().is_none() {
        Some("libxkbcommon 0.5 or later")
    } else if is_wayland() {
        None
    } else if x11rb::xcb_ffi::load_libxcb().is_err() {
        Some("libxcb 1.12 or later")
    } else if x11::xkbcommon_x11_option().is_none() {
        Some("libxkbcommon-x11")
    } else {
        None
    }
}

fn cannot_open(error: EventLoopError) -> anyhow::Error {
    let error = error.to_string();
    let mut cause = error.as_str();
    // winit puts its own source location in front.
    if let Some((_, after_file)) = cause.split_once(".rs:")
        && let Some((_, after_line)) = after_file.split_once(": ")
    {
        cause = after_line;
    }
    if cfg!(any(windows, target_os = "macos")) {
        return anyhow!("cannot reach the desktop ({cause}), which OpenGL needs on this system");
    }
    anyhow!(
        "cannot open the display ({cause}). A window needs a running X11 or Wayland server and its \
         libraries (on Debian: `apt install libx11-xcb1 libxcursor1 libxi6 libwayland-egl1`); \
         `envbump render` needs neither"
    )
}

/// Whether Windows made a console for this process alone, as it does on a double click. Such a
/// console closes when the process ends.
#[cfg(windows)]
pub fn has_own_console() -> bool {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(processes: *mut u32, room: u32) -> u32;
    }
    let mut process = 0;
    // SAFETY: Windows writes at most `room` numbers. It returns how many processes there are.
    let count = unsafe { GetConsoleProcessList(&mut process, 1) };
    count == 1
}

/// A laptop with two GPUs gives a program the integrated one, which may lack OpenGL 3.3, unless the
/// program exports these. NVIDIA's driver reads the first and AMD's the second; `build.rs` has the
/// linker export them.
// SAFETY: no other symbol in the program has either name.
#[cfg(windows)]
mod discrete_gpu {
    #[used]
    #[unsafe(export_name = "NvOptimusEnablement")]
    static FOR_NVIDIA: u32 = 1;

    #[used]
    #[unsafe(export_name = "AmdPowerXpressRequestHighPerformance")]
    static FOR_AMD: u32 = 1;
}
