//! Lamps that are switched, that turn and move, and that are carried.

use glam::Vec2;

use super::lamps::{lamp, linear, night};
use super::shadows::standing;
use crate::fixture::*;
use crate::model::color::Rgb;
use crate::model::items::light::LightShape;
use crate::model::lighting::animation::{Easing, LightAnimation, LightKey};
use crate::model::lighting::carrier::Carrier;
use crate::model::lighting::group::LightGroup;
use crate::model::map::cell::Stance;
use crate::model::space::{CellRect, WorldPoint};
use crate::world::cache::map_cache::MapCache;
use crate::world::scene::{DebugView, Solo};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::Camera;

#[test]
fn a_group_that_is_off_equals_the_absence_of_its_lamps() {
    let with = |grouped: bool| {
        let mut fixture = night();
        (fixture.options.debug, fixture.options.post, fixture.options.air) = (None, true, true);
        fixture.atmosphere().lighting.bounce = 1.0;
        lamp(
            fixture.fill(THINGS, CellRect::new(9, 9, 6, 2), standing(tile(3, 3), Stance::Wall)),
            100.0,
            220.0,
        );
        if grouped {
            let hall = lamp(&mut fixture, 220.0, 220.0);
            (hall.group, hall.beam) = ("Hall".into(), 1.0);
        }
        fixture
    };
    let (absent, mut fixture) = (with(false).picture(), with(true));
    let lit = fixture.picture();
    assert!(lit != absent);
    fixture.map_mut().settings.light_groups =
        vec![LightGroup { name: "hall".into(), on: false, ..LightGroup::default() }];
    assert!(fixture.picture() == absent);

    let settings = fixture.map().settings.clone();
    fixture.moment.switches.fade(&settings, "Hall", 1.0, (0.0, 2.0));
    let levels = [0.0, 1.0, 2.0].map(|seconds| {
        fixture.moment.seconds = seconds;
        fixture.picture().get_pixel(270, 220)[0]
    });
    assert!(
        levels[0] == absent.get_pixel(270, 220)[0] && levels[0] < levels[1] && levels[1] < levels[2],
        "{levels:?}"
    );
    assert_eq!(levels[2], lit.get_pixel(270, 220)[0]);
    fixture.options.solo = Some(Solo::Group("Hall".into()));
    assert!(linear(&fixture.picture(), 60, 220).x == 0.0 && linear(&lit, 60, 220).x > 0.0);
}

#[test]
fn a_beams_shadow_turns_with_it() {
    let mut fixture = night();
    // One post stands east of the lamp, and one south of it.
    for (x, y) in [(14, 11), (12, 13)] {
        fixture.fill(THINGS, CellRect::new(x, y - 1, 1, 2), standing(tile(1, 0), Stance::Prop));
    }
    let spot = lamp(&mut fixture, 200.0, 192.0);
    (spot.shape, spot.direction, spot.cone, spot.tilt, spot.height, spot.softness) =
        (LightShape::Spot, 0.0, 70.0, 10.0, 10.0, 0.0);
    spot.animation = Some(LightAnimation { spin: 90.0, ..LightAnimation::default() });
    // One cache draws every frame, so a stale shadow would show.
    let mut cache = MapCache::default();
    let lit = [0.0, 1.0, 4.0].map(|seconds| {
        fixture.moment.seconds = seconds;
        let params = fixture.params(Camera::at(WorldPoint::new(192.0, 192.0), 1.0), [384; 2]);
        let picture = draw(&fixture.project, fixture.map(), &mut cache, &params);
        [(270, 192), (270, 207), (200, 262), (215, 262)].map(|(x, y)| linear(&picture, x, y).x > 0.02)
    });
    // Behind the east post, beside it, behind the south post, and beside that.
    assert_eq!(lit, [[false, true, false, false], [false, false, false, true], [false, true, false, false]]);
}

#[test]
fn a_beam_shows_in_clear_air_and_a_wall_ends_it() {
    let picture = |beam: f32, has_wall: bool| {
        let mut fixture = night();
        (fixture.options.debug, fixture.options.air) = (None, true);
        if has_wall {
            fixture.fill(THINGS, CellRect::new(12, 4, 1, 16), standing(tile(3, 3), Stance::Wall));
        }
        let spot = lamp(&mut fixture, 120.0, 200.0);
        (spot.shape, spot.direction, spot.cone, spot.tilt, spot.height) =
            (LightShape::Spot, 0.0, 6.0, 0.0, 10.0);
        (spot.radius, spot.intensity, spot.beam) = (250.0, 3.0, beam);
        // The beam is level and narrow, so it lights none of the ground here.
        let picture = fixture.picture();
        [160, 230].map(|x| picture.get_pixel(x, 190)[0])
    };
    assert_eq!(picture(0.0, false), [0, 0]);
    let ([near, far], [before, behind]) = (picture(1.0, false), picture(1.0, true));
    assert!(near > far && far > 15 && before == near && behind == 0, "{near} {far} {before} {behind}");
}

#[test]
fn keys_move_dim_and_tint_a_lamp_and_any_time_can_be_drawn_first() {
    let mut fixture = night();
    let keys = vec![
        LightKey::default(),
        LightKey {
            seconds: 1.0,
            offset: [200.0, 0.0, 0.0],
            intensity: 0.5,
            color: Rgb([1.0, 0.0, 0.0]),
            ..LightKey::default()
        },
    ];
    let own = lamp(&mut fixture, 90.0, 192.0);
    (own.radius, own.animation) =
        (48.0, Some(LightAnimation { easing: Easing::Linear, keys, ..LightAnimation::default() }));
    for (seconds, x, expected) in
        [(1.0, 290, [0.5, 0.0]), (-2.0, 90, [1.0, 1.0]), (2000.5, 190, [0.75, 0.16])]
    {
        fixture.moment.seconds = seconds;
        let picture = fixture.picture();
        let full = 0.6 * 1.3 * 0.24_f32.exp2();
        assert_near(linear(&picture, x, 192) / full, [expected[0], expected[1], expected[1]], 0.02);
        assert_eq!([90, 190, 290].iter().filter(|x| linear(&picture, **x, 192).x > 0.0).count(), 1);
    }
}

#[test]
fn a_carried_lantern_lights_the_ground_ahead_and_its_carrier_does_not_block_it() {
    for facing in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        let mut fixture = night();
        let feet = WorldPoint::new(192.0, 200.0);
        fixture.actors =
            vec![ActorInstance { is_player: true, facing, ..ActorInstance::standing(fixture.map(), feet) }];
        let lantern = lamp(&mut fixture, 20.0, 20.0);
        (lantern.carrier, lantern.radius, lantern.height) = (Some(Carrier::default()), 80.0, 8.0);
        let at = |picture: &image::RgbaImage, way: Vec2| {
            let point = feet + way * 45.0;
            linear(picture, point.x as u32, point.y as u32).x
        };
        let picture = fixture.picture();
        assert!(
            at(&picture, facing) > 1.2 * at(&picture, -facing) && linear(&picture, 20, 20).x == 0.0,
            "{facing}"
        );
        fixture.options.debug = Some(DebugView::Shadow);
        let behind = -Carrier::default().offset(facing).normalize();
        assert_eq!(at(&fixture.picture(), behind), 1.0, "{facing}");

        fixture.options.debug = Some(DebugView::Light);
        let torch = fixture.map_mut().items.lights.values_mut().next().unwrap();
        (torch.shape, torch.tilt) = (LightShape::Spot, 10.0);
        let picture = fixture.picture();
        assert!(
            at(&picture, facing) > 0.1 && at(&picture, -facing) == 0.0,
            "a spot turns with its carrier: {facing}"
        );
    }
}

#[test]
fn a_turning_lamp_shines_out_of_its_own_post_in_every_direction() {
    let mut fixture = night();
    fixture.put(THINGS, 12, 11, standing(tile(3, 3), Stance::Wall));
    let spot = lamp(&mut fixture, 200.0, 190.0);
    (spot.shape, spot.direction, spot.tilt, spot.height) = (LightShape::Spot, 0.0, 10.0, 10.0);
    spot.animation = Some(LightAnimation { spin: 90.0, ..LightAnimation::default() });
    let mut cache = MapCache::default();
    for (seconds, x, y) in [(0.0, 260, 190), (1.0, 200, 250), (2.0, 140, 190), (3.0, 200, 130)] {
        fixture.moment.seconds = seconds;
        let params = fixture.params(Camera::at(WorldPoint::new(192.0, 192.0), 1.0), [384; 2]);
        assert!(
            linear(&draw(&fixture.project, fixture.map(), &mut cache, &params), x, y).x > 0.02,
            "{seconds}"
        );
    }
}
