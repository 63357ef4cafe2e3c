//! Operations on cliffs: raised ground, with the art, stances and collision that follow from it.

use std::collections::BTreeSet;

use super::ground;
use super::list;
use super::tiles;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::model::art::terrain::Cliff;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, ElevationRole, RareCell, Stance, TileRef, TilesetId};
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect};

/// The message that explains which rectangles of tiles can be a cliff.
pub const LAYOUT: &str =
    "A cliff is 3 tiles wide, or 5 with inner corners: three rows of top, then the rows of its face";

pub fn fits(tiles: CellRect) -> bool {
    matches!((tiles.width, tiles.height), (3 | 5, 3..=11))
}

/// A cliff of the project: its tileset, and its index in that tileset's list.
pub type CliffRef = (TilesetId, usize);

/// Marks a rectangle of tiles as a cliff's art, replacing any cliff that the rectangle overlaps.
pub fn mark(transaction: &mut Transaction, id: TilesetId, tiles: CellRect) -> EditResult<CliffRef> {
    if !fits(tiles) {
        return Err(EditError::refused(LAYOUT));
    }
    let top_rows = (tiles.height as u16 - 1).min(3);
    transaction.write_tileset(id, |tileset| {
        tileset.cliffs.retain(|old| old.tiles().intersection(tiles).is_empty());
        tileset.cliffs.push(Cliff {
            name: format!("Cliff {}", tileset.cliffs.len() + 1),
            column: tiles.x as u16,
            row: tiles.y as u16,
            top_rows,
            face_rows: tiles.height as u16 - top_rows,
            inner_corners: tiles.width == 5,
            ..Cliff::default()
        });
        Ok((id, tileset.cliffs.len() - 1))
    })
}

/// Replaces a cliff's settings, or with `None`, deletes the cliff. Its painted tiles stay.
pub fn replace(transaction: &mut Transaction, (id, index): CliffRef, cliff: Option<Cliff>) -> EditResult {
    transaction.write_tileset(id, |tileset| list::replace_at(&mut tileset.cliffs, index, cliff, "cliff"))
}

/// A column and a row within a cliff's art, and whether that tile is part of the face.
type Piece = ((u16, u16), bool);

/// Chooses a cell's piece from the heights around it. Returns `None` for ground that is not raised.
fn piece(cliff: &Cliff, at: CellPos, height: &impl Fn(CellPos) -> i32) -> Option<Piece> {
    let own = Some(height(at)).filter(|own| *own > 0)?;
    // For a cell in a cliff face, the number of rows between the cell and the foot of the face.
    let in_face = |at: CellPos| {
        (1..=cliff.face_rows).find(|step| height(at.offset(0, (*step).into())) < own).map(|step| step - 1)
    };
    let third = |before: bool, after: bool| if before { 0 } else { 1 + u16::from(after) };
    let is_lower = |east: i32, south: i32| height(at.offset(east, south)) < own;
    if let Some(above_foot) = in_face(at) {
        return Some((
            (third(is_lower(-1, 0), is_lower(1, 0)), cliff.top_rows + cliff.face_rows - 1 - above_foot),
            true,
        ));
    }
    let is_off = |east: i32, south: i32| {
        is_lower(east, south)
            || (height(at.offset(east, south)) == own && in_face(at.offset(east, south)).is_some())
    };
    let sides =
        (third(is_off(-1, 0), is_off(1, 0)), third(is_lower(0, -1), cliff.top_rows > 2 && is_off(0, 1)));
    let hole = [(1, 1), (-1, 1), (1, -1), (-1, -1)].into_iter().position(|(east, south)| is_off(east, south));
    Some((
        hole.filter(|_| sides == (1, 1) && cliff.inner_corners)
            .map_or(sides, |hole| (3 + hole as u16 % 2, hole as u16 / 2)),
        false,
    ))
}

/// Raises cells to the height of `level` cliff faces, and chooses the cliff's tiles around them.
/// Level 0 flattens the cells.
pub fn paint(
    transaction: &mut Transaction,
    layer: Id,
    (id, index): CliffRef,
    level: i32,
    cells: &[CellPos],
) -> EditResult {
    tiles::check_tile_layer(transaction, layer)?;
    let mut cliff =
        transaction.tileset(id)?.cliffs.get(index).cloned().ok_or(EditError::NotFound("cliff"))?;
    cliff.top_rows = cliff.top_rows.clamp(2, 3);
    cliff.face_rows = cliff.face_rows.clamp(1, 8);
    let face_height = i32::from(cliff.face_rows) * transaction.map().settings.tile_height as i32;
    let elevation = (level * face_height).min(ground::ELEVATION_RANGE.1);
    ground::update(transaction, cells, |ground| {
        *ground = Ground { elevation, deck: false, ramp: false, ..*ground }
    })?;
    let pieces = choose_pieces(transaction.map(), layer, (id, &cliff), cells, level == 0);
    place_pieces(transaction, layer, (id, &cliff), &pieces);
    Ok(())
}

/// The piece of the cliff's art for each cell that a stroke affects. `None` clears the cell.
fn choose_pieces(
    map: &Map,
    layer: Id,
    (id, cliff): (TilesetId, &Cliff),
    cells: &[CellPos],
    flattens: bool,
) -> Vec<(CellPos, Option<Piece>)> {
    let ground = &map.ground;
    let bounds = map.settings.cells();
    let height = |at: CellPos| {
        let own = ground
            .get(CellPos::new(at.x.clamp(bounds.x, bounds.last().x), at.y.clamp(bounds.y, bounds.last().y)));
        if own.deck { 0 } else { own.elevation }
    };
    let is_own = |cell: Cell| {
        cell.tile().is_some_and(|tile| tile.tileset == id && cliff.tiles().contains(tile.place()))
    };
    let (painted, reach) = (cells.iter().copied().collect::<BTreeSet<_>>(), i32::from(cliff.face_rows) + 1);
    let touched: BTreeSet<CellPos> = cells
        .iter()
        .flat_map(|at| {
            CellRect::spanning(at.offset(-1, -reach), at.offset(1, 1)).intersection(bounds).cells()
        })
        .collect();
    // Tiles that were placed on a plateau by hand, such as stairs, stay unless the stroke paints over them.
    let touched = touched
        .into_iter()
        .filter(|at| is_own(map.cells(layer).get(*at)) || (painted.contains(at) && !flattens));
    touched.map(|at| (at, piece(cliff, at, &height))).collect()
}

/// Paints the pieces. The cells of a face stand up and block walkers.
fn place_pieces(
    transaction: &mut Transaction,
    layer: Id,
    (id, cliff): (TilesetId, &Cliff),
    pieces: &[(CellPos, Option<Piece>)],
) {
    let before = transaction.map().cells(layer).clone();
    transaction.write_tiles(layer, |draft| {
        for (at, piece) in pieces {
            let cell = piece.map_or(Cell::default(), |((column, row), is_face)| {
                let cell = Cell::new(TileRef::new(
                    id,
                    cliff.column.saturating_add(column),
                    cliff.row.saturating_add(row),
                ));
                let stance = if cliff.face_rows > 1 { Stance::Structure } else { Stance::Wall };
                if is_face {
                    cell.with_stance(Some(stance)).with_role(Some(ElevationRole::Ground))
                } else {
                    cell
                }
            });
            draft.put(*at, cell, RareCell::default());
        }
    });
    transaction.write_ground(|draft| {
        for &(at, piece) in pieces {
            let (was_face, is_face) = (
                before.get(at).role() == Some(ElevationRole::Ground),
                piece.is_some_and(|(_, is_face)| is_face),
            );
            if was_face || is_face {
                draft.update(at, |ground| ground.collision = is_face.then_some(true));
            }
        }
    });
}
