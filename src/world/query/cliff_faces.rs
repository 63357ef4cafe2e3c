//! Finds the faces of cliffs, the ground that they stand on, and the corners where they turn.

use glam::Vec2;

use super::map_query::MapQuery;
use crate::model::map::cell::{Cell, ElevationRole, Stance};
use crate::model::map::layer::Layer;
use crate::model::space::{CellPos, CellRect, WorldPoint, WorldRect};

/// The cell at the foot of a cliff's face, where the cliff turns north at one end or at both.
#[derive(Clone, Copy)]
pub struct CliffCorner {
    pub area: WorldRect,
    /// Whether the cliff turns at the cell's west end, and at its east end.
    ends: [bool; 2],
    /// The height of the ground round the corner.
    pub low: i32,
}

impl CliffCorner {
    /// Whether the cliff turns at the end that a step `east` leads to.
    pub fn turns_to(&self, east: i32) -> bool {
        east != 0 && self.ends[usize::from(east > 0)]
    }

    /// The high ground's corners, from the north-west round by the south to the north-east.
    pub fn outline(&self) -> [WorldPoint; 4] {
        let south = match self.ends {
            [true, true] => [[0.25, 1.0], [0.75, 1.0]],
            [true, false] => [[0.3, 0.7], [1.0, 1.0]],
            [false, _] => [[0.0, 1.0], [0.7, 0.7]],
        };
        [[0.0, 0.0], south[0], south[1], [1.0, 0.0]]
            .map(|share| self.area.min + self.area.size() * Vec2::from(share))
    }

    /// Rectangles that run east and west, and together nearly fill the outline.
    pub fn strips(&self) -> impl Iterator<Item = WorldRect> {
        const COUNT: u8 = 8;
        let [north_west, south_west, south_east, north_east] = self.outline();
        let (area, step) = (self.area, self.area.size().y / f32::from(COUNT));
        // Where one half of the outline is, at a row.
        let crossing = |[north, bend, south]: [WorldPoint; 3], y: f32| {
            let [from, to] = if y <= bend.y { [north, bend] } else { [bend, south] };
            from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)
        };
        (1..=COUNT).map(move |strip| {
            let y = area.min.y + step * f32::from(strip);
            WorldRect {
                min: WorldPoint::new(crossing([north_west, south_west, south_east], y), y - step),
                max: WorldPoint::new(crossing([north_east, south_east, south_west], y), y),
            }
        })
    }

    /// The ends of each side of the outline that is a cliff.
    pub fn facets(&self) -> impl Iterator<Item = [WorldPoint; 2]> {
        let ring = self.outline();
        let is_cliff = [self.ends[0], true, self.ends[1]];
        (0..3).filter(move |side| is_cliff[*side]).map(move |side| [ring[side], ring[side + 1]])
    }
}

impl MapQuery<'_> {
    /// Whether a layer's tile stands at the foot of the raised ground that it is painted on.
    pub fn is_cliff_face(&self, layer: &Layer, cell: Cell, position: CellPos) -> bool {
        cell.tile().is_some()
            && self.elevation(position) != 0
            && self.stance(cell) != Stance::Flat
            && self.role_of(layer, cell, position) == ElevationRole::Ground
    }

    /// The corner in a cell, if a cliff's face ends there with level ground all round it.
    pub fn cliff_corner(&self, position: CellPos) -> Option<CliffCorner> {
        let level_at = |east: i32, south: i32| {
            let at = position.offset(east, south);
            let ground = self.ground.get(at);
            (self.map.settings.cells().contains(at) && !ground.deck && !ground.ramp)
                .then_some(ground.elevation)
        };
        let own = level_at(0, 0).filter(|own| *own != 0)?;
        let low = level_at(0, 1).filter(|low| *low < own)?;
        let ends = [-1, 1].map(|east| level_at(east, 0) == Some(low) && level_at(east, 1) == Some(low));
        let mut own_grid = self.stack(position).filter(|(nested, _)| nested.layer.grid.is_none());
        let turns = ends != [false; 2]
            && level_at(0, -1).is_some_and(|north| north >= own)
            && own_grid.any(|(nested, cell)| self.is_cliff_face(nested.layer, cell, position))
            && self.rim(position).is_none();
        turns.then(|| CliffCorner {
            area: CellRect::single(position).in_world(self.map.settings.tile_size()),
            ends,
            low,
        })
    }
}
