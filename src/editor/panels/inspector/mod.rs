//! The Inspector panel: forms for the selection, the active layer, the map and the tileset.
//!
//! Like every panel, this folder may not use `app`.

mod character;
mod door;
mod instance;
mod light;
mod links;
mod models;
mod object;
mod tile_shapes;
mod tiles;
mod zones;

use egui::Ui;

use crate::edit::operations::lighting::{atmospheres, lights};
use crate::edit::operations::{atmosphere, cliffs, layers, maps, tilesets};
use crate::edit::session::selection::Selection;
use crate::editor::commands::command::Command;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::commands::tab::Tab;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::panels::project::maps::State as MapList;
use crate::editor::viewport::clock::Clock;
use crate::editor::widgets::form::Changed;
use crate::editor::widgets::form::{self, properties, section};
use crate::editor::widgets::textures::Textures;
use crate::editor::widgets::theme;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::color::Rgb;
use crate::model::items::collection::ItemKind;
use crate::model::items::collection::with_item_type;
use crate::model::map::cell::TilesetId;
use crate::model::map::edge::WorldEdge;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::project::Project;
use crate::world::lighting::tile_lights::LightOwner;

/// Draws the inspector. `tileset` is the tileset that the Tileset panel shows.
pub fn show(
    ui: &mut Ui,
    panel: &mut FormPanel,
    clock: &mut Clock,
    textures: &mut Textures,
    map_list: &mut MapList,
    tileset: Option<TilesetId>,
) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width() - 4.0);
        panel.session.prune();
        instance::show(ui, panel);
        if let Some(selection) = panel.session.selection.clone() {
            heading(ui, panel.commands, panel.session.project(), &selection);
            if matches!(selection, Selection::Body(..) | Selection::Items(ItemKind::Structure, _))
                && ui
                    .button("Edit its Shape")
                    .on_hover_text("Give it walls, a roof and other parts.")
                    .clicked()
            {
                panel.commands.request(Request::ShowPanel(Tab::Shape));
            }
            // Each selection gets its own widget ids, so that half-typed text is never applied to the
            // next selection.
            ui.push_id(format!("{selection:?}"), |ui| match selection {
                Selection::Items(ItemKind::Light, _) | Selection::TileLights(_) | Selection::LightPreset(_) => light::show(ui, panel),
Selection::Items(ItemKind::Zone, _) => zones::for_selected(ui, panel, zones::particle_zone),
Selection::Items(ItemKind::Mood, _) => zones::for_selected(ui, panel, zones::mood),
Selection::Items(ItemKind::Trigger, _) => zones::for_selected(ui, panel, zones::trigger),
                Selection::Items(ItemKind::Prop, _) => zones::for_selected(ui, panel, models::prop),
                Selection::Items(ItemKind::Volume, _) => zones::for_selected(ui, panel, models::volume),
                Selection::Items(ItemKind::Object, _) => object::show(ui, panel, map_list, textures),
                Selection::Items(kind, _) => with_item_type!(kind, T => zones::for_selected::<T>(ui, panel, |ui, panel, last| panel.form(ui, last))),
                Selection::SkyKey(index) => sky_key(ui, panel, clock, index),
                Selection::Tiles(id, chosen) => tiles::show(ui, panel, textures, id, chosen),
                Selection::Terrain(terrain) => tiles::terrain(ui, panel, terrain),
                Selection::Cliff(id, index) => cliff(ui, panel, id, index),
                Selection::Body(id, index) => body(ui, panel, id, index),
            });
            ui.separator();
        }
        section(ui, "Layer", "", true, |ui| layer(ui, panel));
        section(ui, "Map", "", false, |ui| map(ui, panel));
        section(ui, "World's edge", "What the lit 3D view shows where the map ends.", false, |ui| {
            edge(ui, panel)
        });
        section(ui, "Game camera", "How the game's camera follows the player.", false, |ui| {
            follow_camera(ui, panel)
        });
        if let Some(id) = tileset {
            section(
                ui,
                "Tileset",
                "The normal, emissive and height images of the tileset that the Tileset panel shows.",
                false,
                |ui| tiles::surfaces(ui, panel, id, None),
            );
        }
    });
}

fn heading(ui: &mut Ui, commands: &mut Commands, project: &Project, selection: &Selection) {
    ui.horizontal(|ui| {
        ui.strong(match selection {
            Selection::Items(kind, ids) if ids.len() > 1 => format!("{} {}s", ids.len(), kind.noun()),
            Selection::Items(kind, _) => kind.title().into(),
            Selection::TileLights(ids) if ids.len() > 1 => format!("{} tile lights", ids.len()),
            Selection::TileLights(ids) => form::words(&lights::name_of(project, ids[0].owner)),
            Selection::LightPreset(_) => "Light preset".into(),
            Selection::SkyKey(_) => "Sky key".into(),
            Selection::Tiles(_, tiles) if tiles.area() > 1 => {
                format!("{} × {} tiles", tiles.width, tiles.height)
            }
            Selection::Tiles(_, tiles) => format!("Tile {}, {}", tiles.x, tiles.y),
            Selection::Terrain(_) => "Terrain".into(),
            Selection::Cliff(..) => "Cliff".into(),
            Selection::Body(..) => "Body".into(),
        });
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for command in [Command::Delete, Command::Duplicate, Command::SelectAlike] {
                if commands.state(command).is_enabled && !matches!(selection, Selection::Tiles(..)) {
                    commands.button(ui, command);
                }
            }
        });
    });
}

/// The form for a sky key. Editing the key also moves the viewport's clock to the key's hour.
fn sky_key(ui: &mut Ui, panel: &mut FormPanel, clock: &mut Clock, index: usize) {
    let key = &panel.session.atmosphere().sky[index];
    let usual = Atmosphere::standard().sky.iter().find(|usual| usual.hour == key.hour);
    if let Some(Changed { value, label }) =
        panel.forms.show_filtered(ui, key, usual, panel.session.atmosphere(), |_| true)
    {
        clock.moment.hour = value.hour % DAY_HOURS;
        panel.edit_live(&label, |transaction| atmosphere::replace_sky_key(transaction, index, Some(value)));
    }
}

fn cliff(ui: &mut Ui, panel: &mut FormPanel, id: TilesetId, index: usize) {
    let cliff = panel.session.project().tilesets[&id].cliffs[index].clone();
    if let Some(Changed { value, label }) = panel.form(ui, &cliff) {
        panel.edit_live(&label, |transaction| cliffs::replace(transaction, (id, index), Some(value)));
    }
}

fn body(ui: &mut Ui, panel: &mut FormPanel, id: TilesetId, index: usize) {
    let body = panel.session.project().tilesets[&id].bodies[index].clone();
    let is_used = |key: &str| body.parts.is_empty() || !["depth", "roofRows"].contains(&key);
    if let Some(Changed { value, label }) =
        panel.forms.show_filtered(ui, &body, None, panel.session.atmosphere(), is_used)
    {
        panel.edit_live(&label, |transaction| tilesets::replace_body(transaction, id, index, Some(value)));
    }
    light::of_owner(ui, panel, LightOwner::Body(id, index), panel.session.project().body_size(id, &body));
}

fn layer(ui: &mut Ui, panel: &mut FormPanel) {
    let Some(old) = panel.session.active_layer().map(|active| active.layer.clone()) else {
        return theme::empty(ui, "Choose a layer in the Layers panel.");
    };
    let changed = ui.push_id(old.id, |ui| {
        let settings = panel.form(ui, &old);
        let image = old.image.as_ref().and_then(|image| {
            panel.forms.show_filtered(ui, image, None, panel.session.atmosphere(), |key| key != "path")
        });
        let image = image.map(|Changed { value, label }| Changed {
            value: Layer { image: Some(value), ..old.clone() },
            label,
        });
        let properties = properties::list(ui, panel.session, "property", &old.properties, &[]);
        let properties = properties.map(|properties| Changed {
            value: Layer { properties, ..old.clone() },
            label: "Set property".into(),
        });
        let outline = (old.kind == LayerKind::Objects).then(|| outline(ui, &old)).flatten();
        properties.or(settings).or(image).or(outline)
    });
    if let Some(Changed { value, label }) = changed.inner {
        let ids = panel.session.selected_layers();
        panel.edit_live(&label, |transaction| layers::apply_difference(transaction, &ids, &old, &value));
    }
}

fn outline(ui: &mut Ui, layer: &Layer) -> Option<Changed<Layer>> {
    let mut color = (layer.outline.unwrap_or(Rgb::WHITE).to_vec3() * 255.0).round().as_u8vec3().to_array();
    let (label, button) = form::labelled(ui, theme::label("Outlines"), |ui| {
        ui.spacing_mut().interact_size.x = ui.available_width();
        form::byte_color_button(ui, &mut color)
    });
    theme::name_widget(&button, "Colour of the outlines");
    let help = "The editor outlines the layer's objects in this colour, unless their type has one.\nDouble-click to reset it.";
    let outline = button
        .changed()
        .then(|| Some(Rgb::from_bytes(color)))
        .or(label.on_hover_text(help).double_clicked().then_some(None))?;
    Some(Changed { value: Layer { outline, ..layer.clone() }, label: "Set outline colour".into() })
}

fn map(ui: &mut Ui, panel: &mut FormPanel) {
    let old = panel.session.map().settings.clone();
    let cells = old.cells();
    form::labelled(ui, theme::label("Size"), |ui| {
        ui.label(format!(
            "{} × {} cells of {} × {} px",
            cells.width, cells.height, old.tile_width, old.tile_height
        ))
    });
    if let Some(Changed { value, label }) = panel.form(ui, &old) {
        panel.edit_live(&label, |transaction| {
            atmospheres::following_indoors(transaction, |transaction| {
                maps::update_settings(transaction, |settings| *settings = value)
            })
        });
    }
    if let Some(properties) = properties::list(ui, panel.session, "property", &old.properties, &[]) {
        panel.edit_live("Set property", |transaction| {
            maps::update_settings(transaction, |settings| settings.properties = properties)
        });
    }
}

fn edge(ui: &mut Ui, panel: &mut FormPanel) {
    let old = panel.session.map().settings.edge.clone();
    let mut changed =
        panel.forms.show_filtered(ui, &old, None, panel.session.atmosphere(), |key| old.uses(key));
    if old.uses("heightImage")
        && panel.image_row(ui, "Height image", old.height_image.as_deref(), PathPurpose::HeightImage)
    {
        changed =
            Some(Changed { value: WorldEdge { height_image: None, ..old }, label: "Remove image".into() });
    }
    if let Some(Changed { value, label }) = changed {
        panel.edit_live(&label, |transaction| {
            maps::update_settings(transaction, |settings| settings.edge = value)
        });
    }
}

fn follow_camera(ui: &mut Ui, panel: &mut FormPanel) {
    let old = panel.session.map().settings.follow_camera.clone();
    if let Some(Changed { value, label }) = panel.form(ui, &old) {
        panel.edit_live(&label, |transaction| {
            maps::update_settings(transaction, |settings| settings.follow_camera = value)
        });
    }
}
