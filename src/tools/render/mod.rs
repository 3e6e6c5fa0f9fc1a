//! Draws a scene with our GLSL. The window, `render` and the tests all come through here.

mod capture;
mod effect;
mod presenter;
mod resources;
pub mod shaders;
mod sky;
mod surroundings;
mod tap;
mod unfolded;

use std::path::Path;

use anyhow::{Result, ensure};

use capture::Capture;
use effect::Effect;
pub use presenter::Presenter;
pub use resources::Resources;
use surroundings::Surroundings;
pub use tap::Spot;
use unfolded::Unfolded;

use crate::gl::{Clear, Depth, Driver, Gl, Pass, Precision, Target, Texture};
use crate::scene::parameter::BACKGROUND;
use crate::scene::{Assets, Props, Sampler, Scene, Shot, Size};

/// Draws one demo, variant and view. Any other part of a scene may change from frame to frame.
pub struct Renderer {
    gl: Gl,
    resources: Resources,
    programs: Programs,
    capture: Option<Capture>,
    target: Option<Target>,
}

struct Programs {
    shaders: shaders::Set,
    subject: Effect,
    surroundings: Surroundings,
    unfolded: Option<Unfolded>,
}

impl Programs {
    fn new(gl: &Gl, scene: &Scene, folder: Option<&Path>) -> Result<Self> {
        let shaders = shaders::Set::load(scene.variant.shaders, folder)?;
        let view = scene.switches.view;
        if let Some(view) = view {
            let offered = shaders.views(scene.demo);
            let names = || {
                offered
                    .iter()
                    .map(|view| view.name)
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            ensure!(
                offered.contains(&view),
                "{} has no view `{}` in this variant; it has {}",
                scene.demo.name,
                view.name,
                names()
            );
        }
        let subject = match view.and_then(|view| Some((shaders.variable_for(view)?, view.palette)))
        {
            Some((variable, palette)) => {
                shaders.tapped(&[variable], shaders::load(palette, folder)?, false)
            }
            None => shaders.clone(),
        };
        let is_unfolded = view.is_some_and(|view| view.is_unfolded_cube());
        Ok(Self {
            subject: Effect::new(gl, &subject, scene)?,
            surroundings: Surroundings::new(gl, scene, folder)?,
            unfolded: is_unfolded
                .then(|| Unfolded::new(gl, scene, folder))
                .transpose()?,
            shaders,
        })
    }
}

impl Renderer {
    /// Shaders come from `folder` where it has them.
    pub fn new(gl: &Gl, scene: &Scene, assets: &Assets, folder: Option<&Path>) -> Result<Self> {
        let to_capture = assets
            .environment
            .as_ref()
            .filter(|_| scene.demo.stage.props == Props::Satellites);
        Ok(Self {
            gl: gl.clone(),
            programs: Programs::new(gl, scene, folder)?,
            resources: Resources::upload(gl, scene.demo, assets, scene.variant.green())?,
            capture: to_capture
                .map(|environment| Capture::new(gl, environment.side()))
                .transpose()?,
            target: None,
        })
    }

    /// Compiles the shaders again, as after an edit or for another view. On failure the old ones stay.
    pub fn recompile(&mut self, scene: &Scene, folder: Option<&Path>) -> Result<()> {
        self.programs = Programs::new(&self.gl, scene, folder)?;
        Ok(())
    }

    pub fn driver(&self) -> &Driver {
        self.gl.driver()
    }

    pub fn shaders(&self) -> &shaders::Set {
        &self.programs.shaders
    }

    pub fn draw(&mut self, scene: &Scene, size: Size) -> Result<&Target> {
        let target = Target::reuse(
            self.target.take(),
            &self.gl,
            size.into(),
            precision_for(scene),
        )?;
        self.draw_into(
            &target,
            scene,
            &self.programs.subject,
            self.programs.unfolded.as_ref(),
        );
        Ok(self.target.insert(target))
    }

    /// A frame of its own with the true colours, whatever view this renderer shows.
    pub fn draw_shaded(&self, scene: &Scene, size: Size) -> Result<Target> {
        let target = Target::new(&self.gl, size.into(), precision_for(scene))?;
        self.draw_into(
            &target,
            scene,
            &Effect::new(&self.gl, self.shaders(), scene)?,
            None,
        );
        Ok(target)
    }

    fn draw_into(
        &self,
        target: &Target,
        scene: &Scene,
        subject: &Effect,
        unfolded: Option<&Unfolded>,
    ) {
        let ([width, height], surroundings) = (target.size(), &self.programs.surroundings);
        let size = Size::new(width, height);
        let shot_live = self
            .capture
            .as_ref()
            .map(|capture| capture.shoot(scene, surroundings, &self.resources));
        let environment = shot_live.or(self.resources.environment.as_ref());

        let (pass, background) = (pass_for(scene), scene.vector(&BACKGROUND));
        if let Some((unfolded, cube)) = unfolded.zip(environment) {
            target.begin(Clear::all(background));
            unfolded.draw(scene, cube, size);
        } else {
            let camera = scene.camera(size).upside_down();
            let colour = (!sky::fills_frame(scene, camera)).then_some(background);
            target.begin(Clear {
                colour,
                depth: pass.depth != Depth::Ignore,
            });
            self.gl.set(pass);
            draw_parts(
                subject,
                &Shot::new(scene, camera, scene.model()),
                &self.resources,
                environment,
            );
            surroundings.draw(scene, camera, height, &self.resources, pass);
        }
        target.end();
    }

    /// The frame that was drawn last.
    pub fn frame(&self) -> Option<&Target> {
        self.target.as_ref()
    }
}

/// Scales down the textures that this driver could not take.
pub fn fit_to_driver(assets: &mut Assets, gl: &Gl) {
    assets.fit(gl.driver().texture_side, gl.driver().cube_side);
}

fn precision_for(scene: &Scene) -> Precision {
    let is_multisampled = scene.variant.is_corrected() && !scene.switches.no_multisampling;
    if is_multisampled {
        Precision::Multisampled
    } else {
        Precision::Bytes
    }
}

/// The switches with which a scene's subject is drawn.
fn pass_for(scene: &Scene) -> Pass {
    let (stage, wireframe) = (&scene.demo.stage, scene.switches.wireframe);
    Pass {
        depth: if (stage.needs_depth)(scene) {
            Depth::Nearer
        } else {
            Depth::Ignore
        },
        wireframe,
        cull_back_faces: stage.cull_back_faces || stage.is_closed && !wireframe,
        seamless: scene.is_seamless(),
    }
}

fn draw_parts(effect: &Effect, shot: &Shot, resources: &Resources, environment: Option<&Texture>) {
    effect.apply(shot);
    for part in &resources.parts {
        resources.bind_maps(part, environment);
        resources.geometry(part, shot).draw();
    }
}

/// A sampler's texture unit is its number.
fn bind(texture: Option<&Texture>, sampler: Sampler) {
    if let Some(texture) = texture {
        texture.bind(sampler as u32);
    }
}
