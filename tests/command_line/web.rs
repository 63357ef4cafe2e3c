//! The web export. The ignored tests need the built player and Chromium, which `tests/readers/browser` drives.

use std::io::{Read, Write};

use serde_json::{Value, json};

use crate::engines::INN;
use crate::{Ran, Shell, files, finish};

const SIZE: &str = "480x270";
const MARKUP: &str = "</script><b>{{style}}<!--";
const PLAYER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/player");

impl Shell {
    fn export_with_player(&self, player: &str, arguments: &[&str]) -> Ran {
        let mut command = self.command(env!("CARGO_BIN_EXE_lamplight"));
        finish(
            command
                .env("LAMPLIGHT_PLAYER", player)
                .args(["export", "--format", "web", "-o", "out"])
                .args(arguments),
        )
    }

    #[track_caller]
    fn export_for_browser(&self, map: &str) {
        let ran = self.export_with_player(PLAYER, &[map]);
        assert!(ran.status == 0 && ran.out.trim_end().ends_with("index.html"), "{ran:?}");
    }

    /// Makes a folder that has a player's files with nothing in them.
    fn empty_player(&self) -> &'static str {
        std::fs::create_dir(self.path("player")).unwrap();
        for name in
            ["runtime_bg.wasm", "runtime.js", "download.js", "controls.js", "screen.js", "lamplight.js"]
        {
            std::fs::write(self.path("player").join(name), "").unwrap();
        }
        std::fs::write(
            self.path("player/package.json"),
            json!({"version": env!("CARGO_PKG_VERSION")}).to_string(),
        )
        .unwrap();
        "player"
    }

    fn visit(&self, arguments: &[&str]) -> Value {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/readers/browser/page.mjs");
        let ran = finish(self.command("node").arg(script).args(arguments));
        serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))
    }

    fn packed(&self) -> Vec<(String, Vec<u8>)> {
        let mut archive =
            zip::ZipArchive::new(std::fs::File::open(self.path("out/project.zip")).unwrap()).unwrap();
        let read = |index| {
            let (mut entry, mut bytes) = (archive.by_index(index).ok()?, Vec::new());
            entry.read_to_end(&mut bytes).unwrap();
            Some((entry.name().unwrap().into_owned(), bytes))
        };
        (0..).map_while(read).collect()
    }
}

fn zip_of(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn with_no_player_the_export_gives_the_command_that_builds_one_and_writes_nothing() {
    let shell = Shell::new();
    let ran = shell.export_with_player("it's not here", &[]);
    let script = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/build-player");
    assert!(ran.status == 1 && ran.messages.contains(&format!("bash '{}' '", script.display())), "{ran:?}");
    assert!(
        ran.messages.trim_end().ends_with(r"it'\''s not here'") && !shell.path("out").exists(),
        "{ran:?}"
    );
}

#[test]
fn the_pack_has_the_maps_that_doors_reach_draws_as_the_project_does_and_keeps_no_path_of_the_designers() {
    let shell = Shell::with_sample();
    std::fs::copy(shell.path(INN), shell.path("game/maps/unreached.map.json")).unwrap();
    shell.change_json("game/lamplight.json", |project| {
        project["exports"] = json!([{"map": "x", "folder": "/home/someone"}])
    });
    shell.change_json(INN, |map| map["name"] = MARKUP.into());
    let ran = shell.export_with_player(shell.empty_player(), &[INN, "--hide-controls"]);
    assert_eq!(ran.status, 0, "{ran:?}");

    let packed = shell.packed();
    let has = |name: &str| packed.iter().any(|(own, _)| own == name);
    assert!(has("maps/riverside.map.json") && has("models/windmill.glb") && !has("maps/unreached.map.json"));
    assert!(packed.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("/home/someone")));
    let page = std::fs::read_to_string(shell.path("out/index.html")).unwrap();
    assert!(
        !page.contains("<b>") && page.contains(r#""controls":false"#) && page.contains("&lt;b&gt;{{style}}")
    );
    assert_eq!(
        shell.render(&["out/project.zip", "--size", "240x135"]),
        shell.render(&["game", "--size", "240x135"])
    );
}

#[test]
fn a_zipped_folder_opens_as_the_folder_does_and_damage_names_the_file() {
    let shell = Shell::with_sample();
    let own = Vec::from_iter(
        files(&shell.path("game")).into_iter().map(|(name, bytes)| (name.display().to_string(), bytes)),
    );
    let describe =
        |level: lamplight::Level| (level.name().to_owned(), level.maps(), level.objects(), level.warnings());
    let expected = describe(lamplight::Level::open(shell.path("game")).unwrap());
    assert_eq!(describe(lamplight::Level::from_files(own.clone()).unwrap()), expected);
    // Finder adds hidden files, and PowerShell writes backslashes.
    for separator in ["/", "\\"] {
        let nested =
            own.iter().map(|(name, bytes)| (format!("game/{name}").replace('/', separator), bytes.clone()));
        let hidden =
            ["__MACOSX/game/._lamplight.json", "game/maps/._a.map.json"].map(|name| (name.into(), vec![0]));
        let zip = zip_of(&Vec::from_iter(nested.chain(hidden)));
        assert_eq!(describe(lamplight::Level::from_pack("game.zip", &zip).unwrap()), expected);
    }

    let message = |zip: &[u8]| {
        lamplight::Level::from_pack("game.zip", zip).err().unwrap().to_string().replace('\\', "/")
    };
    let mut zip =
        zip_of(&[("lamplight.json".into(), std::fs::read(shell.path("game/lamplight.json")).unwrap())]);
    assert!(message(&zip[..zip.len() / 2]).starts_with("game.zip: is damaged"));
    assert_eq!(message(&zip_of(&[("other".into(), vec![])])), "game.zip/lamplight.json: no such file");
    zip[100] ^= 0x55;
    assert!(message(&zip).starts_with("game.zip/lamplight.json: cannot be unpacked"), "{}", message(&zip));
    // The directory's entry states the unpacked size.
    let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&0xf000_0000_u32.to_le_bytes());
    assert!(message(&zip).contains("more than the limit"));
}

#[test]
#[ignore = "needs the web player and Chromium"]
fn a_browser_plays_the_sample_with_the_native_picture() {
    let shell = Shell::with_sample();
    shell.export_for_browser("game");
    let gzipped = files(&shell.path("out")).into_iter().map(|(_, bytes)| {
        flate2::read::GzEncoder::new(bytes.as_slice(), flate2::Compression::default())
            .read_to_end(&mut Vec::new())
            .unwrap()
    });
    let gzipped: usize = gzipped.sum();
    assert!((1_000_000..5_000_000).contains(&gzipped), "{gzipped} bytes");

    let visit = shell.visit(&["play", "out"]);
    assert_eq!(visit["complaints"], json!([]));
    for (file, camera, view) in
        [("flat.png", "flat", "flat"), ("restored.png", "flat", "flat"), ("3d.png", "tilted", "3d")]
    {
        let camera = &visit[camera];
        let (center, scale) =
            (format!("{},{}", camera["center"][0], camera["center"][1]), camera["scale"].to_string());
        let mut render = shell.command(env!("CARGO_BIN_EXE_lamplight"));
        render.args([
            "render",
            "game",
            "-o",
            "native.png",
            "--size",
            SIZE,
            "--hour",
            "19",
            "--view",
            view,
            "--center",
            &center,
            "--scale",
            &scale,
        ]);
        // Drivers round the edges of slanted triangles differently, so the 3D view is drawn on the browser's own.
        if view == "3d" {
            render.env("VK_ICD_FILENAMES", "/usr/lib/chromium/vk_swiftshader_icd.json");
        }
        assert_eq!(finish(&mut render).status, 0);
        let native = image::open(shell.path("native.png")).unwrap().into_rgba8();
        let theirs = image::open(shell.path(file)).unwrap().into_rgba8();
        let alike = native
            .pixels()
            .zip(theirs.pixels())
            .filter(|(a, b)| (0..3).all(|part| a[part].abs_diff(b[part]) <= 3));
        let share = alike.count() as f64 / f64::from(native.width() * native.height());
        println!("{file}: {share:.4} alike, of an export of {gzipped} bytes gzipped");
        assert!(share >= 0.99, "{file}: {share}");
    }
    for (control, way) in
        [("keyboard", glam::Vec2::X), ("touch", glam::Vec2::NEG_X), ("gamepad", glam::Vec2::Y)]
    {
        let stride: glam::Vec2 = serde_json::from_value(visit["strides"][control].clone()).unwrap();
        assert!(stride.length() > 2.0 && stride.normalize().dot(way) > 0.9, "{control}: {stride}");
    }
    assert!((visit["hour"].as_f64().unwrap() - 12.0).abs() < 0.3, "{visit}");
    assert_eq!(visit["hiddenFrames"], 0);
    assert!(
        visit["links"][0] == visit["links"][1] && visit["links"][0].as_str().unwrap().contains("the-inn"),
        "{visit}"
    );
}

#[test]
#[ignore = "needs the web player and Chromium"]
fn a_browser_names_each_file_that_is_missing_or_damaged_and_keeps_names_as_text() {
    let shell = Shell::with_sample();
    shell.change_json(INN, |map| map["name"] = MARKUP.into());
    shell.export_for_browser(INN);
    let names = files(&shell.path("out")).into_iter().map(|(name, _)| name.display().to_string());
    let needed = Vec::from_iter(names.filter(|name| name.starts_with("player") || name.ends_with(".zip")));
    let visit =
        shell.visit(&Vec::from_iter(["damage", "out"].into_iter().chain(needed.iter().map(String::as_str))));
    assert_eq!(needed.len(), 10);
    for (index, file) in needed.iter().enumerate() {
        let names_it = |text: &Value| text.as_str().unwrap().contains(file.trim_start_matches("player/"));
        assert!(
            visit["messages"][index].as_array().unwrap().iter().all(names_it),
            "{file}: {}",
            visit["messages"][index]
        );
    }

    let mut packed = shell.packed();
    let lost = packed.remove(packed.iter().position(|(name, _)| name.ends_with(".png")).unwrap()).0;
    std::fs::write(shell.path("out/project.zip"), zip_of(&packed)).unwrap();
    let visit = shell.visit(&["text", "out"]);
    let says = |key: &str, text: &str| visit[key].as_str().unwrap().contains(text);
    assert!(visit["title"] == MARKUP && visit["bold"] == 0 && visit["complaints"] == json!([]), "{visit}");
    assert!(visit["maps"].as_array().unwrap().contains(&MARKUP.into()), "{visit}");
    assert!(says("playing", &lost) && says("playing", "\"hour\" is ignored"), "{visit}");
    assert!(says("withoutWebGpu", "no WebGPU") && says("withoutWebGpu", MARKUP), "{visit}");
    assert_eq!(visit["stills"], json!([800, 800, 800]));
}

#[test]
#[ignore = "needs the web player and Chromium"]
fn a_browser_runs_the_example_of_the_package_that_npm_packs() {
    let shell = Shell::with_sample();
    let packing = finish(shell.command("npm").args(["pack", "--silent", "--offline", PLAYER]));
    assert_eq!(finish(shell.command("tar").args(["xf", packing.out.trim()])).status, 0, "{packing:?}");
    assert!(shell.path("package/lamplight.d.ts").exists() && shell.path("package/runtime.d.ts").exists());
    let own = files(&shell.path("game")).into_iter().map(|(name, bytes)| (name.display().to_string(), bytes));
    std::fs::write(shell.path("package/project.zip"), zip_of(&Vec::from_iter(own))).unwrap();

    let mut visit = shell.visit(&["package", "package"]);
    let refusals = visit["refusals"].take().to_string();
    assert!(refusals.contains("no weather named") && refusals.contains("no image 7"), "{refusals}");
    let expected = json!({
        "group": 0, "events": [{"type": "hour", "hour": 12}], "deck": true, "blocked": [true, false], "doors": true,
        "refusals": null, "complaints": [],
    });
    assert_eq!(visit, expected);
    // The example's lantern is blue, and it is night.
    let picture = image::open(shell.path("example.png")).unwrap().into_rgb8();
    assert!(picture.pixels().any(|pixel| pixel[2] > 240 && pixel[0] < 220));
}
