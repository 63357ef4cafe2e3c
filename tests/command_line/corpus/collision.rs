//! Every map of the corpus that marks collision, in whatever way, gets it.

use serde_json::Value;

use super::{corpus, tiled_maps};
use crate::Shell;

/// Part of what an import says about each Tiled map that has collision, by the end of the map's path.
const REASONS: &[(&str, &str)] = &[
    ("home_page_city.json", "282 painted tiles stop walkers, because they have the property \"ge_collide\""),
    ("example-city.tmx", "because they have collision shapes"),
    ("example-city-gzip.tmx", "\"Solid\" blocks 555 cells, because it has the property \"solid\""),
    ("example-city-zstd.tmx", "\"Solid\" blocks 555 cells"),
    ("example-city-infinite-base64.tmx", "\"Solid\" blocks 555 cells"),
    ("orthogonal-infinite.tmj", "\"Solid\" blocks 23 cells"),
    ("village.tmx", "because it has tile objects whose tiles have collision"),
    ("earth.tmx", "layer \"collision\" blocks"),
    ("reldens-town.json", "\"ground-collisions\" blocks 282 cells"),
    ("orthogonal-outside.tmx", "because it has objects named \"unreachable\""),
    ("house1.tmx", "\"Collision\" blocks 87 cells"),
    ("house9.tmx", "\"Collision\" blocks 197 cells"),
    ("cotton_town.tmx", "\"Collisions\" blocks 676 cells"),
    ("taba_town.tmx", "\"Collisions\" blocks 1283 cells"),
    ("rubberduck_route_01.tmx", "\"Collisions\" blocks 1421 cells and 27 edges"),
];

/// How many cells of a map are blocked, by its baked export.
fn blocked_cells(shell: &Shell, map: &str) -> usize {
    let baked = shell.json(
        shell.ok(&["export", map, "--format", "baked", "--hours", "12", "-o", "baked", "--force"]).trim(),
    );
    let rows = baked["collision"].as_array().unwrap().iter();
    rows.flat_map(|row| row.as_array().unwrap()).filter(|cell| **cell == 1).count()
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn tiled_maps_get_their_collision_and_keep_their_art() {
    let mut with_collision = 0;
    for (map, _) in tiled_maps() {
        let shell = Shell::new();
        let ran = shell.run(&["import", &map, "--collision", "-o", "out"]);
        let reason = REASONS.iter().find(|(name, _)| map.ends_with(name)).map(|(_, reason)| *reason);
        assert!(ran.messages.contains(reason.unwrap_or("no collision was found")), "{map}: {}", ran.messages);
        assert!(shell.render(&["out", "--look", "art"]) == shell.render(&[&map, "--look", "art"]), "{map}");
        with_collision += usize::from(reason.is_some());
    }
    assert_eq!(with_collision, REASONS.len());
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn ldtk_levels_are_blocked_where_their_walls_are() {
    for (name, walls) in [
        ("Typical_TopDown_example", "Collisions"),
        ("Test_file_for_API_showing_all_features", "IntGrid_with_rules"),
    ] {
        let (shell, path) = (Shell::new(), corpus("ldtk").join(format!("{name}.ldtk")));
        let source = shell.json(path.to_str().unwrap());
        shell.ok(&["import", path.to_str().unwrap(), "--collision", "-o", "out"]);
        for level in source["levels"].as_array().unwrap() {
            let layer = level["layerInstances"]
                .as_array()
                .unwrap()
                .iter()
                .find(|layer| layer["__identifier"] == walls)
                .unwrap();
            let values = layer["intGridCsv"].as_array().unwrap().iter().filter_map(Value::as_u64);
            let map = format!("out/maps/{}.map.json", level["identifier"].as_str().unwrap());
            assert_eq!(blocked_cells(&shell, &map), values.filter(|value| *value > 0).count(), "{map}");
        }
    }
}
