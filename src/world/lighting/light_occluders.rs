//! Caches the occluders round each lamp from frame to frame, for as long as nothing near the lamp changes.
//!
//! Walkers are not cached. Each frame lists them beside the tables of the lamps that they are near.

use super::lamp_sectors::walker_mask;
use super::occluder::TURNS;
use foldhash::HashMap;
use glam::{Vec2, Vec3Swizzles};
use indexmap::IndexMap;

use super::bins::{BIN_SIDE, BinGrid, BinTable, ListBuffer};
use super::lamp_sectors::OCCLUDER_INDEX_MASK;
use super::lamps::{Lamp, LampKey};
use super::occluder::{Occluder, Occluders};
use super::occluder_grid::OccluderGrid;
use crate::model::space::WorldRect;

/// The most words in the tables of a frame's lamps, which is 96 MiB.
const MAX_WORDS: usize = 24 << 20;
/// The uploaded tables are repacked once they have this many segments, or a quarter of `MAX_WORDS`.
const MAX_SEGMENTS: usize = 64;

/// A lamp with more walkers than this gets a copy of its table with them added, so that a pixel need not test them all.
const MOST_LISTED_WALKERS: usize = 8;

/// The result of one lamp's search for occluders.
struct CachedLamp {
    placed: Lamp,
    table: BinTable,
    /// The length of the table, which saves a frame from reading it.
    words: usize,
    /// The index of the table in `uploaded`, if it is there.
    start: Option<u32>,
    /// The frame that last used the table.
    last_used: u64,
}

/// The last frame's occluders, and each lamp's table of them, in world pixels.
#[derive(Default)]
pub struct LightOccluderCache {
    occluders: Occluders,
    /// The lamps come in much the same order in every frame, so the one after the last is tried before the hash.
    found: IndexMap<LampKey, CachedLamp, foldhash::fast::RandomState>,
    frame: u64,
    /// The tables as the GPU has them. A table joins them in its second frame, so a lamp that keeps moving never does.
    uploaded: ListBuffer,
}

impl LightOccluderCache {
    /// Gives each lamp its table, and returns whether all of them found room. The lamps are relative to `origin`.
    pub fn assign_tables(
        &mut self,
        lamps: &mut [Lamp],
        origin: Vec2,
        grid: &mut OccluderGrid,
        lists: &mut ListBuffer,
    ) -> bool {
        self.sync(grid.occluders());
        if self.uploaded.0.len() >= MAX_SEGMENTS || self.uploaded.end() as usize > MAX_WORDS / 4 {
            self.repack();
        }
        self.frame += 1;
        let (first, end) = (lists.end(), self.uploaded.end());
        let walkers = WalkerBins::new(&self.occluders);
        // `passing` has the words that last for this frame alone, and `in_passing` the lamps whose tables are there.
        let (mut added, mut passing, mut in_passing) = (Vec::new(), Vec::new(), Vec::new());
        let (mut near, mut words, mut next, mut used) = (Vec::new(), 0, 0, 0);
        for (number, lamp) in lamps.iter_mut().enumerate().filter(|(_, lamp)| lamp.casts_shadows()) {
            if words > MAX_WORDS {
                lamp.disable_shadows();
                continue;
            }
            let index = self.find(lamp, origin, next, grid);
            let found = &mut self.found[index];
            let is_new = std::mem::replace(&mut found.last_used, self.frame) == 0;
            (next, used) = (if is_new { next } else { index + 1 }, used + 1);
            walkers.list(&found.placed, &self.occluders, &mut near);
            words += found.words + 2 * near.len();
            if words > MAX_WORDS {
                lamp.disable_shadows();
                continue;
            }
            lamp.reuse_shadows(&found.placed, origin, passing.len() as u32);
            if near.len() > MOST_LISTED_WALKERS {
                let more = lamp.sectors_of_walkers(&near);
                found.table.write_with(lamp.sectors as usize, &more, &mut passing);
                words += more.len();
                in_passing.push(number);
                continue;
            }
            if is_new {
                passing.extend_from_slice(found.table.words());
                in_passing.push(number);
            } else {
                lamp.table = first
                    + *found.start.get_or_insert_with(|| {
                        added.extend_from_slice(found.table.words());
                        end + (added.len() - found.table.words().len()) as u32
                    });
            }
            lamp.walkers = [passing.len(), passing.len() + 2 * near.len()].map(|word| word as u32);
            lamp.walker_mask = near.iter().fold(0, |mask, [angles, _]| mask | walker_mask(*angles));
            passing.extend_from_slice(near.as_flattened());
        }
        // Dropping tables goes through all of them, so it waits until there are many to drop.
        if self.found.len() > used + used / 4 {
            self.found.retain(|_, found| found.last_used == self.frame);
        }
        if !added.is_empty() {
            self.uploaded.add(added.into());
        }
        self.uploaded.0.iter().for_each(|(_, segment)| _ = lists.add(segment.clone()));
        let start = lists.add(passing.into());
        in_passing.into_iter().for_each(|number| lamps[number].table += start);
        lamps.iter_mut().for_each(|lamp| lamp.walkers = lamp.walkers.map(|word| word + start));
        words <= MAX_WORDS
    }

    /// The index of a lamp's table, which is most likely `guess`. A lamp that has none searches for its occluders.
    fn find(&mut self, lamp: &Lamp, origin: Vec2, guess: usize, grid: &mut OccluderGrid) -> usize {
        let key = lamp.geometry(origin);
        if self.found.get_index(guess).is_some_and(|(own, _)| *own == key) {
            return guess;
        }
        let entry = self.found.entry(key);
        let index = entry.index();
        entry.or_insert_with(|| {
            let (mut placed, (bins, near)) = (lamp.moved(origin), grid.for_search());
            let table = placed.find_occluders(&self.occluders, &bins, near);
            CachedLamp { words: table.words().len(), table, placed, start: None, last_used: 0 }
        });
        index
    }

    fn repack(&mut self) {
        self.uploaded = ListBuffer::default();
        self.found.values_mut().for_each(|found| found.start = None);
    }

    /// Drops the tables of the lamps that may depend on some occluders, which come with their footprints.
    fn drop_near(&mut self, changed: &[(&Occluder, WorldRect)]) {
        let Some(area) = changed.iter().map(|(_, footprint)| *footprint).reduce(WorldRect::union) else {
            return;
        };
        let grid = BinGrid::over(area.grown(1.0), 8.0 * BIN_SIDE);
        let table = grid.sort_areas((0..).zip(changed.iter().map(|(_, footprint)| *footprint)));
        self.found.retain(|_, CachedLamp { placed, .. }| {
            let mut near = grid
                .rows_in(&table, placed.searched_area(false))
                .flatten()
                .map(|index| changed[*index as usize]);
            !near.any(|(occluder, footprint)| placed.searched_area(occluder.has(TURNS)).overlaps(footprint))
        });
    }

    /// Takes a new frame's occluders. Lamps near an occluder that was added, removed or moved are dropped, and the
    /// tables of the others are renumbered.
    fn sync(&mut self, current: &Occluders) {
        let old = std::mem::replace(&mut self.occluders, current.clone());
        if self.found.is_empty() {
            return;
        }
        let fixed = Diff::new(&old.fixed, &current.fixed);
        let moving = Diff::new(old.split_moving().0, current.split_moving().0);
        self.drop_near(&Vec::from_iter(fixed.changed.iter().chain(&moving.changed).copied()));
        let (old_base, new_base) = (old.fixed.len() as u32, current.fixed.len() as u32);
        if fixed.reorders() || moving.reorders() || (old_base != new_base && !old.split_moving().0.is_empty())
        {
            self.repack();
            for entry in self.found.values_mut().flat_map(|found| found.table.items_mut()) {
                let index = *entry & OCCLUDER_INDEX_MASK;
                let renumbered = match index.checked_sub(old_base) {
                    None => fixed.new_index(index),
                    Some(index) => new_base + moving.new_index(index),
                };
                *entry = *entry & !OCCLUDER_INDEX_MASK | renumbered;
            }
        }
    }
}

/// A frame's walkers by place, unless it has none.
struct WalkerBins(Option<(BinGrid, BinTable)>);

impl WalkerBins {
    fn new(occluders: &Occluders) -> Self {
        let places =
            occluders.split_moving().1.iter().map(|walker| WorldRect::around(walker.axis().into(), 0.0));
        let grid = places
            .clone()
            .reduce(WorldRect::union)
            .map(|area| BinGrid::over(area.grown(1.0), 4.0 * BIN_SIDE));
        Self(grid.map(|grid| (grid, grid.sort_areas((occluders.first_walker()..).zip(places)))))
    }

    /// Fills `near` with the words of the walkers that can shade a lamp.
    fn list(&self, lamp: &Lamp, occluders: &Occluders, near: &mut Vec<[u32; 2]>) {
        near.clear();
        let Some((grid, table)) = &self.0 else { return };
        for row in grid.rows_in(table, WorldRect::around(lamp.ground.xz().into(), lamp.radius)) {
            near.extend(row.iter().filter_map(|index| lamp.list_walker(occluders.get(*index), *index)));
        }
    }
}

/// How one list of occluders became another.
#[derive(Default)]
struct Diff<'a> {
    /// The new index of each old occluder that stayed. It is empty if the lists are the same.
    indices: Vec<Option<u32>>,
    /// The occluders that were added or removed, with their footprints.
    changed: Vec<(&'a Occluder, WorldRect)>,
}

impl<'a> Diff<'a> {
    fn new(old: &'a [Occluder], new: &'a [Occluder]) -> Self {
        if std::ptr::eq(old, new) {
            return Self::default();
        }
        let is_same = |(old, new): &(&Occluder, &Occluder)| old == new;
        let head = old.iter().zip(new).take_while(is_same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
        let (old_end, new_end) = (old.len() - tail, new.len() - tail);

        let positions: HashMap<ByValue, usize> =
            (head..new_end).map(|index| (ByValue(&new[index]), index)).collect();
        let mut indices: Vec<Option<u32>> = (0..head as u32).map(Some).collect();
        let mut changed = Vec::<&Occluder>::new();
        let mut next = head;
        for occluder in &old[head..old_end] {
            // Occluders that stay must keep their order, so that a patched table equals a fresh one.
            let index = positions.get(&ByValue(occluder)).copied().filter(|index| *index >= next);
            changed.extend(index.map_or(std::slice::from_ref(occluder), |index| &new[next..index]));
            next = index.map_or(next, |index| index + 1);
            indices.push(index.map(|index| index as u32));
        }
        changed.extend(&new[next..new_end]);
        indices.extend((new_end as u32..new.len() as u32).map(Some));
        Self {
            indices,
            changed: changed.into_iter().map(|occluder| (occluder, occluder.footprint())).collect(),
        }
    }

    fn reorders(&self) -> bool {
        (0..).zip(&self.indices).any(|(old, new)| new.is_some_and(|new| new != old))
    }

    /// The new index of an occluder that stayed.
    fn new_index(&self, old: u32) -> u32 {
        self.indices.get(old as usize).copied().flatten().unwrap_or(old)
    }
}

/// An occluder as a hash key. One with a NaN equals nothing, and so counts as changed.
#[derive(PartialEq)]
struct ByValue<'a>(&'a Occluder);

impl Eq for ByValue<'_> {}

impl std::hash::Hash for ByValue<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        // Adding zero turns -0 into 0, which it equals.
        [self.0.low, self.0.high].map(|corner| (corner + 0.0).to_array().map(f32::to_bits)).hash(state);
    }
}
