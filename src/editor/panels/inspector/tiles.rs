//! What is selected in a tileset: tiles, a terrain or a cliff.

use egui::{Sense, Ui, vec2};

use super::form;
use crate::edit::session::EditSession;
use crate::edit::surfaces::SurfaceOwner;
use crate::edit::terrain::TerrainRef;
use crate::edit::{bodies, tilesets};
use crate::editor::files::Purpose;
use crate::editor::form::{Changed, Forms, labelled, properties, section};
use crate::editor::panels::atmosphere::image_row;
use crate::editor::studio::Studio;
use crate::editor::theme;
use crate::model::art::tileset::Tile;
use crate::model::items::light::Light;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::space::CellRect;

/// What is changed in the first of them is changed in all.
pub fn show(ui: &mut Ui, studio: &mut Studio, id: TilesetId, tiles: CellRect) {
    let first = TileRef::new(id, tiles.x as u16, tiles.y as u16);
    let Some(tileset) = studio.session.project().tilesets.get(&id) else { return };
    let (tile, foot) = (
        tileset.tiles.get(first.column, first.row).cloned().unwrap_or_default(),
        [tileset.tile_width * tiles.width, tileset.tile_height * tiles.height],
    );
    let body = tileset
        .body_at(first.column, first.row)
        .map(|(_, body)| body.tiles())
        .filter(|body| body.intersection(tiles) == tiles);
    ui.horizontal(|ui| {
        preview(ui, studio, first, &tile);
        ui.vertical(|ui| {
            if ui
                .button(if body.is_some() { "Edit its Body" } else { "Mark as a Body" })
                .on_hover_text("They stand up as one thing wherever they are painted.")
                .clicked()
            {
                bodies::mark(&mut studio.session, id, body.unwrap_or(tiles));
                studio.panels.palette.show_bodies();
            }
            if ui
                .add_enabled(tiles.area() > 1, egui::Button::new("Animate"))
                .on_hover_text("The first tile shows all of these in turn.")
                .on_disabled_hover_text("Drag over the frames first.")
                .clicked()
            {
                tilesets::animate(&mut studio.session, id, tiles);
            }
        });
    });
    let (session, forms) = (&mut studio.session, &mut studio.forms);
    let mut changed =
        forms.show_some(ui, &tile, None, session.atmosphere(), |key| key != "stance" || body.is_none());
    let mut has_light = tile.light.is_some();
    let (label, switch) = labelled(ui, theme::label("Light"), |ui| ui.checkbox(&mut has_light, ""));
    label.on_hover_text(
        "A light that is placed wherever the first of these tiles is painted, from its top left.",
    );
    theme::name_widget(&switch, "Tile carries a light");
    if switch.changed() {
        let usual = Light::default();
        let light = has_light.then(|| Light {
            x: foot[0] as f32 / 2.0,
            y: foot[1] as f32,
            height: usual.height.max(0.8 * foot[1] as f32).round(),
            ..usual
        });
        changed = Some(Changed { value: Tile { light, ..tile.clone() }, label: "Set tile light".into() });
    } else if let Some(Changed { value, label }) = tile
        .light
        .as_ref()
        .and_then(|light| forms.show_some(ui, light, None, session.atmosphere(), |key| light.uses(key)))
    {
        changed = Some(Changed { value: Tile { light: Some(value), ..tile.clone() }, label });
    }
    if let Some(Changed { value, label }) = changed {
        tilesets::change_alike(session, &label, (id, tiles), &tile, &value);
    }
    if let Some(properties) = properties::list(ui, session, "property", &tile.properties, &[]) {
        tilesets::change_alike(
            session,
            "Set property",
            (id, tiles),
            &tile,
            &Tile { properties, ..tile.clone() },
        );
    }
    if tiles.area() == 1 {
        section(ui, "This tile's glow", "It goes before the tileset's.", false, |ui| {
            surfaces(ui, studio, id, Some(first))
        });
    }
}

/// An animation plays while the cursor is in the inspector, so that an idle window draws nothing.
fn preview(ui: &mut Ui, studio: &mut Studio, first: TileRef, tile: &Tile) {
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
    ui.painter().rect_filled(rect, 0, theme::WELL);
    if let Some(cutout) = studio
        .session
        .project()
        .cutout(frame.map_or(first, |frame| TileRef::new(first.tileset, frame.column, frame.row)))
    {
        studio.textures.fit(ui.painter(), &cutout, rect);
    }
}

pub fn terrain(ui: &mut Ui, session: &mut EditSession, forms: &mut Forms, at: TerrainRef) {
    let Some(old) = at.set(session.project()).cloned() else { return };
    let (mut set, index) = (old.clone(), usize::from(at.terrain) - 1);
    let own = form(ui, session, forms, &old.terrains[index]).map(|Changed { value, label }| {
        set.terrains[index] = value;
        label
    });
    match crate::edit::terrain::Tiler::new(session.project(), at).map(|tiler| tiler.coverage(at.terrain)) {
        Some((found, needed)) if found < needed => {
            _ = ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("{found} of its {needed} shapes have a tile. The nearest stands in for the rest."),
            )
        }
        _ => _ = ui.weak("Every shape has a tile."),
    }
    ui.strong("Its set");
    let shared = forms.show_some(ui, &old, None, session.atmosphere(), |key| key != "name").map(
        |Changed { value, label }| {
            set = value;
            label
        },
    );
    if let Some(label) = own.or(shared) {
        session.change_tileset(&label, at.tileset, |tileset| {
            tileset
                .terrain_sets
                .iter_mut()
                .filter(|own| own.id == at.set)
                .for_each(|own| own.clone_from(&set))
        });
    }
}

/// The normal and emissive images of a tileset, or of one of its tiles.
pub fn surfaces(ui: &mut Ui, studio: &mut Studio, id: TilesetId, tile: Option<TileRef>) {
    let Some(tileset) = studio.session.project().tilesets.get(&id) else { return };
    let own = |at: TileRef| {
        tileset.tiles.get(at.column, at.row).map(|tile| tile.surfaces.clone()).unwrap_or_default()
    };
    let (old, has_images) =
        (tile.map_or(tileset.surfaces.clone(), own), tile.is_some() == tileset.image.is_none());
    let owner = SurfaceOwner { tileset: id, tile };
    for (name, path, emissive) in
        [("Normal image", &old.normal, false), ("Emissive image", &old.emissive, true)]
    {
        if has_images && image_row(ui, studio, name, path.as_deref(), Purpose::Surface(owner, emissive)) {
            owner
                .change(&mut studio.session, "Remove image", |surfaces| *surfaces.image_mut(emissive) = None);
        }
    }
    if let Some(Changed { value, label }) = form(ui, &studio.session, &mut studio.forms, &old) {
        owner.change(&mut studio.session, &label, |surfaces| *surfaces = value);
    }
}
