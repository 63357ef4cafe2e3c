//! Cases about what an import of a Tiled map keeps.

use serde_json::{Value, json};

use super::{named, property};
use crate::Shell;

fn first_object(map: &Value) -> &Value {
    &map["objects"][0]
}

#[test]
fn an_object_inherits_its_tile_s_class_and_properties() {
    let map = Shell::with_case("tiled/object-inherits-tile").imported("m.tmx");
    assert_eq!(
        [&first_object(&map)["type"], property(first_object(&map), "coins")],
        [&json!("chest"), &json!(7)]
    );
}

#[test]
fn an_object_takes_defaults_from_its_class_in_the_tiled_project() {
    let shell = Shell::with_case("tiled/project-class-defaults");
    let map = shell.imported("m.tmx");
    assert_eq!(
        [&first_object(&map)["type"], property(first_object(&map), "depth")],
        [&json!("Spring"), &json!(9)]
    );
    let project = shell.json("OUT/lamplight.json");
    assert_eq!(named(&named(&project["objectTypes"], "Spring")["fields"], "drinkable")["value"], true);
    let exported = shell.json(shell.ok(&["export", "OUT", "--format", "tiled", "-o", "tiled"]).trim());
    let well = &exported["layers"][1]["objects"][0];
    assert_eq!(["depth", "drinkable"].map(|name| property(well, name)), [&json!(9), &json!(true)]);
}

#[test]
fn an_object_may_have_both_a_class_and_a_type() {
    assert_eq!(first_object(&Shell::with_case("tiled/class-and-type").imported("m.tmx"))["type"], "gate");
}

#[test]
fn only_the_file_that_is_missing_is_reported() {
    let messages =
        Shell::with_case("tiled/false-no-such-file").run(&["import", "m.tmx", "-o", "OUT"]).messages;
    assert!(messages.lines().count() == 1 && messages.contains("gone.png"), "{messages}");
}

#[test]
fn a_file_property_still_leads_to_its_file_after_an_import_or_an_export() {
    let shell = Shell::with_case("tiled/file-property");
    let read = |folder: &str, object: &Value| {
        std::fs::read(shell.path(folder).join(property(object, "words").as_str().unwrap())).unwrap()
    };
    let sign = std::fs::read(shell.path("text/sign.txt")).unwrap();
    let map = shell.json(shell.ok(&["import", "maps/m.tmx", "-o", "deep/in/here"]).trim());
    assert_eq!(read("deep/in/here", first_object(&map)), sign);
    for source in ["maps/m.tmx", "deep/in/here"] {
        let map =
            shell.json(shell.ok(&["export", source, "--format", "tiled", "-o", "far/out", "--force"]).trim());
        assert_eq!(read("far/out", &named(&map["layers"], "Things")["objects"][0]), sign, "{source}");
    }
}

#[test]
fn the_json_of_tiled_1_1_keeps_its_tile_properties_and_their_types() {
    let shell = Shell::with_case("tiled/json-1.1");
    let ran = shell.run(&["import", "m.json", "-o", "OUT"]);
    assert_eq!(ran.messages, "");
    let map = shell.json(ran.out.trim());
    assert_eq!(["fog", "gravity"].map(|name| &named(&map["properties"], name)["type"]), ["color", "float"]);
    let tileset = shell.json("OUT/tilesets/tiles.tileset.json");
    let tile = tileset["tiles"].as_array().unwrap().iter().find(|tile| tile["column"] == 1).unwrap();
    assert_eq!(property(tile, "weight"), 4);
}
