//! Finds the shortest walk between two cells, by the rules that walkers obey.

use super::walk_surface::{self, WalkSurface};
use crate::model::space::CellPos;
use crate::world::query::map_query::MapQuery;

/// A search gives up after this many places, so that an unreachable goal on a huge map is refused quickly.
const MOST_PLACES: u32 = 1 << 16;

/// A cell, and what is stood on there. A cell with a deck is two places.
pub type Place = (CellPos, WalkSurface);

/// The places after `start`, up to `goal`. Each is north, east, south or west of the last.
pub fn find(query: &MapQuery, start: Place, goal: Place) -> Option<Vec<Place>> {
    let mut visited = 0;
    let onward = |&(from, surface): &Place| {
        visited += 1;
        let steps = from.neighbours().into_iter().take(if visited > MOST_PLACES { 0 } else { 4 });
        steps.filter_map(move |to| {
            let next = walk_surface::step(query, from, to, surface)?;
            let is_open =
                !walk_surface::blocks(query, from, surface, to) && !walk_surface::blocks(query, to, next, to);
            is_open.then_some(((to, next), 1))
        })
    };
    let distance = |(cell, _): &Place| cell.x.abs_diff(goal.0.x) + cell.y.abs_diff(goal.0.y);
    if walk_surface::blocks(query, goal.0, goal.1, goal.0) {
        return None;
    }
    let (mut places, _) =
        pathfinding::directed::astar::astar(&start, onward, distance, |place| *place == goal)?;
    places.remove(0);
    Some(places)
}
