//! Forms: rows of controls for any type's parameters, built from the parameters' declarations.
//!
//! A form returns the changed value, and leaves the edit to its caller. Within the editor, this folder
//! uses only the rest of `widgets`.

mod color;
mod controls;
pub mod curve;
mod falloff;
pub mod keys;
pub mod particles;
pub mod properties;
pub mod wheel;
pub mod words;

use std::any::TypeId;
use std::collections::HashMap;

use egui::{CollapsingHeader, Response, RichText, Ui, vec2};
use egui_material_icons::icons;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::color::{byte_color_button, color_button, is_choosing_color, keep_swatches, kept_swatches};
pub use self::words::words;
pub use super::text_field::committed_text;
use super::theme::{self, LABEL_WIDTH};
use crate::model::atmosphere::Atmosphere;
use crate::model::parameter::{Control, Parameter, parameters_of};

/// A value that the designer has changed.
pub struct Changed<T> {
    pub value: T,
    /// The label of the undo step, such as "Set radius".
    pub label: String,
}

/// A cache of the parameter declarations of each type that has been shown.
#[derive(Default)]
pub struct Forms(HashMap<TypeId, Vec<Parameter>>);

/// A type that a form can show.
pub trait FormValue: JsonSchema + Serialize + DeserializeOwned + Default + 'static {}
impl<T: JsonSchema + Serialize + DeserializeOwned + Default + 'static> FormValue for T {}

impl Forms {
    /// Shows a value's parameters. `atmosphere` supplies the names that some drop-down lists choose from.
    pub fn show<T: FormValue>(
        &mut self,
        ui: &mut Ui,
        value: &T,
        atmosphere: &Atmosphere,
    ) -> Option<Changed<T>> {
        self.show_filtered(ui, value, None, atmosphere, |_| true)
    }

    /// The label of one of a type's parameters.
    pub fn label<T: FormValue>(&mut self, key: &str) -> String {
        let parameters = self.0.entry(TypeId::of::<T>()).or_insert_with(parameters_of::<T>);
        parameters.iter().find(|own| own.key == key).map_or_else(|| words(key), label_of)
    }

    /// Like [`Self::show`], for only the keys that are `wanted`. Resetting a parameter restores its
    /// value in `usual`, or else its default.
    pub fn show_filtered<T: FormValue>(
        &mut self,
        ui: &mut Ui,
        value: &T,
        usual: Option<&T>,
        atmosphere: &Atmosphere,
        wanted: impl Fn(&str) -> bool,
    ) -> Option<Changed<T>> {
        let parameters = self.0.entry(TypeId::of::<T>()).or_insert_with(parameters_of::<T>);
        let shown = parameters.iter().filter(|parameter| wanted(&parameter.key));
        let (mut json, usual) = (serde_json::to_value(value).ok()?, serde_json::to_value(usual).ok()?);
        let key = ui.push_id(TypeId::of::<T>(), |ui| rows(ui, shown, &mut json, &usual, atmosphere)).inner?;
        Some(Changed {
            value: serde_json::from_value(json).ok()?,
            label: format!("Set {}", key.to_lowercase()),
        })
    }
}

/// Draws a row for each parameter. Returns the label of the parameter that changed.
fn rows<'a>(
    ui: &mut Ui,
    parameters: impl IntoIterator<Item = &'a Parameter>,
    json: &mut Value,
    usual: &Value,
    atmosphere: &Atmosphere,
) -> Option<String> {
    let mut changed = None;
    for parameter in parameters {
        let old = json.get(&parameter.key).unwrap_or(&parameter.default).clone();
        let (mut value, usual) = (old.clone(), usual.get(&parameter.key).unwrap_or(&parameter.default));
        ui.push_id(&parameter.key, |ui| match &parameter.control {
            Control::Group(inner) => {
                let key = section(ui, &label_of(parameter), &parameter.help, false, |ui| {
                    rows(ui, inner, &mut value, usual, atmosphere)
                });
                changed = key.flatten().or(changed.take());
            }
            Control::Optional(inner, fresh) => {
                changed =
                    optional(ui, (parameter, inner, fresh), &mut value, usual, atmosphere).or(changed.take())
            }
            Control::List(inner, fresh) => {
                _ = section(ui, &label_of(parameter), &parameter.help, false, |ui| {
                    list(ui, (parameter, inner, fresh), &mut value, usual, atmosphere)
                })
            }
            _ => row(ui, parameter, &mut value, usual, atmosphere),
        });
        if value != old {
            json[&parameter.key] = value;
            changed.get_or_insert_with(|| label_of(parameter));
        }
    }
    changed
}

fn label_of(parameter: &Parameter) -> String {
    if parameter.title.is_empty() { words(&parameter.key) } else { parameter.title.clone() }
}

/// Draws a group with a switch in its heading. Its rows show while it is on.
fn optional(
    ui: &mut Ui,
    (parameter, inner, fresh): (&Parameter, &[Parameter], &Value),
    value: &mut Value,
    usual: &Value,
    atmosphere: &Atmosphere,
) -> Option<String> {
    let mut is_on = !value.is_null();
    let usual = if usual.is_null() { fresh } else { usual };
    if ui
        .checkbox(&mut is_on, RichText::new(label_of(parameter)).strong())
        .on_hover_text(&parameter.help)
        .changed()
    {
        *value = if is_on { usual.clone() } else { Value::Null };
    }
    let frame = egui::Frame::group(ui.style()).inner_margin(3);
    is_on.then(|| frame.show(ui, |ui| rows(ui, inner, value, usual, atmosphere)).inner)?
}

/// Draws a collapsible section. Returns the result of `content` if the section is open.
pub fn section<R>(
    ui: &mut Ui,
    title: &str,
    help: &str,
    is_open: bool,
    content: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    ui.spacing_mut().indent = 16.0;
    let section = CollapsingHeader::new(RichText::new(title).strong())
        .default_open(is_open)
        .show_unindented(ui, content);
    if !help.is_empty() {
        section.header_response.on_hover_text(help);
    }
    section.body_returned
}

fn list(
    ui: &mut Ui,
    (parameter, inner, fresh): (&Parameter, &[Parameter], &Value),
    value: &mut Value,
    usual: &Value,
    atmosphere: &Atmosphere,
) {
    let (mut items, name) =
        (value.as_array().cloned().unwrap_or_default(), label_of(parameter).to_lowercase());
    let mut index = 0;
    items.retain_mut(|item| {
        index += 1;
        let frame = egui::Frame::group(ui.style()).inner_margin(3);
        ui.push_id(index, |ui| {
            frame
                .show(ui, |ui| {
                    let corner = ui.available_rect_before_wrap().right_top();
                    ui.scope(|ui| {
                        ui.set_max_width(ui.available_width() - theme::ROW_HEIGHT);
                        rows(ui, inner, item, &usual[index - 1], atmosphere)
                    });
                    ui.expand_to_include_x(corner.x);
                    !small_button(ui, corner, icons::ICON_CLOSE, &format!("Remove {index} from {name}"))
                })
                .inner
        })
        .inner
    });
    ui.horizontal(|ui| {
        if theme::icon_button(ui, icons::ICON_ADD, &format!("Add to {name}"), None, false).clicked() {
            items.push(fresh.clone());
        }
        *value = items.into();
        if value != usual
            && theme::icon_button(ui, icons::ICON_RESTART_ALT, &format!("Reset {name}"), None, false)
                .clicked()
        {
            value.clone_from(usual);
        }
    });
}

/// Draws a small button with its top right at `corner`, without taking layout space. Returns whether the
/// button was clicked.
pub fn small_button(
    ui: &mut Ui,
    corner: egui::Pos2,
    icon: egui_material_icons::MaterialIcon,
    name: &str,
) -> bool {
    let rect = egui::Align2::RIGHT_TOP.anchor_size(corner, vec2(18.0, ui.spacing().interact_size.y));
    let mut own = ui.new_child(egui::UiBuilder::new().max_rect(rect).id_salt(name));
    own.spacing_mut().button_padding = egui::Vec2::ZERO;
    let button =
        own.add_sized(rect.size(), egui::Button::new(icon.rich_text()).fill(ui.visuals().panel_fill));
    theme::name_widget(&button, name);
    button.on_hover_text(name).clicked()
}

/// Draws a form row, with a label in the left column and `content` in the right column.
pub fn labelled<R>(ui: &mut Ui, name: RichText, content: impl FnOnce(&mut Ui) -> R) -> (Response, R) {
    /// A long label shrinks to this share of its size before it is cut short.
    const SMALLEST: f32 = 0.8;
    let size = vec2(label_width(ui), ui.spacing().interact_size.y);
    let font = egui::TextStyle::Body.resolve(ui.style());
    let width =
        ui.painter().layout_no_wrap(name.text().into(), font.clone(), egui::Color32::PLACEHOLDER).size().x;
    let name = if width > size.x {
        name.size((2.0 * font.size * (size.x / width).max(SMALLEST)).floor() / 2.0)
    } else {
        name
    };
    ui.horizontal(|ui| {
        let label =
            ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.set_min_size(size);
                ui.add(
                    egui::Label::new(name)
                        .truncate()
                        .show_tooltip_when_elided(false)
                        .sense(egui::Sense::click()),
                )
            });
        (label.inner, content(ui))
    })
    .inner
}

/// Draws one parameter's row. A value that differs from `usual` has a brighter label, and a reset button
/// while the cursor is on the row.
fn row(ui: &mut Ui, parameter: &Parameter, value: &mut Value, usual: &Value, atmosphere: &Atmosphere) {
    let (name, unit) = (label_of(parameter), &parameter.unit);
    let has_unit = matches!(parameter.control, Control::Numbers) && !unit.is_empty();
    let text = RichText::new(if has_unit { format!("{name}, {unit}") } else { name.clone() });
    let (label, response) = labelled(ui, if value == usual { text.weak() } else { text }, |ui| {
        controls::control(ui, parameter, value, atmosphere)
    });
    if let Control::Curve = parameter.control {
        if let Some(curve) = serde_json::from_value(value.clone())
            .ok()
            .and_then(|curve| curve::show(ui, &name, &curve, parameter.range))
        {
            *value = serde_json::to_value(curve).unwrap_or_default();
        }
    } else {
        theme::name_widget(&response, &format!("{name} value"));
    }
    if let (Control::Falloff, Ok(keys)) = (&parameter.control, Vec::<[f32; 2]>::deserialize(&*value))
        && let Some(keys) = (!keys.is_empty()).then(|| falloff::show(ui, &keys)).flatten()
    {
        *value = serde_json::json!(keys);
    }
    let whole = egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), label.rect.expand(2.0).y_range());
    let corner = egui::pos2(
        whole.left() + label_width(ui) + 3.0,
        label.rect.center().y - ui.spacing().interact_size.y / 2.0,
    );
    let label = label.on_hover_text(format!(
        "{name}{}\n{}\nDouble-click to reset.",
        if unit.is_empty() { String::new() } else { format!(" ({unit})") },
        parameter.help
    ));
    let may_reset = value != usual && ui.rect_contains_pointer(whole);
    if label.double_clicked()
        || (may_reset
            && small_button(ui, corner, icons::ICON_RESTART_ALT, &format!("Reset {}", name.to_lowercase())))
    {
        value.clone_from(usual);
    }
}

fn label_width(ui: &Ui) -> f32 {
    (0.38 * ui.max_rect().width()).clamp(LABEL_WIDTH, 1.4 * LABEL_WIDTH).min(0.45 * ui.max_rect().width())
}
