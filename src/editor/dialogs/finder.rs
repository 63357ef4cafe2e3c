//! Finds a command or a map by a few letters of its name.

use egui::{Key, Modifiers, Ui};

use super::controls::DialogStatus;
use crate::edit::session::EditSession;
use crate::editor::commands::command::Command;
use crate::editor::commands::menus::menus;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::text_field::text_field;
use crate::editor::widgets::theme;

const ROWS: usize = 14;

enum Found {
    Command(Command),
    Map(String),
}

/// The finder's candidates, each with a label and a note, and the current search text.
pub struct Finder {
    all: Vec<(Found, String, String)>,
    typed: String,
    row: usize,
    is_new: bool,
}

/// Scores how well `words` matches the search text; lower is better. A match at the start of a word
/// scores best. Returns `None` unless `words` contains every typed word.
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

    /// Creates a finder that searches the enabled commands.
    pub fn for_commands(context: &egui::Context, commands: &Commands) -> Self {
        let all = menus()
            .into_iter()
            .flat_map(|(menu, groups)| groups.concat().into_iter().map(move |command| (menu, command)));
        let usable =
            all.filter(|(_, command)| commands.state(*command).is_enabled && *command != Command::Finder);
        let row = |(menu, command): (&str, Command)| {
            let shortcut = commands.shortcut_text(context, command).unwrap_or_default();
            (Found::Command(command), format!("{menu}: {}", command.entry().name), shortcut)
        };
        Self::new(usable.map(row).collect())
    }

    pub fn for_maps(session: &EditSession) -> Self {
        Self::new(
            session
                .workspace
                .loaded()
                .map_names()
                .into_iter()
                .map(|name| (Found::Map(name.clone()), session.map_title(&name), name))
                .collect(),
        )
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) -> DialogStatus {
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
            None => return DialogStatus::Open,
            Some(Found::Command(command)) => commands.request(*command),
            Some(Found::Map(name)) => commands.request(Request::OpenMap(name.to_owned())),
        }
        DialogStatus::Closed
    }
}
