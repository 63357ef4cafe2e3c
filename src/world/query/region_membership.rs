//! Which elevation region a queued tile belongs to, so that railings and overhangs go with their deck.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::regions::{RegionId, Regions};
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::space::{CellPos, CellRect, ChunkPos};
use crate::world::view::depth_sort::{Belonging, QueuedTile};

/// The regions of one map, and the tiles' answers so far.
#[derive(Default)]
pub struct Membership {
    pub regions: Regions,
    /// For sorted tiles: the one region that their whole adjacent group touches.
    groups: HashMap<(Id, CellPos), Option<RegionId>>,
    /// For a layer's cells of a structure: the one region that they touch.
    structures: HashMap<(Id, Id), Option<RegionId>>,
}

impl Membership {
    pub fn forget_ground(&mut self, chunk: ChunkPos) {
        self.regions.forget(chunk);
        self.forget_tiles();
    }

    pub fn forget_tiles(&mut self) {
        self.groups.clear();
        self.structures.clear();
    }

    /// The tile's region, if everything that it is joined to points at just one.
    pub fn region_of(&mut self, map: &Map, tile: &QueuedTile) -> Option<RegionId> {
        let mut found = BTreeSet::from_iter(self.regions.at(&map.ground, tile.foot));
        if tile.belonging == Belonging::Run {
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
        let (mut group, mut pending) = (HashSet::new(), vec![start]);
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
