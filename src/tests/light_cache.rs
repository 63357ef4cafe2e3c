//! Frames that take shadows from the light cache, against the same frames traced afresh.

use glam::{DVec2, UVec2, Vec2};
use image::RgbaImage;

use super::redrawing::{differences, draw};
use crate::fixture::{Fixture, GROUND, THINGS, tile};
use crate::model::art::tileset::Frame;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::items::prop::Prop;
use crate::model::map::cell::Stance;
use crate::model::mesh::look::ModelLook;
use crate::model::space::{CellRect, WorldPoint};
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::Moment;
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::lighting::bins::BinGrid;
use crate::world::lighting::scene_lights::Lights;
use crate::world::scene::{Options, Quality, Scene};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::{Camera, Orbit};

const SIZE: UVec2 = UVec2::new(256, 192);

/// A map, with one renderer that keeps its light cache and one that does not.
struct Playback {
    fixture: Fixture,
    cache: MapCache,
    renderers: [Renderer; 2],
}

impl Playback {
    fn new(fixture: Fixture) -> Self {
        let gpu = Gpu::headless().unwrap();
        let mut renderers = [(); 2].map(|()| Renderer::new(gpu.clone()));
        renderers.iter_mut().for_each(|renderer| renderer.last_frame = None);
        Self { fixture, cache: MapCache::default(), renderers }
    }

    fn scene(&mut self, camera: Camera) -> Scene {
        compose(
            &mut self.cache,
            &self.fixture.project,
            self.fixture.map(),
            &self.fixture.params(camera, SIZE.into()),
        )
    }

    /// The picture with the cache, and without it.
    fn pictures(&mut self, scene: &Scene) -> [RgbaImage; 2] {
        self.renderers[1].clear_light_cache();
        self.renderers.each_mut().map(|renderer| draw(renderer, scene, &self.cache, SIZE))
    }

    fn frame(&mut self, camera: Camera) -> [RgbaImage; 2] {
        let scene = self.scene(camera);
        self.pictures(&scene)
    }
}

fn lamp(id: u64, at: WorldPoint) -> (Id, Light) {
    let schedule = "AlwaysOn".into();
    (Id(id), Light { id: Id(id), x: at.x, y: at.y, radius: 90.0, flicker: 0.5, schedule, ..Light::default() })
}

/// A wall beside a lamp, in the low sun.
fn yard() -> (Fixture, Camera) {
    let mut fixture = Fixture::new(16, 12);
    fixture.fill(GROUND, CellRect::new(0, 0, 16, 12), tile(0, 0));
    fixture.fill(THINGS, CellRect::new(6, 5, 4, 1), tile(1, 1).with_stance(Some(Stance::Wall)));
    fixture.map_mut().items.lights.extend([lamp(1, WorldPoint::new(120.0, 125.0))]);
    (fixture.options.look, fixture.moment.hour) = (Some(Look::Lit), 18.0);
    (fixture, Camera::at(WorldPoint::new(120.0, 96.0), 1.0))
}

#[test]
fn a_living_village_looks_the_same_with_the_cache_and_without() {
    let (mut playback, home) = (Playback::new(Fixture::sample()), WorldPoint::new(600.0, 400.0));
    // The sun's shadows are not kept while a model moves.
    playback.fixture.map_mut().items.props.clear();
    // Some bins have more lamps than the cache has masks for.
    let ring = (0..45).map(|number| lamp(9000 + number, home + Vec2::from_angle(number as f32) * 70.0));
    playback
        .fixture
        .map_mut()
        .items
        .lights
        .extend(ring.map(|(id, light)| (id, Light { intensity: 0.1, ..light })));
    // In 3D the origin follows the camera, so a kept shadow's edge can have been rounded the other way.
    for (orbit, most) in [(None, 0), (Some(Orbit::DS), 25)] {
        playback.fixture.options = Options::default();
        playback.fixture.moment = Moment { hour: 18.8, ..Moment::start_of(playback.fixture.map()) };
        for step in 0..14 {
            let fixture = &mut playback.fixture;
            // The sun moves, rests, and moves again. Meanwhile the quality changes and changes back.
            fixture.moment.hour += if (4..11).contains(&step) { 0.0 } else { 0.03 };
            fixture.moment.seconds += 0.21;
            fixture.options.quality = if step == 8 { Quality::Draft } else { Quality::Full };
            // One walker carries a lantern, and stops now and then. Late on, a crowd gathers round the lamps.
            let walked = Vec2::new((step / 3 * 9) as f32, 0.0);
            fixture.actors = Vec::from_iter((0..if step == 12 { 40 } else { 3 }).map(|number| {
                let feet = home + walked + Vec2::from_angle(number as f32) * 30.0;
                let lights = Vec::from_iter((number == 0).then(|| lamp(0, feet + Vec2::X * 8.0).1));
                ActorInstance { lights: lights.into(), ..ActorInstance::standing(fixture.map(), feet) }
            }));
            let centre = home.to_vec2().as_dvec2() + DVec2::new(4.3, -1.7) * f64::from(step);
            let [kept, traced] = playback.frame(Camera { centre, orbit, scale: 1.0 });
            let apart = differences(&kept, &traced);
            let visible = apart.iter().filter(|(.., levels)| *levels > 1 || most == 0).count();
            assert!(visible <= most, "{orbit:?}, step {step}: {visible} pixels, from {:?}", apart[0]);
        }
    }
}

/// Empties every list of a grid.
fn empty_bins(lights: &mut Lights, grid: fn(&mut Lights) -> &mut BinGrid) {
    let words = vec![0; grid(lights).count.element_product() as usize + 1];
    grid(lights).start = lights.lists.add(words.into());
}

#[test]
fn steady_lamps_a_resting_sun_and_the_probes_look_at_no_occluder_again() {
    let removals: [fn(&mut Lights); 3] = [
        |lights| lights.lamps[0].disable_shadows(),
        |lights| empty_bins(lights, |lights| &mut lights.sun_bins),
        |lights| empty_bins(lights, |lights| &mut lights.occluder_bins),
    ];
    let (fixture, camera) = yard();
    let mut playback = Playback::new(fixture);
    for orbit in [None, Some(Orbit::DS)] {
        for (number, remove) in removals.iter().enumerate() {
            for _ in 0..3 {
                playback.frame(Camera { orbit, ..camera });
            }
            // The lamp has flickered and the camera has moved, and a ray would now find nothing in its way.
            playback.fixture.moment.seconds += 0.3;
            let mut scene = playback.scene(Camera { orbit, centre: camera.centre + DVec2::X, ..camera });
            let whole = scene.clone();
            remove(&mut scene.lights);
            let [kept, without] = playback.pictures(&scene);
            let [_, expected] = playback.pictures(&whole);
            let [missed, shaded] = [kept, without].map(|picture| differences(&picture, &expected).len());
            // In 3D, the wall shares some places in the cache with the ground behind it.
            assert!(
                shaded > 200 && missed * if orbit.is_some() { 4 } else { 50 } <= shaded,
                "{orbit:?}, removal {number}: {missed} of {shaded}"
            );
        }
    }
}

#[test]
fn the_shadow_of_an_animated_wall_follows_its_frames() {
    let (mut fixture, camera) = yard();
    for (column, hole) in [(1, 0..6), (2, 8..14)] {
        fixture.repaint(column, 1, |x, _| [200, 200, 200, if hole.contains(&x) { 0 } else { 255 }]);
    }
    fixture.tileset().tiles.update(1, 1, |tile| {
        tile.animation =
            [1, 2].map(|column| Frame { column, row: 1, seconds: 1.0, ..Default::default() }).into();
    });
    let mut playback = Playback::new(fixture);
    for seconds in [0.1, 0.2, 0.3, 1.1, 2.1] {
        playback.fixture.moment.seconds = seconds;
        let [kept, traced] = playback.frame(camera);
        assert_eq!(differences(&kept, &traced).first(), None, "at {seconds} s");
    }
}

#[test]
fn the_shadows_of_models_follow_their_poses_and_their_levels_of_detail() {
    let (mut fixture, _) = yard();
    fixture.project.models = Fixture::sample().project.models;
    for (id, x, clip) in [(Id(1), 95.0, "walk"), (Id(2), 145.0, "")] {
        let model = ModelLook {
            file: "models/cat.glb".into(),
            scale: 1.5,
            clip: clip.into(),
            ..ModelLook::default()
        };
        fixture.map_mut().items.props.insert(id, Prop { id, x, y: 130.0, model, ..Prop::default() });
    }
    let mut playback = Playback::new(fixture);
    for scale in [1.0, 1.0, 1.0, 1.0, 3.0, 3.0, 3.0, 1.0] {
        playback.fixture.moment.seconds += 0.13;
        let [kept, traced] = playback.frame(Camera::at(WorldPoint::new(120.0, 130.0), scale));
        assert_eq!(differences(&kept, &traced).first(), None, "at {} s", playback.fixture.moment.seconds);
    }
}

#[test]
fn a_single_picture_allocates_no_cache_and_a_panning_draft_does() {
    let (mut fixture, camera) = yard();
    fixture.options.quality = Quality::Draft;
    let (mut renderer, mut cache) = (Renderer::new(Gpu::headless().unwrap()), MapCache::default());
    renderer.last_frame = None;
    let [first, second] = [0.0, 0.5].map(|step| {
        let params =
            fixture.params(Camera { centre: camera.centre + step, scale: 2.0, ..camera }, SIZE.into());
        MapView::new(&fixture.project, fixture.map(), &mut cache).capture(&mut renderer, &params).unwrap();
        renderer.statistics.memory.targets
    });
    // A draft has one sample for each square of four by four pixels, and an entry takes 16 bytes.
    assert!(second >= first + u64::from(SIZE.element_product()), "{first} and {second}");
}
