//! Caches the occluders round each lamp from frame to frame, for as long as nothing near the lamp changes.
//!
//! Walkers are not cached. A lamp that has some in reach gets a copy of its table with them added, for that frame alone.

use foldhash::HashMap;
use glam::{Vec2, Vec3Swizzles};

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
/// When more occluders than this have changed, every lamp searches again.
const MAX_CHANGES: usize = 2048;

/// The result of one lamp's search for occluders.
struct CachedLamp {
    placed: Lamp,
    table: BinTable,
    /// The index of the table in `uploaded`, if it is there.
    start: Option<u32>,
    is_in_use: bool,
}

/// The last frame's occluders, and each lamp's table of them, in world pixels.
#[derive(Default)]
pub struct LightOccluderCache {
    occluders: Occluders,
    found: HashMap<LampKey, CachedLamp>,
    /// The tables as the GPU has them. Each frame appends one segment with the new tables, so the rest need no
    /// upload.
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
        let first = lists.end();
        let end = self.uploaded.end();
        let mut added = Vec::new();
        let mut words = 0;
        let walkers = WalkerBins::new(&self.occluders);
        let (mut with_walkers, mut lamps_with_walkers, mut walker_entries) =
            (Vec::new(), Vec::new(), Vec::new());
        for lamp in lamps.iter_mut().filter(|lamp| lamp.casts_shadows()) {
            if words > MAX_WORDS {
                lamp.disable_shadows();
                continue;
            }
            let mut placed = lamp.moved(origin);
            let found = self.found.entry(placed.geometry()).or_insert_with(|| {
                let (bins, near) = grid.for_search();
                CachedLamp {
                    table: placed.find_occluders(&self.occluders, &bins, near),
                    placed,
                    start: None,
                    is_in_use: true,
                }
            });
            found.is_in_use = true;
            words += found.table.words().len();
            if words > MAX_WORDS {
                lamp.disable_shadows();
                continue;
            }
            let mut placed = found.placed;
            placed.find_walkers(&self.occluders, &walkers.near(&placed), &mut walker_entries);
            if !walker_entries.is_empty() {
                lamp.reuse_shadows(&placed.moved(-origin), with_walkers.len() as u32);
                found.table.write_with(placed.sectors as usize, &walker_entries, &mut with_walkers);
                words += walker_entries.len();
                lamps_with_walkers.push(lamp);
                continue;
            }
            let start = *found.start.get_or_insert_with(|| {
                added.extend_from_slice(found.table.words());
                end + (added.len() - found.table.words().len()) as u32
            });
            lamp.reuse_shadows(&found.placed.moved(-origin), first + start);
        }
        self.found.retain(|_, found| std::mem::take(&mut found.is_in_use));
        if !added.is_empty() {
            self.uploaded.add(added.into());
        }
        self.uploaded.0.iter().for_each(|(_, segment)| _ = lists.add(segment.clone()));
        if !with_walkers.is_empty() {
            let start = lists.add(with_walkers.into());
            lamps_with_walkers.into_iter().for_each(|lamp| lamp.table += start);
        }
        words <= MAX_WORDS
    }

    fn repack(&mut self) {
        self.uploaded = ListBuffer::default();
        self.found.values_mut().for_each(|found| found.start = None);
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
        let changed = || fixed.changed.iter().chain(&moving.changed);
        self.found.retain(|_, found| {
            changed().count() <= MAX_CHANGES
                && !changed().any(|(occluder, area)| found.placed.may_depend_on(occluder, *area))
        });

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

    fn near(&self, lamp: &Lamp) -> Vec<u32> {
        let reach = WorldRect::around(lamp.ground.xz().into(), lamp.radius);
        self.0.as_ref().map(|(grid, table)| grid.items_in(table, reach)).unwrap_or_default()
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
