//! The forms for model props, for a character's model, and for fire and spell volumes.

use std::collections::BTreeSet;

use egui::Ui;

use super::links;
use crate::edit::operations::maps::models;
use crate::editor::commands::path_purpose::{ModelUse, PathPurpose};
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::{self, Changed};
use crate::editor::widgets::theme;
use crate::model::items::collection::ItemKind;
use crate::model::items::prop::Prop;
use crate::model::items::volume::{Volume, VolumeKind};
use crate::model::mesh::look::ModelLook;

pub fn prop(ui: &mut Ui, panel: &mut FormPanel, last: &Prop) -> Option<Changed<Prop>> {
    let ids = panel.session.selected(ItemKind::Prop).to_vec();
    if let Some(Some(name)) = file_rows(ui, panel, Some(&last.model), ModelUse::Props) {
        panel.edit("Set model", |transaction| models::set_for_props(transaction, &ids, &name));
        return None;
    }
    let usual = Prop { x: last.x, y: last.y, ..Prop::default() };
    let place =
        panel.forms.show_filtered(ui, last, Some(&usual), panel.session.atmosphere(), |key| key != "model");
    let look = look_rows(ui, panel, &last.model, ModelUse::Props);
    look.map(|Changed { value, label }| Changed { value: Prop { model: value, ..last.clone() }, label })
        .or(place)
}

/// The rows for a character's model. Returns its new settings.
pub fn character(ui: &mut Ui, panel: &mut FormPanel, look: Option<&ModelLook>) -> Option<ModelLook> {
    let ids = panel.session.selected(ItemKind::Object).to_vec();
    if let Some(name) = file_rows(ui, panel, look, ModelUse::Characters) {
        panel.edit("Set model", |transaction| models::set_for_characters(transaction, &ids, name.as_deref()));
        return None;
    }
    Some(look_rows(ui, panel, look?, ModelUse::Characters)?.value)
}

/// The list of the project's models, and the button that imports another. Returns a new choice, which may be no model.
fn file_rows(
    ui: &mut Ui,
    panel: &mut FormPanel,
    look: Option<&ModelLook>,
    user: ModelUse,
) -> Option<Option<String>> {
    let mut chosen = look.map(|look| look.file.clone());
    // Listing the project's folder reads the disk, so it is done only when a press may open the list.
    let memory = ui.scope_id().with("models on disk");
    if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(ui.clip_rect()) {
        ui.data_mut(|data| data.insert_temp(memory, panel.session.workspace.loaded().model_names()));
    }
    let on_disk: BTreeSet<String> = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    let names = BTreeSet::from_iter(panel.session.project().models.keys().chain(&on_disk).chain(&chosen));
    let entries =
        names.into_iter().map(|name| (Some(name.clone()), name.trim_start_matches("models/").to_owned()));
    let entries = Vec::from_iter(
        (user == ModelUse::Characters).then(|| (None, "None".to_owned())).into_iter().chain(entries),
    );
    let (_, is_changed) = form::labelled(ui, theme::label("3D model"), |ui| {
        theme::choose(ui, "3D model", ui.available_width(), &mut chosen, entries)
    });
    panel.image_row(ui, "Model file", None, PathPurpose::Model(user));
    if look.is_some_and(|look| !panel.session.project().models.contains_key(&look.file)) {
        ui.colored_label(theme::ERROR, "The model cannot be read. The Problems panel says why.");
    }
    is_changed.then_some(chosen)
}

fn look_rows(
    ui: &mut Ui,
    panel: &mut FormPanel,
    old: &ModelLook,
    user: ModelUse,
) -> Option<Changed<ModelLook>> {
    let mesh = panel.session.project().models.get(&old.file).map(|model| &model.mesh);
    let clips = Vec::from_iter(
        mesh.iter().flat_map(|mesh| &mesh.rig.clips).map(|clip| (clip.name.clone(), clip.name.clone())),
    );
    let usual = mesh.map(|mesh| ModelLook::fitted(&old.file, mesh));
    let mut new = old.clone();
    let titles = if user == ModelUse::Characters {
        ["Standing clip", "Walking clip"]
    } else {
        ["Clip", "Second clip"]
    };
    for (title, name) in
        titles.into_iter().zip([&mut new.clip, &mut new.second_clip]).filter(|_| !clips.is_empty())
    {
        let entries = [(String::new(), "None".to_owned())].into_iter().chain(clips.iter().cloned()).collect();
        form::labelled(ui, theme::label(title), |ui| {
            theme::choose(ui, title, ui.available_width(), name, entries)
        });
    }
    let is_shown = |key: &str| match key {
        "blend" => user != ModelUse::Characters && !old.second_clip.is_empty(),
        "speed" | "headStart" => !clips.is_empty(),
        _ => true,
    };
    let settings = panel.forms.show_filtered(ui, old, usual.as_ref(), panel.session.atmosphere(), is_shown);
    settings.or((new != *old).then(|| Changed { value: new, label: "Set clip".into() }))
}

pub fn volume(ui: &mut Ui, panel: &mut FormPanel, last: &Volume) -> Option<Changed<Volume>> {
    let usual = |kind| {
        let Volume { id, order, name, x, y, height, seed, schedule, group, unknown, .. } = last.clone();
        Volume { id, order, name, x, y, height, seed, schedule, group, unknown, ..Volume::usual(kind) }
    };
    let is_shown = |key: &str| key != "turn" || last.kind == VolumeKind::Portal;
    let settings =
        panel.forms.show_filtered(ui, last, Some(&usual(last.kind)), panel.session.atmosphere(), is_shown);
    let group = links::group(ui, panel, &last.group)
        .map(|group| Changed { value: Volume { group, ..last.clone() }, label: "Set light group".into() });
    // Another kind of gas starts from its own colours and size.
    let settings = settings.map(|own| {
        if own.value.kind == last.kind { own } else { Changed { value: usual(own.value.kind), ..own } }
    });
    settings.or(group)
}
