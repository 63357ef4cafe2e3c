use crate::world::view::culling::Frustum;
use crate::world::view::draw_list::VisibleQuads;
use glam::{DVec2, UVec2, Vec2, Vec3};

use super::{LAMP, PLANKS, RIVER, bridge};
use crate::fixture::*;
use crate::model::art::character::CharacterSheet;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, ChunkPos, WorldPoint};
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::geometry::batch::Draw;
use crate::world::geometry::pose::Pose;
use crate::world::query::slope::{self, Axis};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::{Camera, Orbit};
use crate::world::view::picking::pick;
use crate::world::view::projection::Projection;

fn pose(fixture: &Fixture, layer: Id, x: i32, y: i32) -> Pose {
    let query = fixture.query();
    let at = CellPos::new(x, y);
    let layer = fixture.layer(layer);
    let cell = fixture.map().cells(layer.id).get(at);
    Pose::of_tile(
        &query,
        &mut SpriteRegistry::default(),
        layer,
        (at, cell),
        query.standing(layer, at, cell).as_ref(),
        Look::Classic,
    )
}

#[test]
fn slope_axes() {
    let fixture = bridge();
    assert_eq!(
        [2, 3, 5, 1].map(|x| slope::axis(&fixture.query(), CellPos::new(x, 3))),
        [Some(Axis::X), Some(Axis::X), Some(Axis::Y), None]
    );
}

#[test]
fn the_edge_of_a_wide_high_ramp_slopes_with_the_rest() {
    let mut fixture = Fixture::new(8, 8);
    for (x, elevation) in [(1, 6), (2, 12), (3, 18), (4, 24)] {
        fixture.ground(
            CellRect::new(x, 2, 1, 3),
            Ground { elevation, deck: true, ramp: x < 4, ..Ground::default() },
        );
    }
    assert!(
        CellRect::new(1, 2, 3, 3).cells().all(|cell| slope::axis(&fixture.query(), cell) == Some(Axis::X))
    );
}

#[test]
fn ramp_edges() {
    let fixture = bridge();
    let edges = |layer, x: i32| {
        [x, x + 1]
            .map(|edge| pose(&fixture, layer, x, 3).scene_point(WorldPoint::new(edge as f32 * 16.0, 50.0)).y)
    };
    assert_eq!(
        [2, 3, 4, 7, 8, 9].map(|x| edges(PLANKS, x)),
        [[0.0, 6.0], [6.0, 12.0], [12.0; 2], [12.0; 2], [12.0, 6.0], [6.0, 0.0]]
    );
    assert!((0..12).all(|x| edges(RIVER, x) == [0.0; 2]));
}

#[test]
fn an_overhang_stands_on_the_deck_and_turns() {
    let lamp = pose(&bridge(), LAMP, 4, 2);
    assert_eq!((lamp.scene_anchor, lamp.turn), (Vec3::new(72.0, 12.0, 64.0), [0.5, 0.8]));
}

#[test]
fn a_structure_leans_as_one_whatever_the_yaw() {
    let hut = pose(&bridge(), PLANKS, 0, 6);
    assert_eq!(hut.scene_anchor, Vec3::new(24.0, 0.0, 128.0));
    for yaw in [0.0, 77.0] {
        let seen = hut.seen_from(Orbit { yaw, ..Orbit::DS });
        assert_near(-seen.down, [0.0, 0.75388, -0.65701], 1e-4);
        assert_near(seen.scene_point(WorldPoint::new(8.0, 112.0)), [8.0, 12.062, 117.488], 1e-3);
        assert_near(seen.scene_point(WorldPoint::new(8.0, 96.0)), [8.0, 24.124, 106.976], 1e-3);
    }
}

#[test]
fn camera_and_picking() {
    let projection = Projection::new(
        Camera { centre: DVec2::new(96.0, 72.0), scale: 5.0, orbit: Some(Orbit::DS) },
        UVec2::new(1920, 1080),
    );
    assert!((projection.distance() - 820.34).abs() < 0.01);
    assert_near(
        projection.ray(Vec2::ZERO).start - projection.relative(Vec3::ZERO),
        [96.0, 640.58, 584.47],
        0.01,
    );
    let picked =
        |y: f32, height: f32| projection.on_plane(Vec2::new(960.0, y), height).unwrap().to_vec2().extend(0.0);
    assert_near(picked(540.0, 0.0), [96.0, 72.0, 0.0], 0.01);
    assert_near(picked(540.0, 12.0), [96.0, 81.6, 0.0], 0.01);
    assert_near(picked(270.0, 0.0), [96.0, -1.0, 0.0], 0.01);
    assert_eq!(projection.on_plane(Vec2::new(960.0, 540.0), 700.0), None);
}

#[test]
fn the_matrix_and_the_rays_agree_and_nearer_is_deeper() {
    for orbit in
        [Orbit::CLASSIC, Orbit::DS, Orbit::FREE.at(-130.0, 10.0), Orbit { perspective: false, ..Orbit::FREE }]
    {
        let projection = Projection::new(
            Camera { centre: DVec2::new(96.3, 72.0), scale: 2.0, orbit: Some(orbit) },
            UVec2::new(640, 481),
        );
        let point = Vec3::new(120.0, 9.0, 60.0);
        let pixel = projection.pixel(Vec3::new(120.0, 9.0, 60.0)).unwrap();
        assert_near(projection.on_plane(pixel, 9.0).unwrap().to_vec2().extend(0.0), [120.0, 60.0, 0.0], 0.05);
        let depth = |point: Vec3| projection.matrix().project_point3(projection.relative(point)).z;
        assert!(
            0.0 < depth(point)
                && depth(point) < depth(point - projection.ray(pixel).direction)
                && depth(point) < 1.0
        );
    }
}

#[test]
fn characters_face_the_same_way_as_the_camera_goes_round() {
    let instance = ActorInstance::standing(bridge().map(), WorldPoint::default());
    assert_eq!(
        [0.0, 45.0, 90.0, 180.0, -90.0]
            .map(|yaw| instance.frame(CharacterSheet::standard(), yaw, 0.0).number / 3),
        [1, 1, 2, 0, 3]
    );
}

#[test]
fn picking_hits_what_is_raised_or_stands_but_not_its_clear_px() {
    let mut fixture = Fixture::new(12, 12);
    fixture.repaint(1, 0, |x, _| if x < 8 { color(1, 0) } else { [0; 4] });
    fixture
        .fill(GROUND, CellRect::new(0, 0, 12, 12), tile(0, 0))
        .ground(CellRect::new(2, 2, 3, 3), Ground { elevation: 40, ..Ground::default() });
    fixture.fill(THINGS, CellRect::new(8, 6, 2, 3), tile(1, 0).with_stance(Some(Stance::Structure)));
    fixture.options.look = Some(Look::Lit);
    let params = fixture.params(
        Camera { centre: DVec2::splat(96.0), scale: 2.0, orbit: Some(Orbit::DS.at(20.0, 40.0)) },
        [640, 480],
    );
    let mut cache = MapCache::default();
    let scene = compose(&mut cache, &fixture.project, fixture.map(), &params);
    let picked = |point: [f32; 3]| {
        let cell =
            pick(&scene, &cache.registry, &params.projection, params.projection.pixel(point.into()).unwrap())
                .unwrap()
                .point
                .cell(Vec2::splat(16.0));
        (cell.x, cell.y)
    };
    assert_eq!(picked([56.0, 40.0, 40.0]), (3, 2), "the terrace's top");
    assert_eq!(picked([70.0, 20.0, 80.0]), (4, 4), "its south side");
    assert_eq!(picked([132.0, 40.0, 144.0]), (8, 6), "the top row of the wall");
    assert_eq!(picked([140.0, 40.0, 144.0]), (7, 6), "the ground, through the wall's gap");
}

#[test]
fn a_terraces_sides_are_merged_into_four_quads() {
    let mut fixture = Fixture::new(16, 16);
    fixture.ground(CellRect::new(2, 2, 9, 5), Ground { elevation: 16, ..Ground::default() });
    let sides = MapCache::default().sides(&fixture.query(), ChunkPos::new(0, 0), 0);
    assert_eq!(
        sides.quads.iter().map(|quad| (quad.across.length(), quad.down.y)).collect::<Vec<_>>(),
        [(144.0, -16.0), (144.0, -16.0), (80.0, -16.0), (80.0, -16.0)]
    );
}

#[test]
fn the_work_of_a_frame_follows_the_view_not_the_map() {
    let draws = |side: u32, orbit| {
        let mut fixture = Fixture::new(side, side);
        fixture.fill(GROUND, CellRect::new(0, 0, side, side), tile(0, 0));
        let params = fixture.params(Camera { centre: DVec2::splat(1280.0), scale: 1.0, orbit }, [640, 480]);
        compose(&mut MapCache::default(), &fixture.project, fixture.map(), &params).draws.len()
    };
    for orbit in [None, Some(Orbit::FREE)] {
        assert!((1..=16).contains(&draws(192, orbit)));
        assert_eq!(draws(192, orbit), draws(512, orbit));
    }
}

#[test]
fn a_streaming_view_of_a_large_map_fills_in_over_frames_and_ends_whole() {
    let mut fixture = Fixture::new(400, 400);
    fixture.fill(GROUND, CellRect::new(0, 0, 400, 400), tile(0, 0));
    let params = fixture.params(Camera::at(WorldPoint::new(3200.0, 3200.0), 0.25), [1600, 1600]);
    let mut cache = MapCache::default();
    let frames = [0; 4].map(|_| {
        let scene = cache.streaming(|cache| compose(cache, &fixture.project, fixture.map(), &params));
        let quads = scene.draws.iter().map(|(Draw::Batch(_, quads) | Draw::Sprites(quads))| quads.len());
        (quads.sum::<usize>(), scene.is_partial)
    });
    assert!(frames[0].0 < 67_000 && frames[0].1 && frames[1].1, "{frames:?}");
    assert_eq!(frames[2..], [(160_000, false); 2]);
}

#[test]
fn only_the_quads_in_view_are_sent_to_the_gpu() {
    let mut fixture = Fixture::new(64, 64);
    fixture.fill(GROUND, CellRect::new(0, 0, 64, 64), tile(0, 0));
    let params = fixture.params(Camera::at(WorldPoint::new(512.0, 512.0), 1.0), [144, 144]);
    let scene = compose(&mut MapCache::default(), &fixture.project, fixture.map(), &params);
    let visible = VisibleQuads::culled(&scene, &Frustum::new(&scene.projection), u32::MAX);
    assert_eq!((visible.draw_lists[0].runs.len(), visible.order.len()), (1, 100));
}
