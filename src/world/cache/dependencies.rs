//! Records which cells a row of a chunk mesh was built from, and so which edits invalidate the row.

use crate::model::space::CellRect;
use crate::world::query::map_query::WIDEST_SWAP;
use crate::world::query::slope::AXIS_REACH;

/// What an edit changed, from the point of view of one layer.
#[derive(Clone, Copy, PartialEq)]
pub enum EditScope {
    OwnLayer,
    OtherLayer,
    Ground,
}

/// The cells that were read to build some tiles of one layer.
#[derive(Clone, Debug)]
pub struct CellDependencies {
    /// The cells that were read on the tiles' own layer.
    cells: CellRect,
    /// Where other layers and the ground were read: round each standing thing, and round each lying tile.
    footprints: Vec<CellRect>,
    /// Whether the tiles include a ramp, whose axis depends on ground further away.
    pub slopes: bool,
    /// Whether the tiles include part of a structure, which an edit anywhere on the layer can resize.
    pub whole_layer: bool,
}

impl CellDependencies {
    /// The dependencies that any tiles in `cells` have.
    pub fn new(cells: CellRect) -> Self {
        Self {
            cells: cells.grown(WIDEST_SWAP as u32),
            footprints: Vec::new(),
            slopes: false,
            whole_layer: false,
        }
    }

    pub fn add_cells(&mut self, cells: CellRect) {
        self.cells = self.cells.union(cells.grown(1));
    }

    pub fn add_footprint(&mut self, cells: CellRect) {
        let own = cells.grown(1);
        match self.footprints.last_mut() {
            // Two footprints that overlap in the same rows merge into one.
            Some(last)
                if (last.y, last.height) == (own.y, own.height) && !last.intersection(own).is_empty() =>
            {
                *last = last.union(own)
            }
            _ => self.footprints.push(own),
        }
    }

    /// Bounds on the cells where an edit can matter. They do not apply if `whole_layer` is set.
    pub fn bounds(&self) -> CellRect {
        self.cells.grown(if self.slopes { AXIS_REACH as u32 } else { 0 })
    }

    /// Whether an edit to `cells` invalidates the tiles. The answer does not apply if `whole_layer` is set.
    pub fn is_stale(&self, scope: EditScope, cells: CellRect) -> bool {
        let is_read = |own: &CellRect| !own.intersection(cells).is_empty();
        match scope {
            EditScope::OwnLayer => is_read(&self.cells),
            EditScope::Ground if self.slopes => is_read(&self.bounds()),
            EditScope::Ground | EditScope::OtherLayer => self.footprints.iter().any(is_read),
        }
    }
}
