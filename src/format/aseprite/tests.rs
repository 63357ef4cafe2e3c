use std::path::Path;

use aseprite::BlendMode;

use super::blend::blend;
use super::first_frame;

fn case(name: &str) -> Vec<u8> {
    std::fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/aseprite").join(name).join("art.aseprite"),
    )
    .unwrap()
}

#[test]
fn opaque_pixels_blend_by_the_formulas_of_their_modes() {
    for (mode, expected) in [
        (BlendMode::Normal, [51, 204, 102]),
        (BlendMode::Multiply, [41, 82, 20]),
        (BlendMode::Screen, [214, 224, 133]),
        (BlendMode::Overlay, [173, 163, 41]),
        (BlendMode::Darken, [51, 102, 51]),
        (BlendMode::Lighten, [204, 204, 102]),
        (BlendMode::ColorDodge, [255, 255, 85]),
        (BlendMode::ColorBurn, [0, 64, 0]),
        (BlendMode::HardLight, [82, 194, 41]),
        (BlendMode::Difference, [153, 102, 51]),
        (BlendMode::Exclusion, [173, 143, 112]),
        (BlendMode::Addition, [255, 255, 153]),
        (BlendMode::Subtract, [153, 0, 0]),
        (BlendMode::Divide, [255, 128, 128]),
        (BlendMode::Luminosity, [224, 122, 71]),
        (BlendMode::Color, [31, 184, 82]),
    ] {
        let found = blend(mode, [204, 102, 51, 255], [51, 204, 102, 255], 255);
        assert!((0..3).all(|channel| found[channel].abs_diff(expected[channel]) <= 1), "{mode:?}: {found:?}");
    }
}

#[test]
fn a_blend_mode_has_no_effect_over_nothing() {
    assert_eq!(blend(BlendMode::Multiply, [0; 4], [51, 204, 102, 255], 128), [51, 204, 102, 128]);
}

#[test]
fn a_file_that_is_cut_short_or_changed_gives_a_picture_or_a_cause() {
    for name in ["tilemap-flips", "tilemap-alpha-palette", "group-opacity", "cel-z-index"] {
        let whole = case(name);
        for length in 0..whole.len() {
            let cause = first_frame(&whole[..length]).err();
            assert!(cause.is_none_or(|cause| cause.contains("damaged")), "{name} cut to {length}");
        }
        let mut refused = 0;
        // The high bytes of the width and the height are left alone, since a large canvas is only slow.
        for (offset, byte) in (0..whole.len())
            .filter(|offset| ![9, 11].contains(offset))
            .flat_map(|offset| [(offset, 0), (offset, 255)])
        {
            let mut changed = whole.clone();
            changed[offset] = byte;
            refused += usize::from(first_frame(&changed).is_err());
        }
        assert!(refused > 20, "{name}");
    }
}

#[test]
fn a_canvas_past_the_limit_is_refused_by_its_size() {
    let mut file = case("cel-z-index");
    file[8..12].fill(255);
    assert!(first_frame(&file).unwrap_err().contains("px a side"));
}
