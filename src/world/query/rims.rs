//! Finds the rims of cliffs: tiles whose outline, and not their cell's, is the edge of the high ground.

use super::map_query::MapQuery;
use crate::model::art::image::Cutout;
use crate::model::id::Id;
use crate::model::map::cell::{Cell, ElevationRole, Stance};
use crate::model::map::layer::Layer;
use crate::model::space::{CellPos, CellRect};

/// A cell of a terrace that its art only partly covers.
pub struct Rim {
    /// The layer of the rim's tile. The layers under it show the low ground.
    pub layer: Id,
    pub cell: Cell,
    art: Cutout,
    /// The lowest neighbour, and its height.
    pub low: (CellPos, i32),
}

impl Rim {
    /// Whether a pixel of the cell is on the high ground.
    pub fn covers(&self, x: u32, y: u32) -> bool {
        let orientation = self.cell.orientation();
        let flipped = |at: u32, side: u32, is_flipped: bool| if is_flipped { side - 1 - at } else { at };
        self.art.is_solid(
            flipped(x, self.art.size[0], orientation.flip_x),
            flipped(y, self.art.size[1], orientation.flip_y),
        )
    }
}

impl MapQuery<'_> {
    /// Whether any of some cells can be a rim.
    pub fn may_have_rims(&self, cells: CellRect) -> bool {
        self.map.ground.chunks_in(cells.grown(1)).next().is_some()
    }

    /// The rim in a cell: a tile of a cliff's top, or one whose own role is Raised, that has gaps and is beside lower
    /// ground.
    pub fn rim(&self, position: CellPos) -> Option<Rim> {
        let own = self.ground.get(position);
        if own.elevation == 0 || own.deck || own.ramp {
            return None;
        }
        let around = CellRect::single(position).grown(1).intersection(self.map.settings.cells()).cells();
        let floors = around.filter(|at| !self.ground.get(*at).ramp).map(|at| (at, self.elevation(at)));
        let low = floors.min_by_key(|(_, height)| *height).filter(|(_, height)| *height < own.elevation)?;
        self.stack(position).rev().find_map(|(nested, cell)| {
            let tile =
                cell.tile().filter(|_| nested.layer.grid.is_none() && cell.orientation().turns == 0)?;
            let is_raised = self
                .inherited(cell)
                .tile
                .is_some_and(|tile| tile.elevation_role == Some(ElevationRole::Raised));
            let mut cliffs = self.project.tilesets.get(&tile.tileset)?.cliffs.iter();
            let is_top = is_raised || cliffs.any(|cliff| cliff.tiles().contains(tile.place()));
            let art = self.project.cutout(tile).filter(|art| {
                is_top
                    && self.stance(cell) == Stance::Flat
                    && art.size == self.map.settings.tile_size().as_uvec2().to_array()
            })?;
            (0.05..1.0).contains(&art.opaque_fraction()).then_some(Rim {
                layer: nested.layer.id,
                cell,
                art,
                low,
            })
        })
    }

    /// The height of the low ground that a layer shows in a cell, if the layer is under a rim there.
    pub fn floor_under_rim(&self, layer: &Layer, position: CellPos) -> Option<i32> {
        let rim = self.rim(position).filter(|_| layer.grid.is_none())?;
        let mut below = self.layers().iter().take_while(|nested| nested.layer.id != rim.layer);
        below.any(|nested| nested.layer.id == layer.id).then_some(rim.low.1)
    }
}
