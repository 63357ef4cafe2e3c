//! Finds the elevation region that a queued tile belongs to, so that railings and overhangs sort with their deck.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::regions::{RegionId, Regions};
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::space::{CellPos, CellRect, ChunkPos};
use crate::world::view::depth_sort::{QueuedTile, RegionSource};

/// The regions of one map, and the answers found for its tiles so far.
#[derive(Default)]
pub struct RegionMembership {
    pub regions: Regions,
    /// For each sorted tile, the only region that its whole group of adjacent tiles touches.
    groups: HashMap<(Id, CellPos), Option<RegionId>>,
    /// For each layer and structure, the only region that the structure's cells touch.
    structures: HashMap<(Id, Id), Option<RegionId>>,
}

impl RegionMembership {
    pub fn invalidate_ground(&mut self, chunk: ChunkPos) {
        self.regions.invalidate(chunk);
        self.invalidate_tiles();
    }

    pub fn invalidate_tiles(&mut self) {
        self.groups.clear();
        self.structures.clear();
    }

    /// The tile's region, if everything that the tile is joined to touches exactly one.
    pub fn region_of(&mut self, map: &Map, tile: &QueuedTile) -> Option<RegionId> {
        let mut found = BTreeSet::from_iter(self.regions.at(&map.ground, tile.foot));
        if tile.region_source == RegionSource::Run {
            found.extend(
                CellRect::spanning(tile.cell, tile.foot)
                    .cells()
                    .filter_map(|cell| self.regions.at(&map.ground, cell)),
            );
            found.extend(self.of_group(map, tile.layer, tile.cell));
        }
        if let Some(structure) = map.cells(tile.layer).rare(tile.cell).and_then(|rare| rare.structure) {
            found.extend(self.of_structure(map, tile.layer, structure));
        }
        only(found)
    }

    fn of_group(&mut self, map: &Map, layer: Id, start: CellPos) -> Option<RegionId> {
        if let Some(known) = self.groups.get(&(layer, start)) {
            return *known;
        }
        let cells = map.cells(layer);
        let is_sorted = |position: &CellPos| {
            cells.get(*position).tile().is_some() && cells.get(*position).y_sort_plus() == Some(true)
        };
        let mut group = HashSet::new();
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            if group.insert(cell) {
                pending.extend(cell.neighbours().into_iter().filter(is_sorted));
            }
        }
        let region = only(group.iter().filter_map(|cell| self.regions.at(&map.ground, *cell)).collect());
        self.groups.extend(group.into_iter().map(|cell| ((layer, cell), region)));
        region
    }

    fn of_structure(&mut self, map: &Map, layer: Id, structure: Id) -> Option<RegionId> {
        *self.structures.entry((layer, structure)).or_insert_with(|| {
            let members = map.cells(layer).rare_cells().filter(|(_, rare)| rare.structure == Some(structure));
            only(members.filter_map(|(cell, _)| self.regions.at(&map.ground, cell)).collect())
        })
    }
}

fn only(regions: BTreeSet<RegionId>) -> Option<RegionId> {
    regions.first().copied().filter(|_| regions.len() == 1)
}
