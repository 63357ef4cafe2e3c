//! Redraws the cells of a layer that hold art which does not fit the grid.

use std::collections::BTreeMap;

use image::RgbaImage;

use super::placed_art::{ArtCollector, PlacedArt};
use super::rules::GridRules;
use super::tile_sheet::TileSheet;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, Orientation, RareCell, Stance};
use crate::model::map::grid::Grid;
use crate::model::map::layer::NestedLayer;
use crate::model::space::CHUNK_SIDE;
use crate::model::space::{CellPos, CellRect};

/// A layer's cells, with a redrawn tile in every cell that off-grid art overlaps.
///
/// The layer is redrawn in bands of 32 rows, so that only one band's pictures are in memory at a time.
pub fn redraw_layer(sheet: &mut TileSheet, map: &Map, nested: &NestedLayer) -> Grid<Cell> {
    let mut collector = ArtCollector::new(sheet.project, map, nested, sheet.rules);
    let original = map.cells(nested.layer.id);
    let has_map_grid = nested.layer.grid.is_none();
    let mut cells = if has_map_grid { original.clone() } else { Grid::default() };
    cells.write(|draft| {
        // For each band that needs redrawing, the cells of the layer whose art may reach it.
        let mut bands = BTreeMap::<i32, CellRect>::new();
        for_each_misfit(&mut collector, original, map.settings.cells_of(nested.layer), |at, placed| {
            for band in bands_of(placed.covered_cells(map)) {
                let sources = bands.entry(band).or_insert_with(|| {
                    if has_map_grid { band_cells(map, band) } else { CellRect::default() }
                });
                *sources = sources.union(CellRect::single(at));
            }
            if has_map_grid {
                draft.put(
                    at,
                    Cell::default(),
                    RareCell { value: draft.rare(at).value, ..RareCell::default() },
                );
            }
        });
        let loose = collector.images_and_sprites();
        loose
            .iter()
            .flat_map(|placed| bands_of(placed.covered_cells(map)))
            .for_each(|band| _ = bands.entry(band).or_default());
        for (band, sources) in bands {
            let art = collector.cells(sources);
            for (at, pixels, owner) in composite_cells(art.iter().chain(&loose), map, band_cells(map, band)) {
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
                draft.put(
                    at,
                    cell,
                    RareCell { structure, value: draft.rare(at).value, ..RareCell::default() },
                );
            }
        }
    });
    cells
}

fn bands_of(cells: CellRect) -> impl Iterator<Item = i32> {
    (cells.first().chunk().y..=cells.last().chunk().y).filter(move |_| !cells.is_empty())
}

fn band_cells(map: &Map, band: i32) -> CellRect {
    let bounds = map.settings.cells();
    CellRect { y: band * CHUNK_SIDE, height: CHUNK_SIDE as u32, ..bounds }.intersection(bounds)
}

/// Visits each picture of a layer's cells that the format cannot hold as an ordinary tile, with the picture's cell.
fn for_each_misfit(
    collector: &mut ArtCollector,
    cells: &Grid<Cell>,
    bounds: CellRect,
    mut visit: impl FnMut(CellPos, &PlacedArt),
) {
    // Whether a plain cell fits depends only on its tile and its turns.
    let mut fitting = foldhash::HashSet::default();
    for (at, cell, rare) in cells.contents().filter(|(at, ..)| bounds.contains(*at)) {
        let is_plain = rare.is_none_or(|rare| rare.angle.is_none() && rare.stack.is_empty());
        let key = (cell.tile(), cell.orientation().turns);
        if is_plain && fitting.contains(&key) {
            continue;
        }
        let mut art = collector.cell(at, cell, rare);
        art.retain(|placed| !placed.fits);
        fitting.extend((is_plain && art.is_empty()).then_some(key));
        art.iter().for_each(|placed| visit(at, placed));
    }
}

/// Draws every cell of `area` that off-grid art overlaps, one at a time.
///
/// Each cell's pixels come with the art whose overrides the cell takes: the cell's own tile if that is drawn and
/// fits, and otherwise the topmost picture.
fn composite_cells<'a>(
    art: impl Iterator<Item = &'a PlacedArt>,
    map: &'a Map,
    area: CellRect,
) -> impl Iterator<Item = (CellPos, RgbaImage, &'a PlacedArt)> {
    let settings = &map.settings;
    let mut stacks = BTreeMap::<CellPos, Vec<&PlacedArt>>::new();
    for placed in art {
        placed
            .covered_cells(map)
            .intersection(area)
            .cells()
            .for_each(|at| stacks.entry(at).or_default().push(placed));
    }
    stacks.into_iter().filter(|(_, stack)| stack.iter().any(|placed| !placed.fits)).filter_map(
        |(at, stack)| {
            let mut pixels = RgbaImage::new(settings.tile_width, settings.tile_height);
            stack.iter().for_each(|placed| {
                placed.draw(&mut pixels, CellRect::single(at).in_world(settings.tile_size()))
            });
            let own = stack.iter().find(|placed| placed.at == Some(at) && placed.fits);
            Some((at, pixels, *own.or(stack.last())?))
        },
    )
}
