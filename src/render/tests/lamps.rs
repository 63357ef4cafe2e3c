//! Lamps, their shadows, and bounce light.

use crate::world::simulation::actor::ActorInstance;
use glam::Vec3;
use image::RgbaImage;

use super::shadows::{meadow, standing};
use crate::fixture::*;
use crate::model::art::tileset::Body;
use crate::model::color::{Rgb, to_linear};
use crate::model::id::Id;
use crate::model::items::light::{Light, LightShape};
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::world::scene::{DebugView, Quality};
use crate::world::view::camera::{Camera, Orbit};
use crate::world::view::projection::Projection;

/// A meadow that only lamps light.
pub fn night() -> Fixture {
    let mut fixture = meadow(23.0, DebugView::Light);
    fixture.atmosphere().sky.iter_mut().for_each(|key| key.ambient = Rgb([0.0; 3]));
    fixture
}

/// Adds a white lamp that never takes the picture past white.
pub fn lamp(fixture: &mut Fixture, x: f32, y: f32) -> &mut Light {
    let id = Id(fixture.map().items.lights.len() as u64);
    let light = Light { id, x, y, radius: 128.0, intensity: 0.6, color: Rgb::WHITE, ..Light::default() };
    fixture.map_mut().items.lights.entry(id).or_insert(light)
}

pub fn linear(picture: &RgbaImage, x: u32, y: u32) -> Vec3 {
    to_linear(Vec3::from([0, 1, 2].map(|channel| f32::from(picture.get_pixel(x, y)[channel]) / 255.0)))
}

fn with_bounce(mut fixture: Fixture) -> Fixture {
    fixture.atmosphere().lighting = Default::default();
    fixture
}

#[test]
fn a_wall_three_tiles_high_blocks_a_lamp() {
    for quality in [Quality::Draft, Quality::Full] {
        let mut fixture = with_bounce(night());
        fixture.options.quality = quality;
        lamp(
            fixture.fill(THINGS, CellRect::new(9, 9, 6, 3), standing(tile(3, 3), Stance::Structure)),
            192.0,
            160.0,
        );
        let picture = fixture.picture();
        assert!(
            linear(&picture, 192, 219).x < 0.25 * linear(&picture, 192, 100).x
                && linear(&picture, 192, 100).x > 0.1
        );
    }
}

#[test]
fn raising_a_lamp_shortens_a_fences_shadow_and_its_gaps_let_light_through() {
    let lengths = [16.0, 32.0, 80.0].map(|height| {
        let mut fixture = night();
        fixture.options.debug = Some(DebugView::Shadow);
        lamp(
            fixture.fill(THINGS, CellRect::new(8, 11, 8, 1), standing(tile(1, 0), Stance::Wall)),
            200.0,
            160.0,
        )
        .height = height;
        let picture = fixture.picture();
        assert_eq!(picture.get_pixel(209, 196)[0], 255, "between two posts");
        (192..280).filter(|y| picture.get_pixel(200, *y)[0] < 128).count()
    });
    // The fence is 16 px high, and its far side is 32 px from the lamp.
    assert!(lengths[0] == 88 && lengths[1].abs_diff(32) <= 2 && lengths[2].abs_diff(8) <= 1, "{lengths:?}");
}

#[test]
fn a_lamp_under_a_bridge_does_not_light_the_deck() {
    let lit = [true, false].map(|under_deck| {
        let mut fixture = night();
        let span = CellRect::new(6, 11, 12, 2);
        fixture.ground(span, Ground { elevation: 32, deck: true, ..Ground::default() }).fill(
            DECK,
            span,
            tile(4, 4),
        );
        lamp(&mut fixture, 192.0, 200.0).under_deck = under_deck;
        let picture = fixture.picture();
        [(192, 192), (230, 207), (192, 212)].map(|(x, y)| linear(&picture, x, y).x > 0.01)
    });
    assert_eq!(lit, [[false, false, true], [true, true, false]]);
}

#[test]
fn a_lamp_is_not_shadowed_by_its_own_post_or_wall() {
    let mut open = night();
    lamp(&mut open, 200.0, 184.0).height = 12.0;
    let expected = open.picture();
    for (stance, cells, places) in [
        (Stance::Prop, CellRect::new(12, 11, 1, 1), [(200, 230), (200, 140), (160, 184)]),
        (Stance::Structure, CellRect::new(12, 11, 1, 2), [(200, 230), (200, 140), (240, 184)]),
        (Stance::Wall, CellRect::new(8, 11, 9, 1), [(200, 230), (170, 200), (240, 210)]),
        (Stance::Structure, CellRect::new(8, 9, 9, 3), [(200, 230), (170, 200), (240, 210)]),
        (Stance::Wall, CellRect::new(12, 7, 1, 9), [(230, 184), (230, 150), (215, 220)]),
    ] {
        let mut fixture = night();
        lamp(fixture.fill(THINGS, cells, standing(tile(3, 3), stance)), 200.0, 184.0).height = 12.0;
        let picture = fixture.picture();
        for (x, y) in places {
            assert!(
                linear(&picture, x, y).x > 0.9 * linear(&expected, x, y).x,
                "{stance:?} in {cells:?}, at {x}, {y}"
            );
        }
        if cells.width > 1 {
            assert!(
                linear(&picture, 205, 184).x > 0.2 && linear(&picture, 200, 130).x == 0.0,
                "it lights its wall, and not what is behind"
            );
        }
    }
}

#[test]
fn three_hundred_lamps_all_light_their_ground_and_each_of_64_on_a_tile_adds() {
    let mut fixture = night();
    let places: Vec<(u32, u32)> =
        (0..300).map(|index| (index % 20 * 19 + 10, index / 20 * 25 + 10)).collect();
    places.iter().for_each(|(x, y)| lamp(&mut fixture, *x as f32, *y as f32).radius = 9.0);
    let picture = fixture.picture();
    assert!(
        places.iter().all(|(x, y)| linear(&picture, *x, *y).x > 0.7 && linear(&picture, *x, y + 12).x == 0.0)
    );

    // One lamp is on at a time, so that a lamp which the renderer misses leaves the ground black.
    let mut fixture = night();
    fixture.put(THINGS, 14, 14, standing(tile(1, 0), Stance::Prop));
    (0..64).for_each(|index| {
        lamp(&mut fixture, (192 + index % 8) as f32, (192 + index / 8) as f32).color = Rgb([0.0; 3])
    });
    for index in 0..64 {
        fixture
            .map_mut()
            .items
            .lights
            .values_mut()
            .for_each(|light| light.color = Rgb([f32::from(light.id == Id(index)); 3]));
        assert!(
            linear(&fixture.picture_from(Camera::at(WorldPoint::new(200.0, 200.0), 1.0), [2, 2]), 0, 0).x
                > 0.7,
            "lamp {index}"
        );
    }
}

#[test]
fn a_ground_texels_light_is_the_same_in_both_views() {
    for hour in [8.0, 23.0] {
        let mut fixture = with_bounce(meadow(hour, DebugView::Light));
        fixture.tileset().bodies.push(Body {
            column: 4,
            row: 4,
            width: 3,
            height: 3,
            stance: Stance::Structure,
            depth: 24.0,
            roof_rows: 1,
            ..Body::default()
        });
        fixture.block(THINGS, CellPos::new(12, 7), CellRect::new(4, 4, 3, 3)).fill(
            THINGS,
            CellRect::new(8, 9, 3, 1),
            standing(tile(1, 0), Stance::Prop),
        );
        fixture.fill(THINGS, CellRect::new(11, 16, 6, 1), standing(tile(1, 0), Stance::Wall));
        fixture.atmosphere().lighting.bearing = 90.0;
        lamp(&mut fixture, 168.0, 140.0).schedule = "AlwaysOn".into();
        let flat = fixture.picture();
        let camera = Camera {
            orbit: Some(Orbit::DS.at(20.0, 60.0)),
            ..Camera::at(WorldPoint::new(190.0, 190.0), 4.0)
        };
        let solid = fixture.picture_from(camera, [640, 480]);
        let projection = Projection::new(camera, [640, 480].into());
        let mut levels = std::collections::BTreeSet::new();
        for (x, y) in (130..250).flat_map(|x| (162..220).map(move |y| (x, y))) {
            let at = projection.pixel(Vec3::new(x as f32 + 0.5, 0.0, y as f32 + 0.5)).unwrap().as_uvec2();
            super::assert_color(solid.get_pixel(at.x, at.y).0, flat.get_pixel(x, y).0, 3);
            levels.insert(flat.get_pixel(x, y)[0]);
        }
        assert!(levels.len() > 40, "the ground compared is lit unevenly");
    }
}

#[test]
fn a_lit_red_wall_reddens_the_ground() {
    let redness = [0.0, 1.0].map(|bounce| {
        let mut fixture = night();
        fixture.atmosphere().lighting.bounce = bounce;
        fixture.repaint(2, 0, |_, _| [230, 20, 20, 255]).fill(
            THINGS,
            CellRect::new(8, 9, 8, 3),
            standing(tile(2, 0), Stance::Structure),
        );
        lamp(&mut fixture, 192.0, 240.0);
        let picture = fixture.picture();
        [198, 280].map(|y| linear(&picture, 192, y).x / linear(&picture, 192, y).y)
    });
    assert!(redness[0] == [1.0; 2] && redness[1][0] > 1.2 && redness[1][1] == 1.0, "{redness:?}");
}

#[test]
fn a_sealed_room_stays_dark_and_its_corners_see_less_sky() {
    let room = |mut fixture: Fixture| {
        for side in [
            CellRect::new(8, 8, 7, 1),
            CellRect::new(8, 14, 7, 1),
            CellRect::new(8, 8, 1, 7),
            CellRect::new(14, 8, 1, 7),
        ] {
            fixture.fill(THINGS, side, standing(tile(7, 7), Stance::Wall));
        }
        with_bounce(fixture)
    };
    for quality in [Quality::Draft, Quality::Full] {
        let mut fixture = room(night());
        fixture.options.quality = quality;
        for (x, y) in
            [(184.0, 120.0), (184.0, 250.0), (120.0, 190.0), (250.0, 190.0), (122.0, 122.0), (246.0, 246.0)]
        {
            let light = lamp(&mut fixture, x, y);
            (light.height, light.intensity) = (12.0, 8.0);
        }
        let picture = fixture.picture();
        let brightest = (144..224)
            .flat_map(|x| (144..224).map(move |y| (x, y)))
            .map(|(x, y)| picture.get_pixel(x, y)[0])
            .max();
        assert_eq!((brightest, picture.get_pixel(110, 190)[0]), (Some(0), 255), "{quality:?}");
    }
    let mut overcast = room(meadow(12.0, DebugView::Light));
    (overcast.moment.weather, overcast.atmosphere().lighting.bounce) = ("HeavyRain".into(), 0.0);
    let picture = overcast.picture();
    let levels = [(146, 146), (184, 146), (184, 190), (20, 20)].map(|(x, y)| picture.get_pixel(x, y)[0]);
    assert!(levels.is_sorted() && levels[0] + 40 < levels[3], "{levels:?}");
}

#[test]
fn spots_and_windows_shine_one_way_and_softness_blurs_shadows() {
    for shape in [LightShape::Spot, LightShape::Window] {
        let mut fixture = night();
        let light = lamp(&mut fixture, 192.0, 192.0);
        (light.shape, light.direction) = (shape, 0.0);
        let picture = fixture.picture();
        assert_eq!(
            [(232, 192), (152, 192), (192, 232), (222, 232)].map(|(x, y)| linear(&picture, x, y).x > 0.02),
            [true, false, false, false],
            "{shape:?}"
        );
    }
    let partly = [0.0, 6.0].map(|softness| {
        let mut fixture = night();
        fixture.options.debug = Some(DebugView::Shadow);
        lamp(fixture.put(THINGS, 12, 11, standing(tile(3, 3), Stance::Wall)), 200.0, 150.0).softness =
            softness;
        let picture = fixture.picture();
        (150..250).filter(|x| (10..245).contains(&picture.get_pixel(*x, 240)[0])).count()
    });
    assert!(partly[0] == 0 && partly[1] > 8, "{partly:?}");
}

#[test]
fn fire_pales_by_day_and_burns_in_rain_while_magic_keeps_its_look() {
    let added = |hour: f32, weather: &str, magical: bool, exposure: f32| {
        let mut fixture = night();
        (fixture.moment.hour, fixture.moment.weather, fixture.atmosphere().lit.exposure) =
            (hour, weather.into(), exposure);
        let light = lamp(&mut fixture, 192.0, 192.0);
        (light.schedule, light.magical) = ("AlwaysOn".into(), magical);
        linear(&fixture.picture(), 192, 192).x
    };
    let at_night = added(23.0, "Clear", false, 0.0);
    assert!(
        added(12.0, "Clear", false, 0.0) < 0.25 * at_night
            && added(23.0, "Clear", false, -2.0) < 0.3 * at_night
    );
    assert_eq!(
        [
            added(23.0, "HeavyRain", false, 0.0),
            added(12.0, "Clear", true, 0.0),
            added(23.0, "Clear", true, -2.0)
        ],
        [at_night; 3]
    );
}

#[test]
fn temperature_colours_and_flicker_follows_the_time_alone() {
    let mut fixture = night();
    let light = lamp(&mut fixture, 192.0, 192.0);
    (light.temperature, light.flicker) = (1900.0, 0.5);
    let lights = [0.0, 0.3, 0.0].map(|seconds| {
        fixture.moment.seconds = seconds;
        linear(&fixture.picture(), 192, 192)
    });
    assert!(
        lights[0] == lights[2]
            && lights[0] != lights[1]
            && lights[0].x > 2.0 * lights[0].y
            && lights[0].y > 4.0 * lights[0].z,
        "{lights:?}"
    );
}

#[test]
fn banded_light_has_few_levels_and_dither_mixes_them() {
    let counts = [(0, 0.0), (4, 0.0), (4, 1.0)].map(|(bands, dither)| {
        let mut fixture = night();
        lamp(&mut fixture, 192.0, 192.0);
        (fixture.atmosphere().lighting.bands, fixture.atmosphere().lighting.dither) = (bands, dither);
        let picture = fixture.picture();
        let row: Vec<u8> = (192..330).map(|x| picture.get_pixel(x, 192)[0]).collect();
        (row.iter().collect::<std::collections::BTreeSet<_>>().len(), row.chunk_by(|a, b| a == b).count())
    });
    assert!(counts[0].0 > 60 && counts[1] == (5, 5) && counts[2].0 == 5 && counts[2].1 > 30, "{counts:?}");
}

#[test]
fn a_few_walkers_cast_the_shadows_that_they_cast_in_a_crowd() {
    let mut fixture = night();
    lamp(&mut fixture, 192.0, 192.0).radius = 150.0;
    let bare = fixture.picture();
    // The first six stand east of the lamp, one of them across the direction at which its angles wrap.
    let [few, crowd] = [6, 12].map(|count| {
        let places = (0..count).map(|number| {
            let east = if number < 6 { 1.0 } else { -1.0 };
            WorldPoint::new(
                192.0 + east * (30.0 + 9.0 * (number % 6) as f32),
                192.0 + 25.0 * (number % 6 - 2) as f32,
            )
        });
        fixture.actors = places.map(|feet| ActorInstance::standing(fixture.map(), feet)).collect();
        fixture.picture()
    });
    let east = || few.enumerate_pixels().filter(|(x, ..)| *x > 250);
    assert!(
        east().filter(|(x, y, pixel)| *x > 290 && pixel[0] + 2 < bare.get_pixel(*x, *y)[0]).count() > 100
    );
    assert_eq!(east().find(|(x, y, pixel)| *pixel != crowd.get_pixel(*x, *y)), None);
}
