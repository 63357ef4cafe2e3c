//! Chooses one of the atmosphere's schedules, weathers or particle types, and copies, renames or deletes it.

use std::collections::HashMap;

use egui::{Key, Ui};
use egui_material_icons::icons;

use crate::edit::atmosphere;
use crate::edit::session::Selection;
use crate::editor::dialogs::{Dialog, Removal, text_field};
use crate::editor::studio::Studio;
use crate::editor::theme;
use crate::model::atmosphere::names::{Named, same_name};

#[derive(Default)]
pub struct State {
    /// For each kind: the place of the one chosen, and the name that the map last pointed to.
    chosen: HashMap<Named, (usize, Option<String>)>,
    /// The kind being renamed, the name so far, and whether its field has yet to take the focus.
    renaming: Option<(Named, String, bool)>,
}

/// Shows a weather in the viewport, without changing the map.
pub fn look_at_weather(studio: &mut Studio, name: &str) {
    let moment = &mut studio.clock.moment;
    if !same_name(&moment.overlay.name, name) {
        *moment = moment.in_weather(name).settled();
    }
}

/// The thing of some kind that the designer is looking at in the viewport.
fn in_view(studio: &Studio, kind: Named) -> Option<String> {
    let map = studio.session.map();
    match (kind, &studio.session.selection) {
        (Named::Weather, _) => Some(studio.clock.moment.weather.name.clone()),
        (Named::Particle, Some(Selection::Zone(id))) => Some(map.items.zones.get(id)?.particle.clone()),
        (Named::Schedule, Some(Selection::Lights(ids))) => {
            Some(map.items.lights.get(ids.last()?)?.schedule.clone())
        }
        _ => None,
    }
}

/// It gives the place of the one that is chosen, if there are any.
pub fn show(ui: &mut Ui, studio: &mut Studio, kind: Named) -> Option<usize> {
    let (names, noun, pointed) =
        (studio.session.atmosphere().names(kind), kind.noun(), in_view(studio, kind));
    let names: Vec<String> = names.into_iter().map(Into::into).collect();
    let state = &mut studio.panels.atmosphere.library;
    let (mut index, last_pointed) = state.chosen.remove(&kind).unwrap_or_default();
    if let Some(name) = pointed.as_ref().filter(|_| pointed != last_pointed) {
        index = names.iter().position(|own| same_name(own, name)).unwrap_or(index);
    }
    index = index.min(names.len().saturating_sub(1));
    let (before, session) = (index, &mut studio.session);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if let Some((_, name, is_new)) =
            state.renaming.as_mut().filter(|(own, ..)| *own == kind && !names.is_empty())
        {
            if text_field(ui, name, &format!("Name of the {noun}"), is_new).lost_focus() {
                if !ui.input(|input| input.key_pressed(Key::Escape)) {
                    atmosphere::rename(session, kind, index, name);
                }
                state.renaming = None;
            }
            return;
        }
        theme::choose(
            ui,
            &format!("Which {noun}"),
            ui.available_width() - 3.0 * theme::ICON_BUTTON_WIDTH,
            &mut index,
            names.iter().cloned().enumerate().collect(),
        );
        let button = |ui: &mut Ui, icon, verb: &str| {
            theme::icon_button(ui, icon, &format!("{verb} the {noun}"), None, false).clicked()
        };
        if button(ui, icons::ICON_CONTENT_COPY, "Duplicate") {
            index = atmosphere::duplicate(session, kind, index);
        }
        if !names.is_empty() && button(ui, icons::ICON_EDIT, "Rename") {
            state.renaming = Some((kind, names[index].clone(), true));
        }
        if !names.is_empty() && button(ui, icons::ICON_DELETE, "Delete") {
            match atmosphere::uses(session, kind, index) {
                0 => atmosphere::delete(session, kind, index),
                uses => studio.dialog = Some(Dialog::Remove(Removal::Named(kind, index, uses))),
            }
        }
    });
    let now = session.atmosphere().names(kind);
    index = index.min(now.len().saturating_sub(1));
    state.chosen.insert(kind, (index, pointed));
    let name = (*now.get(index)?).to_owned();
    if index != before || names.get(index) != Some(&name) {
        match kind {
            Named::Weather => look_at_weather(studio, &name),
            Named::Particle => session.brushes.particle = name,
            Named::Schedule => {}
        }
    }
    Some(index)
}
