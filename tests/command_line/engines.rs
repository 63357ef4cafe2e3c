//! The exports for 3D engines, as far as they can be checked without those engines. `corpus/engines.rs` runs the engines.

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use crate::{Shell, files};

const VILLAGE: &str = "game/maps/riverside.map.json";
pub const INN: &str = "game/maps/the-inn.map.json";
const INN_SCENE: &str = "out/The Ferryman's Rest.tscn";
const INN_LEVEL: &str = "out/lamplight/maps/The Ferryman's Rest/level.tscn";
/// Text that would end a string, start a node and leave the folder, if it were not kept as text.
pub const AWKWARD: &str = "../a\"]\n[node name=\"b\\ é%:";

impl Shell {
    pub fn change_json(&self, name: &str, change: impl FnOnce(&mut Value)) {
        let mut json = self.json(name);
        change(&mut json);
        std::fs::write(self.path(name), json.to_string()).unwrap();
    }

    /// Exports into `out`, and returns the path that was printed.
    pub fn export(&self, map: &str, format: &str) -> String {
        self.ok(&["export", map, "--format", format, "--hours", "12", "-o", "out"]).trim_end().into()
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The JSON of a GLB.
    fn gltf(&self, name: &str) -> Value {
        serde_json::from_slice(&gltf::Glb::from_slice(&std::fs::read(self.path(name)).unwrap()).unwrap().json)
            .unwrap()
    }
}

pub fn chest(id: u64, name: &str) -> Value {
    let properties = json!([{"name": "gold", "type": "int", "value": 12}, {"name": AWKWARD, "type": "text", "value": AWKWARD}]);
    json!({"id": id, "layer": 14, "name": name, "type": "treasure", "x": 48, "y": 80, "properties": properties})
}

fn node<'a>(document: &'a Value, name: &str) -> &'a Value {
    document["nodes"]
        .as_array()
        .unwrap()
        .iter()
        .find(|node| node["name"] == name)
        .unwrap_or_else(|| panic!("no node {name}"))
}

fn parsed<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn a_glb_has_the_village_in_metres_with_its_lights_its_cameras_and_its_objects() {
    let shell = Shell::with_sample();
    assert_eq!(shell.export(VILLAGE, "gltf"), "out/Riverside.glb");
    let document = shell.gltf("out/Riverside.glb");

    let door = node(&document, "Inn door");
    assert_eq!(parsed::<Vec3>(&door["translation"]), Vec3::new(34.0, 0.0, 27.0));
    assert_eq!(
        (&door["extras"]["target"], &door["extras"]["lamplight"]["type"]),
        (&json!("Start"), &json!("door"))
    );

    let copies = node(&document, "Bodies")["children"].as_array().unwrap();
    let meshes = std::collections::BTreeSet::from_iter(
        copies.iter().map(|copy| document["nodes"][parsed::<usize>(copy)]["mesh"].as_u64()),
    );
    assert!(
        copies.len() > 100 && meshes.len() * 3 < copies.len(),
        "{} meshes for {} bodies",
        meshes.len(),
        copies.len()
    );

    let tiles = &document["materials"][0];
    let sampler = &document["samplers"][parsed::<usize>(
        &document["textures"][parsed::<usize>(&tiles["normalTexture"]["index"])]["sampler"],
    )];
    assert_eq!((&tiles["alphaMode"], &sampler["magFilter"]), (&json!("MASK"), &json!(9728)));
    assert!(document["materials"].as_array().unwrap().iter().any(|own| own["emissiveTexture"].is_object()));

    let lights = document["extensions"]["KHR_lights_punctual"]["lights"].as_array().unwrap();
    assert!(
        ["directional", "point", "spot"].iter().all(|kind| lights.iter().any(|light| light["type"] == *kind))
    );
    assert!(node(&document, "Lamps")["children"].as_array().unwrap().len() > 62);

    // The saved camera looks at 520, 450 px.
    let camera = node(&document, "Square");
    let (eye, ahead) =
        (parsed::<Vec3>(&camera["translation"]), parsed::<Quat>(&camera["rotation"]) * Vec3::NEG_Z);
    assert!((eye - ahead * eye.y / ahead.y).abs_diff_eq(Vec3::new(32.5, 0.0, 28.125), 1e-2));
}

#[test]
fn a_glb_of_a_room_opens_as_a_model_and_keeps_awkward_text() {
    let shell = Shell::with_sample();
    shell.change_json(INN, |map| {
        map["name"] = AWKWARD.into();
        map["objects"].as_array_mut().unwrap().push(chest(90, AWKWARD));
    });
    let path = shell.export(INN, "gltf");
    assert_eq!(std::path::Path::new(&path).parent().unwrap().as_os_str(), "out");
    let extras = node(&shell.gltf(&path), AWKWARD)["extras"].clone();
    assert_eq!((&extras["gold"], &extras[AWKWARD]), (&json!(12), &json!(AWKWARD)));

    let picture = shell.render(&[&path, "--view", "3d", "--size", "128x128", "--debug", "mesh-levels"]);
    assert!(picture.pixels().filter(|own| own[1].abs_diff(own[2]) > 40).count() > 500);
}

#[test]
fn exporting_for_godot_again_keeps_the_designers_files_and_the_names_of_nodes() {
    let shell = Shell::with_sample();
    let add =
        |object: Value| shell.change_json(INN, |map| map["objects"].as_array_mut().unwrap().push(object));
    add(chest(90, "Chest"));
    assert_eq!(shell.export(INN, "godot"), INN_SCENE);
    let first = files(&shell.path("out"));
    shell.export(INN, "godot");
    assert!(files(&shell.path("out")) == first);

    let added = |name: &str| shell.text(name) + "\n; The designer's own.\n";
    let own = [INN_SCENE, "out/project.godot", "out/lamplight/maps/The Ferryman's Rest/noise.png.import"]
        .map(|name| (name, added(name)));
    own.iter().for_each(|(name, text)| std::fs::write(shell.path(name), text).unwrap());
    // The new chest comes first in every order.
    add(json!({"id": 50, "order": -5, "layer": 14, "name": "Chest", "x": 160, "y": 96}));
    shell.ok(&["export", INN, "--format", "godot", "--hours", "12", "-o", "out", "--force"]);
    assert!(own.iter().all(|(name, text)| shell.text(name) == *text));
    let position_of = |name: &str| {
        let level = shell.text(INN_LEVEL);
        level
            .lines()
            .skip_while(|line| !line.starts_with(&format!("[node name=\"{name}\" ")))
            .nth(1)
            .map(str::to_owned)
    };
    assert_eq!(position_of("Chest").unwrap(), "position = Vector3(3.0, 0.0, 5.0)");
    assert_eq!(position_of("Chest 50").unwrap(), "position = Vector3(10.0, 0.0, 6.0)");

    shell.change_json(INN, |map| map["objects"].as_array_mut().unwrap().retain(|object| object["id"] != 90));
    shell.export(INN, "godot");
    assert_eq!((position_of("Chest"), position_of("Chest 50").is_some()), (None, true));
}

#[test]
fn an_export_into_a_godot_game_brings_no_project_of_its_own_and_reports_what_it_lacks() {
    let shell = Shell::with_sample();
    std::fs::write(shell.path("project.godot"), "config_version=5\n").unwrap();
    let ran = shell.run(&["export", INN, "--format", "godot", "--hours", "12", "-o", "out"]);
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(!shell.path("out/project.godot").exists());
    assert!(
        files(&shell.path("out")).iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("res://"))
    );
    for loss in ["maps/riverside.map.json is not in the export", "lights lose their patterns"] {
        assert!(ran.messages.contains(loss), "{ran:?}");
    }
}

#[test]
fn a_map_past_the_limit_is_refused_before_anything_is_written() {
    let shell = Shell::with_sample();
    shell.change_json(INN, |map| map["bounds"] = json!({"x": 0, "y": 0, "width": 2048, "height": 1024}));
    for format in ["gltf", "godot"] {
        let ran = shell.run(&["export", INN, "--format", format, "-o", "out"]);
        assert!(
            ran.status == 1 && ran.messages.contains("2048x1024 cells") && !shell.path("out").exists(),
            "{ran:?}"
        );
    }
}
