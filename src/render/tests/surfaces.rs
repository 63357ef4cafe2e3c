//! Normal and emissive images.

use image::RgbaImage;

use super::assert_color;
use super::shadows::meadow;
use crate::fixture::*;
use crate::model::art::tileset::SurfaceImage;
use crate::model::map::cell::Orientation;
use crate::world::scene::DebugView;

/// Gives the tileset an image in which only the ground's tile has a colour.
fn add_image(fixture: &mut Fixture, emissive: bool, color: [u8; 4]) {
    let pixels = RgbaImage::from_fn(128, 128, |x, y| if x < 16 && y < 16 { color } else { [0; 4] }.into());
    fixture.project.images.insert("more.png".into(), image(pixels));
    *fixture.tileset().surfaces.image_mut(if emissive {
        SurfaceImage::Emissive
    } else {
        SurfaceImage::Normal
    }) = Some("more.png".into());
}

#[test]
fn a_normal_image_turns_art_toward_the_light_and_flips_with_it() {
    let mut fixture = meadow(7.5, DebugView::Light);
    add_image(&mut fixture, false, [218, 128, 218, 255]);
    fixture.put(GROUND, 1, 0, tile(2, 2)).put(
        GROUND,
        2,
        0,
        tile(0, 0).with_orientation(Orientation { flip_x: true, ..Orientation::default() }),
    );
    let picture = fixture.picture();
    let [east, plain, west] = [8, 24, 40].map(|x| picture.get_pixel(x, 8)[2]);
    assert!(east > plain + 10 && plain > west + 10, "{east}, {plain}, {west}");
    fixture.options.debug = Some(DebugView::Normal);
    add_image(&mut fixture, false, [128, 218, 218, 255]);
    assert_color(fixture.picture().get_pixel(8, 8).0, [128, 218, 37, 255], 3);
}

#[test]
fn emissive_art_glows_on_its_schedule_as_painted_under_any_exposure() {
    const GLOW: [u8; 4] = [250, 200, 160, 255];
    let mut fixture = meadow(23.0, DebugView::Light);
    (fixture.options.debug, fixture.tileset().surfaces.schedule) = (None, "NightOnly".into());
    add_image(&mut fixture, true, GLOW);
    fixture.put(THINGS, 1, 0, tile(2, 2));
    for exposure in [-3.0, 1.0] {
        fixture.atmosphere().lit.exposure = exposure;
        assert_color(fixture.picture().get_pixel(8, 8).0, GLOW, 1);
        assert!(fixture.picture().get_pixel(24, 8)[0] < 100, "what covers it does not glow");
    }
    (fixture.moment.hour, fixture.atmosphere().lit.exposure) = (12.0, 0.0);
    assert!(fixture.picture().get_pixel(8, 8)[0] < 140);
    fixture.tileset().tiles.update(0, 0, |tile| tile.surfaces.schedule = "AlwaysOn".into());
    assert_color(fixture.picture().get_pixel(8, 8).0, GLOW, 1);
}
