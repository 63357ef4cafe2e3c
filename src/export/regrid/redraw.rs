//! Redraws the cells of a layer that hold art which does not fit the grid.

use std::collections::{BTreeMap, BTreeSet};

use image::RgbaImage;

use super::placed_art::{PlacedArt, layer_art};
use super::rules::GridRules;
use super::tile_sheet::TileSheet;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, Orientation, RareCell, Stance};
use crate::model::map::grid::Grid;
use crate::model::map::layer::NestedLayer;
use crate::model::space::{CellPos, CellRect};

/// A layer's cells, with a redrawn tile in every cell that off-grid art overlaps.
pub fn redraw_layer(sheet: &mut TileSheet, map: &Map, nested: &NestedLayer) -> Grid<Cell> {
    let art = layer_art(sheet.project, map, nested, sheet.rules);
    let original = map.cells(nested.layer.id);
    let has_map_grid = nested.layer.grid.is_none();
    let mut cells = if has_map_grid { original.clone() } else { Grid::default() };
    cells.write(|draft| {
        for at in art.iter().filter(|placed| !placed.fits && has_map_grid).filter_map(|placed| placed.at) {
            draft.put(at, Cell::default(), RareCell { value: draft.rare(at).value, ..RareCell::default() });
        }
        for (at, (pixels, owner)) in composite_cells(&art, map) {
            if pixels.pixels().all(|pixel| pixel[3] == 0) {
                continue;
            }
            // In Rift only a structure can stand on a row other than its own.
            let is_tall = sheet.rules == GridRules::Rift
                && owner.covered_cells(map).height > 1
                && owner.cell.stance().is_some_and(|stance| stance != Stance::Flat);
            let cell = owner
                .cell
                .with_tile(Some(sheet.add(pixels)))
                .with_orientation(Orientation::default())
                .with_stance(if is_tall { Some(Stance::Structure) } else { owner.cell.stance() });
            let structure = owner.at.and_then(|from| original.rare(from)?.structure);
            draft.put(at, cell, RareCell { structure, value: draft.rare(at).value, ..RareCell::default() });
        }
    });
    cells
}

/// Draws every cell that off-grid art overlaps.
///
/// Each cell's pixels come with the art whose overrides the cell takes: the cell's own tile if that is drawn and
/// fits, and otherwise the topmost picture.
fn composite_cells<'a>(art: &'a [PlacedArt], map: &Map) -> BTreeMap<CellPos, (RgbaImage, &'a PlacedArt)> {
    let settings = &map.settings;
    let to_redraw: BTreeSet<CellPos> = art
        .iter()
        .filter(|placed| !placed.fits)
        .flat_map(|placed| placed.covered_cells(map).cells())
        .collect();
    let mut cells = BTreeMap::new();
    for placed in art {
        for at in placed.covered_cells(map).cells().filter(|at| to_redraw.contains(at)) {
            let blank = || (RgbaImage::new(settings.tile_width, settings.tile_height), placed);
            let (pixels, owner) = cells.entry(at).or_insert_with(blank);
            placed.draw(pixels, CellRect::single(at).in_world(settings.tile_size()));
            if !(owner.at == Some(at) && owner.fits) {
                *owner = placed;
            }
        }
    }
    cells
}
