//! The parameters of the selection, the active layer and the map.

mod object;
mod tiles;

use egui::Ui;

use crate::edit::lights;
use crate::edit::session::{EditSession, Selection};
use crate::edit::swap::Edit;
use crate::editor::action::Action;
use crate::editor::form::{self, Changed, Formed, Forms, properties, section};
use crate::editor::studio::Studio;
use crate::editor::{theme, toolbar};
use crate::model::atmosphere::Atmosphere;
use crate::model::id::Id;
use crate::model::items::item::Items;
use crate::model::items::light::Light;
use crate::model::map::Map;
use crate::model::map::layer::Layer;

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width() - 4.0);
        studio.session.drop_what_is_gone();
        if let Some(selection) = studio.session.selection.clone() {
            selected(ui, studio, selection);
            ui.separator();
        }
        let (session, forms) = (&mut studio.session, &mut studio.forms);
        section(ui, "Layer", "", true, |ui| layer(ui, session, forms));
        section(ui, "Map", "", false, |ui| map(ui, session, forms));
        if let Some(id) = studio.panels.palette.tileset {
            section(ui, "Tileset", "What the lit look knows of the art in the Tileset panel.", false, |ui| {
                tiles::surfaces(ui, studio, id, None)
            });
        }
    });
}

fn form<T: Formed>(ui: &mut Ui, session: &EditSession, forms: &mut Forms, value: &T) -> Option<Changed<T>> {
    forms.show(ui, value, session.atmosphere())
}

fn selected(ui: &mut Ui, studio: &mut Studio, selection: Selection) {
    ui.horizontal(|ui| {
        ui.strong(match &selection {
            Selection::Lights(ids) if ids.len() > 1 => format!("{} lights", ids.len()),
            Selection::Lights(_) => "Light".into(),
            Selection::Zone(_) => "Particle zone".into(),
            Selection::SkyKey(_) => "Sky key".into(),
            Selection::Structure(_) => "Structure".into(),
            Selection::Tiles(_, tiles) if tiles.area() > 1 => {
                format!("{} × {} tiles", tiles.width, tiles.height)
            }
            Selection::Tiles(_, tiles) => format!("Tile {}, {}", tiles.x, tiles.y),
            Selection::Objects(ids) if ids.len() > 1 => format!("{} objects", ids.len()),
            Selection::Objects(_) => "Object".into(),
            Selection::Terrain(_) => "Terrain".into(),
            Selection::Cliff(..) => "Cliff".into(),
            Selection::Body(..) => "Body".into(),
        });
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for action in [Action::Delete, Action::Duplicate] {
                if action.is_enabled(studio) && !matches!(selection, Selection::Tiles(..)) {
                    toolbar::action_button(ui, studio, action);
                }
            }
        });
    });

    // Each selection has fields of its own, so half-typed text never lands on the next one.
    ui.push_id(format!("{selection:?}"), |ui| {
        let (session, forms) = (&mut studio.session, &mut studio.forms);
        match selection {
            Selection::Lights(ids) => {
                let Some(last) = ids.last().and_then(|id| session.map().items.lights.get(id)).cloned() else {
                    return;
                };
                form::labelled(ui, theme::label("Preset"), |ui| super::lights::presets(ui, session, true));
                let preset = session
                    .atmosphere()
                    .light_presets
                    .iter()
                    .find(|preset| preset.name == last.name)
                    .cloned();
                let usual = Light { x: last.x, y: last.y, ..preset.unwrap_or_default() };
                if let Some(Changed { value, label }) =
                    forms.show_some(ui, &last, Some(&usual), session.atmosphere(), |key| last.uses(key))
                {
                    lights::change_alike(session, &label, &last, &value);
                }
            }
            Selection::Zone(id) => item(ui, session, forms, id, |map| &map.items.zones, Edit::Zone),
            Selection::SkyKey(index) => {
                let key = &session.atmosphere().sky[index];
                let usual = Atmosphere::standard().sky.iter().find(|usual| usual.hour == key.hour);
                if let Some(Changed { value, label }) =
                    forms.show_some(ui, key, usual, session.atmosphere(), |_| true)
                {
                    studio.clock.moment.hour = value.hour % 24.0;
                    session.change_atmosphere(&label, |atmosphere| atmosphere.sky[index] = value);
                }
            }
            Selection::Structure(id) => {
                item(ui, session, forms, id, |map| &map.items.structures, Edit::Structure)
            }
            Selection::Tiles(id, chosen) => tiles::show(ui, studio, id, chosen),
            Selection::Objects(_) => object::show(ui, studio),
            Selection::Terrain(at) => tiles::terrain(ui, session, forms, at),
            Selection::Cliff(id, index) => {
                if let Some(Changed { value, label }) =
                    form(ui, session, forms, &session.project().tilesets[&id].cliffs[index])
                {
                    session.change_tileset(&label, id, |tileset| tileset.cliffs[index] = value);
                }
            }
            Selection::Body(id, index) => {
                let body = session.project().tilesets.get(&id).and_then(|tileset| tileset.bodies.get(index));
                if let Some(Changed { value, label }) = body.and_then(|body| form(ui, session, forms, body)) {
                    session.change_tileset(&label, id, |tileset| tileset.bodies[index] = value);
                }
            }
        }
    });
}

fn item<T: Formed>(
    ui: &mut Ui,
    session: &mut EditSession,
    forms: &mut Forms,
    id: Id,
    items: fn(&Map) -> &Items<T>,
    edit: fn(Id, Option<Box<T>>) -> Edit,
) {
    if let Some(Changed { value, label }) =
        items(session.map()).get(&id).and_then(|item| form(ui, session, forms, item))
    {
        session.apply(&label, [edit(id, Some(value.into()))]);
    }
}

fn layer(ui: &mut Ui, session: &mut EditSession, forms: &mut Forms) {
    let Some(active) = session.active_layer() else {
        return theme::empty(ui, "Choose a layer in the Layers panel.");
    };
    let changed = ui.push_id(active.layer.id, |ui| {
        let (old, formed) = (active.layer, form(ui, session, forms, active.layer));
        let image = old
            .image
            .as_ref()
            .and_then(|image| forms.show_some(ui, image, None, session.atmosphere(), |key| key != "path"));
        let image = image.map(|Changed { value, label }| Changed {
            value: Layer { image: Some(value), ..old.clone() },
            label,
        });
        properties::list(ui, session, "property", &old.properties, &[])
            .map(|properties| Changed {
                value: Layer { properties, ..old.clone() },
                label: "Set property".into(),
            })
            .or(formed)
            .or(image)
    });
    if let Some(Changed { value, label }) = changed.inner {
        session.change_settings(&label, |settings| {
            if let Some(layer) = settings.layer_mut(value.id) {
                *layer = value;
            }
        });
    }
}

fn map(ui: &mut Ui, session: &mut EditSession, forms: &mut Forms) {
    let settings = &session.map().settings;
    let (cells, tile) = (settings.cells(), settings.tile_size());
    form::labelled(ui, theme::label("Size"), |ui| {
        ui.label(format!("{} × {} cells of {} × {} px", cells.width, cells.height, tile.x, tile.y))
    });
    if let Some(Changed { value, label }) = form(ui, session, forms, settings) {
        session.change_settings(&label, |settings| *settings = value);
    }
    if let Some(properties) =
        properties::list(ui, session, "property", &session.map().settings.properties, &[])
    {
        session.change_settings("Set property", |settings| settings.properties = properties);
    }
}
