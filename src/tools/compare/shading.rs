//! The object as both sides shade it, in floats, and the pixels in which they differ.

use super::metrics::Counts;

/// Red, green, blue and alpha as a shader wrote them: not clamped, and perhaps not numbers.
pub type Colour = [f32; 4];

/// A colour that no shader is likely to write to the last bit. Wherever it shows, the object is
/// not. It is neither dark nor bright, so that a pass which adds to it or multiplies it shows.
pub const BACKDROP: [f32; 3] = [0.3719, 0.2137, 0.4423];

/// Errors are in levels of 255. Two colours this far apart round to within one level as often
/// as not.
const TOLERANCE: f32 = 1.5;
/// An error that can be seen in one pixel by itself.
const LARGE: f32 = 8.0;
/// For this many pixels of the object, one at an edge may be far off without a second look.
const PIXELS_TO_A_STRAY: usize = 5000;

pub struct Shading {
    /// The port's pixels, then the reference's, row by row.
    pub sides: [Vec<Colour>; 2],
    pub width: usize,
    pub compares_alpha: bool,
}

/// A pixel in which the sides differ, and by how many levels.
#[derive(Clone, Copy)]
pub struct Fault {
    pub pixel: usize,
    pub colour: f32,
    pub alpha: f32,
}

impl Fault {
    pub fn error(self) -> f32 {
        self.colour.max(self.alpha)
    }
}

/// What one state shows.
#[derive(Clone, Default)]
pub struct Survey {
    pub faults: Vec<Fault>,
    /// The pixels that either side covers.
    pub object: usize,
    /// Those that differ, but only outside 0 to 1.
    pub beyond_range: usize,
    /// Those that cannot be judged, since the reference itself has no settled colour there.
    pub left_out: usize,
    /// The colours of the reference.
    pub gamut: Gamut,
}

/// The least and the greatest value of each channel, as it is displayed.
#[derive(Clone, Copy)]
pub struct Gamut([[f32; 2]; 4]);

impl Default for Gamut {
    fn default() -> Self {
        Self([[1.0, 0.0]; 4])
    }
}

impl Gamut {
    fn add(&mut self, colour: Colour) {
        for ([least, greatest], value) in self.0.iter_mut().zip(colour) {
            *least = least.min(value);
            *greatest = greatest.max(value);
        }
    }

    pub fn join(&mut self, other: Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own = [own[0].min(other[0]), own[1].max(other[1])];
        }
    }

    pub fn is_flat(self) -> bool {
        let mut channels = self.0.iter();
        channels.all(|[least, greatest]| 255.0 * (greatest - least) <= TOLERANCE)
    }
}

pub fn is_backdrop(colour: &Colour) -> bool {
    colour[0] == BACKDROP[0] && colour[1] == BACKDROP[1] && colour[2] == BACKDROP[2]
}

/// What eight bits keep of a colour. They turn a NaN into 0, and so does `max`.
#[expect(clippy::manual_clamp, reason = "`clamp` keeps a NaN")]
pub fn displayed(colour: Colour) -> Colour {
    colour.map(|value| value.max(0.0).min(1.0))
}

/// Whether two frames are displayed more than a level apart anywhere.
pub fn differ(one: &[Colour], other: &[Colour], compares_alpha: bool) -> bool {
    let channels = if compares_alpha { 4 } else { 3 };
    one.iter()
        .zip(other)
        .filter(|(one, other)| one != other)
        .any(|(one, other)| {
            let (one, other) = (displayed(*one), displayed(*other));
            (0..channels).any(|at| 255.0 * (one[at] - other[at]).abs() > TOLERANCE)
        })
}

impl Shading {
    fn channels(&self) -> usize {
        if self.compares_alpha { 4 } else { 3 }
    }

    /// How far apart two colours are displayed, in their colour and in their alpha.
    fn distance(&self, one: Colour, other: Colour) -> [f32; 2] {
        let (one, other) = (displayed(one), displayed(other));
        let apart = |channel: usize| 255.0 * (one[channel] - other[channel]).abs();
        let alpha = if self.compares_alpha { apart(3) } else { 0.0 };
        [apart(0).max(apart(1)).max(apart(2)), alpha]
    }

    fn fault_at(&self, pixel: usize) -> Fault {
        let [colour, alpha] = self.distance(self.sides[0][pixel], self.sides[1][pixel]);
        Fault {
            pixel,
            colour,
            alpha,
        }
    }

    pub fn survey(&self) -> Survey {
        let mut survey = Survey::default();
        let channels = self.channels();
        for (pixel, (ours, theirs)) in self.sides[0].iter().zip(&self.sides[1]).enumerate() {
            if is_backdrop(ours) && is_backdrop(theirs) {
                continue;
            }
            survey.object += 1;
            if theirs[..channels].iter().any(|value| value.is_nan()) {
                survey.left_out += 1;
                continue;
            }
            if !is_backdrop(theirs) {
                let mut shown = displayed(*theirs);
                shown[channels..].fill(1.0);
                survey.gamut.add(shown);
            }
            if (0..channels).all(|at| 255.0 * (ours[at] - theirs[at]).abs() <= TOLERANCE) {
                continue;
            }
            let fault = self.fault_at(pixel);
            if fault.error() > TOLERANCE {
                survey.faults.push(fault);
            } else if (0..channels).any(|at| !is_in_proportion(ours[at], theirs[at])) {
                survey.beyond_range += 1;
            }
        }
        survey
    }

    /// Tells faults from rounding, by the same state seen from a hair's breadth away.
    ///
    /// At an outline or a step, two right programs may fall on either side by their last bit. But
    /// they do not do so again in the same pixel, and the reference itself jumps there when it is
    /// nudged. So a fault must be in both views, and be well over that jump.
    pub fn confirm(&self, survey: &mut Survey, nudged: &Self) {
        let before = survey.faults.len();
        survey.faults.retain_mut(|fault| {
            let again = nudged.fault_at(fault.pixel);
            let [in_colour, in_alpha] = self.jump_near(fault.pixel, nudged);
            fault.colour = fault.colour.min(again.colour - 2.0 * in_colour);
            fault.alpha = fault.alpha.min(again.alpha - 2.0 * in_alpha);
            fault.error() > TOLERANCE
        });
        survey.left_out += before - survey.faults.len();
    }

    /// The most that the nudge changes the reference, in or next to a pixel.
    fn jump_near(&self, pixel: usize, nudged: &Self) -> [f32; 2] {
        let mut most = [0.0f32; 2];
        for at in self.neighbourhood(pixel) {
            let [colour, alpha] = self.distance(self.sides[1][at], nudged.sides[1][at]);
            most = [most[0].max(colour), most[1].max(alpha)];
        }
        most
    }

    pub fn counts(&self, survey: &Survey) -> Counts {
        let count = |is: fn(&&Fault) -> bool| survey.faults.iter().filter(is).count();
        let off = count(|fault| fault.colour > TOLERANCE);
        // A large frame nearly always has a few edge pixels that fall the other way.
        let large = survey.faults.iter().filter(|fault| fault.error() > LARGE);
        let strays = large
            .filter(|fault| self.is_at_an_edge(fault.pixel))
            .take(survey.object / PIXELS_TO_A_STRAY);
        Counts {
            pixels: self.sides[0].len(),
            off,
            object: Some((survey.object, off)),
            alpha_off: (self.compares_alpha).then(|| count(|fault| fault.alpha > TOLERANCE)),
            large: count(|fault| fault.error() > LARGE) - strays.count(),
        }
    }

    /// Whether the port has the colour that the reference has in a pixel next to this one.
    fn is_at_an_edge(&self, pixel: usize) -> bool {
        self.neighbourhood(pixel).any(|at| {
            let [colour, alpha] = self.distance(self.sides[0][pixel], self.sides[1][at]);
            colour.max(alpha) <= LARGE
        })
    }

    /// A pixel and the eight round it.
    fn neighbourhood(&self, pixel: usize) -> impl Iterator<Item = usize> {
        let (width, height) = (self.width, self.sides[1].len() / self.width);
        let round = |at: usize, end: usize| at.saturating_sub(1)..end.min(at + 2);
        let rows = round(pixel / width, height);
        rows.flat_map(move |y| round(pixel % width, width).map(move |x| y * width + x))
    }
}

/// Rounding grows with a number, so far outside 0 to 1 a level is too little.
fn is_in_proportion(ours: f32, theirs: f32) -> bool {
    ours == theirs || (ours - theirs).abs() <= 0.01 * ours.abs().min(theirs.abs()).max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::compare::verdict::{Measure, Verdict};

    const SIDE: usize = 200;

    /// Each side is a grey level for a place, which `shift` moves.
    fn drawn(sides: [&dyn Fn(f32, f32) -> f32; 2], shift: f32) -> Shading {
        let sides = sides.map(|side| {
            let grey = |at: usize| side((at % SIDE) as f32 + shift, (at / SIDE) as f32 + shift);
            Vec::from_iter((0..SIDE * SIDE).map(|at| [grey(at), grey(at), grey(at), 1.0]))
        });
        Shading {
            sides,
            width: SIDE,
            compares_alpha: true,
        }
    }

    fn judged(sides: [&dyn Fn(f32, f32) -> f32; 2]) -> (bool, Survey) {
        let shading = drawn(sides, 0.0);
        let mut survey = shading.survey();
        for shift in [0.03, -0.03, 0.02] {
            shading.confirm(&mut survey, &drawn(sides, shift));
        }
        let verdict = Verdict::new(Measure::Strict, None);
        (
            verdict.strict_excess(&shading.counts(&survey)) <= 1.0,
            survey,
        )
    }

    fn ramp(x: f32, _: f32) -> f32 {
        x / SIDE as f32
    }

    #[test]
    fn a_large_error_in_a_few_pixels_fails_and_a_small_one_passes() {
        let spot = |x: f32, y: f32| f32::from((x - 50.0).hypot(y - 50.0) < 1.2);
        assert!(!judged([&|x, y| ramp(x, y) + 0.2 * spot(x, y), &ramp]).0);
        assert!(judged([&|x, y| ramp(x, y) + 0.01 * spot(x, y), &ramp]).0);
        assert!(!judged([&|x, y| ramp(x, y) + 0.01, &ramp]).0);
    }

    #[test]
    fn a_step_may_fall_either_way_but_may_not_move() {
        let step = |edge: f32| move |x: f32, _: f32| f32::from(x > edge);
        let (passes, survey) = judged([&step(99.9999), &step(100.0001)]);
        assert!(passes && survey.left_out == SIDE);
        assert!(!judged([&step(99.5), &step(100.5)]).0);
    }

    #[test]
    fn noise_that_hangs_on_the_last_bit_excuses_only_errors_of_its_own_size() {
        let noise = |x: f32, y: f32| 0.1 * (43758.5 * (12.9 * x + 78.2 * y).sin()).fract().abs();
        assert!(judged([&|x, y| noise(x + 1e-4, y), &noise]).0);
        assert!(!judged([&|x, y| noise(x + 1e-4, y) + 0.3, &noise]).0);
    }

    #[test]
    fn a_difference_outside_the_range_passes_and_is_counted() {
        let bright = |x, y| 4.0 * ramp(x, y) - 1.0;
        let (passes, survey) = judged([&|x, y| bright(x, y).clamp(0.0, 1.0), &bright]);
        assert!(passes && survey.beyond_range > SIDE * SIDE / 2);
        assert_eq!(
            judged([&|x, y| 1.002 * bright(x, y), &bright])
                .1
                .beyond_range,
            0
        );
    }

    #[test]
    fn a_nan_is_left_out_in_the_reference_and_is_a_fault_in_the_port() {
        let root = |x, y| (ramp(x, y) - 0.5).sqrt();
        let guarded = |x, y| root(x, y).max(0.3);
        assert!(
            judged([
                &|x, y| if root(x, y).is_nan() { 0.3 } else { root(x, y) },
                &root
            ])
            .0
        );
        assert!(!judged([&|x, y| guarded(x, y) + 0.0 * root(x, y), &guarded]).0);
    }

    #[test]
    fn a_reference_that_is_white_throughout_is_flat() {
        assert!(judged([&ramp, &|x, y| 1.0 + ramp(x, y)]).1.gamut.is_flat());
        assert!(!judged([&ramp, &ramp]).1.gamut.is_flat());
    }
}
