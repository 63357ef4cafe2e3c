//! Rift's lights, zones, structures and characters.

use serde_json::{Value, json};

use super::layers::id_at;
use super::project::Sheet;
use super::values::{Fields, Reader, carried, number};
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::item::{Item, Items};
use crate::model::items::light::Light;
use crate::model::items::object::{Actor, NPC, Object, PLAYER_START};
use crate::model::items::structure::Structure;
use crate::model::items::zone::Zone;
use crate::model::map::Map;
use crate::model::map::layer::{Layer, LayerKind};

/// The particle types, by Rift's number.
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
/// The player's id among the objects, past any NPC's.
const PLAYER: Id = Id(1 << 32);
/// Rift places the player as if cells were always this size, and here if the map does not say.
pub const PLAYER_CELL: (f32, [i32; 2]) = (16.0, [9, 5]);

/// `sheet` copies in a character's sheet and gives its name.
pub fn read(
    reader: &mut Reader,
    root: &Fields,
    map: &mut Map,
    sheet: &mut dyn FnMut(Sheet) -> Option<String>,
) -> Result<(), String> {
    map.items.lights = list(reader, root, "worldLights", light)?;
    map.items.zones = list(reader, root, "particleZones", zone)?;
    map.items.structures = list(reader, root, "noProjectionStructures", structure)?;
    let (layer, cell) = (id_at(map.settings.layers.len()), map.settings.tile_width as f32);
    map.items.objects = list(reader, root, "npcs", |place, source| {
        let kind = source.text("type")?;
        let actor = Actor {
            sheet: sheet(Sheet::Npc(kind)),
            dialogue: source.text("dialogue")?.into(),
            ..Actor::default()
        };
        Ok(Object {
            id: id_at(place),
            order: place as i64,
            name: source.text("name")?.into(),
            // Rift leaves out an NPC that has no type.
            hidden: kind.is_empty(),
            unknown: carried(json!({"type": kind, "dialogueTree": source.get("dialogueTree")})),
            ..character(NPC, layer, [source.whole("tileX", 0)?, source.whole("tileY", 0)?], cell, actor)
        })
    })?;
    if let Some(json) = root.get("player").filter(|json| !json.is_null()) {
        let source = Fields::of(json, "player".into())?;
        let (kind, given) =
            (source.whole("characterType", -1)?, [source.whole("tileX", -1)?, source.whole("tileY", -1)?]);
        let at = [0, 1].map(|axis| if given[axis] < 0 { PLAYER_CELL.1[axis] } else { given[axis] });
        let start = character(
            PLAYER_START,
            layer,
            at,
            PLAYER_CELL.0,
            Actor { sheet: sheet(Sheet::Player(kind)), ..Actor::default() },
        );
        map.items.objects.insert(
            PLAYER,
            Object {
                id: PLAYER,
                order: map.items.objects.len() as i64,
                name: "Start".into(),
                unknown: carried(json!({"characterType": kind})),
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

fn list<T: Item>(
    reader: &mut Reader,
    root: &Fields,
    key: &'static str,
    mut read: impl FnMut(usize, &Fields) -> Result<T, String>,
) -> Result<Items<T>, String> {
    let item = |(place, source): (usize, Fields)| {
        let item = read(place, &source)?;
        source.report_unread(reader);
        Ok((item.id(), item))
    };
    root.objects(key)?.into_iter().enumerate().map(item).collect()
}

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

fn light(place: usize, source: &Fields) -> Result<Light, String> {
    let schedule = Some(source.text("schedule")?).filter(|name| ["AlwaysOn", "DuskToDawn"].contains(name));
    Ok(Light {
        id: id_at(place),
        order: place as i64,
        x: source.float("x", 0.0)?,
        y: source.float("y", 0.0)?,
        color: Rgb([source.float("r", 1.0)?, source.float("g", 0.85)?, source.float("b", 0.55)?]),
        radius: source.float("radius", 64.0)?,
        schedule: schedule.unwrap_or("NightOnly").into(),
        ..Light::default()
    })
}

fn zone(place: usize, source: &Fields) -> Result<Zone, String> {
    let kind = source.whole("type", 0)?;
    Ok(Zone {
        id: id_at(place),
        order: place as i64,
        x: source.float("x", 0.0)?,
        y: source.float("y", 0.0)?,
        width: source.float("width", 32.0)?,
        height: source.float("height", 32.0)?,
        particle: usize::try_from(kind)
            .ok()
            .and_then(|kind| PARTICLES.get(kind))
            .map_or_else(|| kind.to_string(), |name| (*name).into()),
        enabled: source.switch("enabled", true)?,
        on_facade: source.switch("noProjection", false)?,
        ..Zone::default()
    })
}

fn structure(place: usize, source: &Fields) -> Result<Structure, String> {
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
        id: id_at(place),
        order: place as i64,
        name: source.text("name")?.into(),
        left_anchor: anchor("leftAnchor")?,
        right_anchor: anchor("rightAnchor")?,
        ..Structure::default()
    };
    // Rift looks structures up by their place, whatever their id says.
    let id = source.whole("id", place as i32)?;
    if id != place as i32 {
        structure.unknown = carried(json!({"id": id}));
    }
    Ok(structure)
}
