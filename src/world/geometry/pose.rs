//! Maps art that was painted in the flat view onto a plane of the scene.

use glam::{Vec2, Vec3};

use crate::model::atmosphere::Look;
use crate::model::map::cell::{Cell, ElevationRole, Stance, TileRef};
use crate::model::map::layer::Layer;
use crate::model::space::{CellPos, WorldPoint};
use crate::world::query::map_query::{MapQuery, Standing};
use crate::world::query::slope::{self, Axis};
use crate::world::view::camera::Orbit;

/// A plane of the scene, and how the flat view's art maps onto it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// A point of the flat view. `scene_anchor` is the scene point that it shows.
    pub anchor: WorldPoint,
    pub scene_anchor: Vec3,
    /// The step in the scene for one pixel of art to the right. `down` is the step for one pixel down.
    pub right: Vec3,
    pub down: Vec3,
    /// The fractions of the camera's yaw and pitch by which the plane turns about its anchor, in 3D.
    pub turn: [f32; 2],
}

impl Pose {
    /// The pose of art that lies level at `height`.
    pub fn level(anchor: WorldPoint, height: f32) -> Self {
        Self {
            anchor,
            scene_anchor: Vec3::new(anchor.x, height, anchor.y),
            right: Vec3::X,
            down: Vec3::Z,
            turn: [0.0; 2],
        }
    }

    /// The pose of art that stands on `foot`, facing south, on ground of height `base`.
    pub fn upright(foot: WorldPoint, base: f32) -> Self {
        Self { down: Vec3::NEG_Y, ..Self::level(foot, base) }
    }

    /// The pose of a layer's tile that does not stand.
    pub fn lying(query: &MapQuery, layer: &Layer, position: CellPos, cell: Cell) -> Self {
        let grid = query.map.settings.grid_of(layer);
        let corner = position.corner(grid);
        match query.role_of(layer, cell, position) {
            ElevationRole::Ground => Self::level(corner, 0.0),
            ElevationRole::Raised => {
                Self::level(corner, query.elevation(query.ground_cell(layer, position)) as f32)
            }
            ElevationRole::Ramp => Self::sloping(corner, grid, slope::ramp(query, layer, position)),
        }
    }

    /// The pose of art that lies on a ramp, in the cell whose top left is `corner`.
    pub fn sloping(corner: WorldPoint, grid: Vec2, ramp: slope::Ramp) -> Self {
        let mut pose = Self::level(corner, ramp.edges[0]);
        let rise = ramp.edges[1] - ramp.edges[0];
        match ramp.axis {
            Axis::X => pose.right.y = rise / grid.x,
            Axis::Y => pose.down.y = rise / grid.y,
        }
        pose
    }

    /// The pose of the top of a map cell, and the tile that shows there if the cell is raised.
    pub fn surface(query: &MapQuery, position: CellPos) -> (Self, Option<TileRef>) {
        Self::surface_of(query, position, Self::top_tile(query, position))
    }

    /// The tile that lies on top of a map cell, if the cell is raised.
    pub fn top_tile<'a>(query: &MapQuery<'a>, position: CellPos) -> Option<(&'a Layer, Cell)> {
        let elevation = query.elevation(position);
        let layers = query
            .stack(position)
            .rev()
            .take_while(|_| elevation != 0)
            .filter(|(nested, _)| nested.layer.grid.is_none());
        let mut cells = layers.map(|(nested, cell)| (nested.layer, cell));
        let is_top = |(layer, cell): &(&Layer, Cell)| {
            cell.tile().is_some()
                && query.stance(*cell) == Stance::Flat
                && query.role_of(layer, *cell, position) != ElevationRole::Ground
        };
        cells.find(is_top)
    }

    /// [`Self::surface`] for a cell whose top tile is known.
    pub fn surface_of(
        query: &MapQuery,
        position: CellPos,
        top: Option<(&Layer, Cell)>,
    ) -> (Self, Option<TileRef>) {
        let grid = query.map.settings.tile_size();
        let elevation = query.elevation(position);
        match top {
            Some((layer, cell)) => (Self::lying(query, layer, position, cell), cell.tile()),
            None if elevation != 0 && query.ground.get(position).ramp => {
                (Self::sloping(position.corner(grid), grid, slope::bare_ramp(query, position)), None)
            }
            None => (Self::level(position.corner(grid), elevation as f32), None),
        }
    }

    /// The pose of a standing tile that is not a roof, anchored at the middle of its body's foot line.
    pub fn facade(standing: &Standing, grid: Vec2) -> Self {
        let area = standing.cells.in_world(grid);
        Self::upright(WorldPoint::new(area.centre().x, area.max.y), standing.base)
    }

    /// The pose after it has turned and leant toward a camera.
    pub fn seen_from(&self, orbit: Orbit) -> Self {
        if self.turn == [0.0; 2] {
            return *self;
        }
        let (right, up) = orbit.billboard_axes(self.turn);
        Self { right, down: -up, turn: [0.0; 2], ..*self }
    }

    pub fn scene_point(&self, point: WorldPoint) -> Vec3 {
        self.scene_anchor + self.scene_step(point - self.anchor)
    }

    pub fn scene_step(&self, step: Vec2) -> Vec3 {
        self.right * step.x + self.down * step.y
    }
}

/// The fractions of the camera's yaw and pitch that a standing thing follows, if it is `width` cells wide.
///
/// In the lit look, things that keep to the grid are truly upright, and things that turn always face the camera.
pub fn turn(stance: Stance, width: u32, look: Look) -> [f32; 2] {
    let turns = stance == Stance::Prop || (stance == Stance::Structure && width == 1);
    match (look, turns) {
        (Look::Lit, true) => [1.0, CARD_LEAN],
        (Look::Lit, false) => [0.0, 0.0],
        (_, true) => [0.5, 0.8],
        (_, false) => [0.0, 0.8],
    }
}

/// The fractions of the camera's yaw and pitch that a character follows.
pub const CHARACTER_TURN: [f32; 2] = [1.0, 0.9];

/// The fraction of the camera's pitch that a card follows in the lit look.
pub const CARD_LEAN: f32 = 0.65;
