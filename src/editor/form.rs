//! Rows of controls for any type's parameters, built from their declarations.

use std::any::TypeId;
use std::collections::HashMap;

use egui::{ComboBox, DragValue, Response, Ui, vec2};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::theme::{self, LABEL_WIDTH};
use crate::model::atmosphere::Atmosphere;
use crate::model::parameter::{Control, Parameter, parameters_of};

/// A value that the designer has changed.
pub struct Changed<T> {
    pub value: T,
    /// For the history: "Set radius".
    pub label: String,
}

/// The parameters of each type that has been shown.
#[derive(Default)]
pub struct Forms(HashMap<TypeId, Vec<Parameter>>);

impl Forms {
    /// Shows a value's parameters. `atmosphere` has the names that some of them choose from.
    pub fn show<T>(&mut self, ui: &mut Ui, value: &T, atmosphere: &Atmosphere) -> Option<Changed<T>>
    where
        T: JsonSchema + Serialize + DeserializeOwned + Default + 'static,
    {
        let parameters = self.0.entry(TypeId::of::<T>()).or_insert_with(parameters_of::<T>);
        let mut json = serde_json::to_value(value).ok()?;
        let key = ui.push_id(TypeId::of::<T>(), |ui| rows(ui, parameters, &mut json, atmosphere)).inner?;
        Some(Changed {
            value: serde_json::from_value(json).ok()?,
            label: format!("Set {}", words(&key).to_lowercase()),
        })
    }
}

/// `roofRows` as "Roof rows".
pub fn words(key: &str) -> String {
    let spaced = key.chars().enumerate().map(|(index, letter)| match letter {
        _ if index == 0 => letter.to_uppercase().to_string(),
        '-' => " ".into(),
        _ if letter.is_uppercase() => format!(" {}", letter.to_lowercase()),
        _ => letter.to_string(),
    });
    spaced.collect::<String>().replace("Color", "Colour")
}

/// It gives the key of the parameter that changed.
fn rows(ui: &mut Ui, parameters: &[Parameter], json: &mut Value, atmosphere: &Atmosphere) -> Option<String> {
    let mut changed = None;
    for parameter in parameters {
        let old = json.get(&parameter.key).unwrap_or(&parameter.default).clone();
        let mut value = old.clone();
        ui.push_id(&parameter.key, |ui| match &parameter.control {
            Control::Group(inner) => {
                ui.add_space(2.0);
                ui.strong(words(&parameter.key)).on_hover_text(&parameter.help);
                changed = rows(ui, inner, &mut value, atmosphere).or(changed.take());
            }
            _ => row(ui, parameter, &mut value, atmosphere),
        });
        if value != old {
            json[&parameter.key] = value;
            changed.get_or_insert_with(|| parameter.key.clone());
        }
    }
    changed
}

/// A label in the left column, and something in the right one.
pub fn labelled<R>(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui) -> R) -> (Response, R) {
    ui.horizontal(|ui| {
        let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        let label =
            ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.set_min_size(size);
                ui.add(
                    egui::Label::new(egui::RichText::new(name).weak()).truncate().sense(egui::Sense::click()),
                )
            });
        (label.inner, content(ui))
    })
    .inner
}

fn row(ui: &mut Ui, parameter: &Parameter, value: &mut Value, atmosphere: &Atmosphere) {
    let name = words(&parameter.key);
    let (label, response) = labelled(ui, &name, |ui| control(ui, parameter, value, atmosphere));
    theme::name_widget(&response, &format!("{name} value"));
    if label.on_hover_text(format!("{}\nDouble-click to reset.", parameter.help)).double_clicked() {
        *value = parameter.default.clone();
    }
}

fn control(ui: &mut Ui, parameter: &Parameter, value: &mut Value, atmosphere: &Atmosphere) -> Response {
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
        Control::Name(kind) => {
            let names: Vec<&String> = match kind.as_str() {
                "schedule" => atmosphere.schedules.iter().map(|schedule| &schedule.name).collect(),
                "weather" => atmosphere.weathers.iter().map(|weather| &weather.name).collect(),
                _ => atmosphere.particles.iter().map(|particle| &particle.name).collect(),
            };
            let choices: Vec<_> =
                names.into_iter().map(|name| (name.as_str().into(), String::new())).collect();
            choose(ui, value, &choices, |value| value.as_str().unwrap_or_default().into())
        }
        Control::Group(_) => ui.response(),
    }
}

/// A colour that is only written to when the designer picks another.
pub fn color_button(ui: &mut Ui, color: &mut [f32; 3]) -> Response {
    let mut bytes = color.map(|channel| (channel * 255.0).round() as u8);
    let response = ui.color_edit_button_srgb(&mut bytes);
    if response.changed() {
        // Three places tell all bytes apart, and keep files tidy.
        *color = bytes.map(|byte| (f32::from(byte) / 0.255).round() / 1000.0);
    }
    response
}

fn number(ui: &mut Ui, parameter: &Parameter, value: &mut Value, width: f32) -> Response {
    const DRAG_ACROSS_RANGE: f64 = 300.0;
    let (is_whole, (low, high)) = (matches!(parameter.control, Control::Whole), parameter.range);
    let mut number = value.as_f64().unwrap_or_default();
    let speed = if parameter.unit == "px" {
        0.5
    } else if (high - low).is_finite() {
        ((high - low) / DRAG_ACROSS_RANGE).min(0.2)
    } else {
        0.01
    };
    let suffix = if parameter.unit.is_empty() { String::new() } else { format!(" {}", parameter.unit) };
    let field = DragValue::new(&mut number)
        .range(low..=high)
        .clamp_existing_to_range(false)
        .speed(speed)
        .suffix(suffix)
        .update_while_editing(false);
    let field = field.custom_formatter(|number, _| egui::emath::format_with_decimals_in_range(number, 0..=3));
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
    choices: &[(Value, String)],
    name_of: impl Fn(&Value) -> String,
) -> Response {
    let list = ComboBox::from_id_salt("choice")
        .width(ui.available_width())
        .truncate()
        .selected_text(name_of(value))
        .show_ui(ui, |ui| {
            for (choice, help) in choices {
                let row = ui.selectable_value(value, choice.clone(), name_of(choice));
                if !help.is_empty() {
                    row.on_hover_text(help);
                }
            }
        });
    list.response
}
