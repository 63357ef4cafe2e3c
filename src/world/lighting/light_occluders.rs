//! Caches the occluders round each lamp from frame to frame, for as long as nothing near the lamp changes.
//!
//! Walkers are not cached. Each frame lists them beside the tables of the lamps that they are near.

use std::sync::atomic::{AtomicU32, Ordering};

use super::lamp_sectors::walker_mask;
use super::occluder::TURNS;
use foldhash::HashMap;
use glam::Vec2;
use indexmap::IndexMap;

use super::bins::{BIN_SIDE, BinGrid, BinTable, ListBuffer};
use super::lamp_sectors::OCCLUDER_INDEX_MASK;
use super::lamps::{Lamp, LampKey, SHADOW_ID_SHIFT};
use super::occluder::{Occluder, Occluders};
use super::occluder_grid::SearchBins;
use super::walker_bins::WalkerSearch;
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
    shadow_id: Option<u32>,
}

/// A [shadow id](Lamp::shadow_id) that no other table has. Several caches may share one renderer.
fn new_shadow_id() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed) % (u32::MAX >> SHADOW_ID_SHIFT) + 1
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
    /// Gives each lamp its place in the tables that this returns, with whether all of them found room. The lamps are relative to
    /// `origin`.
    pub fn assign_tables(
        &mut self,
        lamps: &mut [Lamp],
        origin: Vec2,
        bins: &mut SearchBins,
    ) -> (ListBuffer, bool) {
        self.sync(bins.occluders);
        if self.uploaded.0.len() >= MAX_SEGMENTS || self.uploaded.end() as usize > MAX_WORDS / 4 {
            self.repack();
        }
        self.frame += 1;
        let end = self.uploaded.end();
        let walkers = WalkerSearch::new(bins.occluders);
        // `passing` has the words that last for this frame alone, and `in_passing` the lamps whose tables are there.
        let (mut added, mut passing, mut in_passing) = (Vec::new(), Vec::new(), Vec::new());
        let (mut near, mut words, mut next, mut used) = (Vec::new(), 0, 0, 0);
        for (number, lamp) in lamps.iter_mut().enumerate().filter(|(_, lamp)| lamp.casts_shadows()) {
            if words > MAX_WORDS {
                lamp.disable_shadows();
                continue;
            }
            let index = self.find(lamp, origin, next, bins);
            let found = &mut self.found[index];
            let is_new = std::mem::replace(&mut found.last_used, self.frame) == 0;
            (next, used) = (if is_new { next } else { index + 1 }, used + 1);
            walkers.list(&found.placed, &mut near);
            words += found.words + near.len();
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
                lamp.shadow_id = *found.shadow_id.get_or_insert_with(new_shadow_id);
                lamp.table = *found.start.get_or_insert_with(|| {
                    added.extend_from_slice(found.table.words());
                    end + (added.len() - found.table.words().len()) as u32
                });
            }
            lamp.walkers = [passing.len(), passing.len() + near.len()].map(|word| word as u32);
            lamp.walker_mask = near.iter().fold(0, |mask, [angles, _]| mask | walker_mask(*angles));
            near.sort_unstable_by_key(|[_, entry]| *entry);
            passing.extend(near.iter().map(|[_, entry]| entry));
        }
        // Dropping tables goes through all of them, so it waits until there are many to drop.
        if self.found.len() > used + used / 4 {
            self.found.retain(|_, found| found.last_used == self.frame);
        }
        if !added.is_empty() {
            self.uploaded.add(added.into());
        }
        let mut lists = self.uploaded.clone();
        let start = lists.add(passing.into());
        in_passing.into_iter().for_each(|number| lamps[number].table += start);
        lamps.iter_mut().for_each(|lamp| lamp.walkers = lamp.walkers.map(|word| word + start));
        (lists, words <= MAX_WORDS)
    }

    /// The index of a lamp's table, which is most likely `guess`. A lamp that has none searches for its occluders.
    fn find(&mut self, lamp: &Lamp, origin: Vec2, guess: usize, bins: &mut SearchBins) -> usize {
        let key = lamp.geometry(origin);
        if self.found.get_index(guess).is_some_and(|(own, _)| *own == key) {
            return guess;
        }
        let entry = self.found.entry(key);
        let index = entry.index();
        entry.or_insert_with(|| {
            let (mut placed, (grid, near)) = (lamp.moved(origin), bins.table());
            let table = placed.find_occluders(&self.occluders, &grid, near);
            CachedLamp {
                words: table.words().len(),
                table,
                placed,
                start: None,
                last_used: 0,
                shadow_id: None,
            }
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
        let fixed = Diff::new([&old.fixed, &current.fixed], [old.area, current.area]);
        let moving = Diff::new([old.split_moving().0, current.split_moving().0], [old.area, current.area]);
        self.drop_near(&Vec::from_iter(fixed.changed.iter().chain(&moving.changed).copied()));
        let (old_base, new_base) = (old.fixed.len() as u32, current.fixed.len() as u32);
        if fixed.reorders() || moving.reorders() || (old_base != new_base && !old.split_moving().0.is_empty())
        {
            self.repack();
            let of_fixed = (0..old_base).map(|index| fixed.new_index(index));
            let of_moving =
                (0..old.split_moving().0.len() as u32).map(|index| new_base + moving.new_index(index));
            let renumbered = Vec::from_iter(of_fixed.chain(of_moving));
            for found in self.found.values_mut() {
                for entry in found.table.items_mut() {
                    *entry =
                        *entry & !OCCLUDER_INDEX_MASK | renumbered[(*entry & OCCLUDER_INDEX_MASK) as usize];
                }
            }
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
    /// `areas` are those that the two lists were gathered from.
    fn new([old, new]: [&'a [Occluder]; 2], areas: [WorldRect; 2]) -> Self {
        let mut diff = Self::default();
        if !std::ptr::eq(old, new) {
            let next = diff.match_in_step([old, new], areas);
            diff.match_by_value(&old[diff.indices.len()..], new, next);
        }
        diff
    }

    /// Walks through both lists for as long as they differ only outside each other's areas, as they do when the camera has moved.
    /// Returns how many of the new occluders it has passed.
    fn match_in_step(
        &mut self,
        [old, new]: [&'a [Occluder]; 2],
        [old_area, new_area]: [WorldRect; 2],
    ) -> usize {
        let mut next = 0;
        loop {
            match (old.get(self.indices.len()), new.get(next)) {
                (Some(before), Some(after)) if before == after => {
                    self.indices.push(Some(next as u32));
                    next += 1;
                }
                (Some(gone), _) if !gone.footprint().overlaps(new_area) => {
                    self.indices.push(None);
                    self.add_changed(std::slice::from_ref(gone));
                }
                (_, Some(added)) if !added.footprint().overlaps(old_area) => {
                    self.add_changed(std::slice::from_ref(added));
                    next += 1;
                }
                _ => return next,
            }
        }
    }

    /// Matches the rest of the old occluders with the new ones from `next` on.
    fn match_by_value(&mut self, old: &'a [Occluder], new: &'a [Occluder], mut next: usize) {
        let tail = old.iter().rev().zip(new[next..].iter().rev()).take_while(|(old, new)| old == new).count();
        let new_end = new.len() - tail;
        let positions: HashMap<ByValue, usize> =
            (next..new_end).map(|index| (ByValue(&new[index]), index)).collect();
        for occluder in &old[..old.len() - tail] {
            // Occluders that stay must keep their order, so that a patched table equals a fresh one.
            let index = positions.get(&ByValue(occluder)).copied().filter(|index| *index >= next);
            self.add_changed(index.map_or(std::slice::from_ref(occluder), |index| &new[next..index]));
            next = index.map_or(next, |index| index + 1);
            self.indices.push(index.map(|index| index as u32));
        }
        self.add_changed(&new[next..new_end]);
        self.indices.extend((new_end as u32..new.len() as u32).map(Some));
    }

    fn add_changed(&mut self, occluders: &'a [Occluder]) {
        self.changed.extend(occluders.iter().map(|occluder| (occluder, occluder.footprint())));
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
