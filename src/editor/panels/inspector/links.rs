//! Rows that link a light, a zone or a trigger to something else on the map: its group or its carrier.

use egui::Ui;

use crate::edit::operations::lighting::groups;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::{self, Changed};
use crate::editor::widgets::theme;
use crate::model::id::Id;
use crate::model::items::item::{Item, in_order};
use crate::model::items::object::PLAYER_START;
use crate::model::lighting::carrier::Carrier;

/// Returns the name of the light group that was chosen. The last entry makes a new group.
pub fn group(ui: &mut Ui, panel: &mut FormPanel, current: &str) -> Option<String> {
    let names = panel.session.project().light_groups(panel.session.map());
    let names = Vec::from_iter(names.into_iter().map(|name| (Some(name.to_owned()), name.to_owned())));
    let choices =
        [vec![(Some(String::new()), "None".into())], names, vec![(None, "New group".into())]].concat();
    let mut chosen = Some(current.to_owned());
    let (label, is_changed) = form::labelled(ui, theme::label("Group"), |ui| {
        theme::choose(ui, "Light group", ui.available_width(), &mut chosen, choices)
    });
    label.on_hover_text("A group has one dimmer and one switch, in the Lights panel.");
    is_changed.then(|| chosen.or_else(|| panel.edit_live("Set light group", groups::add)))?
}

/// The list of what can carry an item, and the offsets while something does.
pub fn carrier(
    ui: &mut Ui,
    panel: &mut FormPanel,
    old: &Option<Carrier>,
) -> Option<Changed<Option<Carrier>>> {
    /// A longer list would be no use to scroll through.
    const MOST: usize = 500;
    let objects = &panel.session.map().items.objects;
    let mut chosen = old.as_ref().map(|carrier| carrier.object);
    let named =
        in_order(objects).into_iter().filter(|object| object.is_character() || !object.name.is_empty());
    let named = named.filter(|object| object.kind != PLAYER_START).take(MOST);
    let choices = [(None, "Nothing".into()), (Some(Id(0)), "The player".into())];
    let choices =
        choices.into_iter().chain(named.map(|object| (Some(object.id), object.label().into()))).collect();
    let (label, is_changed) = form::labelled(ui, theme::label("Carried by"), |ui| {
        theme::choose(ui, "Carrier", ui.available_width(), &mut chosen, choices)
    });
    label.on_hover_text("A character, or an object that has a name, takes it along.");
    let is_character = |id: Id| objects.get(&id).is_none_or(|object| object.is_character());
    if is_changed {
        let value = chosen.map(|object| {
            let usual = old.clone().unwrap_or_default();
            Carrier { object, south: if is_character(object) { usual.south } else { [0.0; 2] }, ..usual }
        });
        return Some(Changed { value, label: "Set carrier".into() });
    }
    let old = old.as_ref()?;
    let has_facings = is_character(old.object);
    let changed = panel
        .forms
        .show_filtered(ui, old, None, panel.session.atmosphere(), |key| has_facings || key == "south")?;
    Some(Changed { value: Some(changed.value), label: "Set carrier's offset".into() })
}
