//! Exports lights, zones, structures and characters to Rift.

use std::collections::BTreeMap;
use std::path::Path;

use glam::Vec2;
use image::{RgbaImage, imageops};
use serde_json::{Value, json};

use super::items::{PARTICLES, PLAYER_CELL_SIDE};
use super::project::{CHARACTERS, SHEET_SIZE};
use super::values::{insert_unless_empty, preserved};
use crate::format::storage::bundle::Bundle;
use crate::model::art::image::{Cutout, walker};
use crate::model::atmosphere::names::same_name;
use crate::model::items::collection::ItemKind;
use crate::model::items::item::in_order;
use crate::model::items::light::Light;
use crate::model::items::object::{Object, PLAYER_START};
use crate::model::items::structure::Structure;
use crate::model::items::zone::Zone;
use crate::model::map::Map;
use crate::model::project::Project;

/// The kinds of item that [`add`] writes. Items of any other kind are left out, with a note.
const SUPPORTED_KINDS: [ItemKind; 4] =
    [ItemKind::Light, ItemKind::Zone, ItemKind::Structure, ItemKind::Object];

/// Adds a map's items to the map file's JSON, and its characters' sheets to the project file's.
pub fn add(project: &Project, map: &Map, [json, project_file]: [&mut Value; 2], bundle: &mut Bundle) {
    let origin = map.settings.area().min.to_vec2();
    let lights = in_order(&map.items.lights).into_iter().map(|light| light_json(light, origin, bundle));
    insert_unless_empty(json, "worldLights", lights.collect());
    let zones = in_order(&map.items.zones).into_iter().filter_map(|zone| zone_json(zone, origin, bundle));
    json["particleZones"] = zones.collect();
    let structures = in_order(&map.items.structures).into_iter().enumerate();
    let structures = structures.map(|(index, structure)| structure_json(structure, index, origin));
    insert_unless_empty(json, "noProjectionStructures", structures.collect());
    add_characters(project, map, [json, project_file], bundle);
    note_unsupported_items(map, &SUPPORTED_KINDS, bundle);
}

/// Adds a note for each kind of item that the map has and that is not among `supported`.
pub fn note_unsupported_items(map: &Map, supported: &[ItemKind], bundle: &mut Bundle) {
    for kind in ItemKind::ALL.iter().filter(|kind| !supported.contains(kind) && **kind != ItemKind::Instance)
    {
        if map.items.count(*kind) > 0 {
            bundle.note(format!("Rift has no {}s, so they are left out", kind.noun()));
        }
    }
}

/// A point in Rift's coordinates, which start at the map's top left corner, `origin`.
fn relative_to(origin: Vec2, point: [f32; 2]) -> [f64; 2] {
    (Vec2::from(point) - origin).as_dvec2().to_array()
}

fn light_json(light: &Light, origin: Vec2, bundle: &mut Bundle) -> Value {
    const SCHEDULES: [&str; 3] = ["AlwaysOn", "NightOnly", "DuskToDawn"];
    let [x, y] = relative_to(origin, [light.x, light.y]);
    let [red, green, blue] = light.tint().as_dvec3().to_array();
    let name = &light.schedule;
    let schedule = SCHEDULES.into_iter().find(|known| same_name(known, name)).unwrap_or_else(|| {
        bundle.note(format!("Rift has no schedule \"{name}\", so its lights are on from dusk to dawn"));
        "DuskToDawn"
    });
    json!({
        "x": x,
        "y": y,
        "r": red,
        "g": green,
        "b": blue,
        "radius": f64::from(light.radius),
        "schedule": schedule,
    })
}

/// A zone's JSON, unless Rift does not have the zone's particle type.
fn zone_json(zone: &Zone, origin: Vec2, bundle: &mut Bundle) -> Option<Value> {
    let known = PARTICLES.iter().position(|name| same_name(name, &zone.particle));
    let Some(kind) = known.map(|kind| kind as i32).or(zone.particle.parse().ok()) else {
        bundle.note(format!("Rift has no particle \"{}\", so its zones are left out", zone.particle));
        return None;
    };
    let [x, y] = relative_to(origin, [zone.x, zone.y]);
    Some(json!({
        "x": x,
        "y": y,
        "width": f64::from(zone.width),
        "height": f64::from(zone.height),
        "type": kind,
        "enabled": zone.enabled,
        "noProjection": zone.on_facade,
    }))
}

fn structure_json(structure: &Structure, index: usize, origin: Vec2) -> Value {
    let mut json = json!({
        "id": preserved(&structure.unknown, "id").unwrap_or(&index.into()),
        "leftAnchor": relative_to(origin, structure.left_anchor),
        "rightAnchor": relative_to(origin, structure.right_anchor),
    });
    insert_unless_empty(&mut json, "name", structure.name.as_str().into());
    json
}

/// Writes the NPCs and the first player start, and adds their sheets to `bundle`.
fn add_characters(project: &Project, map: &Map, [json, project_file]: [&mut Value; 2], bundle: &mut Bundle) {
    let origin = map.settings.area().min.to_vec2();
    let cell_of = |object: &Object, side: f32| {
        ((Vec2::new(object.x, object.y) - origin) / side - Vec2::new(0.5, 1.0)).round().as_ivec2()
    };
    let (starts, npcs): (Vec<&Object>, Vec<_>) = in_order(&map.items.objects)
        .into_iter()
        .filter(|object| object.is_character())
        .partition(|object| object.kind == PLAYER_START);
    let mut files = BTreeMap::new();
    let npcs = npcs.into_iter().map(|npc| {
        let actor = npc.actor.clone().unwrap_or_default();
        let cell = cell_of(npc, map.settings.tile_width as f32);
        let stem =
            |name: &str| Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let wanted = preserved(&npc.unknown, "type")
            .and_then(Value::as_str)
            .map(String::from)
            .or(actor.sheet.as_deref().map(stem))
            .unwrap_or("walker".into());
        // Rift finds a sheet by its file's name, and drops an NPC that has no type.
        let kind = if wanted.is_empty() || npc.hidden {
            String::new()
        } else {
            stem(files.entry(wanted.clone()).or_insert_with(|| {
                let sheet = actor.sheet.as_deref();
                bundle.add_shared_picture(
                    "npcs",
                    &wanted,
                    sheet.unwrap_or_default(),
                    character_sheet(project, sheet),
                )
            }))
        };
        let mut json = json!({"type": kind, "tileX": cell.x, "tileY": cell.y});
        for (key, value) in [
            ("name", npc.name.as_str().into()),
            ("dialogue", actor.dialogue.into()),
            ("dialogueTree", preserved(&npc.unknown, "dialogueTree").cloned().unwrap_or_default()),
        ] {
            insert_unless_empty(&mut json, key, value);
        }
        json
    });
    json["npcs"] = npcs.collect();
    let start = starts.first();
    let kind = start.and_then(|start| preserved(&start.unknown, "characterType")?.as_i64()).unwrap_or(0);
    json["player"] = start.map_or(Value::Null, |start| {
        let cell = cell_of(start, PLAYER_CELL_SIDE);
        let mut player = json!({"tileX": cell.x, "tileY": cell.y});
        insert_unless_empty(&mut player, "characterType", (kind >= 0).then_some(kind).into());
        player
    });
    let sheet = start.and_then(|start| start.actor.as_ref()?.sheet.as_deref());
    let image = bundle.add_shared_picture(
        "player",
        "walking",
        sheet.unwrap_or_default(),
        character_sheet(project, sheet),
    );
    let name = usize::try_from(kind).ok().and_then(|kind| CHARACTERS.get(kind)).unwrap_or(&CHARACTERS[0]);
    project_file["playerCharacters"] = json!({*name: {"Walking": image, "Running": image}});
    project_file["npcSprites"] = files.into_values().collect();
}

/// A sheet in Rift's layout, with each of a character's frames at the bottom middle of its slot. Larger
/// frames are shrunk.
fn character_sheet(project: &Project, name: Option<&str>) -> RgbaImage {
    const FRAME: u32 = SHEET_SIZE.0 / 3;
    let source = name
        .and_then(|name| project.images.get(name))
        .map_or_else(walker, |image| Cutout::whole(image, None));
    let size = [source.size[0] / 3, source.size[1] / 4];
    let mut sheet = RgbaImage::new(SHEET_SIZE.0, SHEET_SIZE.1);
    let [width, height] = size.map(|side| (side * FRAME / size[0].max(size[1]).max(FRAME)).max(1));
    for (column, row) in (0..12).map(|index| (index % 3, index / 3)) {
        if let Some(frame) = source.part([column * size[0], row * size[1]], size) {
            let frame = imageops::resize(&frame.pixels(), width, height, imageops::FilterType::Nearest);
            imageops::replace(
                &mut sheet,
                &frame,
                (column * FRAME + (FRAME - width) / 2).into(),
                ((row + 1) * FRAME - height).into(),
            );
        }
    }
    sheet
}
