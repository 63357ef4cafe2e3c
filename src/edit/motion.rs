//! Shifting, flipping and turning everything that a map holds.

use glam::{Affine2, Mat2, Vec2};

use crate::model::cell::{Cell, Orientation, RareCell};
use crate::model::grid::{Grid, GridCell};
use crate::model::ground::Ground;
use crate::model::map::Map;
use crate::model::object::{Object, Shape};
use crate::model::space::{CellPos, CellRect, WorldPoint};

/// A flip, or a quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    fn angle(self, degrees: f32) -> f32 {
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

    fn ground(self, ground: Ground) -> Ground {
        let bits = (0..4).filter(|bit| ground.corners >> bit & 1 == 1).map(|bit| {
            let corner = self.matrix() * (Vec2::new((bit % 2) as f32, (bit / 2) as f32) - 0.5);
            1 << (u8::from(corner.x > 0.0) + 2 * u8::from(corner.y > 0.0))
        });
        Ground { corners: bits.sum(), ..ground }
    }
}

/// A way for everything to go from one place to another, cell onto cell.
#[derive(Clone, Copy)]
pub struct Motion {
    turn: Option<Turn>,
    /// In world px.
    affine: Affine2,
    size: Vec2,
}

impl Motion {
    /// By some cells of `size` px.
    pub fn shift(east: i32, south: i32, size: Vec2) -> Self {
        Self {
            turn: None,
            affine: Affine2::from_translation(Vec2::new(east as f32, south as f32) * size),
            size,
        }
    }

    /// About the middle of some cells, or as near to it as keeps to the grid and lets four turns come back.
    pub fn turn(turn: Turn, cells: CellRect, size: Vec2) -> Self {
        let (corner, sides) =
            (Vec2::new(cells.x as f32, cells.y as f32), Vec2::new(cells.width as f32, cells.height as f32));
        let new_sides = (turn.matrix() * sides).abs();
        let middle = corner + ((sides - new_sides) / 2.0).trunc() + new_sides / 2.0;
        let in_cells = Affine2::from_translation(middle)
            * Affine2::from_mat2(turn.matrix())
            * Affine2::from_translation(-corner - sides / 2.0);
        Self {
            turn: Some(turn),
            affine: Affine2::from_scale(size) * in_cells * Affine2::from_scale(size.recip()),
            size,
        }
    }

    fn point(&self, point: impl Into<Vec2>) -> Vec2 {
        self.affine.transform_point2(point.into())
    }

    /// Where a cell of a grid of `size` px goes.
    pub fn cell(&self, cell: CellPos, size: Vec2) -> CellPos {
        WorldPoint::from(self.point(cell.corner(size).to_vec2() + size / 2.0)).cell(size)
    }

    fn grid<T: GridCell>(
        &self,
        grid: &Grid<T>,
        size: Vec2,
        turned: impl Fn(Turn, T, &mut T::Rare) -> T,
    ) -> Grid<T> {
        let mut moved = Grid::default();
        moved.write(|draft| {
            for (at, cell, rare) in grid.contents() {
                let (to, mut rare) = (self.cell(at, size), rare.cloned().unwrap_or_default());
                draft.set(to, self.turn.map_or(cell, |turn| turned(turn, cell, &mut rare)));
                draft.set_rare(to, rare);
            }
        });
        moved
    }

    /// Moves a map's cells and items, and leaves its settings.
    pub fn apply(&self, map: &mut Map) {
        for (id, cells) in &mut map.tiles {
            let size = map.settings.layer(*id).map_or(self.size, |nested| map.settings.grid_of(nested.layer));
            *cells = self.grid(cells, size, |turn, cell, rare| turn.cell(cell, Some(rare)));
        }
        map.ground = self.grid(&map.ground, self.size, |turn, ground, _| turn.ground(ground));
        for light in map.lights.values_mut() {
            (light.x, light.y) = self.point([light.x, light.y]).into();
            if let Some(turn) = self.turn.filter(|_| light.uses("direction")) {
                light.direction = (turn.angle(light.direction)
                    + if turn == Turn::FlipX { 180.0 } else { 0.0 })
                .rem_euclid(360.0);
            }
        }
        for zone in map.zones.values_mut() {
            let [first, second] =
                [zone.area().min, zone.area().max].map(|corner| self.point(corner.to_vec2()));
            (zone.x, zone.y) = first.min(second).into();
            (zone.width, zone.height) =
                (self.affine.matrix2 * Vec2::new(zone.width, zone.height)).abs().into();
        }
        for structure in map.structures.values_mut() {
            let [first, second] =
                [structure.left_anchor, structure.right_anchor].map(|anchor| self.point(anchor));
            (structure.left_anchor, structure.right_anchor) = if first.x <= second.x {
                (first.into(), second.into())
            } else {
                (second.into(), first.into())
            };
        }
        map.objects.values_mut().for_each(|object| self.object(object));
    }

    pub fn object(&self, object: &mut Object) {
        let Some(turn) = self.turn else {
            return (object.x, object.y) = self.point([object.x, object.y]).into();
        };
        // A character goes with the cell that it stands in, and stays upright.
        let lift = |object: &Object| {
            if object.is_character() { Vec2::NEG_Y * self.size / 2.0 } else { object.to_middle() }
        };
        let middle = self.point(Vec2::new(object.x, object.y) + lift(object));
        match (&mut object.sprite, object.shape) {
            (Some(sprite), _) => {
                (sprite.flip_x, sprite.flip_y) =
                    (sprite.flip_x ^ (turn == Turn::FlipX), sprite.flip_y ^ (turn == Turn::FlipY));
                object.rotation = turn.angle(object.rotation);
            }
            (None, Shape::Point) => {}
            (None, _) => {
                object.size = (self.affine.matrix2 * Vec2::from(object.size)).abs().into();
                object
                    .points
                    .iter_mut()
                    .for_each(|point| *point = (self.affine.matrix2 * Vec2::from(*point) + 0.0).into());
                object.rotation =
                    if turn.swaps_sides() { object.rotation } else { turn.angle(object.rotation) };
            }
        }
        (object.x, object.y) = (((middle - lift(object)) * 1024.0).round() / 1024.0).into();
    }
}
