//! A frame's occluders and their bins, in world pixels, kept from frame to frame.
//!
//! Static and moving occluders are binned apart. When an object or a model moves, only the few moving occluders are binned
//! again and merged into the static lists, so a ray still reads one list for each bin. Walkers are in none of these bins.

use super::bins::{BIN_SIDE, BinGrid, BinTable, snapped};
use super::occluder::MESH_SIZE_SHIFT;
use super::occluder::{Occluder, Occluders};
use super::sun::SunKey;
use crate::model::space::WorldRect;

/// The side of the bins in which lamps search for their occluders, in pixels.
const SEARCH_SIDE: f32 = 64.0;

/// With fewer static occluders than this, binning them takes less time than starting a thread.
const FEWEST_FOR_THREAD: usize = 2000;

/// The occluders round the view, binned in each way that lighting needs.
#[derive(Default)]
pub struct OccluderGrid {
    occluders: Occluders,
    /// Bounds on the footprints of the static occluders.
    fixed_bounds: Option<WorldRect>,
    /// Bounds on all footprints but the walkers'. They are snapped, so an object changes them only by leaving the static area.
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
        self.merged.get_or_insert_with(|| match occluders.split_moving().0 {
            [] => fixed.clone(),
            moving => fixed.merged(&sort(moving, occluders.fixed.len() as u32)),
        })
    }
}

/// The bins in which lamps search for their occluders. They are sorted when a lamp first needs them.
pub struct SearchBins<'a> {
    pub occluders: &'a Occluders,
    grid: BinGrid,
    bins: &'a mut SplitBins<BinGrid>,
}

impl SearchBins<'_> {
    pub fn table(&mut self) -> (BinGrid, &BinTable) {
        let grid = self.grid;
        let sort = |occluders: &[Occluder], first| {
            sort_footprints(&grid, occluders, first, |own| Some(own.footprint()))
        };
        (grid, self.bins.table(grid, self.occluders, sort))
    }
}

/// The tables that rays read, each with its grid.
pub struct RayBins {
    /// The occluders that separate the light on their two sides.
    pub walls: Option<(BinGrid, BinTable)>,
    /// The occluders whose bases are over each bin.
    pub by_footprint: (BinGrid, BinTable),
    /// The occluders whose shadows would fall on each bin.
    pub by_sun_shadow: Option<(BinGrid, BinTable)>,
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
    /// Both kinds were gathered from `area`.
    pub fn set_moving(&mut self, moving: Vec<Occluder>, walkers: usize, area: WorldRect) {
        let (old, new) = (self.occluders.split_moving().0, &moving[..moving.len() - walkers]);
        if old != new {
            self.walls.merged.take_if(|_| old.iter().chain(new).any(Occluder::is_wall));
            self.for_search.merged = None;
            self.by_footprint.merged = None;
            self.by_sun_shadow.merged = None;
        }
        if moving != *self.occluders.moving {
            self.occluders.moving = moving.into();
        }
        self.occluders.walkers = walkers;
        self.occluders.area = area;
        self.find_bounds();
    }

    pub fn for_search(&mut self) -> SearchBins<'_> {
        let grid = BinGrid::over(self.bounds, SEARCH_SIDE);
        SearchBins { occluders: &self.occluders, grid, bins: &mut self.for_search }
    }

    /// Sorts the tables that rays read, and lets lamps `search`. When many static occluders are new, that takes long enough to make a
    /// frame late, so a second thread sorts the sun's table, which is about half of the work.
    pub(super) fn sort_and_search<T>(
        &mut self,
        wall_grid: Option<BinGrid>,
        sun: Option<SunKey>,
        search: impl FnOnce(SearchBins) -> T,
    ) -> (RayBins, T) {
        let Self { occluders, bounds, by_footprint, for_search, walls, by_sun_shadow, .. } = self;
        let is_slow =
            sun.is_some() && by_footprint.fixed.is_none() && occluders.fixed.len() >= FEWEST_FOR_THREAD;
        let mut sort_for_sun = || {
            sun.map(|sun| {
                let grid = sun.grid();
                (grid, by_sun_shadow.table(sun, occluders, |own, first| sun.sort(&grid, own, first)).clone())
            })
        };
        let by_area = |bins: &mut SplitBins<BinGrid>, grid, area_of: fn(&Occluder) -> Option<WorldRect>| {
            let sort = |own: &[Occluder], first| sort_footprints(&grid, own, first, area_of);
            (grid, bins.table(grid, occluders, sort).clone())
        };
        let sort_the_rest = || {
            let found =
                search(SearchBins { occluders, grid: BinGrid::over(*bounds, SEARCH_SIDE), bins: for_search });
            let walls =
                wall_grid.map(|grid| by_area(walls, grid, |own| own.is_wall().then(|| own.footprint())));
            (walls, by_area(by_footprint, BinGrid::over(*bounds, BIN_SIDE), |own| Some(own.base())), found)
        };
        // A browser has no threads.
        let ((walls, by_footprint, found), by_sun_shadow) = if is_slow && cfg!(not(target_arch = "wasm32")) {
            std::thread::scope(|threads| {
                let for_sun = threads.spawn(sort_for_sun);
                (sort_the_rest(), for_sun.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        } else {
            (sort_the_rest(), sort_for_sun())
        };
        (RayBins { walls, by_footprint, by_sun_shadow }, found)
    }

    fn find_bounds(&mut self) {
        let footprints =
            self.occluders.split_moving().0.iter().map(Occluder::footprint).chain(self.fixed_bounds);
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
