//! Edits of all the selected lights at once.

use glam::Vec2;

use super::alike;
use super::desk::{Desk, Selection, random_id};
use super::swap::Edit;
use crate::model::item::{Id, next_order};
use crate::model::light::Light;

pub fn selected(desk: &Desk) -> &[Id] {
    match &desk.selection {
        Some(Selection::Lights(ids)) => ids,
        _ => &[],
    }
}

pub fn select(desk: &mut Desk, ids: Vec<Id>) {
    desk.selection = (!ids.is_empty()).then_some(Selection::Lights(ids));
}

/// Adds a light to the selection, or takes it out.
pub fn toggle(desk: &mut Desk, id: Id) {
    let others = selected(desk).iter().copied().filter(|other| *other != id);
    select(desk, others.chain((!selected(desk).contains(&id)).then_some(id)).collect());
}

fn changed(desk: &Desk, mut change: impl FnMut(&mut Light)) -> Vec<Edit> {
    let lights = selected(desk).iter().filter_map(|id| desk.map().lights.get(id)).cloned();
    lights
        .map(|mut light| {
            change(&mut light);
            Edit::Light(light.id, Some(light.into()))
        })
        .collect()
}

pub fn change(desk: &mut Desk, label: &str, change: impl FnMut(&mut Light)) {
    desk.apply(label, changed(desk, change));
}

/// Gives all of them whatever differs between two states of one. They keep their distances.
pub fn change_alike(desk: &mut Desk, label: &str, before: &Light, after: &Light) {
    change(desk, label, |light| {
        let (x, y) = (alike::shifted(light.x, before.x, after.x), alike::shifted(light.y, before.y, after.y));
        *light = Light { x, y, ..alike::carried(before, after, light) };
    });
}

/// Makes a preset the next light to be placed, and gives it to the selected ones.
pub fn use_preset(desk: &mut Desk, preset: &Light) {
    desk.brushes.light = preset.clone();
    let names: Vec<String> =
        desk.atmosphere().light_presets.iter().map(|preset| preset.name.clone()).collect();
    change(desk, "Use light preset", |light| {
        // A name that the designer gave is kept.
        let name =
            if light.name.is_empty() || names.contains(&light.name) { &preset.name } else { &light.name };
        *light = Light {
            id: light.id,
            order: light.order,
            name: name.clone(),
            x: light.x,
            y: light.y,
            unknown: light.unknown.clone(),
            ..preset.clone()
        }
    });
}

/// Keeps a light's settings as a preset, in place of any that has its name.
pub fn keep_as_preset(desk: &mut Desk, light: &Light) {
    let name = if light.name.is_empty() { "Lamp".into() } else { light.name.clone() };
    let preset = Light { id: Id::default(), order: 0, name, x: 0.0, y: 0.0, ..light.clone() };
    desk.change_atmosphere("Keep light preset", |atmosphere| {
        atmosphere.light_presets.retain(|other| other.name != preset.name);
        atmosphere.light_presets.push(preset);
    });
}

pub(super) fn duplicate(desk: &mut Desk, step: Vec2) {
    if desk.has_room_for(selected(desk).len(), |map| &map.lights) {
        let (first, mut ids) = (next_order(&desk.map().lights), Vec::new());
        change(desk, "Duplicate light", |light| {
            (light.id, light.order, light.x, light.y) =
                (random_id(), first.saturating_add(ids.len() as i64), light.x + step.x, light.y + step.y);
            ids.push(light.id);
        });
        select(desk, ids);
    }
}
