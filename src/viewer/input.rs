//! From keys and the mouse to actions.

use winit::event::MouseScrollDelta;
use winit::keyboard::{Key, NamedKey};

use super::actions::{Action, KEYS};
use super::session::Session;

/// A press that moves less than this many points is a click.
const CLICK_TRAVEL: f32 = 3.0;
const POINTS_PER_NOTCH: f32 = 40.0;
/// How near to a comparison's divider a press takes hold of it, in points.
const GRIP: f32 = 14.0;

pub fn action_for(key: &Key) -> Action {
    let text = match key {
        Key::Named(NamedKey::ArrowRight | NamedKey::PageDown) => "n",
        Key::Named(NamedKey::ArrowLeft | NamedKey::PageUp) => "p",
        Key::Named(NamedKey::Tab) => "h",
        key => key.to_text().unwrap_or_default(),
    };
    let character = text.chars().next().unwrap_or_default();
    for (key, action, _) in KEYS {
        if key == character {
            return action;
        }
    }
    // The digits follow the keyboard, where 0 comes tenth.
    match "1234567890".find(character) {
        Some(number) => Action::Demo(number),
        None => Action::DemoKey(character),
    }
}

pub fn scroll(delta: &MouseScrollDelta, session: &mut Session) {
    let notches = match delta {
        MouseScrollDelta::LineDelta(_, notches) => *notches,
        MouseScrollDelta::PixelDelta(pixels) => {
            pixels.y as f32 / session.pixels_per_point() / POINTS_PER_NOTCH
        }
    };
    session.act(Action::Zoom(notches));
}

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

impl Pointer {
    pub fn press(&mut self, session: &Session) {
        self.held = Some(Hold::Scene { travelled: 0.0 });
        if let Some(comparison) = &session.comparison
            && let Some(column) = comparison.divider()
        {
            let [x, _] = session.placement().to_window([column as f32, 0.0]);
            if (self.position[0] - x).abs() < GRIP * session.pixels_per_point() {
                self.held = Some(Hold::Divider);
            }
        }
    }

    pub fn release(&mut self, session: &mut Session) {
        if let Some(Hold::Scene { travelled }) = self.held.take()
            && travelled < CLICK_TRAVEL
            && let Some(pixel) = session.placement().pixel_under(self.position, session.size)
        {
            session.act(Action::Probe(pixel));
        }
    }

    pub fn move_to(&mut self, position: [f32; 2], session: &mut Session) {
        let right = (position[0] - self.position[0]) / session.pixels_per_point();
        let down = (position[1] - self.position[1]) / session.pixels_per_point();
        self.position = position;
        match &mut self.held {
            Some(Hold::Scene { travelled }) => {
                *travelled += right.hypot(down);
                session.act(Action::Drag([right, down]));
            }
            Some(Hold::Divider) => {
                let placement = session.placement();
                if let Some(comparison) = &mut session.comparison {
                    comparison.move_divider((position[0] - placement.left) / placement.scale);
                }
            }
            None => {}
        }
    }
}
