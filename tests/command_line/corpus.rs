//! Other people's maps. `LAMPLIGHT_CORPUS` names a folder with `tiled/` and `rift/` in it.

use std::path::PathBuf;

use crate::{Shell, files};

fn corpus(folder: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LAMPLIGHT_CORPUS").expect("set LAMPLIGHT_CORPUS to the corpus's folder"))
        .join(folder)
}

/// Each Tiled map that has a reference render beside it, with that render.
fn tiled_maps() -> Vec<(String, PathBuf)> {
    let paths = walkdir::WalkDir::new(corpus("tiled"))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let maps = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "tmx" || extension == "tmj"));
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
        assert_eq!(direct.dimensions(), reference.dimensions(), "{map}");
        let off = direct
            .pixels()
            .zip(reference.pixels())
            .filter(|(ours, theirs)| {
                ours != theirs && (0..4).any(|channel| ours[channel].abs_diff(theirs[channel]) > 2)
            })
            .count();
        println!("{map}: {off} px off by more than 2/255");
        assert!(off * 1000 <= direct.pixels().len(), "{map}: {off} px are off");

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
