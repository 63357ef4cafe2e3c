//! Whether a straight line between two scene points is clear. It is judged cell by cell.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::walk_surface;
use crate::model::art::tileset::Material;
use crate::model::space::{CellPos, WorldPoint};
use crate::world::query::map_query::MapQuery;

/// A deck hides what is up to this many pixels below its top.
const DECK_THICKNESS: f32 = 4.0;

pub fn is_clear(query: &MapQuery, from: Vec3, to: Vec3) -> bool {
    let size = query.map.settings.tile_size();
    // Feet that stand squarely in a cell are on its south edge.
    let [start, end] = [from, to].map(|point| (point.xz() - Vec2::Y) / size);
    let [first, last] = [start, end].map(|point| WorldPoint::from(point).cell(Vec2::ONE));
    let bounds = query.map.settings.cells();
    if !(from.is_finite() && to.is_finite() && bounds.contains(first) && bounds.contains(last)) {
        return false;
    }
    let (way, mut cell, mut entered) = (end - start, first, 0.0);
    loop {
        let far_side = Vec2::new(cell.x as f32, cell.y as f32) + Vec2::from(way.cmpgt(Vec2::ZERO));
        let exits = Vec2::select(way.cmpeq(Vec2::ZERO), Vec2::INFINITY, (far_side - start) / way);
        let left = exits.min_element().min(1.0);
        let [a, b] = [entered, left].map(|share| from.y + (to.y - from.y) * share);
        if hides(query, cell, [a.min(b), a.max(b)], cell == first || cell == last) {
            return false;
        }
        if left >= 1.0 || cell == last {
            return true;
        }
        cell = if exits.x < exits.y {
            cell.offset(way.x.signum() as i32, 0)
        } else {
            cell.offset(0, way.y.signum() as i32)
        };
        entered = left;
    }
}

/// Whether a cell stops a line that crosses it between two heights. What stands at the line's own ends does not.
fn hides(query: &MapQuery, cell: CellPos, [low, high]: [f32; 2], is_end: bool) -> bool {
    let ground = query.elevation(cell) as f32;
    if query.map.ground.get(cell).deck && ground != 0.0 {
        return low < ground && high > ground - DECK_THICKNESS;
    }
    let tall_enough = || {
        query.stack(cell).any(|(nested, own)| {
            let is_glass = query.inherited(own).tile.is_some_and(|tile| tile.material == Material::Glass);
            let grid = query.map.settings.grid_of(nested.layer);
            !is_glass
                && query
                    .standing(nested.layer, cell, own)
                    .is_some_and(|standing| low < ground + standing.cells.height as f32 * grid.y)
        })
    };
    !is_end
        && (low < ground
            || query.prop_on(cell).is_some_and(|[_, top]| low < top)
            || (walk_surface::is_solid(query, cell) && tall_enough()))
}
