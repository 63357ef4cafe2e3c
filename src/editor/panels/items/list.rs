//! A selectable list of a map's items of one kind.

use egui::RichText;
use egui::Ui;
use egui::vec2;
use egui_material_icons::icons;

use crate::edit::commands::search::Words;
use crate::edit::session::EditSession;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::theme;
use crate::model::id::Id;
use crate::model::items::collection::MapItem;
use crate::model::items::item::in_order;

/// The words that the list is narrowed to.
#[derive(Default)]
pub struct State(String);

/// Draws the list. `decorate` returns a row's icon, and a note to show after the item's name.
pub fn show<T: MapItem>(
    ui: &mut Ui,
    state: &mut State,
    session: &mut EditSession,
    commands: &mut Commands,
    decorate: impl Fn(&T) -> (RichText, String),
) {
    ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
    let wanted = Words::new(&state.0);
    let mut all = in_order(T::all(&session.map().items));
    all.retain(|item| wanted.is_empty() || wanted.in_item(*item).is_some());
    let ids: Vec<Id> = all.iter().map(|item| item.id()).collect();
    ui.horizontal(|ui| {
        if theme::icon_button(ui, icons::ICON_SELECT_ALL, &format!("Select all {}s", T::NOUN), None, false)
            .clicked()
        {
            session.select(T::KIND, ids.clone());
        }
        ui.add_enabled_ui(!session.selected(T::KIND).is_empty(), |ui| {
            commands.buttons(ui, &[Command::Duplicate, Command::Delete])
        });
        let field =
            ui.add(egui::TextEdit::singleline(&mut state.0).hint_text("Search").desired_width(f32::INFINITY));
        theme::name_widget(&field, &format!("Search the {}s", T::NOUN));
    });
    let mut clicked = None;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        theme::ROW_HEIGHT,
        ids.len(),
        |ui, rows| {
            for index in rows {
                let item = &T::all(&session.map().items)[&ids[index]];
                let name = if item.label().is_empty() {
                    format!("{} {}", T::TITLE, index + 1)
                } else {
                    item.label().into()
                };
                let (icon, note) = decorate(item);
                let is_selected = session.selected(T::KIND).contains(&ids[index]);
                let row = theme::list_row(
                    ui,
                    is_selected,
                    (icon, name.as_str(), RichText::new(note).weak().small()),
                );
                theme::name_widget(&row, &name);
                if row.clicked() {
                    clicked = Some((index, row.double_clicked()));
                }
                row.on_hover_text(theme::with_system_keys(
                    ui.ctx(),
                    "Ctrl+click: select more · Shift+click: a run · Double-click: go to it",
                ));
            }
        },
    );
    let Some((index, is_double_click)) = clicked else { return };
    let held = ui.input(|input| input.modifiers);
    match session.selected(T::KIND).first().and_then(|first| ids.iter().position(|id| id == first)) {
        _ if held.command => session.toggle_selected(T::KIND, ids[index]),
        Some(first) if held.shift && first <= index => session.select(T::KIND, ids[first..=index].into()),
        Some(first) if held.shift => {
            session.select(T::KIND, ids[index..=first].iter().rev().copied().collect())
        }
        _ => session.select(T::KIND, vec![ids[index]]),
    }
    if is_double_click && held.is_none() {
        let centre = T::all(&session.map().items)[&ids[index]].centre();
        commands.request(Request::LookAt(centre.cell(session.map().settings.tile_size())));
    }
}
