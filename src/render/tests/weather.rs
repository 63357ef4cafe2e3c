//! Particles, the sky and the weathers.

use glam::DVec2;
use image::RgbaImage;

use super::light::field;
use crate::fixture::*;
use crate::model::atmosphere::{Atmosphere, Look};
use crate::model::id::Id;
use crate::model::items::zone::Zone;
use crate::world::view::camera::{Camera, Orbit};

fn from(x: f64, orbit: Option<Orbit>) -> Camera {
    Camera { centre: DVec2::new(x, 64.0), scale: 1.0, orbit }
}

/// The number of pixels that differ by more than a threshold in any channel.
fn differing(a: &RgbaImage, b: &RgbaImage, levels: u8) -> usize {
    a.pixels()
        .zip(b.pixels())
        .filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > levels))
        .count()
}

/// One zone on a plain backdrop, and no weather.
fn zone_of(particle: &str, backdrop: f32) -> Fixture {
    let mut fixture = Fixture::new(8, 8);
    let options = &mut fixture.options;
    (options.look, options.particles, options.weather, options.backdrop) =
        (Some(Look::Classic), true, false, Some([backdrop; 3]));
    fixture.map_mut().items.zones.insert(
        Id(0),
        Zone { x: 32.0, y: 32.0, width: 64.0, height: 64.0, particle: particle.into(), ..Zone::default() },
    );
    fixture
}

#[test]
fn value_19_a_sparkle_fades_in_and_decays() {
    let mut fixture = zone_of("Sparkles", 0.0);
    fixture.project.images.insert("white.png".into(), image(RgbaImage::from_pixel(4, 4, [255; 4].into())));
    let sparkles = &mut fixture.atmosphere().particles[4];
    // The one particle is born at second 0.
    (sparkles.birth.most, sparkles.birth.life, sparkles.shape.palette, sparkles.image) =
        (1, [1.0; 2], Vec::new(), Some("white.png".into()));
    for (seconds, alpha) in [(0.06, 0.3755), (0.5, 0.2125)] {
        fixture.moment.seconds = seconds;
        let brightest = fixture
            .picture_from(Camera { scale: 4.0, ..from(64.0, None) }, [300, 300])
            .pixels()
            .map(|pixel| pixel[0])
            .max()
            .unwrap();
        assert!((f32::from(brightest) - alpha * 255.0).abs() <= 1.0, "{brightest} at {seconds} s");
    }
}

#[test]
fn every_particle_type_shows_in_both_views_and_moves_with_time() {
    for (kind, orbit) in
        Atmosphere::standard().particles.iter().flat_map(|kind| [(kind, None), (kind, Some(Orbit::FREE))])
    {
        let mut fixture = zone_of(&kind.name, 0.3);
        (fixture.moment.hour, fixture.moment.seconds) = (19.5, 1.0);
        let first = fixture.picture_from(from(64.0, orbit), [160, 160]);
        fixture.moment.seconds = 2.1;
        assert!(
            differing(&first, &RgbaImage::from_pixel(160, 160, [77; 4].into()), 6) > 8,
            "{} does not show",
            kind.name
        );
        assert!(first != fixture.picture_from(from(64.0, orbit), [160, 160]), "{} is frozen", kind.name);
    }
}

#[test]
fn what_adds_light_is_drawn_over_what_covers() {
    let mut fixture = zone_of("Firefly", 0.0);
    let glowing = fixture.picture();
    let ink = &mut fixture.atmosphere().particles[42];
    (ink.shape.size, ink.shape.palette[0].color.0) = ([200.0; 2], [0.0; 3]);
    let zone =
        Zone { id: Id(1), order: 1, particle: "Ink".into(), ..fixture.map().items.zones[&Id(0)].clone() };
    fixture.map_mut().items.zones.insert(Id(1), zone);
    assert!(fixture.picture() == glowing && glowing.pixels().any(|pixel| pixel[0] > 60));
}

#[test]
fn every_weather_is_itself_in_both_views_and_the_same_each_time() {
    for (look, orbit) in [(Look::Classic, None), (Look::Lit, Some(Orbit::DS))] {
        let mut fixture = field(look, 12.0);
        (fixture.options.particles, fixture.options.sky, fixture.options.post, fixture.moment.seconds) =
            (true, true, true, 3.0);
        let mut seen: Vec<(&str, RgbaImage)> = Vec::new();
        for weather in &Atmosphere::standard().weathers {
            fixture.moment.weather = weather.name.as_str().into();
            let picture = fixture.picture_from(from(64.0, orbit), [256, 144]);
            assert!(picture == fixture.picture_from(from(64.0, orbit), [256, 144]), "{}", weather.name);
            for (other, its) in &seen {
                assert!(differing(&picture, its, 8) > 200, "{} looks like {other}", weather.name);
            }
            seen.push((&weather.name, picture));
        }
    }
}

#[test]
fn rain_is_in_full_flow_at_once_and_stays_put_under_the_camera() {
    let mut fixture = field(Look::Classic, 22.0);
    (fixture.moment.weather, fixture.options.particles) = ("HeavyRain".into(), true);
    let [first, moved] = [60.0, 70.0].map(|x| fixture.picture_from(from(x, None), [96, 96]));
    let part = |picture: &RgbaImage, x: u32| image::imageops::crop_imm(picture, x, 0, 86, 96).to_image();
    assert!(differing(&part(&first, 10), &part(&moved, 0), 2) < 5);
    fixture.options.particles = false;
    assert!(differing(&first, &fixture.picture_from(from(60.0, None), [96, 96]), 10) > 100);
}

#[test]
fn each_sky_element_shows_at_its_moment_and_can_be_turned_off() {
    type Off = fn(&mut crate::model::atmosphere::sky::SkyElements) -> &mut f32;
    let elements: [(&str, f32, &str, Off); 10] = [
        ("dawn washes", 6.0, "Clear", |all| &mut all.dawn_washes.strength),
        ("night bands", 23.0, "Clear", |all| &mut all.night_bands.strength),
        ("stars", 23.0, "Clear", |all| &mut all.stars.wash.strength),
        ("shooting stars", 23.0, "MeteorShower", |all| &mut all.shooting_stars.wash.strength),
        ("aurora", 23.0, "Aurora", |all| &mut all.aurora.wash.strength),
        ("dew", 7.4, "Clear", |all| &mut all.dew.wash.strength),
        ("sun rays", 10.5, "Clear", |all| &mut all.sun_rays.wash.strength),
        ("moon rays", 23.0, "Clear", |all| &mut all.moon_rays.wash.strength),
        ("lightning", 12.0, "Thunderstorm", |all| &mut all.lightning.strength),
        ("cloud shadows", 12.0, "LightRain", |all| &mut all.cloud_shadows.wash.strength),
    ];
    for (name, hour, weather, strength) in elements {
        let mut fixture = field(Look::Lit, hour);
        (fixture.options.sky, fixture.moment.weather, fixture.moment.day) = (true, weather.into(), 4);
        let mut pictures = |level: f32| {
            *strength(&mut fixture.atmosphere().elements) = level;
            [0.0, 0.4, 0.8].map(|seconds| {
                fixture.moment.seconds = seconds;
                fixture.picture_from(from(64.0, None), [384, 216])
            })
        };
        assert!(pictures(4.0) != pictures(0.0), "{name}");
    }
}

#[test]
fn an_indoor_map_has_no_sky_and_no_weather() {
    let mut fixture = field(Look::Classic, 6.0);
    fixture.map_mut().settings.indoors = true;
    let plain = fixture.picture();
    (fixture.options.sky, fixture.options.particles, fixture.moment.weather) =
        (true, true, "Thunderstorm".into());
    assert!(fixture.picture() == plain);
}
