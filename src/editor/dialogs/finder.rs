//! Finds a command or a map by a few letters of its name.

use egui::{Key, Modifiers, Ui};

use super::{Stay, text_field};
use crate::edit::session::EditSession;
use crate::editor::action::Action;
use crate::editor::menus::menus;
use crate::editor::panels::maps::title;
use crate::editor::studio::Studio;
use crate::editor::theme;

const ROWS: usize = 14;

enum Found {
    Command(Action),
    Map(String),
}

/// What can be found, each with its words and a note, and the search so far.
pub struct Finder {
    all: Vec<(Found, String, String)>,
    typed: String,
    row: usize,
    is_new: bool,
}

/// How badly some words match what was typed, if they hold each typed word. A word's start counts most.
pub fn distance(typed: &str, words: &str) -> Option<usize> {
    let words = words.to_lowercase();
    let starts = |at: usize| !words[..at].ends_with(char::is_alphanumeric);
    typed
        .to_lowercase()
        .split_whitespace()
        .map(|word| {
            words.match_indices(word).map(|(at, _)| words.len() + if starts(at) { 0 } else { 1000 }).min()
        })
        .sum()
}

impl Finder {
    fn new(all: Vec<(Found, String, String)>) -> Self {
        Self { all, typed: String::new(), row: 0, is_new: true }
    }

    pub fn of_commands(context: &egui::Context, studio: &Studio) -> Self {
        let commands = menus()
            .into_iter()
            .flat_map(|(menu, groups)| groups.concat().into_iter().map(move |action| (menu, action)));
        let usable =
            commands.filter(|(_, action)| action.is_enabled(studio) && *action != Action::FindCommand);
        Self::new(
            usable
                .map(|(menu, action)| {
                    (
                        Found::Command(action),
                        format!("{menu}: {}", action.entry().name),
                        action.shortcut(context, &studio.preferences).unwrap_or_default(),
                    )
                })
                .collect(),
        )
    }

    pub fn of_maps(session: &EditSession) -> Self {
        Self::new(
            session
                .workspace
                .source()
                .map_names()
                .into_iter()
                .map(|name| (Found::Map(name.clone()), title(session, &name), name))
                .collect(),
        )
    }

    pub(super) fn show(&mut self, ui: &mut Ui, studio: &mut Studio) -> Stay {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        if text_field(ui, &mut self.typed, "Search", &mut self.is_new).changed() {
            self.row = 0;
        }
        self.is_new |= ui.memory(|memory| memory.focused().is_none());
        let mut found: Vec<_> =
            self.all.iter().filter_map(|one| Some((distance(&self.typed, &one.1)?, one))).collect();
        found.sort_by_key(|(distance, _)| *distance);
        self.row =
            (self.row + usize::from(down)).saturating_sub(up.into()).min(found.len().saturating_sub(1));
        let (mut chosen, height) =
            (found.get(self.row).filter(|_| enter).map(|(_, one)| &one.0), ROWS as f32 * theme::ROW_HEIGHT);
        egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, (_, (target, words, note))) in found.iter().enumerate() {
                    let row = ui.add(
                        egui::Button::selectable(index == self.row, words.as_str())
                            .shortcut_text(note.as_str())
                            .truncate()
                            .min_size(egui::vec2(ui.available_width(), theme::ROW_HEIGHT)),
                    );
                    if index == self.row && (up || down) {
                        row.scroll_to_me(None);
                    }
                    chosen = chosen.or(row.clicked().then_some(target));
                }
                if found.is_empty() {
                    theme::empty(ui, "Nothing has those words in its name.");
                }
            },
        );
        match chosen {
            None => return Stay::Open,
            Some(Found::Command(action)) => studio.requested.push(*action),
            Some(Found::Map(name)) => studio.open_map(name),
        }
        Stay::Closed
    }
}
