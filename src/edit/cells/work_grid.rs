//! The grid that a tool works in, and which of its cells may be painted.

use glam::Vec2;

use super::region::Region;
use crate::model::id::Id;
use crate::model::map::MapSettings;
use crate::model::space::CellPos;
use crate::model::space::CellRect;
use crate::model::space::WorldPoint;

/// The cells that a tool works in: a layer's, or the map's own.
#[derive(Clone, Copy, Debug)]
pub struct WorkGrid {
    /// The size of a cell, in pixels.
    pub size: Vec2,
    pub offset: Vec2,
    pub bounds: CellRect,
}

impl WorkGrid {
    pub fn for_map(settings: &MapSettings) -> Self {
        Self { size: settings.tile_size(), offset: Vec2::ZERO, bounds: settings.cells() }
    }

    /// A layer's grid, or the map's grid if the layer does not exist.
    pub fn for_layer(settings: &MapSettings, layer: Id) -> Self {
        settings.layer(layer).map_or(Self::for_map(settings), |nested| Self {
            size: settings.grid_of(nested.layer),
            offset: nested.offset,
            bounds: settings.cells_of(nested.layer),
        })
    }

    pub fn cell(&self, point: WorldPoint) -> CellPos {
        (point + -self.offset).cell(self.size)
    }
}

/// The cells of a grid that may be painted: those on the map, and inside the region if it has any cells.
#[derive(Clone, Copy)]
pub struct PaintMask<'a> {
    pub grid: WorkGrid,
    pub region: &'a Region,
    /// The size of the region's cells, which are the map's.
    pub region_cell_size: Vec2,
}

impl PaintMask<'_> {
    pub fn contains(&self, cell: CellPos) -> bool {
        let centre = || cell.corner(self.grid.size) + self.grid.size / 2.0;
        self.grid.bounds.contains(cell)
            && (self.region.is_empty() || self.region.contains(centre().cell(self.region_cell_size)))
    }
}
