//! Edits of all the selected lights at once.

use glam::Vec2;

use super::alike;
use super::session::{EditSession, Selection, random_id};
use super::swap::Edit;
use crate::model::id::Id;
use crate::model::items::item::next_order;
use crate::model::items::light::Light;

pub fn selected(session: &EditSession) -> &[Id] {
    match &session.selection {
        Some(Selection::Lights(ids)) => ids,
        _ => &[],
    }
}

pub fn select(session: &mut EditSession, ids: Vec<Id>) {
    session.selection = (!ids.is_empty()).then_some(Selection::Lights(ids));
}

/// Adds a light to the selection, or takes it out.
pub fn toggle(session: &mut EditSession, id: Id) {
    let others = selected(session).iter().copied().filter(|other| *other != id);
    select(session, others.chain((!selected(session).contains(&id)).then_some(id)).collect());
}

fn changed(session: &EditSession, mut change: impl FnMut(&mut Light)) -> Vec<Edit> {
    let lights = selected(session).iter().filter_map(|id| session.map().items.lights.get(id)).cloned();
    lights
        .map(|mut light| {
            change(&mut light);
            Edit::Light(light.id, Some(light.into()))
        })
        .collect()
}

pub fn change(session: &mut EditSession, label: &str, change: impl FnMut(&mut Light)) {
    session.apply(label, changed(session, change));
}

/// Gives all of them whatever differs between two states of one. They keep their distances.
pub fn change_alike(session: &mut EditSession, label: &str, before: &Light, after: &Light) {
    change(session, label, |light| {
        let (x, y) = (alike::shifted(light.x, before.x, after.x), alike::shifted(light.y, before.y, after.y));
        *light = Light { x, y, ..alike::carried(before, after, light) };
    });
}

/// Makes a preset the next light to be placed, and gives it to the selected ones.
pub fn use_preset(session: &mut EditSession, preset: &Light) {
    session.brushes.light = preset.clone();
    let names: Vec<String> =
        session.atmosphere().light_presets.iter().map(|preset| preset.name.clone()).collect();
    change(session, "Use light preset", |light| {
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
pub fn keep_as_preset(session: &mut EditSession, light: &Light) {
    let name = if light.name.is_empty() { "Lamp".into() } else { light.name.clone() };
    let preset = Light { id: Id::default(), order: 0, name, x: 0.0, y: 0.0, ..light.clone() };
    session.change_atmosphere("Keep light preset", |atmosphere| {
        atmosphere.light_presets.retain(|other| other.name != preset.name);
        atmosphere.light_presets.push(preset);
    });
}

pub(super) fn duplicate(session: &mut EditSession, step: Vec2) {
    if session.has_room_for(selected(session).len(), |map| &map.items.lights) {
        let (first, mut ids) = (next_order(&session.map().items.lights), Vec::new());
        change(session, "Duplicate light", |light| {
            (light.id, light.order, light.x, light.y) =
                (random_id(), first.saturating_add(ids.len() as i64), light.x + step.x, light.y + step.y);
            ids.push(light.id);
        });
        select(session, ids);
    }
}
