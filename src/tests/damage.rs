use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::edit::checks;
use crate::export::{to_rift, to_tiled};
use crate::fixture::{Fixture, MAP};
use crate::format::loaded_project::LoadedProject;
use crate::format::native;
use crate::format::storage::file::FileContents;
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::view::camera::Camera;

const TMX: &str = r##"<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16" margin="0" spacing="0"><tileoffset x="1" y="2"/><image source="native/images/test.png"/><tile id="1" probability="2"><animation><frame tileid="2" duration="100"/></animation><objectgroup><object x="0" y="0" width="9" height="9"/></objectgroup></tile><wangsets><wangset type="edge"><wangcolor color="#ff0000"/><wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/></wangset></wangsets></tileset><group id="3" offsetx="4"><layer id="1" width="2" height="2" opacity="1" parallaxx="1"><data encoding="csv">1,2,3,4</data></layer></group><objectgroup id="2"><object id="1" gid="2" x="3" y="4" width="8" height="8" rotation="5"/><object id="2" x="1" y="1"><polygon points="0,0 4,4 0,4"/></object></objectgroup></map>"##;

/// Writes valid files of every format. Each is returned with the file that must be opened for it to be read.
fn valid_files(folder: &Path) -> Vec<(PathBuf, PathBuf)> {
    let (mut loaded, map) = LoadedProject::open_map(Some(Path::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/version-1/maps/test.map.json"
    ))))
    .unwrap();
    loaded.save_as(&folder.join("native")).unwrap();
    let [tiled, rift] = [(to_tiled as fn(_, _) -> _, "tiled"), (to_rift, "rift")].map(|(export, name)| {
        export(&loaded.project, &loaded.project.maps[&map])
            .unwrap()
            .write(&folder.join(name), "", false)
            .unwrap()
            .remove(0)
    });
    let layers = json!([{"__type": "Entities", "__gridSize": 16, "entityInstances": [{"px": [8, 8], "__pivot": [0.5, 1], "width": 16, "height": 16, "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 32, "h": 16}}]},
{"__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "layerDefUid": 2, "intGridCsv": [0, 1], "__pxTotalOffsetX": 2}, {"__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 1, "gridTiles": [{"px": [4, 0], "src": [16, 16], "f": 1, "a": 0.5}]}]);
    let level = json!({"pxWid": 32, "pxHei": 32, "bgRelPath": "native/images/test.png", "__bgPos": {"topLeftPx": [0, 0], "scale": [0.5, 0.5], "cropRect": [0, 0, 64, 64]}, "layerInstances": layers});
    let defs = json!({"layers": [{"uid": 2, "tilePivotX": 0, "intGridValues": [{"value": 1}]}], "tilesets": [{"uid": 1, "relPath": "native/images/test.png", "tileGridSize": 16, "spacing": 0, "padding": 0}]});
    std::fs::write(
        folder.join("a.ldtk"),
        json!({"jsonVersion": "1", "defaultGridSize": 16, "defs": defs, "levels": [level]}).to_string(),
    )
    .unwrap();
    std::fs::write(folder.join("a.tmx"), TMX).unwrap();
    let native_map = folder.join("native").join(MAP);
    let parts = ["lamplight.json", "tilesets/test.tileset.json", "atmospheres/default.atmosphere.json"]
        .map(|name| (folder.join("native").join(name), native_map.clone()));
    [native_map.clone(), tiled.clone(), rift, folder.join("a.ldtk"), folder.join("a.tmx")]
        .map(|path| (path.clone(), path))
        .into_iter()
        .chain(parts)
        .chain([(folder.join("tiled/Test.tsj"), tiled)])
        .collect()
}

fn mutated(text: &str, random: &mut Rng) -> String {
    const NUMBERS: [&str; 14] = [
        "0",
        "-1",
        "0.5",
        "255",
        "65535",
        "-70000",
        "2147483647",
        "-2147483648",
        "4294967295",
        "4294967296",
        "1e-30",
        "1e30",
        "1e39",
        "18446744073709551615",
    ];
    let is_digit = |letter: char| letter.is_ascii_digit() || letter == '.';
    // Numbers that follow a key are preferred, because the numbers of cells would crowd them out.
    let is_named = |at: usize| text[..at].trim_end_matches([' ', '\n', '[', '"']).ends_with([':', '=']);
    let starts: Vec<usize> = text
        .match_indices(is_digit)
        .map(|(at, _)| at)
        .filter(|at| !text[..*at].ends_with(is_digit) && (is_named(*at) || random.u8(..20) == 0))
        .collect();
    let start = random.choice(starts).unwrap_or(0);
    let end = start + text[start..].find(|letter| !is_digit(letter)).unwrap_or(0);
    match random.u8(..12) {
        0 => text[..start].into(),
        1 => format!(
            "{}{}{}",
            &text[..start],
            random.choice(["null", "[]", "{}", "\"x\"", "true"]).unwrap(),
            &text[end..]
        ),
        _ => format!("{}{}{}", &text[..start], random.choice(NUMBERS).unwrap(), &text[end..]),
    }
}

/// Opens a file and, if that works, checks it, composes a frame and verifies a save. Returns whether the file
/// opened.
fn exercise(path: &Path) -> bool {
    let Ok((loaded, map)) = LoadedProject::open_map(Some(path)) else { return false };
    checks::check(&loaded, [map.as_str()]);
    for document in loaded.documents() {
        let mut bytes = Vec::new();
        native::write_document(&loaded.project, &document, &mut bytes).unwrap();
        native::NativeFile::read(&FileContents { path: path.into(), bytes: bytes.into() }).unwrap();
    }
    let mut view = Fixture::new(1, 1);
    (view.options, view.moment) =
        (Default::default(), crate::world::atmosphere::moment::Moment::start_of(&loaded.project.maps[&map]));
    compose(
        &mut MapCache::default(),
        &loaded.project,
        &loaded.project.maps[&map],
        &view.params(Camera::at(Default::default(), 1.0), [64, 64]),
    );
    true
}

#[test]
fn mutated_files_of_every_format_never_panic_or_hang() {
    let folder = tempfile::tempdir().unwrap();
    let mut failures = Vec::new();
    let rounds = std::env::var("LAMPLIGHT_MUTATIONS").map_or(60, |count| count.parse().unwrap());
    for (file, opened) in valid_files(folder.path()) {
        let text = std::fs::read_to_string(&file).unwrap();
        let mut loaded = 0;
        for seed in 0..rounds {
            let changed = mutated(&text, &mut Rng::with_seed(seed));
            std::fs::write(&file, &changed).unwrap();
            let (send, receive) = std::sync::mpsc::channel();
            let opened = opened.clone();
            std::thread::spawn(move || send.send(exercise(&opened)));
            let at = text.bytes().zip(changed.bytes()).take_while(|(a, b)| a == b).count();
            match receive.recv_timeout(Duration::from_secs(30)) {
                Ok(has_loaded) => loaded += u64::from(has_loaded),
                Err(error) => failures.push(format!(
                    "{file:?} {error}: {:?}",
                    changed.get(at.saturating_sub(40)..changed.len().min(at + 20))
                )),
            }
        }
        std::fs::write(&file, text).unwrap();
        assert!(loaded > rounds / 10, "{file:?} hardly ever loaded");
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn what_is_past_the_limits_is_refused_at_once_and_an_empty_map_at_them_costs_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let open = |text: String| {
        std::fs::write(folder.path().join("map"), text).unwrap();
        let started = Instant::now();
        let outcome = LoadedProject::open_map(Some(&folder.path().join("map")))
            .map(|(loaded, map)| loaded.project.maps[&map].tiles.len());
        assert!(started.elapsed() < Duration::from_secs(5));
        outcome.map_err(|error| error.message)
    };
    let tiled = |side: u64, inside: &str| {
        format!(
            r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">{inside}</map>"#
        )
    };
    let objects = |object: &str| tiled(2, &format!("<objectgroup><object {object}/></objectgroup>"));
    std::fs::write(folder.path().join("loop.tx"), r#"<template><object template="loop.tx"/></template>"#)
        .unwrap();
    let nested: Value = (0..100).fold(json!({}), |inner, _| json!({"type": "group", "layers": [inner]}));
    for (text, words) in [
        (tiled(8193, ""), "8192"),
        (json!({"width": 2_000_000_000, "height": 9}).to_string(), "8192"),
        (
            json!({"jsonVersion": "1", "defaultGridSize": 1, "levels": [{"pxWid": 9000, "pxHei": 9}]})
                .to_string(),
            "8192",
        ),
        (tiled(2, &"<group>".repeat(50_000)), "nest"),
        (json!({"orientation": "orthogonal", "layers": [nested]}).to_string(), "nested too deeply"),
        (objects(r#"template="loop.tx""#), "names a template"),
        (objects(r#"gid="4294967296""#), "not a number that fits"),
        (objects(r#"x="NaN""#), "not a number that fits"),
    ] {
        let message = open(text).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(
        [tiled(8192, "<layer/>"), json!({"width": 8192, "height": 8192}).to_string()].map(open),
        [Ok(0), Ok(0)]
    );
}
