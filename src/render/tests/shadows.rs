//! The shadows of the sun and the moon.

use glam::{Vec2, Vec3};
use image::RgbaImage;

use crate::fixture::*;
use crate::model::art::tileset::Body;
use crate::model::atmosphere::Look;
use crate::model::map::cell::{Cell, Stance};
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::render::capture::{picture_texture, read_back};
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::lighting::occluder_grid::OccluderGrid;
use crate::world::lighting::scene_lights::{Coverage, Lights};
use crate::world::scene::{DebugView, Scene};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::Camera;

/// Grey ground of 24x24 cells in the lit look, with direct light alone. Tile 1, 0 is a post 4 px wide.
pub fn meadow(hour: f32, view: DebugView) -> Fixture {
    let mut fixture = Fixture::new(24, 24);
    fixture.repaint(0, 0, |_, _| [128, 128, 128, 255]).fill(GROUND, CellRect::new(0, 0, 24, 24), tile(0, 0));
    fixture.repaint(1, 0, |x, _| [90, 60, 30, if (6..10).contains(&x) { 255 } else { 0 }]);
    (fixture.options.look, fixture.options.debug, fixture.moment.hour) = (Some(Look::Lit), Some(view), hour);
    let lighting = &mut fixture.atmosphere().lighting;
    (lighting.bounce, lighting.occlusion) = (0.0, 0.0);
    fixture
}

pub fn standing(cell: Cell, stance: Stance) -> Cell {
    cell.with_stance(Some(stance))
}

/// Holds the sun still at a bearing and an altitude.
pub fn sun_at(bearing: f32, altitude: f32) -> Fixture {
    let mut fixture = meadow(13.0, DebugView::Shadow);
    let lighting = &mut fixture.atmosphere().lighting;
    (lighting.bearing, lighting.sweep, lighting.altitude) = (bearing, 0.0, [altitude; 2]);
    fixture
}

pub fn is_dark(picture: &RgbaImage, x: u32, y: u32) -> bool {
    picture.get_pixel(x, y)[0] < 20
}

/// The centres of the pixels that are in shadow, outside the cells `art`.
fn shadow(fixture: &Fixture, art: CellRect) -> Vec<Vec2> {
    let picture = fixture.picture();
    let dark = picture.enumerate_pixels().filter(|(x, y, _)| {
        is_dark(&picture, *x, *y) && !art.contains(CellPos::new(*x as i32 / 16, *y as i32 / 16))
    });
    dark.map(|(x, y, _)| Vec2::new(x as f32, y as f32) + 0.5).collect()
}

const POST: CellRect = CellRect::new(12, 10, 1, 2);
const FOOT: Vec2 = Vec2::new(200.0, 192.0);

#[test]
fn a_post_casts_its_height_over_the_tangent_of_the_suns_altitude() {
    for (bearing, altitude) in [(90.0, 20.0), (270.0, 45.0), (140.0, 30.0), (0.0, 60.0), (215.0, 12.0)] {
        let mut fixture = sun_at(bearing, altitude);
        fixture.fill(THINGS, POST, standing(tile(1, 0), Stance::Structure));
        let away = -Vec2::from_angle(f32::to_radians(bearing)).rotate(Vec2::NEG_Y);
        let length = shadow(&fixture, POST).iter().map(|px| (*px - FOOT).dot(away)).fold(0.0, f32::max);
        assert!(
            (length - 32.0 / f32::to_radians(altitude).tan()).abs() <= 2.0,
            "{length} px at {bearing}, {altitude}"
        );
    }
}

#[test]
fn morning_and_evening_shadows_fall_on_opposite_sides() {
    let sides = [7.5, 19.0].map(|hour| {
        let mut fixture = meadow(hour, DebugView::Shadow);
        let px = shadow(fixture.fill(THINGS, POST, standing(tile(1, 0), Stance::Structure)), POST);
        px.iter().map(|px| px.x - FOOT.x).sum::<f32>() / px.len() as f32
    });
    assert!(sides[0] < -30.0 && sides[1] > 30.0, "{sides:?}");
}

#[test]
fn no_shadow_vanishes_when_the_sun_is_edge_on() {
    let row = CellRect::new(11, 11, 3, 1);
    let column = CellRect::new(12, 11, 1, 3);
    for (stance, cells, bearing) in [
        (Stance::Prop, row, 90.0),
        (Stance::Wall, row, 90.0),
        (Stance::Structure, row, 270.0),
        (Stance::Wall, column, 0.0),
        (Stance::Wall, column, 90.0),
    ] {
        let mut fixture = sun_at(bearing, 20.0);
        let count = shadow(fixture.fill(THINGS, cells, standing(tile(1, 0), stance)), cells).len();
        assert!(count > 80, "{stance:?} in {cells:?} casts {count} px");
    }
}

#[test]
fn a_shadow_keeps_the_silhouette_and_starts_where_the_art_meets_the_ground() {
    // The art is a frame, above four transparent rows.
    let mut fixture = sun_at(0.0, 45.0);
    fixture.repaint(2, 0, |x, y| {
        [9, 9, 9, if y >= 12 || ((3..13).contains(&x) && (3..9).contains(&y)) { 0 } else { 255 }]
    });
    let picture = fixture.put(THINGS, 12, 11, standing(tile(2, 0), Stance::Prop)).picture();
    let column: String = (188..202).map(|y| if is_dark(&picture, 200, y) { '#' } else { '.' }).collect();
    assert_eq!(column, "###......###..");
}

#[test]
fn shadows_climb_walls_and_fall_from_cliffs_bridges_and_roofs() {
    let mut fixture = sun_at(180.0, 45.0);
    fixture.fill(THINGS, CellRect::new(1, 2, 3, 3), standing(tile(3, 3), Stance::Structure));
    fixture.fill(DECK, CellRect::new(2, 5, 1, 2), standing(tile(1, 0), Stance::Structure)).put(
        OVERHEAD,
        2,
        4,
        standing(tile(1, 0), Stance::Flat),
    );
    let raised = |elevation, deck| Ground { elevation, deck, ..Ground::default() };
    fixture
        .ground(CellRect::new(8, 8, 2, 2), raised(24, false))
        .ground(CellRect::new(8, 14, 2, 2), raised(-10, false));
    fixture.ground(CellRect::new(14, 8, 4, 1), raised(40, true)).fill(
        DECK,
        CellRect::new(14, 8, 4, 1),
        tile(4, 4),
    );
    let picture = fixture.picture();
    for (place, x, dark, light) in [
        ("behind the terrace", 140, [105, 127], [102, 130]),
        ("in the pit", 140, [247, 255], [244, 257]),
        ("beyond the bridge", 250, [89, 105], [86, 109]),
    ] {
        assert_eq!(
            (dark.map(|y| is_dark(&picture, x, y)), light.map(|y| is_dark(&picture, x, y))),
            ([true; 2], [false; 2]),
            "{place}"
        );
    }

    // The post is 32 px high and 32 px from the wall. A lower sun puts the tip of its shadow 13 px up the wall.
    fixture.atmosphere().lighting.altitude = [30.0; 2];
    let picture = fixture.put(OVERHEAD, 2, 4, Cell::default()).picture();
    assert_eq!(
        [(40, 78), (40, 68), (40, 64), (30, 78)].map(|(x, y)| is_dark(&picture, x, y)),
        [true, true, false, false]
    );

    // Walls of 32 px under a ridge 16 px higher, which is 16 px north of the foot.
    let mut fixture = sun_at(90.0, 45.0);
    fixture.tileset().bodies.push(Body {
        column: 4,
        row: 4,
        width: 3,
        height: 4,
        stance: Stance::Structure,
        depth: 32.0,
        roof_rows: 2,
        ..Body::default()
    });
    let picture = fixture.block(THINGS, CellPos::new(10, 8), CellRect::new(4, 4, 3, 4)).picture();
    assert_eq!(
        [(114, 176), (110, 176), (129, 190), (124, 190), (180, 150)].map(|(x, y)| is_dark(&picture, x, y)),
        [true, false, true, false, false]
    );
}

#[test]
fn characters_cast_and_receive_and_what_is_out_of_view_casts_too() {
    let mut fixture = sun_at(90.0, 30.0);
    fixture.actors = vec![ActorInstance::standing(fixture.map(), WorldPoint::new(100.0, 100.0))];
    let alone = fixture.picture();
    assert!(is_dark(&alone, 82, 99) && !is_dark(&alone, 100, 92));
    fixture.ground(CellRect::new(12, 0, 2, 24), Ground { elevation: 90, ..Ground::default() });
    assert!(is_dark(&fixture.picture_from(Camera::at(WorldPoint::new(100.0, 92.0), 1.0), [8, 8]), 4, 4));
}

#[test]
fn the_moon_casts_by_its_phase_and_overcast_softens_shadows_away() {
    let depth = |hour: f32, day: i64, weather: &str| {
        let mut fixture = meadow(hour, DebugView::Light);
        (fixture.moment.day, fixture.moment.weather) = (day, weather.into());
        let picture = fixture
            .ground(CellRect::new(10, 12, 6, 2), Ground { elevation: 40, ..Ground::default() })
            .picture();
        1.0 - f32::from(picture.get_pixel(200, 186)[1]) / f32::from(picture.get_pixel(200, 300)[1])
    };
    let moons = [0, 2, 4].map(|day| depth(1.0, day, "Clear"));
    assert!(moons.is_sorted() && moons[0] < 0.2 && moons[2] > 0.35, "{moons:?}");
    let days = ["HeavyRain", "LightRain", "Clear"].map(|weather| depth(13.0, 0, weather));
    assert!(days[0] == 0.0 && days[1] > 0.0 && days[2] > 3.0 * days[1], "{days:?}");
}

#[test]
fn the_light_never_jumps_through_the_day() {
    use crate::world::atmosphere::environment::Environment;
    use crate::world::lighting::daylight::Daylight;
    let mut fixture = meadow(0.0, DebugView::Light);
    let atmosphere = fixture.atmosphere().clone();
    let mut moment = fixture.moment;
    let minutes: Vec<Daylight> = (0..=1440)
        .map(|minute| {
            (moment.day, moment.hour) = (4, minute as f32 / 60.0 % 24.0);
            Daylight::at(&atmosphere, &Environment::at(&atmosphere, &moment, false), &moment, false)
        })
        .collect();
    for (minute, pair) in minutes.windows(2).enumerate() {
        let cast = |light: &Daylight| -> Vec3 { light.toward * light.direct.y };
        assert!(
            cast(&pair[0]).distance(cast(&pair[1])) < 0.03 && pair[0].sky.distance(pair[1].sky) < 0.04,
            "minute {minute}"
        );
    }
}

#[test]
fn a_magnified_shadow_keeps_to_the_arts_grid() {
    let mut fixture = sun_at(125.0, 25.0);
    fixture.fill(THINGS, POST, standing(tile(1, 0), Stance::Structure));
    let [small, large] = [1, 5].map(|scale| {
        fixture.picture_from(Camera::at(WorldPoint::new(180.0, 170.0), scale.into()), [64 * scale; 2])
    });
    assert!(
        large.enumerate_pixels().all(|(x, y, pixel)| pixel == small.get_pixel(x / 5, y / 5))
            && small.pixels().any(|pixel| pixel[0] == 0)
    );
}

#[test]
fn walkers_hide_the_sun_and_the_sky_as_they_would_among_the_static_occluders() {
    let mut renderer = Renderer::new(Gpu::headless().unwrap());
    let mut fixture = sun_at(250.0, 20.0);
    (fixture.options.debug, fixture.atmosphere().lighting.occlusion) = (Some(DebugView::Light), 1.0);
    fixture.fill(THINGS, POST, standing(tile(1, 0), Stance::Structure));
    let mut random = fastrand::Rng::with_seed(1);
    // Two walkers get fine bins round themselves, and thirty get coarser ones.
    for count in [2, 30] {
        let places =
            (0..count).map(|_| WorldPoint::new(40.0 + 300.0 * random.f32(), 40.0 + 300.0 * random.f32()));
        fixture.actors = places.map(|feet| ActorInstance::standing(fixture.map(), feet)).collect();
        let (mut cache, size) = (MapCache::default(), [384, 384]);
        let params = fixture.params(Camera::at(WorldPoint::new(192.0, 192.0), 1.0), size);
        let scene = compose(&mut cache, &fixture.project, fixture.map(), &params);
        let (lights, origin) = (&scene.lights, scene.projection.origin);
        assert_eq!(lights.occluders.walkers, count);
        let all = [&lights.occluders.fixed[..], &lights.occluders.moving[..]].concat();
        let [among_static, left_out] = [all, lights.occluders.fixed.to_vec()].map(|occluders| {
            let (mut grid, area) = (OccluderGrid::default(), lights.lamp_bins.area(origin));
            grid.set_fixed(occluders);
            grid.set_moving(Vec::new(), 0, area);
            let probes = Some((lights.probes.area(origin), lights.probes.side));
            let coverage = Coverage { area, heights: [0.0, 256.0], probes, origin };
            let mut lights = Lights { occluders: grid.occluders().clone(), ..Lights::default() };
            lights.sort_into_bins(&scene.daylight, &coverage, &mut grid, &mut Default::default());
            Scene { lights, ..scene.clone() }
        });
        let [own, among_static, left_out] = [scene, among_static, left_out].map(|scene| {
            let target = picture_texture(&renderer.gpu, size.into());
            renderer.render(&scene, &cache.registry, &target);
            read_back(&renderer.gpu, &target).unwrap()
        });
        let apart =
            |other: &RgbaImage| own.iter().zip(other.iter()).filter(|(a, b)| a.abs_diff(**b) > 1).count();
        assert!(
            apart(&among_static) == 0 && apart(&left_out) > 1000 * count,
            "{} {}",
            apart(&among_static),
            apart(&left_out)
        );
    }
}
