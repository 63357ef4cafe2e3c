//! Tests the post chain on known colours, one stage at a time and then whole. They include Rift's worked values 22
//! to 25.

use glam::{Vec2, Vec3};
use image::RgbaImage;

use super::assert_color;
use super::light::{bytes, field};
use crate::fixture::*;
use crate::model::atmosphere::Look;
use crate::model::atmosphere::post::{BloomSource, LookSettings, ToneMap};
use crate::model::space::CellRect;
use crate::world::view::camera::Camera;

const ORANGE: Vec3 = Vec3::new(0.8, 0.4, 0.2);

/// A picture of one colour, which may be past white, with only the effects that `enable` turns on.
fn flat(color: Vec3, enable: impl FnOnce(&mut LookSettings)) -> Fixture {
    let mut fixture = Fixture::new(8, 8);
    (fixture.options.look, fixture.options.post, fixture.options.backdrop) =
        (Some(Look::Classic), true, Some(color.into()));
    let settings = &mut fixture.atmosphere().classic;
    *settings = LookSettings {
        aberration: 0.0,
        bloom: 0.0,
        saturation: 1.0,
        vignette: [0.0; 2],
        grain: 0.0,
        shoulder: 1.0,
        ..LookSettings::default()
    };
    enable(settings);
    fixture
}

fn middle(fixture: &Fixture) -> [u8; 4] {
    fixture.picture().get_pixel(64, 64).0
}

fn luma(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

#[test]
fn aberration_takes_red_from_further_out_and_blue_from_further_in() {
    let mut fixture = flat(Vec3::ZERO, |settings| settings.aberration = 0.05);
    fixture.atmosphere().sky.clear();
    fixture.repaint(0, 0, |_, _| [255; 4]).fill(GROUND, CellRect::new(7, 0, 1, 8), tile(0, 0));
    let picture = fixture.picture();
    // The white starts 48 px from the centre, where the channels are 2.4 px apart.
    assert_eq!(
        [108, 111, 112, 116].map(|x| picture.get_pixel(x, 64).0),
        [[0, 0, 0, 255], [255, 0, 0, 255], [255, 255, 0, 255], [255; 4]]
    );
}

#[test]
fn value_23_bloom_is_five_levels_of_what_is_saturated() {
    let glow = 5.0 * 0.3103 * ORANGE;
    assert_color(
        middle(&flat(ORANGE, |settings| settings.bloom = 0.22)),
        bytes((ORANGE + 0.22 * (glow - luma(glow))).into()),
        1,
    );
    assert_color(middle(&flat(Vec3::splat(0.8), |settings| settings.bloom = 0.22)), bytes([0.8; 3]), 0);
    assert_color(
        middle(&flat(ORANGE, |settings| settings.saturation = 1.15)),
        bytes([0.8494, 0.3894, 0.1594]),
        1,
    );
}

#[test]
fn brightness_bloom_spreads_from_what_is_bright() {
    let mut fixture = flat(Vec3::splat(0.2), |settings| {
        (settings.bloom, settings.bloom_from, settings.threshold) = (0.5, BloomSource::Brightness, 0.5)
    });
    assert_color(middle(&fixture), bytes([0.2; 3]), 0);
    let picture = fixture.repaint(0, 0, |_, _| [255; 4]).put(GROUND, 2, 4, tile(0, 0)).picture();
    let levels = [50, 56, 72].map(|x| picture.get_pixel(x, 72)[0]);
    assert!(levels[0] > levels[1] && levels[1] > levels[2] && levels[2] > 51, "{levels:?}");
}

#[test]
fn value_22_lift_gamma_and_gain() {
    let mut fixture = flat(Vec3::splat(0.5), |_| {});
    fixture.moment.hour = 23.0;
    assert_color(middle(&fixture), bytes([0.4509, 0.4734, 0.548]), 1);
}

#[test]
fn value_24_the_vignette() {
    let fixture = flat(Vec3::ONE, |settings| settings.vignette = [1.0, 0.0]);
    // In so large a picture, the outermost pixel is close enough to the edge itself.
    let picture = fixture.picture_from(Camera::at(Vec2::ZERO.into(), 1.0), [1201, 1201]);
    for ((x, y), share) in [((600, 0), 0.3196), ((0, 600), 0.0017), ((0, 0), 1.0)] {
        assert_color(picture.get_pixel(x, y).0, bytes([1.0 - share; 3]), 1);
    }
}

#[test]
fn grain_keeps_the_mean_and_spares_black() {
    let reds = |level: f32| {
        flat(Vec3::splat(level), |settings| settings.grain = 0.2)
            .picture()
            .pixels()
            .map(|pixel| f32::from(pixel[0]))
            .collect::<Vec<_>>()
    };
    let grey = reds(0.5);
    let furthest = grey.iter().map(|red| (red - 127.5).abs()).fold(0.0, f32::max);
    assert!(
        (grey.iter().sum::<f32>() / grey.len() as f32 - 127.5).abs() < 1.5
            && (18.0..=26.0).contains(&furthest),
        "{furthest}"
    );
    assert!(grey[0] == grey[129] && reds(0.0).iter().all(|red| *red == 0.0));
}

#[test]
fn value_25_the_shoulder() {
    assert_color(
        middle(&flat(Vec3::new(0.5, 1.0, 2.0), |settings| settings.shoulder = 0.85)),
        bytes([0.5, 0.925, 0.9827]),
        1,
    );
}

#[test]
fn the_stages_run_in_order_and_the_switch_and_the_wipe_skip_them() {
    let mut fixture =
        flat(ORANGE, |settings| *settings = LookSettings { grain: 0.0, ..LookSettings::default() });
    fixture.moment.hour = 19.0;
    let glow = 5.0 * 0.3103 * ORANGE;
    let graded = (ORANGE + 0.22 * (glow - luma(glow))) * Vec3::new(1.048, 1.024, 0.976)
        + Vec3::new(0.0, -0.009, 0.024);
    let graded =
        Vec3::new(graded.x.powf(1.0 / 0.994), graded.y.powf(1.0 / 0.988), graded.z.powf(1.0 / 0.988));
    let vivid = Vec3::splat(luma(graded)).lerp(graded, 1.15);
    let shoulder = |color: Vec3| {
        bytes(
            color
                .map(|level| if level > 0.85 { 0.85 + 0.15 * (level - 0.85) / (level - 0.7) } else { level })
                .into(),
        )
    };
    assert_color(middle(&fixture), shoulder(vivid), 1);
    assert_color(
        fixture.picture().get_pixel(0, 0).0,
        shoulder((0.85 * vivid).lerp(Vec3::splat(luma(0.85 * vivid)), 0.12)),
        1,
    );
    fixture.options.wipe = 0.5;
    assert_eq!([63, 64].map(|x| fixture.picture().get_pixel(x, 64).0 == bytes(ORANGE.into())), [true, false]);
    fixture.atmosphere().classic.effects = false;
    assert_color(middle(&fixture), bytes(ORANGE.into()), 0);
}

#[test]
fn exposure_and_agx_stay_when_the_effects_are_off() {
    let mut fixture = field(Look::Classic, 12.0);
    fixture.atmosphere().classic.exposure = 1.0;
    assert_color(
        middle(&fixture),
        bytes([0.93, 0.93, 0.91].map(|ambient| ambient * 0.502 * 2_f32.powf(1.0 / 2.2))),
        1,
    );
    // AgX puts a middle grey of 18% at half.
    let mut film =
        flat(Vec3::splat(0.4614), |settings| (settings.tone_map, settings.effects) = (ToneMap::Agx, false));
    assert_color(middle(&film), bytes([0.5; 3]), 2);
    film.options.backdrop = Some([1.5; 3]);
    assert!((200..250).contains(&middle(&film)[0]));
}

#[test]
fn a_look_up_table_is_interpolated() {
    let mut fixture = flat(ORANGE, |settings| settings.lut = Some("swap.png".into()));
    let swap = RgbaImage::from_fn(2, 4, |x, y| [y / 2, y % 2, x, 1].map(|level| level as u8 * 255).into());
    fixture.project.images.insert("swap.png".into(), image(swap));
    assert_color(middle(&fixture), bytes([0.2, 0.4, 0.8]), 1);
}
