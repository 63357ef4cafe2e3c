//! Cuts out the parts of a map's neighbours that lie near it, and makes one map of them.

use std::collections::HashMap;

use glam::Vec2;

use super::Neighbour;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::collection::{MapItem, for_each_item_type};
use crate::model::items::item::{Item, Placed};
use crate::model::map::Map;
use crate::model::map::grid::{Grid, GridCell};
use crate::model::map::ground::Ground;
use crate::model::map::layer::{Layer, LayerKind, NestedLayer};
use crate::model::space::{CellPos, CellRect};
use crate::model::transform::GridTransform;

/// How far into a neighbour the border reaches, in cells.
const DEPTH: u32 = 96;
/// The border's layers and items have ids from here up, which is past any id that a file can hold.
const FIRST_ID: u64 = 1 << 62;

/// What lies round `own`, in its coordinates. The bounds cover `own` too.
pub fn round(own: &Map, neighbours: &[Neighbour]) -> Map {
    let inside = own.settings.cells();
    let mut border = Map::default();
    let mut parts = vec![inside];
    for neighbour in neighbours {
        let part = neighbour.cells().intersection(inside.grown(DEPTH));
        if !part.is_empty() {
            add_part(&mut border, neighbour, part, &parts);
            parts.push(part);
        }
    }
    // What a character carries stays with that character, and triggers work only on their own map.
    border.items.lights.retain(|_, light| light.carrier.is_none());
    border.items.zones.retain(|_, zone| zone.carrier.is_none());
    border.items.triggers.clear();
    border.items.objects.retain(|_, object| object.sprite.is_some() && !object.is_character());
    let bounds = parts.iter().fold(inside, |all, part| all.union(*part));
    border.settings.bounds = bounds.into();
    // The bounds can hold cells that belong to no map, and nobody may walk into those.
    let gaps = parts.iter().flat_map(|part| ring(*part));
    let gaps = gaps.filter(|at| bounds.contains(*at) && !parts.iter().any(|part| part.contains(*at)));
    border.ground.write(|draft| {
        gaps.for_each(|at| draft.set(at, Ground { collision: Some(true), ..Ground::default() }))
    });
    border
}

/// The cells just outside a rectangle.
fn ring(cells: CellRect) -> impl Iterator<Item = CellPos> {
    let outer = cells.grown(1);
    let (row, column) = (CellRect { height: 1, ..outer }, CellRect { width: 1, ..outer });
    let sides =
        [row, column, CellRect { y: outer.last().y, ..row }, CellRect { x: outer.last().x, ..column }];
    sides.into_iter().flat_map(CellRect::cells)
}

/// Adds the cells and items that a neighbour has in `part`, apart from those that are `taken` by another map.
fn add_part(border: &mut Map, Neighbour { map, origin, .. }: &Neighbour, part: CellRect, taken: &[CellRect]) {
    let size = map.settings.tile_size();
    let is_free = |at: CellPos| part.contains(at) && !taken.iter().any(|other| other.contains(at));
    let shift = GridTransform::shift(origin.x, origin.y, size);
    let source = part.in_world(size).moved(-origin.corner(size).to_vec2()).grown(-0.5);

    let mut layers = HashMap::new();
    let mut lowest = 0;
    for nested in map.settings.all_layers().into_iter().filter(is_shown) {
        let id = matching_layer(&mut border.settings.layers, &mut lowest, &nested);
        layers.insert(nested.layer.id, id);
        let grid = map.settings.grid_of(nested.layer);
        let target =
            |at| Some(shift.cell(at, grid)).filter(|to| is_free((to.corner(grid) + grid / 2.0).cell(size)));
        copy_cells(
            map.cells(nested.layer.id),
            source.cells(grid),
            border.tiles.entry(id).or_default(),
            target,
            |cell| cell,
        );
    }
    // Characters stay on their own map, so the neighbour's cells are none for them to wander to.
    let target = |at| Some(shift.cell(at, size)).filter(|to| is_free(*to));
    copy_cells(&map.ground, source.cells(size), &mut border.ground, target, |own| Ground {
        navigation: false,
        ..own
    });
    border.settings.animations.extend(map.settings.animations.iter().cloned());
    border.settings.light_groups.extend(map.settings.light_groups.iter().cloned());

    for_each_item_type!(T => for item in T::all(&map.items).values() {
        let mut item = item.clone();
        item.transform(&shift);
        let layer = item.layer().map(|own| layers.get(&own));
        if layer != Some(None) && is_free(item.centre().cell(size)) {
            let all = T::all_mut(&mut border.items);
            let id = Id(FIRST_ID + all.len() as u64);
            layer.flatten().into_iter().for_each(|layer| item.set_layer(*layer));
            item.set_identity(id, item.order());
            all.insert(id, item);
        }
    });
}

/// Whether a layer is drawn, and keeps its place on the map.
fn is_shown(nested: &NestedLayer) -> bool {
    nested.visible
        && nested.parallax == Vec2::ONE
        && matches!(nested.layer.kind, LayerKind::Tiles | LayerKind::Objects)
}

/// The first of the border's layers from `lowest` up that is drawn like a neighbour's layer, or else a new one. Neighbours
/// share layers in this way, and each keeps its own order.
fn matching_layer(layers: &mut Vec<Layer>, lowest: &mut usize, nested: &NestedLayer) -> Id {
    let Layer { kind, role, lit_only, grid, .. } = *nested.layer;
    let (tint, opacity) = (Rgb(nested.color.truncate().into()), nested.color.w);
    let like = |index: usize| Layer {
        id: Id(FIRST_ID + index as u64),
        kind,
        role,
        lit_only,
        grid,
        tint,
        opacity,
        offset: nested.offset.into(),
        ..Layer::default()
    };
    let index = (*lowest..layers.len()).find(|index| layers[*index] == like(*index)).unwrap_or(layers.len());
    layers.extend((index == layers.len()).then(|| like(index)));
    *lowest = index + 1;
    layers[index].id
}

fn copy_cells<T: GridCell>(
    from: &Grid<T>,
    cells: CellRect,
    to: &mut Grid<T>,
    target: impl Fn(CellPos) -> Option<CellPos>,
    convert: impl Fn(T) -> T,
) {
    to.write(|draft| {
        for (at, cell, rare) in from.rows_in(cells) {
            target(at).into_iter().for_each(|at| draft.copy(at, convert(cell), rare));
        }
    });
}
