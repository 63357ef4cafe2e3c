//! Our exports in Khronos's validator and in Godot, which `tools/godot` beside the corpus runs. The scripts that drive Godot are
//! in `tests/readers/godot/`.

use std::path::{Path, PathBuf};

use image::RgbaImage;
use serde_json::{Value, json};

use super::{corpus, models, probed_maps};
use crate::engines::{AWKWARD, INN, chest};
use crate::{Ran, Shell, files, finish};

/// These settings make Godot's compiler refuse a script that is not fully typed.
const STRICT_TYPES: &str = "[debug]
gdscript/warnings/untyped_declaration=2
gdscript/warnings/unsafe_method_access=2
gdscript/warnings/unsafe_property_access=2
";
const SIZE: &str = "960x540";

fn reader(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/readers").join(name)
}

fn tool(name: &str) -> String {
    corpus("../tools").join(name).display().to_string()
}

#[track_caller]
fn without_complaints(ran: Ran) -> String {
    let is_complaint =
        |line: &&str| line.contains("ERROR") || (line.contains("WARNING") && !line.contains("V-Sync"));
    assert!(
        ran.status == 0 && ran.messages.lines().find(is_complaint).is_none(),
        "{}{}",
        ran.out,
        ran.messages
    );
    ran.out
}

impl Shell {
    #[track_caller]
    fn assert_valid(&self, glb: &str) -> Value {
        let report: Value = serde_json::from_str(&without_complaints(finish(
            self.command("node").arg(reader("validate-gltf.mjs")).arg(glb),
        )))
        .unwrap();
        assert_eq!(report["faults"], json!([]), "{glb}");
        report["info"].clone()
    }

    fn import_into_godot(&self, project: &str) {
        std::fs::write(self.path(project).join("override.cfg"), STRICT_TYPES).unwrap();
        without_complaints(finish(self.command(&tool("godot")).args([
            "--path",
            project,
            "--headless",
            "--import",
        ])));
    }

    /// Runs one of our scripts on a scene with no display, and returns the JSON that it prints.
    fn ask_godot(&self, project: &str, script: &str, scene: &str) -> Value {
        let mut command = self.command(&tool("godot"));
        command.args(["--path", project, "--headless", "--fixed-fps", "60", "--script"]).arg(reader(script));
        serde_json::from_str(
            without_complaints(finish(command.args(["--", &format!("res://{scene}")])))
                .lines()
                .last()
                .unwrap(),
        )
        .unwrap()
    }

    /// Godot's picture and its draw calls, for each camera and hour. With no camera's name, the picture is the player's view.
    fn godot_pictures(&self, project: &str, scene: &str, views: &[(&str, &str)]) -> Vec<(RgbaImage, f64)> {
        let file = |index: usize| self.path(&format!("godot-{index}.png"));
        let mut command = self.command("xvfb-run");
        command.args([
            "-a",
            &tool("godot"),
            "--path",
            project,
            "--audio-driver",
            "Dummy",
            "--fixed-fps",
            "60",
            "--resolution",
            SIZE,
        ]);
        command.arg("--script").arg(reader("godot/pictures.gd")).args(["--", &format!("res://{scene}")]);
        command.args(
            views
                .iter()
                .enumerate()
                .map(|(index, (camera, hour))| format!("{},{camera},{hour},", file(index).display())),
        );
        let out = without_complaints(finish(&mut command));
        let calls = out.lines().filter_map(|line| line.strip_prefix("draw calls: ")?.parse().ok());
        let pictures = Vec::from_iter(
            calls.enumerate().map(|(index, calls)| (image::open(file(index)).unwrap().into_rgba8(), calls)),
        );
        assert_eq!(pictures.len(), views.len());
        pictures
    }
}

/// The mean difference of two pictures' colours, from 0 to 255.
fn mean_difference(first: &RgbaImage, second: &RgbaImage) -> f64 {
    assert_eq!(first.dimensions(), second.dimensions());
    let differences = first
        .pixels()
        .zip(second.pixels())
        .flat_map(|(a, b)| (0..3).map(|part| f64::from(a[part].abs_diff(b[part]))));
    differences.sum::<f64>() / f64::from(3 * first.width() * first.height())
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn khronos_finds_no_fault_in_the_sample_the_stood_up_towns_or_other_peoples_models() {
    let shell = Shell::with_sample();
    shell.export("game", "gltf");
    let maps = Vec::from_iter(
        files(&shell.path("out"))
            .into_iter()
            .map(|(name, _)| format!("out/{}", name.display()))
            .filter(|name| name.ends_with(".glb")),
    );
    assert_eq!(maps.len(), 4);
    maps.iter().for_each(|glb| _ = shell.assert_valid(glb));

    for (number, (map, _)) in probed_maps(&shell).into_iter().enumerate() {
        let glb = shell.ok(&[
            "export",
            map.to_str().unwrap(),
            "--stand-up",
            "--format",
            "gltf",
            "-o",
            &format!("town-{number}"),
        ]);
        assert!(shell.assert_valid(glb.trim_end())["totalTriangleCount"].as_u64() > Some(1000));
    }
    let skinned = models().into_iter().enumerate().filter(|(number, model)| {
        let glb = shell.ok(&["export", model, "--format", "gltf", "-o", &format!("model-{number}")]);
        shell.assert_valid(glb.trim_end())["hasSkins"] == true
    });
    assert!(skinned.count() >= 3);
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn godot_runs_every_scene_of_the_sample_with_our_picture_and_our_collision() {
    let shell = Shell::with_sample();
    shell.ok(&["export", "game", "--format", "godot", "-o", "out"]);
    shell.import_into_godot("out");
    let scenes = Vec::from_iter(
        std::fs::read_dir(shell.path("out"))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .filter(|name| name.ends_with(".tscn")),
    );
    assert_eq!(scenes.len(), 8);
    for scene in scenes {
        without_complaints(finish(shell.command(&tool("godot-shot")).args([
            "out",
            &format!("res://{scene}"),
            "shot.png",
            "320x180",
            "--frames",
            "2",
        ])));
    }

    let hours = ["12", "19", "23"];
    let views = [
        ("", &["--view", "3d", "--center", "568,496", "--scale", "2.25"][..]),
        ("Square", &["--camera", "Square"]),
    ];
    let wanted = Vec::from_iter(views.iter().flat_map(|(camera, _)| hours.map(|hour| (*camera, hour))));
    for (index, (theirs, _)) in shell.godot_pictures("out", "Riverside.tscn", &wanted).iter().enumerate() {
        let ours = shell
            .render(&[&["game", "--size", SIZE, "--hour", hours[index % 3]], views[index / 3].1].concat());
        let difference = mean_difference(&ours, theirs);
        println!("{:?}: {difference:.1}", wanted[index]);
        assert!(difference < 12.0, "{:?} differs by {difference}", wanted[index]);
    }

    for (suffix, deck) in [("", 1.0), (".2d", 0.0)] {
        let walk = shell.ask_godot("out", "godot/walk.gd", &format!("Riverside{suffix}.tscn"));
        let place = |key: &str| serde_json::from_value::<glam::Vec3>(walk[key].clone()).unwrap();
        assert!((29.0..29.8).contains(&place("wall").z), "{walk}");
        assert!(
            (44.0..46.0).contains(&place("bridge").x) && (place("bridge").y - deck).abs() < 0.05,
            "{walk}"
        );
        assert!(
            place("parapet").z < 32.2 && place("far bank").x > 59.0 && place("far bank").y.abs() < 0.05,
            "{walk}"
        );
        assert_eq!(walk["behind the door"], json!([format!("res://The Ferryman's Rest{suffix}.tscn"), 9.5]));
        assert_eq!(walk["back outside"][0], format!("res://Riverside{suffix}.tscn"));
        if let Some(path) = walk["path"].as_array() {
            assert!(
                path.iter().any(|point| point[1] == 1.0) && path.last().unwrap()[0].as_f64() > Some(60.0),
                "{walk}"
            );
        }
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn an_export_that_is_dropped_into_a_godot_game_keeps_its_objects_and_their_text() {
    let shell = Shell::with_sample();
    shell.change_json(INN, |map| {
        map["name"] = AWKWARD.into();
        map["layers"][2]["name"] = AWKWARD.into();
        map["lights"][0]["name"] = AWKWARD.into();
        map["lights"][0]["group"] = AWKWARD.into();
        map["objects"].as_array_mut().unwrap().push(chest(90, AWKWARD));
    });
    let scene = shell.export(INN, "godot").replace("out/", "levels/inn/");
    std::fs::create_dir_all(shell.path("theirs/levels")).unwrap();
    std::fs::write(shell.path("theirs/project.godot"), "config_version=5\n").unwrap();
    std::fs::remove_file(shell.path("out/project.godot")).unwrap();
    std::fs::rename(shell.path("out"), shell.path("theirs/levels/inn")).unwrap();
    shell.import_into_godot("theirs");

    for scene in [scene.replace(".tscn", ".2d.tscn"), scene] {
        let nodes = shell.ask_godot("theirs", "godot/describe.gd", &scene);
        let chest = nodes
            .as_object()
            .unwrap()
            .values()
            .find(|node| node["metadata"]["lamplight"]["name"] == AWKWARD)
            .unwrap();
        assert_eq!(
            (&chest["metadata"]["gold"], &chest["metadata"]["properties"][AWKWARD]),
            (&json!(12), &json!(AWKWARD))
        );
        assert!(
            ["treasure", "People"]
                .iter()
                .all(|group| chest["groups"].as_array().unwrap().contains(&json!(group)))
        );
        assert!(nodes["Level/Objects/Way out"]["class"].as_str().unwrap().starts_with("Area"));
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn godot_draws_a_town_of_256_cells_square_in_under_500_calls() {
    let shell = Shell::new();
    shell.ok(&["bench", "--only", "export", "--pictures", "."]);
    shell.import_into_godot("godot");
    let views = [("", "12"), ("", "23"), ("Whole town", "12"), ("Whole town", "23")];
    for (view, (_, calls)) in views.iter().zip(shell.godot_pictures("godot", "Benchmark.tscn", &views)) {
        println!("{view:?}: {calls}");
        assert!((5.0..500.0).contains(&calls), "{view:?} takes {calls} calls");
    }
}
