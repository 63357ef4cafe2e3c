//! Saved cameras, on the command line and in a game.

use lamplight::{Camera, Level};
use serde_json::json;

use super::{Shell, files};

/// A new project whose map has a path of half a second, and a game camera in 3D.
fn project() -> (Shell, String) {
    let shell = Shell::new();
    let path = shell.ok(&["new", "game"]).trim().to_owned();
    let mut map = shell.json(&path);
    let view = json!({"projection": "perspective", "yaw": 30, "pitch": 40, "fieldOfView": 25});
    let key = |seconds: f32, x: f32, hour: f32| json!({"seconds": seconds, "x": x, "y": 240, "height": 90, "view": view, "hour": hour});
    map["cameras"] =
        json!([{"name": "Past the start", "keys": [key(0.0, 300.0, 9.0), key(0.5, 340.0, 21.0)]}]);
    map["followCamera"] = json!({"view": view, "rows": 10});
    std::fs::write(shell.path(&path), map.to_string()).unwrap();
    (shell, path)
}

#[test]
fn a_saved_camera_gives_a_still_or_a_fly_through() {
    let (shell, _) = project();
    let through = ["game", "--camera", "Past the start", "--size", "160x90", "--no-particles"];
    let by_hand = [
        "game",
        "--yaw",
        "30",
        "--pitch",
        "40",
        "--fov",
        "25",
        "--center",
        "340,240",
        "--scale",
        "1",
        "--hour",
        "21",
        "--size",
        "160x90",
        "--no-particles",
    ];
    let last = shell.render(&[&through[..], &["--time", "0.5"]].concat());
    assert!(last == shell.render(&[&by_hand[..], &["--time", "0.5"]].concat()));
    shell.ok(&[&["timelapse", "-o", "frames", "--rate", "4"], &through[..]].concat());
    assert_eq!(files(&shell.path("frames")).len(), 3);
    assert!(image::open(shell.path("frames/frame-0003.png")).unwrap().into_rgba8() == last);
}

#[test]
fn an_unknown_camera_fails_and_lists_the_names() {
    let (shell, _) = project();
    for command in ["render", "sheet", "timelapse"] {
        let ran = shell.run(&[command, "game", "--camera", "Nope", "-o", "out.png"]);
        assert!(ran.status == 1 && ran.messages.contains("The map has: \"Past the start\""), "{ran:?}");
    }
}

#[test]
fn a_game_plays_a_path_and_follows_the_player_as_the_map_says() {
    let (shell, path) = project();
    let mut level = Level::open(shell.path(&path)).unwrap();
    assert_eq!(level.cameras(), [("Past the start".into(), 0.5)]);
    assert_eq!(
        (level.play_camera("Past the start", 0.25, [160, 90]).unwrap().center, level.hour()),
        ([320.0, 240.0], 15.0)
    );
    let mut camera = Camera::new([0.0; 2], 1.0);
    level.follow(&mut camera, [100.0, 200.0], f32::INFINITY, [640, 480]);
    assert_eq!(
        (camera.center, camera.scale, camera.angle.map(|angle| angle.yaw)),
        ([100.0, 200.0], 3.0, Some(30.0))
    );
}
