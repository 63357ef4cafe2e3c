//! Where a character can go: stepping up, down and under, and what is in the way.

use glam::{IVec2, Vec2};

use crate::model::art::tileset::Material;
use crate::model::map::cell::{Cell, ElevationRole, Stance};
use crate::model::map::ground::Edge;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::space::CellPos;
use crate::model::space::WorldRect;
use crate::world::query::map_query::MapQuery;
use crate::world::query::map_query::Standing;
use crate::world::query::slope::{self, Axis};
use crate::world::shape::placement;

/// The most that a character steps up or down, in pixels.
pub const STEP_LIMIT: u32 = 8;
/// A prop's tile stops walkers if this fraction of it is solid. A trunk then does, and the air beside it does not.
const TRUNK_SHARE: f32 = 0.15;

/// What a character is standing on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum WalkSurface {
    /// The ground at height 0, which continues under every deck.
    Ground,
    /// The top of the character's cell, at this height.
    Elevated(i32),
}

impl WalkSurface {
    pub fn height(self) -> i32 {
        match self {
            Self::Ground => 0,
            Self::Elevated(height) => height,
        }
    }

    /// The highest place to stand in a cell.
    pub fn on_top_of(query: &MapQuery, cell: CellPos) -> Self {
        match query.elevation(cell) {
            0 => Self::Ground,
            height => Self::Elevated(height),
        }
    }

    /// The lowest place to stand in a cell.
    pub fn lowest_in(query: &MapQuery, cell: CellPos) -> Self {
        if query.map.ground.get(cell).deck { Self::Ground } else { Self::on_top_of(query, cell) }
    }
}

fn is_deck(query: &MapQuery, cell: CellPos) -> bool {
    query.elevation(cell) != 0 && query.map.ground.get(cell).deck
}

/// Whether a cell is a ramp whose art is steps. Those can be climbed however steep they are.
pub fn is_stairs(query: &MapQuery, cell: CellPos) -> bool {
    let has_steps = |(_, own)| query.inherited(own).tile.is_some_and(|tile| tile.steps > 0);
    query.map.ground.get(cell).ramp && !is_deck(query, cell) && query.stack(cell).any(has_steps)
}

/// Whether either of two neighbouring cells blocks the edge between them. `step` leads from `cell` to the other. A
/// deck's edges do not stop a character who walks under it.
pub fn is_edge_blocked(query: &MapQuery, cell: CellPos, step: IVec2, surface: WalkSurface) -> bool {
    let blocks = |cell, step| {
        Edge::toward(step).is_some_and(|edge| edge.is_blocked(query.map.ground.get(cell)))
            && !(surface == WalkSurface::Ground && is_deck(query, cell))
    };
    blocks(cell, step) || blocks(cell.offset(step.x, step.y), -step)
}

/// What a character stands on after moving to another cell. Returns `None` if the move is refused, because nobody
/// falls.
pub fn step(query: &MapQuery, from: CellPos, to: CellPos, surface: WalkSurface) -> Option<WalkSurface> {
    if is_edge_blocked(query, from, IVec2::new(to.x - from.x, to.y - from.y), surface) {
        return None;
    }
    let height = surface.height();
    let target = query.elevation(to);
    let within_step = |level: i32| level.abs_diff(height) <= STEP_LIMIT;
    let along_axis_of = |cell| match slope::axis(query, cell) {
        Some(Axis::X) => from.y == to.y,
        Some(Axis::Y) => from.x == to.x,
        None => false,
    };
    let top = WalkSurface::on_top_of(query, to);
    match (surface, is_deck(query, to)) {
        (WalkSurface::Ground, true) => {
            let climbs = query.elevation(from) == 0 && within_step(target) && along_axis_of(to);
            Some(if climbs { top } else { WalkSurface::Ground })
        }
        (WalkSurface::Elevated(_), true) if within_step(target) => Some(top),
        (WalkSurface::Elevated(_), true) => {
            (!is_deck(query, from) && within_step(0)).then_some(WalkSurface::Ground)
        }
        (WalkSurface::Elevated(_), false) if target == 0 && is_deck(query, from) => {
            (within_step(0) && along_axis_of(from)).then_some(top)
        }
        (_, false) => {
            let climbs = |cell| is_stairs(query, cell) && along_axis_of(cell);
            (within_step(target) || climbs(from) || climbs(to)).then_some(top)
        }
    }
}

/// Whether a cell stops a character who stands in `from`.
pub fn blocks(query: &MapQuery, from: CellPos, surface: WalkSurface, cell: CellPos) -> bool {
    if !query.map.settings.cells().contains(cell) {
        return true;
    }
    let ground = query.map.ground.get(cell);
    let on_deck = surface != WalkSurface::Ground && is_deck(query, from);
    let out_of_reach = ground.elevation.abs_diff(surface.height()) > STEP_LIMIT;
    if is_deck(query, cell) {
        // The cell's own collision applies on the deck. The cell's tiles stop whoever is at their level.
        return match ground.collision {
            Some(solid) if surface == WalkSurface::Elevated(ground.elevation) || !solid => solid,
            _ => {
                tiles_block(query, cell, |role| {
                    (role == ElevationRole::Ground) == (surface == WalkSurface::Ground)
                }) || query
                    .prop_on(cell)
                    .is_some_and(|[ground, _]| (ground == 0.0) == (surface == WalkSurface::Ground))
            }
        };
    }
    if on_deck && ground.elevation == 0 {
        // The cell is below the deck, so it does not block. `step` decides whether the character may step down.
        return false;
    }
    (out_of_reach && !is_stairs(query, from) && !is_stairs(query, cell)) || is_solid(query, cell)
}

/// Whether a cell has collision, of its own, from any of its tiles or from a prop.
pub fn is_solid(query: &MapQuery, cell: CellPos) -> bool {
    *query.solid_cells.borrow_mut().entry(cell).or_insert_with(|| {
        query
            .map
            .ground
            .get(cell)
            .collision
            .unwrap_or_else(|| tiles_block(query, cell, |_| true) || query.prop_on(cell).is_some())
    })
}

fn tiles_block(query: &MapQuery, position: CellPos, at_level: impl Fn(ElevationRole) -> bool) -> bool {
    let settings = &query.map.settings;
    let middle = position.corner(settings.tile_size()) + settings.tile_size() / 2.0;
    query
        .layers()
        .iter()
        .filter(|nested| nested.layer.kind == LayerKind::Tiles && nested.parallax == Vec2::ONE)
        .any(|nested| {
            let layer = nested.layer;
            let position = (middle + -nested.offset).cell(settings.grid_of(layer));
            let cell = query.map.cells(layer.id).get(position);
            // The upper panes of a tall window are over ground that can be walked on.
            let is_at_foot =
                || query.standing(layer, position, cell).is_none_or(|own| own.rows_above_foot(position) == 0);
            let solid = query
                .inherited(cell)
                .tile
                .is_some_and(|tile| tile.collision || (tile.material == Material::Glass && is_at_foot()))
                || is_footprint(query, layer, position, cell);
            solid && at_level(query.role_of(layer, cell, position))
        })
}

/// Whether a tile is over the ground that its solid body, or its structure, stands on.
fn is_footprint(query: &MapQuery, layer: &Layer, position: CellPos, cell: Cell) -> bool {
    let Some(standing) = cell.tile().and_then(|_| query.standing(layer, position, cell)) else {
        return false;
    };
    if standing.body.is_some_and(|(_, body)| !body.solid) {
        return false;
    }
    if let Some(is_blocked) = is_under_parts(query, layer, position, cell, &standing) {
        return is_blocked;
    }
    let Some(depth) =
        standing.body.map(|(_, body)| body.depth).or(standing.structure.map(|structure| structure.depth))
    else {
        return false;
    };
    let behind_foot = standing.rows_above_foot(position) as f32 * query.map.settings.grid_of(layer).y;
    let opaque_fraction = || {
        cell.tile().and_then(|tile| query.project.cutout(tile)).map_or(1.0, |cutout| cutout.opaque_fraction())
    };
    behind_foot < depth.max(1.0) && (standing.stance != Stance::Prop || opaque_fraction() >= TRUNK_SHARE)
}

/// Whether a cell is under the parts of the thing that is painted in it. Returns `None` if that has no sound parts.
fn is_under_parts(
    query: &MapQuery,
    layer: &Layer,
    position: CellPos,
    cell: Cell,
    standing: &Standing,
) -> Option<bool> {
    /// A part blocks a cell that it reaches into by this fraction of the cell's size, or by half its own.
    const LEAST_SHARE: f32 = 0.3;
    let grid = query.map.settings.grid_of(layer);
    let area = standing.cells.in_world(grid);
    let size = standing
        .body
        .map_or(area.size().as_uvec2().into(), |((tileset, _), body)| query.project.body_size(tileset, body));
    let parts = standing.parts().filter(|parts| parts.fault(size).is_none())?;
    let mut corner = position.corner(grid) - area.corners()[3];
    if standing.is_mirrored(cell) {
        corner.x = size[0] as f32 - corner.x - grid.x;
    }
    let own = WorldRect::new(corner.into(), grid);
    let mut footprints =
        placement::place(&parts.list, size[1]).into_iter().filter_map(|solid| solid.footprint());
    Some(footprints.any(|mut footprint| {
        footprint.min.y = footprint.min.y.min(footprint.max.y - 1.0);
        own.intersection(footprint).size().cmpge((grid * LEAST_SHARE).min(footprint.size() / 2.0)).all()
    }))
}
