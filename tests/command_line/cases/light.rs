//! Cases about lamplight on and around walls.

use image::RgbaImage;

use crate::Shell;

fn lit(shell: &Shell) -> RgbaImage {
    shell.render(&[".", "--look", "lit", "--hour", "0", "--no-post", "--no-particles", "--no-air"])
}

#[test]
fn no_lamplight_passes_between_wall_cells_that_touch_at_their_corners() {
    let shell = Shell::with_case("light/diagonal-wall-leak");
    let with_lamp = lit(&shell);
    let mut map = shell.json("m.map.json");
    map["chunks"][0]["lights"] = serde_json::json!([]);
    std::fs::write(shell.path("m.map.json"), map.to_string()).unwrap();
    let without = lit(&shell);
    let gain = |x, y| with_lamp.get_pixel(x, y)[1].saturating_sub(without.get_pixel(x, y)[1]);
    assert!(gain(60, 60) > 40);
    let behind = with_lamp.enumerate_pixels().filter(|(x, y, _)| x / 16 + y / 16 > 9);
    assert_eq!(behind.filter(|(x, y, _)| gain(*x, *y) > 1).count(), 0);
}

#[test]
fn light_changes_smoothly_along_a_wall_that_runs_north_and_south() {
    let picture = lit(&Shell::with_case("light/wall-banding"));
    // The last tile is the wall's end, which faces away from the lamp.
    let levels: Vec<u8> = (16..128).map(|y| picture.get_pixel(56, y)[1]).collect();
    assert!(levels.iter().max().unwrap() - levels.iter().min().unwrap() > 40, "{levels:?}");
    assert!(levels.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 6), "{levels:?}");
}
