//! Redraws whatever a format's grid cannot hold as plain tiles of one extra tileset.
//!
//! `placed_art` lists what a layer draws, `redraw` cuts that art into cells, and `tile_sheet` collects the
//! new tiles. The folder uses `model`, `format` and, to place tiles as the renderer does, `world`.

mod placed_art;
mod redraw;
mod rules;
mod tile_sheet;

use glam::Vec4;

use self::redraw::redraw_layer;
pub use self::rules::GridRules;
use self::tile_sheet::TileSheet;
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::model::map::Map;
use crate::model::map::cell::Cell;
use crate::model::map::grid::Grid;
use crate::model::map::layer::{self, Layer, LayerKind, NestedLayer};
use crate::model::project::Project;

/// Changes a map to fit a format's grid, and returns the project that the changed map needs.
pub fn regrid(
    project: &Project,
    map: &mut Map,
    rules: GridRules,
    bundle: &mut Bundle,
) -> Result<Project, String> {
    let mut original = Map { settings: map.settings.clone(), tiles: map.tiles.clone(), ..Map::default() };
    if rules == GridRules::Rift {
        original.items.objects.clone_from(&map.items.objects);
    }
    let mut sheet = TileSheet::new(
        project,
        rules,
        map.settings.tile_size().as_uvec2(),
        [bundle.map_name(), &map.settings.name],
    )?;
    let mut layers = original.settings.all_layers();
    layers.retain(|nested| match nested.layer.kind {
        LayerKind::Tiles => true,
        LayerKind::Image | LayerKind::Objects => rules == GridRules::Rift,
        LayerKind::Group => false,
    });
    for nested in progress::each("Fitting layers to the grid", &layers) {
        let cells = fit_layer(&mut sheet, &original, nested, bundle);
        map.tiles.insert(nested.layer.id, cells);
    }
    layer::for_each_mut(&mut map.settings.layers, &mut |layer| {
        layer.grid = None;
        if map.tiles.get(&layer.id).is_some_and(|cells| !cells.is_empty()) {
            layer.kind = LayerKind::Tiles;
        }
    });
    for frame in map.settings.animations.iter_mut().flat_map(|animation| &mut animation.frames) {
        if frame.tileset != 0 && !sheet.can_keep(frame.tileset) {
            *frame = sheet.copy(*frame, Vec4::ONE);
        }
    }
    sheet.into_project()
}

/// The cells of one layer as the format can hold them.
fn fit_layer(sheet: &mut TileSheet, map: &Map, nested: &NestedLayer, bundle: &mut Bundle) -> Grid<Cell> {
    let original = map.cells(nested.layer.id);
    let mut cells = if sheet.rules == GridRules::Tiled && fits_tiled(sheet.project, map, nested.layer) {
        original.clone()
    } else {
        redraw_layer(sheet, map, nested)
    };
    if cells != *original {
        bundle.note(format!(
            "layer \"{}\" has art that does not fit the grid. That is redrawn as new tiles, which do not animate",
            nested.layer.name
        ));
    }
    replace_unsupported_tiles(sheet, map, nested, &mut cells);
    cells
}

/// Whether Tiled draws a layer's cells as Lamplight does, so that none needs redrawing.
fn fits_tiled(project: &Project, map: &Map, layer: &Layer) -> bool {
    // Tiled keeps the bottom left of a turned tile in place, which shows when the tile is not square.
    let turns_differently = |cell: Cell| {
        let tileset = cell.tile().and_then(|tile| project.tilesets.get(&tile.tileset));
        cell.orientation().turns % 2 == 1
            && tileset
                .is_some_and(|tileset| tileset.turn_about_centre && tileset.tile_width != tileset.tile_height)
    };
    layer.grid.is_none()
        && map.cells(layer.id).contents().all(|(_, cell, rare)| {
            rare.is_none_or(|rare| rare.angle.is_none() && rare.stack.is_empty()) && !turns_differently(cell)
        })
}

/// Replaces each tile whose animation, tint or tileset the format cannot express with a tile of the sheet.
fn replace_unsupported_tiles(sheet: &mut TileSheet, map: &Map, nested: &NestedLayer, cells: &mut Grid<Cell>) {
    let is_rift = sheet.rules == GridRules::Rift;
    let color = if is_rift { nested.color } else { Vec4::ONE };
    let before = cells.clone();
    cells.write(|draft| {
        for (at, cell, rare) in before.contents() {
            let Some(tile) = cell.tile().filter(|tile| tile.tileset != sheet.id) else { continue };
            let animation_id = rare.filter(|_| !is_rift).and_then(|rare| rare.animation);
            let animation = animation_id
                .and_then(|id| map.settings.animations.iter().find(|animation| animation.id == id));
            if let Some(animation) = animation {
                draft.set(at, cell.with_tile(Some(sheet.animated(animation))));
            } else if !sheet.can_keep(tile.tileset) || color != Vec4::ONE {
                draft.set(at, cell.with_tile(Some(sheet.copy(tile, color))));
            }
        }
    });
}
