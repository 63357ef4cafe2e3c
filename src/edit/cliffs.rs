//! The cliff brush: elevation, and the art, stances and collision that follow from it.

use std::collections::BTreeSet;

use super::session::EditSession;
use crate::model::art::terrain::Cliff;
use crate::model::map::cell::{Cell, ElevationRole, RareCell, Stance, TileRef, TilesetId};
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect};

pub const LAYOUT: &str =
    "A cliff is 3 tiles wide, or 5 with inner corners: three rows of top, then the rows of its face";

pub fn fits(tiles: CellRect) -> bool {
    matches!((tiles.width, tiles.height), (3 | 5, 3..=11))
}

/// Keeps a rectangle of tiles as a cliff's art, and takes it in hand.
pub fn mark(session: &mut EditSession, id: TilesetId, tiles: CellRect) {
    if !fits(tiles) {
        return session.refusal = Some(LAYOUT.into());
    }
    let top_rows = (tiles.height as u16 - 1).min(3);
    let cliff = Cliff {
        column: tiles.x as u16,
        row: tiles.y as u16,
        top_rows,
        face_rows: tiles.height as u16 - top_rows,
        inner_corners: tiles.width == 5,
        ..Cliff::default()
    };
    let mut index = 0;
    session.change_tileset("Mark cliff", id, |tileset| {
        tileset.cliffs.retain(|old| old.tiles().intersection(tiles).is_empty());
        index = tileset.cliffs.len();
        tileset.cliffs.push(Cliff { name: format!("Cliff {}", index + 1), ..cliff });
    });
    session.brushes.cliff = Some((id, index));
    session.workspace.finish();
}

/// The column and row within a cliff's art for a cell, and whether that is its face.
fn piece(cliff: &Cliff, at: CellPos, height: &impl Fn(CellPos) -> i32) -> Option<((u16, u16), bool)> {
    let own = Some(height(at)).filter(|own| *own > 0)?;
    // How many rows a cell is above the foot of the face that it is in.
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

/// Raises cells to the brush's level, or levels them, and fits the active layer's cliff tiles round them.
pub fn paint(session: &mut EditSession, label: &str, cells: &[CellPos], clears: bool) {
    let chosen = session
        .brushes
        .cliff
        .and_then(|(id, index)| Some((id, session.project().tilesets.get(&id)?.cliffs.get(index)?.clone())));
    let Some((id, mut cliff)) = chosen else {
        return session.refusal = Some(
            "Mark a cliff's art first: select it in the Tileset panel, and choose Cliff under Terrain".into(),
        );
    };
    (cliff.top_rows, cliff.face_rows) = (cliff.top_rows.clamp(2, 3), cliff.face_rows.clamp(1, 8));
    let settings = &session.map().settings;
    let elevation =
        i32::from(!clears) * session.brushes.level * i32::from(cliff.face_rows) * settings.tile_height as i32;
    let (bounds, elevation) = (settings.cells(), elevation.min(super::brushes::ELEVATION_RANGE.1));
    session.change_ground(label, |draft| {
        cells.iter().for_each(|at| {
            draft.update(*at, |ground| *ground = Ground { elevation, deck: false, ramp: false, ..*ground })
        })
    });

    let (ground, layer) = (session.map().ground.clone(), session.map().cells(session.layer).clone());
    let height = |at: CellPos| {
        let own = ground
            .get(CellPos::new(at.x.clamp(bounds.x, bounds.last().x), at.y.clamp(bounds.y, bounds.last().y)));
        if own.deck { 0 } else { own.elevation }
    };
    let is_own = |cell: Cell| {
        cell.tile().is_some_and(|tile| {
            tile.tileset == id && cliff.tiles().contains(CellPos::new(tile.column.into(), tile.row.into()))
        })
    };
    let (painted, reach) = (cells.iter().copied().collect::<BTreeSet<_>>(), i32::from(cliff.face_rows) + 1);
    let touched: BTreeSet<CellPos> = cells
        .iter()
        .flat_map(|at| {
            CellRect::spanning(at.offset(-1, -reach), at.offset(1, 1)).intersection(bounds).cells()
        })
        .collect();
    // Stairs and whatever else was put on a plateau by hand stay, unless they are painted over.
    let touched =
        touched.into_iter().filter(|at| is_own(layer.get(*at)) || (painted.contains(at) && !clears));
    let pieces: Vec<_> = touched.map(|at| (at, piece(&cliff, at, &height))).collect();
    session.change_tiles(label, session.layer, |draft| {
        for (at, piece) in &pieces {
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
    session.change_ground(label, |draft| {
        for (at, piece) in pieces {
            let (was_face, is_face) = (
                layer.get(at).role() == Some(ElevationRole::Ground),
                piece.is_some_and(|(_, is_face)| is_face),
            );
            if was_face || is_face {
                draft.update(at, |ground| ground.collision = is_face.then_some(true));
            }
        }
    });
}
