//! The panel: controls on the left, and on the right what there is to study.

mod arrows;
mod comparison;
mod controls;
mod matrices;
mod steps;

use egui::{Align2, Color32, Context, RichText, Ui, Window, vec2};

use super::comparison::Mode;
use super::session::{Notice, Session};

const WIDTH: f32 = 236.0;
const MARGIN: f32 = 6.0;
/// In a window narrower than this, and beside a split, the panel starts folded so that the picture shows.
const ROOMY: f32 = 900.0;

const ACCENT: Color32 = Color32::from_rgb(255, 200, 80);
const ERROR: Color32 = Color32::from_rgb(255, 125, 110);

#[derive(Default)]
pub struct Panel {
    matrices: matrices::Matrices,
    typed_path: String,
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let context = &ui.ctx().clone();
        if session.show_panel {
            arrows::show(context, session);
            let is_split = session
                .comparison
                .as_ref()
                .is_some_and(|comparison| comparison.mode == Mode::Split);
            let has_room = context.content_rect().width() >= ROOMY && !is_split;
            side(context, "Scene", Align2::LEFT_TOP, has_room, |ui| {
                controls::show(ui, session, &mut self.typed_path)
            });
            if let Some(comparison) = &mut session.comparison {
                side(context, "Comparison", Align2::RIGHT_TOP, has_room, |ui| {
                    comparison::show(ui, comparison)
                });
                comparison::annotate(context, comparison);
            } else if session.probe.is_some() {
                side(context, "Probe", Align2::RIGHT_TOP, true, |ui| {
                    steps::show(
                        ui,
                        &mut session.probe,
                        session
                            .renderer
                            .assets
                            .data
                            .environment
                            .as_ref()
                            .map(|sky| &sky.colours),
                    )
                });
            } else {
                side(context, "Matrices", Align2::RIGHT_TOP, has_room, |ui| {
                    self.matrices
                        .show(ui, &mut session.setup.scene, session.size)
                });
            }
        }
        notice(context, session);
        session
            .to_copy
            .take()
            .into_iter()
            .for_each(|text| context.copy_text(text));
    }
}

fn side(
    context: &Context,
    title: &str,
    corner: Align2,
    is_open: bool,
    contents: impl FnOnce(&mut Ui),
) {
    let room = context.content_rect().height() - 60.0;
    let window =
        Window::new(RichText::new(title).size(14.0)).anchor(corner, -MARGIN * corner.to_sign());
    // Folding is remembered apart for a window with room and one without.
    window
        .id(egui::Id::unique((title, is_open)))
        .default_open(is_open)
        .resizable(false)
        .default_width(WIDTH)
        .show(context, |ui| {
            ui.set_width(WIDTH);
            ui.style_mut()
                .visuals
                .widgets
                .noninteractive
                .fg_stroke
                .color = Color32::from_gray(190);
            egui::ScrollArea::vertical()
                .max_height(room)
                .min_scrolled_height(room)
                .show(ui, contents);
        });
}

fn notice(context: &Context, session: &mut Session) {
    let text = match (&session.notice, &session.loading) {
        (_, Some(_)) if session.show_panel => RichText::new("Loading…"),
        (Some(Notice::Note(text)), _) if session.show_panel => {
            RichText::new(text).color(Color32::WHITE)
        }
        (Some(Notice::Error(text)), _) => {
            RichText::new(text.lines().take(12).collect::<Vec<_>>().join("\n"))
                .monospace()
                .color(ERROR)
        }
        _ => return,
    };
    let width = context.content_rect().width();
    let between_sides = if width >= ROOMY {
        width - 2.0 * WIDTH - 80.0
    } else {
        width - 40.0
    };
    egui::Area::new(egui::Id::unique("notice"))
        .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -MARGIN))
        .show(context, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_max_width(between_sides.max(40.0));
                if ui
                    .add(egui::Label::new(text).wrap().sense(egui::Sense::click()))
                    .on_hover_text("Click to dismiss")
                    .clicked()
                {
                    session.notice = None;
                }
            });
        });
}

/// Text that stays readable on any picture.
fn caption(
    painter: &egui::Painter,
    place: egui::Pos2,
    anchor: Align2,
    text: &str,
    colour: Color32,
) {
    let galley = painter.layout_no_wrap(text.into(), egui::FontId::proportional(15.0), colour);
    let bounds = anchor.anchor_size(place, galley.size());
    painter.rect_filled(
        bounds.expand2(vec2(4.0, 1.0)),
        3.0,
        Color32::from_black_alpha(190),
    );
    painter.galley(bounds.min, galley, colour);
}

/// A number in a fixed width, with no sign on what rounds to zero.
fn cell(number: f32) -> String {
    let decimals = if number.abs() < 99.9995 { 3 } else { 1 };
    format!(
        "{:>7.decimals$}",
        if number.abs() < 5e-4 { 0.0 } else { number }
    )
}
