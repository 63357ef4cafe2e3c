//! The controls that several dialogs share.

use egui::Key;
use egui::Ui;

use crate::editor::widgets::theme;

/// Whether a dialog stays open after this frame.
#[derive(PartialEq)]
pub enum DialogStatus {
    Open,
    Closed,
}

/// Draws a row of buttons, and returns the index of the chosen button. Enter chooses the first button,
/// unless Tab has moved the focus to another.
pub fn buttons(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    ui.add_space(4.0);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(12.0, 4.0);
        let buttons: Vec<_> = names
            .iter()
            .enumerate()
            .map(|(index, name)| ui.add(egui::Button::new(*name).selected(index == 0)))
            .collect();
        buttons.iter().position(egui::Response::clicked)
    });
    row.inner.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}

/// Draws a grid row with two number fields. Returns whether either number changed.
pub fn pair<T: egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    [across, down]: [&mut T; 2],
    range: std::ops::RangeInclusive<T>,
    unit: &str,
) -> bool {
    ui.label(name);
    let row = ui.horizontal(|ui| {
        let changed = [(across, "across"), (down, "down")].map(|(number, way)| {
            let field = ui.add(egui::DragValue::new(number).range(range.clone()).speed(0.2));
            theme::name_widget(&field, &format!("{name} {way}"));
            field.changed()
        });
        ui.weak(unit);
        changed != [false; 2]
    });
    ui.end_row();
    row.inner
}
