//! The demo, its assets, its sliders and its keys.

use std::path::PathBuf;

use egui::{
    Button, CollapsingHeader, ComboBox, DragValue, Grid, RichText, Slider, SliderClamping,
    TextEdit, Ui,
};

use crate::demos::DEMOS;
use crate::scene::{Parameter, Scene};
use crate::texture::normal_map::Green;
use crate::tools::assets::{COLOUR_MAPS, NORMAL_MAPS};
use crate::tools::meshes;
use crate::tools::pictures::environment;
use crate::tools::setup::Setup;
use crate::tools::shaders::View;
use crate::viewer::actions::{Action, KEYS};
use crate::viewer::session::Session;

const CHOICE_WIDTH: f32 = 150.0;

pub fn show(ui: &mut Ui, session: &mut Session, typed_path: &mut String) {
    let mut actions = Vec::new();
    let is_free = !session.is_locked();
    ui.add_enabled_ui(is_free, |ui| {
        Grid::new("what").show(ui, |ui| what_is_shown(ui, session, &mut actions));
        ui.label(RichText::new(session.setup.scene.demo.summary).weak());
        CollapsingHeader::new("Parameters")
            .default_open(true)
            .show_unindented(ui, |ui| {
                let scene = &mut session.setup.scene;
                Grid::new("parameters").show(ui, |ui| {
                    for parameter in scene.parameters() {
                        sliders(ui, scene, &parameter);
                    }
                });
                switches(ui, scene);
            });
        CollapsingHeader::new("Assets")
            .default_open(true)
            .show_unindented(ui, |ui| {
                assets(ui, &session.setup, typed_path, &mut actions)
            });
    });
    CollapsingHeader::new("Keys").show_unindented(ui, |ui| keys(ui, &session.setup.scene));
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        let animate = if session.animator.is_running() {
            "Stop"
        } else {
            "Animate"
        };
        for (label, action) in [
            (animate, Action::Animate),
            ("Reset", Action::Reset),
            ("Copy command line", Action::CopyCommandLine),
        ] {
            let works = is_free || matches!(action, Action::CopyCommandLine);
            actions.extend(
                ui.add_enabled(works, Button::new(label))
                    .clicked()
                    .then_some(action),
            );
        }
    });
    let hint = match &session.comparison {
        None => "Drag to turn. Click the object to probe it.",
        Some(_) if is_free => "Drag to turn. M changes the mode.",
        Some(_) => "The other side is a finished picture, so the scene is locked.",
    };
    ui.weak(format!("{hint} H hides this panel."));
    actions.into_iter().for_each(|action| session.act(action));
}

/// A labelled row with a list to pick from.
fn choice<'a, T>(
    ui: &mut Ui,
    label: &str,
    current: &str,
    options: impl IntoIterator<Item = (&'a str, T)>,
) -> Option<T> {
    ui.label(label);
    let mut picked = None;
    ComboBox::from_id_salt(label)
        .selected_text(current)
        .width(CHOICE_WIDTH)
        .height(400.0)
        .truncate()
        .show_ui(ui, |ui| {
            for (name, option) in options {
                if ui.selectable_label(name == current, name).clicked() {
                    picked = Some(option);
                }
            }
        });
    ui.end_row();
    picked
}

fn what_is_shown(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let Scene { demo, variant, .. } = session.setup.scene;
    let is_offered = |number: &usize| session.comparison.is_none() || DEMOS[*number] == demo;
    let demos = (0..DEMOS.len())
        .filter(is_offered)
        .map(|number| (DEMOS[number].name, Action::Demo(number)));
    actions.extend(choice(ui, "demo", demo.name, demos));
    actions.extend(choice(
        ui,
        "variant",
        variant.name,
        demo.variants
            .iter()
            .map(|each| (each.name, Action::Variant(each))),
    ));
    // The shaders are only searched for their views while the list is open.
    let views =
        std::iter::once_with(|| View::offered(&session.renderer.shaders, &session.setup.needs()))
            .flatten()
            .map(|view| (view.name, Some(view)));
    let current = session.setup.view.map_or("colour", |view| view.name);
    actions.extend(
        choice(
            ui,
            "view",
            current,
            [("colour", None)].into_iter().chain(views),
        )
        .map(Action::View),
    );
}

fn sliders(ui: &mut Ui, scene: &mut Scene, parameter: &Parameter) {
    let ([low, high], mut value) = (parameter.range, scene.get(parameter).to_vec());
    ui.label(parameter.name).on_hover_text(parameter.meaning);
    let has_changed = ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = 90.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        match &mut value[..] {
            [number] => ui
                .add(
                    Slider::new(number, low..=high)
                        .clamping(SliderClamping::Never)
                        .max_decimals(2),
                )
                .changed(),
            numbers => numbers.iter_mut().fold(false, |changed, number| {
                changed
                    | ui.add(
                        DragValue::new(number)
                            .speed((high - low) / 300.0)
                            .fixed_decimals(2),
                    )
                    .changed()
            }),
        }
    });
    if has_changed.inner && value.iter().all(|number| number.is_finite()) {
        scene.set(parameter, &value);
    }
    ui.end_row();
}

fn switches(ui: &mut Ui, scene: &mut Scene) {
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut scene.switches.wireframe, "wireframe");
        let switches = &mut scene.switches;
        let corrections = [
            (&mut switches.no_multisampling, "MSAA"),
            (&mut switches.no_seamless, "seamless"),
        ];
        for (is_off, label) in corrections
            .into_iter()
            .filter(|_| scene.variant.is_corrected())
        {
            *is_off ^= ui.checkbox(&mut !*is_off, label).changed();
        }
    });
}

fn assets(ui: &mut Ui, setup: &Setup, typed_path: &mut String, actions: &mut Vec<Action>) {
    let (demo, mut sources) = (setup.scene.demo, setup.sources.clone());
    Grid::new("assets").show(ui, |ui| {
        let rows: [(_, _, &[_], _); 4] = [
            (
                "mesh",
                &mut sources.mesh,
                &meshes::BUILT_IN,
                demo.takes_mesh(),
            ),
            (
                "sky",
                &mut sources.env,
                &environment::BUILT_IN,
                demo.has_sky(),
            ),
            (
                "colour",
                &mut sources.texture,
                &COLOUR_MAPS,
                demo.needs.colour_map.is_some(),
            ),
            (
                "normals",
                &mut sources.normal_map,
                &NORMAL_MAPS,
                demo.needs.normal_map,
            ),
        ];
        for (label, source, built_ins, _) in rows.into_iter().filter(|&(.., is_used)| is_used) {
            let current = source
                .as_ref()
                .and_then(|path| path.file_name())
                .map_or("default".into(), |name| name.to_string_lossy());
            let options = built_ins
                .iter()
                .map(|&name| (name, Some(PathBuf::from(name))));
            if let Some(picked) = choice(
                ui,
                label,
                &current,
                [("default", None)].into_iter().chain(options),
            ) {
                *source = picked;
            }
        }
    });
    if sources.normal_map != setup.sources.normal_map {
        sources.height_map = None;
    }
    ui.horizontal(|ui| {
        if demo.has_sky() {
            ui.checkbox(&mut sources.mirror_env, "mirror the sky");
        }
        let mut is_down = sources.green == Green::Down;
        if demo.needs.normal_map && ui.checkbox(&mut is_down, "green is down").changed() {
            sources.green = if is_down { Green::Down } else { Green::Up };
        }
    });
    if sources != setup.sources {
        actions.push(Action::Sources(sources.into()));
    }
    let field = ui.add(TextEdit::singleline(typed_path).hint_text("Drop a file, or type its path"));
    if field.lost_focus()
        && ui.input(|input| input.key_pressed(egui::Key::Enter))
        && !typed_path.is_empty()
    {
        actions.push(Action::Open(std::mem::take(typed_path).trim().into()));
    }
}

fn keys(ui: &mut Ui, scene: &Scene) {
    let of_demo = scene.demo.keys.iter().map(|key| {
        (
            format!("{} {}", &key.up[..1], &key.down[..1]),
            key.parameter.name,
        )
    });
    let ours = KEYS.iter().map(|(key, _, meaning)| {
        (
            if *key == ' ' {
                "space".into()
            } else {
                key.to_string()
            },
            *meaning,
        )
    });
    Grid::new("keys").min_row_height(0.0).show(ui, |ui| {
        for (key, meaning) in of_demo.chain(ours).chain([("esc".into(), "quit")]) {
            ui.monospace(key);
            ui.label(meaning);
            ui.end_row();
        }
    });
}
