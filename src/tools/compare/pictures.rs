//! Both sides of one state, and where the object is in them.

use anyhow::Result;
use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage};

use super::metrics::{self, Counts, Difference};

pub struct Pictures {
    /// The port's, then the reference's.
    pub sides: [RgbaImage; 2],
    /// Whether each pixel, row by row, shows the object.
    pub object: Vec<bool>,
    pub compares_alpha: bool,
}

impl Pictures {
    /// The sides without their alpha.
    pub fn colours(&self) -> [RgbImage; 2] {
        self.sides.each_ref().map(|side| side.convert())
    }

    /// All that the strict verdict needs. It is quick, which FLIP is not.
    pub fn counts(&self) -> Counts {
        let [ours, theirs] = self.sides.each_ref().map(|side| side.as_chunks::<4>().0);
        let mut counts = Counts {
            pixels: ours.len(),
            ..Counts::default()
        };
        let (mut object, mut object_off, mut alpha_off) = (0, 0, 0);
        for ((ours, theirs), &is_object) in ours.iter().zip(theirs).zip(&self.object) {
            object += usize::from(is_object);
            if ours == theirs {
                continue;
            }
            let is_off = |channel: usize| ours[channel].abs_diff(theirs[channel]) > 1;
            let colour_is_off = is_off(0) || is_off(1) || is_off(2);
            counts.off += usize::from(colour_is_off);
            object_off += usize::from(is_object && colour_is_off);
            alpha_off += usize::from(is_object && is_off(3));
        }
        counts.object = Some((object, object_off));
        counts.alpha_off = self.compares_alpha.then_some(alpha_off);
        counts
    }

    pub fn difference(&self) -> Result<Difference> {
        let [ours, theirs] = self.colours();
        let mut difference = metrics::difference(&ours, &theirs, Some(&self.object))?;
        difference.figures.counts = self.counts();
        Ok(difference)
    }
}
