//! The probe's steps, and the unfolded cube that shows where its rays land.

use egui::{Align2, Color32, FontId, Rect, RichText, Sense, Stroke, TextureHandle, Ui, pos2, vec2};
use envbump::math::Face;

use super::{ERROR, WIDTH, arrows, cell};
use crate::texture::{CubeMap, Mipmap};
use crate::tools::explain::{Lookup, Step};
use crate::tools::pictures::layout::Layout;
use crate::viewer::probe::Probe;

pub fn show(ui: &mut Ui, slot: &mut Option<Probe>, environment: Option<&CubeMap>) {
    let Some(probe) = slot
        .as_mut()
        .filter(|_| !ui.button("Back to the matrices").clicked())
    else {
        *slot = None;
        return;
    };
    let explanation = match &probe.explanation {
        Ok(explanation) => explanation,
        Err(error) => return drop(ui.colored_label(ERROR, format!("{error:#}"))),
    };
    ui.label(RichText::new(&explanation.title).color(Color32::WHITE));
    if explanation.point.is_some() {
        ui.weak("Drag to see the arrows from the side.");
    }
    if let Some(cube) = environment {
        let faces = probe
            .thumbnails
            .get_or_insert_with(|| cube.faces.each_ref().map(|face| thumbnail(ui, face)));
        unfolded(ui, faces, &explanation.lookups);
    }
    explanation
        .steps
        .last()
        .into_iter()
        .for_each(|colour| swatch(ui, colour));
    for step in &explanation.steps {
        ui.separator();
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(RichText::new(step.name).color(arrows::colour_of(step.name)));
        ui.label(&*step.formula);
        numbers(ui, "CPU", &step.value);
        step.gpu.iter().for_each(|gpu| numbers(ui, "GPU", gpu));
    }
}

fn numbers(ui: &mut Ui, source: &str, values: &[f32]) {
    let cells: String = values.iter().map(|&value| cell(value)).collect();
    ui.label(RichText::new(format!("{source} {cells}")).font(FontId::monospace(11.5)));
}

fn swatch(ui: &mut Ui, colour: &Step) {
    let [r, g, b] = [0, 1, 2].map(|channel| colour.value[channel] as u8);
    ui.horizontal(|ui| {
        egui::color_picker::show_color(ui, Color32::from_rgb(r, g, b), vec2(36.0, 16.0));
        ui.label(format!("{r}, {g}, {b}, by these steps:"));
    });
}

fn thumbnail(ui: &Ui, face: &Mipmap) -> TextureHandle {
    let mut small = face.clone();
    small.shrink_to(128);
    let picture = image::DynamicImage::from(small.picture()).into_rgb8();
    let picture = egui::ColorImage::from_rgb([picture.width() as usize; 2], &picture);
    ui.ctx()
        .load_texture("face", picture, egui::TextureOptions::LINEAR)
}

fn unfolded(ui: &mut Ui, faces: &[TextureHandle; 6], lookups: &[Lookup]) {
    let side = WIDTH / 4.0 - 2.0;
    let (area, painter) = ui.allocate_painter(vec2(4.0 * side, 3.0 * side), Sense::hover());
    let tile = |face: Face| {
        let [column, row] = Layout::Cross.cell(face).map(|cell| cell as f32 * side);
        Rect::from_min_size(area.rect.min + vec2(column, row), vec2(side, side))
    };
    for (face, picture) in Face::ALL.into_iter().zip(faces) {
        let is_hit = lookups.iter().any(|lookup| lookup.face == face);
        let tint = if is_hit {
            Color32::WHITE
        } else {
            Color32::from_gray(130)
        };
        painter.image(
            picture.id(),
            tile(face),
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            tint,
        );
        painter.text(
            tile(face).min + vec2(2.0, 1.0),
            Align2::LEFT_TOP,
            face,
            FontId::monospace(11.0),
            Color32::WHITE,
        );
    }
    for Lookup {
        ray,
        face,
        place: [s, t],
    } in lookups
    {
        painter.rect_stroke(
            tile(*face),
            0.0,
            Stroke::new(1.0, Color32::WHITE),
            egui::StrokeKind::Inside,
        );
        painter.circle(
            tile(*face).min + side * vec2(*s, *t),
            3.5,
            arrows::colour_of(ray),
            Stroke::new(1.5, Color32::BLACK),
        );
    }
}
