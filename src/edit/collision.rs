//! Layers that other tools use to stand for collision.

use super::session::EditSession;
use crate::model::id::Id;
use crate::model::items::object::Shape;
use crate::model::map::Map;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::space::{CellPos, WorldRect};

const NAMES: [&str; 6] = ["collision", "collider", "collide", "obstacle", "blocked", "blocking"];

/// The map's cells that a layer has something in: values if it has any, or else tiles or shapes.
fn covered<'a>(map: &'a Map, layer: &'a Layer) -> impl Iterator<Item = CellPos> + 'a {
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
            .filter(move |at| object.is_touched(at.corner(size) + size / 2.0, 0.0))
    });
    painted.chain(drawn).filter(|at| map.settings.cells().contains(*at))
}

/// The layers whose names say that they are collision, and that have not been turned into it.
pub fn candidates(map: &Map) -> Vec<&Layer> {
    let named =
        map.settings.all_layers().into_iter().map(|nested| nested.layer).filter(|layer| is_named(layer));
    named
        .filter(|layer| covered(map, layer).next().is_some_and(|at| map.ground.get(at).collision.is_none()))
        .collect()
}

/// Blocks the cells that a layer covers, and gives how many. A layer of marker tiles is then hidden.
pub fn convert(map: &mut Map, id: Id) -> usize {
    let cells: std::collections::BTreeSet<CellPos> =
        map.settings.layer(id).into_iter().flat_map(|nested| covered(map, nested.layer)).collect();
    map.ground
        .write(|draft| cells.iter().for_each(|at| draft.update(*at, |ground| ground.collision = Some(true))));
    let is_markers = map.cells(id).rare_cells().next().is_none();
    map.settings
        .layer_mut(id)
        .into_iter()
        .filter(|layer| is_markers && is_named(layer) && layer.kind == LayerKind::Tiles)
        .for_each(|layer| layer.visible = false);
    cells.len()
}

fn is_named(layer: &Layer) -> bool {
    NAMES.iter().any(|word| layer.name.to_lowercase().contains(word))
}

/// The same, as a step.
pub fn turn_into_collision(session: &mut EditSession, id: Id) {
    let mut count = 0;
    session.change_map("Turn into collision", |map| count = convert(map, id));
    session.workspace.finish();
    session.news = Some(format!("{count} cells are blocked. Shift+C shows them"));
}
