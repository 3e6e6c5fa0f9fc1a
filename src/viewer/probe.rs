//! A clicked point and its explanation.

use anyhow::Result;

use crate::scene::turntable::{EYE_ANGLE, EYE_DISTANCE, EYE_HEIGHT};
use crate::scene::{Scene, Size};
use crate::tools::explain::{Explainer, Explanation};
use crate::tools::render::Renderer;

pub struct Probe {
    pub explanation: Result<Explanation>,
    /// The scene that is explained. Its eye stays where it was at the click, so that the view can
    /// turn and see the rays from the side.
    scene: Scene,
    size: Size,
    /// Small pictures of the environment's faces, once the panel has needed them.
    pub thumbnails: Option<[egui::TextureHandle; 6]>,
}

impl Probe {
    pub fn new(scene: &Scene, size: Size, pixel: [u32; 2], renderer: &Renderer) -> Self {
        let explanation =
            Explainer::new(scene, size, renderer).and_then(|explainer| explainer.pixel(pixel));
        Self {
            explanation,
            scene: scene.clone(),
            size,
            thumbnails: None,
        }
    }

    /// Keeps to the same point of the surface when anything but the eye has changed.
    pub fn follow(&mut self, scene: &Scene, renderer: &Renderer) {
        let [mut before, mut now] = [self.scene.clone(), scene.clone()];
        now.switches.wireframe = before.switches.wireframe;
        for parameter in [&EYE_ANGLE, &EYE_HEIGHT, &EYE_DISTANCE] {
            [&mut before, &mut now]
                .into_iter()
                .for_each(|each| each.set(parameter, self.scene.get(parameter)));
        }
        if let Ok(Explanation {
            point: Some(point), ..
        }) = self.explanation
            && now != before
        {
            self.explanation =
                Explainer::new(&now, self.size, renderer).map(|explainer| explainer.point(point));
            self.scene = now;
        }
    }
}
