//! Runs egui on top of the finished picture.

use std::time::Duration;

use anyhow::{Result, anyhow};
use egui::{FontFamily, ViewportId};
use egui_winit::EventResponse;
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::{Key, NamedKey};

use super::session::Session;
use super::ui;
use crate::gl::Gl;

pub struct Overlay {
    input: egui_winit::State,
    painter: egui_glow::Painter,
    panel: ui::Panel,
    gl: Gl,
}

impl Overlay {
    pub fn new(gl: &Gl) -> Result<Self> {
        let painter = egui_glow::Painter::new(gl.api().clone(), "", None, false)
            .map_err(|error| anyhow!("cannot start the panel: {error}"))?;
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        // Shadows would darken the picture beside the panel.
        context.global_style_mut(|style| {
            (style.visuals.window_shadow, style.visuals.popup_shadow) =
                (egui::Shadow::NONE, egui::Shadow::NONE)
        });
        // Only the monospaced font has all the signs that the formulas use.
        let mut fonts = egui::FontDefinitions::default();
        let monospaced = fonts.families[&FontFamily::Monospace].clone();
        fonts
            .families
            .entry(FontFamily::Proportional)
            .or_default()
            .extend(monospaced);
        context.set_fonts(fonts);

        let (window, texture_side) = (gl.window(), Some(painter.max_texture_side()));
        let input = egui_winit::State::new(
            context,
            ViewportId::ROOT,
            window,
            Some(window.scale_factor() as f32),
            None,
            texture_side,
        );
        Ok(Self {
            input,
            painter,
            panel: ui::Panel::default(),
            gl: gl.clone(),
        })
    }

    /// Lets the panel see an event first.
    pub fn offer(&mut self, event: &WindowEvent) -> EventResponse {
        match event {
            // Tab would put the focus on a widget, which would then take all the keys.
            WindowEvent::KeyboardInput {
                event:
                    KeyEvent {
                        logical_key: Key::Named(NamedKey::Tab),
                        ..
                    },
                ..
            } => EventResponse::default(),
            event => self.input.on_window_event(self.gl.window(), event),
        }
    }

    /// Paints into the window, and says how soon egui wants to paint again.
    pub fn paint(&mut self, session: &mut Session) -> Option<Duration> {
        let (window, context) = (self.gl.window(), self.input.egui_ctx().clone());
        let mut output = context.run_ui(self.input.take_egui_input(window), |ui| {
            self.panel.show(ui, session)
        });
        self.input
            .handle_platform_output(window, output.platform_output);
        let meshes = context.tessellate(output.shapes, output.pixels_per_point);
        self.gl.aim_at_window();
        self.painter.paint_and_update_textures(
            window.inner_size().into(),
            output.pixels_per_point,
            &meshes,
            &mut output.textures_delta,
        );
        output
            .viewport_output
            .get(&ViewportId::ROOT)
            .map(|viewport| viewport.repaint_delay)
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}
