//! Imports Rift's lights, zones, structures and characters.

use serde_json::{Value, json};

use super::project::CharacterSheet;
use super::values::{CellListReader, Fields, id_at, number, preserve};
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::item::{Item, Items};
use crate::model::items::light::Light;
use crate::model::items::object::{Actor, NPC, Object, PLAYER_START};
use crate::model::items::structure::Structure;
use crate::model::items::zone::Zone;
use crate::model::map::Map;
use crate::model::map::layer::{Layer, LayerKind};

/// The names of the particle types, indexed by Rift's number for each.
pub const PARTICLES: [&str; 45] = [
    "Firefly",
    "Rain",
    "Snow",
    "Fog",
    "Sparkles",
    "Wisp",
    "Lantern",
    "Sunshine",
    "DriftingLeaf",
    "DustMote",
    "Pollen",
    "CherryBlossom",
    "Ash",
    "Ember",
    "Sand",
    "Smoke",
    "Steam",
    "Aurora",
    "Spark",
    "PixieDust",
    "Arcane",
    "Enchant",
    "Runes",
    "Hex",
    "Curse",
    "Void",
    "Vortex",
    "Soul",
    "Fairy",
    "Butterfly",
    "Bat",
    "Bubble",
    "Coin",
    "Gem",
    "Confetti",
    "Heart",
    "Zap",
    "Wind",
    "Zzz",
    "Constellation",
    "Planet",
    "Moon",
    "Ink",
    "RainSplash",
    "SnowSplash",
];
/// The object id of the player start, which is higher than any NPC's.
const PLAYER: Id = Id(1 << 32);
/// Rift places the player as if every cell had this side in pixels, whatever the map's tile size.
pub const PLAYER_CELL_SIDE: f32 = 16.0;
/// The cell that Rift's player starts in when the map names none.
const DEFAULT_PLAYER_CELL: [i32; 2] = [9, 5];

/// Reads every item of a map. `sheet` copies a character's sheet into the project, and returns its name.
pub fn read(
    reader: &mut CellListReader,
    root: &Fields,
    map: &mut Map,
    sheet: &mut dyn FnMut(CharacterSheet) -> Option<String>,
) -> Result<(), String> {
    map.items.lights = list(reader, root, "worldLights", light)?;
    map.items.zones = list(reader, root, "particleZones", zone)?;
    map.items.structures = list(reader, root, "noProjectionStructures", structure)?;
    read_characters(reader, root, map, sheet)
}

/// Reads the NPCs and the player start as objects, on a new layer.
fn read_characters(
    reader: &mut CellListReader,
    root: &Fields,
    map: &mut Map,
    sheet: &mut dyn FnMut(CharacterSheet) -> Option<String>,
) -> Result<(), String> {
    let layer = id_at(map.settings.layers.len());
    let cell = map.settings.tile_width as f32;
    map.items.objects = list(reader, root, "npcs", |index, source| {
        let kind = source.text("type")?;
        let actor = Actor {
            sheet: sheet(CharacterSheet::Npc(kind)),
            dialogue: source.text("dialogue")?.into(),
            ..Actor::default()
        };
        Ok(Object {
            id: id_at(index),
            order: index as i64,
            name: source.text("name")?.into(),
            // Rift leaves out an NPC that has no type.
            hidden: kind.is_empty(),
            unknown: preserve(json!({"type": kind, "dialogueTree": source.get("dialogueTree")})),
            ..character(NPC, layer, [source.integer("tileX", 0)?, source.integer("tileY", 0)?], cell, actor)
        })
    })?;
    if let Some(json) = root.get("player").filter(|json| !json.is_null()) {
        let source = Fields::new(json, "player".into())?;
        let kind = source.integer("characterType", -1)?;
        let given = [source.integer("tileX", -1)?, source.integer("tileY", -1)?];
        let at = [0, 1].map(|axis| if given[axis] < 0 { DEFAULT_PLAYER_CELL[axis] } else { given[axis] });
        let start = character(
            PLAYER_START,
            layer,
            at,
            PLAYER_CELL_SIDE,
            Actor { sheet: sheet(CharacterSheet::Player(kind)), ..Actor::default() },
        );
        map.items.objects.insert(
            PLAYER,
            Object {
                id: PLAYER,
                order: map.items.objects.len() as i64,
                name: "Start".into(),
                unknown: preserve(json!({"characterType": kind})),
                ..start
            },
        );
        source.report_unread(reader);
    }
    if !map.items.objects.is_empty() {
        map.settings.layers.push(Layer {
            id: layer,
            name: "Characters".into(),
            kind: LayerKind::Objects,
            ..Layer::default()
        });
    }
    Ok(())
}

/// Reads the list under `key` as items, and reports the keys that `read` did not use.
fn list<T: Item>(
    reader: &mut CellListReader,
    root: &Fields,
    key: &'static str,
    mut read: impl FnMut(usize, &Fields) -> Result<T, String>,
) -> Result<Items<T>, String> {
    let item = |(index, source): (usize, Fields)| {
        let item = read(index, &source)?;
        source.report_unread(reader);
        Ok((item.id(), item))
    };
    root.objects(key)?.into_iter().enumerate().map(item).collect()
}

/// A character whose feet are at the bottom middle of a cell that measures `cell` pixels.
fn character(kind: &str, layer: Id, [x, y]: [i32; 2], cell: f32, actor: Actor) -> Object {
    Object {
        kind: kind.into(),
        layer,
        x: (x as f32 + 0.5) * cell,
        y: (y as f32 + 1.0) * cell,
        actor: Some(actor),
        ..Object::default()
    }
}

fn light(index: usize, source: &Fields) -> Result<Light, String> {
    let schedule = Some(source.text("schedule")?).filter(|name| ["AlwaysOn", "DuskToDawn"].contains(name));
    Ok(Light {
        id: id_at(index),
        order: index as i64,
        x: source.float("x", 0.0)?,
        y: source.float("y", 0.0)?,
        color: Rgb([source.float("r", 1.0)?, source.float("g", 0.85)?, source.float("b", 0.55)?]),
        radius: source.float("radius", 64.0)?,
        schedule: schedule.unwrap_or("NightOnly").into(),
        ..Light::default()
    })
}

fn zone(index: usize, source: &Fields) -> Result<Zone, String> {
    let kind = source.integer("type", 0)?;
    Ok(Zone {
        id: id_at(index),
        order: index as i64,
        x: source.float("x", 0.0)?,
        y: source.float("y", 0.0)?,
        width: source.float("width", 32.0)?,
        height: source.float("height", 32.0)?,
        particle: usize::try_from(kind)
            .ok()
            .and_then(|kind| PARTICLES.get(kind))
            .map_or_else(|| kind.to_string(), |name| (*name).into()),
        enabled: source.boolean("enabled", true)?,
        on_facade: source.boolean("noProjection", false)?,
        ..Zone::default()
    })
}

fn structure(index: usize, source: &Fields) -> Result<Structure, String> {
    let anchor = |key| match source.list(key) {
        Some([x, y, ..]) => [x, y]
            .map(|px: &Value| number(px).map(|px| px as f32))
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .map(|point| [point[0], point[1]])
            .ok_or_else(|| format!("\"{key}\" of {} must be numbers", source.name)),
        _ => Ok([-1.0; 2]),
    };
    let mut structure = Structure {
        id: id_at(index),
        order: index as i64,
        name: source.text("name")?.into(),
        left_anchor: anchor("leftAnchor")?,
        right_anchor: anchor("rightAnchor")?,
        ..Structure::default()
    };
    // Rift looks structures up by their index in the list, whatever their id says.
    let id = source.integer("id", index as i32)?;
    if id != index as i32 {
        structure.unknown = preserve(json!({"id": id}));
    }
    Ok(structure)
}
