//! Texture filtering on the CPU, as OpenGL specifies it. Textures must be decompressed.

use std::array::from_fn;

use super::{Level, Texture};

#[derive(Clone, Copy)]
pub enum Wrap {
    Repeat,
    Clamp,
}

/// How many times a texture is halved to fit a pixel, given the steps in texels that lead to the
/// next pixel across and to the next one down.
pub fn level_of_detail(steps: [[f32; 2]; 2]) -> f32 {
    let [across, down] = steps.map(|[s, t]| s.hypot(t));
    across.max(down).log2().max(0.0)
}

impl Level {
    /// Red, green, blue and alpha from 0 to 1.
    pub(super) fn texel(&self, [x, y]: [i64; 2], wrap: Wrap) -> [f32; 4] {
        let inside = |i: i64, side: u32| match wrap {
            Wrap::Repeat => i.rem_euclid(side.into()) as usize,
            Wrap::Clamp => i.clamp(0, i64::from(side) - 1) as usize,
        };
        let index = inside(y, self.height) * self.width as usize + inside(x, self.width);
        from_fn(|channel| f32::from(self.bytes[4 * index + channel]) / 255.0)
    }

    /// Blends the four texels around a place. Texel centres lie half a texel in.
    pub(super) fn bilinear(
        &self,
        [s, t]: [f32; 2],
        texel: impl Fn([i64; 2]) -> [f32; 4],
    ) -> [f32; 4] {
        let (x, y) = (s * self.width as f32 - 0.5, t * self.height as f32 - 0.5);
        let [left, top] = [x, y].map(|place| i64::from(place.floor() as i32));
        let row = |y| mix(texel([left, y]), texel([left + 1, y]), x - x.floor());
        mix(row(top), row(top + 1), y - y.floor())
    }
}

impl Texture {
    pub fn sample(&self, place: [f32; 2], detail: f32, wrap: Wrap) -> [f32; 4] {
        self.trilinear(detail, |index| {
            let level = &self.levels[index];
            level.bilinear(place, |at| level.texel(at, wrap))
        })
    }

    /// Blends what `sample_level` gives for the two levels around `detail`.
    pub(super) fn trilinear(
        &self,
        detail: f32,
        sample_level: impl Fn(usize) -> [f32; 4],
    ) -> [f32; 4] {
        let last = self.levels.len() - 1;
        let detail = detail.min(last as f32);
        let finer = detail as usize;
        mix(sample_level(finer), sample_level(last.min(finer + 1)), detail.fract())
    }
}

fn mix(a: [f32; 4], b: [f32; 4], share: f32) -> [f32; 4] {
    from_fn(|i| a[i] + share * (b[i] - a[i]))
}
