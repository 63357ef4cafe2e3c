//! The control for one value.

use egui::{ComboBox, DragValue, Response, Ui, vec2};
use serde_json::Value;

use super::color::color_button;
use super::words::words;
use super::{falloff, particles};
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::names::NameKind;
use crate::model::parameter::Choice;
use crate::model::parameter::{Control, Parameter};

pub fn control(ui: &mut Ui, parameter: &Parameter, value: &mut Value, atmosphere: &Atmosphere) -> Response {
    let width = ui.available_width();
    match &parameter.control {
        Control::Switch => {
            let mut is_on = value.as_bool().unwrap_or_default();
            let response = ui.checkbox(&mut is_on, "");
            *value = is_on.into();
            response
        }
        Control::Whole | Control::Number => number(ui, parameter, value, width),
        Control::Numbers => {
            let parts = value.as_array_mut().map(Vec::as_mut_slice).unwrap_or_default();
            ui.spacing_mut().item_spacing.x = 2.0;
            let each = (width + 2.0) / parts.len() as f32 - 2.0;
            parts
                .iter_mut()
                .map(|part| number(ui, parameter, part, each))
                .reduce(|all, next| all | next)
                .unwrap_or_else(|| ui.response())
        }
        Control::Color => {
            let mut color = [0, 1, 2].map(|channel| value[channel].as_f64().unwrap_or_default() as f32);
            ui.spacing_mut().interact_size.x = width;
            let response = color_button(ui, &mut color);
            if response.changed() {
                *value = color.to_vec().into();
            }
            response
        }
        Control::Text => {
            let mut text = value.as_str().unwrap_or_default().to_owned();
            let response = ui.add(egui::TextEdit::singleline(&mut text).desired_width(f32::INFINITY));
            *value = text.into();
            response
        }
        Control::Choice(choices) => {
            choose(ui, value, choices, |value| value.as_str().map_or("Inherit".into(), words))
        }
        Control::Name { kind: NameKind::Particle, optional } => {
            let (response, chosen) =
                particles::picker(ui, width, value.as_str().unwrap_or_default(), atmosphere, *optional);
            chosen.into_iter().for_each(|name| *value = name.into());
            response
        }
        Control::Falloff => {
            let mut is_own = value.as_array().is_some_and(|keys| !keys.is_empty());
            let response = ui.checkbox(&mut is_own, "Own curve");
            if response.changed() {
                *value = serde_json::json!(if is_own { falloff::usual_keys() } else { Vec::new() });
            }
            response
        }
        Control::Name { kind, optional } => {
            let names = optional.then_some("").into_iter().chain(atmosphere.names(*kind));
            let choices: Vec<_> = names.map(|name| Choice::from(Value::from(name))).collect();
            choose(ui, value, &choices, |value| {
                value.as_str().filter(|name| !name.is_empty()).unwrap_or("None").into()
            })
        }
        Control::Curve => {
            let mut is_smooth = value["smooth"] == true;
            let response = ui
                .checkbox(&mut is_smooth, "Smooth")
                .on_hover_text("Ease between keys, instead of running straight.");
            value["smooth"] = is_smooth.into();
            response
        }
        Control::Group(_) | Control::Optional(..) | Control::List(..) => ui.response(),
    }
}

fn number(ui: &mut Ui, parameter: &Parameter, value: &mut Value, width: f32) -> Response {
    const DRAG_ACROSS_RANGE: f64 = 300.0;
    let (is_whole, (low, high)) = (matches!(parameter.control, Control::Whole), parameter.range);
    let mut number = value.as_f64().unwrap_or_default();
    let speed = if parameter.unit == "px" {
        0.5
    } else if parameter.unit == "K" {
        20.0
    } else if (high - low).is_finite() {
        ((high - low) / DRAG_ACROSS_RANGE).min(0.2)
    } else {
        0.01
    };
    // Several numbers in one row leave no room for a unit, so the row's label shows the unit instead.
    let is_named_zero = number == 0.0 && !parameter.zero.is_empty();
    let suffix =
        if is_named_zero || parameter.unit.is_empty() || matches!(parameter.control, Control::Numbers) {
            String::new()
        } else {
            format!(" {}", parameter.unit)
        };
    let field = DragValue::new(&mut number)
        .range(low..=high)
        .clamp_existing_to_range(false)
        .speed(speed)
        .suffix(suffix)
        .update_while_editing(false);
    let field = field.custom_formatter(|number, _| match number {
        0.0 if is_named_zero => parameter.zero.clone(),
        _ => egui::emath::format_with_decimals_in_range(number, 0..=3),
    });
    (ui.spacing_mut().interact_size.x, ui.spacing_mut().button_padding.x) = (width, 1.0);
    let response = ui.add_sized(vec2(width, ui.spacing().interact_size.y), field);
    // JSON has no infinity, and the model's numbers are 32-bit.
    if response.changed() && (number as f32).is_finite() {
        *value = if is_whole { (number.round() as i64).into() } else { number.into() };
    }
    response
}

fn choose(
    ui: &mut Ui,
    value: &mut Value,
    choices: &[Choice],
    name_of: impl Fn(&Value) -> String,
) -> Response {
    let name_of = |value: &Value| {
        let titled = choices.iter().find(|own| own.value == *value && !own.title.is_empty());
        titled.map_or_else(|| name_of(value), |own| own.title.clone())
    };
    let list = ui.scope(|ui| {
        ui.set_max_width(ui.available_width());
        ComboBox::from_id_salt("choice")
            .width(ui.available_width())
            .truncate()
            .selected_text(name_of(value))
            .show_ui(ui, |ui| {
                for Choice { value: choice, help, .. } in choices {
                    let row = ui.selectable_value(value, choice.clone(), name_of(choice));
                    if !help.is_empty() {
                        row.on_hover_text(help);
                    }
                }
            })
    });
    list.inner.response
}
