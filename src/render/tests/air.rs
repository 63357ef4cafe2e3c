//! Tests of fog, light shafts, materials, and rain and snow on the ground.

use glam::Vec3;
use image::RgbaImage;

use super::shadows::{meadow, standing};
use crate::fixture::*;
use crate::model::art::tileset::Material;
use crate::model::atmosphere::curve::Curve;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::items::zone::Zone;
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::space::{CellRect, WorldPoint};
use crate::world::scene::DebugView;
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::{Camera, Orbit};

/// The meadow as a game shows it, with the sun still in the north.
pub fn open_air(weather: &str) -> Fixture {
    let mut fixture = meadow(13.0, DebugView::Light);
    (fixture.options.debug, fixture.options.air) = (None, true);
    fixture.moment = fixture.moment.in_weather(weather).settled();
    let lighting = &mut fixture.atmosphere().lighting;
    (lighting.bearing, lighting.sweep, lighting.altitude) = (0.0, 0.0, [30.0; 2]);
    fixture
}

fn made_of(fixture: &mut Fixture, column: u16, material: Material) {
    fixture.tileset().tiles.update(column, 0, |tile| tile.material = material);
}

/// The mean colour of the middle half of a cell.
fn mean(picture: &RgbaImage, x: u32, y: u32) -> Vec3 {
    let px = (0..64).map(|index| picture.get_pixel(16 * x + 4 + index % 8, 16 * y + 4 + index / 8));
    px.map(|px| Vec3::from([0, 1, 2].map(|channel| f32::from(px[channel])))).sum::<Vec3>() / 64.0
}

fn without_air(fixture: &mut Fixture) -> RgbaImage {
    fixture.options.air = false;
    let picture = fixture.picture();
    fixture.options.air = true;
    picture
}

fn even_fog(fixture: &mut Fixture, density: f32) {
    let fog = &mut fixture.atmosphere().air.fog;
    (fog.density, fog.hours, fog.patches) = (density, Curve::default(), 0.0);
}

#[test]
fn ground_under_a_bridge_stays_dry_and_free_of_snow() {
    for (weather, sign) in [("HeavyRain", -1), ("Blizzard", 1)] {
        let mut fixture = open_air(weather);
        let bridge = CellRect::new(8, 11, 8, 2);
        fixture.ground(bridge, Ground { elevation: 40, deck: true, ..Ground::default() });
        fixture.fill(DECK, bridge, tile(2, 2));
        fixture.fill(
            GROUND,
            bridge,
            tile(0, 0).with_role(Some(crate::model::map::cell::ElevationRole::Ground)),
        );
        fixture.atmosphere().materials.rain.puddles = 0.0;
        fixture.atmosphere().weathers.iter_mut().for_each(|weather| weather.mist = 0.0);
        let camera =
            Camera { orbit: Some(Orbit::DS.at(0.0, 36.0)), ..Camera::at(WorldPoint::new(192.0, 192.0), 2.0) };
        let [under, beside] = [[192.0, 0.0, 196.0], [192.0, 0.0, 236.0]].map(|point| {
            let [with, without] = [true, false].map(|air| {
                fixture.options.air = air;
                i32::from(fixture.color_at(camera, point)[1])
            });
            with - without
        });
        assert!(under.abs() <= 1 && sign * beside > 10, "{weather}: {under} under it, {beside} beside it");
    }
}

#[test]
fn snow_gathers_over_a_minute_and_the_brush_adds_it_and_clears_it() {
    let mut fixture = open_air("Blizzard");
    fixture.atmosphere().weathers.iter_mut().for_each(|weather| weather.mist = 0.0);
    fixture.ground(CellRect::new(2, 2, 3, 3), Ground { snow: -100, ..Ground::default() });
    let bare = mean(&without_air(&mut fixture), 12, 12).y;
    let white = mean(&fixture.picture(), 12, 12).y;
    assert!(white > bare + 40.0);
    assert!((mean(&fixture.picture(), 3, 3).y - bare).abs() < 1.0);

    fixture.moment.cover = Some(Default::default());
    assert!((mean(&fixture.picture(), 12, 12).y - bare).abs() < 1.0);
    fixture.moment.seconds = 60.0;
    assert_eq!(mean(&fixture.picture(), 12, 12).y, white);

    let mut fixture = open_air("Clear");
    let picture =
        fixture.ground(CellRect::new(2, 2, 3, 3), Ground { snow: 100, ..Ground::default() }).picture();
    assert!(mean(&picture, 3, 3).y > mean(&picture, 12, 12).y + 40.0);
}

#[test]
fn fog_is_denser_at_height_0_than_on_a_terrace() {
    let mut fixture = open_air("Clear");
    fixture.repaint(0, 0, |_, _| [0, 0, 0, 255]);
    fixture.ground(CellRect::new(14, 0, 10, 24), Ground { elevation: 48, ..Ground::default() });
    even_fog(&mut fixture, 0.5);
    let picture = fixture.picture();
    let (low, high) = (mean(&picture, 4, 12).y, mean(&picture, 19, 12).y);
    assert!(low > 120.0 && low > 2.0 * high, "{low} below, {high} above");
}

#[test]
fn a_fog_zone_is_foggy_alone_and_a_lamp_glows_in_it() {
    let mut fixture = open_air("Clear");
    fixture.repaint(0, 0, |_, _| [0, 0, 0, 255]).moment.hour = 23.0;
    even_fog(&mut fixture, 0.0);
    let zone = Zone {
        id: Id(1),
        particle: "Fog".into(),
        x: 0.0,
        y: 0.0,
        width: 160.0,
        height: 384.0,
        ..Zone::default()
    };
    fixture.map_mut().items.zones.insert(zone.id, zone);
    for (id, x) in [(Id(1), 72.0), (Id(2), 312.0)] {
        fixture.map_mut().items.lights.insert(id, Light { id, x, y: 72.0, radius: 64.0, ..Light::default() });
    }
    let picture = fixture.picture();
    assert_eq!([mean(&picture, 19, 18), mean(&picture, 19, 3)], [Vec3::ZERO; 2]);
    assert!(mean(&picture, 4, 18).x > 10.0 && mean(&picture, 4, 3).x > mean(&picture, 4, 18).x + 30.0);
}

fn lake() -> Fixture {
    let mut fixture = open_air("Clear");
    for (column, material) in [(2, Material::Water), (3, Material::DeepWater)] {
        made_of(fixture.repaint(column.into(), 0, |_, _| [60, 120, 200, 255]), column, material);
        fixture.fill(DECK, CellRect::new(12 * (i32::from(column) - 2), 8, 12, 16), tile(column, 0));
    }
    fixture.atmosphere().materials.water.ripples = 0.0;
    fixture
}

#[test]
fn deep_water_is_darker_than_shallow_and_hides_its_bed() {
    let mut fixture = lake();
    let picture = fixture.picture();
    assert!(mean(&picture, 18, 16).element_sum() < mean(&picture, 5, 16).element_sum() - 25.0);
    let over_red = fixture.repaint(0, 0, |_, _| [255, 0, 0, 255]).picture();
    assert!(mean(&over_red, 5, 16).x > mean(&picture, 5, 16).x + 8.0);
    assert_eq!(mean(&over_red, 18, 16), mean(&picture, 18, 16));
}

#[test]
fn water_mirrors_what_stands_on_its_bank() {
    let mut fixture = lake();
    fixture.atmosphere().lighting.bearing = 180.0;
    fixture.repaint(4, 0, |_, _| [255, 0, 0, 255]);
    let picture =
        fixture.fill(THINGS, CellRect::new(18, 6, 1, 2), standing(tile(4, 0), Stance::Structure)).picture();
    let red = |x, y| mean(&picture, x, y).x;
    assert!(red(18, 9) > red(21, 9) + 50.0, "{} and {}", red(18, 9), red(21, 9));
    assert!((red(18, 11) - red(21, 11)).abs() < 3.0);
}

#[test]
fn ground_lit_through_red_glass_is_red() {
    let mut fixture = open_air("Clear");
    fixture.repaint(2, 0, |_, _| [230, 20, 20, 255]);
    fixture.fill(THINGS, CellRect::new(8, 6, 8, 2), standing(tile(2, 0), Stance::Structure));
    let shadow = mean(&fixture.picture(), 12, 9);
    made_of(&mut fixture, 2, Material::Glass);
    let picture = fixture.picture();
    let tinted = mean(&picture, 12, 9);
    let open = mean(&picture, 3, 9);
    assert!(tinted.x > shadow.x + 20.0 && (tinted.x - open.x).abs() < 8.0, "{tinted}, {shadow}, {open}");
    assert!((tinted.y - shadow.y).abs() < 3.0 && tinted.x > tinted.y + 20.0, "{tinted}, {shadow}");
}

#[test]
fn a_shaft_appears_only_where_the_sun_gets_through() {
    let mut fixture = open_air("Clear");
    fixture.repaint(0, 0, |_, _| [0, 0, 0, 255]);
    for x in [0, 14] {
        fixture.fill(THINGS, CellRect::new(x, 0, 10, 8), standing(tile(2, 2), Stance::Structure));
    }
    let shafts = &mut fixture.atmosphere().air.shafts;
    (shafts.strength, shafts.hours, shafts.height) = (2.0, Curve::default(), 32.0);
    let picture = fixture.picture();
    assert!(mean(&picture, 11, 9).y.min(mean(&picture, 12, 9).y) > 20.0);
    assert_eq!([mean(&picture, 5, 9), mean(&picture, 18, 9)], [Vec3::ZERO; 2]);
}

#[test]
fn grass_sways_by_whole_px_and_parts_round_a_walker() {
    let mut fixture = open_air("Blizzard");
    fixture.atmosphere().weathers.iter_mut().for_each(|weather| (weather.mist, weather.snow) = (0.0, 0.0));
    made_of(fixture.repaint(2, 0, |x, _| [0, 255, 0, if x == 8 { 255 } else { 0 }]), 2, Material::Grass);
    fixture.put(THINGS, 12, 12, standing(tile(2, 0), Stance::Prop));
    // The output pixels that the blade covers in its second row, at a scale of 4.
    let blade = |fixture: &Fixture| -> Vec<u32> {
        let picture = fixture.picture_from(Camera::at(WorldPoint::new(200.0, 200.0), 4.0), [128, 128]);
        (0..128)
            .filter(|x| picture.get_pixel(*x, 38)[1] > 2 * picture.get_pixel(*x, 38)[0].min(120))
            .collect()
    };
    let mut places = std::collections::BTreeSet::new();
    for step in 0..6 {
        fixture.moment.seconds = 0.45 * f64::from(step);
        let px = blade(&fixture);
        assert!(px.len() == 4 && px[0] % 4 == 0, "{px:?}");
        places.insert(px[0]);
    }
    assert!(places.len() > 1);

    fixture.atmosphere().materials.plants.sway = 0.0;
    assert_eq!(blade(&fixture)[0], 64);
    fixture.actors = vec![ActorInstance::standing(fixture.map(), WorldPoint::new(195.0, 204.0))];
    assert!(blade(&fixture).last() > Some(&71));
}

#[test]
fn a_frame_is_the_same_whatever_was_drawn_before_it() {
    let mut fixture = lake();
    fixture.atmosphere().materials = Default::default();
    even_fog(&mut fixture, 0.3);
    fixture.moment = fixture.moment.in_weather("HeavyRain");
    let mut at = |seconds| {
        fixture.moment.seconds = seconds;
        fixture.picture()
    };
    let first = at(30.0);
    let later = at(31.5);
    let again = at(30.0);
    assert!(first == again && first != later);
}

#[test]
fn air_that_is_not_used_changes_nothing() {
    let mut fixture = open_air("Clear");
    assert!(fixture.picture() == without_air(&mut fixture));
}
