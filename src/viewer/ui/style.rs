//! The sizes, colours and small widgets that the panels share.

use egui::{Align2, Color32, ComboBox, FontId, Painter, Pos2, Ui, vec2};

/// Of a panel's contents, in points.
pub const WIDTH: f32 = 236.0;
pub const ACCENT: Color32 = Color32::from_rgb(255, 200, 80);
pub const ERROR: Color32 = Color32::from_rgb(255, 125, 110);
pub const TEXT: Color32 = Color32::from_gray(190);

pub fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Text that stays readable on any picture. It wraps at `width`.
pub fn caption(painter: &Painter, place: Pos2, anchor: Align2, text: &str, width: f32) {
    let font = FontId::proportional(14.0);
    let galley = painter.layout(text.into(), font, Color32::WHITE, width);
    let bounds = anchor.anchor_size(place, galley.size());
    let backing = bounds.expand2(vec2(4.0, 1.0));
    painter.rect_filled(backing, 3.0, Color32::from_black_alpha(190));
    painter.galley(bounds.min, galley, Color32::WHITE);
}

/// A number in a fixed width, with no sign on what rounds to zero.
pub fn cell(number: f32) -> String {
    let decimals = if number.abs() < 99.9995 { 3 } else { 1 };
    let number = if number.abs() < 5e-4 { 0.0 } else { number };
    format!("{number:>7.decimals$}")
}

/// A row of a grid: a label and a list. `options` is called only while the list is open.
pub fn choice<T>(
    ui: &mut Ui,
    label: &str,
    current: &str,
    options: impl FnOnce() -> Vec<(&'static str, T)>,
) -> Option<T> {
    ui.label(label);
    let list = ComboBox::from_id_salt(label).selected_text(current);
    let list = list.width(150.0).height(400.0).truncate();
    let mut picked = None;
    list.show_ui(ui, |ui| {
        for (name, option) in options() {
            if ui.selectable_label(name == current, name).clicked() {
                picked = Some(option);
            }
        }
    });
    ui.end_row();
    picked
}
