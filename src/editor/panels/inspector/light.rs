//! The forms for lights: placed ones, those that tiles and bodies carry, and presets. A form shows the last selected light,
//! and applies each change to all.

use egui::{ComboBox, Ui};

use super::links;
use crate::edit::commands::lights as commands;
use crate::edit::operations::lighting::lights::{self, LightTarget};
use crate::edit::operations::lighting::presets;
use crate::edit::operations::multi_edit;
use crate::edit::session::selection::Selection;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::{self, Changed};
use crate::editor::widgets::theme;
use crate::model::items::light::Light;
use crate::world::lighting::tile_lights::{LightOwner, TileLightId};

/// The form for the selected lights or the selected preset.
pub fn show(ui: &mut Ui, panel: &mut FormPanel) {
    match &panel.session.selection {
        Some(Selection::TileLights(ids)) => copies(ui, panel, &ids.clone()),
        Some(Selection::LightPreset(name)) => preset_name(ui, panel, &name.clone()),
        _ => {}
    }
    if let Some(target) = commands::target(panel.session) {
        settings(ui, panel, &target);
    }
}

/// Says that the selected lights come from the art, and offers to edit them apart from its other copies.
fn copies(ui: &mut Ui, panel: &mut FormPanel, ids: &[TileLightId]) {
    ui.horizontal(|ui| {
        _ = ui
            .selectable_label(true, "All Copies")
            .on_hover_text("The light belongs to its tile, in every map.");
        let only = ui.selectable_label(false, if ids.len() == 1 { "Only This One" } else { "Only These" });
        if only
            .on_hover_text("Stand a light of its own in for the tile's. Deleting it brings the tile's back.")
            .clicked()
        {
            panel.commands.check(commands::detach(panel.session));
        }
    });
}

fn preset_name(ui: &mut Ui, panel: &mut FormPanel, old: &str) {
    ui.weak("Every linked light follows these settings.");
    let (_, typed) = form::labelled(ui, theme::label("Name"), |ui| {
        form::committed_text(ui, "Preset's name", old, ui.available_width())
    });
    if let Some(new) = typed.as_deref().map(str::trim)
        && panel.edit("Rename light preset", |transaction| presets::rename(transaction, old, new)).is_some()
    {
        panel.session.selection = Some(Selection::LightPreset(new.into()));
    }
}

/// The switch that gives a tile or a body a light, and that light's form. `size` is the size of the art.
pub fn of_owner(ui: &mut Ui, panel: &mut FormPanel, owner: LightOwner, [width, height]: [u32; 2]) {
    let mut has_light = owner.light(panel.session.project()).is_some();
    let (label, switch) = form::labelled(ui, theme::label("Light"), |ui| ui.checkbox(&mut has_light, ""));
    label.on_hover_text("A light that is placed wherever this is painted, from its top left.");
    let noun = if matches!(owner, LightOwner::Tile(_)) { "tile" } else { "body" };
    theme::name_widget(&switch, &format!("{} carries a light", form::words(noun)));
    if switch.changed() {
        let usual = Light::default();
        let (x, y) = (width as f32 / 2.0, height as f32);
        let new = has_light.then(|| Light {
            x,
            y,
            height: usual.height.max(0.8 * y).round(),
            glass: 10.0,
            ..usual
        });
        panel.edit(&format!("Set {noun} light"), |transaction| {
            lights::update_owner(transaction, owner, |light| *light = new)
        });
    }
    ui.push_id("light", |ui| settings(ui, panel, &LightTarget::Owners(vec![owner])));
}

fn settings(ui: &mut Ui, panel: &mut FormPanel, target: &LightTarget) {
    let Some(last) = target.last(panel.session.project(), panel.session.map()).cloned() else { return };
    let is_preset = matches!(target, LightTarget::Preset(_));
    let mut changed = None;
    if !is_preset {
        preset_rows(ui, panel, target, &last);
        changed = links::group(ui, panel, &last.group)
            .map(|group| Changed { value: Light { group, ..last.clone() }, label: "Set light group".into() });
    }
    if matches!(target, LightTarget::Placed(_)) {
        let carrier = links::carrier(ui, panel, &last.carrier);
        changed = carrier
            .map(|Changed { value, label }| Changed {
                value: Light { carrier: value, ..last.clone() },
                label,
            })
            .or(changed);
    }
    let preset = panel.session.project().light_preset(&last.preset);
    let usual =
        Light { x: last.x, y: last.y, ..preset.map_or_else(Light::default, |preset| last.linked_to(preset)) };
    let is_shown = |key: &str| {
        last.uses(key) && !(is_preset && ["name", "x", "y", "direction", "underDeck"].contains(&key))
    };
    // The shape decides which other rows show, so it comes first.
    for is_first in [true, false] {
        let wanted = |key: &str| is_shown(key) && ["name", "shape"].contains(&key) == is_first;
        changed = panel
            .forms
            .show_filtered(ui, &last, Some(&usual), panel.session.atmosphere(), wanted)
            .or(changed);
    }
    if let Some(pattern) = &last.pattern
        && panel.image_row(
            ui,
            "Pattern image",
            pattern.image.as_deref(),
            PathPurpose::Pattern(target.clone()),
        )
    {
        let mut value = last.clone();
        value.pattern.iter_mut().for_each(|pattern| pattern.image = None);
        changed = Some(Changed { value, label: "Remove pattern image".into() });
    }
    if let Some(Changed { value, label }) = changed {
        // Resetting a colour restores the temperature that goes with it.
        let is_reset = value.color != last.color && value.color == usual.color;
        let value = if is_reset {
            Light { temperature: usual.temperature, ..value }
        } else {
            value.with_picked_color(&last)
        };
        let repeat = |light: &mut Light| {
            *light = if *light == last { value.clone() } else { multi_edit::item(&last, &value, light) }
        };
        panel.edit_live(&label, |transaction| lights::update(transaction, target, repeat));
    }
}

/// Draws the list of presets, and what the light overrides. A chosen preset also becomes the next light to place.
fn preset_rows(ui: &mut Ui, panel: &mut FormPanel, target: &LightTarget, last: &Light) {
    form::labelled(ui, theme::label("Preset"), |ui| {
        let shown = if last.preset.is_empty() { "None" } else { &last.preset };
        let list = ComboBox::from_id_salt("light preset")
            .width(ui.available_width())
            .height(420.0)
            .truncate()
            .selected_text(shown);
        theme::name_widget(
            &list.show_ui(ui, |ui| preset_list(ui, panel, target, last)).response,
            "Light preset",
        );
    });
    if panel.session.project().light_preset(&last.preset).is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        if ui.button("Edit Preset").on_hover_text("Change every light that is linked to it.").clicked() {
            panel.session.selection = Some(Selection::LightPreset(last.preset.clone()));
        }
        if last.overrides.is_empty() {
            return;
        }
        if ui.button("Apply").on_hover_text("Give the preset this light's own values.").clicked() {
            panel.edit("Apply to light preset", |transaction| presets::apply_overrides(transaction, target));
        }
        if ui.button("Revert").on_hover_text("Take all values from the preset again.").clicked() {
            panel.edit("Revert to light preset", |transaction| {
                presets::link(transaction, target, &last.preset)
            });
        }
    });
    if !last.overrides.is_empty() {
        let own =
            Vec::from_iter(last.overrides.iter().map(|key| panel.forms.label::<Light>(key).to_lowercase()));
        ui.colored_label(theme::ACCENT, format!("Overrides {}", own.join(", ")));
    }
}

fn preset_list(ui: &mut Ui, panel: &mut FormPanel, target: &LightTarget, last: &Light) {
    if ui
        .selectable_label(last.preset.is_empty(), "None")
        .on_hover_text("The light keeps its values.")
        .clicked()
    {
        panel.edit("Unlink light preset", |transaction| presets::unlink(transaction, target));
    }
    for preset in Vec::from_iter(
        panel.session.project().offered_light_presets(panel.session.map()).into_iter().cloned(),
    ) {
        if ui.selectable_label(preset.name == last.preset, &preset.name).clicked() {
            panel.edit("Use light preset", |transaction| presets::link(transaction, target, &preset.name));
            panel.session.brushes.light = Light::default().linked_to(&preset);
        }
    }
    ui.separator();
    if ui.button("Keep as a preset").on_hover_text("Under the light's name, for the whole project.").clicked()
    {
        panel.edit("Keep light preset", |transaction| presets::create(transaction, target));
    }
}
