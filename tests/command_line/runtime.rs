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

#[test]
fn a_game_walks_the_sample_over_the_bridge_under_it_and_into_the_inn() {
    let mut level = Level::sample().unwrap();
    let camera = level.fit([64, 64]);
    let mut heights_over_the_path = Vec::new();
    for [x, y] in
        [[57, 30], [36, 30], [36, 34], [42, 34], [42, 26], [42, 34], [36, 34], [36, 30], [34, 30], [34, 27]]
            .map(|[x, y]| [16 * x + 8, 16 * y + 16].map(|px| px as f32))
    {
        let has_arrived = (0..2000).any(|_| {
            let player = level.actors().pop().unwrap();
            let way = [x - player.position[0], y - player.position[1]];
            heights_over_the_path.extend(
                (player.position[0] as i32 / 16 == 42 && (player.position[1] - 496.0).abs() < 4.0)
                    .then_some(player.height),
            );
            level.walk(Input::new(way, false), &camera, 0.02);
            way[0].hypot(way[1]) < 1.0 || level.file().contains("inn")
        });
        assert!(has_arrived, "stuck at {:?} on the way to {x}, {y}", level.actors().pop());
    }
    heights_over_the_path.dedup();
    assert_eq!((heights_over_the_path, level.file()), (vec![16.0, 0.0], "maps/the-inn.map.json"));
}

#[test]
fn a_game_adds_sprites_and_lights_moves_actors_and_asks_about_the_ground() {
    let shell = Shell::new();
    let mut level = Level::open(shell.path(shell.ok(&["new", "game"]).trim())).unwrap();
    let (mut renderer, camera) =
        (lamplight::Renderer::headless().unwrap(), lamplight::Camera::new([100.0, 100.0], 1.0));
    level.set_hour(0.0);
    let dark = renderer.light_at(&mut level, [100.0, 120.0]).unwrap();
    let red = level.add_image([8, 20], [255, 0, 0, 255].repeat(160)).unwrap();
    level.add_sprite(lamplight::Sprite::new(red, [100.0, 110.0]));
    level.add_light(lamplight::Light::new([100.0, 125.0], 64.0));
    assert!(renderer.light_at(&mut level, [100.0, 120.0]).unwrap()[0] > dark[0] + 0.5);
    let (picture, depth) = renderer.capture_with_depth(&mut level, &camera, [64, 64]).unwrap();
    let middle = 32 * 64 + 32;
    assert!(picture.rgba[4 * middle] > picture.rgba[4 * middle + 1]);
    assert_eq!((depth.points[middle], depth.distances[middle].round()), (Some([100.5, 9.5, 110.0]), -10.0));
    assert_eq!(renderer.light_at(&mut level, [100.0, 120.0]).unwrap(), dark);
    assert!(level.add_image([8, 20], vec![0; 3]).is_err());

    let player = level.actors()[0].id;
    level.place_actor(player, [40.0, 40.0]).unwrap();
    assert_eq!(level.move_actor(player, [-100.0, 0.0], 1.0).unwrap().position, [8.0, 40.0]);
    assert!(level.is_blocked([-1.0, 40.0], 0.0) && !level.is_blocked([1.0, 40.0], 0.0));
    assert_eq!(Level::sample().unwrap().height_at([744.0, 488.0]), 16.0);
}

#[test]
fn a_level_follows_its_files_and_outlasts_a_broken_save() {
    let shell = Shell::new();
    let path = shell.path(shell.ok(&["new", "game"]).trim());
    let (mut level, text) = (Level::open(&path).unwrap(), std::fs::read_to_string(&path).unwrap());
    assert!(!level.reload_if_changed().unwrap());
    std::fs::write(&path, &text[..40]).unwrap();
    assert!(level.reload_if_changed().is_err() && !level.reload_if_changed().unwrap());
    std::fs::write(&path, text.replace("\"Main\"", "\"Meadow\"")).unwrap();
    assert!(level.reload_if_changed().unwrap() && level.name() == "Meadow");
}
