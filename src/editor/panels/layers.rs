//! The layer tree, topmost first.

use egui::{RichText, Ui};
use egui_material_icons::icons;

use crate::edit::desk::Desk;
use crate::edit::layers::{self, Switch};
use crate::editor::action::Action;
use crate::editor::dialogs::text_field;
use crate::editor::studio::Studio;
use crate::editor::{theme, toolbar};
use crate::model::item::Id;
use crate::model::layer::{Layer, LayerKind};

const INDENT: f32 = 12.0;

/// The layer being renamed, its name so far, and whether the field has yet to take the focus.
#[derive(Default)]
pub struct State(Option<(Id, String, bool)>);

impl State {
    pub fn rename(&mut self, desk: &Desk) {
        self.0 = desk.active_layer().map(|active| (active.layer.id, active.layer.name.clone(), true));
    }
}

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    ui.spacing_mut().item_spacing = egui::vec2(1.0, 1.0);
    ui.horizontal(|ui| {
        for action in [Action::AddLayer, Action::RaiseLayer, Action::LowerLayer, Action::DeleteLayer] {
            toolbar::action_button(ui, studio, action);
        }
    });
    let tree = studio.desk.map().settings.layers.clone();
    if tree.is_empty() {
        return theme::empty(ui, "Add a tile layer to paint on.");
    }
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| rows(ui, &mut studio.desk, &mut studio.panels.layers, &tree, 0));
}

fn rows(ui: &mut Ui, desk: &mut Desk, state: &mut State, layers: &[Layer], depth: u16) {
    for layer in layers.iter().rev() {
        ui.push_id(layer.id, |ui| ui.horizontal(|ui| row(ui, desk, state, layer, depth)));
        rows(ui, desk, state, &layer.layers, depth + 1);
    }
}

fn row(ui: &mut Ui, desk: &mut Desk, state: &mut State, layer: &Layer, depth: u16) {
    let eye =
        if layer.visible { (icons::ICON_VISIBILITY, "Hide") } else { (icons::ICON_VISIBILITY_OFF, "Show") };
    let lock = if layer.locked { (icons::ICON_LOCK, "Unlock") } else { (icons::ICON_LOCK_OPEN, "Lock") };
    for (switch, (icon, verb), is_faint) in
        [(Switch::Visible, eye, !layer.visible), (Switch::Locked, lock, !layer.locked)]
    {
        ui.scope(|ui| {
            ui.set_opacity(if is_faint { 0.35 } else { 1.0 });
            if theme::icon_button(ui, icon, &format!("{verb} {}", layer.name), None, false).clicked() {
                layers::toggle(desk, layer.id, switch);
            }
        });
    }
    ui.add_space(INDENT * f32::from(depth));
    if let Some((_, name, is_new)) = state.0.as_mut().filter(|(id, ..)| *id == layer.id) {
        if text_field(ui, name, "Layer name", is_new).lost_focus() {
            if !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                desk.change_settings("Rename layer", |settings| {
                    settings.layer_mut(layer.id).into_iter().for_each(|layer| layer.name.clone_from(name))
                });
            }
            state.0 = None;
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
    let response = theme::list_row(ui, desk.layer == layer.id, (icon.rich_text().weak(), name));
    theme::name_widget(&response, &format!("Layer {}", layer.name));
    if response.double_clicked() && desk.layer == layer.id {
        state.rename(desk);
    } else if response.clicked() {
        (desk.layer, desk.selection) = (layer.id, None);
    }
}
