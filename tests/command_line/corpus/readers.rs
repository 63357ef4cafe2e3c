//! Our exports, loaded by the readers that games use. `scripts/setup-readers` installs Phaser and pytiled-parser.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{corpus, tiled_maps};
use crate::{Shell, finish};

/// A cell's column and row, its tileset's name, its id in that tileset, and its flips.
type Cell = (i32, i32, String, u32, u8);

/// What a reader found in a map. `tests/readers/pytiled.py` describes it.
#[derive(Debug, Default, PartialEq, Deserialize)]
struct Found {
    tilesets: usize,
    objects: usize,
    layers: Vec<Vec<Cell>>,
}

fn by_script(shell: &Shell, program: &Path, script: &str, map: &Path) -> Found {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/readers").join(script);
    let ran = finish(shell.command(program.to_str().unwrap()).arg(script).arg(map));
    assert_eq!(ran.status, 0, "{}: {}", map.display(), ran.messages);
    serde_json::from_str(&ran.out).unwrap()
}

fn by_phaser(shell: &Shell, map: &Path) -> Found {
    by_script(shell, Path::new("node"), "phaser.mjs", map)
}

fn by_pytiled(shell: &Shell, map: &Path) -> Found {
    by_script(
        shell,
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("target/readers/venv/bin/python"),
        "pytiled.py",
        map,
    )
}

fn by_tiled_crate(path: &Path) -> Found {
    fn visit<'map>(layers: impl Iterator<Item = tiled::Layer<'map>>, found: &mut Found) {
        for layer in layers {
            match layer.layer_type() {
                tiled::LayerType::Group(group) => visit(group.layers(), found),
                tiled::LayerType::Objects(objects) => found.objects += objects.objects().len(),
                tiled::LayerType::Tiles(tiles) => found.layers.push(cells(tiles)),
                tiled::LayerType::Image(_) => {}
            }
        }
    }
    let map =
        tiled::Loader::new().load_tmx_map(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut found = Found { tilesets: map.tilesets().len(), ..Found::default() };
    visit(map.layers(), &mut found);
    found
}

fn cells(layer: tiled::TileLayer) -> Vec<Cell> {
    let block = |x: i32, y: i32, width: u32, height: u32| {
        (y..y + height as i32).flat_map(move |y| (x..x + width as i32).map(move |x| (y, x)))
    };
    let side = tiled::ChunkData::WIDTH;
    let mut places: Vec<_> = match &layer {
        tiled::TileLayer::Finite(finite) => block(0, 0, finite.width(), finite.height()).collect(),
        tiled::TileLayer::Infinite(infinite) => infinite
            .chunks()
            .flat_map(|((x, y), _)| block(x * side as i32, y * side as i32, side, side))
            .collect(),
    };
    places.sort_unstable();
    let cell = |(y, x)| {
        let tile = layer.get_tile(x, y)?;
        let flips = 4 * u8::from(tile.flip_h) + 2 * u8::from(tile.flip_v) + u8::from(tile.flip_d);
        Some((x, y, tile.get_tileset().name.clone(), tile.id(), flips))
    };
    places.into_iter().filter_map(cell).collect()
}

/// Exports a map in every form, checks that all the readers find the same in them, and returns that. The objects
/// that hold Lamplight's own data are not counted in it.
fn found_in_exports(shell: &Shell, map: &str) -> Found {
    let export = |folder: &str, flags: &[&str]| -> PathBuf {
        shell.path(shell.ok(&[&["export", map, "-o", folder, "--force"], flags].concat()).trim())
    };
    let tmx = export("tmx", &["--format", "tmx"]);
    let embedded = export("embedded", &["--format", "tiled", "--embed-tilesets"]);
    let found = by_tiled_crate(&tmx);
    let markers = std::fs::read_to_string(&tmx).unwrap().matches(" type=\"lamplight:").count();
    assert!(
        by_tiled_crate(&export("embedded-tmx", &["--format", "tmx", "--embed-tilesets"])) == found,
        "{map}"
    );
    assert!(by_phaser(shell, &embedded) == found, "{map} in Phaser");
    for path in [export("json", &["--format", "tiled"]), tmx] {
        assert!(by_pytiled(shell, &path) == found, "{map} as {} in pytiled-parser", path.display());
    }
    Found { objects: found.objects - markers, ..found }
}

/// The map as Tiled itself reads it, with its tilesets inside.
fn found_in_original(shell: &Shell, map: &str) -> Found {
    // The crate is built without zstd, which needs a C compiler for each platform. The gzip map has the same tiles.
    let map = &map.replace("-zstd.tmx", "-gzip.tmx");
    let mut tiled = shell.command("tiled");
    tiled.env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", shell.path("config"));
    let ran = finish(tiled.args([
        "--export-map",
        "tmx",
        "--embed-tilesets",
        "--detach-templates",
        map,
        "original.tmx",
    ]));
    assert_eq!(ran.status, 0, "{ran:?}");
    // Tiled 1.8 has no lists, and saves a later version's with a type that nothing reads.
    let saved = std::fs::read_to_string(shell.path("original.tmx")).unwrap();
    std::fs::write(shell.path("original.tmx"), saved.replace(" type=\"QVariantList\"", "")).unwrap();
    by_tiled_crate(&shell.path("original.tmx"))
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn every_reader_finds_the_original_s_tiles_in_our_export_of_each_tiled_map() {
    for (map, _) in tiled_maps() {
        let shell = Shell::new();
        let (ours, original) = (found_in_exports(&shell, &map), found_in_original(&shell, &map));
        assert_eq!((ours.layers.len(), ours.objects), (original.layers.len(), original.objects), "{map}");
        for (ours, original) in ours.layers.iter().zip(&original.layers) {
            assert_eq!(ours.len(), original.len(), "{map}");
            assert_eq!(ours.iter().zip(original).find(|(ours, original)| ours != original), None, "{map}");
        }
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn the_readers_agree_on_our_exports_of_ldtk_levels_rift_maps_and_the_sample() {
    let ldtk = [
        "Typical_TopDown_example",
        "Test_file_for_API_showing_all_features",
        "WorldMap_Free_layout",
        "SeparateLevelFiles",
        "multiWorldsTest",
    ];
    let sources = ldtk.map(|name| corpus("ldtk").join(format!("{name}.ldtk"))).into_iter();
    let sources = sources.chain(
        ["minimal", "every-key", "bridge", "legacy-keys"]
            .map(|name| corpus("rift").join(format!("{name}.json"))),
    );
    let mut tiles = 0;
    for source in sources.chain([Path::new(env!("CARGO_MANIFEST_DIR")).join("projects/riverside")]) {
        let shell = Shell::new();
        for map in shell.ok(&["import", source.to_str().unwrap(), "-o", "project"]).lines() {
            tiles += found_in_exports(&shell, map).layers.concat().len();
        }
    }
    assert!(tiles > 10_000, "{tiles}");
}

#[test]
#[ignore = "needs the readers that scripts/setup-readers installs"]
fn phaser_and_pytiled_parser_load_their_cases() {
    let found = |case: &str| found_in_exports(&Shell::with_case(&format!("export/{case}")), "m.tmx");
    let small = found("phaser-external-tileset");
    assert_eq!((small.tilesets, small.layers.concat().len()), (1, 2));
    assert_eq!(Vec::from_iter(found("phaser-zlib").layers.iter().map(Vec::len)), [129 * 128]);
    assert_eq!(found("pytiled-draworder").objects, 1);
}
