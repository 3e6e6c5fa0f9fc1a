//! Both sides of a comparison in one window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use image::buffer::ConvertBuffer;
use image::{Rgb, RgbImage};

use super::{Mailbox, Message};
use crate::gl::{Gl, Texture};
use crate::scene::{Scene, Size};
use crate::texture;
use crate::tools::compare::metrics::Difference;
use crate::tools::compare::{OtherSide, Pictures, Plan};
use crate::tools::render::Renderer;

const FLICKER_MILLIS: u128 = 500;
const DIVIDER: Rgb<u8> = Rgb([255; 3]);
/// How near to the divider a press takes hold of it, in the window's pixels.
const GRIP: f32 = 14.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Wipe,
    Split,
    Flicker,
    HeatMap,
}

pub const MODES: [(Mode, &str); 4] = [
    (Mode::Wipe, "wipe"),
    (Mode::Split, "split"),
    (Mode::Flicker, "flicker"),
    (Mode::HeatMap, "heat map"),
];

pub struct Comparison {
    pub plan: Plan,
    pub other_side: OtherSide,
    pub mode: Mode,
    /// The port's picture, then the reference's.
    pub sides: [RgbImage; 2],
    latest: Option<Arc<Pictures>>,
    /// FLIP is slow, so this is measured on another thread and may lag behind `sides`.
    pub difference: Option<Difference>,
    measuring: Option<Arc<Pictures>>,
    /// A share of the width.
    divider: f32,
    /// Where the picture's top left corner is in the window, and how much it is enlarged.
    placement: ([f32; 2], f32),
    composed: Option<(Mode, u32)>,
    /// What is shown, and the same for the GPU.
    pub picture: Option<(RgbImage, Texture)>,
    started: Instant,
    mailbox: Mailbox,
}

impl Comparison {
    pub fn new(plan: Plan, other_side: OtherSide, mailbox: Mailbox) -> Self {
        Self {
            plan,
            other_side,
            mode: Mode::Wipe,
            sides: Default::default(),
            latest: None,
            difference: None,
            measuring: None,
            divider: 0.5,
            placement: ([0.0; 2], 1.0),
            composed: None,
            picture: None,
            started: Instant::now(),
            mailbox,
        }
    }

    pub fn update(&mut self, port: &mut Renderer, scene: &Scene, size: Size) -> Result<()> {
        let pictures = self.other_side.pictures(port, scene, size)?;
        (self.sides, self.composed) = (pictures.colours(), None);
        self.latest = Some(Arc::new(pictures));
        self.measure();
        Ok(())
    }

    /// Starts on the latest pictures, unless earlier ones are still being measured.
    fn measure(&mut self) {
        if self.measuring.is_none()
            && let Some(pictures) = self.latest.take()
        {
            self.measuring = Some(pictures.clone());
            let mailbox = self.mailbox.clone();
            std::thread::spawn(move || {
                mailbox
                    .send_event(Message::Measured(pictures.difference()))
                    .is_ok()
            });
        }
    }

    pub fn measured(&mut self, difference: Result<Difference>) -> Result<()> {
        self.measuring = None;
        self.measure();
        (self.difference, self.composed) = (Some(difference?), None);
        Ok(())
    }

    pub fn next_mode(&mut self) {
        self.mode = MODES[(self.mode as usize + 1) % MODES.len()].0;
    }

    /// The first column that shows the reference. A flicker is a wipe from end to end.
    pub fn boundary(&self) -> u32 {
        let width = self.sides[0].width();
        match self.mode {
            Mode::Wipe => (self.divider * width as f32) as u32,
            Mode::Split | Mode::HeatMap => width / 2,
            Mode::Flicker => {
                [width, 0][(self.started.elapsed().as_millis() / FLICKER_MILLIS % 2) as usize]
            }
        }
    }

    pub fn next_change(&self) -> Option<Duration> {
        let left = FLICKER_MILLIS - self.started.elapsed().as_millis() % FLICKER_MILLIS;
        (self.mode == Mode::Flicker).then(|| Duration::from_millis(left as u64))
    }

    pub fn is_stale(&self) -> bool {
        self.composed != Some((self.mode, self.boundary()))
    }

    /// The column of the two sides that a column of the composed picture shows. A split shows the
    /// middle half of each.
    fn source_column(&self, x: u32) -> u32 {
        let width = self.sides[0].width();
        match self.mode {
            Mode::Split if x < width / 2 => x + width / 4,
            Mode::Split => x - width / 2 + width / 4,
            _ => x,
        }
    }

    pub fn compose(&mut self, gl: &Gl) -> Result<()> {
        if !self.is_stale() {
            return Ok(());
        }
        let (boundary, (width, height)) = (self.boundary(), self.sides[0].dimensions());
        let heat_map = self
            .difference
            .as_ref()
            .map(|difference| &difference.heat_map);
        let picture = RgbImage::from_fn(width, height, |x, y| match self.mode {
            Mode::HeatMap => heat_map
                .and_then(|map| map.get_pixel_checked(x, y))
                .copied()
                .unwrap_or(Rgb([0; 3])),
            Mode::Wipe | Mode::Split if x == boundary => DIVIDER,
            _ => self.sides[usize::from(x >= boundary)][(self.source_column(x), y)],
        });
        let uploaded = Texture::flat(gl, &texture::Mipmap::without_mips(picture.convert()))?;
        self.picture = Some((picture, uploaded));
        self.composed = Some((self.mode, boundary));
        Ok(())
    }

    /// Centres the picture in the window, enlarged by a whole factor, and returns its rectangle.
    pub fn place_in(&mut self, window: Size) -> [i32; 4] {
        let (width, height) = self.sides[0].dimensions();
        let factor = (window.width / width)
            .min(window.height / height)
            .clamp(1, 2);
        let [spare_across, spare_down] = [(window.width, width), (window.height, height)]
            .map(|(room, side)| room as i32 - (factor * side) as i32);
        let (left, bottom) = (spare_across / 2, spare_down / 2);
        self.placement = ([left as f32, (spare_down - bottom) as f32], factor as f32);
        [
            left,
            bottom,
            (factor * width) as i32,
            (factor * height) as i32,
        ]
    }

    /// Where a column's top is in the window.
    pub fn in_window(&self, x: u32) -> [f32; 2] {
        let ([left, top], factor) = self.placement;
        [left + factor * x as f32, top]
    }

    /// The pixel of the two sides that lies under a place in the window.
    pub fn pixel_under(&self, [x, y]: [f32; 2]) -> Option<[u32; 2]> {
        let (([left, top], factor), (width, height)) = (self.placement, self.sides[0].dimensions());
        let (x, y) = ((x - left) / factor, (y - top) / factor);
        let is_inside = (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y);
        is_inside.then(|| [self.source_column(x as u32), y as u32])
    }

    pub fn is_on_divider(&self, [x, _]: [f32; 2]) -> bool {
        self.mode == Mode::Wipe && (x - self.in_window(self.boundary())[0]).abs() < GRIP
    }

    pub fn move_divider(&mut self, [x, _]: [f32; 2]) {
        let [left, right] = [0, self.sides[0].width()].map(|column| self.in_window(column)[0]);
        self.divider = ((x - left) / (right - left)).clamp(0.0, 1.0);
    }
}
