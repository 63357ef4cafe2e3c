//! A project that follows its Tiled files: `import --into` and `sync`.

use serde_json::{Value, json};

use crate::{Ran, Shell, files};

/// A Tiled map with its tileset, and a project that was imported from it.
struct Linked {
    shell: Shell,
    source: Value,
}

fn tile_layer(id: u32, name: &str, width: usize, data: Vec<u32>) -> Value {
    json!({"id": id, "name": name, "type": "tilelayer", "width": width, "height": 3, "data": data, "opacity": 1, "visible": true})
}

impl Linked {
    /// The map is 4x3 cells. The designer has added a light and a height, and has marked the tile in column 1 of row 1.
    fn new() -> Self {
        let chest = json!({"id": 1, "name": "Chest", "x": 16, "y": 16, "width": 16, "height": 16});
        let source = json!({
            "type": "map", "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{"firstgid": 1, "source": "art.tsx"}],
            "layers": [
                tile_layer(1, "Floor", 4, vec![1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]),
                tile_layer(2, "Things", 4, vec![0, 0, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0]),
                {"id": 3, "name": "Objects", "type": "objectgroup", "objects": [chest], "opacity": 1, "visible": true},
            ],
        });
        let linked = Self { shell: Shell::new(), source };
        linked.write_tileset(4);
        linked.write("town.tmj");
        linked.shell.ok(&["import", "town.tmj", "-o", "game"]);
        linked.script(
            r#"add_light(#{ name: "Lamp", x: 40, y: 24 });
            set_ground(2, 1, #{ elevation: 8 });
            update_tile(tile("art", 1, 1), #{ stance: "prop" });"#,
        );
        linked
    }

    /// Each tile has a colour that follows from its column and row.
    fn write_tileset(&self, columns: u32) {
        let color = |x: u32, y: u32| image::Rgba([(x / 16 * 40) as u8, (y / 16 * 60) as u8, 99, 255]);
        image::RgbaImage::from_fn(16 * columns, 64, color).save(self.shell.path("art.png")).unwrap();
        let text = format!(
            r#"<tileset name="art" tilewidth="16" tileheight="16" tilecount="{}" columns="{columns}">
            <image source="art.png" width="{}" height="64"/></tileset>"#,
            4 * columns,
            16 * columns
        );
        std::fs::write(self.shell.path("art.tsx"), text).unwrap();
    }

    fn write(&self, name: &str) {
        std::fs::write(self.shell.path(name), self.source.to_string()).unwrap();
    }

    fn script(&self, text: &str) -> String {
        std::fs::write(self.shell.path("run.rhai"), text).unwrap();
        self.shell.ok(&["script", "run.rhai", "game/maps/town.map.json"]).trim().into()
    }

    fn try_sync(&mut self, change: impl FnOnce(&mut Value)) -> Ran {
        change(&mut self.source);
        self.write("town.tmj");
        self.shell.run(&["sync", "game"])
    }

    /// Syncs a change, and checks that the project looks as the source does, and has kept the designer's work.
    #[track_caller]
    fn sync(&mut self, east: i32, change: impl FnOnce(&mut Value)) {
        let ran = self.try_sync(change);
        assert_eq!(ran.status, 0, "{ran:?}");
        let picture = |path| self.shell.render(&[path, "--look", "art"]);
        assert!(picture("game/maps/town.map.json") == picture("town.tmj"), "the pictures differ");
        let kept = format!(
            r#"print(`${{lights().map(|own| own.x.to_int())}} ${{ground({}, 1).elevation}} ${{tile_settings(tile("art", 1, 1)).stance}}`)"#,
            2 + east
        );
        assert_eq!(self.script(&kept), format!("[{}] 8 prop", 40 + 16 * east));
    }

    fn layer_names(&self) -> String {
        self.script("print(layers().map(|layer| layer.name))")
    }
}

#[test]
fn sync_brings_in_painted_tiles_and_a_moved_object() {
    let mut linked = Linked::new();
    linked.script(r#"update_object(objects()[0].id, #{ name: "Strongbox" })"#);
    linked.sync(0, |map| map["layers"][0]["data"][0] = 16.into());
    linked.sync(0, |map| map["layers"][2]["objects"][0]["x"] = 48.into());
    assert_eq!(
        linked.script("print(objects().map(|own| `${own.name} ${own.x.to_int()}`))"),
        r#"["Strongbox 48"]"#
    );
    let before = files(&linked.shell.path("game"));
    assert_eq!(linked.shell.ok(&["sync", "game"]), "");
    assert!(files(&linked.shell.path("game")) == before, "a sync with nothing new wrote a file");
}

#[test]
fn sync_follows_a_layer_that_is_added_renamed_and_removed() {
    let mut linked = Linked::new();
    linked.script(r#"add_layer("Mine", "tiles")"#);
    let roofs = tile_layer(4, "Roofs", 4, vec![13, 14, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    linked.sync(0, |map| map["layers"].as_array_mut().unwrap().insert(2, roofs));
    assert_eq!(linked.layer_names(), r#"["Floor", "Things", "Roofs", "Objects", "Mine"]"#);
    linked.sync(0, |map| map["layers"][1]["name"] = "Props".into());
    assert_eq!(linked.layer_names(), r#"["Floor", "Props", "Roofs", "Objects", "Mine"]"#);
    linked.sync(0, |map| drop(map["layers"].as_array_mut().unwrap().remove(1)));
    assert_eq!(linked.layer_names(), r#"["Floor", "Roofs", "Objects", "Mine"]"#);
}

#[test]
fn sync_shifts_what_was_added_here_when_the_map_grows_leftward() {
    Linked::new().sync(2, |map| {
        map["width"] = 6.into();
        for layer in &mut map["layers"].as_array_mut().unwrap()[..2] {
            let rows = layer["data"].as_array().unwrap().chunks(4);
            layer["data"] = rows.flat_map(|row| [&[json!(0), json!(0)], row].concat()).collect();
            layer["width"] = 6.into();
        }
        map["layers"][2]["objects"][0]["x"] = 48.into();
    });
}

#[test]
fn sync_keeps_marks_on_their_tiles_when_a_tileset_is_widened() {
    let mut linked = Linked::new();
    linked.write_tileset(6);
    linked.sync(0, |map| {
        for gid in map["layers"].as_array_mut().unwrap()[..2]
            .iter_mut()
            .flat_map(|layer| layer["data"].as_array_mut().unwrap())
        {
            *gid = gid.as_u64().unwrap().checked_sub(1).map_or(0, |id| id / 4 * 6 + id % 4 + 1).into();
        }
        map["layers"][0]["data"][0] = 6.into();
    });
    assert_eq!(linked.script("print(tilesets().len())"), "1");
}

#[test]
fn a_cell_that_both_sides_painted_is_a_conflict_that_keeps_both_tiles() {
    let mut linked = Linked::new();
    linked.script(r#"set_tile("Floor", 0, 0, tile("art", 2, 3))"#);
    let ran = linked.try_sync(|map| {
        map["layers"][0]["data"][0] = 16.into();
        map["layers"][0]["data"][11] = 1.into();
    });
    assert!(ran.status == 1 && ran.messages.matches("conflict: ").count() == 1, "{ran:?}");
    assert_eq!(linked.shell.run(&["sync", "game"]).status, 1, "the conflict is still open");
    let saved = std::fs::read_to_string(linked.shell.path("game/maps/town.map.json")).unwrap();
    assert!(saved.contains("[1,2,3]") && saved.contains("[1,3,3]"), "{saved}");
    assert_eq!(linked.script(r#"print(get_tile("Floor", 3, 2) == tile("art", 0, 0))"#), "true");
}

#[test]
fn a_source_that_is_missing_or_half_written_changes_nothing() {
    let linked = Linked::new();
    let before = files(&linked.shell.path("game"));
    for name in ["town.tmj", "art.tsx", "art.png"] {
        let whole = std::fs::read(linked.shell.path(name)).unwrap();
        for content in [Some(&whole[..whole.len() / 2]), Some(&[]), None] {
            let path = linked.shell.path(name);
            content
                .map_or_else(|| std::fs::remove_file(&path), |bytes| std::fs::write(&path, bytes))
                .unwrap();
            let ran = linked.shell.run(&["sync", "game"]);
            assert!(ran.status == 1 && ran.messages.contains(name), "{name}: {ran:?}");
            assert!(files(&linked.shell.path("game")) == before, "{name} changed the project");
        }
        std::fs::write(linked.shell.path(name), whole).unwrap();
    }
}

#[test]
fn a_world_with_patterns_joins_the_project_and_shares_its_tileset() {
    let linked = Linked::new();
    ["cell-0-0.tmj", "cell-1-0.tmj"].into_iter().for_each(|name| linked.write(name));
    let pattern = json!({"regexp": r"cell-(\d+)-(\d+)\.tmj", "multiplierX": 64, "multiplierY": 48, "offsetX": 0, "offsetY": 48});
    let world =
        json!({"type": "world", "maps": [{"fileName": "town.tmj", "x": 0, "y": 0}], "patterns": [pattern]});
    std::fs::write(linked.shell.path("land.world"), world.to_string()).unwrap();
    linked.shell.ok(&["import", "land.world", "--into", "game"]);
    let project = linked.shell.json("game/lamplight.json");
    assert_eq!(project["tilesets"].as_array().unwrap().len(), 1);
    let mut places = Vec::from_iter(
        project["places"]
            .as_array()
            .unwrap()
            .iter()
            .map(|own| format!("{} {} {}", own["map"], own["x"], own["y"])),
    );
    places.sort();
    assert_eq!(
        places,
        [
            r#""maps/cell-0-0.map.json" 0 48"#,
            r#""maps/cell-1-0.map.json" 64 48"#,
            r#""maps/town.map.json" 0 0"#
        ]
    );
    assert_eq!(linked.script("print(lights().len())"), "1");
}

#[test]
fn tileds_rule_maps_import_and_run() {
    let linked = Linked::new();
    let mut rules = linked.source.clone();
    rules["layers"] = json!([
        tile_layer(1, "input_Floor", 4, vec![1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        tile_layer(2, "output_Moss", 4, vec![0, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
    ]);
    std::fs::write(linked.shell.path("moss.tmj"), rules.to_string()).unwrap();
    std::fs::write(linked.shell.path("rules.txt"), "# Moss\r\nmoss.tmj\r\n").unwrap();
    linked.shell.ok(&["import", "rules.txt", "--into", "game"]);
    let script = r#"print(automap()); print([0, 1, 2].map(|x| get_tile("Moss", x, 0) == tile("art", 3, 3)))"#;
    assert_eq!(linked.script(script), "1\n[false, true, false]");
}

#[test]
fn a_text_and_a_layers_colour_are_imported_and_go_back_to_tiled() {
    let mut linked = Linked::new();
    let text = json!({"bold": true, "color": "#ff8000", "halign": "center", "pixelsize": 9, "text": "Keep <out>", "wrap": true});
    let ran = linked.try_sync(|map| {
        map["layers"][2]["color"] = "#00ff40".into();
        map["layers"][2]["objects"][0]["text"] = text.clone();
    });
    assert_eq!((ran.status, ran.messages.as_str()), (0, ""));
    assert_eq!(linked.script("print(objects()[0].text.words)"), "Keep <out>");
    let path = linked.shell.ok(&["export", "game/maps/town.map.json", "--format", "tiled", "-o", "out"]);
    let exported = linked.shell.json(path.trim());
    let layer =
        exported["layers"].as_array().unwrap().iter().find(|layer| layer["name"] == "Objects").unwrap();
    assert_eq!((&layer["color"], &layer["objects"][0]["text"]), (&json!("#00ff40"), &text));
}
