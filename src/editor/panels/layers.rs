//! The layer tree, topmost first.

use egui::{RichText, Ui};
use egui_material_icons::icons;

use crate::edit::commands::layers;
use crate::edit::operations;
use crate::edit::operations::layers::DropPosition;
use crate::edit::operations::layers::LayerFlag;
use crate::edit::session::EditSession;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::widgets::text_field::text_field;
use crate::editor::widgets::theme;
use crate::model::id::Id;
use crate::model::map::layer::{Layer, LayerKind};

const INDENT: f32 = 12.0;

#[derive(Default)]
pub struct State {
    /// The layer being renamed, the name typed so far, and whether the text field has yet to take the focus.
    renaming: Option<(Id, String, bool)>,
    /// The collapsed groups, whose layers are not listed.
    folded: std::collections::HashSet<Id>,
    /// The selected layers, as they were when the frame began.
    selected: Vec<Id>,
}

impl State {
    pub fn rename(&mut self, session: &EditSession) {
        self.renaming =
            session.active_layer().map(|active| (active.layer.id, active.layer.name.clone(), true));
    }
}

pub fn show(ui: &mut Ui, state: &mut State, session: &mut EditSession, commands: &mut Commands) {
    ui.spacing_mut().item_spacing = egui::vec2(1.0, 1.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        let menu = ui.menu_button(theme::icon(icons::ICON_ADD), |ui| {
            for kind in [LayerKind::Tiles, LayerKind::Objects, LayerKind::Image, LayerKind::Group] {
                commands.menu_item(ui, Command::AddLayer(kind))
            }
        });
        theme::name_widget(&menu.response.on_hover_text("Add a layer"), "Add a layer");
        for command in [
            Command::DuplicateLayer,
            Command::MergeLayer,
            Command::DeleteLayer,
            Command::DimOthers,
            Command::Solo,
        ] {
            commands.button(ui, command);
        }
    });
    state.selected = session.selected_layers();
    let tree = session.map().settings.layers.clone();
    if tree.is_empty() {
        return theme::empty(ui, "Add a tile layer to paint on.");
    }
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| rows(ui, session, commands, state, &tree, 0));
}

fn rows(
    ui: &mut Ui,
    session: &mut EditSession,
    commands: &mut Commands,
    state: &mut State,
    layers: &[Layer],
    depth: u16,
) {
    for layer in layers.iter().rev() {
        ui.push_id(layer.id, |ui| ui.horizontal(|ui| row(ui, session, commands, state, layer, depth)));
        if !state.folded.contains(&layer.id) {
            rows(ui, session, commands, state, &layer.layers, depth + 1);
        }
    }
}

fn row(
    ui: &mut Ui,
    session: &mut EditSession,
    commands: &mut Commands,
    state: &mut State,
    layer: &Layer,
    depth: u16,
) {
    let eye =
        if layer.visible { (icons::ICON_VISIBILITY, "Hide") } else { (icons::ICON_VISIBILITY_OFF, "Show") };
    let lock = if layer.locked { (icons::ICON_LOCK, "Unlock") } else { (icons::ICON_LOCK_OPEN, "Lock") };
    for (flag, (icon, verb), is_faint) in
        [(LayerFlag::Visible, eye, !layer.visible), (LayerFlag::Locked, lock, !layer.locked)]
    {
        ui.scope(|ui| {
            ui.set_opacity(if is_faint { 0.35 } else { 1.0 });
            if theme::icon_button(ui, icon, &format!("{verb} {}", layer.name), None, false).clicked() {
                commands.check(layers::toggle(session, layer.id, flag));
            }
        });
    }
    ui.add_space(INDENT * f32::from(depth));
    if layer.kind == LayerKind::Group {
        let (icon, verb) = if state.folded.contains(&layer.id) {
            (icons::ICON_CHEVRON_RIGHT, "Unfold")
        } else {
            (icons::ICON_EXPAND_MORE, "Fold")
        };
        ui.spacing_mut().button_padding.x = 0.0;
        if theme::icon_button(ui, icon, &format!("{verb} {}", layer.name), None, false).clicked()
            && !state.folded.remove(&layer.id)
        {
            state.folded.insert(layer.id);
        }
    }
    if let Some((_, name, is_new)) = state.renaming.as_mut().filter(|(id, ..)| *id == layer.id) {
        if text_field(ui, name, "Layer name", is_new).lost_focus() {
            if !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                let rename = |layer: &mut Layer| layer.name.clone_from(name);
                commands.check(session.edit("Rename layer", |transaction| {
                    operations::layers::update(transaction, layer.id, rename)
                }));
            }
            state.renaming = None;
        }
        return;
    }
    let icon = match layer.kind {
        LayerKind::Tiles => icons::ICON_GRID_VIEW,
        LayerKind::Image => icons::ICON_IMAGE,
        LayerKind::Objects => icons::ICON_CATEGORY,
        LayerKind::Group => icons::ICON_FOLDER,
    };
    let name = if layer.visible { RichText::new(&layer.name) } else { RichText::new(&layer.name).weak() };
    let name = if state.selected.len() > 1 && session.layer == layer.id { name.underline() } else { name };
    let response = theme::list_row(ui, state.selected.contains(&layer.id), (icon.rich_text().weak(), name))
        .interact(egui::Sense::DRAG);
    drag(ui, session, commands, layer, &response);
    theme::name_widget(&response, &format!("Layer {}", layer.name));
    let held = ui.input(|input| input.modifiers);
    if response.double_clicked() && session.layer == layer.id && held.is_none() {
        state.rename(session);
    } else if response.clicked() {
        layers::select(session, layer.id, held.command, held.shift);
    }
}

/// Handles drag and drop for a row. A layer drops above or below the row, or into a group at the row's middle.
fn drag(ui: &Ui, session: &mut EditSession, commands: &mut Commands, layer: &Layer, row: &egui::Response) {
    row.dnd_set_drag_payload(layer.id);
    let Some((held, cursor)) =
        row.dnd_hover_payload::<Id>().filter(|held| **held != layer.id).zip(ui.ctx().pointer_interact_pos())
    else {
        return;
    };
    let (position, mark) = match (cursor.y - row.rect.top()) / row.rect.height() {
        0.25..0.75 if layer.kind == LayerKind::Group => (DropPosition::Inside, row.rect),
        ..0.5 => (DropPosition::Above, row.rect.with_max_y(row.rect.top())),
        _ => (DropPosition::Below, row.rect.with_min_y(row.rect.bottom())),
    };
    ui.painter().rect_stroke(mark, 2, (1.5, ui.visuals().selection.stroke.color), egui::StrokeKind::Outside);
    if row.dnd_release_payload::<Id>().is_some() {
        commands.check(layers::drop_at(session, *held, layer.id, position));
    }
}
