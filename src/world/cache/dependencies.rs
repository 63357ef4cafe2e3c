//! What some tiles of a layer were worked out from, which says what edits can change them.

use crate::model::space::CellRect;
use crate::world::query::map_query::WIDEST_SWAP;
use crate::world::query::slope::AXIS_REACH;

/// What a change is to, as a layer sees it.
#[derive(Clone, Copy, PartialEq)]
pub enum Changed {
    OwnLayer,
    OtherLayer,
    Ground,
}

/// What some tiles were worked out from.
#[derive(Clone, Debug)]
pub struct Reads {
    /// The cells of their own layer.
    cells: CellRect,
    /// Where they read other layers and the ground: round each thing that stands, and each tile that lies.
    footprints: Vec<CellRect>,
    /// They have a ramp, whose axis depends on ground further off.
    pub slopes: bool,
    /// They are of a structure, which an edit anywhere on the layer can resize.
    pub whole_layer: bool,
}

impl Reads {
    /// For the tiles of some cells.
    pub fn of(cells: CellRect) -> Self {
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
            // Two that overlap in the same rows make one.
            Some(last)
                if (last.y, last.height) == (own.y, own.height) && !last.intersection(own).is_empty() =>
            {
                *last = last.union(own)
            }
            _ => self.footprints.push(own),
        }
    }

    /// Bounds on where any edit matters, unless they read the whole layer.
    pub fn bounds(&self) -> CellRect {
        self.cells.grown(if self.slopes { AXIS_REACH as u32 } else { 0 })
    }

    /// The same proviso holds for this.
    pub fn is_stale(&self, what: Changed, cells: CellRect) -> bool {
        let is_read = |own: &CellRect| !own.intersection(cells).is_empty();
        match what {
            Changed::OwnLayer => is_read(&self.cells),
            Changed::Ground if self.slopes => is_read(&self.bounds()),
            Changed::Ground | Changed::OtherLayer => self.footprints.iter().any(is_read),
        }
    }
}
