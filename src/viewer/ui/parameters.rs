//! A control for each parameter: the demo's, and the uniforms of the user's shaders.

use egui::{DragValue, Grid, Label, Slider, SliderClamping, Ui};

use crate::gl::{Scalar, UniformType};
use crate::host::state::Scene;
use crate::host::uniforms::canonical;
use crate::scene::Parameter;
use crate::scene::parameter::same_name;
use crate::viewer::session::Session;

/// A longer name gets a line of its own, above its numbers.
const SHORT_NAME: usize = 11;
const NAME_WIDTH: f32 = 78.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    Grid::new("parameters").show(ui, |ui| {
        for parameter in session.scene().demo.parameters() {
            ui.label(parameter.name).on_hover_text(parameter.meaning);
            let kind = UniformType::floats(1, parameter.default.len());
            control(ui, session, parameter, kind);
            ui.end_row();
        }
    });
    ui.horizontal_wrapped(|ui| switches(ui, &mut session.shown.setup.scene));
}

pub fn show_own(ui: &mut Ui, session: &mut Session) {
    for parameter in &session.scene().own_parameters.clone() {
        let kind = type_of(parameter, session);
        let name = |ui: &mut Ui| {
            ui.add(Label::new(parameter.name).truncate())
                .on_hover_text(format!("{kind} {}", parameter.name));
        };
        if parameter.name.len() > SHORT_NAME || kind.count() > 3 {
            name(ui);
            ui.indent(parameter.name, |ui| control(ui, session, parameter, kind));
        } else {
            ui.horizontal(|ui| {
                ui.scope(|ui| {
                    ui.set_width(NAME_WIDTH);
                    name(ui);
                });
                control(ui, session, parameter, kind);
            });
        }
    }
}

/// As the port declares it. A uniform of the other side alone goes by its count of numbers.
fn type_of(parameter: &Parameter, session: &Session) -> UniformType {
    let count = parameter.default.len();
    for uniform in &session.renderer.interface.uniforms {
        if same_name(canonical(&uniform.name), parameter.name) && uniform.kind.count() == count {
            return uniform.kind;
        }
    }
    let columns = if count.is_multiple_of(4) {
        4
    } else {
        count.min(3)
    };
    UniformType::floats(count / columns, columns)
}

/// A slider for one number, and otherwise a field for each, with a matrix row by row.
fn control(ui: &mut Ui, session: &mut Session, parameter: &Parameter, kind: UniformType) {
    let UniformType::Numbers {
        scalar, columns, ..
    } = kind
    else {
        return;
    };
    let mut value = session.scene().get(parameter).to_vec();
    let is_single = value.len() == 1;
    let mut has_changed = false;
    ui.vertical(|ui| {
        ui.spacing_mut().slider_width = 90.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        if value.len() > 3 {
            ui.spacing_mut().interact_size.x = 50.0;
        }
        for row in value.chunks_mut(columns) {
            ui.horizontal(|ui| {
                for number in row {
                    has_changed |= edit(ui, number, parameter, scalar, is_single);
                }
            });
        }
    });
    if has_changed && let Err(cause) = session.shown.setup.set(parameter, &value) {
        session.note(format!("{}: {cause:#}", parameter.name));
    }
}

/// Says whether the user has changed the number.
fn edit(ui: &mut Ui, number: &mut f32, of: &Parameter, scalar: Scalar, is_single: bool) -> bool {
    let [low, high] = of.range;
    let response = if scalar == Scalar::Bool {
        let mut is_on = *number != 0.0;
        let response = ui.checkbox(&mut is_on, "");
        *number = f32::from(is_on);
        response
    } else if of.is_whole {
        // Its start says nothing of how far a count may go, so it gets no slider.
        let least = if scalar == Scalar::Uint { 0 } else { i32::MIN };
        let mut whole = *number as i32;
        let response = ui.add(
            DragValue::new(&mut whole)
                .speed(0.05)
                .range(least..=i32::MAX),
        );
        *number = whole as f32;
        response
    } else if is_single {
        let slider = Slider::new(number, low..=high).clamping(SliderClamping::Never);
        ui.add(slider.custom_formatter(|number, _| short(number)))
    } else {
        let field = DragValue::new(number).speed((high - low) / 300.0);
        ui.add(field.custom_formatter(|number, _| short(number)))
    };
    response.changed()
}

/// A number in about five characters, in which a small one does not look like zero.
fn short(number: f64) -> String {
    match number.abs() {
        ..1e-7 => "0.00".into(),
        0.000_95..0.045 => format!("{number:.3}"),
        0.045..99.5 => format!("{number:.2}"),
        99.5..99_999.5 => format!("{number:.0}"),
        _ => format!("{number:.0e}"),
    }
}

fn switches(ui: &mut Ui, scene: &mut Scene) {
    let switches = &mut scene.switches;
    ui.checkbox(&mut switches.wireframe, "wireframe");
    if scene.variant.is_corrected() {
        opposite_checkbox(ui, &mut switches.no_multisampling, "MSAA");
        opposite_checkbox(ui, &mut switches.no_seamless, "seamless");
    }
}

fn opposite_checkbox(ui: &mut Ui, is_off: &mut bool, label: &str) {
    let mut is_on = !*is_off;
    ui.checkbox(&mut is_on, label);
    *is_off = !is_on;
}
