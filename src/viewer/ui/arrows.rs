//! The probe's vectors, as labelled arrows in the scene.

use egui::{Align2, Color32, Context, LayerId, Pos2, Stroke, pos2};
use envbump::math::{Vec3, to_window};

use super::caption;
use crate::tools::explain::Explanation;
use crate::viewer::probe::Probe;
use crate::viewer::session::Session;

/// In the world's units.
const LENGTH: f32 = 0.6;

/// A step, its label and its colour.
const ARROWS: [(&str, &str, Color32); 13] = [
    ("incident", "I", Color32::from_rgb(255, 225, 90)),
    ("normal_world", "N", Color32::from_rgb(120, 170, 255)),
    ("reflected", "R", Color32::from_rgb(255, 130, 220)),
    ("refracted", "T", Color32::from_rgb(90, 235, 210)),
    ("lookup", "", Color32::from_rgb(90, 235, 210)),
    ("refracted_red", "", Color32::from_rgb(255, 95, 85)),
    ("refracted_blue", "", Color32::from_rgb(105, 135, 255)),
    ("refracted_green", "T", Color32::from_rgb(105, 230, 105)),
    ("tangent_world", "T", Color32::from_rgb(255, 95, 85)),
    ("binormal_world", "B", Color32::from_rgb(105, 230, 105)),
    ("to_light_world", "L", Color32::from_rgb(255, 225, 90)),
    ("to_eye_world", "V", Color32::from_rgb(235, 235, 235)),
    ("bump_world", "N'", Color32::from_rgb(255, 130, 220)),
];

pub fn colour_of(step: &str) -> Color32 {
    ARROWS
        .iter()
        .find(|(name, ..)| *name == step)
        .map_or(Color32::WHITE, |&(.., colour)| colour)
}

pub fn show(context: &Context, session: &Session) {
    let Some(Probe {
        explanation: Ok(explanation @ Explanation { point: Some(_), .. }),
        ..
    }) = &session.probe
    else {
        return;
    };
    let (scene, size) = (&session.setup.scene, session.size);
    let camera = scene.camera(size);
    let to_clip = camera.projection() * camera.view();
    let project = |point: Vec3| {
        let clip = to_clip * point.extend(1.0);
        let Vec3 { x, y, .. } = to_window(clip, size.width as f32, size.height as f32);
        (clip[3] > 0.0).then(|| pos2(x, y) / context.pixels_per_point())
    };
    let Some(position) = explanation.vector("position_world") else {
        return;
    };
    let Some(start) = project(position) else {
        return;
    };

    let painter = context.layer_painter(LayerId::background());
    for (name, label, colour) in ARROWS {
        let Some(direction) = explanation
            .vector(name)
            .filter(|&direction| direction != Vec3::ZERO)
        else {
            continue;
        };
        // The incident ray arrives at the point. All the others leave it.
        let arrives = name == "incident";
        let Some(end) =
            project(position + if arrives { -LENGTH } else { LENGTH } * direction.unit())
        else {
            continue;
        };
        let [tail, tip] = if arrives { [end, start] } else { [start, end] };
        for stroke in [
            Stroke::new(5.0, Color32::from_black_alpha(170)),
            Stroke::new(2.5, colour),
        ] {
            painter.extend(arrow(tail, tip).map(|line| egui::Shape::line_segment(line, stroke)));
        }
        if !label.is_empty() {
            let outward = if end.distance(start) > 4.0 {
                (end - start).normalized()
            } else {
                egui::Vec2::DOWN
            };
            caption(
                &painter,
                end + 15.0 * outward,
                Align2::CENTER_CENTER,
                label,
                colour,
            );
        }
    }
    painter.circle(start, 3.5, Color32::WHITE, Stroke::new(1.0, Color32::BLACK));
}

/// A shaft and two barbs.
fn arrow(tail: Pos2, tip: Pos2) -> [[Pos2; 2]; 3] {
    let back = (tail - tip).normalized() * tail.distance(tip).min(12.0);
    [
        [tail, tip],
        [tip + back + 0.45 * back.rot90(), tip],
        [tip + back - 0.45 * back.rot90(), tip],
    ]
}
