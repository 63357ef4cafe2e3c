//! Rift's layers and cells, with the migration from its legacy keys.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::project::Atlas;
use super::values::{Fields, Reader, carried, number, whole};
use crate::format::progress;
use crate::model::id::Id;
use crate::model::map::cell::{Cell, ElevationRole, Orientation, Stance};
use crate::model::map::grid::Draft;
use crate::model::map::layer::{Layer, LayerRole};
use crate::model::map::{Map, MapAnimation};
use crate::model::space::CellPos;

/// Layers before this place in the array are ground layers.
const FIRST_OBJECT_LAYER: usize = 2;
/// The layers of a map that lists none: name, render order, and whether it is background.
const USUAL_LAYERS: [(&str, i32, bool); 10] = [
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

/// The id of whatever has this place in one of Rift's arrays.
pub fn id_at(place: usize) -> Id {
    Id(place as u64 + 1)
}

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
    tiles.chain(frames).filter_map(whole).max().unwrap_or(0)
}

pub fn read(reader: &mut Reader, root: &Fields, atlas: &Atlas, map: &mut Map) -> Result<(), String> {
    ground(reader, root, map);
    map.settings.animations = animations(reader, root, atlas)?;
    let usual: Vec<Value> = USUAL_LAYERS.iter().map(|(name, order, background)| json!({"name": name, "renderOrder": order, "isBackground": background})).collect();
    let (animation_maps, legacy_animation_map) = (root.list("layerAnimationMaps"), root.get("animationMap"));
    let mut layers = Vec::new();
    for (place, json) in
        progress::each("Importing layers", root.list("dynamicLayers").unwrap_or(&usual)).enumerate()
    {
        let source = Fields::of(json, format!("dynamicLayers[{place}]"))?;
        let (order, is_background) = (source.whole("renderOrder", 0)?, source.switch("isBackground", true)?);
        let role = match (is_background, place < FIRST_OBJECT_LAYER) {
            (true, true) => LayerRole::Ground,
            (true, false) => LayerRole::Object,
            (false, _) => LayerRole::Foreground,
        };
        let layer = Layer {
            id: id_at(place),
            name: source.text("name")?.into(),
            role,
            unknown: carried(json!({"position": place, "renderOrder": order})),
            ..Layer::default()
        };
        let animated =
            animation_maps.map_or(legacy_animation_map.filter(|_| place == 0), |maps| maps.get(place));
        let animated = reader.sparse_in(animated, &format!("the animation map of {}", source.name), whole);
        let elevated: Vec<CellPos> =
            map.ground.cells().filter(|(_, ground)| ground.elevation != 0).map(|(cell, _)| cell).collect();
        map.tiles.entry(layer.id).or_default().write(|draft| {
            let has_tiles = tiles(reader, &source, atlas, draft);
            depth(reader, &source, place, draft);
            // In Rift a cell with no role stays on the ground, where ours would inherit the deck.
            for position in elevated.into_iter().filter(|_| has_tiles && role != LayerRole::Ground) {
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

fn ground(reader: &mut Reader, root: &Fields, map: &mut Map) {
    map.ground.write(|draft| {
        for (position, elevation) in reader.sparse(root, "elevation", whole) {
            // Rift knows only decks.
            draft.update(position, |ground| (ground.elevation, ground.deck) = (elevation, elevation != 0));
        }
        for position in reader.set(root, "collision") {
            draft.update(position, |ground| ground.collision = Some(true));
        }
        for position in reader.set(root, "navigation").into_iter().chain(reader.set(root, "navmesh")) {
            draft.update(position, |ground| ground.navigation = true);
        }
        for (position, corners) in reader.sparse(root, "cornerCutBlocked", whole) {
            draft.update(position, |ground| ground.corners = corners as u8);
        }
    });
}

fn animations(reader: &mut Reader, root: &Fields, atlas: &Atlas) -> Result<Vec<MapAnimation>, String> {
    let animation = |(place, source): (usize, Fields)| {
        let ids = source.list("frames").unwrap_or_default().iter().map(whole).collect::<Option<Vec<i32>>>();
        let ids = ids.ok_or_else(|| format!("\"frames\" of {} must be tile ids", source.name))?;
        let frames = ids.iter().map(|id| atlas.tile(*id).unwrap_or_default()).collect();
        let mut animation = MapAnimation {
            id: id_at(place),
            frames,
            seconds: source.float("frameDuration", 0.2)?,
            ..MapAnimation::default()
        };
        if ids.iter().any(|id| *id != -1 && atlas.tile(*id).is_none()) {
            animation.unknown = carried(json!({"frames": ids}));
        }
        source.report_unread(reader);
        Ok(animation)
    };
    root.objects("animatedTiles")?.into_iter().enumerate().map(animation).collect()
}

/// It says whether the layer has any tile.
fn tiles(reader: &mut Reader, source: &Fields, atlas: &Atlas, draft: &mut Draft<Cell>) -> bool {
    let ids = reader.sparse(source, "tiles", whole);
    for (position, id) in ids.iter().filter(|(_, id)| **id != -1) {
        match atlas.tile(*id) {
            Some(tile) => draft.set(*position, Cell::new(tile)),
            None => draft.update_rare(*position, |rare| rare.unknown = carried(json!({"tile": id}))),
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

fn depth(reader: &mut Reader, source: &Fields, place: usize, draft: &mut Draft<Cell>) {
    let sorted_key = if source.get("ySorted").is_some() && source.get("ySortPlus").is_none() {
        "ySorted"
    } else {
        "ySortPlus"
    };
    let (sorted, covering, unprojected) = (
        reader.set(source, sorted_key),
        reader.set(source, "ySortMinus"),
        reader.set(source, "noProjection"),
    );
    let stances = if source.get("stance").is_some_and(Value::is_object) {
        reader.sparse(source, "stance", |stance| {
            Stance::ALL.get(usize::try_from(whole(stance)?).ok()?).copied()
        })
    } else {
        let flagged = sorted.union(&covering).filter(|_| place >= FIRST_OBJECT_LAYER);
        migrated(&flagged.chain(&unprojected).copied().collect(), &unprojected)
    };
    // In Rift only the flag sorts a tile, where ours would be sorted for standing.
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
        ElevationRole::ALL.get(usize::try_from(whole(role)?).ok()?).copied()
    }) {
        draft.update(position, |cell| *cell = cell.with_role(Some(role)));
    }
    for (position, structure) in reader.sparse(source, "structureId", whole) {
        draft.update_rare(position, |rare| rare.structure = usize::try_from(structure).ok().map(id_at));
    }
}

/// The stances of a layer from before Rift had any.
fn migrated(standing: &BTreeSet<CellPos>, unprojected: &BTreeSet<CellPos>) -> BTreeMap<CellPos, Stance> {
    let stance = |cell: &CellPos| match cell.neighbours().iter().any(|beside| standing.contains(beside)) {
        _ if unprojected.contains(cell) => Stance::Structure,
        true => Stance::Wall,
        false => Stance::Prop,
    };
    standing.iter().map(|cell| (*cell, stance(cell))).collect()
}
