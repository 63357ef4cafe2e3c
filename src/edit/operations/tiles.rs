//! Operations on the cells of tile layers.

use crate::edit::cells::region::Region;
use crate::edit::cells::stamp::Stamp;
use crate::edit::cells::weighted;
use crate::edit::cells::work_grid::PaintMask;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::model::id::Id;
use crate::model::items::item::Item;
use crate::model::map::cell::Cell;
use crate::model::map::cell::TileRef;
use crate::model::map::cell::{RareCell, Stance};
use crate::model::map::grid::Draft;
use crate::model::map::layer::LayerKind;
use crate::model::map::matching_layer;
use crate::model::space::CellPos;
use crate::model::space::CellRect;
use crate::model::space::WorldPoint;

/// Fails unless a layer holds tiles.
pub fn check_tile_layer(transaction: &Transaction, layer: Id) -> EditResult {
    let layer = transaction.layer(layer)?.layer;
    if layer.kind == LayerKind::Tiles { Ok(()) } else { Err(EditError::NotATileLayer(layer.name.clone())) }
}

/// Paints one cell. A tile that is painted over part of a structure becomes part of that structure.
fn paint_cell(draft: &mut Draft<Cell>, at: CellPos, cell: Cell, rare: Option<&RareCell>) {
    let old = draft.get(at);
    let joins = cell.tile().is_some()
        && old.stance() == Some(Stance::Structure)
        && rare.is_none_or(|rare| rare.structure.is_none());
    match joins.then(|| draft.rare(at).structure).flatten() {
        None => draft.copy(at, cell, rare),
        structure => draft.put(
            at,
            cell.with_stance(old.stance()),
            RareCell { structure, ..rare.cloned().unwrap_or_default() },
        ),
    }
}

/// Paints cells with a stamp, as a pattern that repeats from `origin`.
///
/// A stamp of several layers paints each on the map's layer of the same name, unless that layer is locked. The
/// stamp's empty cells overwrite nothing, but a stamp with no tiles at all erases.
pub fn paint_stamp(
    transaction: &mut Transaction,
    layer: Id,
    stamp: &Stamp,
    origin: CellPos,
    cells: &[CellPos],
) -> EditResult {
    check_tile_layer(transaction, layer)?;
    let erases = stamp.is_blank();
    for (plane, captured_from) in stamp.plane_layers().enumerate() {
        let target =
            captured_from.and_then(|from| matching_layer(&transaction.map().settings, from)).unwrap_or(layer);
        if transaction.layer(target)?.locked {
            continue;
        }
        transaction.write_tiles(target, |draft| {
            for at in cells {
                let own = stamp.at(origin, *at).nth(plane);
                if let Some((cell, rare)) = own.filter(|(cell, _)| erases || cell.tile().is_some()) {
                    paint_cell(draft, *at, *cell, rare.as_deref());
                }
            }
        });
    }
    Ok(())
}

/// Gives each cell one of a stamp's tiles, chosen by their weights.
pub fn paint_random(
    transaction: &mut Transaction,
    layer: Id,
    stamp: &Stamp,
    cells: &[CellPos],
    seed: u64,
) -> EditResult {
    check_tile_layer(transaction, layer)?;
    let pieces = stamp.pieces(transaction.project(), false);
    transaction.write_tiles(layer, |draft| {
        for at in cells {
            if let Some((cell, rare)) =
                weighted::pick(&pieces, seed, *at).and_then(|piece| piece.at(*at, *at).next())
            {
                paint_cell(draft, *at, *cell, rare.as_deref());
            }
        }
    });
    Ok(())
}

/// The settings of [`scatter`]: what to place, how densely, and on which cells.
pub struct Scatter<'a> {
    pub stamp: &'a Stamp,
    /// The fraction of cells at which a placement is attempted.
    pub density: f32,
    pub seed: u64,
    pub mask: PaintMask<'a>,
}

/// Places a stamp's bodies and single tiles at random among some cells. Each is placed whole, on empty cells.
pub fn scatter(transaction: &mut Transaction, layer: Id, scatter: &Scatter, cells: &[CellPos]) -> EditResult {
    let Scatter { stamp, density, seed, mask } = *scatter;
    let pieces = stamp.pieces(transaction.project(), true);
    let chances = [(true, density), (false, 1.0 - density)];
    for foot in cells.iter().copied().filter(|cell| weighted::pick(&chances, !seed, *cell) == Some(&true)) {
        let Some(piece) = weighted::pick(&pieces, seed, foot) else { break };
        let area = CellRect { y: foot.y + 1 - piece.area().height as i32, ..piece.around(foot) };
        let is_free = |cell| mask.contains(cell) && transaction.map().cells(layer).get(cell).tile().is_none();
        if area.cells().all(is_free) {
            paint_stamp(transaction, layer, piece, area.first(), &area.cells().collect::<Vec<_>>())?;
        }
    }
    Ok(())
}

/// Paints one tile on some cells.
pub fn fill(transaction: &mut Transaction, layer: Id, tile: TileRef, cells: &[CellPos]) -> EditResult {
    paint_stamp(transaction, layer, &Stamp::from_row(&[tile]), CellPos::default(), cells)
}

pub fn erase(transaction: &mut Transaction, layer: Id, cells: &[CellPos]) -> EditResult {
    check_tile_layer(transaction, layer)?;
    transaction
        .write_tiles(layer, |draft| cells.iter().for_each(|at| draft.copy(*at, Cell::default(), None)));
    Ok(())
}

/// Applies `change` to each of `cells` that is not empty.
pub fn update(
    transaction: &mut Transaction,
    layer: Id,
    cells: &[CellPos],
    change: impl Fn(Cell) -> Cell,
) -> EditResult {
    check_tile_layer(transaction, layer)?;
    let grid = transaction.map().cells(layer);
    let painted: Vec<CellPos> = cells.iter().copied().filter(|at| grid.get(*at) != Cell::default()).collect();
    transaction.write_tiles(layer, |draft| {
        painted.iter().for_each(|at| draft.update(*at, |cell| *cell = change(*cell)))
    });
    Ok(())
}

/// Replaces one tile with another, on every unlocked layer and in tile objects, and returns the count. If `region`
/// is not empty, only the cells and objects inside it change.
pub fn replace(
    transaction: &mut Transaction,
    old: TileRef,
    new: TileRef,
    region: &Region,
) -> EditResult<usize> {
    let settings = transaction.map().settings.clone();
    let is_in_region =
        |point: WorldPoint| region.is_empty() || region.contains(point.cell(settings.tile_size()));
    transaction.write_map(|map| {
        let mut count = 0;
        for layer in
            settings.all_layers().into_iter().filter(|nested| !nested.locked).map(|nested| nested.layer)
        {
            let size = settings.grid_of(layer);
            let cells = map.cells(layer.id).cells();
            let found: Vec<_> = cells
                .filter(|(at, cell)| cell.tile() == Some(old) && is_in_region(at.corner(size) + size / 2.0))
                .collect();
            count += found.len();
            if layer.kind == LayerKind::Tiles {
                map.tiles.entry(layer.id).or_default().write(|draft| {
                    found.into_iter().for_each(|(at, cell)| draft.set(at, cell.with_tile(Some(new))))
                });
            }
            let objects = map
                .items
                .objects
                .values_mut()
                .filter(|object| object.layer == layer.id && is_in_region(object.centre()));
            for sprite in
                objects.filter_map(|object| object.sprite.as_mut()).filter(|sprite| sprite.tile == old)
            {
                sprite.tile = new;
                count += 1;
            }
        }
        count
    })
}
