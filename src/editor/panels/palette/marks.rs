//! Shows each tile's stance, material and light on the sheet.

use std::iter::repeat;

use egui::{Color32, Painter, Rect, Response, vec2};
use foldhash::HashMap;

use super::sheet::Sheet;
use crate::editor::viewport::gizmos::overlay::stance_color;
use crate::editor::widgets::form::words;
use crate::editor::widgets::theme;
use crate::model::art::tileset::{Body, Material, Tileset};
use crate::model::map::cell::{Stance, TileRef};
use crate::model::space::{CellPos, CellRect};

fn material_color(material: Material) -> Option<Color32> {
    Some(match material {
        Material::Plain => return None,
        Material::Water | Material::DeepWater => Color32::from_rgb(40, 110, 255),
        Material::Glass => Color32::from_rgb(190, 245, 255),
        Material::Grass | Material::Foliage => Color32::from_rgb(110, 240, 90),
        Material::Fire => Color32::from_rgb(255, 80, 40),
        Material::Metal | Material::Polished => Color32::from_rgb(200, 200, 215),
    })
}

/// The stance of each tile in `places` that a body has. A later body wins.
fn body_stances(tileset: &Tileset, places: CellRect) -> HashMap<CellPos, Stance> {
    let tiles_of = |body: &Body| body.tiles().intersection(places).cells().zip(repeat(body.stance));
    tileset.bodies.iter().flat_map(tiles_of).collect()
}

/// Draws a bar under each tile that stands, a dot on each that has a material, and a sun on each that carries a light.
/// The tooltip names all three.
pub fn show(painter: &Painter, response: &Response, tileset: &Tileset, sheet: &Sheet, area: Rect) {
    let clip = painter.clip_rect();
    let shown = CellRect::spanning(sheet.cell_at(area, clip.min), sheet.cell_at(area, clip.max));
    let tiles = || shown.cells().filter_map(|cell| Some((cell, sheet.tile_at(cell)?)));
    let places = tiles().map(|(_, tile)| CellRect::single(tile.place()));
    let bodies = body_stances(tileset, places.fold(CellRect::default(), CellRect::union));
    let settings_of = |tile: TileRef| {
        let own = tileset.tiles.get(tile.column, tile.row);
        let stance = bodies.get(&tile.place()).copied().or(own.map(|own| own.stance));
        (stance.unwrap_or_default(), own.map(|own| own.material).unwrap_or_default())
    };
    let lit_bodies = tileset.bodies.iter().filter(|body| body.light.is_some());
    let lit_bodies = Vec::from_iter(lit_bodies.map(|body| body.tiles().first()));
    let has_light = |tile: TileRef| {
        lit_bodies.contains(&tile.place())
            || tileset.tiles.get(tile.column, tile.row).is_some_and(|own| own.light.is_some())
    };
    for (cell, tile) in tiles() {
        let (stance, material) = settings_of(tile);
        let room = sheet.rect(area, CellRect::single(cell));
        if stance != Stance::Flat {
            painter.rect_filled(
                room.with_min_y(room.bottom() - 1.5).shrink2(vec2(1.0, 0.0)),
                0,
                stance_color(stance),
            );
        }
        if has_light(tile) {
            let centre = room.left_top() + vec2(4.5, 4.5);
            painter.circle(centre, 4.0, theme::OVERLAY_BACKING, (1.0, theme::WARNING));
            painter.circle_filled(centre, 1.8, theme::WARNING);
        }
        if let Some(color) = material_color(material) {
            painter.circle(room.right_top() + vec2(-3.0, 3.0), 1.8, color, (0.8, theme::OVERLAY_BACKING));
        }
    }
    if let Some(tile) = response.hover_pos().and_then(|at| sheet.tile_at(sheet.cell_at(area, at))) {
        let (stance, material) = settings_of(tile);
        response.clone().on_hover_text_at_pointer(format!(
            "{stance:?} · {}{}",
            words(&format!("{material:?}")),
            if has_light(tile) { " · Carries a light" } else { "" }
        ));
    }
}
