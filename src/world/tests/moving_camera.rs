//! What the cache keeps, and what it builds ahead, as the camera moves.

use super::cache::scene_contents;
use crate::fixture::{Fixture, GROUND, THINGS, tile};
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::space::{CellRect, ChunkPos, WorldPoint};
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::{compose, compose_with};
use crate::world::frame_items::FrameItems;
use crate::world::geometry::chunk_mesh::MeshVariant;
use crate::world::view::camera::{Camera, Orbit};

#[test]
fn a_camera_that_crosses_a_crowded_map_gets_the_scenes_that_an_empty_cache_gives() {
    let (mut fixture, mut random) = (Fixture::new(128, 96), fastrand::Rng::with_seed(1));
    (fixture.options.look, fixture.moment.hour) = (Some(Look::Lit), 17.0);
    for cell in CellRect::new(0, 0, 128, 96).cells().filter(|cell| (cell.x + cell.y) % 2 == 0) {
        fixture.put(THINGS, cell.x, cell.y, tile(1, 0).with_stance(Some(Stance::Prop)));
    }
    for id in (0..80).map(Id) {
        let [x, y] = [2048.0, 1536.0].map(|side| side * random.f32());
        let radius = if id.0 % 20 == 0 { 300.0 } else { 60.0 };
        fixture
            .map_mut()
            .items
            .lights
            .insert(id, Light { id, x, y, radius, schedule: String::new(), ..Light::default() });
        let terrace = CellRect::new(random.i32(0..120), random.i32(0..90), 4, 3);
        fixture.ground(terrace, Ground { elevation: 16, ..Ground::default() });
    }
    let (mut cache, mut counts) = (MapCache::default(), Vec::new());
    // The camera goes out and comes back, so that occluders come and go on every side.
    for step in (0..6).chain((0..5).rev()) {
        let centre = WorldPoint::new(700.0 + 110.0 * step as f32, 500.0 + 90.0 * step as f32);
        let params = fixture.params(Camera::at(centre, 1.0), [640, 400]);
        let [kept, fresh] = [&mut cache, &mut MapCache::default()].map(|cache| {
            let scene = compose(cache, &fixture.project, fixture.map(), &params);
            counts.push(scene.lights.occluders.len());
            scene_contents(&scene, &cache.registry)
        });
        assert!(kept == fresh, "at step {step}");
    }
    counts.dedup();
    // With this many occluders, the bins are sorted on a second thread.
    assert!(counts.len() > 5 && counts.iter().any(|count| *count > 2000), "{counts:?}");
}

#[test]
fn a_game_s_first_frame_builds_a_chunk_further_all_round_and_a_picture_does_not() {
    let mut fixture = Fixture::new(224, 224);
    fixture.fill(GROUND, CellRect::new(0, 0, 224, 224), tile(0, 0));
    let params = fixture.params(Camera::at(WorldPoint::new(1792.0, 1792.0), 1.0), [128, 128]);
    let variant = MeshVariant { look: Look::Art, in_3d: false };
    let counts = [false, true].map(|is_in_play| {
        let (mut cache, items) = (MapCache::default(), FrameItems { is_in_play, ..FrameItems::default() });
        compose_with(&mut cache, &fixture.project, fixture.map(), &params, items);
        (0..49).filter(|index| cache.keep_mesh(variant, GROUND, ChunkPos::new(index % 7, index / 7))).count()
    });
    assert_eq!(counts, [1, 9]);
}

#[test]
fn a_moving_camera_finds_the_chunks_that_come_into_view_built() {
    let mut fixture = Fixture::new(320, 8);
    fixture.fill(GROUND, CellRect::new(0, 0, 320, 8), tile(0, 0));
    let (mut cache, variant) = (MapCache::default(), MeshVariant { look: Look::Art, in_3d: false });
    for x in (1200..2400).step_by(8) {
        let params = fixture.params(Camera::at(WorldPoint::new(x as f32, 64.0), 1.0), [320, 128]);
        compose(&mut cache, &fixture.project, fixture.map(), &params);
        let ahead = WorldPoint::new(x as f32 + 500.0, 0.0).cell(glam::Vec2::splat(16.0)).chunk();
        assert_eq!(cache.keep_mesh(variant, GROUND, ahead), x > 1200, "at {x}");
    }
    assert!(!cache.keep_mesh(variant, GROUND, ChunkPos::new(0, 0)), "nothing is built behind the camera");
}

#[test]
fn a_camera_that_starts_near_a_column_of_chunks_spreads_them_over_its_frames() {
    let mut fixture = Fixture::new(160, 512);
    fixture.fill(GROUND, CellRect::new(0, 0, 160, 512), tile(0, 0));
    let (mut cache, variant) = (MapCache::default(), MeshVariant { look: Look::Art, in_3d: false });
    // The fourth column starts at 1536, which the view's margin reaches in the last frames.
    let counts = Vec::from_iter((1322..1357).step_by(2).map(|x| {
        let params = fixture.params(Camera::at(WorldPoint::new(x as f32, 4096.0), 1.0), [320, 8000]);
        compose(&mut cache, &fixture.project, fixture.map(), &params);
        (0..16).filter(|y| cache.keep_mesh(variant, GROUND, ChunkPos::new(3, *y))).count()
    }));
    assert_eq!((counts[0], counts[counts.len() - 1]), (0, 16), "{counts:?}");
    assert!(counts.windows(2).all(|pair| pair[1] <= pair[0] + 4), "{counts:?}");
}

#[test]
fn a_moving_camera_builds_the_sides_of_one_chunk_in_a_frame_before_they_show() {
    let mut fixture = Fixture::new(320, 160);
    fixture.ground(CellRect::new(0, 0, 320, 160), Ground { elevation: 16, ..Ground::default() });
    fixture.options.look = Some(Look::Lit);
    let chunks =
        Vec::from_iter(fixture.map().ground.chunks_in(CellRect::new(0, 0, 320, 160)).map(|(at, _)| at));
    let mut cache = MapCache::default();
    let counts = Vec::from_iter((1200..2400).step_by(8).map(|x| {
        let camera = Camera { orbit: Some(Orbit::DS), ..Camera::at(WorldPoint::new(x as f32, 1280.0), 1.0) };
        compose(&mut cache, &fixture.project, fixture.map(), &fixture.params(camera, [320, 720]));
        chunks.iter().filter(|chunk| cache.has_sides(**chunk)).count()
    }));
    assert!(counts[counts.len() - 1] >= counts[0] + 4, "{counts:?}");
    assert!(counts.windows(2).all(|pair| pair[1] <= pair[0] + 1), "{counts:?}");
}
