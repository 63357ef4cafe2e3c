//! The tool buttons beside the menus, and the row of tool options under them.

use egui::Ui;

use super::options_bar::OptionsRow;
use crate::edit::session::EditSession;
use crate::edit::toolbox::Toolbox;
use crate::edit::toolbox::tool::Listing;
use crate::edit::tools;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;

pub fn tools(ui: &mut Ui, commands: &mut Commands) {
    egui::ScrollArea::horizontal().show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let mut last_group = None;
        for tool in tools::ALL.iter().filter(|tool| tool.listing == Listing::Toolbar) {
            if last_group.replace(tool.place.0) != Some(tool.place.0) {
                ui.separator();
            }
            commands.button(ui, Command::Tool(tool));
        }
    });
}

pub fn options(ui: &mut Ui, session: &mut EditSession, toolbox: &mut Toolbox, commands: &mut Commands) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        commands.buttons(ui, &[Command::Save, Command::Undo, Command::Redo, Command::Finder]);
        ui.separator();
        ui.add_space(4.0);
        ui.strong(toolbox.kind().name);
        ui.add_space(8.0);
        toolbox.options(&mut OptionsRow { ui, commands }, session);
    });
}
