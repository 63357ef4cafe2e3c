//! Remembers the casters round each lamp from frame to frame, for as long as nothing near the lamp changes.

use std::sync::Arc;

use foldhash::HashMap;
use glam::Vec2;

use super::bins::{Grid, Lists, Table};
use super::caster::Caster;
use super::lamps::{CASTER_BITS, Geometry, Lamp};
use crate::model::space::WorldRect;

/// The most words in the tables of a frame's lamps: 96 MiB.
const MOST_WORDS: usize = 24 << 20;
/// The shelf is laid out afresh once it has this many pieces, or a quarter as many words as a frame may.
const MOST_PIECES: usize = 64;
/// The side of the bins in which lamps look for their casters.
const SEARCH_SIDE: f32 = 64.0;
/// When more casters than this have changed, it starts afresh.
const MOST_CHANGES: usize = 2048;

/// What a lamp made of the casters round it.
struct Found {
    placed: Lamp,
    table: Table,
    /// Where the table is on the shelf, if it is.
    start: Option<u32>,
    is_in_use: bool,
}

/// The frame's casters, and what each lamp made of them, in world px.
#[derive(Default)]
pub struct Shadows {
    casters: Arc<Vec<Caster>>,
    found: HashMap<Geometry, Found>,
    /// The tables. Each frame adds one piece with those that are new, so the rest need not be sent again.
    recovery_dir: Lists,
}

impl Shadows {
    /// Gives each lamp its table. It says whether all found room. The lamps are relative to `origin`.
    pub fn find(&mut self, lamps: &mut [Lamp], origin: Vec2, lists: &mut Lists) -> bool {
        if self.recovery_dir.0.len() >= MOST_PIECES || self.recovery_dir.end() as usize > MOST_WORDS / 4 {
            self.clear_shelf();
        }
        let (first, end) = (lists.end(), self.recovery_dir.end());
        let (mut bins, mut added, mut words) = (None, Vec::new(), 0);
        for lamp in lamps.iter_mut().filter(|lamp| lamp.casts_shadows()) {
            if words > MOST_WORDS {
                lamp.go_without_shadows();
                continue;
            }
            let mut placed = lamp.moved(origin);
            let found = self.found.entry(placed.geometry()).or_insert_with(|| {
                let (grid, near) = bins.get_or_insert_with(|| sorted(&self.casters, origin));
                Found {
                    table: placed.find_casters(&self.casters, grid, near),
                    placed,
                    start: None,
                    is_in_use: true,
                }
            });
            found.is_in_use = true;
            words += found.table.words().len();
            if words > MOST_WORDS {
                lamp.go_without_shadows();
                continue;
            }
            let start = *found.start.get_or_insert_with(|| {
                added.extend_from_slice(found.table.words());
                end + (added.len() - found.table.words().len()) as u32
            });
            lamp.take_shadows(&found.placed.moved(-origin), first + start);
        }
        self.found.retain(|_, found| std::mem::take(&mut found.is_in_use));
        if !added.is_empty() {
            self.recovery_dir.add(added.into());
        }
        self.recovery_dir.0.iter().for_each(|(_, piece)| _ = lists.add(piece.clone()));
        words <= MOST_WORDS
    }

    fn clear_shelf(&mut self) {
        self.recovery_dir = Lists::default();
        self.found.values_mut().for_each(|found| found.start = None);
    }

    /// Takes a new frame's casters. It forgets the lamps that are near one that has come, gone or moved, and gives
    /// the other lamps their casters' new numbers.
    pub fn follow(&mut self, casters: Arc<Vec<Caster>>) {
        let old = std::mem::replace(&mut self.casters, casters);
        if self.found.is_empty() || Arc::ptr_eq(&old, &self.casters) {
            return;
        }
        let (numbers, changed) = compared(&old, &self.casters);
        self.found.retain(|_, found| {
            changed.len() <= MOST_CHANGES
                && !changed.iter().any(|(caster, area)| found.placed.has_seen(caster, *area))
        });
        if (0..).zip(&numbers).any(|(old, new)| new.is_some_and(|new| new != old)) {
            const NUMBER: u32 = (1 << CASTER_BITS) - 1;
            self.clear_shelf();
            for entry in self.found.values_mut().flat_map(|found| found.table.items_mut()) {
                *entry = *entry & !NUMBER | numbers[(*entry & NUMBER) as usize].unwrap_or_default();
            }
        }
    }
}

/// The new number of each old caster that has stayed, and those that have not or are new, with their footprints.
fn compared<'a>(old: &'a [Caster], new: &'a [Caster]) -> (Vec<Option<u32>>, Vec<(&'a Caster, WorldRect)>) {
    let is_same = |(old, new): &(&Caster, &Caster)| bytemuck::bytes_of(*old) == bytemuck::bytes_of(*new);
    let head = old.iter().zip(new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);
    let mut numbers: Vec<Option<u32>> = (0..head as u32).map(Some).collect();
    let places: HashMap<&[u8], usize> =
        (head..new_end).map(|place| (bytemuck::bytes_of(&new[place]), place)).collect();
    let (mut changed, mut next) = (Vec::<&Caster>::new(), head);
    for caster in &old[head..old_end] {
        // Those that stay keep their order, as they would in a table that was made afresh.
        let place = places.get(bytemuck::bytes_of(caster)).copied().filter(|place| *place >= next);
        changed.extend(place.map_or(std::slice::from_ref(caster), |place| &new[next..place]));
        next = place.map_or(next, |place| place + 1);
        numbers.push(place.map(|place| place as u32));
    }
    changed.extend(&new[next..new_end]);
    numbers.extend((new_end as u32..new.len() as u32).map(Some));
    (numbers, changed.into_iter().map(|caster| (caster, caster.footprint())).collect())
}

fn sorted(casters: &[Caster], middle: Vec2) -> (Grid, Table) {
    let all =
        casters.iter().map(Caster::footprint).fold(WorldRect::around(middle.into(), 1.0), WorldRect::union);
    let grid = Grid::over(all, SEARCH_SIDE);
    (grid, grid.sort_areas((0..).zip(casters.iter().map(Caster::footprint))))
}
