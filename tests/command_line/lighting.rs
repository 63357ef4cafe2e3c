//! Weather flags, light groups in a game, and directed light on its way through other formats.

use lamplight::{Input, Level};
use serde_json::{Value, json};

use super::Shell;

/// A project whose map has a lever, a mood zone, a negative light and a lantern that a walker carries.
fn crypt() -> Shell {
    let shell = Shell::new();
    shell.ok(&["new", "p"]);
    let map = json!({"formatVersion": 2, "type": "lamplight-map", "name": "Main",
        "bounds": {"x": 0, "y": 0, "width": 8, "height": 8},
        "layers": [{"id": 1, "castsNoShadow": true}, {"id": 2, "kind": "objects"}],
        "lightGroups": [{"name": "Crypt", "dimmer": 0.5, "on": false}],
        "objects": [
            {"id": 900_000_000_000_u64, "layer": 2, "name": "Verger", "x": 100, "y": 100, "actor": {}, "castsNoShadow": true},
            {"id": 5, "layer": 2, "type": "player-start", "x": 24, "y": 24}],
        "lights": [
            {"id": 1, "x": 40, "y": 40, "group": "Crypt"},
            {"id": 2, "x": 60, "y": 60, "negative": true},
            {"id": 3, "name": "Lantern", "carrier": {"object": 900_000_000_000_u64}}],
        "moods": [{"id": 1, "x": 16, "y": 32, "width": 64, "height": 48, "shape": "ellipse", "fog": {}}],
        "triggers": [{"id": 1, "group": "Crypt", "x": 8, "y": 8, "fade": 0}]});
    std::fs::write(shell.path("p/maps/main.map.json"), map.to_string()).unwrap();
    shell.ok(&["fmt", "p"]);
    shell
}

#[test]
fn overlay_intensity_and_forecast_change_the_picture() {
    let shell = Shell::new();
    let picture = |more: &[&str]| {
        shell.render(&[&["--size", "160x90", "--scale", "1", "--hour", "12", "--day", "3"], more].concat())
    };
    let [clear, rain] = ["Clear", "HeavyRain"].map(|name| picture(&["--weather", name]));
    let light_rain = picture(&["--weather", "HeavyRain", "--intensity", "0.3"]);
    assert!(light_rain != rain && light_rain != clear);
    assert!(picture(&["--weather", "Clear", "--overlay", "blizzard"]) != clear);
    assert!(picture(&["--weather", "Clear", "--overlay", "none"]) == clear);
    let forecasts = ["2", "3", "4"]
        .map(|day| shell.render(&["--size", "160x90", "--hour", "12", "--day", day, "--forecast"]));
    let plain = ["2", "3", "4"].map(|day| shell.render(&["--size", "160x90", "--hour", "12", "--day", day]));
    assert!(forecasts != plain);
    assert!(
        shell
            .run(&["render", "-o", "x.png", "--overlay", "soup"])
            .messages
            .contains("no weather named \"soup\"")
    );
    assert_eq!(shell.run(&["render", "-o", "x.png", "--intensity", "2"]).status, 2);
}

#[test]
fn a_game_fades_a_group_by_name_and_a_lever_switches_it() {
    let shell = crypt();
    let mut level = Level::open(shell.path("p")).unwrap();
    assert_eq!((level.light_groups()[0].as_str(), level.light_group("crypt").unwrap()), ("Crypt", 0.0));
    level.fade_light_group("Crypt", 1.0, 2.0).unwrap();
    level.advance(1.0);
    assert!((level.light_group("Crypt").unwrap() - 0.5).abs() < 0.01);
    level.switch_light_group("Crypt", false).unwrap();
    let (camera, mut input) = (level.fit([64, 64]), Input::new([0.0; 2], false));
    input.using = true;
    level.walk(input, &camera, 0.02);
    assert_eq!(level.light_group("Crypt").unwrap(), 1.0);
    assert!(level.switch_light_group("Attic", true).unwrap_err().to_string().contains("Crypt"));
}

#[test]
fn groups_zones_triggers_and_carriers_come_back_from_tiled() {
    let shell = crypt();
    shell.ok(&["export", "p", "--format", "tiled", "-o", "out"]);
    shell.ok(&["import", "out/Main.tmj", "-o", "back"]);
    let [old, new] = ["p/maps/main.map.json", "back/maps/Main.map.json"].map(|name| shell.json(name));
    for key in ["lightGroups", "moods", "triggers"] {
        assert!(old[key].is_array() && old[key] == new[key], "{key}: {}", new[key]);
    }
    let named = |key: &str, name: &str| -> Value {
        new[key].as_array().unwrap().iter().find(|own| own["name"] == name).unwrap().clone()
    };
    assert_eq!(named("lights", "Lantern")["carrier"]["object"], named("objects", "Verger")["id"]);
    assert!(named("objects", "Verger")["castsNoShadow"] == true && new["layers"][0]["castsNoShadow"] == true);
}

#[test]
fn rift_gets_no_lamp_for_a_negative_light_or_a_group_that_is_off() {
    let shell = crypt();
    let ran = shell.run(&["export", "p", "--format", "rift", "-o", "out"]);
    for loss in ["negative lights", "group that is off", "no mood zones", "no triggers"] {
        assert!(ran.messages.contains(loss), "{ran:?}");
    }
    shell.ok(&["import", ran.out.trim(), "-o", "back"]);
    assert_eq!(shell.json("back/maps/Main.map.json")["lights"].as_array().unwrap().len(), 1);
}

#[test]
fn the_bridges_parapets_cast_no_stripes_on_its_ramp_at_noon() {
    let view = [
        "--view", "3d", "--center", "690,500", "--scale", "4", "--size", "640x360", "--hour", "12",
        "--debug", "shadow",
    ];
    let picture = Shell::new().render(&view);
    let dark_in = |rows: std::ops::Range<u32>| {
        picture.enumerate_pixels().filter(|(_, y, pixel)| rows.contains(y) && pixel[0] < 20).count()
    };
    assert!(dark_in(100..180) < 50, "{} px of the deck are dark", dark_in(100..180));
    assert!(dark_in(270..360) > 1000, "the bushes cast their shadows");
}
