//! The parameters of the selection, the active layer and the map.

use egui::Ui;

use crate::edit::desk::{Desk, Selection};
use crate::edit::lights;
use crate::edit::surfaces::SurfaceOwner;
use crate::edit::swap::Edit;
use crate::editor::action::Action;
use crate::editor::files::Purpose;
use crate::editor::form::{self, Changed, Formed, Forms, section};
use crate::editor::studio::Studio;
use crate::editor::{theme, toolbar};
use crate::model::atmosphere::Atmosphere;
use crate::model::cell::{TileRef, TilesetId};
use crate::model::item::{Id, Items};
use crate::model::light::Light;
use crate::model::map::Map;
use crate::model::tileset::Tile;

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width() - 4.0);
        studio.desk.drop_what_is_gone();
        if let Some(selection) = studio.desk.selection.clone() {
            selected(ui, studio, selection);
            ui.separator();
        }
        let (desk, forms) = (&mut studio.desk, &mut studio.forms);
        section(ui, "Layer", "", true, |ui| layer(ui, desk, forms));
        section(ui, "Map", "", false, |ui| map(ui, desk, forms));
        if let Some(id) = studio.panels.palette.tileset {
            section(ui, "Tileset", "What the lit look knows of the art in the Tileset panel.", false, |ui| {
                surfaces(ui, studio, id, None)
            });
        }
    });
}

fn form<T: Formed>(ui: &mut Ui, desk: &Desk, forms: &mut Forms, value: &T) -> Option<Changed<T>> {
    forms.show(ui, value, desk.atmosphere())
}

fn selected(ui: &mut Ui, studio: &mut Studio, selection: Selection) {
    ui.horizontal(|ui| {
        ui.strong(match &selection {
            Selection::Lights(ids) if ids.len() > 1 => format!("{} lights", ids.len()),
            Selection::Lights(_) => "Light".into(),
            Selection::Zone(_) => "Particle zone".into(),
            Selection::SkyKey(_) => "Sky key".into(),
            Selection::Structure(_) => "Structure".into(),
            Selection::Tile(tile) => format!("Tile {}, {}", tile.column, tile.row),
            Selection::Body(..) => "Body".into(),
        });
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for action in [Action::Delete, Action::Duplicate] {
                if action.is_enabled(studio) {
                    toolbar::action_button(ui, studio, action);
                }
            }
        });
    });
    let tile_at = if let Selection::Tile(at) = selection { Some(at) } else { None };
    let (desk, forms) = (&mut studio.desk, &mut studio.forms);
    // Each selection has fields of its own, so half-typed text never lands on the next one.
    ui.push_id(format!("{selection:?}"), |ui| match selection {
        Selection::Lights(ids) => {
            let Some(last) = ids.last().and_then(|id| desk.map().lights.get(id)).cloned() else { return };
            form::labelled(ui, theme::label("Preset"), |ui| super::lights::presets(ui, desk, true));
            let preset =
                desk.atmosphere().light_presets.iter().find(|preset| preset.name == last.name).cloned();
            let usual = Light { x: last.x, y: last.y, ..preset.unwrap_or_default() };
            if let Some(Changed { value, label }) =
                forms.show_some(ui, &last, Some(&usual), desk.atmosphere(), |key| last.uses(key))
            {
                lights::change_alike(desk, &label, &last, &value);
            }
        }
        Selection::Zone(id) => item(ui, desk, forms, id, |map| &map.zones, Edit::Zone),
        Selection::SkyKey(index) => {
            let key = &desk.atmosphere().sky[index];
            let usual = Atmosphere::standard().sky.iter().find(|usual| usual.hour == key.hour);
            if let Some(Changed { value, label }) =
                forms.show_some(ui, key, usual, desk.atmosphere(), |_| true)
            {
                studio.clock.moment.hour = value.hour % 24.0;
                desk.change_atmosphere(&label, |atmosphere| atmosphere.sky[index] = value);
            }
        }
        Selection::Structure(id) => item(ui, desk, forms, id, |map| &map.structures, Edit::Structure),
        Selection::Tile(at) => tile(ui, desk, forms, at),
        Selection::Body(id, index) => {
            let body = desk.project().tilesets.get(&id).and_then(|tileset| tileset.bodies.get(index));
            if let Some(Changed { value, label }) = body.and_then(|body| form(ui, desk, forms, body)) {
                desk.change_tileset(&label, id, |tileset| tileset.bodies[index] = value);
            }
        }
    });
    if let Some(at) = tile_at {
        section(ui, "This tile's glow", "It goes before the tileset's.", false, |ui| {
            surfaces(ui, studio, at.tileset, Some(at))
        });
    }
}

/// The normal and emissive images of a tileset, or of one of its tiles.
fn surfaces(ui: &mut Ui, studio: &mut Studio, id: TilesetId, tile: Option<TileRef>) {
    let Some(tileset) = studio.desk.project().tilesets.get(&id) else { return };
    let own = |at: TileRef| {
        tileset.tiles.get(at.column, at.row).map(|tile| tile.surfaces.clone()).unwrap_or_default()
    };
    let (old, has_images) =
        (tile.map_or(tileset.surfaces.clone(), own), tile.is_some() == tileset.image.is_none());
    let owner = SurfaceOwner { tileset: id, tile };
    for (name, path, emissive) in
        [("Normal image", &old.normal, false), ("Emissive image", &old.emissive, true)]
    {
        if has_images
            && super::atmosphere::image_row(
                ui,
                studio,
                name,
                path.as_deref(),
                Purpose::Surface(owner, emissive),
            )
        {
            owner.change(&mut studio.desk, "Remove image", |surfaces| *surfaces.image_mut(emissive) = None);
        }
    }
    if let Some(Changed { value, label }) = form(ui, &studio.desk, &mut studio.forms, &old) {
        owner.change(&mut studio.desk, &label, |surfaces| *surfaces = value);
    }
}

fn item<T: Formed>(
    ui: &mut Ui,
    desk: &mut Desk,
    forms: &mut Forms,
    id: Id,
    items: fn(&Map) -> &Items<T>,
    edit: fn(Id, Option<Box<T>>) -> Edit,
) {
    if let Some(Changed { value, label }) =
        items(desk.map()).get(&id).and_then(|item| form(ui, desk, forms, item))
    {
        desk.apply(&label, [edit(id, Some(value.into()))]);
    }
}

fn tile(ui: &mut Ui, desk: &mut Desk, forms: &mut Forms, TileRef { tileset: id, column, row }: TileRef) {
    let Some(tileset) = desk.project().tilesets.get(&id) else { return };
    let tile = tileset.tiles.get(column, row).cloned().unwrap_or_default();
    let mut changed = form(ui, desk, forms, &tile);
    let mut has_light = tile.light.is_some();
    let (label, switch) = form::labelled(ui, theme::label("Light"), |ui| ui.checkbox(&mut has_light, ""));
    label.on_hover_text("A light that is placed wherever the tile is painted, from the tile's top left.");
    theme::name_widget(&switch, "Tile carries a light");
    if switch.changed() {
        let light = has_light.then(|| Light {
            x: tileset.tile_width as f32 / 2.0,
            y: tileset.tile_height as f32,
            ..Light::default()
        });
        changed = Some(Changed { value: Tile { light, ..tile }, label: "Set tile light".into() });
    } else if let Some(Changed { value, label }) = tile
        .light
        .as_ref()
        .and_then(|light| forms.show_some(ui, light, None, desk.atmosphere(), |key| light.uses(key)))
    {
        changed = Some(Changed { value: Tile { light: Some(value), ..tile }, label });
    }
    if let Some(Changed { value, label }) = changed {
        desk.change_tileset(&label, id, |tileset| tileset.tiles.update(column, row, |tile| *tile = value));
    }
}

fn layer(ui: &mut Ui, desk: &mut Desk, forms: &mut Forms) {
    let Some(active) = desk.active_layer() else {
        return theme::empty(ui, "Choose a layer in the Layers panel.");
    };
    if let Some(Changed { value, label }) =
        ui.push_id(active.layer.id, |ui| form(ui, desk, forms, active.layer)).inner
    {
        desk.change_settings(&label, |settings| {
            if let Some(layer) = settings.layer_mut(value.id) {
                *layer = value;
            }
        });
    }
}

fn map(ui: &mut Ui, desk: &mut Desk, forms: &mut Forms) {
    let settings = &desk.map().settings;
    let (cells, tile) = (settings.cells(), settings.tile_size());
    form::labelled(ui, theme::label("Size"), |ui| {
        ui.label(format!("{} × {} cells of {} × {} px", cells.width, cells.height, tile.x, tile.y))
    });
    if let Some(Changed { value, label }) = form(ui, desk, forms, settings) {
        desk.change_settings(&label, |settings| *settings = value);
    }
}
