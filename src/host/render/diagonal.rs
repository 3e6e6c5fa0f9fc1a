//! A quirk of comparing on Mesa.
//!
//! NVIDIA's samples draw quads, and GL leaves the choice of diagonal to the driver. Mesa takes the
//! other one as soon as a corner is out of view. That shows only in `bump-specular`, whose
//! half-angle vector is worked out at just four vertices, so there we follow Mesa on Mesa.

use std::rc::Rc;

use anyhow::Result;
use envbump::math::Vec3;

use super::varied::VariedModel;
use crate::demos::bump_specular;
use crate::host::assets::GpuAssets;
use crate::host::state::{Scene, Variation};
use crate::mesh::Mesh;
use crate::scene::{Demo, Model, ModelPart, Part, Transforms, wall};
use crate::texture::normal_map::Green;

/// The object, and where it matters the same object cut along its other diagonal.
pub struct ModelChoice {
    usual: Rc<Model>,
    when_clipped: Option<Model>,
    /// The object in the variation that a comparison last asked for.
    varied: Option<VariedModel>,
    green: Green,
}

impl ModelChoice {
    pub fn new(demo: &Demo, assets: &GpuAssets, green: Green) -> Result<Self> {
        let usual = assets.model(green)?;
        let mut when_clipped = None;
        if *demo == bump_specular::DEMO && assets.gl.driver().version.contains("Mesa") {
            let mesh = Mesh {
                triangles: vec![[0, 1, 3], [1, 2, 3]],
                ..wall::mesh()
            };
            let parts = vec![ModelPart {
                colour_map: usual.parts[0].colour_map.clone(),
                normal_map: usual.parts[0].normal_map.clone(),
                ..ModelPart::new(&assets.gl, &Part::new(mesh))?
            }];
            when_clipped = Some(Model { parts });
        }
        Ok(Self {
            usual,
            when_clipped,
            varied: None,
            green,
        })
    }

    /// Has the object ready for a frame in this variation.
    pub fn vary(&mut self, assets: &GpuAssets, variation: Variation) -> Result<()> {
        if variation != Variation::default() && self.varied_as(variation).is_none() {
            let usual = (&*assets.data.surface, &*self.usual, self.green);
            self.varied = Some(VariedModel::new(
                &assets.gl,
                variation,
                usual,
                self.varied.take(),
            )?);
        }
        Ok(())
    }

    fn varied_as(&self, variation: Variation) -> Option<&Model> {
        let varied = self.varied.as_ref()?;
        (varied.variation == variation).then_some(&varied.model)
    }

    pub fn usual(&self) -> &Model {
        &self.usual
    }

    pub fn for_frame(&self, scene: &Scene, transforms: &Transforms) -> &Model {
        if let Some(varied) = self.varied_as(scene.variation) {
            return varied;
        }
        if let Some(when_clipped) = &self.when_clipped {
            let to_clip = transforms.model_view_projection();
            for corner in wall::mesh().positions {
                let [x, y, z, w] = to_clip * Vec3::from(corner).extend(1.0);
                if x.abs().max(y.abs()).max(z.abs()) > w {
                    return when_clipped;
                }
            }
        }
        &self.usual
    }
}
