//! A frame's casters and their bins, in world px. They are kept from frame to frame for as long as they hold.

use std::sync::Arc;

use glam::Vec2;

use super::bins::{BIN_SIDE, Binned, Grid};
use super::caster::{Caster, GLASS};
use super::sun::Sun;
use crate::model::space::WorldRect;

/// Things are gathered by squares of this many px, so that they hold still while the camera pans.
const STEADY_SIDE: f32 = 256.0;

/// The squares that an area touches.
pub fn steady(area: WorldRect) -> WorldRect {
    area.cells(Vec2::splat(STEADY_SIDE)).in_world(Vec2::splat(STEADY_SIDE))
}

/// A frame's casters.
#[derive(Default)]
pub struct Cast {
    /// Those of tiles and of the ground come first, and then those that can move.
    pub casters: Arc<Vec<Caster>>,
    still: usize,
    pub has_glass: bool,
    walls: Option<Binned>,
    all: Option<Binned>,
    sunlit: Option<(Sun, Binned)>,
}

impl Cast {
    /// With no `still` ones, it keeps the last.
    pub fn replace(&mut self, still: Option<Vec<Caster>>, moving: &[Caster]) {
        let (old_still, old_moving) = self.casters.split_at(self.still);
        let still = still.filter(|still| still != old_still);
        if still.is_none() && moving == old_moving {
            return;
        }
        if still.is_some() || moving.iter().chain(old_moving).any(Caster::is_wall) {
            self.walls = None;
        }
        let still = still.as_deref().unwrap_or(old_still);
        (self.still, self.casters) = (still.len(), [still, moving].concat().into());
        (self.all, self.sunlit) = (None, None);
        self.has_glass = self.casters.iter().any(|caster| caster.has(GLASS));
    }

    /// The casters over each bin.
    pub fn all(&mut self) -> &Binned {
        self.all.get_or_insert_with(|| {
            let footprints: Vec<WorldRect> = self.casters.iter().map(Caster::footprint).collect();
            let covered = footprints.iter().copied().reduce(WorldRect::union);
            let grid =
                Grid::over(steady(covered.unwrap_or(WorldRect::around(Default::default(), 0.0))), BIN_SIDE);
            Binned::of(grid, grid.sort_areas((0..).zip(footprints)))
        })
    }

    /// The casters whose shadows would fall on each bin.
    pub(super) fn under(&mut self, sun: Sun) -> &Binned {
        self.sunlit.take_if(|(last, _)| *last != sun);
        &self.sunlit.get_or_insert_with(|| (sun, sun.bins(&self.casters))).1
    }

    /// Those that keep light apart, in the bins of a grid.
    pub fn walls(&mut self, grid: Grid) -> &Binned {
        self.walls.take_if(|walls| walls.grid != grid);
        self.walls.get_or_insert_with(|| {
            let walls = (0..).zip(&*self.casters).filter(|(_, caster)| caster.is_wall());
            Binned::of(grid, grid.sort_areas(walls.map(|(index, caster)| (index, caster.footprint()))))
        })
    }
}
