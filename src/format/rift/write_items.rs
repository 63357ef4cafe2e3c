//! Lights, zones, structures and characters as Rift has them.

use std::collections::BTreeMap;
use std::path::Path;

use glam::Vec2;
use image::{RgbaImage, imageops};
use serde_json::{Value, json};

use super::items::{PARTICLES, PLAYER_CELL};
use super::project::{CHARACTERS, SHEET};
use super::write::kept;
use crate::format::storage::bundle::Bundle;
use crate::model::art::image::{Cutout, walker};
use crate::model::atmosphere::names::same_name;
use crate::model::items::item::in_order;
use crate::model::items::object::{Object, PLAYER_START};
use crate::model::map::Map;
use crate::model::project::Project;

/// Rift leaves some keys out while they are empty.
pub fn add_if_any(json: &mut Value, key: &str, value: Value) {
    if ![json!({}), json!([]), json!(""), Value::Null].contains(&value) {
        json[key] = value;
    }
}

/// Adds a map's items to its file, and its characters' sheets to the project's.
pub fn add(project: &Project, map: &Map, [json, project_file]: [&mut Value; 2], bundle: &mut Bundle) {
    let origin = map.settings.area().min.to_vec2();
    let place = |point: [f32; 2]| (Vec2::from(point) - origin).as_dvec2().to_array();
    let lights = in_order(&map.items.lights).into_iter().map(|light| {
let ([x, y], [red, green, blue]) = (place([light.x, light.y]), light.tint().as_dvec3().to_array());
let schedule = ["AlwaysOn", "NightOnly", "DuskToDawn"].into_iter().find(|name| same_name(name, &light.schedule)).unwrap_or_else(|| {
bundle.note(format!("Rift has no schedule \"{}\", so its lights are on from dusk to dawn", light.schedule));
"DuskToDawn"
});
json!({"x": x, "y": y, "r": red, "g": green, "b": blue, "radius": f64::from(light.radius), "schedule": schedule})
});
    add_if_any(json, "worldLights", lights.collect());
    let zones = in_order(&map.items.zones).into_iter().filter_map(|zone| {
let kind = PARTICLES.iter().position(|name| same_name(name, &zone.particle)).map(|kind| kind as i32).or(zone.particle.parse().ok());
if kind.is_none() { bundle.note(format!("Rift has no particle \"{}\", so its zones are left out", zone.particle)); }
let [x, y] = place([zone.x, zone.y]);
Some(json!({"x": x, "y": y, "width": f64::from(zone.width), "height": f64::from(zone.height), "type": kind?, "enabled": zone.enabled, "noProjection": zone.on_facade}))
});
    json["particleZones"] = zones.collect();
    let structures = in_order(&map.items.structures).into_iter().enumerate().map(|(index, own)| {
let mut json = json!({"id": kept(&own.unknown, "id").unwrap_or(&index.into()), "leftAnchor": place(own.left_anchor), "rightAnchor": place(own.right_anchor)});
add_if_any(&mut json, "name", own.name.as_str().into());
json
});
    add_if_any(json, "noProjectionStructures", structures.collect());
    characters(project, map, [json, project_file], bundle);
}

fn characters(project: &Project, map: &Map, [json, project_file]: [&mut Value; 2], bundle: &mut Bundle) {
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
        let (actor, cell) =
            (npc.actor.clone().unwrap_or_default(), cell_of(npc, map.settings.tile_width as f32));
        let stem =
            |name: &str| Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let wanted = kept(&npc.unknown, "type")
            .and_then(Value::as_str)
            .map(String::from)
            .or(actor.sheet.as_deref().map(stem))
            .unwrap_or("walker".into());
        // Rift finds a sheet by its file's name, and drops an NPC that has no type.
        let kind = if wanted.is_empty() || npc.hidden {
            String::new()
        } else {
            stem(files.entry(wanted.clone()).or_insert_with(|| {
                bundle.add_picture("npcs", &wanted, sheet(project, actor.sheet.as_deref()))
            }))
        };
        let mut json = json!({"type": kind, "tileX": cell.x, "tileY": cell.y});
        for (key, value) in [
            ("name", npc.name.as_str().into()),
            ("dialogue", actor.dialogue.into()),
            ("dialogueTree", kept(&npc.unknown, "dialogueTree").cloned().unwrap_or_default()),
        ] {
            add_if_any(&mut json, key, value);
        }
        json
    });
    json["npcs"] = npcs.collect();
    let start = starts.first();
    let kind = start.and_then(|start| kept(&start.unknown, "characterType")?.as_i64()).unwrap_or(0);
    json["player"] = start.map_or(Value::Null, |start| {
        let cell = cell_of(start, PLAYER_CELL.0);
        let mut player = json!({"tileX": cell.x, "tileY": cell.y});
        add_if_any(&mut player, "characterType", (kind >= 0).then_some(kind).into());
        player
    });
    let image = bundle.add_picture(
        "player",
        "walking",
        sheet(project, start.and_then(|start| start.actor.as_ref()?.sheet.as_deref())),
    );
    let name = usize::try_from(kind).ok().and_then(|kind| CHARACTERS.get(kind)).unwrap_or(&CHARACTERS[0]);
    project_file["playerCharacters"] = json!({*name: {"Walking": image, "Running": image}});
    project_file["npcSprites"] = files.into_values().collect();
}

/// A character's frames, each at the bottom middle of one of Rift's. Larger ones are shrunk.
fn sheet(project: &Project, name: Option<&str>) -> RgbaImage {
    const FRAME: u32 = SHEET.0 / 3;
    let own = name
        .and_then(|name| project.images.get(name))
        .map_or_else(walker, |image| Cutout::whole(image, None));
    let (size, mut sheet) = ([own.size[0] / 3, own.size[1] / 4], RgbaImage::new(SHEET.0, SHEET.1));
    let [width, height] = size.map(|side| (side * FRAME / size[0].max(size[1]).max(FRAME)).max(1));
    for (column, row) in (0..12).map(|index| (index % 3, index / 3)) {
        if let Some(frame) = own.part([column * size[0], row * size[1]], size) {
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
