//! Text on pictures, in the panel's own font.

use egui::epaint::FontColorTransferFunction;
use egui::epaint::text::{Fonts, TextOptions};
use egui::{Color32, FontDefinitions, FontId, pos2};
use image::{Pixel, Rgba, RgbaImage};

/// A line of the font is this many times as tall as its nominal size.
const LINE_HEIGHT: f32 = 1.164;

/// Writes one line, `height` pixels tall, centred on `[x, y]`.
pub fn write(picture: &mut RgbaImage, text: &str, [x, y]: [f32; 2], height: f32, ink: [u8; 3]) {
    let options = TextOptions {
        color_transfer_function: FontColorTransferFunction::Off,
        ..TextOptions::default()
    };
    let mut fonts = Fonts::new(options, FontDefinitions::default());
    let font = FontId::monospace(height / LINE_HEIGHT);
    let mut fonts = fonts.with_pixels_per_point(1.0);
    let line = fonts.layout_no_wrap(text.into(), font, Color32::WHITE);
    // Laying the text out has drawn its glyphs into an atlas, from which they are copied.
    let atlas = fonts.image();
    let origin = pos2(x, y) - line.size() / 2.0;
    for row in &line.rows {
        for glyph in &row.glyphs {
            let cell = glyph.uv_rect;
            let corner = (origin + row.pos.to_vec2() + glyph.pos.to_vec2() + cell.offset).round();
            for (y, v) in (corner.y as i64..).zip(cell.min[1]..cell.max[1]) {
                for (x, u) in (corner.x as i64..).zip(cell.min[0]..cell.max[0]) {
                    let coverage = atlas[(u.into(), v.into())].a();
                    if let Some(pixel) = picture.get_pixel_mut_checked(x as u32, y as u32) {
                        pixel.blend(&Rgba([ink[0], ink[1], ink[2], coverage]));
                    }
                }
            }
        }
    }
}

#[test]
fn text_is_centred_and_may_run_off_the_picture() {
    let mut picture = RgbaImage::from_pixel(100, 40, Rgba([0, 0, 0, 255]));
    write(&mut picture, "HHH", [50.0, 20.0], 20.0, [255; 3]);
    let inked = picture.enumerate_pixels().filter(|(.., it)| it[0] > 128);
    let (columns, rows): (Vec<_>, Vec<_>) = inked.map(|(x, y, _)| (x, y)).unzip();
    for (places, middle) in [(columns, 50), (rows, 20)] {
        let mean = places.iter().sum::<u32>() / places.len() as u32;
        assert!(mean.abs_diff(middle) <= 2, "{mean}");
    }
    write(&mut picture, "天空 sky\n", [0.0, 0.0], 60.0, [255; 3]);
}
