//! A map in which every cell says all that it is, since Rift's inherit nothing.

use std::collections::HashMap;

use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::model::art::tileset::Frame;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::items::collection::MapItems;
use crate::model::items::item::next_order;
use crate::model::items::light::Light;
use crate::model::items::structure::Structure;
use crate::model::map::cell::{Cell, Stance, TileRef};
use crate::model::map::layer::{self, Layer, LayerKind};
use crate::model::map::{Map, MapAnimation};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};
use crate::world::query::map_query::MapQuery;
use crate::world::query::slope::{self, Axis};
use crate::world::simulation::walk_surface::{self, STEP_LIMIT, WalkSurface};

/// What is made here has ids from this one on, past any that the editor or an import gives.
const MADE: u64 = 1 << 50;

pub fn resolved(project: &Project, map: &Map, bundle: &mut Bundle) -> Map {
    let (query, mut new, mut animations) = (MapQuery::new(project, map), map.clone(), HashMap::new());
    for nested in progress::each("Working out what cells inherit", query.layers()) {
        if nested.visible && nested.layer.kind == LayerKind::Tiles {
            cells(&query, nested.layer, &mut animations, &mut new);
        }
        if !nested.visible && nested.layer.kind != LayerKind::Group {
            bundle.note(format!("layer \"{}\" is hidden, and is left out", nested.layer.name));
        }
    }
    new.settings.layers.retain(|layer| layer.visible);
    layer::for_each_mut(&mut new.settings.layers, &mut |layer| layer.layers.retain(|inner| inner.visible));
    collision(&query, &mut new, bundle);
    list_losses(project, (map, &new), bundle);
    new
}

/// Rift's frames all last as long, so longer ones are repeated.
fn evenly(tile: TileRef, frames: &[Frame], id: Id) -> MapAnimation {
    const MOST_FRAMES: u32 = 256;
    let lengths = frames.iter().map(|frame| (frame.seconds.clamp(0.0, 3600.0) * 1000.0).round() as u32);
    let common = |mut a: u32, mut b: u32| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    };
    let step = lengths
        .clone()
        .fold(0, common)
        .max(lengths.clone().fold(0_u32, u32::saturating_add) / MOST_FRAMES)
        .max(1);
    let shown = frames.iter().zip(lengths).flat_map(|(frame, length)| {
        std::iter::repeat_n(
            TileRef::new(tile.tileset, frame.column, frame.row),
            (length / step).max(1) as usize,
        )
    });
    MapAnimation { id, frames: shown.collect(), seconds: step as f32 / 1000.0, ..MapAnimation::default() }
}

fn cells(query: &MapQuery, layer: &Layer, animations: &mut HashMap<TileRef, Id>, new: &mut Map) {
    let Map { tiles, items: MapItems { lights, structures, .. }, settings, .. } = new;
    let (mut bodies, grid) = (HashMap::new(), query.map.settings.grid_of(layer));
    tiles.entry(layer.id).or_default().write(|draft| {
        for (at, cell, rare) in query.map.cells(layer.id).contents() {
            let (Some(tile), mut rare) = (cell.tile(), rare.cloned().unwrap_or_default()) else { continue };
            let standing = query.standing(layer, at, cell);
            let mut stance = standing.map(|standing| standing.stance);
            // In Rift only a structure stands on a row that is not its own.
            if let Some(standing) = standing.filter(|standing| {
                standing.cells.area() > 1 && (standing.body.is_some() || standing.structure.is_some())
            }) {
                let made = || {
                    let (id, area) = (Id(MADE + structures.len() as u64), standing.cells.in_world(grid));
                    let name = standing.body.map(|(_, body)| body.name.clone()).unwrap_or_default();
                    let order = next_order(structures);
                    structures.insert(
                        id,
                        Structure {
                            id,
                            order,
                            name,
                            left_anchor: [area.min.x, area.max.y],
                            right_anchor: [area.max.x, area.max.y],
                            ..Structure::default()
                        },
                    );
                    id
                };
                rare.structure = Some(standing.structure.map_or_else(
                    || {
                        *bodies
                            .entry((standing.body.map(|(key, _)| key), standing.cells.first()))
                            .or_insert_with(made)
                    },
                    |own| own.id,
                ));
                stance = Some(Stance::Structure);
            }
            if let Some(light) = query.light_of(layer, at, cell, standing.as_ref()) {
                let id = Id(MADE + lights.len() as u64);
                lights.insert(id, Light { id, order: i64::MAX, ..light });
            }
            if let Some(own) =
                query.inherited(cell).tile.filter(|own| !own.animation.is_empty() && rare.animation.is_none())
            {
                rare.animation = Some(*animations.entry(tile).or_insert_with(|| {
                    settings
                        .animations
                        .push_mut(evenly(tile, &own.animation, Id(MADE + settings.animations.len() as u64)))
                        .id
                }));
            }
            let cell: Cell = cell
                .with_stance(stance)
                .with_y_sort_plus(cell.y_sort_plus().or(Some(standing.is_some())))
                .with_role(Some(query.role_of(layer, cell, at)));
            draft.put(at, cell, rare);
        }
    });
}

/// Rift's walker goes under all elevation, and only collision at height 0 stops it. So a solid cell that is blocked
/// anyway comes down to there, and any other gets a fence of blocked cells wherever it cannot be climbed.
fn collision(query: &MapQuery, new: &mut Map, bundle: &mut Bundle) {
    let (map, size) = (query.map, query.map.settings.tile_size());
    let mut chunks: Vec<CellRect> = map.ground.chunks().map(|(position, _)| position.cells()).collect();
    for nested in query.layers() {
        chunks.extend(map.cells(nested.layer.id).chunks().map(|(position, _)| {
            position.cells().in_world(map.settings.grid_of(nested.layer)).grown(-0.5).cells(size)
        }));
    }
    chunks.sort_by_key(|cells| (cells.first(), cells.last()));
    chunks.dedup();
    let is_blocked = |at: CellPos| walk_surface::blocks(query, at, WalkSurface::on_top_of(query, at), at);
    new.ground.write(|draft| {
for at in progress::each("Working out collision", chunks).flat_map(|cells| cells.intersection(map.settings.cells()).cells()) {
let (own, blocked) = (map.ground.get(at), is_blocked(at));
if blocked { draft.update(at, |ground| ground.collision = Some(true)); }
if own.deck && walk_surface::blocks(query, at, WalkSurface::Ground, at) { bundle.note("in Rift nothing under a deck stops a walker"); }
let is_open = |beside: &CellPos| own.elevation != 0 && !own.deck && map.settings.cells().contains(*beside) && if query.elevation(*beside) == 0 { !is_blocked(*beside) } else { map.ground.get(*beside).deck };
for beside in at.neighbours().into_iter().filter(is_open) {
let is_climbed = own.elevation.unsigned_abs() <= STEP_LIMIT && slope::axis(query, at) == Some(if beside.y == at.y { Axis::X } else { Axis::Y });
if blocked { draft.update(at, |ground| ground.elevation = 0); }
else if query.elevation(beside) != 0 { bundle.note("where a deck meets solid ground, Rift's walker can go on beneath both. End the deck with decks"); }
else if !is_climbed {
draft.update(beside, |ground| ground.collision = Some(true));
bundle.note("Rift has only decks, so the cells round solid elevation are blocked to keep its walker out");
}
}
}
});
}

fn list_losses(project: &Project, (map, new): (&Map, &Map), bundle: &mut Bundle) {
    let (layers, settings) = (map.settings.all_layers(), &map.settings);
    let is_plain = |light: &Light| {
        Light {
            id: light.id,
            order: light.order,
            name: light.name.clone(),
            x: light.x,
            y: light.y,
            color: light.color,
            radius: light.radius,
            schedule: light.schedule.clone(),
            ..Light::default()
        } == *light
    };
    let has_properties = !settings.properties.is_empty()
        || layers.iter().any(|nested| !nested.layer.properties.is_empty())
        || map.items.objects.values().any(|object| !object.properties.is_empty());
    for (is_lost, what) in [
        (
            project.atmosphere_of(map).look != Look::Classic,
            "the lit look or the atmosphere: it has no shadows, and its own sky",
        ),
        (
            settings.start != Default::default() || settings.indoors,
            "a starting hour, weather or view, or that a map is indoors",
        ),
        (!new.items.lights.values().all(is_plain), "a light's height, intensity, shape or flicker"),
        (
            map.items.objects.values().any(|object| !object.is_character() && object.sprite.is_none()),
            "doors, or any objects but characters and sprites",
        ),
        (has_properties, "custom properties"),
        (layers.iter().any(|nested| nested.parallax != glam::Vec2::ONE), "parallax"),
        (
            map.tiles.values().any(|cells| cells.rare_cells().any(|(_, rare)| rare.value.is_some())),
            "cells' values",
        ),
        (map.ground.cells().any(|(_, ground)| ground.snow != 0), "painted snow"),
        (
            project.tilesets.values().any(|own| {
                own.surfaces != Default::default()
                    || own.tiles.iter().any(|tile| tile.material != Default::default())
            }),
            "materials, or normal and emissive images",
        ),
    ] {
        if is_lost {
            bundle.note(format!("Rift cannot show {what}"));
        }
    }
}
