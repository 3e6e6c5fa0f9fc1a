//! A comparison's figures, its labels and its magnifier.

use egui::{
    Align2, Color32, Context, Grid, LayerId, Rect, RichText, Sense, Stroke, StrokeKind, Ui, pos2,
    vec2,
};
use image::{Rgb, RgbImage};

use super::{ACCENT, ERROR, WIDTH, caption};
use crate::tools::compare::metrics;
use crate::viewer::comparison::{Comparison, MODES, Mode};

/// The magnifier shows this many pixels to each side of the one under the pointer.
const REACH: i32 = 5;

pub fn show(ui: &mut Ui, comparison: &mut Comparison) {
    ui.label(format!(
        "envbump against {}",
        comparison.plan.reference.label()
    ));
    ui.horizontal(|ui| {
        MODES
            .into_iter()
            .for_each(|(mode, name)| drop(ui.selectable_value(&mut comparison.mode, mode, name)))
    });
    if comparison.mode == Mode::HeatMap {
        scale(ui);
    }
    ui.separator();
    if let Some(difference) = &comparison.difference {
        let verdict = comparison.plan.verdict();
        let mut figures = verdict.lines(&difference.figures);
        let (_, flip) = figures.pop().unwrap_or_default();
        Grid::new("figures").show(ui, |ui| {
            for (name, value) in figures {
                ui.label(name);
                ui.monospace(value);
                ui.end_row();
            }
        });
        ui.label(format!("FLIP {flip}"));
        ui.colored_label(
            if verdict.passes(&difference.figures) {
                Color32::LIGHT_GREEN
            } else {
                ERROR
            },
            verdict.sentence(&difference.figures),
        );
        ui.separator();
    }

    let pointer = ui
        .ctx()
        .pointer_hover_pos()
        .map(|place| place * ui.ctx().pixels_per_point());
    let Some([x, y]) = pointer.and_then(|place| comparison.pixel_under(place.into())) else {
        return drop(ui.weak("Point at the picture to magnify it."));
    };
    ui.label(format!("Pixel {x},{y}"));
    ui.columns(2, |columns| {
        for ((ui, side), name) in columns
            .iter_mut()
            .zip(&comparison.sides)
            .zip(["envbump", "reference"])
        {
            magnify(ui, side, [x, y]);
            let Rgb([r, g, b]) = side[(x, y)];
            ui.label(name);
            ui.label(
                RichText::new(format!("{r:>3} {g:>3} {b:>3}"))
                    .monospace()
                    .color(Color32::WHITE),
            );
        }
    });
}

fn colour(Rgb([r, g, b]): Rgb<u8>) -> Color32 {
    Color32::from_rgb(r, g, b)
}

fn magnify(ui: &mut Ui, picture: &RgbImage, [x, y]: [u32; 2]) {
    const CELL: f32 = 10.0;
    let (area, painter) = ui.allocate_painter(
        egui::Vec2::splat(CELL * (2 * REACH + 1) as f32),
        Sense::hover(),
    );
    let cell = |right: i32, down: i32| {
        Rect::from_center_size(
            area.rect.center() + CELL * vec2(right as f32, down as f32),
            vec2(CELL, CELL),
        )
    };
    for (right, down) in
        (-REACH..=REACH).flat_map(|down| (-REACH..=REACH).map(move |right| (right, down)))
    {
        if let Some(&pixel) =
            picture.get_pixel_checked(x.wrapping_add_signed(right), y.wrapping_add_signed(down))
        {
            painter.rect_filled(cell(right, down), 0.0, colour(pixel));
        }
    }
    painter.rect_stroke(
        cell(0, 0),
        0.0,
        Stroke::new(1.0, ACCENT),
        StrokeKind::Outside,
    );
}

fn scale(ui: &mut Ui) {
    let (area, painter) = ui.allocate_painter(vec2(WIDTH, 10.0), Sense::hover());
    for step in 0..WIDTH as u32 {
        let stripe = Rect::from_min_size(area.rect.min + vec2(step as f32, 0.0), vec2(2.0, 10.0));
        painter.rect_filled(stripe, 0.0, colour(metrics::heat(step as f32 / WIDTH)));
    }
    ui.weak("FLIP, from 0 (alike) to 1");
}

/// Says on the picture which side is which.
pub fn annotate(context: &Context, comparison: &Comparison) {
    let painter = context.layer_painter(LayerId::background());
    let boundary = comparison.boundary();
    let [x, _] = comparison
        .in_window(boundary)
        .map(|pixels| pixels / context.pixels_per_point());
    let (middle, y) = (
        context.content_rect().center(),
        context.content_rect().bottom() - 60.0,
    );
    let label = |x, anchor, text| caption(&painter, pos2(x, y), anchor, text, Color32::WHITE);
    match comparison.mode {
        Mode::Flicker => label(
            middle.x,
            Align2::CENTER_CENTER,
            if boundary > 0 { "envbump" } else { "reference" },
        ),
        Mode::HeatMap => {}
        Mode::Wipe | Mode::Split => {
            label(x - 16.0, Align2::RIGHT_CENTER, "envbump");
            label(x + 16.0, Align2::LEFT_CENTER, "reference");
        }
    }
    if comparison.mode == Mode::Wipe {
        painter.circle(
            pos2(x, y),
            7.0,
            Color32::WHITE,
            Stroke::new(1.5, Color32::BLACK),
        );
    }
}
