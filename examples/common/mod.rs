//! What both examples need and neither tutorial teaches: a window, which GLUT gave the originals,
//! and a mesh from a file. Nothing here draws.

use std::collections::HashMap;
use std::error::Error;
use std::num::NonZeroU32;
use std::process::ExitCode;
use std::time::Instant;

use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile};
use glutin::context::{PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowId};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// What the window calls, under GLUT's names. `gl` is current during every call.
pub trait Callbacks: Sized {
    /// Runs once, as soon as there is a context.
    fn init(gl: &glow::Context) -> Result<Self>;
    /// Draws one frame.
    fn display(&self, gl: &glow::Context, width: i32, height: i32);
    /// Moves the animation on. Space starts and stops these calls.
    fn idle(&mut self, seconds: f32);
    /// Takes the character that was typed, in lower case.
    fn keyboard(&mut self, key: &str);
}

/// Opens a window, and returns when it is closed or Escape is pressed.
pub fn run<Scene: Callbacks>(title: &'static str) -> ExitCode {
    let mut application = Application::<Scene> {
        title,
        open: None,
        error: None,
    };
    if let Err(error) = EventLoop::new().and_then(|events| events.run_app(&mut application)) {
        application.error = Some(error.into());
    }
    if let Some(error) = application.error {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

struct Application<Scene> {
    title: &'static str,
    open: Option<OpenWindow<Scene>>,
    error: Option<Box<dyn Error>>,
}

struct OpenWindow<Scene> {
    scene: Scene,
    /// When the animation last moved, or `None` while it stands still.
    last_step: Option<Instant>,
    gl: glow::Context,
    context: PossiblyCurrentContext,
    // Fields are dropped in order, and the surface must go before its window.
    surface: Surface<WindowSurface>,
    window: Window,
}

impl<Scene: Callbacks> ApplicationHandler for Application<Scene> {
    // winit lets a program make its window only once the event loop is running.
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match OpenWindow::new(events, self.title) {
            Ok(open) => self.open = Some(open),
            Err(error) => {
                self.error = Some(error);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                match event.logical_key {
                    Key::Named(NamedKey::Escape) => events.exit(),
                    Key::Named(NamedKey::Space) if open.last_step.is_some() => {
                        open.last_step = None;
                    }
                    Key::Named(NamedKey::Space) => open.last_step = Some(Instant::now()),
                    Key::Character(key) => open.scene.keyboard(&key.to_lowercase()),
                    _ => {}
                }
                open.window.request_redraw();
            }
            WindowEvent::RedrawRequested => {
                if let Err(error) = open.redraw() {
                    self.error = Some(error);
                    events.exit();
                }
            }
            _ => {}
        }
    }

    // The context must go while the connection to the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}

impl<Scene: Callbacks> OpenWindow<Scene> {
    fn new(events: &ActiveEventLoop, title: &str) -> Result<Self> {
        // A window, with a framebuffer that has colour and depth.
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(PhysicalSize::new(640, 480));
        let framebuffer = ConfigTemplateBuilder::new()
            .with_alpha_size(0)
            .with_depth_size(24);
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(events, framebuffer, plainest)?;
        let window = window.ok_or("the system gave no window")?;

        // An OpenGL 3.3 core context that draws to it.
        let version = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .with_profile(GlProfile::Core)
            .build(Some(window.window_handle()?.as_raw()));
        let driver = config.display();
        let size = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives the context and the surface.
        let context = unsafe { driver.create_context(&config, &version)? };
        // SAFETY: as above.
        let surface = unsafe { driver.create_window_surface(&config, &size)? };
        let context = context.make_current(&surface)?;
        // SAFETY: the context is current, so the driver can give its functions' addresses.
        let gl = unsafe {
            glow::Context::from_loader_function_cstr(|name| driver.get_proc_address(name))
        };

        // Virtual machines often have no vsync, and the animation goes by the clock in any case.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        Ok(Self {
            scene: Scene::init(&gl)?,
            last_step: None,
            gl,
            context,
            surface,
            window,
        })
    }

    fn redraw(&mut self) -> Result<()> {
        if let Some(last_step) = self.last_step {
            self.last_step = Some(Instant::now());
            self.scene.idle(last_step.elapsed().as_secs_f32());
            self.window.request_redraw();
        }
        let (width, height) = self.window.inner_size().into();
        self.window.resize_surface(&self.surface, &self.context);
        self.scene.display(&self.gl, width, height);
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}

/// The originals have no multisampling, and a framebuffer with alpha can make a window see-through.
fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let plainest = configs.min_by_key(|config| (config.num_samples(), config.alpha_size()));
    plainest.expect("the driver has no framebuffer with 24 bits of depth")
}

/// Reads an OBJ file with uvs and normals, as Blender exports it. Returns eight floats for each
/// vertex (position, uv, normal), and three vertex numbers for each triangle.
#[allow(dead_code, reason = "the bump example computes its mesh")]
pub fn read_obj(path: &str) -> Result<(Vec<f32>, Vec<u32>)> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let (mut positions, mut uvs, mut normals) = (Vec::new(), Vec::new(), Vec::new());
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    let mut index_of_corner = HashMap::new();
    for line in text.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        let unreadable = || format!("{path}: cannot read `{line}`; export with uvs and normals");
        let number = |word: &str| word.parse::<f32>().map_err(|_| unreadable());
        match words[..] {
            ["v", x, y, z, ..] => positions.push(vec![number(x)?, number(y)?, number(z)?]),
            // OBJ counts v from a picture's bottom row, and we upload the top row first.
            ["vt", u, v, ..] => uvs.push(vec![number(u)?, 1.0 - number(v)?]),
            ["vn", x, y, z] => normals.push(vec![number(x)?, number(y)?, number(z)?]),
            ["f", first, ref others @ ..] => {
                // A polygon becomes a fan of triangles about its first corner.
                for corner in others.windows(2).flat_map(|edge| [first, edge[0], edge[1]]) {
                    // A corner such as 7/2/5 names a position, a uv and a normal, counting from 1.
                    // GL has one index for all three, so each new combination is a new vertex.
                    if !index_of_corner.contains_key(corner) {
                        index_of_corner.insert(corner, index_of_corner.len() as u32);
                        let mut places = corner.split('/').map(|place| place.parse::<usize>());
                        for list in [&positions, &uvs, &normals] {
                            let Some(Ok(place @ 1..)) = places.next() else {
                                return Err(unreadable().into());
                            };
                            vertices.extend(list.get(place - 1).ok_or_else(unreadable)?);
                        }
                    }
                    indices.push(index_of_corner[corner]);
                }
            }
            _ => {}
        }
    }
    Ok((vertices, indices))
}
