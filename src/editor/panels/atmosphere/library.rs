//! Chooses one of the atmosphere's schedules, weathers or particle types, and copies, renames or deletes it.

use std::collections::HashMap;

use egui::{Key, Ui};
use egui_material_icons::icons;

use crate::edit::error::EditResult;
use crate::edit::operations::atmosphere;
use crate::edit::session::EditSession;
use crate::editor::commands::request::Removal;
use crate::editor::commands::request::Request;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::viewport::clock::Clock;
use crate::editor::widgets::form;
use crate::editor::widgets::text_field::text_field;
use crate::editor::widgets::theme;
use crate::model::atmosphere::names::{NameKind, same_name};
use crate::model::items::item::Item;
use crate::model::items::light::Light;
use crate::model::items::zone::Zone;

#[derive(Default)]
pub struct State {
    /// For each kind: the index of the chosen entry, and the name that `in_view` last returned.
    chosen: HashMap<NameKind, (usize, Option<String>)>,
    /// The kind being renamed, the name typed so far, and whether the text field has yet to take the focus.
    renaming: Option<(NameKind, String, bool)>,
}

/// Shows a weather in the viewport, without changing the map.
pub fn preview_weather(clock: &mut Clock, name: &str) {
    let moment = &mut clock.moment;
    if !same_name(&moment.overlay.name, name) {
        *moment = moment.in_weather(name).settled();
    }
}

/// The name of the viewport's weather, the selected zone's particle type, or the selected light's schedule.
fn in_view(session: &EditSession, clock: &Clock, kind: NameKind) -> Option<String> {
    match kind {
        NameKind::Weather => Some(clock.moment.weather.name.clone()),
        NameKind::Particle => session.last_selected::<Zone>().map(|zone| zone.particle.clone()),
        NameKind::Schedule => session.last_selected::<Light>().map(|light| light.schedule.clone()),
    }
}

/// Draws the drop-down list and its buttons. Returns the index of the chosen entry, unless the list is empty.
pub fn show(
    ui: &mut Ui,
    state: &mut State,
    panel: &mut FormPanel,
    clock: &mut Clock,
    kind: NameKind,
) -> Option<usize> {
    let (names, noun, pointed) =
        (panel.session.atmosphere().names(kind), kind.noun(), in_view(panel.session, clock, kind));
    let names: Vec<String> = names.into_iter().map(Into::into).collect();
    let (mut index, last_pointed) = state.chosen.remove(&kind).unwrap_or_default();
    if let Some(name) = pointed.as_ref().filter(|_| pointed != last_pointed) {
        index = names.iter().position(|own| same_name(own, name)).unwrap_or(index);
    }
    index = index.min(names.len().saturating_sub(1));
    let before = index;
    let FormPanel { session, commands, .. } = panel;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if let Some((_, name, is_new)) =
            state.renaming.as_mut().filter(|(own, ..)| *own == kind && !names.is_empty())
        {
            if text_field(ui, name, &format!("Name of the {noun}"), is_new).lost_focus() {
                if !ui.input(|input| input.key_pressed(Key::Escape)) {
                    commands.check(rename(session, kind, index, name.trim()));
                }
                state.renaming = None;
            }
            return;
        }
        let (label, width) = (format!("Which {noun}"), ui.available_width() - 3.0 * theme::ICON_BUTTON_WIDTH);
        if kind == NameKind::Particle {
            let current = names.get(index).map_or("", String::as_str);
            let (list, chosen) = form::particles::picker(ui, width, current, session.atmosphere(), false);
            theme::name_widget(&list, &label);
            index = names.iter().position(|name| Some(name) == chosen.as_ref()).unwrap_or(index);
        } else {
            theme::choose(ui, &label, width, &mut index, names.iter().cloned().enumerate().collect());
        }
        let button = |ui: &mut Ui, icon, verb: &str| {
            theme::icon_button(ui, icon, &format!("{verb} the {noun}"), None, false).clicked()
        };
        if button(ui, icons::ICON_CONTENT_COPY, "Duplicate") {
            let copy = session.edit(&format!("Duplicate {noun}"), |transaction| {
                atmosphere::duplicate(transaction, kind, index)
            });
            index = commands.check(copy).unwrap_or(index);
        }
        if !names.is_empty() && button(ui, icons::ICON_EDIT, "Rename") {
            state.renaming = Some((kind, names[index].clone(), true));
        }
        if !names.is_empty() && button(ui, icons::ICON_DELETE, "Delete") {
            session.workspace.load_all();
            match atmosphere::count_uses(
                session.project(),
                &session.map().settings.atmosphere,
                kind,
                &names[index],
            ) {
                0 => {
                    _ = commands.check(session.edit(&format!("Delete {noun}"), |transaction| {
                        atmosphere::delete(transaction, kind, index)
                    }))
                }
                uses => commands.request(Request::ConfirmRemoval(Removal::Named { kind, index, uses })),
            }
        }
    });
    let now = session.atmosphere().names(kind);
    index = index.min(now.len().saturating_sub(1));
    state.chosen.insert(kind, (index, pointed));
    let name = (*now.get(index)?).to_owned();
    if index != before || names.get(index) != Some(&name) {
        match kind {
            NameKind::Weather => preview_weather(clock, &name),
            NameKind::Particle => session.brushes.particle = name,
            NameKind::Schedule => {}
        }
    }
    Some(index)
}

/// Renames a schedule, a weather or a particle type, and updates any brush that used the old name.
fn rename(session: &mut EditSession, kind: NameKind, index: usize, new: &str) -> EditResult {
    let old = session.atmosphere().names(kind)[index].to_owned();
    session.edit(&format!("Rename {}", kind.noun()), |transaction| {
        atmosphere::rename(transaction, kind, index, new)
    })?;
    let on_brush = match kind {
        NameKind::Particle => Some(&mut session.brushes.particle),
        _ => session.brushes.light.atmosphere_name_mut(kind),
    };
    on_brush.into_iter().filter(|name| same_name(name, &old)).for_each(|name| *name = new.into());
    Ok(())
}
