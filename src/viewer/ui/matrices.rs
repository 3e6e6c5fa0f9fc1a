//! The live matrices. An entry lights up when it changes, and fades.

use egui::text::LayoutJob;
use egui::{Color32, FontId, RichText, TextFormat, Ui};
use envbump::math::{rotate, translate};

use super::{ACCENT, cell};
use crate::scene::turntable::{AXIS, SPIN, TRANSLATE};
use crate::scene::{Scene, Size};

const GLOW_SECONDS: f64 = 1.2;
const PLAIN: Color32 = Color32::from_gray(190);

#[derive(Default)]
pub struct Matrices {
    /// Each entry as it was last shown, and when it changed to that.
    entries: [[Option<(String, f64)>; 16]; 6],
}

impl Matrices {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, size: Size) {
        let camera = scene.camera(size);
        let order = if scene.switches.swap_order {
            "rotate · translate"
        } else {
            "translate · rotate"
        };
        let matrices = [
            (
                "rotate",
                "by spin, about axis",
                rotate(scene.number(&SPIN), scene.vector(&AXIS)),
            ),
            ("translate", "", translate(scene.vector(&TRANSLATE))),
            ("model", &format!("= {order}"), scene.model()),
            ("view", "from the eye", camera.view()),
            ("projection", "", camera.projection()),
            (
                "product",
                "= projection · view · model",
                camera.projection() * (camera.view() * scene.model()),
            ),
        ];
        if scene.demo.takes_mesh() {
            ui.checkbox(&mut scene.switches.swap_order, "swap rotate and translate")
                .on_hover_text("The matrix on the right acts first. Give both spin and translate a value to see the difference.");
        }

        let now = ui.input(|input| input.time);
        for ((name, remark, matrix), entries) in matrices.into_iter().zip(&mut self.entries) {
            ui.horizontal(|ui| {
                (
                    ui.label(RichText::new(name).color(Color32::WHITE)),
                    ui.weak(remark),
                )
            });
            let mut grid = LayoutJob::default();
            for (index, (&number, entry)) in
                matrix.rows.as_flattened().iter().zip(entries).enumerate()
            {
                let text = cell(number);
                let (shown, changed_at) = entry.get_or_insert((text.clone(), f64::NEG_INFINITY));
                if *shown != text {
                    (*shown, *changed_at) = (text, now);
                }
                let glow = (1.0 - (now - *changed_at) / GLOW_SECONDS).max(0.0) as f32;
                if glow > 0.0 {
                    ui.ctx().request_repaint();
                }
                let plain = TextFormat::simple(FontId::monospace(12.0), PLAIN);
                grid.append(
                    if index > 0 && index % 4 == 0 {
                        "\n "
                    } else {
                        " "
                    },
                    0.0,
                    plain.clone(),
                );
                let lit = TextFormat {
                    color: PLAIN.lerp_to_gamma(ACCENT, glow),
                    background: ACCENT.gamma_multiply(0.25 * glow),
                    ..plain
                };
                grid.append(shown, 0.0, lit);
            }
            ui.add(egui::Label::new(grid).extend());
            ui.add_space(4.0);
        }
    }
}
