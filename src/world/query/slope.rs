//! The direction in which a raised cell slopes, and the heights of a ramp's ends.

use super::map_query::MapQuery;
use crate::model::map::cell::ElevationRole;
use crate::model::map::layer::Layer;
use crate::model::space::CellPos;

/// How many cells away an elevation can still change a cell's axis.
pub const AXIS_REACH: i32 = 8;

/// The axis that a ramp slopes along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    /// A step of one cell along the axis, east or south.
    pub fn step(self) -> (i32, i32) {
        match self {
            Self::X => (1, 0),
            Self::Y => (0, 1),
        }
    }
}

/// The axis of a cell that has elevation: the steeper direction, or in a tie the longer line of raised cells.
pub fn axis(query: &MapQuery, cell: CellPos) -> Option<Axis> {
    let at = |east: i32, south: i32| query.elevation(cell.offset(east, south));
    if at(0, 0) == 0 {
        return None;
    }
    // Beside a wide, high ramp the drop is steeper than the climb, so the climb is looked for first.
    if query.ground.get(cell).ramp {
        let climbs = |east: i32, south: i32| {
            let (before, after) = (at(-east, -south), at(east, south));
            before.min(after) < at(0, 0) && at(0, 0) < before.max(after)
        };
        if climbs(1, 0) != climbs(0, 1) {
            return Some(if climbs(1, 0) { Axis::X } else { Axis::Y });
        }
    }
    let length =
        |east: i32, south: i32| (1..=AXIS_REACH).take_while(|step| at(east * step, south * step) > 0).count();
    let steepness = at(1, 0).abs_diff(at(-1, 0)).cmp(&at(0, -1).abs_diff(at(0, 1)));
    let along_x = steepness.then_with(|| (length(1, 0) + length(-1, 0)).cmp(&(length(0, 1) + length(0, -1))));
    Some(if along_x.is_ge() { Axis::X } else { Axis::Y })
}

/// A sloping cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    pub axis: Axis,
    /// The heights of the west and east edges, or of the north and south edges.
    pub edges: [f32; 2],
}

/// The slope of a layer's cell, from its neighbours' roles on that layer.
pub fn ramp(query: &MapQuery, layer: &Layer, cell: CellPos) -> Ramp {
    let elevation = |cell| query.elevation(query.ground_cell(layer, cell));
    let axis = axis(query, query.ground_cell(layer, cell)).unwrap_or(Axis::X);
    let inside = query.map.settings.cells_of(layer);
    let role = |cell| if inside.contains(cell) { query.role(layer, cell) } else { ElevationRole::Ground };
    between(axis, cell, |cell| (role(cell), elevation(cell)))
}

/// The slope of a cell of the map where no tile is painted yet.
pub fn bare_ramp(query: &MapQuery, cell: CellPos) -> Ramp {
    let role = |cell| if query.ground.get(cell).ramp { ElevationRole::Ramp } else { ElevationRole::Raised };
    between(axis(query, cell).unwrap_or(Axis::X), cell, |cell| (role(cell), query.elevation(cell)))
}

fn between(axis: Axis, cell: CellPos, look_up: impl Fn(CellPos) -> (ElevationRole, i32)) -> Ramp {
    let (east, south) = axis.step();
    let edges = [-1, 1].map(|side| match look_up(cell.offset(east * side, south * side)) {
        (ElevationRole::Ground, _) => 0.0,
        (ElevationRole::Raised, elevation) => elevation as f32,
        (ElevationRole::Ramp, elevation) => (elevation as f32 + look_up(cell).1 as f32) / 2.0,
    });
    Ramp { axis, edges }
}
