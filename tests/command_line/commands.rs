use crate::{Shell, files};

#[test]
fn a_new_project_is_clean_canonical_and_never_overwritten() {
    let shell = Shell::new();
    assert_eq!(shell.ok(&["new", "my game"]), "my game/maps/main.map.json\n");
    let before = files(&shell.path("my game"));
    assert_eq!(shell.ok(&["check", "my game"]), "my game: no problems\n");
    shell.ok(&["fmt", "my game"]);
    assert_eq!(shell.run(&["new", "my game"]).status, 1);
    assert!(files(&shell.path("my game")) == before);
    let picture = shell.render(&["my game/maps/main.map.json", "--look", "art"]);
    assert!(picture.dimensions() == (640, 480) && picture.pixels().all(|pixel| pixel[3] == 255));
}

#[test]
fn the_sample_is_clean() {
    let report =
        Shell::new().ok(&["check", concat!(env!("CARGO_MANIFEST_DIR"), "/projects/riverside"), "--json"]);
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&report).unwrap(),
        serde_json::json!({"errors": 0, "warnings": 0, "problems": []})
    );
}

#[test]
fn fmt_restores_a_reformatted_file_and_leaves_a_foreign_one_alone() {
    let shell = Shell::new();
    let map = shell.ok(&["new", "p"]).trim().to_owned();
    let canonical = std::fs::read(shell.path(&map)).unwrap();
    std::fs::write(
        shell.path(&map),
        serde_json::from_slice::<serde_json::Value>(&canonical).unwrap().to_string(),
    )
    .unwrap();
    shell.ok(&["fmt", &map]);
    assert!(std::fs::read(shell.path(&map)).unwrap() == canonical);
    let rift = r#"{"width": 1, "height": 1}"#;
    std::fs::write(shell.path("rift.json"), rift).unwrap();
    assert_eq!(
        (
            shell.run(&["fmt", "rift.json"]).status,
            std::fs::read_to_string(shell.path("rift.json")).unwrap().as_str()
        ),
        (1, rift)
    );
}

#[test]
fn a_missing_image_fails_a_check_but_not_a_render() {
    let shell = Shell::new();
    shell.ok(&["new", "p"]);
    std::fs::remove_file(shell.path("p/images/village.png")).unwrap();
    let (check, render) = (shell.run(&["check", "p"]), shell.run(&["render", "p", "-o", "out.png"]));
    assert_eq!((check.status, render.status), (1, 0));
    assert!(
        check.messages.starts_with("error: p/images/village.png: no such file")
            && render.messages.starts_with("warning: p/images/village.png")
    );
}

#[test]
fn a_bad_file_gets_one_clear_message_and_exit_1_from_every_command() {
    let shell = Shell::new();
    std::fs::write(shell.path("broken.json"), "{\n\"type\": \"lamplight-map\",,").unwrap();
    std::fs::write(
        shell.path("iso.tmx"),
        r#"<map orientation="isometric" width="1" height="1" tilewidth="8" tileheight="8"/>"#,
    )
    .unwrap();
    for (file, message) in [
        ("gone.json", "gone.json: no such file"),
        ("broken.json", "broken.json:2: is not valid JSON"),
        ("iso.tmx", "iso.tmx: the map's orientation is isometric"),
    ] {
        for command in [
            &[file][..],
            &["play", file],
            &["check", file],
            &["import", file, "-o", "p"],
            &["render", file, "-o", "out.png"],
        ] {
            let ran = shell.run(command);
            assert!(
                ran.status == 1 && ran.messages.lines().count() == 1 && ran.messages.contains(message),
                "{command:?}: {ran:?}"
            );
        }
    }
    assert!(!shell.path("p").exists() && !shell.path("out.png").exists());
}

#[test]
fn bad_usage_exits_2_and_an_unknown_name_lists_the_known_ones() {
    let shell = Shell::new();
    for option in [
        "--hour=25",
        "--size=0x9",
        "--scale=0",
        "--scale=nan",
        "--pitch=5",
        "--look=pretty",
        "--center=1",
        "--nope",
    ] {
        assert_eq!(shell.run(&["render", "-o", "out.png", option]).status, 2, "{option}");
    }
    for (arguments, words) in [
        (["sheet", "--hour=3", "--size=9x9"], "--hours"),
        (["export", "--format=gltf", "--embed-tilesets"], "tiled or tmx"),
        (["export", "--format=tmx", "--hide-controls"], "--format web"),
    ] {
        let ran = shell.run(&[&arguments[..], &["-o", "out"]].concat());
        assert!(ran.status == 2 && ran.messages.contains(words), "{ran:?}");
    }
    for (option, words) in [
        ("--weather=frogs", "HeavyRain"),
        ("--hide-layer=Nope", "Ground, Meadow"),
        ("--size=70000x9", "too large"),
    ] {
        let ran = shell.run(&["render", "-o", "out.png", option]);
        assert!(ran.status == 1 && ran.messages.contains(words), "{ran:?}");
    }
}

#[test]
fn render_frames_the_map_as_asked() {
    let shell = Shell::new();
    let whole = shell.render(&["--look", "art"]);
    assert_eq!(
        (whole.dimensions(), shell.render(&["--look", "art", "--scale", "0.5"]).dimensions()),
        ((1280, 960), (640, 480))
    );
    let part = shell.render(&["--look", "art", "--size", "40x20", "--center", "300,200"]);
    assert!(part == image::imageops::crop_imm(&whole, 280, 190, 40, 20).to_image());
    let fitted = shell.render(&["--look", "art", "--size", "192x192"]);
    assert_eq!([23, 24, 167, 168].map(|y| fitted.get_pixel(0, y)[3]), [0, 255, 255, 0]);
    let tilted = shell.render(&["--look", "art", "--size", "192x192", "--view", "3d", "--yaw", "-40"]);
    assert!(tilted.get_pixel(96, 96)[3] == 255 && (0..192).all(|x| tilted.get_pixel(x, 0)[3] == 0));
}

#[test]
fn the_same_arguments_give_the_same_picture_and_each_option_changes_it() {
    let shell = Shell::new();
    let base = ["--size", "192x128", "--weather", "heavy rain"];
    let picture = shell.render(&base);
    assert!(shell.render(&["--size", "192x128", "--weather", "HeavyRain"]) == picture);
    for option in [
        "--hour=22:30",
        "--time=0.3",
        "--look=classic",
        "--no-particles",
        "--hour=19",
        "--hide-layer=Trees",
        "--debug=height",
        "--view=3d",
        "--no-post",
    ] {
        assert!(shell.render(&[&base[..], &[option]].concat()) != picture, "{option}");
    }
}

#[test]
fn an_atmosphere_that_no_map_uses_is_still_checked_and_copied() {
    let shell = Shell::new();
    shell.ok(&["new", "p"]);
    let cave = r#"{"formatVersion": 1, "type": "lamplight-atmosphere", "dayLength": "long"}"#;
    std::fs::write(shell.path("p/atmospheres/cave.atmosphere.json"), cave).unwrap();
    assert_eq!(
        ["p", "p/atmospheres/cave.atmosphere.json"].map(|path| shell.run(&["check", path]).status),
        [1, 1]
    );
    shell.ok(&["import", "p", "-o", "copy"]);
    assert_eq!(files(&shell.path("p/atmospheres")), files(&shell.path("copy/atmospheres")));
}

#[test]
fn a_sheet_holds_what_render_draws_and_a_timelapse_its_frames() {
    let (shell, view) = (Shell::new(), ["--size", "96x64", "--time", "2"]);
    shell.ok(&[
        &["sheet", "-o", "sheet.png", "--hours", "6,21:30", "--weathers", "clear,ash fall"],
        &view[..],
    ]
    .concat());
    let sheet = image::open(shell.path("sheet.png")).unwrap().into_rgba8();
    let last = image::imageops::crop_imm(&sheet, sheet.width() - 100, sheet.height() - 68, 96, 64).to_image();
    assert!(last == shell.render(&[&["--hour", "21.5", "--weather", "AshFall"], &view[..]].concat()));

    let film =
        [&["timelapse", "-o", "film", "--hour", "20", "--span", "4", "--frames", "2"], &view[..]].concat();
    shell.ok(&film);
    let second = image::open(shell.path("film/frame-0002.png")).unwrap().into_rgba8();
    assert!(second == shell.render(&["--size", "96x64", "--hour", "22", "--time", "2.05"]));
    assert!(shell.run(&film).messages.contains("already holds frames"));
    assert_eq!(shell.run(&["sheet", "-o", "no.png", "--weathers", "Clear,Hail"]).status, 1);
}

#[test]
fn bench_reports_its_figures_as_json() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_lamplight"))
        .args(["bench", "--json", "--only", "sample"])
        .output()
        .unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let figure = &report["figures"][0];
    let passes = figure["frame"]["passes"].as_array().unwrap();
    assert!(passes.iter().any(|pass| pass[0] == "Albedo" && pass[1].as_f64() > Some(0.0)), "{report}");
    assert!(
        figure["milliseconds"].as_f64() > Some(0.0) && figure["frame"]["lamps"].as_u64() > Some(10),
        "{report}"
    );
}

#[test]
fn rust_log_shows_our_messages_and_those_of_wgpu() {
    let shell = Shell::new();
    let render = ["render", "--look", "art", "--size", "8x8", "--scale", "1", "-o", "out.png"];
    let logged =
        crate::finish(shell.command(env!("CARGO_BIN_EXE_lamplight")).args(render).env("RUST_LOG", "debug"));
    assert!(logged.messages.contains(" lamplight::") && logged.messages.contains(" wgpu_"), "{logged:?}");
    let quiet =
        crate::finish(shell.command(env!("CARGO_BIN_EXE_lamplight")).args(render).env_remove("RUST_LOG"));
    assert!(!quiet.messages.contains("wgpu_"), "{quiet:?}");
}
