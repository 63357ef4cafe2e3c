//! Fits LDtk's freely placed tiles into cells and their stacks, without changing the picture.

use std::collections::HashMap;

use glam::Vec2;

use crate::model::map::cell::{Cell, Orientation, StackedTile};
use crate::model::map::grid::Draft;
use crate::model::space::{CellPos, CellRect, WorldRect};

/// Assigns tiles to cells. LDtk draws tiles in any order and at any pixel, while cells are drawn row by row.
pub struct TileStacker<'a, 'base> {
    draft: &'a mut Draft<'base, Cell>,
    bounds: CellRect,
    cell_side: f32,
    tile_side: f32,
    /// For each cell, the last cell in drawing order that holds a tile which overlaps it.
    hosts: HashMap<CellPos, CellPos>,
}

impl<'a, 'base> TileStacker<'a, 'base> {
    pub fn new(draft: &'a mut Draft<'base, Cell>, bounds: CellRect, cell_side: f32, tile_side: f32) -> Self {
        Self { draft, bounds, cell_side, tile_side, hosts: HashMap::new() }
    }

    /// Puts a tile in the first cell that is drawn after everything that the tile overlaps.
    pub fn add(&mut self, corner: Vec2, mut tile: StackedTile) {
        let size = Vec2::splat(self.cell_side);
        let last = self.bounds.last();
        let covered = WorldRect::new(corner.into(), Vec2::splat(self.tile_side)).grown(-0.25).cells(size);
        let anchor = CellPos::new(covered.x.clamp(0, last.x), covered.last().y.clamp(0, last.y));
        let covered = covered.intersection(self.bounds).intersection(CellRect::single(anchor).grown(8));
        let is_aligned = corner + Vec2::Y * self.tile_side == anchor.offset(0, 1).corner(size).to_vec2();
        let first = if is_aligned { anchor } else { covered.cells().last().unwrap_or(anchor) };
        let host =
            covered.cells().filter_map(|cell| self.hosts.get(&cell).copied()).fold(first, CellPos::max);
        self.hosts.extend(covered.cells().map(|cell| (cell, host)));
        tile.offset = (corner + Vec2::Y * self.tile_side - host.offset(0, 1).corner(size).to_vec2()).into();
        if tile.offset == [0.0; 2]
            && tile.opacity == 1.0
            && self.draft.get(host).tile().is_none()
            && self.draft.rare(host).stack.is_empty()
        {
            self.draft.set(
                host,
                Cell::new(tile.tile).with_orientation(Orientation {
                    flip_x: tile.flip_x,
                    flip_y: tile.flip_y,
                    turns: 0,
                }),
            );
        } else {
            self.draft.update_rare(host, |rare| rare.stack.push(tile));
        }
    }
}
