//! Cases whose right result is the picture in their `expected.png`.

use crate::Shell;
use crate::exchange::share_off;

/// Checks the art look of a case's file, and returns the warnings.
#[track_caller]
fn art_matches(case: &str, arguments: &[&str]) -> String {
    let shell = Shell::with_case(case);
    let ran = shell.run(&[&["render", "--look", "art", "-o", "out.png"], arguments].concat());
    let ours = image::open(shell.path("out.png")).unwrap_or_else(|_| panic!("{case}: {ran:?}")).into_rgba8();
    assert_eq!(share_off(&ours, &shell.expected()), 0.0, "{case}");
    ran.messages.lines().filter(|line| line.starts_with("warning: ")).collect()
}

#[test]
fn aseprite_files_draw_as_aseprite_exports_them() {
    for case in [
        "icc-profile",
        "ping-pong-reverse",
        "pixel-ratio",
        "tilemap-alpha-palette",
        "reference-layer",
        "cel-z-index",
        "tilemap-flips",
        "group-opacity",
    ] {
        assert_eq!(art_matches(&format!("aseprite/{case}"), &["m.tmx"]), "", "{case}");
    }
}

#[test]
fn an_ldtk_tile_without_a_tileset_is_left_out_with_a_warning() {
    assert!(art_matches("ldtk/tile-src-minus-one", &["m.ldtk"]).starts_with("warning: "));
}

#[test]
fn ldtk_tiles_that_the_sheet_s_edge_cuts_show_the_part_that_exists() {
    art_matches("ldtk/partial-edge-tiles", &["m.ldtk"]);
}

#[test]
fn ldtk_parallax_is_measured_from_the_level_s_middle() {
    art_matches("ldtk/parallax-origin", &["m.ldtk", "--center", "32,32", "--size", "64x64", "--scale", "1"]);
}

#[test]
fn tiled_s_images_may_be_keyed_embedded_or_tga() {
    for (case, file) in [
        ("colour-key-with-alpha", "m.tmx"),
        ("embedded-image", "m.tmx"),
        ("embedded-image", "sheet.tmx"),
        ("tga-image", "m.tmx"),
    ] {
        assert_eq!(art_matches(&format!("tiled/{case}"), &[file]), "", "{case}");
    }
}

#[test]
fn objects_have_the_place_order_and_shape_that_their_editor_gives_them() {
    for (case, file) in [
        ("ldtk/entity-render-modes", "m.ldtk"),
        ("tiled/object-layer-order", "m.tmx"),
        ("tiled/rotated-object-tileoffset", "m.tmx"),
    ] {
        let shell = Shell::with_case(case);
        let ours = shell.render(&[file, "--look", "classic", "--hour", "12", "--no-post", "--no-particles"]);
        let expected = shell.expected();
        assert_eq!(ours.dimensions(), expected.dimensions(), "{case}");
        for ((x, y, ours), expected) in
            ours.enumerate_pixels().zip(expected.pixels()).filter(|(_, expected)| expected[3] == u8::MAX)
        {
            // The classic look is a little darker than the art.
            let is_near =
                |channel: usize| ours[channel].abs_diff(expected[channel]) <= 4 + expected[channel] / 8;
            assert!((0..3).all(is_near), "{case} at {x}, {y}: {ours:?} for {expected:?}");
        }
    }
}
