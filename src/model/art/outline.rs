//! Where a tile's picture is drawn in the flat view. Drawing, collision, imports and exports all place art with this.

use glam::{Affine2, Mat2, UVec2, Vec2};

use super::tileset::Tileset;
use crate::model::items::item::Placed;
use crate::model::items::object::Object;
use crate::model::map::cell::{Cell, Orientation, RareCell, TileRef};
use crate::model::project::Project;
use crate::model::space::{CellPos, WorldPoint, WorldRect};

/// A parallelogram of the flat view: where a picture's top left goes, and its top and left edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub corner: WorldPoint,
    pub across: Vec2,
    pub down: Vec2,
}

impl Outline {
    pub fn from_rect(area: WorldRect) -> Self {
        let size = area.size();
        Self { corner: area.min, across: size * Vec2::X, down: size * Vec2::Y }
    }

    /// The outline of a picture of `size` pixels about `centre`. It is mirrored first, and then turned by `angle`
    /// degrees if that is given, or otherwise by the orientation's quarter turns, which are exact.
    pub fn oriented(centre: WorldPoint, size: Vec2, orientation: Orientation, angle: Option<f32>) -> Self {
        let east = match angle {
            Some(degrees) => Vec2::from_angle(degrees.to_radians()),
            None => [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][usize::from(orientation.turns % 4)],
        };
        let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
        let across = east * size.x * sign(orientation.flip_x);
        let down = east.perp() * size.y * sign(orientation.flip_y);
        Self { corner: centre + (across + down) / -2.0, across, down }
    }

    /// The outline of a tile of `size` pixels in a cell. The tile is aligned with the cell's bottom left, as in
    /// Tiled.
    pub fn of_tile(
        tileset: Option<&Tileset>,
        cell: CellPos,
        grid: Vec2,
        size: Vec2,
        orientation: Orientation,
        angle: Option<f32>,
    ) -> Self {
        let (offset, about_centre) =
            tileset.map_or(([0.0; 2], false), |tileset| (tileset.offset, tileset.turn_about_centre));
        let is_refitted = angle.is_none() && orientation.turns % 2 == 1 && !about_centre;
        let room = if is_refitted { Vec2::new(size.y, size.x) } else { size };
        let bottom_left = cell.offset(0, 1).corner(grid) + offset.into();
        Self::oriented(bottom_left + room * Vec2::new(0.5, -0.5), size, orientation, angle)
    }

    /// The tile and the outline of each picture in a cell: its own tile, and then its stack.
    pub fn of_cell<'a>(
        project: &'a Project,
        grid: Vec2,
        (at, cell, rare): (CellPos, Cell, Option<&'a RareCell>),
    ) -> impl Iterator<Item = (TileRef, Self)> + 'a {
        let place = move |tile: TileRef, orientation, angle| {
            let size = project.cutout(tile).map_or(grid, |art| UVec2::from(art.size).as_vec2());
            Self::of_tile(project.tilesets.get(&tile.tileset), at, grid, size, orientation, angle)
        };
        let own =
            cell.tile().map(|tile| (tile, place(tile, cell.orientation(), rare.and_then(|rare| rare.angle))));
        own.into_iter().chain(rare.into_iter().flat_map(|rare| &rare.stack).map(move |stacked| {
            let orientation = Orientation { flip_x: stacked.flip_x, flip_y: stacked.flip_y, turns: 0 };
            (stacked.tile, place(stacked.tile, orientation, None).moved(stacked.offset.into()))
        }))
    }

    /// The outline of an object's sprite, whose art measures `art_size` pixels. As in Tiled, the tileset's offset is
    /// scaled and turned with the object, and is not mirrored.
    pub fn of_sprite(project: &Project, object: &Object, art_size: Vec2) -> Self {
        let sprite = object.sprite.as_ref();
        let tileset = sprite.and_then(|sprite| project.tilesets.get(&sprite.tile.tileset));
        let offset = tileset.map_or(Vec2::ZERO, |tileset| tileset.offset.into());
        let size = object.sprite_size(art_size);
        let to_centre = size * (Vec2::new(0.5, -0.5) + offset / art_size);
        let centre = object.position() + Vec2::from_angle(object.rotation.to_radians()).rotate(to_centre);
        let (flip_x, flip_y) = sprite.map_or((false, false), |sprite| (sprite.flip_x, sprite.flip_y));
        Self::oriented(centre, size, Orientation { flip_x, flip_y, turns: 0 }, Some(object.rotation))
    }

    pub fn moved(self, step: Vec2) -> Self {
        Self { corner: self.corner + step, ..self }
    }

    /// The map from pixels of a picture of `size` to world pixels.
    pub fn transform(&self, size: Vec2) -> Affine2 {
        Affine2::from_cols(self.across / size.x, self.down / size.y, self.corner.to_vec2())
    }

    pub fn bounds(&self) -> WorldRect {
        let corners = self.corners().map(|corner| WorldRect::around(corner, 0.0));
        corners.into_iter().fold(corners[0], WorldRect::union)
    }

    /// The part from `start` and of `size`, both as fractions of the picture.
    pub fn part(&self, start: Vec2, size: Vec2) -> Self {
        Self {
            corner: self.corner + Mat2::from_cols(self.across, self.down) * start,
            across: self.across * size.x,
            down: self.down * size.y,
        }
    }

    /// The picture's corners, clockwise from its top left.
    pub fn corners(&self) -> [WorldPoint; 4] {
        [Vec2::ZERO, self.across, self.across + self.down, self.down].map(|step| self.corner + step)
    }
}
