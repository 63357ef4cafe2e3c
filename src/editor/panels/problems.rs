//! The Problems panel: what `lamplight check` reports for the open map. Clicking a problem shows its cell.

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::checks::{self, Problem};
use crate::edit::session::EditSession;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::theme;
use crate::format::diagnostic::Severity;
use crate::model::space::CellPos;

/// A map with more chunks than this is checked only while the panel is visible, so that painting stays fast.
const ALWAYS_CHECKED_CHUNKS: usize = 256;

/// The result of the last check.
#[derive(Default)]
pub struct State {
    /// The map name, the workspace's revision and the number of loading diagnostics at the last check.
    checked: Option<(String, u64, usize)>,
    problems: Vec<Problem>,
}

/// Checks the map again if it has changed and `may_check`, and returns whether the list is up to date.
///
/// `marked` is the cell of the problem that was last clicked. It is cleared once that problem is gone.
fn refresh(state: &mut State, session: &EditSession, marked: &mut Option<CellPos>, may_check: bool) -> bool {
    let now = Some((
        session.map_name().to_owned(),
        session.workspace.revision(),
        session.workspace.loaded().diagnostics.len(),
    ));
    if state.checked != now && may_check && !session.workspace.is_in_gesture() {
        (state.problems, state.checked) =
            (checks::check(session.workspace.loaded(), [session.map_name()]), now.clone());
        marked.take_if(|cell| !state.problems.iter().any(|problem| problem.cell == Some([cell.x, cell.y])));
    }
    state.checked == now || may_check
}

pub fn title(state: &mut State, session: &EditSession, marked: &mut Option<CellPos>) -> String {
    let chunks: usize = session.map().tiles.values().map(|layer| layer.chunks().count()).sum();
    let is_known = refresh(state, session, marked, chunks <= ALWAYS_CHECKED_CHUNKS);
    match state.problems.len() {
        count if count > 0 && is_known => format!("Problems ({count})"),
        _ => "Problems".into(),
    }
}

pub fn show(
    ui: &mut Ui,
    state: &mut State,
    session: &EditSession,
    marked: &mut Option<CellPos>,
    commands: &mut Commands,
) {
    /// The most rows to show. Wrapped rows vary in height, so every row is laid out, even when out of view.
    const MOST_SHOWN: usize = 200;
    refresh(state, session, marked, true);
    let problems = &state.problems;
    if problems.is_empty() {
        return theme::empty(
            ui,
            "No problems. Steps too high, decks nobody can reach and missing files show here.",
        );
    }
    let (mut clicked, mut relinked, loaded) = (None, None, session.workspace.loaded());
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for Problem { diagnostic, cell } in problems.iter().take(MOST_SHOWN) {
            let (icon, color) = if diagnostic.severity == Severity::Error {
                (icons::ICON_ERROR, ui.visuals().error_fg_color)
            } else {
                (icons::ICON_WARNING, ui.visuals().warn_fg_color)
            };
            let cell = cell.map(|[x, y]| CellPos::new(x, y));
            let file = diagnostic.file.file_name().unwrap_or_default().to_string_lossy();
            let text = if cell.is_some() {
                diagnostic.message.clone()
            } else {
                format!("{file}: {}", diagnostic.message)
            };
            let is_marked = cell.is_some() && cell == *marked;
            let row =
                ui.add(egui::Button::selectable(is_marked, (icon.rich_text().color(color), text)).wrap());
            if row.on_hover_text(diagnostic.to_string()).clicked() {
                clicked = cell;
            }
            let missing =
                loaded.unreadable.iter().find(|name| loaded.storage.path_of(name) == diagnostic.file);
            relinked = missing.filter(|_| ui.button("Relink…").clicked()).cloned().or(relinked.take());
        }
        if problems.len() > MOST_SHOWN {
            ui.weak(format!("{} more. `lamplight check` lists them all.", problems.len() - MOST_SHOWN));
        }
    });
    if let Some(name) = relinked {
        commands.request(Request::ChoosePath(PathPurpose::Relink(name)));
    }
    if let Some(cell) = clicked {
        *marked = Some(cell);
        commands.request(Request::LookAt(cell));
    }
}
