//! The forms for particle zones, mood zones and light triggers.

use egui::Ui;

use super::links;
use crate::edit::operations::items;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::{self, Changed, FormValue};
use crate::editor::widgets::theme;
use crate::model::items::collection::MapItem;
use crate::model::items::mood::Mood;
use crate::model::items::trigger::Trigger;
use crate::model::items::zone::Zone;

/// Shows rows that are given the last selected item, and repeats their change on all the selected ones.
pub fn for_selected<T: MapItem + FormValue>(
    ui: &mut Ui,
    panel: &mut FormPanel,
    rows: impl FnOnce(&mut Ui, &mut FormPanel, &T) -> Option<Changed<T>>,
) {
    let Some(last) = panel.session.last_selected::<T>().cloned() else { return };
    let ids = panel.session.selected(T::KIND).to_vec();
    if let Some(Changed { value, label }) = rows(ui, panel, &last) {
        panel.edit_live(&label, |transaction| items::apply_difference(transaction, &ids, &last, &value));
    }
}

pub fn particle_zone(ui: &mut Ui, panel: &mut FormPanel, last: &Zone) -> Option<Changed<Zone>> {
    let settings = panel.form(ui, last);
    let carrier = links::carrier(ui, panel, &last.carrier);
    carrier
        .map(|Changed { value, label }| Changed { value: Zone { carrier: value, ..last.clone() }, label })
        .or(settings)
}

pub fn trigger(ui: &mut Ui, panel: &mut FormPanel, last: &Trigger) -> Option<Changed<Trigger>> {
    let group = links::group(ui, panel, &last.group);
    let group = group
        .map(|group| Changed { value: Trigger { group, ..last.clone() }, label: "Set light group".into() });
    panel.form(ui, last).or(group)
}

pub fn mood(ui: &mut Ui, panel: &mut FormPanel, last: &Mood) -> Option<Changed<Mood>> {
    const PLACE: [&str; 5] = ["x", "y", "width", "height", "shape"];
    let rows = |ui: &mut Ui, panel: &mut FormPanel, wanted: &dyn Fn(&str) -> bool| {
        panel.forms.show_filtered(ui, last, None, panel.session.atmosphere(), wanted)
    };
    let overrides = rows(ui, panel, &|key| !PLACE.contains(&key) && key != "indoors");
    let indoors = rows(ui, panel, &|key| key == "indoors");
    let roof = roof(ui, panel, last);
    let place = form::section(ui, "Place", "", false, |ui| rows(ui, panel, &|key| PLACE.contains(&key)));
    overrides.or(indoors).or(roof).or(place.flatten())
}

fn roof(ui: &mut Ui, panel: &FormPanel, last: &Mood) -> Option<Changed<Mood>> {
    let mut value = last.clone();
    let roof = &mut value.indoors.as_mut()?.roof;
    let layers =
        panel.session.map().settings.all_layers().into_iter().rev().map(|nested| nested.layer.name.clone());
    let choices = [(String::new(), "Every Overhead layer".into())]
        .into_iter()
        .chain(layers.map(|name| (name.clone(), name)));
    let (label, is_changed) = form::labelled(ui, theme::label("Roof is on"), |ui| {
        theme::choose(ui, "Roof's layer", ui.available_width(), roof, choices.collect())
    });
    label.on_hover_text("What this layer has over the zone fades away when the player walks in.");
    is_changed.then(|| Changed { value, label: "Set roof".into() })
}
