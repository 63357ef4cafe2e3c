//! The Lights panel: a list of the map's lights. The inspector edits all the selected lights at once.

use egui::Ui;
use egui_material_icons::icons;

use super::list;
use crate::edit::session::EditSession;
use crate::editor::commands::queue::Commands;
use crate::editor::widgets::theme;
use crate::model::items::light::Light;

pub fn show(ui: &mut Ui, state: &mut list::State, session: &mut EditSession, commands: &mut Commands) {
    if session.map().items.lights.is_empty() {
        return theme::empty(ui, "No lights yet. Press L and click on the map.");
    }
    list::show(ui, state, session, commands, |light: &Light| {
        (icons::ICON_LIGHTBULB.rich_text().color(theme::color(light.tint())), light.schedule.clone())
    });
}
