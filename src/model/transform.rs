//! Shifts, flips and quarter turns that map cells onto cells.

use glam::{Affine2, Mat2, Vec2};

use super::map::cell::{Cell, Orientation, RareCell};
use super::map::grid::{Grid, GridCell};
use super::map::ground::Ground;
use super::space::{CellPos, CellRect, WorldPoint};
use crate::model::map::ground::Edge;

/// A flip, or a quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Turn {
    FlipX,
    FlipY,
    Clockwise,
    Anticlockwise,
}

impl Turn {
    pub fn swaps_sides(self) -> bool {
        matches!(self, Self::Clockwise | Self::Anticlockwise)
    }

    pub fn matrix(self) -> Mat2 {
        match self {
            Self::FlipX => Mat2::from_cols(Vec2::NEG_X, Vec2::Y),
            Self::FlipY => Mat2::from_cols(Vec2::X, Vec2::NEG_Y),
            Self::Clockwise => Mat2::from_cols(Vec2::Y, Vec2::NEG_X),
            Self::Anticlockwise => Mat2::from_cols(Vec2::NEG_Y, Vec2::X),
        }
    }

    pub fn angle(self, degrees: f32) -> f32 {
        match self {
            Self::FlipX | Self::FlipY => 0.0 - degrees,
            Self::Clockwise => (degrees + 90.0) % 360.0,
            Self::Anticlockwise => (degrees + 270.0) % 360.0,
        }
    }

    pub fn cell(self, cell: Cell, rare: Option<&mut RareCell>) -> Cell {
        let old = cell.orientation();
        let mut orientation = match self {
            Self::FlipX => old.mirrored_x(),
            Self::FlipY => old.mirrored_y(),
            Self::Clockwise => old.turned(),
            Self::Anticlockwise => old.turned().turned().turned(),
        };
        if let Some(rare) = rare {
            if let Some(angle) = rare.angle {
                (orientation.turns, rare.angle) = Orientation::split_angle(self.angle(angle));
            }
            for stacked in &mut rare.stack {
                (stacked.flip_x, stacked.flip_y) =
                    (stacked.flip_x ^ (self == Self::FlipX), stacked.flip_y ^ (self == Self::FlipY));
                stacked.offset = (self.matrix() * Vec2::from(stacked.offset)).into();
            }
        }
        if cell.tile().is_some() { cell.with_orientation(orientation) } else { cell }
    }

    pub fn ground(self, ground: Ground) -> Ground {
        let bits = (0..4).filter(|bit| ground.corners >> bit & 1 == 1).map(|bit| {
            let corner = self.matrix() * (Vec2::new((bit % 2) as f32, (bit / 2) as f32) - 0.5);
            1 << (u8::from(corner.x > 0.0) + 2 * u8::from(corner.y > 0.0))
        });
        let edges = Edge::ALL.into_iter().filter(|edge| edge.is_blocked(ground));
        let edges = edges.filter_map(|edge| Edge::toward((self.matrix() * edge.step().as_vec2()).as_ivec2()));
        Ground { corners: bits.sum(), edges: edges.map(|edge| edge as u8).sum(), ..ground }
    }
}

/// A shift, a flip or a quarter turn of part of a map, which maps cells onto cells.
#[derive(Clone, Copy)]
pub struct GridTransform {
    pub turn: Option<Turn>,
    /// The size of the map's cells, in pixels.
    pub cell_size: Vec2,
    /// The transform of world pixels.
    affine: Affine2,
}

impl GridTransform {
    /// A shift by whole cells that measure `size` pixels.
    pub fn shift(east: i32, south: i32, size: Vec2) -> Self {
        Self {
            turn: None,
            affine: Affine2::from_translation(Vec2::new(east as f32, south as f32) * size),
            cell_size: size,
        }
    }

    /// A flip or turn about the middle of `cells`. Where that would leave the grid, the pivot moves to the
    /// nearest point that keeps to the grid and lets four quarter turns return to the start.
    pub fn turn(turn: Turn, cells: CellRect, size: Vec2) -> Self {
        let corner = Vec2::new(cells.x as f32, cells.y as f32);
        let sides = Vec2::new(cells.width as f32, cells.height as f32);
        let new_sides = (turn.matrix() * sides).abs();
        let middle = corner + ((sides - new_sides) / 2.0).trunc() + new_sides / 2.0;
        let in_cells = Affine2::from_translation(middle)
            * Affine2::from_mat2(turn.matrix())
            * Affine2::from_translation(-corner - sides / 2.0);
        Self {
            turn: Some(turn),
            affine: Affine2::from_scale(size) * in_cells * Affine2::from_scale(size.recip()),
            cell_size: size,
        }
    }

    pub fn vector(&self, vector: impl Into<Vec2>) -> Vec2 {
        self.affine.matrix2 * vector.into()
    }

    pub fn point(&self, point: impl Into<Vec2>) -> Vec2 {
        self.affine.transform_point2(point.into())
    }

    /// The cell that `cell` moves to, on a grid whose cells measure `size` pixels.
    pub fn cell(&self, cell: CellPos, size: Vec2) -> CellPos {
        WorldPoint::from(self.point(cell.corner(size).to_vec2() + size / 2.0)).cell(size)
    }

    /// The cells that a rectangle of the map's cells moves to.
    pub fn cells(&self, cells: CellRect) -> CellRect {
        CellRect::spanning(self.cell(cells.first(), self.cell_size), self.cell(cells.last(), self.cell_size))
    }

    pub fn grid<T: GridCell>(
        &self,
        grid: &Grid<T>,
        size: Vec2,
        turned: impl Fn(Turn, T, &mut T::Rare) -> T,
    ) -> Grid<T> {
        let mut moved = Grid::default();
        moved.write(|draft| {
            for (at, cell, rare) in grid.contents() {
                let to = self.cell(at, size);
                let mut rare = rare.cloned().unwrap_or_default();
                draft.set(to, self.turn.map_or(cell, |turn| turned(turn, cell, &mut rare)));
                draft.set_rare(to, rare);
            }
        });
        moved
    }
}
