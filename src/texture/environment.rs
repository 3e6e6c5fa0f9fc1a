//! The sky round a scene.

use std::borrow::Cow;

use envbump::math::Vec3;

use super::cube::CubeMap;
use super::light::tone_map;
use super::srgb::{to_linear, to_srgb};

#[derive(Clone, Debug, PartialEq)]
pub struct Environment {
    /// Eight-bit colours, which is all that the tutorials know. An HDR sky is tone-mapped.
    pub colours: CubeMap,
    /// An HDR sky as it was: amounts of light, which may be far above 1.
    pub light: Option<CubeMap>,
}

impl Environment {
    /// With any DXT1 turned into RGBA8, as [`Self::light_from`] needs.
    pub fn decompressed(&self) -> Cow<'_, Self> {
        match self.colours.decompressed() {
            Cow::Borrowed(_) => Cow::Borrowed(self),
            Cow::Owned(colours) => Cow::Owned(Self {
                colours,
                light: self.light.clone(),
            }),
        }
    }

    /// The linear light that comes from a direction, at mip level `detail`. This is
    /// `environment` of `glsl/corrected/library.frag`.
    pub fn light_from(&self, direction: Vec3, detail: f32, seamless: bool) -> Vec3 {
        if let Some(light) = &self.light {
            return Vec3::xyz(light.sample(direction, detail, seamless));
        }
        let codes = self.colours.sample(direction, detail, seamless);
        Vec3::xyz(codes.map(to_linear))
    }

    /// The sRGB codes, from 0 to 1, that show this much light under this sky. This is `to_display`
    /// of `glsl/corrected/library.frag`.
    pub fn to_display(&self, light: Vec3) -> Vec3 {
        let mut light: [f32; 3] = light.into();
        if self.light.is_some() {
            light = tone_map(light);
        }
        light.map(|channel| to_srgb(channel.clamp(0.0, 1.0))).into()
    }
}

#[test]
fn only_the_light_of_an_hdr_sky_is_tone_mapped() {
    let grey = CubeMap::from_fn(|_| image::RgbaImage::from_pixel(1, 1, image::Rgba([102; 4])));
    let mut sky = Environment {
        colours: grey.clone(),
        light: None,
    };
    let shown = sky.to_display(sky.light_from(Vec3::X, 0.0, true));
    assert!((shown.x - 0.4).abs() < 1e-5);
    sky.light = Some(grey);
    assert_eq!((255.0 * sky.to_display(Vec3::X).x).round(), 218.0);
}
