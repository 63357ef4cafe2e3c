//! Cliffs, stairs, rooms, water and the world's edge in the lit 3D view.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use image::RgbaImage;

use super::shapes::{art, stand};
use crate::edit::inference::shape_presets::Preset;
use crate::fixture::*;
use crate::model::art::part::{Form, Part};
use crate::model::art::tileset::Body;
use crate::model::art::tileset::Material;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::map::cell::{ElevationRole, Stance};
use crate::model::map::edge::EdgeKind;
use crate::model::map::ground::Ground;
use crate::model::space::{CellRect, ChunkPos, WorldPoint};
use crate::render::tests::shadows::{is_dark, meadow, standing, sun_at};
use crate::world::compose::{compose, compose_with};
use crate::world::edge::clipmap::RING_CELLS;
use crate::world::edge::terrain::HeightSource;
use crate::world::frame_items::FrameItems;
use crate::world::lighting::terrain::TerrainOccluders;
use crate::world::scene::DebugView;
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::{Camera, Orbit};

const BACKDROP: [u8; 4] = [255, 0, 255, 255];

fn from(x: f32, y: f32, scale: f64, yaw: f32, pitch: f32) -> Camera {
    Camera { orbit: Some(Orbit::DS.at(yaw, pitch)), ..Camera::at(WorldPoint::new(x, y), scale) }
}

fn lit(hour: f32) -> Fixture {
    let mut fixture = meadow(hour, DebugView::Light);
    (fixture.options.debug, fixture.options.backdrop) = (None, Some([1.0, 0.0, 1.0]));
    fixture
}

fn sky_pixels(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == BACKDROP).count()
}

fn terrace(fixture: &mut Fixture) {
    fixture.ground(CellRect::new(8, 6, 8, 8), Ground { elevation: 32, ..Ground::default() });
}

#[test]
fn a_cliff_face_on_the_bottom_layer_leaves_no_sky_in_its_terrace() {
    let mut fixture = lit(13.0);
    terrace(&mut fixture);
    fixture.fill(GROUND, CellRect::new(8, 12, 8, 2), face());
    for yaw in [0.0, 60.0, 180.0] {
        assert_eq!(
            sky_pixels(&fixture.picture_from(from(192.0, 192.0, 2.0, yaw, 60.0), [240, 240])),
            0,
            "{yaw}"
        );
    }
}

fn face() -> crate::model::map::cell::Cell {
    standing(tile(3, 3), Stance::Structure).with_role(Some(ElevationRole::Ground))
}

#[test]
fn a_cliff_turns_its_south_corners() {
    let mut fixture = meadow(13.0, DebugView::Height);
    terrace(&mut fixture);
    fixture.fill(THINGS, CellRect::new(8, 12, 8, 2), face());
    for (x, inward) in [(128.0, 1.0), (256.0, -1.0)] {
        let above = from(x, 216.0, 4.0, 0.0, 90.0);
        let points = [[x + 2.0 * inward, 0.0, 222.0], [x + 10.0 * inward, 32.0, 214.0]];
        assert_eq!(points.map(|point| fixture.color_at(above, point)[0]), [0, 32]);
    }
    (fixture.options.debug, fixture.options.backdrop) = (None, Some([1.0, 0.0, 1.0]));
    assert_eq!(sky_pixels(&fixture.picture_from(from(134.0, 216.0, 4.0, -45.0, 40.0), [160, 160])), 0);
}

#[test]
fn the_shadow_of_a_cliff_follows_its_corner() {
    let mut fixture = meadow(13.0, DebugView::Height);
    terrace(&mut fixture);
    fixture.fill(THINGS, CellRect::new(8, 12, 8, 2), face());
    let terrain = TerrainOccluders::new(&fixture.query(), &mut Default::default(), ChunkPos::new(0, 0));
    let occluders = terrain.occluders;
    let is_solid = |x: f32, z: f32| {
        let point = Vec3::new(x, 16.0, z);
        occluders.iter().any(|each| each.low.cmple(point).all() && each.high.cmpge(point).all())
    };
    assert_eq!(
        [is_solid(130.0, 222.0), is_solid(138.0, 214.0), is_solid(254.0, 222.0)],
        [false, true, false]
    );
}

#[test]
fn the_face_of_an_upper_terrace_stands_on_the_lower_one() {
    let mut fixture = meadow(13.0, DebugView::Height);
    terrace(&mut fixture);
    fixture.ground(CellRect::new(10, 7, 4, 4), Ground { elevation: 64, ..Ground::default() });
    fixture.fill(THINGS, CellRect::new(10, 9, 4, 2), face());
    let flat = fixture.picture_from(Camera::at(WorldPoint::new(192.0, 160.0), 1.0), [16, 16]);
    assert!(flat.get_pixel(8, 8)[0].abs_diff(48) <= 1);
}

#[test]
fn the_side_of_a_deck_follows_its_art() {
    let mut fixture = meadow(13.0, DebugView::Height);
    let span = CellRect::new(8, 11, 8, 1);
    fixture.ground(span, Ground { elevation: 24, deck: true, ..Ground::default() });
    fixture.repaint(2, 2, |_, y| [160, 120, 40, if y < 8 { 255 } else { 0 }]).fill(THINGS, span, tile(2, 2));
    let camera = from(192.0, 186.0, 4.0, 0.0, 60.0);
    assert!((21..24).contains(&fixture.color_at(camera, [192.0, 22.5, 184.0])[0]));
    assert_eq!(fixture.color_at(camera, [192.0, 22.5, 192.0])[0], 0);
}

#[test]
fn a_cliff_follows_the_outline_of_its_rim() {
    let mut fixture = meadow(13.0, DebugView::Height);
    terrace(&mut fixture);
    fixture.repaint(2, 2, |x, y| [40, 160, 40, if x + y >= 16 { 255 } else { 0 }]).put(
        THINGS,
        8,
        6,
        tile(2, 2),
    );
    fixture.tileset().tiles.update(2, 2, |tile| tile.elevation_role = Some(ElevationRole::Raised));
    let above = from(136.0, 104.0, 4.0, 0.0, 90.0);
    assert_eq!(
        [[131.0, 0.0, 99.0], [141.0, 32.0, 109.0]].map(|point| fixture.color_at(above, point)[0]),
        [0, 32]
    );
    // From the north-west, the face is halfway up along the outline, and nothing shows through it.
    let corner = from(136.0, 104.0, 4.0, -135.0, 20.0);
    assert!(fixture.color_at(corner, [136.0, 16.0, 104.0])[0].abs_diff(16) <= 1);
    (fixture.options.debug, fixture.options.backdrop) = (None, Some([1.0, 0.0, 1.0]));
    assert_eq!(sky_pixels(&fixture.picture_from(corner, [160, 160])), 0);
}

#[test]
fn a_tile_with_steps_is_level_treads_on_a_ramp() {
    let mut fixture = meadow(13.0, DebugView::Height);
    terrace(&mut fixture);
    fixture
        .ground(CellRect::new(10, 14, 2, 1), Ground { elevation: 16, ramp: true, ..Ground::default() })
        .fill(THINGS, CellRect::new(10, 14, 2, 1), tile(2, 2));
    fixture.tileset().tiles.update(2, 2, |tile| tile.steps = 2);
    let picture = fixture.picture_from(
        Camera { orbit: Some(Orbit::CLASSIC), ..Camera::at(WorldPoint::new(176.0, 232.0), 1.0) },
        [16, 16],
    );
    assert_eq!([1, 6, 9, 14].map(|y| picture.get_pixel(8, y)[0]), [32, 32, 16, 16]);
}

/// A room with the player in it, and a wall of 40 px south of them.
fn room(cuts_away: bool) -> Fixture {
    let mut fixture = lit(13.0);
    stand(
        &mut fixture,
        &art(&[([0, 8, 48, 40], [220, 20, 20, 255])]),
        vec![Part { depth: 6.0, cuts_away, ..Part::new(Form::Box, [0, 8, 48, 40]) }],
    );
    fixture.actors = vec![ActorInstance {
        is_player: true,
        ..ActorInstance::standing(fixture.map(), WorldPoint::new(184.0, 170.0))
    }];
    fixture
}

fn is_wall([red, green, blue, _]: [u8; 4]) -> bool {
    red > 100 && green.max(blue) < 50
}

#[test]
fn a_wall_is_cut_down_only_while_it_is_between_the_camera_and_the_player() {
    let fixture = room(true);
    let shows = |yaw: f32, point| is_wall(fixture.color_at(from(184.0, 180.0, 2.0, yaw, 20.0), point));
    assert!(
        shows(0.0, [162.0, 5.0, 192.0])
            && !shows(0.0, [162.0, 30.0, 192.0])
            && shows(180.0, [162.0, 30.0, 186.0])
    );
}

#[test]
fn a_side_wall_drawn_as_its_top_ends_at_the_back_wall_and_is_cut_only_from_its_own_side() {
    let mut fixture = room(true);
    let top = RgbaImage::from_pixel(16, 16, [220, 20, 20, 255].into());
    fixture.repaint(2, 2, |x, y| top.get_pixel(x, y).0);
    let parts = Preset::WallTop.fit(&top, 40.0).into();
    fixture.tileset().bodies.push(Body { column: 2, row: 2, width: 1, height: 1, parts, ..Body::default() });
    fixture.tileset().assign_body_ids();
    // The back wall's art fills rows 9 to 11, and the side wall runs from row 9 to row 17.
    fixture.fill(DECK, CellRect::new(9, 9, 1, 9), tile(2, 2)).actors[0].feet = WorldPoint::new(260.0, 210.0);
    let shows = |yaw: f32, z| is_wall(fixture.color_at(from(152.0, z, 2.0, yaw, 80.0), [152.0, 40.0, z]));
    assert!(!shows(0.0, 160.0) && shows(0.0, 184.0));
    let is_high =
        |yaw: f32| is_wall(fixture.color_at(from(152.0, 250.0, 2.0, yaw, 10.0), [152.0, 34.0, 250.0]));
    assert_eq!([0.0, 90.0, -90.0].map(is_high), [true, true, false]);
}

#[test]
fn the_player_shows_through_anything_else_that_hides_them() {
    let mut fixture = room(false);
    let camera = from(184.0, 150.0, 2.0, 0.0, 20.0);
    let wall_pixels = |fixture: &Fixture| {
        fixture.picture_from(camera, [200, 200]).pixels().filter(|pixel| is_wall(pixel.0)).count()
    };
    let with_player = wall_pixels(&fixture);
    fixture.actors[0].is_player = false;
    assert!(
        (2000..6000).contains(&(wall_pixels(&fixture) - with_player)),
        "{} {with_player}",
        wall_pixels(&fixture)
    );
}

#[test]
fn a_window_in_a_thick_wall_lets_the_sun_in() {
    for parts in [vec![Part { depth: 16.0, ..Part::new(Form::Box, [0, 0, 48, 48]) }], Vec::new()] {
        let mut fixture = sun_at(0.0, 30.0);
        fixture.map_mut().settings.indoors = true;
        stand(&mut fixture, &art(&[([0, 0, 48, 48], [255; 4])]), parts);
        fixture.tileset().bodies[0].stance = Stance::Structure;
        fixture.tileset().tiles.update(5, 5, |tile| tile.material = Material::Glass);
        let picture = fixture.picture();
        // The pane is from 16 to 32 px up, so its light falls from 28 to 55 px south.
        assert_eq!(
            [(184, 234), (168, 234), (184, 210), (184, 260)].map(|(x, y)| is_dark(&picture, x, y)),
            [false, true, true, true]
        );
    }
}

fn with_edge(kind: EdgeKind) -> Fixture {
    let mut fixture = lit(13.0);
    fixture.repaint(0, 0, |_, _| [60, 150, 60, 255]).map_mut().settings.edge.kind = kind;
    fixture
}

#[test]
fn a_diorama_has_a_base_of_earth_under_its_border() {
    let camera = from(192.0, 384.0, 1.5, 20.0, 30.0);
    let [cut, base] = [EdgeKind::Cut, EdgeKind::Diorama]
        .map(|kind| with_edge(kind).color_at(camera, [192.0, -14.0, 384.0]));
    assert!(cut == BACKDROP && base[0] > base[1] && base[1] > base[2], "{cut:?} {base:?}");
}

#[test]
fn the_map_fades_into_fog_or_darkness_with_no_line_at_its_border() {
    for kind in [EdgeKind::Fog, EdgeKind::Darkness] {
        let fixture = with_edge(kind);
        let [middle, border, beyond] = [192.0, 383.0, 400.0]
            .map(|z| fixture.color_at(from(192.0, 280.0, 1.0, 0.0, 60.0), [192.0, 0.0, z]));
        assert!(
            middle[1] > middle[0] + 50
                && (0..3).all(|channel| border[channel].abs_diff(beyond[channel]) <= 2),
            "{middle:?} {border:?} {beyond:?}"
        );
        assert_eq!(beyond[1] == 0, kind == EdgeKind::Darkness);
    }
}

#[test]
fn a_landscape_fills_the_view_and_meets_the_map_in_its_own_colour() {
    let mut fixture = with_edge(EdgeKind::Landscape);
    fixture.ground(CellRect::new(0, 0, 24, 8), Ground { elevation: 32, ..Ground::default() });
    for (scale, yaw) in [(0.3, 30.0), (0.05, 200.0), (2.0, 100.0)] {
        assert_eq!(
            sky_pixels(&fixture.picture_from(from(10.0, 130.0, scale, yaw, 25.0), [240, 160])),
            0,
            "{scale}"
        );
    }
    let [inside, outside] =
        [380.0, 387.0].map(|z| fixture.color_at(from(192.0, 384.0, 2.0, 0.0, 60.0), [192.0, 0.0, z]));
    assert!((0..3).all(|channel| inside[channel].abs_diff(outside[channel]) <= 20), "{inside:?} {outside:?}");
    let picture = |fixture: &Fixture| fixture.picture_from(from(192.0, 192.0, 0.05, 0.0, 60.0), [160, 160]);
    let first = picture(&fixture);
    fixture.map_mut().settings.edge.seed += 1;
    assert!(picture(&fixture) != first);
}

#[test]
fn a_landscape_takes_its_heights_from_an_image_or_from_the_game() {
    let mut fixture = with_edge(EdgeKind::Landscape);
    fixture
        .project
        .images
        .insert("heights.png".into(), image(RgbaImage::from_fn(2, 1, |x, _| [255 * x as u8; 4].into())));
    let edge = &mut fixture.map_mut().settings.edge;
    (edge.height_image, edge.hills, edge.sea, edge.woods) = (Some("heights.png".into()), 200.0, 0.25, 0.0);
    let far = |x: f32, heights: Option<&HeightSource>| {
        let params = fixture.params(from(x, 0.0, 1.0, 0.0, 60.0), [200, 200]);
        let scene = compose_with(
            &mut Default::default(),
            &fixture.project,
            fixture.map(),
            &params,
            FrameItems { heights, ..FrameItems::default() },
        );
        let middle = scene.landscape.rings[0].samples[(RING_CELLS * (RING_CELLS + 2) / 2) as usize];
        (middle.height.round(), middle.water)
    };
    assert_eq!([far(4096.0, None), far(-4096.0, None)], [(150.0, 0.0), (0.0, 1.0)]);
    let slope: HeightSource = Arc::new(|[x, _]| -x / 64.0);
    assert_eq!([far(4096.0, Some(&slope)), far(-4096.0, Some(&slope))], [(0.0, 1.0), (64.0, 0.0)]);
}

#[test]
fn the_rings_of_a_landscape_nest_on_each_other_s_vertices() {
    let fixture = with_edge(EdgeKind::Landscape);
    let camera = Camera {
        orbit: Some(Orbit::DS.at(30.0, 12.0).with_lens(60.0, [0.0; 2])),
        ..Camera::at(WorldPoint::new(77.0, -313.0), 1.0)
    };
    let rings = compose(
        &mut Default::default(),
        &fixture.project,
        fixture.map(),
        &fixture.params(camera, [640, 360]),
    )
    .landscape
    .rings;
    assert!((4..=10).contains(&rings.len()), "{}", rings.len());
    for [fine, coarse] in rings.array_windows() {
        let inset = fine.first.as_vec2() / 2.0 - coarse.first.as_vec2();
        assert!(inset == inset.round() && (inset - 16.0).abs().cmple(Vec2::ONE).all(), "{inset}");
        assert_eq!(fine.samples[0], coarse.samples[(inset.y * (RING_CELLS + 1) as f32 + inset.x) as usize]);
    }
}

fn pond() -> Fixture {
    let mut fixture = lit(13.0);
    fixture.options.air = true;
    fixture.repaint(3, 3, |_, _| [30, 60, 200, 255]).fill(DECK, CellRect::new(0, 12, 24, 12), tile(3, 3));
    fixture.tileset().tiles.update(3, 3, |tile| tile.material = Material::DeepWater);
    fixture.atmosphere().materials.water.ripples = 0.0;
    fixture
}

#[test]
fn a_bank_goes_down_to_the_water() {
    let mut fixture = pond();
    let is_earth = |fixture: &Fixture, depth: f32| matches!(fixture.color_at(from(192.0, 192.0, 4.0, 10.0, 30.0), [192.0, -depth, 192.0]), [red, _, blue, _] if red > blue);
    assert!(is_earth(&fixture, 2.0) && !is_earth(&fixture, 6.0));
    fixture.atmosphere().materials.water.bank = 0.0;
    assert!(!is_earth(&fixture, 2.0));
}

#[test]
fn a_reflection_at_a_low_pitch_is_one_piece_that_starts_at_its_tree() {
    let mut fixture = pond();
    fixture.atmosphere().materials.water.bank = 0.0;
    stand(&mut fixture, &art(&[([0, 0, 48, 48], [20, 230, 20, 255])]), Vec::new());
    for yaw in [0.0, 30.0] {
        let picture = fixture.picture_from(from(184.0, 192.0, 2.0, yaw, 18.0), [200, 240]);
        let is_green =
            |x: u32, y: u32| picture.get_pixel(x, y)[1] > picture.get_pixel(x, y)[0].saturating_add(60);
        assert!(
            (64..136).all(|x| (134..190).all(|y| is_green(x, y)))
                && !is_green(100, 225)
                && !is_green(40, 170),
            "{yaw}"
        );
    }
}

#[test]
fn the_reflection_of_a_short_post_starts_at_its_foot() {
    let mut fixture = pond();
    fixture.atmosphere().materials.water.bank = 0.0;
    stand(&mut fixture, &art(&[([16, 40, 16, 8], [20, 230, 20, 255])]), Vec::new());
    let picture = fixture.picture_from(from(184.0, 192.0, 4.0, 0.0, 25.0), [80, 120]);
    let is_green = |y: u32| picture.get_pixel(40, y)[1] > picture.get_pixel(40, y)[0].saturating_add(60);
    let rows = Vec::from_iter((0..120).filter(|y| is_green(*y)));
    assert!((50..80).all(is_green) && !is_green(110), "{rows:?}");
}

fn with_lamps(count: u64) -> Fixture {
    let mut fixture = lit(0.0);
    for id in (1..=count).map(Id) {
        fixture.map_mut().items.lights.insert(
            id,
            Light { id, x: 192.0, y: 192.0, schedule: "AlwaysOn".into(), flicker: 0.0, ..Light::default() },
        );
    }
    fixture
}

#[test]
fn a_crown_beside_a_lamp_casts_its_shadow_only_away_from_it() {
    let mut fixture = with_lamps(1);
    let lamp = fixture.map_mut().items.lights.get_mut(&Id(1)).unwrap();
    (lamp.x, lamp.height, lamp.radius) = (154.0, 20.0, 200.0);
    stand(
        &mut fixture,
        &art(&[([0, 0, 48, 48], [40, 160, 40, 255])]),
        vec![Part::new(Form::Crown, [0, 0, 48, 48])],
    );
    let picture = fixture.picture();
    let [beside, opposite, behind] =
        [(164, 242), (144, 242), (203, 200)].map(|(x, y)| picture.get_pixel(x, y)[0]);
    assert!(beside.abs_diff(opposite) <= 4 && behind + 30 < opposite, "{beside} {opposite} {behind}");
}

#[test]
fn warm_lamplight_does_not_turn_grass_lime_and_many_lamps_keep_its_detail() {
    let grass = |x: u32, _| if x < 8 { [74, 150, 70, 255] } else { [54, 120, 60, 255] };
    let [red, green, ..] = with_lamps(1).repaint(0, 0, grass).picture().get_pixel(194, 200).0;
    assert!(red + 8 >= green, "{red} {green}");
    let crowded = with_lamps(12).repaint(0, 0, grass).picture();
    assert!(crowded.get_pixel(198, 200)[0] > crowded.get_pixel(201, 200)[0] + 20);
}

#[test]
fn a_lamp_has_a_halo_that_fades_with_distance() {
    let mut fixture = with_lamps(1);
    fixture.options.post = true;
    let lamp_row = 192 - Light::default().height as u32;
    let [without, with] = [0.0, 1.0].map(|halo| {
        fixture.atmosphere().lit.halo = halo;
        fixture.picture()
    });
    let gains = [0, 10, 60].map(|east| {
        with.get_pixel(192 + east, lamp_row)[2].saturating_sub(without.get_pixel(192 + east, lamp_row)[2])
    });
    assert!(gains[0] > gains[1] && gains[1] > 4 && gains[2] <= 1, "{gains:?}");
}

#[test]
fn a_character_has_a_contact_shadow_with_no_light_to_cast_one() {
    let mut fixture = lit(0.0);
    fixture.atmosphere().lighting.moonlight = 0.0;
    fixture.actors = vec![ActorInstance::standing(fixture.map(), WorldPoint::new(192.0, 192.0))];
    for camera in [Camera::at(WorldPoint::new(192.0, 192.0), 4.0), from(192.0, 192.0, 4.0, 0.0, 40.0)] {
        let [near, far] = [193.0, 210.0].map(|z| f32::from(fixture.color_at(camera, [192.0, 0.0, z])[2]));
        assert!(near < 0.8 * far, "{near} {far}");
    }
}

#[test]
fn a_blizzard_leaves_dark_things_dark() {
    let mut fixture = lit(12.0);
    (fixture.options.post, fixture.options.air, fixture.moment) =
        (true, true, fixture.moment.in_weather("Blizzard").settled());
    stand(&mut fixture, &art(&[([0, 0, 48, 48], [10, 10, 10, 255])]), Vec::new());
    let picture = fixture.picture();
    assert!(
        picture.get_pixel(184, 155)[1] < 55 && picture.get_pixel(100, 100)[1] > 150,
        "{:?}",
        picture.get_pixel(184, 155)
    );
}

#[test]
fn clouds_do_not_show_through_things_in_the_haze() {
    let mut fixture = lit(13.0);
    (fixture.options.air, fixture.options.sky, fixture.options.backdrop) = (true, true, None);
    fixture.atmosphere().lit.cloud_shadows = false;
    fixture.fill(THINGS, CellRect::new(0, 0, 24, 8), standing(tile(3, 3), Stance::Structure));
    let [clear, cloudy] = [0.0, 0.6].map(|cover| {
        fixture.atmosphere().air.clouds.cover = cover;
        fixture.picture_from(from(192.0, 260.0, 1.0, 0.0, 12.0), [600, 240])
    });
    let differs = |columns: std::ops::Range<u32>| {
        columns
            .flat_map(|x| (0..70).map(move |y| (x, y)))
            .any(|(x, y)| clear.get_pixel(x, y)[0].abs_diff(cloudy.get_pixel(x, y)[0]) > 3)
    };
    assert!(differs(0..100) && !differs(200..400));
}
