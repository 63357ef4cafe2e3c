//! Operations on structures: groups of a map's cells that stand up as one unit, such as a building.

use super::items;
use crate::edit::cells::work_grid::WorkGrid;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::inference::bodies;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::structure::Structure;
use crate::model::map::cell::Cell;
use crate::model::map::cell::Stance;
use crate::model::space::CellPos;
use crate::model::space::CellRect;

/// Makes a structure from the tiles in a rectangle, on a layer and those above it, and returns its id.
pub fn create(transaction: &mut Transaction, layer: Id, cells: CellRect) -> EditResult<Id> {
    let Some(lowest) = member_candidates(transaction, layer, layer, cells).pop() else {
        return Err(EditError::refused(
            "The active layer has no tiles there. Choose the layer that the building is on",
        ));
    };
    let grid = WorkGrid::for_layer(&transaction.map().settings, layer);
    let rows = lowest.y - cells.y.max(grid.bounds.y) + 1;
    let (roof_rows, depth) = bodies::usual_roof(rows as u32, grid.size.y);
    let name = format!("Structure {}", transaction.map().items.structures.len() + 1);
    let id = items::add(transaction, Structure { roof_rows, depth, name, ..Structure::default() })?;
    set_members(transaction, layer, id, cells, true)?;
    Ok(id)
}

/// Adds the tiles in a rectangle to a structure, or removes them if `join` is false. For a structure with depth,
/// this includes the visible, unlocked layers above `layer`. The foot line is then fitted to the cells.
pub fn set_members(
    transaction: &mut Transaction,
    layer: Id,
    id: Id,
    cells: CellRect,
    join: bool,
) -> EditResult {
    let structure = transaction.map().items.structures.get(&id).ok_or(EditError::NotFound("structure"))?;
    let layer_count = if structure.depth > 0.0 { usize::MAX } else { 1 };
    let grid = transaction.layer(layer)?.layer.grid;
    let upward =
        transaction.map().settings.all_layers().into_iter().skip_while(|nested| nested.layer.id != layer);
    let open = upward.filter(|nested| nested.visible && !nested.locked && nested.layer.grid == grid);
    for other in open.map(|nested| nested.layer.id).take(layer_count).collect::<Vec<_>>() {
        let members = member_candidates(transaction, layer, other, cells);
        write_members(transaction, other, id, &members, join);
    }
    let Some(bounds) = transaction.query().structure_bounds(layer, id) else { return Ok(()) };
    let area = bounds.in_world(WorkGrid::for_layer(&transaction.map().settings, layer).size);
    items::update(transaction, &[id], |structure: &mut Structure| {
        structure.left_anchor = [area.min.x, area.max.y];
        structure.right_anchor = [area.max.x, area.max.y];
    })
}

/// Deletes a structure. Its tiles stay, and go back to the stance that they inherit.
pub fn delete(transaction: &mut Transaction, id: Id) -> EditResult {
    for layer in Vec::from_iter(transaction.map().tiles.keys().copied()) {
        let cells: Vec<CellPos> = transaction.map().cells(layer).rare_cells().map(|(cell, _)| cell).collect();
        write_members(transaction, layer, id, &cells, false);
    }
    items::delete(transaction, ItemKind::Structure, &[id])
}

/// The cells in a rectangle that can join a structure on one layer. Above the base layer, props are left out,
/// since a tree in front of a building is not part of the building.
fn member_candidates(transaction: &Transaction, base: Id, layer: Id, cells: CellRect) -> Vec<CellPos> {
    let query = transaction.query();
    let tiles = transaction.map().cells(layer);
    let belongs = |cell: Cell| cell.tile().is_some() && (layer == base || query.stance(cell) != Stance::Prop);
    let bounds = WorkGrid::for_layer(&transaction.map().settings, base).bounds;
    cells.intersection(bounds).cells().filter(|cell| belongs(tiles.get(*cell))).collect()
}

fn write_members(transaction: &mut Transaction, layer: Id, id: Id, cells: &[CellPos], join: bool) {
    transaction.write_tiles(layer, |draft| {
        for position in cells.iter().copied() {
            if join || draft.rare(position).structure == Some(id) {
                draft.update_rare(position, |rare| rare.structure = join.then_some(id));
                draft.update(position, |cell| *cell = cell.with_stance(join.then_some(Stance::Structure)));
            }
        }
    });
}
