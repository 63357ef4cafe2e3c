//! Routes key presses to the tool, the numbered stamps and the commands.

use egui::Event;
use egui::Key;
use egui::KeyboardShortcut;

use super::state::EditorState;
use crate::edit::commands::library;
use crate::edit::notice::Notice;
use crate::edit::toolbox::tool::ToolKey;
use crate::editor::commands::command::Command;
use crate::editor::commands::keymap;

const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

impl EditorState {
    pub(super) fn command_for(&self, event: &Event) -> Option<Command> {
        keymap::command_for(
            event,
            &self.preferences,
            self.session.is_on_objects() || self.toolbox.kind().is_for_objects(),
        )
    }

    /// Handles this frame's key presses, and returns the commands among them.
    pub(super) fn pressed_commands(&mut self, context: &egui::Context) -> Vec<Command> {
        let takes_shortcuts = self.takes_shortcuts(context);
        let is_editing = takes_shortcuts && self.view.walk.is_none();
        let mut commands = Vec::new();
        for event in context.input(|input| input.events.clone()) {
            let Some(keys) = keymap::shortcut_in(&event) else { continue };
            if is_editing && self.offer_to_tool(keys.logical_key) {
                continue;
            }
            match self.command_for(&event) {
                Some(command) => commands.push(command),
                None if is_editing => self.use_numbered_stamp(keys),
                None => {}
            }
        }
        commands.retain(|command| match command {
            // Save, Save As and Quit also work while a text field has the focus.
            Command::Save | Command::SaveAs | Command::Quit => self.dialog.is_none(),
            Command::Cancel => takes_shortcuts && !self.frame.popup_was_open,
            // During a walk-through, letter keys steer the player.
            Command::Tool(_) | Command::Overlay(_) | Command::Delete | Command::Random | Command::Turn(_) => {
                is_editing
            }
            _ => takes_shortcuts,
        });
        commands
    }

    /// Passes Enter, Backspace or Esc to the current tool. Returns whether the tool consumed the key.
    fn offer_to_tool(&mut self, key: Key) -> bool {
        let key = match key {
            _ if self.toolbox.is_busy() => return false,
            Key::Enter => ToolKey::Finish,
            Key::Backspace => ToolKey::Back,
            Key::Escape => ToolKey::Cancel,
            _ => return false,
        };
        self.toolbox.key(&mut self.session, key).map(|feedback| self.commands.report(feedback)).is_some()
    }

    /// Handles the digit keys: a digit recalls a numbered stamp, and Ctrl+digit stores the current stamp.
    fn use_numbered_stamp(&mut self, keys: KeyboardShortcut) {
        let Some(index) =
            DIGITS.iter().position(|digit| *digit == keys.logical_key).filter(|_| !self.toolbox.is_busy())
        else {
            return;
        };
        let number = index + 1;
        let title = format!("Stamp {number}");
        if keys.modifiers.command {
            let saved = library::save_stamp(&mut self.session, &title);
            self.commands
                .report(saved.map(|()| Some(Notice::info(format!("Stored. Press {number} to recall it")))));
        } else if library::recall_stamp(&mut self.session, &title) {
            self.toolbox.choose_for_stamp(&mut self.session);
        } else {
            self.warn(format!("No stamp is stored there. Ctrl+{number} stores the current stamp"));
        }
    }
}
