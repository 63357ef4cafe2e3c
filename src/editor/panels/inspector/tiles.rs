//! The forms for a tileset's selected tiles, its terrains, and its normal and emissive images.

use egui::{Sense, Ui, vec2};

use crate::edit::cells::autotile::TerrainRef;
use crate::edit::commands;
use crate::edit::operations::tilesets::SurfaceOwner;
use crate::edit::operations::{terrains, tilesets};
use crate::edit::session::EditSession;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::request::Request;
use crate::editor::commands::tab::Tab;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::{Changed, properties, section};
use crate::editor::widgets::textures::Textures;
use crate::editor::widgets::theme;
use crate::model::art::tileset::Material;
use crate::model::art::tileset::SurfaceImage;
use crate::model::art::tileset::Surfaces;
use crate::model::art::tileset::Tile;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::space::CellRect;
use crate::world::lighting::tile_lights::LightOwner;

/// The form for a rectangle of tiles. The form shows the first tile, and applies each change to all.
pub fn show(ui: &mut Ui, panel: &mut FormPanel, textures: &mut Textures, id: TilesetId, tiles: CellRect) {
    let first = TileRef::new(id, tiles.x as u16, tiles.y as u16);
    let Some(tileset) = panel.session.project().tilesets.get(&id) else { return };
    let (tile, foot) = (
        tileset.tiles.get(first.column, first.row).cloned().unwrap_or_default(),
        [tileset.tile_width * tiles.width, tileset.tile_height * tiles.height],
    );
    let body = tileset
        .body_at(first.column, first.row)
        .map(|(_, body)| body.tiles())
        .filter(|body| body.intersection(tiles) == tiles);
    ui.horizontal(|ui| {
        preview(ui, panel.session, textures, first, &tile);
        ui.vertical(|ui| {
            if ui
                .button(if body.is_some() { "Edit its Body" } else { "Mark as a Body" })
                .on_hover_text("They stand up as one thing wherever they are painted.")
                .clicked()
            {
                panel.commands.check(commands::tilesets::mark_body(panel.session, id, body.unwrap_or(tiles)));
                panel.commands.request(Request::ShowBodies);
            }
            if ui
                .add_enabled(tiles.area() > 1, egui::Button::new("Animate"))
                .on_hover_text("The first tile shows all of these in turn.")
                .on_disabled_hover_text("Drag over the frames first.")
                .clicked()
            {
                panel.edit("Animate tile", |transaction| tilesets::animate(transaction, id, tiles));
            }
        });
    });
    let (session, forms) = (&mut *panel.session, &mut *panel.forms);
    let is_shown = |key: &str| match key {
        "stance" => body.is_none(),
        "blades" => tile.material == Material::Grass,
        _ => true,
    };
    let changed = forms.show_filtered(ui, &tile, None, session.atmosphere(), is_shown);
    if let Some(Changed { value, label }) = changed {
        panel.edit_live(&label, |transaction| {
            tilesets::update_tiles_alike(transaction, (id, tiles), &tile, &value)
        });
    }
    relief(ui, panel, (id, tiles), &tile.surfaces);
    super::light::of_owner(ui, panel, LightOwner::Tile(first), foot);
    if let Some(properties) = properties::list(ui, panel.session, "property", &tile.properties, &[]) {
        let changed = Tile { properties, ..tile.clone() };
        panel.edit_live("Set property", |transaction| {
            tilesets::update_tiles_alike(transaction, (id, tiles), &tile, &changed)
        });
    }
    if tiles.area() == 1 {
        let help =
            "Outlines of the tile's solid parts, which stop walkers more finely than a whole cell does.";
        section(ui, "Collision shapes", help, !tile.shapes.is_empty(), |ui| {
            super::tile_shapes::show(ui, panel, textures, first, &tile)
        });
        section(
            ui,
            "This tile's glow",
            "Its images replace the tileset's, and its glow multiplies the tileset's.",
            false,
            |ui| surfaces(ui, panel, id, Some(first)),
        );
    }
}

/// The row that sets the relief of all the chosen tiles.
fn relief(ui: &mut Ui, panel: &mut FormPanel, (tileset, tiles): (TilesetId, CellRect), old: &Surfaces) {
    let changed = panel.forms.show_filtered(ui, old, None, panel.session.atmosphere(), |key| key == "relief");
    if let Some(Changed { value, label }) = changed {
        panel.edit_live(&label, |transaction| {
            tilesets::set_relief(transaction, (tileset, tiles), value.relief)
        });
    }
}

/// Draws a tile. Its animation plays only while the cursor is in the inspector, so that an idle window
/// does not repaint.
fn preview(ui: &mut Ui, session: &EditSession, textures: &mut Textures, first: TileRef, tile: &Tile) {
    let (rect, _) = ui.allocate_exact_size(vec2(48.0, 48.0), Sense::hover());
    let length: f64 = tile.animation.iter().map(|frame| f64::from(frame.seconds)).sum();
    let plays = length > 0.0 && ui.rect_contains_pointer(ui.clip_rect());
    let mut left = if plays { ui.input(|input| input.time) % length } else { 0.0 };
    let frame = tile.animation.iter().find(|frame| {
        left -= f64::from(frame.seconds);
        left < 0.0
    });
    if plays {
        ui.ctx().request_repaint_after_secs(left.abs() as f32);
    }
    ui.painter().rect_filled(rect, 0, theme::CANVAS_BACKGROUND);
    if let Some(cutout) = session
        .project()
        .cutout(frame.map_or(first, |frame| TileRef::new(first.tileset, frame.column, frame.row)))
    {
        textures.fit(ui.painter(), &cutout, rect);
    }
}

pub fn terrain(ui: &mut Ui, panel: &mut FormPanel, at: TerrainRef) {
    let Some(old) = at.set(panel.session.project()).cloned() else { return };
    let (mut set, index) = (old.clone(), usize::from(at.terrain) - 1);
    let own = panel.form(ui, &old.terrains[index]).map(|Changed { value, label }| {
        set.terrains[index] = value;
        label
    });
    match crate::edit::cells::autotile::Autotiler::new(panel.session.project(), at)
        .map(|tiler| tiler.coverage(at.terrain))
    {
        Some((found, needed)) if found < needed => {
            _ = ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("{found} of its {needed} shapes have a tile. The nearest stands in for the rest."),
            )
        }
        _ => _ = ui.weak("Every shape has a tile."),
    }
    ui.strong("Terrain set");
    let shared = panel
        .forms
        .show_filtered(ui, &old, None, panel.session.atmosphere(), |key| key != "name")
        .map(|Changed { value, label }| {
            set = value;
            label
        });
    if let Some(label) = own.or(shared) {
        panel.edit_live(&label, |transaction| terrains::replace_set(transaction, at.tileset, set));
    }
}

/// The form for the normal and emissive images of a tileset, or of one of its tiles.
pub fn surfaces(ui: &mut Ui, panel: &mut FormPanel, id: TilesetId, tile: Option<TileRef>) {
    let Some(tileset) = panel.session.project().tilesets.get(&id) else { return };
    let own = |at: TileRef| {
        tileset.tiles.get(at.column, at.row).map(|tile| tile.surfaces.clone()).unwrap_or_default()
    };
    let (old, has_images) =
        (tile.map_or(tileset.surfaces.clone(), own), tile.is_some() == tileset.image.is_none());
    let owner = SurfaceOwner { tileset: id, tile };
    let shares_emissive = tileset.surfaces.emissive.is_some()
        || (tile.is_none() && tileset.tiles.iter().any(|own| own.surfaces.emissive.is_some()));
    for (name, path, kind) in [
        ("Normal image", &old.normal, SurfaceImage::Normal),
        ("Emissive image", &old.emissive, SurfaceImage::Emissive),
        ("Height image", &old.height, SurfaceImage::Height),
    ] {
        if has_images && panel.image_row(ui, name, path.as_deref(), PathPurpose::Surface(owner, kind)) {
            panel.edit("Remove image", |transaction| {
                tilesets::update_surfaces(transaction, owner, |surfaces| *surfaces.image_mut(kind) = None)
            });
        }
    }
    if ui.button("Paint Glow or Normals…").on_hover_text("Make these images here, from the art.").clicked()
    {
        panel.commands.request(Request::ShowPanel(Tab::Surfaces));
    }
    let glows = old.emissive.is_some() || shares_emissive;
    let changed = panel.forms.show_filtered(ui, &old, None, panel.session.atmosphere(), |key| {
        if key == "relief" { tile.is_none() } else { glows }
    });
    if !glows {
        ui.weak("Nothing glows yet, because there is no emissive image.");
    }
    if let Some(Changed { value, label }) = changed {
        panel.edit_live(&label, |transaction| {
            tilesets::update_surfaces(transaction, owner, |surfaces| *surfaces = value)
        });
    }
}
