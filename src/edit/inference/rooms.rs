//! Measures a map's rooms.

use std::collections::BTreeMap;

use crate::model::map::cell::Stance;
use crate::world::query::map_query::MapQuery;

/// The height that most of a map's standing walls have, in pixels. With none, it is three cells.
pub fn wall_height(query: &MapQuery) -> f32 {
    /// A map of any size is judged by this many tiles.
    const SAMPLE: usize = 20_000;
    let mut counts = BTreeMap::<u32, usize>::new();
    for layer in query.layers().iter().map(|nested| nested.layer).filter(|layer| layer.grid.is_none()) {
        let standing = query
            .map
            .cells(layer.id)
            .cells()
            .take(SAMPLE)
            .filter_map(|(at, cell)| cell.tile().and(query.standing(layer, at, cell)));
        let walls = standing.filter(|standing| standing.stance != Stance::Prop && standing.cells.height > 1);
        walls.for_each(|wall| *counts.entry(wall.cells.height).or_default() += 1);
    }
    let rows = counts.into_iter().max_by_key(|(_, count)| *count).map_or(3, |(rows, _)| rows);
    (rows * query.map.settings.tile_height).min(crate::model::limits::SHAPE_SIDE) as f32
}
