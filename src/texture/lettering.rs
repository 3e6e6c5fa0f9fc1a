//! Text on pictures.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::{Pixel, Rgba, RgbaImage};

/// Writes one line, `height` pixels tall, centred on `[x, y]`.
pub fn write(picture: &mut RgbaImage, text: &str, [x, y]: [f32; 2], height: f32, ink: [u8; 3]) {
    let font =
        FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the font is embedded");
    let font = font.as_scaled(height);
    let advance = font.h_advance(font.glyph_id('0'));
    let left = x - advance * text.chars().count() as f32 / 2.0;
    let baseline = (y + (font.ascent() + font.descent()) / 2.0).round();
    for (column, character) in text.chars().enumerate() {
        let mut glyph = font.scaled_glyph(character);
        glyph.position = point(left + advance * column as f32, baseline);
        let Some(outline) = font.outline_glyph(glyph) else {
            continue;
        };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            let (x, y) = (
                x.wrapping_add_signed(corner.x as i32),
                y.wrapping_add_signed(corner.y as i32),
            );
            if let Some(pixel) = picture.get_pixel_mut_checked(x, y) {
                pixel.blend(&Rgba([ink[0], ink[1], ink[2], (255.0 * coverage) as u8]));
            }
        });
    }
}
