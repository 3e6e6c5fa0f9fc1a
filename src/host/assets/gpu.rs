//! Assets in the GPU's memory, which every renderer of a scene shares.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::load::Assets;
use crate::gl::{Driver, Gl, Texture};
use crate::scene::Model;
use crate::texture::normal_map::Green;
use crate::texture::{Environment, Mipmap};

pub struct GpuAssets {
    pub gl: Gl,
    /// The same as plain data, cut down to what the driver can take.
    pub data: Assets,
    /// The sky in eight bits.
    pub environment: Option<Rc<Texture>>,
    /// An HDR sky as light is uploaded when it is first wanted.
    radiance: Rc<OnceCell<Rc<Texture>>>,
    /// The object is uploaded when it is first wanted, once for each way that green points.
    models: Rc<RefCell<Vec<Uploaded>>>,
}

type Uploaded = (Green, Rc<Model>);

impl GpuAssets {
    pub fn new(gl: &Gl, mut data: Assets) -> Result<Rc<Self>> {
        let in_use = "these assets have been uploaded already";
        let surface = Arc::get_mut(&mut data.surface).context(in_use)?;
        let driver = gl.driver();
        for map in surface
            .colour_maps
            .iter_mut()
            .chain(&mut surface.normal_maps)
        {
            Self::fit(
                &mut map.picture,
                driver.texture_side,
                driver,
                &mut data.warnings,
            );
        }
        let mut environment = None;
        if let Some(sky) = &mut data.environment {
            let Environment { colours, radiance } = Arc::get_mut(sky).context(in_use)?;
            for cube in radiance.iter_mut().chain([&mut *colours]) {
                for face in &mut cube.faces {
                    Self::fit(face, driver.cube_side, driver, &mut data.warnings);
                }
            }
            environment = Some(Rc::new(Texture::cube(gl, colours)?));
        }
        Ok(Rc::new(Self {
            gl: gl.clone(),
            data,
            environment,
            radiance: Rc::default(),
            models: Rc::default(),
        }))
    }

    /// Shares the object of the one and the sky of the other. Nothing is uploaded again.
    pub(super) fn join(object: &Self, sky: Option<&Self>, about_flags: Vec<String>) -> Rc<Self> {
        let no_sky = Assets::default();
        let data = sky.map_or(&no_sky, |sky| &sky.data);
        Rc::new(Self {
            gl: object.gl.clone(),
            data: Assets::join(&object.data, data, about_flags),
            environment: sky.and_then(|sky| sky.environment.clone()),
            radiance: sky.map(|sky| sky.radiance.clone()).unwrap_or_default(),
            models: object.models.clone(),
        })
    }

    /// Scales a picture down to a side of `limit`, and decompresses it if the driver cannot.
    pub fn fit(picture: &mut Mipmap, limit: u32, driver: &Driver, warnings: &mut Vec<String>) {
        let before = format!("{}x{}", picture.width(), picture.height());
        if picture.shrink_to(limit) {
            let after = format!("{}x{}", picture.width(), picture.height());
            warnings.push(format!(
                "a {before} texture is past this driver's limit of {limit}; scaled down to {after}"
            ));
            warnings.dedup();
        }
        if !driver.s3tc
            && let Cow::Owned(plain) = Mipmap::decompressed(Cow::Borrowed(picture))
        {
            *picture = plain;
        }
    }

    /// The sky as light, if it is an HDR one.
    pub fn radiance(&self) -> Result<Option<Rc<Texture>>> {
        if self.radiance.get().is_none()
            && let Some(environment) = &self.data.environment
            && let Some(radiance) = &environment.radiance
        {
            let _ = self
                .radiance
                .set(Rc::new(Texture::cube(&self.gl, radiance)?));
        }
        Ok(self.radiance.get().cloned())
    }

    /// The object, with green pointing this way in its normal maps.
    pub fn model(&self, green: Green) -> Result<Rc<Model>> {
        let surface = &self.data.surface;
        let mut models = self.models.borrow_mut();
        for (its_green, model) in models.iter() {
            if *its_green == green || surface.normal_maps.is_empty() {
                return Ok(model.clone());
            }
        }
        let model = Rc::new(Model::upload(&self.gl, surface, green)?);
        models.push((green, model.clone()));
        Ok(model)
    }
}

#[test]
fn a_texture_past_the_drivers_limit_is_scaled_down() {
    let mut picture = Mipmap::with_mips(image::RgbaImage::new(512, 256));
    let mut warnings = Vec::new();
    GpuAssets::fit(&mut picture, 200, &Driver::default(), &mut warnings);
    assert_eq!((picture.width(), picture.height()), (128, 64));
    let expected = "a 512x256 texture is past this driver's limit of 200; scaled down to 128x64";
    assert_eq!(warnings, [expected]);
}
