//! Other people's maps and models. `LAMPLIGHT_CORPUS` names a folder with `tiled/`, `ldtk/`, `rift/` and `gltf/` in it.

mod collision;
mod engines;
mod readers;
mod stand_up;

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::exchange::share_off;
use crate::{Shell, files};

fn corpus(folder: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LAMPLIGHT_CORPUS").expect("set LAMPLIGHT_CORPUS to the corpus's folder"))
        .join(folder)
}

fn models() -> Vec<String> {
    let paths =
        files(&corpus("gltf")).into_iter().map(|(name, _)| corpus("gltf").join(name).display().to_string());
    let models = Vec::from_iter(paths.filter(|path| path.ends_with(".glb") || path.ends_with(".gltf")));
    assert!(models.len() >= 9);
    models
}

/// The seven towns that have probes for Stand Up, each with its probes.
fn probed_maps(shell: &Shell) -> Vec<(PathBuf, Value)> {
    let paths = walkdir::WalkDir::new(corpus("tiled"))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let maps =
        Vec::from_iter(paths.filter(|path| path.to_string_lossy().ends_with(".probes.json")).map(|path| {
            let probes = shell.json(path.to_str().unwrap());
            (path.with_file_name(probes["map"].as_str().unwrap()), probes)
        }));
    assert_eq!(maps.len(), 7);
    maps
}

/// Each Tiled map that has a reference render beside it, with that render.
fn tiled_maps() -> Vec<(String, PathBuf)> {
    let paths = walkdir::WalkDir::new(corpus("tiled"))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let maps = paths.filter(|path| {
        path.extension()
            .is_some_and(|extension| ["tmx", "tmj", "json"].iter().any(|known| extension == *known))
    });
    maps.map(|map| (map.to_str().unwrap().to_owned(), map.with_extension("reference.png")))
        .filter(|(_, reference)| reference.exists())
        .collect()
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn tiled_maps_match_their_references_directly_and_after_import() {
    let maps = tiled_maps();
    for name in ["cotton_town", "taba_town", "rubberduck_route_01", "house1", "house9", "desert"] {
        assert!(
            maps.iter().any(|(map, _)| map.ends_with(&format!("{name}.tmx"))),
            "{name} is not in the corpus"
        );
    }
    for (map, reference) in maps {
        let (shell, reference) = (Shell::new(), image::open(reference).unwrap().into_rgba8());
        let direct = shell.render(&[&map, "--look", "art"]);
        assert!(share_off(&direct, &reference) <= 0.001, "{map}");

        let imported = shell.ok(&["import", &map, "-o", "first"]);
        assert!(shell.render(&[imported.trim(), "--look", "art"]) == direct, "{map}");
        shell.ok(&["import", &map, "-o", "second"]);
        shell.ok(&["fmt", "second"]);
        shell.ok(&["check", "second"]);
        assert!(files(&shell.path("first")) == files(&shell.path("second")), "{map}");
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn every_model_shows_in_both_views_and_joins_a_project() {
    let shell = Shell::new();
    shell.ok(&["new", "p"]);
    for model in &models() {
        for view in ["flat", "3d"] {
            let picture =
                shell.render(&[model, "--view", view, "--size", "256x256", "--debug", "mesh-levels"]);
            assert!(picture.pixels().filter(|own| own[1].abs_diff(own[2]) > 40).count() > 100, "{model}");
        }
        shell.ok(&["import", model, "--into", "p"]);
    }
    shell.ok(&["check", "p"]);
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn other_orientations_are_refused_by_name() {
    for (map, orientation) in
        [("isometric_grass_and_water.tmx", "isometric"), ("hexagonal-mini.tmx", "hexagonal")]
    {
        let ran = Shell::new().run(&[
            "render",
            corpus("tiled/tiled-examples").join(map).to_str().unwrap(),
            "-o",
            "out.png",
        ]);
        assert!(
            ran.status == 1 && ran.messages.contains(&format!("orientation is {orientation}")),
            "{ran:?}"
        );
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn rift_maps_import_and_legacy_keys_read_as_the_map_that_rift_makes_of_them() {
    let shell = Shell::new();
    let [.., legacy, resaved] =
        ["minimal", "every-key", "bridge", "legacy-keys.input", "legacy-keys"].map(|name| {
            let source = corpus("rift").join(format!("{name}.json"));
            let map = shell.ok(&["import", source.to_str().unwrap(), "-o", name]);
            assert!(
                shell.render(&[map.trim(), "--view", "3d"])
                    == shell.render(&[source.to_str().unwrap(), "--view", "3d"]),
                "{name}"
            );
            std::fs::read_to_string(shell.path(map.trim())).unwrap().replace(name, "")
        });
    assert_eq!(legacy, resaved);
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn tiled_draws_our_export_of_each_map_as_it_draws_the_original() {
    for (map, reference) in tiled_maps() {
        let shell = Shell::new();
        let exported = shell.ok(&["export", &map, "--format", "tiled", "-o", "out"]);
        let (ours, reference) =
            (shell.render(&[exported.trim(), "--look", "art"]), image::open(reference).unwrap().into_rgba8());
        assert!(share_off(&ours, &reference) <= 0.001, "{map}");
        // Tiled 1.8 does not repeat image layers that it reads from JSON.
        if !std::fs::read_to_string(&map).unwrap().contains("repeatx") {
            assert!(share_off(&shell.rasterize(exported.trim()), &reference) <= 0.001, "{map}");
        }
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn every_ldtk_level_imports_and_shows_its_tiles_in_their_order() {
    for (name, levels) in [
        ("Typical_TopDown_example", 3),
        ("Test_file_for_API_showing_all_features", 4),
        ("WorldMap_Free_layout", 12),
        ("SeparateLevelFiles", 3),
        ("multiWorldsTest", 13),
    ] {
        let (shell, path) = (Shell::new(), corpus("ldtk").join(format!("{name}.ldtk")));
        let maps = shell.ok(&["import", path.to_str().unwrap(), "-o", "out"]);
        assert_eq!(maps.lines().count(), levels, "{name}");
        shell.ok(&["check", "out"]);
        let map = maps.lines().next().unwrap();
        let exported = shell.ok(&["export", map, "--format", "tiled", "-o", "tiled"]);
        assert!(
            share_off(&shell.render(&[map, "--look", "art"]), &shell.rasterize(exported.trim())) <= 0.001,
            "{name}"
        );
    }
}

/// A Rift map as Rift would hold it: what is empty is absent, and numbers are 32-bit.
fn held(json: Value) -> Value {
    match json {
        Value::Object(keys) => keys
            .into_iter()
            .map(|(key, value)| (key, held(value)))
            .filter(|(_, value)| ![json!({}), json!([]), Value::Null].contains(value))
            .collect(),
        Value::Array(items) => items.into_iter().map(held).collect(),
        Value::Number(number) => (number.as_f64().unwrap() as f32).into(),
        other => other,
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn rift_maps_come_back_value_for_value() {
    for (name, same_as) in [
        ("minimal", "minimal"),
        ("every-key", "every-key"),
        ("bridge", "bridge"),
        ("legacy-keys", "legacy-keys"),
        ("legacy-keys.input", "legacy-keys"),
    ] {
        let (shell, path) = (Shell::new(), |name: &str| corpus("rift").join(format!("{name}.json")));
        let map = shell.ok(&["import", path(name).to_str().unwrap(), "-o", "project"]);
        let exported = shell.ok(&["export", map.trim(), "--format", "rift", "-o", "out"]);
        let [mut old, mut new] = [path(same_as), shell.path(exported.trim())]
            .map(|path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap());
        for (old, new) in old["dynamicLayers"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .zip(new["dynamicLayers"].as_array_mut().unwrap())
        {
            // Each revision of Rift has one of these keys, and an export has both.
            for key in ["stance", "noProjection"] {
                old.as_object_mut().unwrap().entry(key).or_insert(new.get(key).unwrap().clone());
            }
        }
        assert_eq!(held(new), held(old), "{name}");
        assert!(
            shell.render(&[exported.trim(), "--view", "3d", "--look", "art"])
                == shell.render(&[map.trim(), "--view", "3d", "--look", "art"]),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn tuxemons_maps_share_one_copy_of_each_tileset() {
    let shell = Shell::new();
    let folder = corpus("tiled/tuxemon/maps");
    let paths = shell.ok(&["import", folder.to_str().unwrap(), "-o", "game"]);
    let sources = Vec::from_iter(tiled_maps().into_iter().filter(|(map, _)| map.contains("tuxemon")));
    assert_eq!(paths.lines().count(), sources.len());
    let project = shell.json("game/lamplight.json");
    let tilesets = project["tilesets"].as_array().unwrap().iter();
    let mut images = Vec::from_iter(tilesets.map(|entry| {
        let tileset = shell.json(&format!("game/{}", entry["path"].as_str().unwrap()));
        (
            std::fs::read(shell.path("game").join(tileset["image"].as_str().unwrap())).unwrap(),
            entry["path"].to_string(),
        )
    }));
    images.sort();
    images
        .windows(2)
        .for_each(|pair| assert!(pair[0].0 != pair[1].0, "{} and {} are one tileset", pair[0].1, pair[1].1));
    for (map, reference) in sources {
        let stem = std::path::Path::new(&map).file_stem().unwrap().to_str().unwrap().replace('_', "-");
        let own = paths
            .lines()
            .find(|path| path.replace('_', "-").ends_with(&format!("/{stem}.map.json")))
            .unwrap();
        assert!(
            shell.render(&[own, "--look", "art"]) == shell.render(&[&map, "--look", "art"]),
            "{}",
            reference.display()
        );
    }
}
