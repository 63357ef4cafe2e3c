//! The Search panel, which looks through every map of the project.

use egui::{RichText, Ui};
use egui_material_icons::icons;

use crate::edit::commands::search::{self, Find, MOST_FINDS, Words};
use crate::edit::session::EditSession;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::theme;

#[derive(Default)]
pub struct State {
    text: String,
    /// The results of the last search, if there has been one.
    finds: Option<Vec<Find>>,
    chosen: Option<usize>,
}

pub fn show(ui: &mut Ui, state: &mut State, session: &mut EditSession, commands: &mut Commands) {
    let row = ui.horizontal(|ui| {
        let by_tile =
            theme::icon_button(ui, icons::ICON_IMAGE_SEARCH, "Find the stamp's tiles", None, false).clicked();
        let field = egui::TextEdit::singleline(&mut state.text).hint_text("A name, a type or a property");
        let field = ui.add(field.desired_width(f32::INFINITY));
        theme::name_widget(&field, "Search the project");
        (by_tile, field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)))
    });
    if let (by_tile @ true, _) | (by_tile, true) = row.inner {
        session.workspace.load_all();
        state.chosen = None;
        state.finds = Some(if by_tile {
            search::for_tiles(session.project(), &session.brushes.stamp.tiles().collect())
        } else {
            search::for_words(session.project(), &Words::new(&state.text))
        });
    }
    let Some(finds) = &state.finds else {
        return theme::empty(ui, "Type some words and press Enter, to look through every map.");
    };
    ui.weak(match finds.len() {
        0 => "Nothing was found.".into(),
        MOST_FINDS => format!("The first {MOST_FINDS} finds"),
        count => format!("{count} found"),
    });
    ui.spacing_mut().item_spacing.y = 1.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        theme::ROW_HEIGHT,
        finds.len(),
        |ui, rows| {
            for (index, find) in rows.map(|index| (index, &finds[index])) {
                let detail = if find.detail == find.label { "" } else { &find.detail };
                let note = format!("{} {detail}", session.map_title(&find.map));
                let row = theme::list_row(
                    ui,
                    state.chosen == Some(index),
                    (find.label.as_str(), RichText::new(&note).weak().small()),
                );
                theme::name_widget(&row, &format!("Found {}", find.label));
                if row.on_hover_text(note).clicked() {
                    state.chosen = Some(index);
                    commands.request(Request::ShowFind(find.clone()));
                }
            }
        },
    );
}
