//! Prepares a map for Rift, whose cells inherit nothing, by writing every inherited value into the cells.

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
use crate::model::map::grid::Draft;
use crate::model::map::ground::Ground;
use crate::model::map::layer::{self, Layer, LayerKind};
use crate::model::map::{Map, MapAnimation};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};
use crate::world::lighting::tile_lights::Replaced;
use crate::world::query::map_query::MapQuery;
use crate::world::query::slope::{self, Axis};
use crate::world::simulation::walk_surface::{self, STEP_LIMIT, WalkSurface};

/// The first id of the items and animations that are generated here, above any that the editor or an import
/// gives.
const FIRST_GENERATED_ID: u64 = 1 << 50;

/// A copy of a map with its inherited values written out and its hidden layers removed.
pub fn resolve_for_rift(project: &Project, map: &Map, bundle: &mut Bundle) -> Map {
    let query = MapQuery::new(project, map);
    let mut new = map.clone();
    let mut animations = HashMap::new();
    for nested in progress::each("Working out what cells inherit", query.layers()) {
        if nested.visible && nested.layer.kind == LayerKind::Tiles {
            resolve_cells(&query, nested.layer, &mut animations, &mut new);
        }
        if !nested.visible && nested.layer.kind != LayerKind::Group {
            bundle.note(format!("layer \"{}\" is hidden, and is left out", nested.layer.name));
        }
    }
    new.settings.layers.retain(|layer| layer.visible);
    layer::for_each_mut(&mut new.settings.layers, &mut |layer| layer.layers.retain(|inner| inner.visible));
    resolve_collision(&query, &mut new, bundle);
    note_losses(project, (map, &new), bundle);
    let is_on = |light: &Light| {
        map.settings.light_group(&light.group).is_none_or(|group| group.on && group.dimmer > 0.0)
    };
    new.items.lights.retain(|_, light| is_on(light) && !light.negative);
    new
}

/// Converts a tile's animation to frames of equal length, as Rift needs, by repeating the longer frames.
fn uniform_animation(tile: TileRef, frames: &[Frame], id: Id) -> MapAnimation {
    const MAX_FRAMES: u32 = 256;
    let lengths = frames.iter().map(|frame| (frame.seconds.clamp(0.0, 3600.0) * 1000.0).round() as u32);
    let step = lengths
        .clone()
        .fold(0, greatest_common_divisor)
        .max(lengths.clone().fold(0_u32, u32::saturating_add) / MAX_FRAMES)
        .max(1);
    let shown = frames.iter().zip(lengths).flat_map(|(frame, length)| {
        std::iter::repeat_n(
            TileRef::new(tile.tileset, frame.column, frame.row),
            (length / step).max(1) as usize,
        )
    });
    MapAnimation { id, frames: shown.collect(), seconds: step as f32 / 1000.0, ..MapAnimation::default() }
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// Writes a layer's inherited stances, roles and animations into its cells, and its tiles' lights and bodies
/// into the map's items. `animations` holds the map animation that was made for each animated tile.
fn resolve_cells(query: &MapQuery, layer: &Layer, animations: &mut HashMap<TileRef, Id>, new: &mut Map) {
    let replaced = Replaced::by(query.map.items.lights.values());
    let Map { tiles, items: MapItems { lights, structures, .. }, settings, .. } = new;
    let mut bodies = HashMap::new();
    let mut orders = next_order(structures)..;
    let grid = query.map.settings.grid_of(layer);
    tiles.entry(layer.id).or_default().write(|draft| {
        for (at, cell, rare) in query.map.cells(layer.id).contents() {
            let (Some(tile), mut rare) = (cell.tile(), rare.cloned().unwrap_or_default()) else { continue };
            let standing = query.standing(layer, at, cell);
            let mut stance = standing.map(|standing| standing.stance);
            // In Rift only a structure can stand on a row other than its own.
            if let Some(standing) = standing.filter(|standing| {
                standing.cells.area() > 1 && (standing.body.is_some() || standing.structure.is_some())
            }) {
                let add_structure = || {
                    let id = Id(FIRST_GENERATED_ID + structures.len() as u64);
                    let area = standing.cells.in_world(grid);
                    let name = standing.body.map(|(_, body)| body.name.clone()).unwrap_or_default();
                    let order = orders.next().unwrap_or_default();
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
                            .or_insert_with(add_structure)
                    },
                    |structure| structure.id,
                ));
                stance = Some(Stance::Structure);
            }
            for (_, light) in
                query.lights_of(layer, at, cell, standing.as_ref()).filter(|(_, own)| !replaced.has(own))
            {
                let id = Id(FIRST_GENERATED_ID + lights.len() as u64);
                lights.insert(id, Light { id, order: i64::MAX, ..light });
            }
            if let Some(defaults) = query
                .inherited(cell)
                .tile
                .filter(|defaults| !defaults.animation.is_empty() && rare.animation.is_none())
            {
                rare.animation = Some(*animations.entry(tile).or_insert_with(|| {
                    settings
                        .animations
                        .push_mut(uniform_animation(
                            tile,
                            &defaults.animation,
                            Id(FIRST_GENERATED_ID + settings.animations.len() as u64),
                        ))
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

/// Writes collision so that Rift's walker is stopped where Lamplight's is.
///
/// Rift's walker passes under all elevation, and only collision at height 0 stops it. So solid elevation that
/// is blocked anyway is lowered to 0, and other solid elevation gets blocked cells beside it wherever it
/// cannot be climbed.
fn resolve_collision(query: &MapQuery, new: &mut Map, bundle: &mut Bundle) {
    let bounds = query.map.settings.cells();
    new.ground.write(|draft| {
        for cells in progress::each("Working out collision", occupied_areas(query)) {
            for at in cells.intersection(bounds).cells() {
                resolve_cell_collision(query, at, draft, bundle);
            }
        }
    });
}

/// The map cells of every chunk that has ground or tiles, in order and without repeats.
fn occupied_areas(query: &MapQuery) -> Vec<CellRect> {
    let map = query.map;
    let size = map.settings.tile_size();
    let mut areas: Vec<CellRect> = map.ground.chunks().map(|(position, _)| position.cells()).collect();
    for nested in query.layers() {
        areas.extend(map.cells(nested.layer.id).chunks().map(|(position, _)| {
            position.cells().in_world(map.settings.grid_of(nested.layer)).grown(-0.5).cells(size)
        }));
    }
    areas.sort_by_key(|cells| (cells.first(), cells.last()));
    areas.dedup();
    areas
}

fn resolve_cell_collision(query: &MapQuery, at: CellPos, draft: &mut Draft<Ground>, bundle: &mut Bundle) {
    let map = query.map;
    let is_blocked = |at: CellPos| walk_surface::blocks(query, at, WalkSurface::on_top_of(query, at), at);
    let ground = map.ground.get(at);
    let blocked = is_blocked(at);
    if blocked {
        draft.update(at, |ground| ground.collision = Some(true));
    }
    if ground.deck && walk_surface::blocks(query, at, WalkSurface::Ground, at) {
        bundle.note("in Rift nothing under a deck stops a walker");
    }
    if ground.elevation == 0 || ground.deck {
        return;
    }
    // The cell is solid elevation. These are the neighbours from which Rift's walker could pass under it.
    let is_open_at_height_0 = |beside: &CellPos| {
        map.settings.cells().contains(*beside)
            && if query.elevation(*beside) == 0 { !is_blocked(*beside) } else { map.ground.get(*beside).deck }
    };
    for beside in at.neighbours().into_iter().filter(is_open_at_height_0) {
        let approach = if beside.y == at.y { Axis::X } else { Axis::Y };
        let is_climbable =
            ground.elevation.unsigned_abs() <= STEP_LIMIT && slope::axis(query, at) == Some(approach);
        if blocked {
            draft.update(at, |ground| ground.elevation = 0);
        } else if query.elevation(beside) != 0 {
            bundle.note("where a deck meets solid ground, Rift's walker can go on beneath both. End the deck with decks");
        } else if !is_climbable {
            draft.update(beside, |ground| ground.collision = Some(true));
            bundle.note(
                "Rift has only decks, so the cells round solid elevation are blocked to keep its walker out",
            );
        }
    }
}

/// Adds a note for each feature of the map that Rift cannot show. `new` is the resolved copy of `map`.
fn note_losses(project: &Project, (map, new): (&Map, &Map), bundle: &mut Bundle) {
    let layers = map.settings.all_layers();
    let settings = &map.settings;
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
        (
            settings.edge != Default::default()
                || settings.follow_camera != Default::default()
                || !settings.cameras.is_empty(),
            "cameras, or the world's edge",
        ),
        (
            map.items.structures.values().any(|structure| structure.parts != Default::default())
                || project.tilesets.values().any(|tileset| {
                    tileset.bodies.iter().any(|body| body.parts != Default::default())
                        || tileset.tiles.iter().any(|tile| tile.steps != 0)
                }),
            "the shapes of bodies, structures and steps",
        ),
        (
            !new.items.lights.values().all(is_plain),
            "a light's height, intensity, shape, flicker, pattern, movement or group",
        ),
        (new.items.lights.values().any(|light| light.negative), "negative lights, which are left out"),
        (
            settings.light_groups.iter().any(|group| !group.on || group.dimmer <= 0.0),
            "a light group that is off, whose lights are left out",
        ),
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
        (map.ground.cells().any(|(_, ground)| ground.edges != 0), "blocked edges"),
        (
            project.tilesets.values().any(|tileset| {
                tileset.surfaces != Default::default()
                    || tileset.tiles.iter().any(|tile| tile.material != Default::default())
            }),
            "materials, or normal and emissive images",
        ),
    ] {
        if is_lost {
            bundle.note(format!("Rift cannot show {what}"));
        }
    }
}
