//! Tests of rendered pixels on a real device, and of the shaders.

mod air;
mod depth;
mod detail;
mod lamps;
mod light;
mod light_kinds;
mod light_motion;
mod models;
mod moods;
mod post;
mod shaders;
pub mod shadows;
mod surfaces;
mod tiles;
mod weather;

#[track_caller]
fn assert_color(found: [u8; 4], expected: [u8; 4], within: u8) {
    assert!(
        (0..4).all(|channel| found[channel].abs_diff(expected[channel]) <= within),
        "{found:?} is not {expected:?}"
    );
}
