//! Starts a demo, and calls its `display` with a framebuffer. `read_back.rs` and `transparent.rs`
//! add other ways to draw.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use envbump::math::Vec3;

use super::diagonal::ModelChoice;
use super::traced::TracedObject;
use super::unfolded::Unfolded;
use super::user_uniforms::UserUniforms;
use crate::gl::{Framebuffer, Gl, NORMAL_MAP_TEXCOORD, Precision, Program, Shader, Texture};
use crate::host::assets::GpuAssets;
use crate::host::glsl::{self, View, inspect};
use crate::host::setup::Setup;
use crate::host::state::Scene;
use crate::host::uniforms::{self, Bindings, Interface, Transforms};
use crate::scene::{BACKGROUND, Draw, Frame, Model, Resources, Size, Surface, Values};

/// Draws one demo, variant and view. The rest of a scene may change from frame to frame.
pub struct Renderer {
    pub assets: Rc<GpuAssets>,
    /// The object's vertex shader, its fragment shader, and any libraries.
    pub shaders: Vec<Shader>,
    /// What the shaders ask for, and which of them are the user's.
    pub interface: Interface,
    /// What the user should know, though it does not stop the drawing.
    pub warnings: Vec<String>,
    /// Whether the object sees the sky as light, and is tone-mapped last.
    pub is_hdr: bool,
    pub(super) models: ModelChoice,
    demo: Box<dyn Draw>,
    /// The size that the demo was last told of.
    size: Size,
    /// In a traced variant, this takes the place of the model.
    pub traced: Option<TracedObject>,
    program: Program,
    /// The programs of the sky and of whatever else the demo draws beside the object.
    other_programs: Vec<Rc<Program>>,
    /// The object's program as it shows an intermediate value.
    view_program: Option<Program>,
    unfolded: Option<Unfolded>,
    bindings: Rc<Bindings>,
    framebuffer: Option<Framebuffer>,
}

impl Renderer {
    /// The uniforms of the user's shaders become parameters of the setup's scene. To reload the
    /// shaders, make a new renderer: the assets are not uploaded again.
    pub fn new(setup: &mut Setup, assets: &Rc<GpuAssets>) -> Result<Self> {
        let mut renderer = Self::unbound(setup, assets)?;
        let sides = [&renderer.interface];
        let bindings = uniforms::resolve(&assets.gl, &mut setup.scene, &setup.binds, &sides)?;
        renderer.warnings.extend(bindings.warnings.clone());
        renderer.warnings.extend(renderer.unused_folder(setup));
        renderer.bind(bindings);
        Ok(renderer)
    }

    /// A renderer whose user's uniforms have no values until [`bind`](Self::bind) is called.
    pub fn unbound(setup: &Setup, assets: &Rc<GpuAssets>) -> Result<Self> {
        let (gl, scene) = (&assets.gl, &setup.scene);
        let folder = setup.shaders.folder.as_deref();
        let mut warnings = setup.shaders.strays();
        let mut traced = None;
        if scene.variant.is_traced() {
            traced = Some(TracedObject::new(setup, assets, &mut warnings)?);
        }
        let object_shaders = setup.shaders.for_object(scene.variant)?;
        let program = glsl::link(gl, &object_shaders, &mut warnings)?;
        warnings.extend(one_set_of_uvs(&program, &assets.data.surface));

        // Each program that the demo links is kept, so that its uniforms can be listed below.
        let linked = RefCell::new(Vec::new());
        let link = |names: &[&str]| {
            let shaders = glsl::load_all(names, folder)?;
            let program = Rc::new(glsl::link(gl, &shaders, &mut Vec::new())?);
            linked.borrow_mut().push((program.clone(), shaders));
            Ok(program)
        };
        let resources = Resources {
            gl,
            is_corrected: scene.variant.is_corrected(),
            sky_colours: assets.environment.clone(),
            sky_hdr: sky_hdr(&program, setup, assets)?,
            link: &link,
        };
        let start = scene.variant.start.unwrap_or(scene.demo.start);
        let mut demo = start(&resources)?;
        demo.reshape(gl, setup.size())?;
        let mut renderer = Self {
            assets: assets.clone(),
            shaders: object_shaders,
            interface: Interface::default(),
            warnings,
            is_hdr: resources.sky_hdr.is_some(),
            models: ModelChoice::new(scene.demo, assets, scene.variant.green())?,
            demo,
            size: setup.size(),
            traced,
            program,
            other_programs: Vec::new(),
            view_program: None,
            unfolded: None,
            bindings: Rc::default(),
            framebuffer: None,
        };
        if let Some(view) = setup.view {
            renderer.prepare_view(view, setup, &resources)?;
        }

        renderer.rehearse(scene)?;
        let interface = &mut renderer.interface;
        interface.add_glsl(&renderer.program, &renderer.shaders, true);
        for (program, shaders) in linked.take() {
            interface.add_glsl(&program, &shaders, false);
            renderer.other_programs.push(program);
        }
        Ok(renderer)
    }

    pub fn bind(&mut self, bindings: Rc<Bindings>) {
        self.bindings = bindings;
    }

    /// Says so if the setup has a shader folder, but none of the files that are drawn with.
    pub fn unused_folder(&self, setup: &Setup) -> Option<String> {
        let folder = setup.shaders.folder.as_ref()?;
        let is_used = self
            .interface
            .files
            .iter()
            .any(|file| file.starts_with(folder));
        (!is_used).then(|| {
            format!(
                "no file in {0} is used: {1} ({2}) reads {3}, and `envbump shaders {0}` writes them",
                folder.display(),
                setup.scene.demo.name,
                setup.scene.variant.name,
                setup.scene.variant.shaders.join(", ")
            )
        })
    }

    fn prepare_view(&mut self, view: &View, setup: &Setup, resources: &Resources) -> Result<()> {
        let offered = View::offered(&self.shaders, &setup.needs());
        ensure!(
            offered.contains(&view),
            "{} has no view `{}` in this variant; it has {}",
            setup.scene.demo.name,
            view.name,
            Vec::from_iter(offered.iter().map(|view| view.name)).join(", ")
        );
        match view.variable_in(&self.shaders) {
            Some(variable) => {
                let colouring = glsl::load(view.colouring, setup.shaders.folder.as_deref())?;
                self.interface.files.extend(colouring.path.clone());
                self.view_program = Some(self.showing(&[variable], colouring, false)?);
            }
            None => self.unfolded = Some(Unfolded::new(resources)?),
        }
        Ok(())
    }

    /// The object's program, changed to show variables. See [`inspect::showing`].
    pub(super) fn showing(
        &self,
        names: &[&str],
        colouring: Shader,
        as_point: bool,
    ) -> Result<Program> {
        let shaders = inspect::showing(&self.shaders, names, colouring, as_point)?;
        glsl::link(self.gl(), &shaders, &mut Vec::new()).with_context(|| {
            let (vertex, fragment) = (&self.shaders[0].name, &self.shaders[1].name);
            format!("intermediate values cannot be read from {vertex} and {fragment}")
        })
    }

    /// Draws one pixel with no object in it, to learn which uniforms the demo sets.
    fn rehearse(&self, scene: &Scene) -> Result<()> {
        let framebuffer = Framebuffer::new(self.gl(), [1, 1], precision_for(scene))?;
        let frame = Frame {
            model: &Model::default(),
            ..self.frame(scene, Size::new(1, 1), &framebuffer, &self.program)
        };
        let values = Scene::new(scene.demo, scene.variant).values();
        self.demo.display(&frame, &values);
        if let Some(traced) = &self.traced {
            traced.draw(frame.program);
        }
        self.draw_unfolded(&frame, &values);
        Ok(())
    }

    pub fn gl(&self) -> &Gl {
        &self.assets.gl
    }

    pub fn draw(&mut self, scene: &Scene, size: Size) -> Result<&Framebuffer> {
        if let Some(traced) = &mut self.traced {
            traced.update(scene, size)?;
        }
        self.draw_with(scene, &scene.values(), size)
    }

    /// The frame without its sky, on a plain backdrop that the shaders know nothing of.
    pub fn draw_on(&mut self, backdrop: Vec3, scene: &Scene, size: Size) -> Result<&Framebuffer> {
        let mut values = scene.values();
        values.shows_sky = false;
        let colour = <[f32; 3]>::from(backdrop).to_vec();
        values.parameters.insert(0, (BACKGROUND.name, colour));
        if let Some(traced) = &mut self.traced {
            traced.update_if_changed(scene, size)?;
        }
        self.draw_with(scene, &values, size)
    }

    fn draw_with(&mut self, scene: &Scene, values: &Values, size: Size) -> Result<&Framebuffer> {
        let old = self.framebuffer.take();
        let framebuffer = Framebuffer::reuse(old, self.gl(), size.into(), precision_for(scene))?;
        if size != self.size {
            self.demo.reshape(&self.assets.gl, size)?;
            self.size = size;
        }
        let program = self.view_program.as_ref().unwrap_or(&self.program);
        let frame = self.frame(scene, size, &framebuffer, program);
        self.set_uniforms_and_display(&frame, scene, values);
        self.draw_unfolded(&frame, values);
        framebuffer.resolve();
        Ok(self.framebuffer.insert(framebuffer))
    }

    /// A frame of its own with the true colours, whatever view this renderer shows.
    pub fn draw_shaded(&self, scene: &Scene, size: Size) -> Result<Framebuffer> {
        let framebuffer = Framebuffer::new(self.gl(), size.into(), precision_for(scene))?;
        let frame = self.frame(scene, size, &framebuffer, &self.program);
        self.set_uniforms_and_display(&frame, scene, &scene.values());
        framebuffer.resolve();
        Ok(framebuffer)
    }

    /// The frame that was drawn last.
    pub fn last_frame(&self) -> Option<&Framebuffer> {
        self.framebuffer.as_ref()
    }

    pub(super) fn frame<'a>(
        &'a self,
        scene: &Scene,
        size: Size,
        framebuffer: &'a Framebuffer,
        program: &'a Program,
    ) -> Frame<'a> {
        Frame {
            gl: self.gl(),
            size,
            program,
            model: self.models.for_frame(scene, size),
            framebuffer,
            corner: [0, 0],
        }
    }

    /// Sets the user's uniforms, and lets the demo do the rest.
    pub(super) fn set_uniforms_and_display(&self, frame: &Frame, scene: &Scene, values: &Values) {
        let mut uniforms = UserUniforms {
            gl: self.gl(),
            bindings: &self.bindings,
            scene,
            transforms: Transforms::of(scene, frame.size),
            environment: self.environment(),
            textures_bound: 0,
        };
        uniforms.set_for_object(frame.program);
        for program in &self.other_programs {
            uniforms.set_beside_object(program);
        }
        match &self.traced {
            None => self.demo.display(frame, values),
            Some(traced) => {
                let model = &Model::default();
                self.demo.display(&Frame { model, ..*frame }, values);
                traced.draw(frame.program);
            }
        }
    }

    fn environment(&self) -> Option<&Texture> {
        self.demo
            .live_environment()
            .or(self.assets.environment.as_deref())
    }

    /// The unfolded cube replaces a finished frame, in which the demo may have drawn that cube.
    fn draw_unfolded(&self, frame: &Frame, values: &Values) {
        if let (Some(unfolded), Some(cube)) = (&self.unfolded, self.environment()) {
            frame.clear(values.vector(&BACKGROUND));
            unfolded.draw(frame, cube);
        }
    }
}

/// An HDR sky goes as light only to shaders that use `environment_is_light`, and never to a view.
fn sky_hdr(program: &Program, setup: &Setup, assets: &GpuAssets) -> Result<Option<Rc<Texture>>> {
    let uniforms = program.uniforms();
    let can_tone_map = uniforms.iter().any(|it| it.name == "environment_is_light");
    if can_tone_map && setup.view.is_none() && setup.scene.demo.has_sky() {
        return assets.radiance();
    }
    Ok(None)
}

/// Says so if the model has two sets of UVs, and the object's shaders read only one.
fn one_set_of_uvs(program: &Program, surface: &Surface) -> Option<String> {
    let has_two = surface
        .parts
        .iter()
        .any(|part| !part.mesh.normal_map_uvs.is_empty());
    let reads_two = program
        .inputs()
        .iter()
        .any(|(name, _)| name == NORMAL_MAP_TEXCOORD);
    (has_two && !reads_two).then(|| {
        "these shaders have one set of UVs, so the model's normal map lies as its colour map does; the built-in `corrected` ones have two".into()
    })
}

fn precision_for(scene: &Scene) -> Precision {
    match scene.variant.is_corrected() && !scene.switches.no_multisampling {
        true => Precision::Multisampled,
        false => Precision::Bytes,
    }
}
