//! Mood zones: their light, their fog, what blends in with the player, and roofs that lift.

use crate::world::atmosphere::emitter::Emitter;
use glam::Vec2;
use image::RgbaImage;

use super::lamps::{lamp, linear};
use super::shadows::meadow;
use crate::fixture::*;
use crate::model::atmosphere::overrides::{FogOverride, GradeOverride, LightOverride, Shelter};
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::mood::{Mood, MoodShape};
use crate::model::space::{CellRect, WorldPoint};
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::scene::DebugView;
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::{Camera, Orbit};

fn noon() -> Fixture {
    let mut fixture = meadow(12.0, DebugView::Light);
    (fixture.options.debug, fixture.options.air) = (None, true);
    fixture
}

/// Adds a zone from 96 to 288 px in both directions, with a soft edge of 48 px.
fn zone(fixture: &mut Fixture) -> &mut Mood {
    let id = Id(fixture.map().items.moods.len() as u64);
    let mood = Mood { id, x: 96.0, y: 96.0, width: 192.0, height: 192.0, feather: 48.0, ..Mood::default() };
    fixture.map_mut().items.moods.entry(id).or_insert(mood)
}

fn tinted(tint: [f32; 3]) -> Option<LightOverride> {
    Some(LightOverride { tint: Rgb(tint), ..LightOverride::default() })
}

fn stand_player(fixture: &mut Fixture, x: f32, y: f32) {
    let player = ActorInstance::standing(fixture.map(), WorldPoint::new(x, y));
    fixture.actors = vec![ActorInstance { is_player: true, casts_no_shadow: true, ..player }];
}

fn difference(a: &RgbaImage, b: &RgbaImage, (x, y): (u32, u32)) -> u8 {
    (0..3).map(|channel| a.get_pixel(x, y)[channel].abs_diff(b.get_pixel(x, y)[channel])).max().unwrap()
}

#[test]
fn a_zone_changes_its_own_ground_and_nothing_beyond_its_edge_with_no_step() {
    let plain = noon().picture();
    for (shape, has_fog) in
        [(MoodShape::Rectangle, false), (MoodShape::Ellipse, true), (MoodShape::Polygon, false)]
    {
        let mut fixture = noon();
        fixture.atmosphere().air.fog.patches = 0.0;
        let mood = zone(&mut fixture);
        (mood.shape, mood.points) = (shape, vec![[0.5, 0.0], [1.0, 0.5], [0.5, 1.0], [0.0, 0.5]]);
        (mood.light, mood.fog) =
            if has_fog { (None, Some(FogOverride::default())) } else { (tinted([0.5, 0.7, 1.0]), None) };
        let mood = mood.clone();
        let picture = fixture.picture();
        assert!(difference(&picture, &plain, (192, 192)) > 40, "{shape:?}");
        for (x, y, pixel) in picture.enumerate_pixels().filter(|(x, y, _)| *x > 0 && *y > 0) {
            let is_outside = mood.weight_at(Vec2::new(x as f32 + 0.5, y as f32 + 0.5).into()) == 0.0;
            assert!(!is_outside || pixel == plain.get_pixel(x, y), "{shape:?} shows at {x}, {y}");
            let step = [(x - 1, y), (x, y - 1)].map(|(x, y)| picture.get_pixel(x, y)[0].abs_diff(pixel[0]));
            assert!(step.iter().all(|step| *step <= 4), "{shape:?} steps by {step:?} at {x}, {y}");
        }
    }
}

#[test]
fn the_zone_with_the_higher_priority_wins_in_both_views() {
    let mut fixture = noon();
    let red = zone(&mut fixture);
    (red.light, red.priority) = (tinted([1.0, 0.3, 0.3]), 1);
    zone(&mut fixture).light = tinted([0.3, 0.3, 1.0]);
    let flat = Camera::at(WorldPoint::new(192.0, 192.0), 1.0);
    for camera in [flat, Camera { orbit: Some(Orbit::FREE), ..flat }] {
        let [red, _, blue, _] = fixture.color_at(camera, [192.0, 0.0, 192.0]);
        assert!(red > 120 && blue < 60, "{red} {blue}");
    }
}

#[test]
fn a_zones_grade_and_exposure_blend_in_over_the_whole_picture_as_the_player_walks_in() {
    let levels = [40.0, 120.0, 192.0].map(|x| {
        let mut fixture = noon();
        fixture.options.post = true;
        let mood = zone(&mut fixture);
        (mood.grade, mood.exposure) =
            (Some(GradeOverride { gain: [0.5, 1.0, 1.0], ..Default::default() }), 1.0);
        stand_player(&mut fixture, x, 192.0);
        fixture.picture().get_pixel(192, 60).0
    });
    let [outside, halfway, inside] = levels;
    assert!(outside[0].abs_diff(outside[1]) < 3, "{levels:?}");
    assert!(outside[1] + 15 < halfway[1] && halfway[1] + 15 < inside[1], "{levels:?}");
    assert!(inside[0].abs_diff(inside[1] / 2) < 3, "{levels:?}");
}

#[test]
fn a_zones_weather_and_depth_of_field_follow_the_player_and_its_particles_stay_in_it() {
    let scenes = [40.0, 120.0, 192.0].map(|x| {
        let mut fixture = noon();
        (fixture.options.particles, fixture.options.weather) = (true, false);
        let mood = zone(&mut fixture);
        (mood.weather, mood.particle) = ("HeavyRain".into(), "Ember".into());
        mood.focus.get_or_insert_default().depth_of_field = 2.0;
        stand_player(&mut fixture, x, 192.0);
        let params = fixture.params(Camera::at(WorldPoint::new(192.0, 192.0), 1.0), [384; 2]);
        compose(&mut MapCache::default(), &fixture.project, fixture.map(), &params)
    });
    assert_eq!(scenes.each_ref().map(|scene| scene.settings.focus.depth_of_field), [0.0, 1.0, 2.0]);
    assert_eq!(scenes.each_ref().map(|scene| (scene.weather.wet * 100.0).round()), [0.0, 50.0, 100.0]);
    let emitters = &scenes[0].emitters;
    assert_eq!(emitters.len(), 9);
    let corner_of = |own: &Emitter| scenes[0].projection.origin.to_vec2() + own.corner;
    assert!(
        emitters.iter().all(|own| corner_of(own).min_element() >= 96.0
            && (corner_of(own) + own.extent).max_element() <= 288.0)
    );
}

#[test]
fn a_rooms_roof_is_lit_as_outdoors_and_lifts_when_the_player_enters() {
    let room = |x: f32, has_lamp: bool| {
        let mut fixture = noon();
        fixture.fill(OVERHEAD, CellRect::new(6, 5, 12, 12), tile(7, 0)).put(OVERHEAD, 1, 1, tile(7, 0));
        zone(&mut fixture).indoors = Some(Shelter::default());
        lamp(&mut fixture, 192.0, 200.0).intensity = f32::from(has_lamp);
        stand_player(&mut fixture, x, 240.0);
        fixture.picture()
    };
    let (outside, inside) = (room(40.0, false), room(150.0, false));
    assert_eq!(
        outside.get_pixel(192, 192),
        outside.get_pixel(24, 24),
        "the roof over the room, and a piece away from it"
    );
    assert_eq!(inside.get_pixel(24, 24), outside.get_pixel(24, 24));
    let (floor, meadow) = (linear(&inside, 192, 192), linear(&inside, 40, 340));
    assert!(
        (floor.x - floor.y).abs() < 0.02 && floor.x < 0.3 * meadow.x,
        "the grey floor shows, and is dim: {floor}"
    );
    assert!(
        linear(&room(150.0, true), 192, 192).x > 3.0 * floor.x,
        "a lamp that is off by day outdoors is on in the room"
    );
}

#[test]
fn a_zone_that_overrides_nothing_changes_no_pixel() {
    let mut fixture = noon();
    zone(&mut fixture);
    assert!(fixture.picture() == noon().picture());
}

#[test]
fn a_building_on_the_roofs_layer_shuts_its_lamp_in_until_the_player_enters() {
    let house = |x: f32, has_lamp: bool| {
        let mut fixture = noon();
        fixture.moment.hour = 0.0;
        fixture.fill(OVERHEAD, CellRect::new(6, 6, 12, 12), tile(7, 0)).make_structure(
            OVERHEAD,
            (6, 6),
            (17, 17),
        );
        zone(&mut fixture).indoors = Some(Shelter::default());
        lamp(&mut fixture, 192.0, 270.0).intensity = f32::from(has_lamp);
        stand_player(&mut fixture, x, 240.0);
        fixture.picture()
    };
    assert!(house(40.0, true) == house(40.0, false));
    assert!(difference(&house(150.0, true), &house(150.0, false), (192, 260)) > 40);
}

#[test]
fn a_zone_follows_its_schedule() {
    let change_at = |hour: f32| {
        let mut fixture = noon();
        fixture.moment.hour = hour;
        stand_player(&mut fixture, 150.0, 192.0);
        let plain = fixture.picture();
        let mood = zone(&mut fixture);
        (mood.light, mood.exposure, mood.schedule) = (tinted([0.2; 3]), -1.0, "DuskToDawn".into());
        difference(&plain, &fixture.picture(), (192, 192))
    };
    assert!(change_at(12.0) == 0 && change_at(23.0) > 10);
}
