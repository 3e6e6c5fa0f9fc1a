//! From the window's events to actions.

use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{Key, NamedKey};

use super::Viewer;
use super::actions::{Action, KEYS};

/// A press that moves less than this many points is a click.
const CLICK_TRAVEL: f32 = 3.0;
const POINTS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct Pointer {
    /// In real pixels from the window's top left.
    position: [f32; 2],
    held: Option<Hold>,
}

enum Hold {
    Scene { travelled: f32 },
    Divider,
}

impl Viewer {
    pub(super) fn handle(&mut self, events: &ActiveEventLoop, event: &WindowEvent) {
        let response = self
            .overlay
            .as_mut()
            .map(|overlay| overlay.offer(event))
            .unwrap_or_default();
        let is_free = !response.consumed;
        let mut must_redraw = response.repaint && self.session.needs_overlay();
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput {
                event:
                    KeyEvent {
                        logical_key,
                        state: ElementState::Pressed,
                        ..
                    },
                is_synthetic: false,
                ..
            } if is_free => {
                if *logical_key == NamedKey::Escape {
                    events.exit();
                }
                self.press(logical_key);
                must_redraw = true;
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.move_pointer([position.x as f32, position.y as f32])
            }
            WindowEvent::MouseInput {
                button: MouseButton::Left,
                state: ElementState::Pressed,
                ..
            } if is_free => {
                let on_divider = self
                    .session
                    .comparison
                    .as_ref()
                    .is_some_and(|comparison| comparison.is_on_divider(self.pointer.position));
                self.pointer.held = Some(if on_divider {
                    Hold::Divider
                } else {
                    Hold::Scene { travelled: 0.0 }
                });
            }
            WindowEvent::MouseInput {
                button: MouseButton::Left,
                state: ElementState::Released,
                ..
            } => {
                if matches!(self.pointer.held.take(), Some(Hold::Scene { travelled }) if travelled < CLICK_TRAVEL)
                {
                    self.session
                        .act(Action::Probe(self.pointer.position.map(|at| at as u32)));
                }
            }
            WindowEvent::MouseWheel { delta, .. } if is_free => {
                self.session.act(Action::Zoom(match delta {
                    MouseScrollDelta::LineDelta(_, notches) => *notches,
                    MouseScrollDelta::PixelDelta(pixels) => {
                        pixels.y as f32 / self.pixels_per_point() / POINTS_PER_NOTCH
                    }
                }))
            }
            WindowEvent::DroppedFile(path) => {
                self.session.act(Action::Open(path.clone()));
                must_redraw = true;
            }
            WindowEvent::Resized(_)
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Occluded(false) => must_redraw = true,
            _ => {}
        }
        if must_redraw || self.session.is_stale() {
            self.request_redraw();
        }
    }

    fn pixels_per_point(&self) -> f32 {
        self.session.gl.window().scale_factor() as f32
    }

    fn press(&mut self, key: &Key) {
        let character = match key {
            Key::Named(NamedKey::ArrowRight | NamedKey::PageDown) => 'n',
            Key::Named(NamedKey::ArrowLeft | NamedKey::PageUp) => 'p',
            Key::Named(NamedKey::Tab) => 'h',
            key => key
                .to_text()
                .and_then(|text| text.chars().next())
                .unwrap_or_default(),
        };
        let ours = KEYS
            .iter()
            .find(|(key, ..)| *key == character)
            .map(|(_, action, _)| action.clone());
        // The digits follow the keyboard, where 0 comes tenth.
        let numbered = character
            .to_digit(10)
            .map(|digit| Action::Demo((digit as usize + 9) % 10));
        self.session
            .act(ours.or(numbered).unwrap_or(Action::DemoKey(character)));
    }

    fn move_pointer(&mut self, position: [f32; 2]) {
        let before = std::mem::replace(&mut self.pointer.position, position);
        let [right, down] =
            [0, 1].map(|axis| (position[axis] - before[axis]) / self.pixels_per_point());
        match (&mut self.pointer.held, &mut self.session.comparison) {
            (Some(Hold::Scene { travelled }), _) => {
                *travelled += right.hypot(down);
                self.session.act(Action::Drag([right, down]));
            }
            (Some(Hold::Divider), Some(comparison)) => comparison.move_divider(position),
            _ => {}
        }
    }
}
