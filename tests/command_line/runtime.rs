//! A game's view of a project that the command line made.

use lamplight::{Input, Level, Material, Shape, Value};
use serde_json::json;

use super::Shell;

#[test]
fn a_game_reads_objects_fields_and_properties_and_walks_through_a_door() {
    let shell = Shell::new();
    let write = |name: &str, kind: &str, mut json: serde_json::Value| {
        (json["formatVersion"], json["type"]) = (1.into(), format!("lamplight-{kind}").into());
        std::fs::write(shell.path(name), json.to_string()).unwrap();
    };
    let property = |name: &str, kind: &str, value: serde_json::Value| json!({"name": name, "type": kind, "value": value});
    let fields = [property("gold", "int", 5.into()), property("tint", "color", "#ff8000".into())];
    write(
        "lamplight.json",
        "project",
        json!({"tilesets": [{"id": 1, "path": "t.json"}], "objectTypes": [{"name": "chest", "fields": fields}]}),
    );
    write(
        "t.json",
        "tileset",
        json!({"name": "T", "tiles": [{"column": 1, "material": "glass", "properties": [property("hp", "float", 2.into())]}]}),
    );
    write(
        "a.map.json",
        "map",
        json!({
        "properties": [property("music", "file", "a.ogg".into())],
        "layers": [{"id": 1}, {"id": 2, "kind": "objects", "properties": [property("secret", "bool", true.into())]}],
        "chunks": [{"x": 0, "y": 0, "tiles": [{"layer": 1, "rows": [[[1, 1, 0]]]}], "objects": [
        {"id": 1, "layer": 2, "type": "chest", "properties": [property("gold", "int", 9.into()), {"name": "keys", "type": "list", "item": "reference", "value": [2]}]},
        {"id": 2, "layer": 2, "type": "player-start", "x": 40, "y": 48},
        {"id": 3, "layer": 2, "type": "door", "shape": "rectangle", "x": 64, "y": 32, "size": [16, 16], "properties": [property("map", "file", "b.map.json".into()), property("target", "text", "Mat".into())]},
        ]}],
        }),
    );
    write(
        "b.map.json",
        "map",
        json!({"layers": [{"id": 1, "kind": "objects"}], "chunks": [{"x": 0, "y": 0, "objects": [{"id": 1, "layer": 1, "name": "Mat", "x": 168, "y": 168}]}]}),
    );

    let mut level = Level::open(shell.path("a.map.json")).unwrap();
    let (objects, tile) = (level.objects(), level.tile(1, [0, 0]).unwrap());
    assert_eq!(
        objects[0].properties.values().cloned().collect::<Vec<_>>(),
        [Value::Int(9), Value::List(vec![Value::Reference(Some(2))]), Value::Color([255, 128, 0, 255])]
    );
    assert_eq!(
        (&objects[2].shape, tile.material, &tile.properties["hp"]),
        (&Shape::Rectangle([16.0; 2]), Material::Glass, &Value::Float(2.0))
    );
    assert_eq!(
        (&level.properties()["music"], &level.layers()[1].properties["secret"]),
        (&Value::File("a.ogg".into()), &Value::Bool(true))
    );
    let camera = level.fit([64, 64]);
    let feet = (0..100)
        .map(|_| (level.walk(Input::new([1.0, 0.0], false), &camera, 0.02), level.file() == "b.map.json"))
        .find(|(_, is_through)| *is_through);
    assert_eq!(feet, Some(([168.0, 176.0], true)));
}
