//! What the GPU culls and sorts, against what the CPU does.

use std::sync::Arc;

use glam::{DVec2, UVec2, Vec2, Vec3};

use super::redrawing::{differences, draw};
use crate::fixture::{Fixture, GROUND, THINGS, tile};
use crate::model::atmosphere::Look;
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::space::{CellRect, WorldPoint};
use crate::render::gpu::Gpu;
use crate::render::rasteriser::Rasteriser;
use crate::render::renderer::Renderer;
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::geometry::batch::{Batch, Draw};
use crate::world::scene::{DebugView, Options, Scene};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::{Camera, Orbit};

const SIZE: UVec2 = UVec2::new(240, 160);
const LOW: Orbit = Orbit { pitch: 15.0, yaw: 0.0, ..Orbit::FREE };

fn tiled(gpu: &Gpu) -> Renderer {
    let mut renderer = Renderer::new(gpu.clone());
    renderer.rasteriser = Rasteriser::Tiled;
    renderer
}

/// A field of posts, behind a cliff that covers half of it.
fn behind_a_cliff() -> Fixture {
    let mut fixture = Fixture::new(64, 48);
    fixture.fill(GROUND, CellRect::new(0, 0, 64, 48), tile(0, 0));
    fixture.fill(THINGS, CellRect::new(8, 12, 48, 4), tile(1, 1).with_stance(Some(Stance::Prop)));
    fixture.ground(CellRect::new(0, 24, 32, 2), Ground { elevation: 200, ..Ground::default() });
    (fixture.options.look, fixture.options.debug) = (Some(Look::Lit), Some(DebugView::Height));
    fixture
}

fn scene_at(fixture: &Fixture, cache: &mut MapCache, x: f32, orbit: Orbit) -> Scene {
    let camera = Camera { orbit: Some(orbit), ..Camera::at(WorldPoint::new(x, 260.0), 0.4) };
    compose(cache, &fixture.project, fixture.map(), &fixture.params(camera, SIZE.into()))
}

#[test]
fn what_was_hidden_in_the_last_frame_shows_as_soon_as_it_is_uncovered() {
    let (gpu, fixture, mut cache) = (Gpu::headless().unwrap(), behind_a_cliff(), MapCache::default());
    let mut renderer = tiled(&gpu);
    for (x, yaw) in
        [(250.0, 0.0), (250.0, 0.0), (420.0, 0.0), (780.0, 0.0), (250.0, 0.0), (250.0, 180.0), (300.0, 40.0)]
    {
        let scene = scene_at(&fixture, &mut cache, x, Orbit { yaw, ..LOW });
        let [found, expected] = [&mut renderer, &mut tiled(&gpu)].map(|own| draw(own, &scene, &cache, SIZE));
        assert_eq!(differences(&found, &expected).first(), None, "at {x}, turned by {yaw}");
    }
}

#[test]
fn a_cluster_whose_box_is_hidden_or_out_of_view_is_not_drawn() {
    let (gpu, fixture, mut cache) = (Gpu::headless().unwrap(), behind_a_cliff(), MapCache::default());
    let (mut renderer, scene) = (tiled(&gpu), scene_at(&fixture, &mut cache, 400.0, LOW));
    let whole = draw(&mut renderer, &scene, &cache, SIZE);
    // The posts east of the cliff show, but all of their clusters after the first claim to be somewhere else.
    let lost_at = |middle: Vec3| {
        let mut scene = scene.clone();
        for own in &mut scene.draws[scene.upright_from..] {
            let Draw::Batch(batch, run) = own else { continue };
            if batch.quads[0].turn != [0.0; 2] {
                *batch = Batch::new(batch.quads[run.start as usize..run.end as usize].to_vec());
                *run = batch.all();
                Arc::get_mut(batch).unwrap().clusters[1..].fill([middle, Vec3::ONE]);
            }
        }
        differences(&draw(&mut renderer, &scene, &cache, SIZE), &whole).len()
    };
    let [in_the_open, behind, outside] =
        [[620.0, 20.0, 200.0], [300.0, 20.0, 200.0], [5000.0, 20.0, 200.0]].map(Vec3::from).map(lost_at);
    assert!(in_the_open == 0 && behind > 0 && behind == outside, "{in_the_open}, {behind} and {outside}");
}

#[test]
fn a_crowd_round_the_bridge_looks_the_same_whichever_processor_sorts_it() {
    let mut fixture = Fixture::sample();
    fixture.options = Options::default();
    let (bridge, mut random) = (WorldPoint::new(690.0, 510.0), fastrand::Rng::with_seed(1));
    fixture.actors = Vec::from_iter((0..120).map(|number| {
        let feet = bridge + (Vec2::new(random.f32(), random.f32()) - 0.5) * SIZE.as_vec2();
        let actor = ActorInstance::standing(fixture.map(), feet);
        ActorInstance { is_player: number == 0, elevated: actor.elevated && random.bool(), ..actor }
    }));
    let (mut renderer, mut cache) = (tiled(&Gpu::headless().unwrap()), MapCache::default());
    // The second camera has other chunks in view.
    for step in [DVec2::ZERO, DVec2::new(-400.0, -300.0), DVec2::ZERO] {
        let camera = Camera { centre: bridge.to_vec2().as_dvec2() + step, scale: 1.0, orbit: None };
        let scene =
            compose(&mut cache, &fixture.project, fixture.map(), &fixture.params(camera, SIZE.into()));
        let mut sorted = Scene { queue: None, ..scene.clone() };
        let queued = scene.queue.as_ref().unwrap().sorted();
        sorted.draws.splice(scene.overhead_from..scene.overhead_from, queued.iter().cloned());
        sorted.overhead_from += queued.len();
        let [found, expected] = [&scene, &sorted].map(|scene| draw(&mut renderer, scene, &cache, SIZE));
        assert_eq!(differences(&found, &expected).first(), None, "{step}");
    }
}
