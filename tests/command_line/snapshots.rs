//! Small pictures of release 1's sample, compared with those in `tests/snapshots`.

use crate::{Shell, release_1};

/// Renders a map of the frozen sample with some options, and compares the picture with its snapshot.
#[track_caller]
fn assert_snapshot(name: &str, map: &str, options: &str) {
    let map = release_1::path(&format!("riverside/maps/{map}.map.json"));
    let mut arguments = vec![map.as_str(), "--size", "320x200", "--time", "60"];
    arguments.extend(options.split(' '));
    egui_kittest::image_snapshot(&Shell::new().render(&arguments), name);
}

#[track_caller]
fn assert_village(name: &str, options: &str) {
    assert_snapshot(name, "riverside", &format!("--center 636,440 --scale 1 {options}"));
}

#[test]
fn art_look() {
    assert_village("art", "--look art");
}

#[test]
fn classic_look_at_night() {
    assert_village("classic-night", "--look classic --hour 22");
}

#[test]
fn classic_look_in_3d() {
    assert_village("classic-3d", "--look classic --hour 12 --view 3d");
}

#[test]
fn lit_look_with_a_low_sun() {
    assert_village("lit-evening", "--hour 18");
}

#[test]
fn lit_look_at_night_in_draft_quality() {
    assert_village("lit-night-draft", "--hour 23 --quality draft");
}

#[test]
fn lit_look_in_3d() {
    assert_village("lit-3d", "--hour 18.4 --yaw 32 --pitch 30");
}

#[test]
fn mist_at_dawn() {
    assert_village("mist", "--hour 6.4");
}

#[test]
fn rain_at_night() {
    assert_village("rain", "--hour 23 --weather heavy-rain");
}

#[test]
fn snow_at_noon() {
    assert_village("snow", "--hour 12 --weather blizzard");
}

#[test]
fn aurora_over_a_low_3d_view() {
    assert_village("aurora-3d", "--hour 22 --weather aurora --yaw 20 --pitch 12");
}

#[test]
fn the_cave() {
    assert_snapshot("cave", "the-crystal-cave", "--center 216,180 --scale 1");
}
