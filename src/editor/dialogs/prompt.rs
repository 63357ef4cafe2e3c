//! Asks for one line of text that a command needs.

use egui::Ui;

use super::{Stay, buttons, text_field};
use crate::edit::maps;
use crate::edit::session::EditSession;
use crate::editor::action::Action;
use crate::editor::dock::Tab;
use crate::editor::studio::Studio;
use crate::format::storage::project_storage::{PREFAB_SUFFIX, STAMP_SUFFIX};
use crate::model::space::CellPos;

/// The command, and the text so far.
pub struct Prompt {
    action: Action,
    text: String,
    is_new: bool,
    with_ground: bool,
}

fn suffix_of(action: Action) -> Option<&'static str> {
    match action {
        Action::SavePrefab => Some(PREFAB_SUFFIX),
        Action::SaveStamp => Some(STAMP_SUFFIX),
        _ => None,
    }
}

fn cell_of(text: &str) -> Option<CellPos> {
    let (x, y) = text.trim().split_once([',', ' '])?;
    Some(CellPos::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

impl Prompt {
    pub fn new(action: Action, session: &EditSession) -> Self {
        let name = &session.map().settings.name;
        let text = match action {
            Action::RenameMap => name.clone(),
            Action::DuplicateMap => format!("{name} copy"),
            _ => String::new(),
        };
        Self { action, text, is_new: true, with_ground: false }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, studio: &mut Studio) -> Stay {
        ui.heading(self.action.entry().name.trim_end_matches('…'));
        let was_focused = text_field(ui, &mut self.text, "Answer", &mut self.is_new).lost_focus();
        let (text, session) = (self.text.trim(), &mut studio.session);
        let cell = cell_of(text).filter(|cell| session.map_grid().bounds.contains(*cell));
        let replaces = suffix_of(self.action)
            .is_some_and(|suffix| maps::library(session, suffix).any(|(_, map)| map.settings.name == text));
        let (is_good, advice) = match self.action {
            Action::GoTo => (cell.is_some(), "A column and a row of this map, as 12, 30."),
            _ if text.is_empty() => (false, "Give it a name."),
            _ if replaces => (true, "It takes the place of the one that has this name."),
            Action::RenameMap => {
                (true, "Its file is renamed when you save, and doors that lead to it follow.")
            }
            Action::DuplicateMap => (true, "The copy opens in a tab of its own."),
            _ => (true, "It is kept with the project, in the Prefabs panel."),
        };
        if self.action == Action::SavePrefab {
            ui.checkbox(&mut self.with_ground, "With the tiles of the ground layers under it");
        }
        ui.weak(advice);
        match buttons(ui, &["OK", "Cancel"]) {
            Some(0) if is_good => {}
            Some(1) => return Stay::Closed,
            chosen => {
                self.is_new |= chosen.is_some() && was_focused;
                return Stay::Open;
            }
        }
        match (self.action, cell) {
            (Action::GoTo, Some(cell)) => {
                studio.viewports.iter_mut().for_each(|viewport| viewport.look_at(session.map(), cell))
            }
            (Action::RenameMap, _) => maps::rename(session, text),
            (Action::SavePrefab, _) => maps::save_prefab(session, text, self.with_ground),
            (Action::SaveStamp, _) => maps::save_stamp(session, text),
            _ => {
                let mut copy = session.map().clone();
                copy.settings.name = text.into();
                let name = maps::add(session, "Duplicate map", copy);
                studio.open_map(&name);
            }
        }
        studio.wanted_panel = suffix_of(self.action).map(|_| Tab::Prefabs);
        Stay::Closed
    }
}
