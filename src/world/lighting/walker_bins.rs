//! A frame's walkers, binned by themselves. They move in every frame, so they stay out of the tables of the other occluders.

use glam::{Vec2, Vec3Swizzles};

use super::bins::{BIN_SIDE, BinGrid, BinTable};
use super::lamps::Lamp;
use super::occluder::{Occluder, Occluders};
use crate::model::space::WorldRect;

/// A grid has about this many bins for each walker, so that its size follows their number and not the area that they are spread over.
const BINS_PER_WALKER: f32 = 16.0;

/// A grid over the areas of some walkers, unless there are none.
pub fn grid_over(areas: impl ExactSizeIterator<Item = WorldRect>) -> Option<BinGrid> {
    let count = areas.len() as f32;
    let area = areas.reduce(WorldRect::union)?.grown(1.0);
    let side = (area.size().element_product() / (BINS_PER_WALKER * count)).sqrt();
    Some(BinGrid::over(area, side.max(BIN_SIDE)))
}

/// The walkers whose bases are over each bin, unless there are none.
pub fn by_footprint(occluders: &Occluders) -> Option<(BinGrid, BinTable)> {
    let bases = occluders.split_moving().1.iter().map(Occluder::base);
    let grid = grid_over(bases.clone())?;
    Some((grid, grid.sort_areas((occluders.first_walker()..).zip(bases))))
}

/// Finds the walkers round each lamp.
pub struct WalkerSearch<'a> {
    walkers: &'a [Occluder],
    /// The index of the first walker among all the occluders.
    first: u32,
    /// Each walker's axis. Most that a search meets are too far away, and only this is read of them.
    axes: Vec<Vec2>,
    bins: Option<(BinGrid, BinTable)>,
}

impl<'a> WalkerSearch<'a> {
    pub fn new(occluders: &'a Occluders) -> Self {
        let walkers = occluders.split_moving().1;
        let axes = Vec::from_iter(walkers.iter().map(Occluder::axis));
        let places = axes.iter().map(|axis| WorldRect::around((*axis).into(), 0.0));
        let grid = places
            .clone()
            .reduce(WorldRect::union)
            .map(|area| BinGrid::over(area.grown(1.0), 4.0 * BIN_SIDE));
        let bins = grid.map(|grid| (grid, grid.sort_areas((0..).zip(places))));
        Self { walkers, first: occluders.first_walker(), axes, bins }
    }

    /// Fills `near` with the words of the walkers that can shade a lamp.
    pub fn list(&self, lamp: &Lamp, near: &mut Vec<[u32; 2]>) {
        near.clear();
        let Some((grid, table)) = &self.bins else { return };
        let foot = lamp.ground.xz();
        for row in grid.rows_in(table, WorldRect::around(foot.into(), lamp.radius)) {
            for &index in row {
                if self.axes[index as usize].distance_squared(foot) < lamp.radius * lamp.radius {
                    near.extend(lamp.list_walker(&self.walkers[index as usize], self.first + index));
                }
            }
        }
    }
}
