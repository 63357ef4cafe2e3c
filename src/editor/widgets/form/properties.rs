//! Rows for custom properties, and for the fields of an object type.

use egui::{DragValue, Ui, vec2};
use egui_material_icons::icons;
use serde_json::Value;

use super::{committed_text, labelled, small_button, words};
use crate::edit::session::EditSession;
use crate::editor::widgets::theme;
use crate::model::items::item::in_order;
use crate::model::property::{Property, PropertyKind};

const KINDS: [PropertyKind; 9] = [
    PropertyKind::Bool,
    PropertyKind::Int,
    PropertyKind::Float,
    PropertyKind::Text,
    PropertyKind::Color,
    PropertyKind::Enum,
    PropertyKind::File,
    PropertyKind::Reference,
    PropertyKind::List,
];

fn name_of(kind: PropertyKind) -> String {
    words(&format!("{kind:?}"))
}

/// Draws a list of properties that can be added, renamed and removed, and omits those named in `fixed`.
/// `noun` is the interface's word for one entry. Returns the whole list if any property changed.
pub fn list(
    ui: &mut Ui,
    session: &EditSession,
    noun: &str,
    old: &[Property],
    fixed: &[Property],
) -> Option<Vec<Property>> {
    let (mut new, mut index) = (old.to_vec(), 0);
    let is_taken = |name: &str| old.iter().chain(fixed).any(|other| other.name == name);
    new.retain_mut(|property| {
        index += 1;
        if fixed.iter().any(|field| field.name == property.name) {
            return true;
        }
        let frame = egui::Frame::group(ui.style()).inner_margin(3);
        ui.push_id((noun, index), |ui| {
            frame
                .show(ui, |ui| {
                    let corner = ui.available_rect_before_wrap().right_top();
                    ui.horizontal(|ui| {
                        let renamed = committed_text(
                            ui,
                            &format!("Name of {noun} {index}"),
                            &property.name,
                            ui.available_width() - 88.0,
                        );
                        if let Some(name) = renamed.filter(|name| !name.trim().is_empty() && !is_taken(name))
                        {
                            property.name = name;
                        }
                        ui.weak(name_of(property.kind));
                    });
                    definition(ui, session, property);
                    value(ui, session, property);
                    ui.expand_to_include_x(corner.x);
                    !small_button(ui, corner, icons::ICON_CLOSE, &format!("Remove {}", property.name))
                })
                .inner
        })
        .inner
    });
    let menu = ui.menu_button((icons::ICON_ADD.rich_text(), words(noun)), |ui| {
        for kind in KINDS.into_iter().filter(|kind| ui.button(name_of(*kind)).clicked()) {
            let name = (1..)
                .map(|number| format!("{noun}{number}"))
                .find(|name| !is_taken(name))
                .unwrap_or_default();
            new.push(Property::new(&name, kind));
        }
    });
    theme::name_widget(&menu.response, &format!("Add a {noun}"));
    (new != old).then_some(new)
}

/// Draws the controls for a list property's item type and an enum property's options.
fn definition(ui: &mut Ui, session: &EditSession, property: &mut Property) {
    if property.kind == PropertyKind::List {
        let kinds =
            KINDS[..8].iter().map(|kind| (*kind, format!("Of {}", name_of(*kind).to_lowercase()))).collect();
        if theme::choose(
            ui,
            &format!("Items of {}", property.name),
            ui.available_width(),
            &mut property.item,
            kinds,
        ) {
            property.value = PropertyKind::List.blank();
        }
    }
    if !property.is_enum() {
        return;
    }
    let enums = &session.project().settings.enums;
    let mut shared = enums.iter().find(|own| own.name == property.class);
    let choices = [(None, "Its own options".into())]
        .into_iter()
        .chain(enums.iter().map(|own| (Some(own), own.name.clone())));
    let name = format!("Enum of {}", property.name);
    let mut options = None;
    if !enums.is_empty() && theme::choose(ui, &name, ui.available_width(), &mut shared, choices.collect()) {
        property.class = shared.map(|own| own.name.clone()).unwrap_or_default();
        options = shared.map(|own| own.options.clone());
    }
    if let Some(options) = options.or_else(|| shared.is_none().then(|| option_list(ui, &property.options))?) {
        if property.value == "" {
            property.value = options.first().cloned().unwrap_or_default().into();
        }
        property.options = options;
    }
}

/// A field for an enum's options. Returns them once they have been changed.
pub fn option_list(ui: &mut Ui, options: &[String]) -> Option<Vec<String>> {
    let text = committed_text(ui, "Options, with commas between", &options.join(", "), ui.available_width())?;
    Some(text.split(',').map(str::trim).filter(|option| !option.is_empty()).map(Into::into).collect())
}

/// Draws an object's row for one of its type's fields. Returns the object's properties if the field changed.
pub fn field(
    ui: &mut Ui,
    session: &EditSession,
    field: &Property,
    own: &[Property],
) -> Option<Vec<Property>> {
    let index = own.iter().position(|property| property.name == field.name);
    let old =
        Property { value: index.map_or(&field.value, |index| &own[index].value).clone(), ..field.clone() };
    let (mut new, text) = (old.clone(), egui::RichText::new(&field.name));
    let (label, _) = ui
        .push_id(&field.name, |ui| {
            labelled(ui, if index.is_some() { text } else { text.weak() }, |ui| {
                ui.vertical(|ui| value(ui, session, &mut new))
            })
        })
        .inner;
    let resets = label
        .on_hover_text(format!("{}\nDouble-click for the type's own value.", field.name))
        .double_clicked();
    let mut all = own.to_vec();
    match index {
        Some(index) if resets => drop(all.remove(index)),
        _ if new == old => return None,
        Some(index) => all[index] = new,
        None => all.push(new),
    }
    Some(all)
}

fn value(
    ui: &mut Ui,
    session: &EditSession,
    Property { name, kind, item, options, value, .. }: &mut Property,
) {
    let (Value::Array(items), PropertyKind::List) = (&mut *value, *kind) else {
        return control(ui, session, &format!("{name} value"), (*kind, options), value);
    };
    let mut index = 0;
    items.retain_mut(|own| {
        index += 1;
        let corner = ui.available_rect_before_wrap().right_top();
        ui.push_id(index, |ui| {
            ui.set_max_width(ui.available_width() - theme::ROW_HEIGHT);
            control(ui, session, &format!("{name} item {index}"), (*item, options), own)
        });
        !small_button(ui, corner, icons::ICON_REMOVE, &format!("Remove item {index} of {name}"))
    });
    if theme::icon_button(ui, icons::ICON_PLAYLIST_ADD, &format!("Add to {name}"), None, false).clicked() {
        items.push(item.blank());
    }
}

/// Draws the control for one property value. `value` is written only when the designer changes it.
fn control(
    ui: &mut Ui,
    session: &EditSession,
    name: &str,
    (kind, options): (PropertyKind, &[String]),
    value: &mut Value,
) {
    let (width, mut text) = (ui.available_width(), value.as_str().unwrap_or_default().to_owned());
    let plain = |words: &String| (Value::from(words.as_str()), words.clone());
    let (response, new): (_, Value) = match kind {
        PropertyKind::Bool => {
            let mut is_on = *value == true;
            (ui.checkbox(&mut is_on, ""), is_on.into())
        }
        PropertyKind::Int => {
            let mut whole = value.as_i64().unwrap_or_default();
            (ui.add_sized(vec2(width, 20.0), DragValue::new(&mut whole).speed(0.2)), whole.into())
        }
        PropertyKind::Float => {
            let mut number = value.as_f64().unwrap_or_default();
            (
                ui.add_sized(
                    vec2(width, 20.0),
                    DragValue::new(&mut number).speed(0.02).range(f64::MIN..=f64::MAX),
                ),
                number.into(),
            )
        }
        PropertyKind::Text => {
            (ui.add(egui::TextEdit::singleline(&mut text).desired_width(f32::INFINITY)), text.into())
        }
        PropertyKind::Color => {
            let [red, green, blue, alpha] = Property::parse_color(&text).unwrap_or([255; 4]);
            let mut color = [red, green, blue];
            ui.spacing_mut().interact_size.x = width;
            let button = super::byte_color_button(ui, &mut color);
            let bytes =
                (alpha < 255).then_some(alpha).into_iter().chain(color).map(|byte| format!("{byte:02x}"));
            (button, format!("#{}", bytes.collect::<String>()).into())
        }
        PropertyKind::Enum if !options.is_empty() => {
            theme::choose(ui, name, width, value, options.iter().map(plain).collect());
            return;
        }
        PropertyKind::Reference => {
            let objects = in_order(&session.map().items.objects).into_iter().map(|object| {
                (
                    object.id.0.into(),
                    format!(
                        "{} at {}, {}",
                        [&object.name, &object.kind]
                            .into_iter()
                            .find(|words| !words.is_empty())
                            .map_or("Object", |words| words),
                        object.x.round(),
                        object.y.round()
                    ),
                )
            });
            theme::choose(
                ui,
                name,
                width,
                value,
                [(0.into(), "None".into())].into_iter().chain(objects).collect(),
            );
            return;
        }
        PropertyKind::File | PropertyKind::Enum => {
            let row = ui.horizontal(|ui| {
                let mut field = ui.add(
                    egui::TextEdit::singleline(&mut text)
                        .desired_width(width - theme::ICON_BUTTON_WIDTH - 8.0),
                );
                let menu = ui.add_enabled_ui(kind == PropertyKind::File, |ui| {
                    ui.menu_button(icons::ICON_FOLDER_OPEN.rich_text(), |ui| {
                        let loaded = session.workspace.loaded();
                        let files: std::collections::BTreeSet<String> = loaded
                            .storage
                            .names_ending(&[""])
                            .into_iter()
                            .chain(loaded.map_names())
                            .collect();
                        egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                            for file in files {
                                if ui.button(&file).clicked() {
                                    text = file;
                                    field.mark_changed();
                                }
                            }
                        });
                    })
                });
                theme::name_widget(
                    &menu.inner.response.on_hover_text("The project's files"),
                    &format!("Files for {name}"),
                );
                field
            });
            (row.inner, text.into())
        }
        PropertyKind::List | PropertyKind::Record => {
            let typed = committed_text(ui, name, &value.to_string(), width)
                .and_then(|text| serde_json::from_str(&text).ok());
            return typed.into_iter().for_each(|json| *value = json);
        }
    };
    theme::name_widget(&response, name);
    if response.changed() {
        *value = new;
    }
}
