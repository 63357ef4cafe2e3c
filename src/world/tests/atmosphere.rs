//! Checks the worked values of Rift's specification, by their numbers. Those that only a picture shows (8, 9, 19 and
//! 22 to 25) are among the renderer's tests.

use glam::Vec2;

use crate::fixture::assert_near;
use crate::model::atmosphere::Atmosphere;
use crate::model::map::Map;
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moment::Moment;
use crate::world::atmosphere::wind::WindWaves;
use crate::world::atmosphere::{calendar, particles, sky};
use crate::world::seeded_rng;

const WITHIN: f32 = 1e-3;

fn standard() -> &'static Atmosphere {
    Atmosphere::standard()
}

fn moment(hour: f32, weather: &str) -> Moment {
    Moment { hour, ..Moment::start_of(&Map::default()).in_weather(weather) }
}

fn of(moment: &Moment) -> Environment {
    Environment::at(standard(), moment, false)
}

fn clear(hour: f32) -> Environment {
    of(&moment(hour, "Clear"))
}

#[track_caller]
fn assert_all<const N: usize>(found: [f32; N], expected: [f32; N]) {
    assert!(
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= WITHIN),
        "{found:?} is not {expected:?}"
    );
}

#[test]
fn values_1_2_and_5_periods_arcs_and_the_suns_colour() {
    assert_eq!([4.5, 5.0, 21.0, 23.0].map(calendar::period), ["Late night", "Dawn", "Evening", "Night"]);
    let heavens = &standard().heavens;
    assert_all(
        [5.0, 12.0, 13.0].map(|hour| calendar::arc(heavens.sun, hour).unwrap_or(-1.0)),
        [-1.0, 0.4286, 0.5],
    );
    assert_all(
        [12.0, 23.0, 2.0].map(|hour| calendar::arc(heavens.moon, hour).unwrap_or(-1.0)),
        [-1.0, 0.3333, 0.5833],
    );
    assert_near(
        calendar::sun_color(heavens, calendar::arc(heavens.sun, 7.0).unwrap()),
        [1.0, 0.781, 0.5857],
        WITHIN,
    );
    assert_eq!(
        [-1, 0, 12].map(|day| calendar::MOON_PHASES[calendar::moon_phase(day)]),
        ["Waning crescent", "New moon", "Full moon"]
    );
}

#[test]
fn values_3_4_and_6_the_keys_and_the_night() {
    assert_near(clear(6.0).ambient, [0.875, 0.815, 0.775], WITHIN);
    assert_near(clear(19.0).ambient, [0.825, 0.725, 0.665], WITHIN);
    assert_near(clear(4.5).sky, [0.37, 0.27, 0.26], WITHIN);
    assert_near(clear(21.0).sky, [0.36, 0.26, 0.315], WITHIN);
    assert_all([5.75, 19.5].map(|hour| clear(hour).night), [0.625, 0.75]);
    assert_all([5.0, 7.0].map(|hour| standard().heavens.dawn.at(hour)), [0.5, 0.6667]);
}

#[test]
fn value_7_schedules() {
    let level = |(name, hour)| standard().schedule(name).unwrap().level.at(hour);
    assert_all(
        [("NightOnly", 20.5), ("NightOnly", 4.5), ("DuskToDawn", 5.0), ("DuskToDawn", 6.0)].map(level),
        [0.15625, 0.84375, 0.7407, 0.2593],
    );
}

#[test]
fn values_10_to_12_weathers() {
    let storm = of(&Moment { intensity: 0.5, ..moment(12.0, "Thunderstorm") });
    assert_near(storm.ambient, [0.6975, 0.7068, 0.7508], WITHIN);
    assert_near(storm.sky, [0.35, 0.435, 0.61], WITHIN);
    assert_near(of(&moment(20.0, "heavy-rain")).sky, [0.273, 0.2925, 0.3575], WITHIN);
    let embers = of(&moment(12.0, "EmberStorm"));
    assert_near(embers.ambient, [0.5943, 0.4548, 0.4257], WITHIN);
    assert_near(embers.sky, [0.346, 0.196, 0.168], WITHIN);
}

#[test]
fn value_13_a_cross_fade_and_one_that_is_interrupted() {
    let mut moment = moment(12.0, "Clear");
    moment.fade_to_weather(standard(), "Thunderstorm");
    moment.seconds += 0.75;
    let quarter = of(&moment);
    assert_all(
        [moment.weathers(standard())[1].1, quarter.lightning.recip(), quarter.wind],
        [0.15625, 51.2, 0.5781],
    );
    moment.fade_to_weather(standard(), "Fog");
    assert_near(of(&moment).ambient, quarter.ambient.into(), 1e-6);
    moment.seconds += 3.0;
    assert_eq!(moment.weathers(standard()), [("Fog", 1.0)]);
}

#[test]
fn an_overlay_fades_in_on_top_and_indoors_has_no_weather() {
    let mut moment = moment(23.0, "Blizzard");
    moment.fade_to_overlay(standard(), "Aurora");
    moment.seconds = 1.5;
    assert_all([of(&moment).aurora, of(&moment).wind], [0.5, 1.0]);
    let indoors = Environment::at(standard(), &moment, true);
    assert_eq!((indoors.ambient, indoors.aurora, indoors.wind), (clear(23.0).ambient, 0.0, 0.0));
}

#[test]
fn value_14_wind() {
    let waves = WindWaves { phases: glam::Vec3::ZERO, ..WindWaves::new(&standard().wind) };
    let direction = waves.at(0.5, 5.75).1;
    assert_all([waves.at(0.5, 1.0).0, direction.x, direction.y], [0.5452, -0.9659, -0.2588]);
}

#[test]
fn values_15_to_17_the_forecast() {
    assert_eq!(seeded_rng::mix(0), 0xE220_A839_7B1D_CDAF);
    let forecast = &standard().forecast;
    for (days, front) in [
        (0..=2, "Clear"),
        (3..=7, "HeavyRain"),
        (8..=12, "FallingLeaves"),
        (13..=18, "Clear"),
        (19..=20, "Fog"),
    ] {
        days.for_each(|day| assert_eq!(calendar::front(forecast, day), Some(front), "day {day}"));
    }
    let events: Vec<_> =
        (0..=20).filter_map(|day| Some((day, calendar::night_event(forecast, day)?))).collect();
    assert_eq!(
        events,
        [(3, "Aurora"), (4, "FireflySwarm"), (7, "FireflySwarm"), (15, "FireflySwarm"), (20, "MeteorShower")]
    );
    for (day, hour, weather) in
        [(3, 19.0, "HeavyRain"), (3, 22.0, "Aurora"), (4, 4.0, "Aurora"), (4, 6.0, "HeavyRain")]
    {
        let moment = Moment { day, follows_forecast: true, ..moment(hour, "Clear") };
        assert_eq!(moment.weathers(standard()), [(weather, 1.0)]);
    }
}

#[test]
fn value_18_spawn_rates() {
    let firefly = standard().particle("Firefly").unwrap();
    let rain = &standard().weather("LightRain").unwrap().streams[0];
    let in_zones =
        [Vec2::new(128.0, 64.0), Vec2::splat(16.0)].map(|size| particles::zone_rate(firefly, size));
    assert_all(
        [in_zones[0], in_zones[1], particles::stream_rate(rain, Vec2::new(384.0, 216.0))],
        [16.0, 4.0, 288.0],
    );
}

#[test]
fn values_20_and_21_the_aurora_and_the_grade() {
    assert_near(sky::aurora_palette(standard(), 0.0625), [0.125, 0.975, 0.625], WITHIN);
    assert_near(clear(19.0).lift, [0.0, -0.009, 0.024], WITHIN);
    assert_near(clear(19.0).gamma, [0.994, 0.988, 0.988], WITHIN);
    assert_near(clear(19.0).gain, [1.048, 1.024, 0.976], WITHIN);
}

#[test]
fn the_presets_are_in_rifts_order() {
    let particle = |id: usize| standard().particles[id].name.as_str();
    assert_eq!((standard().weathers.len(), standard().particles.len()), (17, 45));
    assert_eq!([0, 6, 17, 34, 44].map(particle), ["Firefly", "Lantern", "Aurora", "Confetti", "SnowSplash"]);
}
