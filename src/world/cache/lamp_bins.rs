//! Sorts a frame's lamps into bins of the ground. While the same bins are in view, only the lamps that may move are sorted again.

use glam::{Vec2, Vec3Swizzles};

use crate::model::space::WorldRect;
use crate::world::lighting::bins::{BinGrid, BinTable};
use crate::world::lighting::lamps::Lamp;

/// The ground that a lamp reaches.
#[derive(Clone, Copy, PartialEq)]
struct Reach {
    foot: Vec2,
    radius: f32,
}

/// The last frame's still lamps.
#[derive(Default)]
pub struct LampBins {
    grid: BinGrid,
    still: Vec<Reach>,
    /// Their table, once two frames have had the same ones.
    table: Option<BinTable>,
}

impl LampBins {
    /// The lamps that reach each bin. The first `still` lamps are sorted again only if they have changed, and come last in each list.
    pub fn sort(&mut self, grid: BinGrid, lamps: &[Lamp], still: usize) -> BinTable {
        let reaches =
            Vec::from_iter(lamps.iter().map(|lamp| Reach { foot: lamp.ground.xz(), radius: lamp.radius }));
        let (others, fixed) = (still..lamps.len(), 0..still);
        if (self.grid, &self.still[..]) != (grid, &reaches[..still]) {
            *self = Self { grid, still: reaches[..still].to_vec(), table: None };
            return sort(&grid, &reaches, others.chain(fixed));
        }
        let table = self.table.get_or_insert_with(|| sort(&grid, &reaches, fixed));
        table.merged(&sort(&grid, &reaches, others))
    }
}

fn sort(grid: &BinGrid, reaches: &[Reach], lamps: impl Iterator<Item = usize>) -> BinTable {
    let areas = lamps
        .map(|index| (index as u32, WorldRect::around(reaches[index].foot.into(), reaches[index].radius)));
    grid.sort(areas, |index, [north, south]| {
        let Reach { foot, radius } = reaches[index as usize];
        let apart = (north - foot.y).max(foot.y - south).max(0.0);
        let half = (radius * radius - apart * apart).max(0.0).sqrt();
        [foot.x - half, foot.x + half]
    })
}
