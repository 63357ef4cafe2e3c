//! Imports Rift's layers and cells, and migrates its legacy keys.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::atlas::Atlas;
use super::values::{CellListReader, Fields, id_at, integer, number, preserve};
use crate::format::progress;
use crate::model::map::cell::{Cell, ElevationRole, Orientation, Stance};
use crate::model::map::grid::Draft;
use crate::model::map::layer::{Layer, LayerRole};
use crate::model::map::{Map, MapAnimation};
use crate::model::space::CellPos;

/// Background layers before this index in Rift's list are ground layers.
const FIRST_OBJECT_LAYER: usize = 2;
/// The layers of a map that lists none. Each has a name, a render order and whether it is background.
const DEFAULT_LAYERS: [(&str, i32, bool); 10] = [
    ("Ground", 0, true),
    ("Ground Detail", 10, true),
    ("Objects", 20, true),
    ("Objects2", 30, true),
    ("Objects3", 40, true),
    ("Foreground", 100, false),
    ("Foreground2", 110, false),
    ("Overlay", 120, false),
    ("Overlay2", 130, false),
    ("Overlay3", 140, false),
];

/// The highest tile id that the layers and animations use.
pub fn highest_tile(root: &Fields) -> i32 {
    let tiles = root
        .list("dynamicLayers")
        .unwrap_or_default()
        .iter()
        .filter_map(|layer| layer["tiles"].as_object())
        .flat_map(|tiles| tiles.values());
    let frames = root
        .list("animatedTiles")
        .unwrap_or_default()
        .iter()
        .filter_map(|animation| animation["frames"].as_array())
        .flatten();
    tiles.chain(frames).filter_map(integer).max().unwrap_or(0)
}

/// Reads a map's ground, animations and layers.
pub fn read(reader: &mut CellListReader, root: &Fields, atlas: &Atlas, map: &mut Map) -> Result<(), String> {
    read_ground(reader, root, map);
    map.settings.animations = read_animations(reader, root, atlas)?;
    let default_layers = DEFAULT_LAYERS.map(
        |(name, order, background)| json!({"name": name, "renderOrder": order, "isBackground": background}),
    );
    let animation_maps = root.list("layerAnimationMaps");
    let legacy_animation_map = root.get("animationMap");
    let mut layers = Vec::new();
    for (index, json) in
        progress::each("Importing layers", root.list("dynamicLayers").unwrap_or(&default_layers)).enumerate()
    {
        let source = Fields::new(json, format!("dynamicLayers[{index}]"))?;
        let (order, layer) = read_layer_settings(&source, index)?;
        let animated =
            animation_maps.map_or(legacy_animation_map.filter(|_| index == 0), |maps| maps.get(index));
        let animated = reader.sparse_in(animated, &format!("the animation map of {}", source.name), integer);
        let elevated: Vec<CellPos> =
            map.ground.cells().filter(|(_, ground)| ground.elevation != 0).map(|(cell, _)| cell).collect();
        map.tiles.entry(layer.id).or_default().write(|draft| {
            let has_tiles = read_tiles(reader, &source, atlas, draft);
            read_depth_flags(reader, &source, index, draft);
            // In Rift a cell with no role stays on the ground, while in Lamplight it would be lifted onto the
            // deck.
            for position in elevated.into_iter().filter(|_| has_tiles && layer.role != LayerRole::Ground) {
                draft.update(position, |cell| {
                    *cell = cell.with_role(cell.role().or(Some(ElevationRole::Ground)))
                });
            }
            for (position, animation) in animated {
                draft.update_rare(position, |rare| {
                    rare.animation = usize::try_from(animation).ok().map(id_at)
                });
            }
        });
        source.report_unread(reader);
        layers.push((order, layer));
    }
    layers.sort_by_key(|(order, _)| *order);
    map.settings.layers = layers.into_iter().map(|(_, layer)| layer).collect();
    Ok(())
}

/// A layer's render order, and the layer without its cells. `index` is the layer's index in Rift's list.
fn read_layer_settings(source: &Fields, index: usize) -> Result<(i32, Layer), String> {
    let order = source.integer("renderOrder", 0)?;
    let is_background = source.boolean("isBackground", true)?;
    let role = match (is_background, index < FIRST_OBJECT_LAYER) {
        (true, true) => LayerRole::Ground,
        (true, false) => LayerRole::Object,
        (false, _) => LayerRole::Foreground,
    };
    let layer = Layer {
        id: id_at(index),
        name: source.text("name")?.into(),
        role,
        unknown: preserve(json!({"position": index, "renderOrder": order})),
        ..Layer::default()
    };
    Ok((order, layer))
}

fn read_ground(reader: &mut CellListReader, root: &Fields, map: &mut Map) {
    map.ground.write(|draft| {
        for (position, elevation) in reader.sparse(root, "elevation", integer) {
            // All of Rift's elevation is decks, never solid ground.
            draft.update(position, |ground| (ground.elevation, ground.deck) = (elevation, elevation != 0));
        }
        for position in reader.set(root, "collision") {
            draft.update(position, |ground| ground.collision = Some(true));
        }
        for position in reader.set(root, "navigation").into_iter().chain(reader.set(root, "navmesh")) {
            draft.update(position, |ground| ground.navigation = true);
        }
        for (position, corners) in reader.sparse(root, "cornerCutBlocked", integer) {
            draft.update(position, |ground| ground.corners = corners as u8);
        }
    });
}

fn read_animations(
    reader: &mut CellListReader,
    root: &Fields,
    atlas: &Atlas,
) -> Result<Vec<MapAnimation>, String> {
    let animation = |(index, source): (usize, Fields)| {
        let ids = source.list("frames").unwrap_or_default().iter().map(integer).collect::<Option<Vec<i32>>>();
        let ids = ids.ok_or_else(|| format!("\"frames\" of {} must be tile ids", source.name))?;
        let frames = ids.iter().map(|id| atlas.tile(*id).unwrap_or_default()).collect();
        let mut animation = MapAnimation {
            id: id_at(index),
            frames,
            seconds: source.float("frameDuration", 0.2)?,
            ..MapAnimation::default()
        };
        if ids.iter().any(|id| *id != -1 && atlas.tile(*id).is_none()) {
            animation.unknown = preserve(json!({"frames": ids}));
        }
        source.report_unread(reader);
        Ok(animation)
    };
    root.objects("animatedTiles")?.into_iter().enumerate().map(animation).collect()
}

/// Reads a layer's tiles, flips and rotations, and returns whether the layer lists any tile.
fn read_tiles(reader: &mut CellListReader, source: &Fields, atlas: &Atlas, draft: &mut Draft<Cell>) -> bool {
    let ids = reader.sparse(source, "tiles", integer);
    for (position, id) in ids.iter().filter(|(_, id)| **id != -1) {
        match atlas.tile(*id) {
            Some(tile) => draft.set(*position, Cell::new(tile)),
            None => draft.update_rare(*position, |rare| rare.unknown = preserve(json!({"tile": id}))),
        }
    }
    let mut orient = |position, change: &dyn Fn(&mut Orientation)| {
        let mut orientation = draft.get(position).orientation();
        change(&mut orientation);
        draft.update(position, |cell| *cell = cell.with_orientation(orientation));
    };
    reader
        .set(source, "flipX")
        .into_iter()
        .for_each(|position| orient(position, &|orientation| orientation.flip_x = true));
    reader
        .set(source, "flipY")
        .into_iter()
        .for_each(|position| orient(position, &|orientation| orientation.flip_y = true));
    let rotations =
        reader.sparse(source, "rotation", |degrees| Some(Orientation::split_angle(number(degrees)? as f32)));
    rotations
        .iter()
        .for_each(|(position, (turns, _))| orient(*position, &|orientation| orientation.turns = *turns));
    rotations
        .into_iter()
        .for_each(|(position, (_, angle))| draft.update_rare(position, |rare| rare.angle = angle));
    !ids.is_empty()
}

/// Reads a layer's stances, sorting flags, elevation roles and structure ids.
fn read_depth_flags(reader: &mut CellListReader, source: &Fields, index: usize, draft: &mut Draft<Cell>) {
    let sorted_key = if source.get("ySorted").is_some() && source.get("ySortPlus").is_none() {
        "ySorted"
    } else {
        "ySortPlus"
    };
    let sorted = reader.set(source, sorted_key);
    let covering = reader.set(source, "ySortMinus");
    let unprojected = reader.set(source, "noProjection");
    let stances = if source.get("stance").is_some_and(Value::is_object) {
        reader.sparse(source, "stance", |stance| {
            Stance::ALL.get(usize::try_from(integer(stance)?).ok()?).copied()
        })
    } else {
        let flagged = sorted.union(&covering).filter(|_| index >= FIRST_OBJECT_LAYER);
        legacy_stances(&flagged.chain(&unprojected).copied().collect(), &unprojected)
    };
    // In Rift only the flag sorts a tile, while Lamplight would sort any tile that stands.
    for (position, stance) in stances.into_iter().filter(|(_, stance)| *stance != Stance::Flat) {
        draft.update(position, |cell| *cell = cell.with_stance(Some(stance)).with_y_sort_plus(Some(false)));
    }
    sorted
        .into_iter()
        .for_each(|position| draft.update(position, |cell| *cell = cell.with_y_sort_plus(Some(true))));
    covering
        .into_iter()
        .for_each(|position| draft.update(position, |cell| *cell = cell.with_y_sort_minus(true)));
    for (position, role) in reader.sparse(source, "elevationRole", |role| {
        ElevationRole::ALL.get(usize::try_from(integer(role)?).ok()?).copied()
    }) {
        draft.update(position, |cell| *cell = cell.with_role(Some(role)));
    }
    for (position, structure) in reader.sparse(source, "structureId", integer) {
        draft.update_rare(position, |rare| rare.structure = usize::try_from(structure).ok().map(id_at));
    }
}

/// Infers the stances of a layer that was saved before Rift had stances.
fn legacy_stances(
    standing: &BTreeSet<CellPos>,
    unprojected: &BTreeSet<CellPos>,
) -> BTreeMap<CellPos, Stance> {
    let stance = |cell: &CellPos| match cell.neighbours().iter().any(|beside| standing.contains(beside)) {
        _ if unprojected.contains(cell) => Stance::Structure,
        true => Stance::Wall,
        false => Stance::Prop,
    };
    standing.iter().map(|cell| (*cell, stance(cell))).collect()
}
