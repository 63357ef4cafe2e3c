//! The buttons and menu items that request commands.

use egui::Button;
use egui::Color32;
use egui::Ui;
use egui_material_icons::icons;

use super::command::Command;
use super::queue::Commands;
use crate::editor::widgets::theme;

impl Commands {
    /// Draws a command's icon button, and returns whether it was clicked.
    pub fn button(&mut self, ui: &mut Ui, command: Command) -> bool {
        self.toggle_button(ui, command, self.state(command).is_on)
    }

    /// Like [`Self::button`], but the caller decides whether the button is drawn as on.
    pub fn toggle_button(&mut self, ui: &mut Ui, command: Command, is_on: bool) -> bool {
        let entry = command.entry();
        let icon = if command == Command::Play && is_on {
            icons::ICON_PAUSE
        } else {
            entry.icon.unwrap_or(icons::ICON_CIRCLE)
        };
        let shortcut = self.shortcut_text(ui.ctx(), command);
        let button = ui.add_enabled_ui(self.state(command).is_enabled, |ui| {
            theme::icon_button(ui, icon, entry.name, shortcut, is_on)
        });
        if button.inner.clicked() {
            self.request(command);
        }
        button.inner.clicked()
    }

    pub fn buttons(&mut self, ui: &mut Ui, commands: &[Command]) {
        commands.iter().for_each(|command| _ = self.button(ui, *command));
    }

    pub fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        let state = self.state(command);
        let name = command.entry().name;
        let name = state.step.map_or(name.into(), |step| format!("{name} {step}"));
        // A transparent tick keeps the names aligned.
        let tick = icons::ICON_CHECK.rich_text();
        let tick = if state.is_on { tick } else { tick.color(Color32::TRANSPARENT) };
        let button = Button::new((tick, name.as_str()))
            .shortcut_text(self.shortcut_text(ui.ctx(), command).unwrap_or_default());
        let response = ui.add_enabled(state.is_enabled, button);
        theme::name_widget(&response, &name);
        if response.clicked() {
            self.request(command);
        }
    }
}
