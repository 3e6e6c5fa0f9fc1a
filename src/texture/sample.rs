//! Mipmap filtering on the CPU, as OpenGL specifies it. Textures must be decompressed.

use std::array::from_fn;

use super::{Level, Mipmap};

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
    pub fn texel(&self, [x, y]: [i64; 2], wrap: Wrap) -> [f32; 4] {
        let inside = |i: i64, side: u32| match wrap {
            Wrap::Repeat => i.rem_euclid(side.into()) as usize,
            Wrap::Clamp => i.clamp(0, i64::from(side) - 1) as usize,
        };
        let index = inside(y, self.height) * self.width as usize + inside(x, self.width);
        from_fn(|channel| f32::from(self.bytes[4 * index + channel]) / 255.0)
    }

    /// Blends the four texels around a place. Texel centres lie half a texel in.
    pub fn bilinear(&self, [s, t]: [f32; 2], texel: impl Fn([i64; 2]) -> [f32; 4]) -> [f32; 4] {
        let (x, y) = (s * self.width as f32 - 0.5, t * self.height as f32 - 0.5);
        let [left, top] = [x, y].map(|place| i64::from(place.floor() as i32));
        let row = |y| mix(texel([left, y]), texel([left + 1, y]), x - x.floor());
        mix(row(top), row(top + 1), y - y.floor())
    }
}

impl Mipmap {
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
        mix(
            sample_level(finer),
            sample_level(last.min(finer + 1)),
            detail.fract(),
        )
    }
}

fn mix(a: [f32; 4], b: [f32; 4], share: f32) -> [f32; 4] {
    from_fn(|i| a[i] + share * (b[i] - a[i]))
}

impl Mipmap {
    /// A repeating lookup with the rounding of llvmpipe, which blends in bytes and by 256ths, and
    /// takes log₂ as a straight line between powers of two. A sharp highlight on a normal map
    /// magnifies that rounding tenfold, so following such a driver's pixels takes this.
    pub fn sample_in_bytes(&self, place: [f32; 2], detail: f32) -> [f32; 4] {
        let blend = |a: [i64; 4], b: [i64; 4], share: i64| {
            from_fn(|i| a[i] + (((b[i] - a[i]) * (share & 255) + 128) >> 8))
        };
        let sample_level = |index: usize| {
            let level = &self.levels[index.min(self.levels.len() - 1)];
            let [x, y] = [(place[0], level.width), (place[1], level.height)]
                .map(|(at, side)| i64::from((256.0 * at * side as f32).round() as i32) - 128);
            let texel = |right, down| {
                level
                    .texel([(x >> 8) + right, (y >> 8) + down], Wrap::Repeat)
                    .map(|channel| (255.0 * channel).round() as i64)
            };
            let row = |down| blend(texel(0, down), texel(1, down), x);
            blend(row(0), row(1), y)
        };
        let of_square = 2.0 * detail;
        let detail = (of_square.floor() + of_square.fract().exp2() - 1.0) / 2.0;
        let finer = usize::from(detail as u8);
        blend(
            sample_level(finer),
            sample_level(finer + 1),
            (256.0 * detail) as i64,
        )
        .map(|channel| channel as f32 / 255.0)
    }
}
