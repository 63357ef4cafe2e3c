//! The tools beside the menus, and the row under them.

use egui::Ui;
use egui_material_icons::icons;

use super::action::{Action, TABLE};
use super::studio::Studio;
use super::{theme, tool_options};
use crate::edit::paint::Paint;
use crate::edit::toolbox::ToolKind;
use crate::edit::tools::select::Pick;
use crate::model::items::object::Shape;

pub fn tools(ui: &mut Ui, studio: &mut Studio) {
    egui::ScrollArea::horizontal().show(ui, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 4.0);
        for entry in TABLE.iter().filter(|entry| entry.icon.is_some()) {
            match entry.action {
                // Tiles, selection, depth, height, walking, light and objects each start a group.
                Action::Tool(
                    ToolKind::Stamp
                    | ToolKind::Select(Pick::Rectangle)
                    | ToolKind::Light
                    | ToolKind::Arrange
                    | ToolKind::Area(Paint::Stance | Paint::Cliff | Paint::Collision),
                ) => _ = ui.separator(),
                // The other shapes are among the options of these.
                Action::Tool(ToolKind::Draw(shape)) if shape != Some(Shape::Point) => continue,
                Action::Tool(_) => {}
                _ => continue,
            }
            action_button(ui, studio, entry.action);
        }
    });
}

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    egui::ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            [Action::Save, Action::Undo, Action::Redo, Action::FindCommand]
                .into_iter()
                .for_each(|action| action_button(ui, studio, action));
            ui.separator();
            ui.add_space(4.0);
            ui.strong(match studio.toolbox.kind() {
                ToolKind::Place => "Place",
                kind => Action::Tool(kind).entry().name,
            });
            ui.add_space(8.0);
            tool_options::show(ui, studio);
        });
    });
}

/// The icon button of a command.
pub fn action_button(ui: &mut Ui, studio: &mut Studio, action: Action) {
    let (entry, is_on) = (action.entry(), action.is_on(studio, None) == Some(true));
    let icon = if action == Action::Play && is_on {
        icons::ICON_PAUSE
    } else {
        entry.icon.unwrap_or(icons::ICON_CIRCLE)
    };
    ui.add_enabled_ui(action.is_enabled(studio), |ui| {
        if theme::icon_button(ui, icon, entry.name, action.shortcut(ui.ctx(), &studio.preferences), is_on)
            .clicked()
        {
            studio.requested.push(action);
        }
    });
}
