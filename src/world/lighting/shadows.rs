//! Remembers the casters round each lamp from frame to frame, for as long as nothing near the lamp changes.

use foldhash::HashMap;
use glam::Vec2;

use super::bins::{Grid, Lists, Table};
use super::caster::Caster;
use super::lamps::{Geometry, Lamp};
use crate::model::space::WorldRect;

/// Places are remembered from a corner of the square of this many px that the camera is in, and casters are gathered
/// by such squares, so that both hold still while it pans.
pub const STEADY_SIDE: f32 = 256.0;
/// The side of the bins in which lamps look for their casters.
const SEARCH_SIDE: f32 = 64.0;
/// When more casters than this have changed, it starts afresh.
const MOST_CHANGES: usize = 512;

/// The last frame's casters, and what each of its lamps made of them.
#[derive(Default)]
pub struct Shadows {
    casters: Vec<Caster>,
    found: HashMap<Geometry, (Lamp, Table)>,
}

impl Shadows {
    /// Gives each lamp its table. It says whether all found room. Places are relative to `origin`.
    pub fn find(&mut self, lamps: &mut [Lamp], casters: &[Caster], origin: Vec2, lists: &mut Lists) -> bool {
        if lamps.is_empty() {
            return true;
        }
        let shift = origin.rem_euclid(Vec2::splat(STEADY_SIDE));
        self.follow(casters.iter().map(|caster| caster.moved(shift)).collect());
        let (mut last, mut bins, mut has_room) = (std::mem::take(&mut self.found), None, true);
        for lamp in lamps.iter_mut().filter(|lamp| lamp.casts_shadows()) {
            if !has_room {
                lamp.go_without_shadows();
                continue;
            }
            let mut steady = lamp.moved(shift);
            let key = steady.geometry();
            let (placed, table) = self.found.entry(key).or_insert_with(|| {
                last.remove(&key).unwrap_or_else(|| {
                    let (grid, near) = bins.get_or_insert_with(|| sorted(&self.casters));
                    let table = steady.find_casters(&self.casters, grid, near);
                    (steady, table)
                })
            });
            has_room = lamp.take_shadows(&placed.moved(-shift), table, lists);
        }
        has_room
    }

    /// Forgets the lamps that are near a caster that has come, gone or moved.
    fn follow(&mut self, casters: Vec<Caster>) {
        let old = std::mem::replace(&mut self.casters, casters);
        let pairs =
            (0..old.len().max(self.casters.len())).map(|index| [old.get(index), self.casters.get(index)]);
        let changed = pairs.filter(|[old, new]| old != new).flatten().flatten();
        let changed: Vec<WorldRect> = changed.map(Caster::footprint).take(MOST_CHANGES).collect();
        self.found.retain(|_, (lamp, _)| {
            let searched = lamp.searched();
            changed.len() < MOST_CHANGES && !changed.iter().any(|area| area.overlaps(searched))
        });
    }
}

fn sorted(casters: &[Caster]) -> (Grid, Table) {
    let all = casters
        .iter()
        .map(Caster::footprint)
        .fold(WorldRect::around(Default::default(), 1.0), WorldRect::union);
    let grid = Grid::over(all, SEARCH_SIDE);
    (grid, grid.sort((0..).zip(casters.iter().map(Caster::footprint)), |_, _| true))
}
