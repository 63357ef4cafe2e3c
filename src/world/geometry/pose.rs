//! Where painted art is in the scene.

use glam::{Vec2, Vec3};

use super::sprite_registry::SpriteRegistry;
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
    /// A point of the flat view, and the scene point that it shows.
    pub anchor: WorldPoint,
    pub scene_anchor: Vec3,
    /// The step in the scene for one px of art to the right, and one px down.
    pub right: Vec3,
    pub down: Vec3,
    /// The shares of the camera's yaw and pitch that it follows about its anchor, in 3D.
    pub turn: [f32; 2],
}

impl Pose {
    /// Art that lies level at a height.
    pub fn level(anchor: WorldPoint, height: f32) -> Self {
        Self {
            anchor,
            scene_anchor: Vec3::new(anchor.x, height, anchor.y),
            right: Vec3::X,
            down: Vec3::Z,
            turn: [0.0; 2],
        }
    }

    /// Art that stands on `foot`, facing south, on ground of height `base`.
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

    /// Art that lies on a ramp, in the cell whose top left is `corner`.
    pub fn sloping(corner: WorldPoint, grid: Vec2, ramp: slope::Ramp) -> Self {
        let mut pose = Self::level(corner, ramp.edges[0]);
        let rise = ramp.edges[1] - ramp.edges[0];
        match ramp.axis {
            Axis::X => pose.right.y = rise / grid.x,
            Axis::Y => pose.down.y = rise / grid.y,
        }
        pose
    }

    /// The top of a cell of the map, and the tile that shows there if it is raised.
    pub fn surface(query: &MapQuery, position: CellPos) -> (Self, Option<TileRef>) {
        Self::surface_of(query, position, Self::top_tile(query, position))
    }

    /// The tile that lies on top of a cell of the map, if that is raised.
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
        let (grid, elevation) = (query.map.settings.tile_size(), query.elevation(position));
        match top {
            Some((layer, cell)) => (Self::lying(query, layer, position, cell), cell.tile()),
            None if elevation != 0 && query.ground.get(position).ramp => {
                (Self::sloping(position.corner(grid), grid, slope::bare_ramp(query, position)), None)
            }
            None => (Self::level(position.corner(grid), elevation as f32), None),
        }
    }

    /// The pose of a standing tile that is no roof, anchored at the middle of its body's foot line.
    pub fn facade(standing: &Standing, grid: Vec2) -> Self {
        let area = standing.cells.in_world(grid);
        Self::upright(WorldPoint::new(area.centre().x, area.max.y), standing.base)
    }

    /// The pose of any of a layer's tiles in a look.
    pub fn of_tile(
        query: &MapQuery,
        registry: &mut SpriteRegistry,
        layer: &Layer,
        (at, cell): (CellPos, Cell),
        standing: Option<&Standing>,
        look: Look,
    ) -> Self {
        let Some(standing) = standing else { return Self::lying(query, layer, at, cell) };
        let facade = Self::facade(standing, query.map.settings.grid_of(layer));
        match registry.shell(query, layer, standing).filter(|_| look == Look::Lit) {
            Some(shell) if standing.rows_above_foot(at) >= shell.facade_rows.into() => shell.roof(&facade),
            Some(shell) => shell.front(&facade),
            // A railing climbs with its ramp.
            None if look == Look::Lit
                && standing.stance == Stance::Wall
                && standing.cells.area() == 1
                && query.role_of(layer, cell, at) == ElevationRole::Ramp =>
            {
                let slope = Self::lying(query, layer, at, cell);
                Self { scene_anchor: slope.scene_point(facade.anchor), right: slope.right, ..facade }
            }
            None => Self { turn: turn(standing.stance, standing.cells.width, look), ..facade },
        }
    }

    /// The pose after it has turned and leant toward a camera.
    pub fn seen_from(&self, orbit: Orbit) -> Self {
        if self.turn == [0.0; 2] {
            return *self;
        }
        let (right, up) = orbit.card(self.turn);
        Self { right, down: -up, turn: [0.0; 2], ..*self }
    }

    pub fn scene_point(&self, point: WorldPoint) -> Vec3 {
        self.scene_anchor + self.scene_step(point - self.anchor)
    }

    pub fn scene_step(&self, step: Vec2) -> Vec3 {
        self.right * step.x + self.down * step.y
    }
}

/// The shares of the camera's yaw and pitch that a standing thing of some width in cells follows.
///
/// In the lit look what keeps to the grid is truly upright, and what turns always faces the camera.
pub fn turn(stance: Stance, width: u32, look: Look) -> [f32; 2] {
    let turns = stance == Stance::Prop || (stance == Stance::Structure && width == 1);
    match (look, turns) {
        (Look::Lit, true) => [1.0, 0.65],
        (Look::Lit, false) => [0.0, 0.0],
        (_, true) => [0.5, 0.8],
        (_, false) => [0.0, 0.8],
    }
}

/// The same for a character.
pub const CHARACTER_TURN: [f32; 2] = [1.0, 0.9];
