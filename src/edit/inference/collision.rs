//! Recognises the layers that other editors use to mark collision.

use crate::model::items::object::Shape;
use crate::model::map::Map;
use crate::model::map::layer::Layer;
use crate::model::space::{CellPos, WorldRect};

const NAMES: [&str; 6] = ["collision", "collider", "collide", "obstacle", "blocked", "blocking"];

/// The map cells that a layer covers with its shapes and its cell values, or its tiles if it has no values.
pub fn covered_cells<'a>(map: &'a Map, layer: &'a Layer) -> impl Iterator<Item = CellPos> + 'a {
    let (cells, size, grid) = (map.cells(layer.id), map.settings.tile_size(), map.settings.grid_of(layer));
    let has_values = cells.rare_cells().any(|(_, rare)| rare.value.is_some());
    let filled = cells.contents().filter(move |(_, cell, rare)| {
        if has_values { rare.is_some_and(|rare| rare.value.is_some()) } else { cell.tile().is_some() }
    });
    let painted = filled
        .flat_map(move |(at, ..)| WorldRect::new(at.corner(grid), grid).grown(-0.5).cells(size).cells());
    let shapes =
        map.items.objects.values().filter(|object| {
            object.layer == layer.id && !matches!(object.shape, Shape::Point | Shape::Polyline)
        });
    let drawn = shapes.flat_map(move |object| {
        object
            .bounds()
            .cells(size)
            .intersection(map.settings.cells())
            .cells()
            .filter(move |at| object.hit_test(at.corner(size) + size / 2.0, 0.0))
    });
    painted.chain(drawn).filter(|at| map.settings.cells().contains(*at))
}

/// The layers that have a collision-like name and have not been converted to collision yet.
pub fn candidates(map: &Map) -> Vec<&Layer> {
    let named = map
        .settings
        .all_layers()
        .into_iter()
        .map(|nested| nested.layer)
        .filter(|layer| has_collision_name(layer));
    named
        .filter(|layer| {
            covered_cells(map, layer).next().is_some_and(|at| map.ground.get(at).collision.is_none())
        })
        .collect()
}

pub fn has_collision_name(layer: &Layer) -> bool {
    NAMES.iter().any(|word| layer.name.to_lowercase().contains(word))
}
