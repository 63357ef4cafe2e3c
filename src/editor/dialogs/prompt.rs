//! Asks for one line of text that a command needs.

use egui::Ui;

use super::controls::{DialogStatus, buttons};
use crate::edit::commands::library;
use crate::edit::operations::maps;
use crate::edit::operations::maps::Library;
use crate::edit::session::EditSession;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::commands::tab::Tab;
use crate::editor::widgets::text_field::text_field;
use crate::model::space::CellPos;

/// A one-line text dialog: the command that needs the text, and the text typed so far.
pub struct Prompt {
    command: Command,
    text: String,
    is_new: bool,
    with_ground: bool,
}

fn library_for(command: Command) -> Option<Library> {
    match command {
        Command::SavePrefab => Some(Library::Prefabs),
        Command::SaveStamp => Some(Library::Stamps),
        _ => None,
    }
}

fn parse_cell(text: &str) -> Option<CellPos> {
    let (x, y) = text.trim().split_once([',', ' '])?;
    Some(CellPos::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

impl Prompt {
    pub fn new(command: Command, session: &EditSession) -> Self {
        let name = &session.map().settings.name;
        let text = match command {
            Command::RenameMap => name.clone(),
            Command::DuplicateMap => format!("{name} copy"),
            _ => String::new(),
        };
        Self { command, text, is_new: true, with_ground: false }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut EditSession,
        commands: &mut Commands,
    ) -> DialogStatus {
        ui.heading(self.command.entry().name.trim_end_matches('…'));
        let was_focused = text_field(ui, &mut self.text, "Answer", &mut self.is_new).lost_focus();
        let text = self.text.trim();
        let cell = parse_cell(text).filter(|cell| session.map_grid().bounds.contains(*cell));
        let replaces =
            library_for(self.command).is_some_and(|library| library.find(session.project(), text).is_some());
        let (is_good, advice) = match self.command {
            Command::GoTo => (cell.is_some(), "A column and a row of this map, as 12, 30."),
            _ if text.is_empty() => (false, "Give it a name."),
            _ if replaces => (true, "It takes the place of the one that has this name."),
            Command::RenameMap => {
                (true, "Its file is renamed when you save, and doors that lead to it follow.")
            }
            Command::DuplicateMap => (true, "The copy opens in a tab of its own."),
            _ => (true, "It is kept with the project, in the Prefabs panel."),
        };
        if self.command == Command::SavePrefab {
            ui.checkbox(&mut self.with_ground, "With the tiles of the floor layers under it");
        }
        ui.weak(advice);
        match buttons(ui, &["OK", "Cancel"]) {
            Some(0) if is_good => {}
            Some(1) => return DialogStatus::Closed,
            chosen => {
                self.is_new |= chosen.is_some() && was_focused;
                return DialogStatus::Open;
            }
        }
        match (self.command, cell) {
            (Command::GoTo, Some(cell)) => commands.request(Request::LookAt(cell)),
            (Command::RenameMap, _) => {
                _ = commands.check(session.edit("Rename map", |transaction| maps::rename(transaction, text)))
            }
            (Command::SavePrefab, _) => {
                _ = commands.check(library::save_prefab(session, text, self.with_ground))
            }
            (Command::SaveStamp, _) => _ = commands.check(library::save_stamp(session, text)),
            _ => {
                if let Some(name) = commands
                    .check(session.edit("Duplicate map", |transaction| maps::duplicate(transaction, text)))
                {
                    commands.request(Request::OpenMap(name));
                }
            }
        }
        if library_for(self.command).is_some() {
            commands.request(Request::ShowPanel(Tab::Prefabs));
        }
        DialogStatus::Closed
    }
}
