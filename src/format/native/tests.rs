use std::io;
use std::path::Path;
use std::process::Command;

use schemars::JsonSchema;
use serde_json::{Value, json};

use super::chunk::ChunkRecord;
use super::*;
use crate::fixture::*;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::file::FileContents;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::light::Light;
use crate::model::items::object::{Actor, Object};
use crate::model::items::structure::Structure;
use crate::model::items::zone::Zone;
use crate::model::map::cell::{ElevationRole, Orientation, RareCell, StackedTile, Stance};
use crate::model::map::ground::Ground;
use crate::model::map::{Map, MapSettings};
use crate::model::project::ProjectSettings;
use crate::model::space::{CellPos, CellRect};

fn bytes_of(map: &Map) -> String {
    let mut bytes = Vec::new();
    map::write_map(map, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn file(bytes: impl Into<Vec<u8>>) -> FileContents {
    FileContents { path: "a.map.json".into(), bytes: bytes.into().into() }
}

fn formatted(bytes: impl Into<Vec<u8>>) -> String {
    let mut text = Vec::new();
    NativeFile::read(&file(bytes)).unwrap().write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// A map of three chunks, one of them west of the origin, that has one of everything.
fn full_map() -> Fixture {
    let mut fixture = Fixture::new(96, 32);
    let fancy = tile(2, 3)
        .with_orientation(Orientation { flip_x: true, flip_y: true, turns: 3 })
        .with_stance(Some(Stance::Structure))
        .with_y_sort_plus(Some(false))
        .with_y_sort_minus(true)
        .with_role(Some(ElevationRole::Ramp));
    fixture.fill(GROUND, CellRect::new(-32, 0, 96, 32), tile(0, 0)).put(THINGS, 3, 4, fancy).put(
        THINGS,
        5,
        4,
        fancy.with_tile(None),
    );
    fixture.ground(CellRect::new(1, 1, 2, 1), Ground { elevation: -12, ..Ground::default() });
    fixture.ground(
        CellRect::new(1, 2, 1, 1),
        Ground {
            elevation: 8,
            deck: true,
            ramp: true,
            collision: Some(false),
            navigation: true,
            corners: 9,
            edges: 6,
            snow: -5,
        },
    );
    let map = fixture.map_mut();
    map.settings.bounds.cells.x = -32;
    map.settings.name = "Пристань \"港\"".into();
    let rare = RareCell {
        angle: Some(450.5),
        structure: Some(Id(7)),
        animation: Some(Id(1)),
        stack: vec![StackedTile::default()],
        value: Some(3),
        ..RareCell::default()
    };
    map.tiles.get_mut(&GROUND).unwrap().write(|draft| draft.set_rare(CellPos::new(-1, 31), rare));
    map.items.lights.insert(Id(9), Light { id: Id(9), x: -0.1, y: 33.3, ..Light::default() });
    map.items.zones.insert(Id(9), Zone { id: Id(9), ..Zone::default() });
    map.items.structures.insert(Id(7), Structure { id: Id(7), ..Structure::default() });
    map.items.objects.insert(
        Id(1),
        Object { id: Id(1), layer: PEOPLE, actor: Some(Actor::default()), ..Object::default() },
    );
    fixture
}

#[test]
fn save_load_save_gives_the_same_map_and_bytes() {
    let fixture = full_map();
    let saved = bytes_of(fixture.map());
    let loaded = read_map(&file(saved.clone())).unwrap();
    assert!(loaded == *fixture.map());
    assert_eq!(bytes_of(&loaded), saved);
}

#[test]
fn a_one_tile_edit_is_a_one_line_diff() {
    let mut fixture = full_map();
    let before = bytes_of(fixture.map());
    for (layer, x, y) in [(GROUND, 40, 9), (THINGS, 31, 4)] {
        let mut edited = Fixture::from_project(fixture.project.clone());
        let after = bytes_of(edited.put(layer, x, y, tile(7, 7)).map());
        assert_eq!(after.lines().count(), before.lines().count());
        assert_eq!(before.lines().zip(after.lines()).filter(|(a, b)| a != b).count(), 1);
    }
    fixture.put(DECK, 0, 0, tile(1, 1)).put(DECK, 0, 0, Default::default());
    assert_eq!(bytes_of(fixture.map()), before);
}

#[test]
fn git_merges_edits_in_different_chunks() {
    let edit = |fixture: &mut Fixture, x: i32, id: u64| {
        fixture
            .put(GROUND, x, 30, tile(5, 5))
            .put(DECK, x, 1, tile(6, 6))
            .ground(CellRect::new(x, 9, 1, 1), Ground { elevation: 8, ..Ground::default() });
        fixture
            .map_mut()
            .items
            .lights
            .insert(Id(id), Light { id: Id(id), order: 1, x: x as f32 * 16.0, ..Light::default() });
    };
    // New items merge if other lines lie between them.
    let mut base = full_map();
    base.map_mut()
        .items
        .lights
        .extend([150, 300].map(|id| (Id(id), Light { id: Id(id), ..Light::default() })));
    let [mut ours, mut theirs, mut both] = [(); 3].map(|()| Fixture::from_project(base.project.clone()));
    edit(&mut ours, 31, 100);
    edit(&mut theirs, 32, 200);
    edit(&mut both, 31, 100);
    edit(&mut both, 32, 200);
    let folder = tempfile::tempdir().unwrap();
    for (name, fixture) in [("ours", &ours), ("base", &base), ("theirs", &theirs)] {
        std::fs::write(folder.path().join(name), bytes_of(fixture.map())).unwrap();
    }
    let merge = Command::new("git")
        .args(["merge-file", "-p", "ours", "base", "theirs"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(merge.status.success());
    assert_eq!(String::from_utf8(merge.stdout).unwrap(), bytes_of(both.map()));
}

fn add_key_to_every_object(json: &mut Value, count: &mut u32) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| add_key_to_every_object(item, count)),
        Value::Object(keys) => {
            // An instance's links are a table of lists, in which any key is a known one.
            let inner = keys.iter_mut().filter(|(key, _)| *key != "links");
            inner.for_each(|(_, value)| add_key_to_every_object(value, count));
            *count += 1;
            keys.insert("x-mine".into(), json!({"z": [*count, {"deep": null}], "a": 0.1}));
        }
        _ => {}
    }
}

fn every_document() -> Vec<(DocumentType, String)> {
    let (sample, _) = LoadedProject::open_map(None).unwrap();
    let text = |name: &str| sample.storage.read(name).unwrap().text().unwrap().into_owned();
    vec![
        (DocumentType::Map, bytes_of(full_map().map())),
        (DocumentType::Map, text("maps/riverside.map.json")),
        (DocumentType::Project, text("lamplight.json")),
        (DocumentType::Tileset, text("tilesets/village.tileset.json")),
        (DocumentType::Atmosphere, text("atmospheres/default.atmosphere.json")),
        (DocumentType::Atmosphere, include_str!("../../../assets/default.atmosphere.json").into()),
    ]
}

#[test]
fn unknown_keys_survive_at_every_depth() {
    for (kind, text) in every_document() {
        let mut json: Value = serde_json::from_str(&text).unwrap();
        add_key_to_every_object(&mut json, &mut 0);
        let saved = formatted(json.to_string());
        assert!(serde_json::from_str::<Value>(&saved).unwrap() == json, "{kind:?}");
        assert!(formatted(saved.clone()) == saved, "{kind:?}");
    }
}

#[test]
fn files_as_other_tools_leave_them_give_the_same_bytes() {
    for (kind, text) in every_document() {
        let mut reordered: Value = serde_json::from_str(&text).unwrap();
        reordered.sort_all_objects();
        let utf16 = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let with_mark = format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
        for variant in [text.clone().into_bytes(), format!("{reordered:#}").into_bytes(), with_mark, utf16] {
            assert!(formatted(variant) == text, "{kind:?} is not canonical; run `lamplight fmt`");
        }
    }
}

#[test]
fn a_file_that_is_read_in_halves_gives_its_map_or_is_left_to_a_whole_reading() {
    let mut fixture = full_map();
    fixture.fill(GROUND, CellRect::new(0, 0, 40, 40), tile(1, 2));
    let text = bytes_of(fixture.map());
    let in_halves = |text: &str| super::map::read_in_halves(&file(text), 2).map(|map| bytes_of(&map));
    for text_as_saved in [text.clone(), text.replace('\n', ""), text.replace('\n', "\r\n")] {
        assert_eq!(in_halves(&text_as_saved), Some(text.clone()));
    }
    let (open, rows) = (text.trim_end().trim_end_matches('}'), &text[text.find("\"rows\"").unwrap() + 6..]);
    let first_row = rows.lines().nth(1).unwrap().trim_end_matches(',');
    let twice = format!("{},{first_row}]}}", open.trim_end().strip_suffix(']').unwrap());
    let under_another_key = format!(
        "{open},\"theirs\"{}",
        rows.replacen('[', &format!("[{}", format!("{first_row},").repeat(200)), 1)
    );
    for other in [twice, under_another_key, text[..text.len() - 9].into()] {
        assert_eq!(in_halves(&other), None);
    }
}

fn version_1(chunks: &str) -> String {
    format!(
        r#"{{"formatVersion": 1, "type": "lamplight-map", "layers": [{{"id": 1}}], "chunks": [{chunks}]}}"#
    )
}

#[test]
fn version_1_is_upgraded_with_its_cells_its_items_and_other_peoples_keys() {
    let chunk = r#"{"x": -1, "y": 1, "mine": 1, "ground": [[0, 8]], "lights": [{"id": 4}],
        "tiles": [{"layer": 1, "mine": 2, "rows": [[], [0, 0, [1, 2, 3]]]}]}"#;
    let old = version_1(chunk).replacen('{', r#"{"rows": "mine", "#, 1);
    let saved = formatted(old.clone());
    let json: Value = serde_json::from_str(&saved).unwrap();
    assert_eq!(json["rows"], json!([["ground", -31, 32, [8]], [1, -30, 33, [[1, 2, 3]]]]));
    assert_eq!(
        json["chunks"],
        json!([{"x": -1, "y": 1, "mine": 1, "tiles": [{"layer": 1, "mine": 2, "rows": []}]}])
    );
    assert_eq!(
        [&json["formatVersion"], &json["lights"][0]["id"], &json["version1:rows"]],
        [&json!(2), &json!(4), &json!("mine")]
    );
    assert!(read_map(&file(saved)) == read_map(&file(old)));
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    let good = bytes_of(full_map().map());
    let cases = [
        (
            good.replace("\"formatVersion\": 2", "\"formatVersion\": 7")
                .replace("\"rows\": [", "\"rows\": [5,"),
            "formatVersion 7, which is newer",
        ),
        (good[..good.len() / 2].rsplit_once('\n').unwrap().0.into(), "cut short"),
        (
            good.replacen("  \"tileWidth\"", "<<<<<<< HEAD\n  \"tileWidth\"", 1),
            "a.map.json:11: has merge conflict markers",
        ),
        (good.replace("\"width\": 96", "\"width\": 8193"), "from 1 to 8192"),
        (good.replace("\"tileWidth\": 16", "\"tileWidth\": 0"), "from 1 to 1024"),
        (good.replace("\"tileWidth\": 16", "\"tileWidth\": \"wide\""), "a.map.json:11: invalid type"),
        (good.replace("\"radius\":64.0", "\"radius\":1e39"), "out of range"),
        (good.replace("[1,32,0,", "[1,31,0,"), "cell 31, 0 is in two rows"),
        (good.replace("[1,32,0,", "[1,2147483647,0,"), "too far"),
        (good.replace("[\"ground\",", "[\"earth\","), "is not a layer's id"),
        (version_1(r#"{"x": 0, "y": 0}, {"x": 0, "y": 0}"#), "chunk 0, 0 is listed twice"),
        (version_1(r#"{"x": 2147483647, "y": 0}"#), "too far"),
        (
            format!(
                "{{\"formatVersion\": 2, \"type\": \"lamplight-map\", \"layers\": {}",
                "[{\"layers\":".repeat(64)
            ),
            "61 deep",
        ),
        (good.replace("{\"id\":2,", "{\"id\":1,"), "two layers have the id 1"),
        (
            version_1(&format!(r#"{{"x": 0, "y": 0, "ground": [{:?}]}}"#, [0; 33])),
            "at most 32 rows of 32 cells",
        ),
        (good.replacen("[1,0,0]", "[1,0]", 1), "[tileset, column, row]"),
    ];
    for (text, cause) in cases {
        let message = NativeFile::read(&file(text)).map(drop).unwrap_err().to_string();
        assert!(message.contains(cause), "{message:?} does not say {cause:?}");
    }
}

fn schema_of(kind: DocumentType) -> Value {
    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "only its schema is used")]
    struct MapFile {
        #[serde(flatten)]
        settings: MapSettings,
        /// These are the chunks of version 1. Version 2 writes one only to keep its unknown keys.
        #[serde(default)]
        chunks: Vec<ChunkRecord>,
    }
    let mut schema = match kind {
        DocumentType::Project => schemars::schema_for!(ProjectSettings),
        DocumentType::Map => schemars::schema_for!(MapFile),
        DocumentType::Tileset => schemars::schema_for!(Tileset),
        DocumentType::Atmosphere => schemars::schema_for!(Atmosphere),
    }
    .to_value();
    schema["title"] = format!("Lamplight {}", kind.noun()).into();
    schema["properties"]["formatVersion"] = json!({"const": kind.format_version()});
    schema["properties"]["type"] = json!({"const": kind});
    if kind == DocumentType::Map {
        for item in ItemKind::ALL {
            schema["properties"][item.key()] = schema["$defs"]["Chunk"]["properties"][item.key()].clone();
        }
        let row = |owner: Value, rows: &str| {
            let cells = json!({"type": "array", "items": schema["$defs"][rows]["items"]["items"]});
            json!({"type": "array", "minItems": 4, "maxItems": 4, "prefixItems": [owner, {"type": "integer"}, {"type": "integer"}, cells]})
        };
        schema["properties"]["rows"] = json!({
            "description": "A row has its layer's id or \"ground\", its first cell's column and row, and its cells from west to east.",
            "type": "array",
            "items": {"anyOf": [row(json!({"type": "integer"}), "TileRows"), row(json!({"const": "ground"}), "GroundRows")]},
        });
        schema["properties"]["layerTree"] =
            json!({"description": "This checksum is for git. A loader can ignore it.", "type": "string"});
    }
    schema["required"] = json!(["formatVersion", "type"]);
    schema
}

#[test]
fn the_published_schemas_are_current_and_fit_the_files() {
    for (kind, text) in every_document() {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/schema/{}.schema.json", kind.noun()));
        let schema = schema_of(kind);
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            crate::format::storage::file::write(&path, |out| writeln!(out, "{schema:#}")).unwrap();
        }
        assert!(
            std::fs::read_to_string(&path).unwrap() == format!("{schema:#}\n"),
            "run `UPDATE_SCHEMAS=1 scripts/test schemas`"
        );
        let validator = jsonschema::validator_for(&schema).unwrap();
        let mut json = serde_json::from_str::<Value>(&text).unwrap();
        assert_eq!(validator.iter_errors(&json).map(|error| error.to_string()).next(), None);
        json[if kind == DocumentType::Atmosphere { "look" } else { "name" }] = 5.into();
        assert!(!validator.is_valid(&json));
    }
}

#[test]
fn save_as_brings_outside_images_along_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first", "deeper/second"].map(|name| folder.path().join(name));
    full_map().loaded().save_as(&first).unwrap();
    std::fs::rename(first.join("images/test.png"), folder.path().join("outside.png")).unwrap();
    let tileset = first.join("tilesets/test.tileset.json");
    std::fs::write(
        &tileset,
        std::fs::read_to_string(&tileset).unwrap().replace("images/test.png", "..\\\\outside.png"),
    )
    .unwrap();

    let (mut loaded, _) = LoadedProject::open(Some(&first)).unwrap();
    assert!(loaded.save_as(&first).unwrap_err().message.contains("already holds a project"));
    loaded.save_as(&second).unwrap();
    let (copy, _) = LoadedProject::open_map(Some(&second)).unwrap();
    assert_eq!(copy.diagnostics, []);
    assert_eq!(copy.project.cutout(tile(1, 2).tile().unwrap()).unwrap().texel(0, 0), color(1, 2));
}

#[test]
fn a_map_opens_without_its_other_files_and_a_copy_keeps_what_is_left_of_them() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
    full_map().loaded().save_as(&first).unwrap();
    std::fs::write(first.join("tilesets/test.tileset.json"), "{ half").unwrap();
    std::fs::remove_file(first.join("atmospheres/default.atmosphere.json")).unwrap();

    let (mut loaded, _) = LoadedProject::open_map(Some(&first.join(MAP))).unwrap();
    assert_eq!(loaded.diagnostics.len(), 2);
    loaded.save_as(&second).unwrap();
    for name in [MAP, "lamplight.json", "tilesets/test.tileset.json"] {
        assert!(
            std::fs::read(first.join(name)).unwrap() == std::fs::read(second.join(name)).unwrap(),
            "{name}"
        );
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    std::fs::write(&path, "old").unwrap();
    let failure = crate::format::storage::file::write(&path, |out| {
        out.write_all(&[0; 1 << 20]).and(Err(io::ErrorKind::StorageFull.into()))
    });
    assert!(failure.unwrap_err().message.contains("cannot be written"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn writing_goes_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
    std::fs::write(&real, "old").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    crate::format::storage::file::write(&link, |out| out.write_all(b"new")).unwrap();
    assert!(link.is_symlink() && std::fs::read(&real).unwrap() == b"new");
}
