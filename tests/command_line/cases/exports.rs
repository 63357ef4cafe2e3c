//! Cases about what an export writes. The engines' own readers judge exports in `corpus::readers`.

use serde_json::{Value, json};

use super::{named, property};
use crate::{Shell, finish};

/// Exports a case's `m.tmx` as one JSON file, and returns that.
fn exported(case: &str) -> Value {
    let shell = Shell::with_case(&format!("export/{case}"));
    shell.json(shell.ok(&["export", "m.tmx", "--format", "tiled", "--embed-tilesets", "-o", "OUT"]).trim())
}

#[test]
fn a_missing_image_does_not_renumber_its_tiles() {
    let map = exported("missing-image-renumbers");
    let tileset = &map["tilesets"][0];
    assert_eq!(
        [&map["layers"][0]["data"], &tileset["columns"], &tileset["tilecount"]],
        [&json!([1, 2, 6]), &json!(4), &json!(8)]
    );
}

#[test]
fn lists_and_records_return_whole_after_tiled_has_saved_the_map() {
    for format in ["tiled", "tmx"] {
        let shell = Shell::with_case("export/list-and-record-properties");
        let exported = shell.ok(&["export", "m.map.json", "--format", format, "-o", "out"]);
        let mut tiled = shell.command("tiled");
        tiled.env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", shell.path("config"));
        let ran = finish(tiled.args(["--export-map", "tmx", exported.trim(), "out/saved.tmx"]));
        assert_eq!(ran.status, 0, "{ran:?}");
        let [returned, original] = [shell.imported("out/saved.tmx"), shell.json("m.map.json")];
        for name in ["loot", "stats"] {
            assert_eq!(property(&returned, name), property(&original, name), "{format}");
        }
    }
}

#[test]
fn terrains_keep_their_probabilities_icons_and_properties() {
    let map = exported("wang-extras");
    let set = &map["tilesets"][0]["wangsets"][0];
    let [moss, clay] = ["Moss", "Clay"].map(|name| named(&set["colors"], name));
    assert_eq!([moss, clay].map(|color| color["probability"].as_f64().unwrap()), [0.25, 3.0]);
    assert_eq!([set, moss, clay].map(|owner| &owner["tile"]), [1, 0, 1]);
    assert_eq!([property(set, "season"), property(moss, "speed")], [&json!("dry"), &json!(0.5)]);
}

#[test]
fn embedding_writes_whole_tilesets_and_plain_layers() {
    let tileset = &exported("phaser-external-tileset")["tilesets"][0];
    assert!(tileset["source"].is_null() && tileset["image"].is_string(), "{tileset}");
    assert_eq!(exported("phaser-zlib")["layers"][0]["data"].as_array().unwrap().len(), 129 * 128);
}

#[test]
fn layers_have_the_keys_that_tiled_writes() {
    let map = exported("pytiled-draworder");
    let objects =
        map["layers"].as_array().unwrap().iter().find(|layer| layer["type"] == "objectgroup").unwrap();
    assert_eq!(objects["draworder"], "topdown");

    let layers = &exported("yati-keys")["layers"];
    assert!(!layers.to_string().contains("\"parallax"), "{layers}");
    assert_eq!(["imagewidth", "imageheight"].map(|key| &named(layers, "Sky")[key]), [32, 16]);
}

#[test]
fn a_rift_tile_at_an_odd_angle_returns_as_it_was() {
    let shell = Shell::with_case("export/rift-odd-angle");
    shell.imported("m.json");
    let map = shell.json(shell.ok(&["export", "OUT", "--format", "rift", "-o", "OUT2"]).trim());
    let layer = named(&map["dynamicLayers"], "Ground");
    assert_eq!((&layer["tiles"], layer["rotation"]["0"].as_f64().unwrap() as f32), (&json!({"0": 1}), 17.7));
}
