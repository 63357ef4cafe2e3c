//! The Conflicts panel: what both sides of a merge changed, with a choice between the sides for each.

use egui::Ui;

use crate::edit::operations::exchange::conflicts;
use crate::edit::session::EditSession;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::viewport::gizmos::conflicts::{Conflicts, Listed};
use crate::editor::widgets::theme;
use crate::format::merge::cells;
use crate::format::merge::conflict::{Conflict, Side};
use crate::model::change::Document;
use crate::model::map::Map;
use crate::model::map::ground::Ground;

pub fn show(ui: &mut Ui, state: &mut Conflicts, session: &mut EditSession, commands: &mut Commands) {
    state.sync(session);
    if state.all.is_empty() {
        theme::empty(
            ui,
            "No conflicts. When both sides of a git merge change the same thing, you choose between them here.",
        );
        if ui.vertical_centered(|ui| ui.button("Look in All Maps")).inner.clicked() {
            session.workspace.load_all();
        }
        return;
    }
    let before = (state.chosen, state.shows_theirs);
    let choice = details(ui, state, session);
    ui.separator();
    let clicked = list(ui, state, session);
    if let Some((side, takes_all)) = choice {
        let Listed { document, index, .. } = &state.all[state.chosen];
        let label = side.pick("Keep ours", "Take theirs");
        commands.check(session.edit(label, |transaction| {
            conflicts::resolve(transaction, document, (!takes_all).then_some(*index), side)
        }));
        state.shows_theirs = false;
        state.sync(session);
    }
    if let Some(place) = clicked.or(choice.map(|_| state.chosen)).filter(|place| *place < state.all.len()) {
        state.chosen = place;
        go_to(&state.all[place], session, commands);
    }
    if before != (state.chosen, state.shows_theirs) {
        ui.ctx().request_repaint();
    }
}

fn map_of<'a>(listed: &Listed, session: &'a EditSession) -> Option<&'a Map> {
    if let Document::Map(name) = &listed.document { session.project().maps.get(name) } else { None }
}

fn go_to(listed: &Listed, session: &EditSession, commands: &mut Commands) {
    if let Document::Map(name) = &listed.document {
        commands.request(Request::OpenMap(name.clone()));
    }
    if let Some(cell) = map_of(listed, session).and_then(|map| listed.conflict.cell(map)) {
        commands.request(Request::LookAt(cell));
    }
}

/// Describes the chosen conflict. Returns the side that the designer chose, and whether for the whole file.
fn details(ui: &mut Ui, state: &mut Conflicts, session: &EditSession) -> Option<(Side, bool)> {
    let listed = &state.all[state.chosen];
    let map = map_of(listed, session);
    ui.add(egui::Label::new(egui::RichText::new(listed.conflict.subject(map)).strong()).truncate());
    ui.add(egui::Label::new(theme::label(session.workspace.loaded().name_of(&listed.document))).truncate());
    for side in [Side::Ours, Side::Theirs] {
        let text = format!("{}: {}", side.pick("Ours", "Theirs"), version(&listed.conflict, map, side));
        let row = theme::list_row(ui, state.shows_theirs == (side == Side::Theirs), text.as_str());
        if row.on_hover_text(text).clicked() {
            state.shows_theirs = side == Side::Theirs;
        }
    }
    let mut choice = None;
    for (takes_all, names) in [(false, ["Keep Ours", "Take Theirs"]), (true, ["All Ours", "All Theirs"])] {
        ui.columns(2, |columns| {
            for ((ui, name), side) in columns.iter_mut().zip(names).zip([Side::Ours, Side::Theirs]) {
                let help = if takes_all {
                    "Choose this side for every conflict in this file."
                } else {
                    "Choose this side here."
                };
                if ui
                    .add_sized([ui.available_width(), theme::ROW_HEIGHT], egui::Button::new(name))
                    .on_hover_text(help)
                    .clicked()
                {
                    choice = Some((side, takes_all));
                }
            }
        });
    }
    choice
}

/// One side's version in words. The ground is described by its first cell.
fn version(conflict: &Conflict, map: Option<&Map>, side: Side) -> String {
    let (Conflict::Cells { layer: None, theirs }, Some(map)) = (conflict, map) else {
        return conflict.version(side);
    };
    let Some((at, theirs, _)) = cells::theirs::<Ground>(theirs).next() else { return conflict.version(side) };
    let ground = side.pick(map.ground.get(at), theirs);
    let flags = [
        (ground.deck, ", deck"),
        (ground.ramp, ", ramp"),
        (ground.collision == Some(true), ", blocked"),
        (ground.collision == Some(false), ", free"),
        (ground.navigation, ", navigation"),
    ];
    let mut words = format!("{} px high", ground.elevation);
    words.extend(flags.into_iter().filter(|(is_on, _)| *is_on).map(|(_, word)| word));
    words.extend((ground.snow != 0).then(|| format!(", snow {}%", ground.snow)));
    words
}

/// Lists all the conflicts, and returns the place of the one that was clicked.
fn list(ui: &mut Ui, state: &Conflicts, session: &EditSession) -> Option<usize> {
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        theme::ROW_HEIGHT,
        state.all.len(),
        |ui, places| {
            for place in places {
                let listed = &state.all[place];
                let text = format!("{}. {}", place + 1, listed.conflict.subject(map_of(listed, session)));
                clicked =
                    theme::list_row(ui, place == state.chosen, text).clicked().then_some(place).or(clicked);
            }
        },
    );
    clicked
}
