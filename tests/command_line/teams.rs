//! Merges, imports and exports that must not harm other work.

use serde_json::{Value, json};

use crate::{Shell, finish};

/// Writes a map of 4x4 cells, in format version 1, into the project `p`.
fn write_map(shell: &Shell, file: &str, name: &str, cell: Value) {
    let map = json!({"formatVersion": 1, "type": "lamplight-map", "name": name, "layers": [{"id": 1}],
        "bounds": {"x": 0, "y": 0, "width": 4, "height": 4},
        "chunks": [{"x": 0, "y": 0, "tiles": [{"layer": 1, "rows": [[cell]]}]}]});
    std::fs::write(shell.path(&format!("p/maps/{file}.map.json")), map.to_string()).unwrap();
}

fn stacked(tile: [u16; 3]) -> Value {
    json!([1, 0, 0, {"stack": [{"tile": tile}]}])
}

#[test]
fn git_uses_the_installed_driver_and_a_conflict_fails_the_check() {
    let shell = Shell::new();
    shell.ok(&["new", "p"]);
    let git = |words: &str| {
        let words = format!("-C p -c user.name=Designer -c user.email=designer@example.com {words}");
        finish(shell.command("git").args(words.split(' ')))
    };
    assert!(shell.run(&["merge", "--install", "p"]).messages.contains("git init"));
    git("init -q -b base");
    shell.ok(&["merge", "--install", "p"]);
    for (branch, column) in [("base", 0), ("ours", 1), ("theirs", 2)] {
        git(&format!("checkout -q -B {branch} base"));
        write_map(&shell, "main", "Main", json!([1, column, 0]));
        git("add .");
        git("commit -q -m Paint");
    }
    let merge = git("merge ours");
    assert!(merge.status == 1 && merge.messages.contains("conflict: cell 0, 0"), "{merge:?}");
    assert!(shell.run(&["check", "p"]).messages.contains("both sides of a merge changed 1 cell"));
}

#[test]
fn a_second_export_into_a_folder_leaves_the_first_as_it_was() {
    let shell = Shell::new();
    shell.ok(&["new", "p"]);
    let maps = [("town", "Town", [3, 0, 0]), ("cave", "Cave", [5, 4, 4]), ("twin", "Town", [2, 0, 0])];
    maps.iter().for_each(|(file, name, tile)| write_map(&shell, file, name, stacked(*tile)));
    let sources = maps.map(|(file, ..)| format!("p/maps/{file}.map.json"));
    for format in ["tiled", "rift"] {
        let export =
            || sources.each_ref().map(|map| shell.ok(&["export", map, "--format", format, "-o", format]));
        let paths = export();
        assert_eq!(paths, export());
        for (source, path) in sources.iter().zip(paths) {
            assert!(
                shell.render(&[path.trim(), "--look", "art"]) == shell.render(&[source, "--look", "art"]),
                "{path}"
            );
        }
    }
}

#[test]
fn a_forced_import_replaces_only_its_own_map_and_keeps_that_in_the_trash() {
    let shell = Shell::new();
    shell.ok(&["new", "p"]);
    write_map(&shell, "town", "Town", stacked([3, 0, 0]));
    let town = shell.render(&["p/maps/town.map.json", "--look", "art"]);
    shell.ok(&["export", "p/maps/town.map.json", "--format", "tiled", "-o", "out"]);
    write_map(&shell, "town", "Town", json!(0));
    let before = crate::files(&shell.path("p"));
    let import = shell.run(&["import", "out/Town.tmj", "-o", "p", "--force"]);
    assert!(import.messages.contains("replaced p/maps/town.map.json"), "{import:?}");
    assert!(shell.render(&[import.out.trim(), "--look", "art"]) == town);
    for (name, bytes) in before.into_iter().filter(|(name, _)| !name.ends_with("lamplight.json")) {
        let folder = if name.ends_with("town.map.json") { "p/.trash" } else { "p" };
        assert!(std::fs::read(shell.path(folder).join(&name)).unwrap() == bytes, "{name:?}");
    }
    shell.ok(&["check", "p"]);
}

#[test]
fn check_finds_an_unlisted_tileset_in_a_stack() {
    let shell = Shell::new();
    shell.ok(&["new", "p"]);
    write_map(&shell, "main", "Main", stacked([99, 0, 0]));
    assert!(shell.run(&["check", "p"]).messages.contains("uses tileset 99"));
}

#[test]
fn uneven_ground_and_256_layers_come_back_from_tiled() {
    let shell = Shell::new();
    shell.ok(&["new", "p"]);
    let rows: Vec<Value> =
        (0..80).map(|y| json!(["ground", 0, y, Vec::from_iter((0..80).map(|x| (x * 7 + y) % 9))])).collect();
    let map = json!({"formatVersion": 2, "type": "lamplight-map", "name": "Main", "rows": rows,
        "bounds": {"x": 0, "y": 0, "width": 80, "height": 80}, "layers": Vec::from_iter((1..=256).map(|id| json!({"id": id})))});
    std::fs::write(shell.path("p/maps/main.map.json"), map.to_string()).unwrap();
    shell.ok(&["fmt", "p"]);
    shell.ok(&["export", "p", "--format", "tiled", "-o", "out"]);
    shell.ok(&["import", "out/Main.tmj", "-o", "back"]);
    let [old, new] = ["p/maps/main.map.json", "back/maps/Main.map.json"]
        .map(|name| serde_json::from_slice::<Value>(&std::fs::read(shell.path(name)).unwrap()).unwrap());
    assert!(old["rows"] == new["rows"] && new["layers"].as_array().unwrap().len() == 256);
}

#[test]
fn versions_that_cannot_be_read_are_both_kept_between_markers() {
    let shell = Shell::new();
    ["base", "ours", "theirs"]
        .into_iter()
        .for_each(|name| std::fs::write(shell.path(name), format!("{name} text\n")).unwrap());
    assert_eq!(shell.run(&["merge", "base", "ours", "theirs"]).status, 1);
    assert!(std::fs::read_to_string(shell.path("ours")).unwrap().contains("ours text\n=======\ntheirs text"));
}
