//! The dialog that lists every command's shortcuts and lets the designer change them.

use egui::{Key, Ui};
use egui_material_icons::icons;

use super::controls::{DialogStatus, buttons};
use super::finder::distance;
use crate::editor::commands::command::Command;
use crate::editor::commands::keymap;
use crate::editor::commands::table::TABLE;
use crate::editor::persistence::preferences::Preferences;
use crate::editor::widgets::text_field::text_field;
use crate::editor::widgets::theme;

/// The dialog's search text, and the command that is waiting for a new shortcut.
#[derive(Default)]
pub struct Shortcuts {
    typed: String,
    has_focused: bool,
    awaited: Option<Command>,
    note: String,
}

impl Shortcuts {
    /// Binds the next key press to `command`, and consumes the input so that nothing else reacts. Esc cancels.
    fn listen(&mut self, ui: &Ui, preferences: &mut Preferences, command: Command) {
        let is_modifier =
            |key: Key| ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
        let Some(mut keys) = ui.input(|input| {
            input.events.iter().filter_map(keymap::shortcut_in).find(|keys| !is_modifier(keys.logical_key))
        }) else {
            return;
        };
        ui.input_mut(|input| input.events.clear());
        self.awaited = None;
        if keys.logical_key != Key::Escape {
            (keys.modifiers.ctrl, keys.modifiers.mac_cmd) =
                (keys.modifiers.ctrl && !keys.modifiers.command, false);
            let loser = command.bind(preferences, keys);
            self.note = loser
                .map(|loser| {
                    format!("{} no longer has {}.", loser.entry().name, ui.ctx().format_shortcut(&keys))
                })
                .unwrap_or_default();
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> DialogStatus {
        ui.heading("Shortcuts");
        if let Some(command) = self.awaited {
            self.listen(ui, preferences, command);
        }
        let mut is_new = !self.has_focused;
        text_field(ui, &mut self.typed, "Search", &mut is_new);
        self.has_focused = !is_new;
        egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(300.0).max_height(300.0).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for entry in TABLE.iter() {
                    let keys: Vec<String> = entry
                        .command
                        .keys(preferences)
                        .iter()
                        .map(|keys| ui.ctx().format_shortcut(keys))
                        .collect();
                    if distance(&self.typed, &format!("{} {}", entry.name, keys.join(" "))).is_none() {
                        continue;
                    }
                    ui.horizontal(|ui| {
                        let is_awaited = self.awaited == Some(entry.command);
                        let shown = if is_awaited { "Press the keys…".into() } else { keys.join(" or ") };
                        let row = ui.add(
                            egui::Button::selectable(is_awaited, entry.name)
                                .shortcut_text(shown)
                                .truncate()
                                .min_size(egui::vec2(
                                    ui.available_width() - 1.3 * theme::ICON_BUTTON_WIDTH,
                                    theme::ROW_HEIGHT,
                                )),
                        );
                        theme::name_widget(&row, &format!("Keys of {}", entry.name));
                        if row.clicked() {
                            self.awaited = Some(entry.command);
                        }
                        if preferences.keys.contains_key(entry.name) {
                            if theme::icon_button(
                                ui,
                                icons::ICON_RESTART_ALT,
                                &format!("Reset {}", entry.name),
                                None,
                                false,
                            )
                            .clicked()
                            {
                                for keys in &entry.keys {
                                    entry.command.bind(preferences, *keys);
                                }
                                preferences.keys.remove(entry.name);
                            }
                        } else if !keys.is_empty()
                            && theme::icon_button(
                                ui,
                                icons::ICON_CLOSE,
                                &format!("Clear {}", entry.name),
                                None,
                                false,
                            )
                            .clicked()
                        {
                            preferences.keys.insert(entry.name.into(), Vec::new());
                        }
                    });
                }
            },
        );
        if self.note.is_empty() {
            ui.weak("Click a command, then press its new keys.");
        } else {
            ui.colored_label(ui.visuals().warn_fg_color, &self.note);
        }
        match buttons(ui, &["Done", "Reset All"]) {
            Some(0) => return DialogStatus::Closed,
            Some(_) => preferences.keys.clear(),
            None => {}
        }
        DialogStatus::Open
    }
}
