//! The list of a shape's parts, and the form for the selected one.

use egui::{DragValue, Ui};
use egui_material_icons::icons;
use glam::UVec2;

use super::canvas::{Canvas, Mode};
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::words::words;
use crate::editor::widgets::form::{self, Changed};
use crate::editor::widgets::theme;
use crate::model::art::part::{Form, Part, Side};
use crate::model::limits;

/// Edits `parts`, for art of `size` pixels. Returns the name of the edit, if there was one.
pub fn show(
    ui: &mut Ui,
    panel: &mut FormPanel,
    canvas: &mut Canvas,
    parts: &mut Vec<Part>,
    size: UVec2,
) -> Option<String> {
    let mut label = buttons(ui, &mut canvas.selected, parts, size).map(String::from);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width() - 4.0);
        for (index, part) in parts.iter().enumerate() {
            let form = serde_json::to_value(part.form)
                .ok()
                .and_then(|form| form.as_str().map(words))
                .unwrap_or_default();
            if theme::list_row(ui, index == canvas.selected, format!("{}. {form}", index + 1)).clicked() {
                canvas.selected = index;
            }
        }
        let Some(part) = parts.get_mut(canvas.selected) else {
            return theme::empty(ui, "Click a preset, or drag over the art to add a part.");
        };
        ui.separator();
        ui.push_id(canvas.selected, |ui| {
            if let Some(Changed { value, label: own }) =
                panel.forms.show_filtered(ui, &*part, None, panel.session.atmosphere(), |key| part.uses(key))
            {
                (*part, label) = (value, Some(own));
            }
            label = mask(ui, canvas, part).or(faces(ui, canvas, part)).map(String::from).or(label.take());
        });
    });
    label
}

fn buttons(ui: &mut Ui, selected: &mut usize, parts: &mut Vec<Part>, size: UVec2) -> Option<&'static str> {
    let count = parts.len();
    let offered = [
        (icons::ICON_ADD, "Add part", count < limits::PARTS),
        (icons::ICON_ARROW_UPWARD, "Move part earlier", *selected > 0),
        (icons::ICON_ARROW_DOWNWARD, "Move part later", *selected + 1 < count),
        (icons::ICON_DELETE, "Delete part", count > 0),
    ];
    let row = ui.horizontal(|ui| {
        let clicks = offered.map(|(icon, name, is_enabled)| {
            ui.add_enabled_ui(is_enabled, |ui| theme::icon_button(ui, icon, name, None, false).clicked())
                .inner
        });
        clicks.iter().position(|is_clicked| *is_clicked)
    });
    let clicked = row.inner?;
    match clicked {
        0 => {
            parts.push(Part::new(Form::Box, [0, 0, size.x as i32, size.y as i32]));
            *selected = count;
        }
        1 | 2 => {
            let other = if clicked == 1 { *selected - 1 } else { *selected + 1 };
            parts.swap(std::mem::replace(selected, other), other);
        }
        _ => drop(parts.remove(*selected)),
    }
    Some(offered[clicked].1)
}

fn mask(ui: &mut Ui, canvas: &mut Canvas, part: &mut Part) -> Option<&'static str> {
    let (name, cleared) = form::labelled(ui, theme::label("Mask"), |ui| {
        if ui.add(egui::Button::new("Paint").selected(canvas.mode == Mode::Mask)).clicked() {
            canvas.mode = if canvas.mode == Mode::Mask { Mode::Regions } else { Mode::Mask };
        }
        theme::name_widget(
            &ui.add(DragValue::new(&mut canvas.brush).range(1..=32).suffix(" px"))
                .on_hover_text("The brush's width."),
            "Mask brush",
        );
        !part.mask.is_empty()
            && theme::icon_button(ui, icons::ICON_CLOSE, "Clear the mask", None, false).clicked()
    });
    name.on_hover_text("The part takes only the painted pixels of its region.");
    cleared.then(|| part.mask.clear()).map(|()| "Clear mask")
}

fn faces(ui: &mut Ui, canvas: &mut Canvas, part: &mut Part) -> Option<&'static str> {
    let mut label = None;
    for side in [Side::Front, Side::Back, Side::West, Side::East, Side::Top]
        .into_iter()
        .take(if part.form.is_closed() { 5 } else { 0 })
    {
        let (name, _) = form::labelled(ui, theme::label(&format!("{side:?} face")), |ui| {
            let is_picking = canvas.mode == Mode::Face(side);
            let text = part
                .faces
                .get(&side)
                .map_or("Pick art".into(), |[.., width, height]| format!("{width} × {height} px"));
            let button = ui.add(egui::Button::new(text).selected(is_picking));
            theme::name_widget(&button, &format!("Pick art for the {side:?} face"));
            if button.clicked() {
                canvas.mode = if is_picking { Mode::Regions } else { Mode::Face(side) };
            }
            if part.faces.contains_key(&side)
                && theme::icon_button(ui, icons::ICON_CLOSE, &format!("Reset the {side:?} face"), None, false)
                    .clicked()
            {
                part.faces.remove(&side);
                label = Some("Reset a face's art");
            }
        });
        name.on_hover_text(
            "In 3D, this face repeats the art that you pick, instead of what Lamplight chose.",
        );
    }
    label
}
