//! A frame's occluders and their bins, in world pixels, kept from frame to frame.
//!
//! Static and moving occluders are binned apart. When a character moves, only the few moving occluders are binned
//! again and merged into the static lists, so a ray still reads one list for each bin.

use super::bins::{BIN_SIDE, BinGrid, BinTable, snapped};
use super::occluder::MESH_SIZE_SHIFT;
use super::occluder::{Occluder, Occluders};
use super::sun::SunKey;
use crate::model::space::WorldRect;

/// The side of the bins in which lamps search for their occluders, in pixels.
const SEARCH_SIDE: f32 = 64.0;

/// The occluders round the view, binned in each way that lighting needs.
#[derive(Default)]
pub struct OccluderGrid {
    occluders: Occluders,
    /// Bounds on the footprints of the static occluders.
    fixed_bounds: Option<WorldRect>,
    /// Bounds on all footprints. They are snapped, so a character changes them only by leaving the static area.
    bounds: WorldRect,
    /// All the flags that any static occluder has.
    fixed_flags: u32,
    fixed_longest_mesh: u32,
    by_footprint: SplitBins<BinGrid>,
    for_search: SplitBins<BinGrid>,
    walls: SplitBins<BinGrid>,
    by_sun_shadow: SplitBins<SunKey>,
}

/// One binning of the occluders. `K` is everything else that the bins depend on.
struct SplitBins<K> {
    fixed: Option<(K, BinTable)>,
    /// The static lists with the moving occluders merged in.
    merged: Option<BinTable>,
}

impl<K> Default for SplitBins<K> {
    fn default() -> Self {
        Self { fixed: None, merged: None }
    }
}

impl<K: PartialEq> SplitBins<K> {
    /// Returns the merged table. `sort` bins some occluders, numbering them from its second argument.
    fn table(
        &mut self,
        key: K,
        occluders: &Occluders,
        sort: impl Fn(&[Occluder], u32) -> BinTable,
    ) -> &BinTable {
        if self.fixed.take_if(|(last, _)| *last != key).is_some() {
            self.merged = None;
        }
        let (_, fixed) = self.fixed.get_or_insert_with(|| (key, sort(&occluders.fixed, 0)));
        self.merged.get_or_insert_with(|| {
            if occluders.moving.is_empty() {
                return fixed.clone();
            }
            fixed.merged(&sort(&occluders.moving, occluders.fixed.len() as u32))
        })
    }
}

impl OccluderGrid {
    pub fn occluders(&self) -> &Occluders {
        &self.occluders
    }

    /// All the flags that any occluder has.
    pub fn flags(&self) -> u32 {
        self.fixed_flags | flags_of(&self.occluders.moving)
    }

    /// The longest side of any model, in pixels.
    pub fn longest_mesh(&self) -> f32 {
        self.fixed_longest_mesh.max(longest_mesh_of(&self.occluders.moving)) as f32
    }

    /// Replaces the static occluders. If they differ from the old ones, all bins are dropped.
    pub fn set_fixed(&mut self, fixed: Vec<Occluder>) {
        if fixed != *self.occluders.fixed {
            *self = Self {
                fixed_bounds: fixed.iter().map(Occluder::footprint).reduce(WorldRect::union),
                fixed_flags: flags_of(&fixed),
                fixed_longest_mesh: longest_mesh_of(&fixed),
                occluders: Occluders { fixed: fixed.into(), ..self.occluders.clone() },
                ..Self::default()
            };
        }
    }

    /// Replaces the moving occluders, of which the last are [walkers](Occluders::walkers). The static occluders and their bins stay.
    pub fn set_moving(&mut self, moving: Vec<Occluder>, walkers: usize) {
        if moving[..moving.len() - walkers] != *self.occluders.split_moving().0 {
            self.for_search.merged = None;
        }
        self.occluders.walkers = walkers;
        if moving == *self.occluders.moving {
            return self.find_bounds();
        }
        if moving.iter().chain(self.occluders.moving.iter()).any(Occluder::is_wall) {
            self.walls.merged = None;
        }
        self.by_footprint.merged = None;
        self.by_sun_shadow.merged = None;
        self.occluders.moving = moving.into();
        self.find_bounds();
    }

    /// The occluders whose bases are over each bin.
    pub fn by_footprint(&mut self) -> (BinGrid, &BinTable) {
        let grid = BinGrid::over(self.bounds, BIN_SIDE);
        (
            grid,
            self.by_footprint.table(grid, &self.occluders, |occluders, first| {
                sort_footprints(&grid, occluders, first, |own| Some(own.base()))
            }),
        )
    }

    /// The occluders over each bin of a coarser grid, in which a lamp finds those within its radius. It has no walkers.
    pub fn for_search(&mut self) -> (BinGrid, &BinTable) {
        let grid = BinGrid::over(self.bounds, SEARCH_SIDE);
        (
            grid,
            self.for_search.table(grid, &self.occluders, |occluders, first| {
                let others = occluders.len().min((self.occluders.first_walker() - first) as usize);
                sort_footprints(&grid, &occluders[..others], first, |own| Some(own.footprint()))
            }),
        )
    }

    /// The occluders that separate the light on their two sides, in the bins of `grid`.
    pub fn walls(&mut self, grid: BinGrid) -> &BinTable {
        self.walls.table(grid, &self.occluders, |occluders, first| {
            sort_footprints(&grid, occluders, first, |own| own.is_wall().then(|| own.footprint()))
        })
    }

    /// The occluders whose shadows would fall on each bin.
    pub(super) fn by_sun_shadow(&mut self, sun: SunKey) -> (BinGrid, &BinTable) {
        let grid = sun.grid();
        (
            grid,
            self.by_sun_shadow
                .table(sun, &self.occluders, |occluders, first| sun.sort(&grid, occluders, first)),
        )
    }

    fn find_bounds(&mut self) {
        let footprints = self.occluders.moving.iter().map(Occluder::footprint).chain(self.fixed_bounds);
        self.bounds = snapped(
            footprints.reduce(WorldRect::union).unwrap_or(WorldRect::around(Default::default(), 0.0)),
        );
    }

    /// The tables of static occluders that are cached. Holding them lets a test see whether they were rebuilt.
    #[cfg(test)]
    pub fn static_tables(&self) -> Vec<BinTable> {
        let grids = [&self.by_footprint, &self.for_search, &self.walls]
            .into_iter()
            .filter_map(|bins| bins.fixed.as_ref());
        grids
            .map(|(_, table)| table)
            .chain(self.by_sun_shadow.fixed.iter().map(|(_, table)| table))
            .cloned()
            .collect()
    }
}

fn flags_of(occluders: &[Occluder]) -> u32 {
    occluders.iter().fold(0, |all, occluder| all | occluder.flags)
}

fn longest_mesh_of(occluders: &[Occluder]) -> u32 {
    occluders.iter().map(|occluder| occluder.flags >> MESH_SIZE_SHIFT).max().unwrap_or(0)
}

fn sort_footprints(
    grid: &BinGrid,
    occluders: &[Occluder],
    first: u32,
    area_of: fn(&Occluder) -> Option<WorldRect>,
) -> BinTable {
    grid.sort_areas(
        (first..).zip(occluders).filter_map(|(index, occluder)| Some((index, area_of(occluder)?))),
    )
}
