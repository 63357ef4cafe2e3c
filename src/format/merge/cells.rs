//! Merges a grid cell by cell.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::conflict::{Conflict, Run};
use super::json::changed;
use crate::format::native::cells::SavedCell;
use crate::model::id::Id;
use crate::model::map::grid::{CHUNK_CELLS, Chunk, Grid};
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, ChunkPos};

/// Merges the versions of one layer's cells, or without a layer, of the ground. `merge_parts` is tried on a cell that
/// both sides changed.
pub(super) fn merge<T: SavedCell>(
    grids: [&Grid<T>; 3],
    layer: Option<Id>,
    merge_parts: fn([T; 3]) -> Option<T>,
    conflicts: &mut Vec<Conflict>,
) -> Grid<T> {
    let positions: BTreeSet<ChunkPos> =
        grids.iter().flat_map(|grid| grid.chunks().map(|(at, _)| at)).collect();
    let mut merged = Grid::EMPTY;
    let mut clashes = Vec::new();
    for position in positions {
        let whole = changed(grids.map(|grid| grid.chunk(position))).map(Option::<&_>::cloned);
        let chunk = whole.unwrap_or_else(|| {
            let mut chunk = Chunk::default();
            for index in 0..CHUNK_CELLS {
                let at = position.cell(index);
                let versions = grids.map(|grid| (grid.get(at), grid.rare(at)));
                let by_parts =
                    || merge_parts(versions.map(|cell| cell.0)).zip(changed(versions.map(|cell| cell.1)));
                let (cell, rare) = changed(versions).or_else(by_parts).unwrap_or_else(|| {
                    clashes.push(at);
                    versions[1]
                });
                chunk.cells[index] = cell;
                chunk.set_rare(index, rare.cloned().unwrap_or_default());
            }
            Some(chunk.into())
        });
        merged.replace_chunk(position, chunk);
    }
    let areas = connected_areas(clashes).into_iter();
    conflicts.extend(areas.map(|cells| Conflict::Cells { layer, theirs: runs(grids[2], &cells) }));
    merged
}

/// Merges a cell's height, collision, navigation, corners, edges and snow apart, because each has a brush of its own.
pub(super) fn merge_ground(versions: [Ground; 3]) -> Option<Ground> {
    let (elevation, deck, ramp) = changed(versions.map(|own| (own.elevation, own.deck, own.ramp)))?;
    Some(Ground {
        elevation,
        deck,
        ramp,
        collision: changed(versions.map(|own| own.collision))?,
        navigation: changed(versions.map(|own| own.navigation))?,
        corners: changed(versions.map(|own| own.corners))?,
        edges: changed(versions.map(|own| own.edges))?,
        snow: changed(versions.map(|own| own.snow))?,
    })
}

/// Groups cells that touch at a side or a corner. Each group is sorted.
fn connected_areas(cells: Vec<CellPos>) -> Vec<Vec<CellPos>> {
    let mut left: HashSet<CellPos> = cells.iter().copied().collect();
    let grow = |first: CellPos| {
        let mut area = vec![left.take(&first)?];
        let mut next = 0;
        while let Some(cell) = area.get(next).copied() {
            area.extend((0..9).filter_map(|step| left.take(&cell.offset(step % 3 - 1, step / 3 - 1))));
            next += 1;
        }
        area.sort();
        Some(area)
    };
    cells.into_iter().filter_map(grow).collect()
}

fn runs<T: SavedCell>(grid: &Grid<T>, cells: &[CellPos]) -> Vec<Run> {
    let content = |at: &CellPos| (grid.get(*at), grid.rare(*at));
    let runs = cells.chunk_by(|a, b| a.offset(1, 0) == *b && content(a) == content(b));
    let to_run = |cells: &[CellPos]| {
        let (cell, rare) = content(&cells[0]);
        let mut text = Vec::new();
        let json = cell.write(rare, &mut text).and_then(|()| serde_json::from_slice::<Value>(&text));
        Run(cells[0].x, cells[0].y, cells.len() as u16, json.unwrap_or_default())
    };
    runs.flat_map(|run| run.chunks(u16::MAX.into())).map(to_run).collect()
}

/// Their version of each cell of a conflict. A cell that cannot be read is left out.
pub fn theirs<T: SavedCell>(runs: &[Run]) -> impl Iterator<Item = (CellPos, T, T::Rare)> {
    runs.iter().flat_map(|Run(x, y, count, json)| {
        let cell = T::read(json).ok().map(|(cell, rare)| (cell, rare.map(|rare| *rare).unwrap_or_default()));
        (0..i32::from(*count)).filter_map(move |step| {
            cell.clone().map(|(cell, rare)| (CellPos::new(x.saturating_add(step), *y), cell, rare))
        })
    })
}
