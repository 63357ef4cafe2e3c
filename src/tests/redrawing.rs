//! A frame that is drawn again in part, against the same frame drawn whole.

use crate::render::rasteriser::Rasteriser;
use glam::UVec2;
use image::RgbaImage;

use crate::fixture::{Fixture, MAP};
use crate::model::atmosphere::Look;
use crate::model::change::{ChangeSet, Document, Part};
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::light::{Light, LightShape};
use crate::model::map::cell::Cell;
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::render::capture::{picture_texture, read_back};
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::Moment;
use crate::world::cache::map_cache::MapCache;
use crate::world::scene::{Options, Quality, Scene};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::Camera;

/// Makes one random edit among some cells, and returns the part that it changed.
fn edit(fixture: &mut Fixture, random: &mut fastrand::Rng, cells: CellRect, kind: u32) -> (Part, CellRect) {
    let mut any_cell =
        || cells.first().offset(random.i32(0..cells.width as i32), random.i32(0..cells.height as i32));
    let (at, others) = (any_cell(), Vec::from_iter((0..400).map(|_| any_cell())));
    let point = at.corner(glam::Vec2::splat(16.0)) + glam::Vec2::new(random.f32(), random.f32()) * 16.0;
    let layers = fixture.map().settings.all_layers();
    let layer = layers
        .iter()
        .find(|own| own.layer.name == ["Paving", "Things", "Water", "Trees"][kind as usize % 4])
        .unwrap()
        .layer
        .id;
    let painted =
        *others.iter().find(|cell| fixture.map().cells(layer).get(**cell).tile().is_some()).unwrap_or(&at);
    let mut put = |at: CellPos, cell: Option<Cell>| {
        let cell = cell.unwrap_or(fixture.map().cells(layer).get(painted));
        fixture.put(layer, at.x, at.y, cell);
        (Part::Tiles(layer, at.chunk()), CellRect::single(at))
    };
    match kind {
        0..3 => put(at, None),
        3 | 5 => put(painted, Some(Cell::default())),
        4 => {
            fixture.ground(CellRect::single(at), Ground { elevation: 16, ..Ground::default() });
            (Part::Ground(at.chunk()), CellRect::single(at))
        }
        6 => {
            fixture.actors[0] = ActorInstance::standing(fixture.map(), point);
            (Part::Item(ItemKind::Object, Id(0)), CellRect::default())
        }
        _ => {
            let (id, shape) = (Id(9000), if kind == 7 { LightShape::Point } else { LightShape::Spot });
            let light = Light {
                id,
                x: point.x,
                y: point.y,
                shape,
                beam: kind as f32 - 7.0,
                radius: 50.0,
                schedule: "AlwaysOn".into(),
                ..Light::default()
            };
            fixture.map_mut().items.lights.insert(id, light);
            (Part::Item(ItemKind::Light, id), CellRect::default())
        }
    }
}

/// The sample, paused, with one renderer that keeps its last frame and its shadows, and one that keeps neither.
struct Paused {
    fixture: Fixture,
    cache: MapCache,
    renderers: [Renderer; 2],
    /// The share of each frame whose light was computed.
    shares: Vec<f32>,
}

impl Paused {
    fn new() -> Self {
        let gpu = Gpu::headless().unwrap();
        let renderers = [Some(Default::default()), None].map(|last_frame| {
            let mut renderer = Renderer::new(gpu.clone());
            (renderer.last_frame, renderer.rasteriser) = (last_frame, Rasteriser::Hardware);
            renderer
        });
        Self { fixture: Fixture::sample(), cache: MapCache::default(), renderers, shares: Vec::new() }
    }

    /// Starts again from the unedited sample.
    fn restart(&mut self, quality: Quality, hour: f32, weather: &str) {
        (self.fixture, self.cache) = (Fixture::sample(), MapCache::default());
        let fixture = &mut self.fixture;
        fixture.options = Options { look: Some(Look::Lit), quality, ..Options::default() };
        fixture.moment =
            Moment { hour, seconds: 70.0, ..Moment::start_of(fixture.map()).in_weather(weather).settled() };
        fixture.actors = ActorInstance::placed(fixture.map());
    }

    fn edit(&mut self, random: &mut fastrand::Rng, camera: Camera, kind: u32) -> String {
        let seen = self.fixture.params(camera, size_for(camera).into()).projection.flat_area();
        let cells = seen.cells(glam::Vec2::splat(16.0)).intersection(self.fixture.map().settings.cells());
        let (part, changed) = edit(&mut self.fixture, random, cells, kind);
        self.cache.apply(MAP, &ChangeSet::from([((Document::Map(MAP.into()), part), changed)]));
        format!("{part:?} {changed:?}")
    }

    /// Draws a frame with both renderers, and returns the pixels that differ.
    fn differences(&mut self, camera: Camera) -> Vec<(u32, u32, u8)> {
        let size = size_for(camera);
        let scene = MapView::new(&self.fixture.project, self.fixture.map(), &mut self.cache)
            .compose(&self.fixture.params(camera, size.into()));
        self.renderers[1].clear_light_cache();
        let [found, expected] =
            self.renderers.each_mut().map(|renderer| draw(renderer, &scene, &self.cache, size));
        self.shares.push(self.renderers[0].statistics.drawn_share);
        differences(&found, &expected)
    }

    /// Whether more than a third of the frames computed under half of their light.
    fn saved_work(&self) -> bool {
        self.shares.iter().filter(|share| **share > 0.0 && **share < 0.5).count() * 3 > self.shares.len()
    }
}

pub fn draw(renderer: &mut Renderer, scene: &Scene, cache: &MapCache, size: UVec2) -> RgbaImage {
    let target = picture_texture(&renderer.gpu, size);
    renderer.render(scene, &cache.registry, &target);
    read_back(&renderer.gpu, &target).unwrap()
}

/// The pixels that differ, each with the most levels by which a channel does.
pub fn differences(first: &RgbaImage, second: &RgbaImage) -> Vec<(u32, u32, u8)> {
    let apart = first.enumerate_pixels().map(|(x, y, pixel)| {
        let channels = pixel.0.iter().zip(second.get_pixel(x, y).0);
        (x, y, channels.map(|(own, other)| own.abs_diff(other)).max().unwrap())
    });
    apart.filter(|(.., levels)| *levels > 0).collect()
}

fn size_for(camera: Camera) -> UVec2 {
    UVec2::new(450, 340) * camera.scale.max(1.0) as u32
}

fn mill() -> WorldPoint {
    let mill = &Fixture::sample().map().items.props[&Id(1)].clone();
    WorldPoint::new(mill.x, mill.y)
}

#[test]
fn each_edit_of_a_paused_map_gives_the_picture_that_drawing_it_whole_gives() {
    let views = [
        (WorldPoint::new(636.0, 440.0), 2.0, Quality::Draft, 20.1, "Clear"),
        (mill(), 1.0, Quality::Full, 7.0, "GodRays"),
        (WorldPoint::new(600.0, 400.0), 1.0, Quality::Draft, 22.0, "HeavyRain"),
    ];
    let (mut paused, mut random) = (Paused::new(), fastrand::Rng::with_seed(1));
    for (centre, scale, quality, hour, weather) in views {
        paused.restart(quality, hour, weather);
        let camera = Camera::at(centre, scale);
        for step in 0..19 {
            let change = paused.edit(&mut random, camera, step % 9);
            assert_eq!(paused.differences(camera).first(), None, "{weather}, step {step}: {change}");
        }
    }
    assert!(paused.saved_work(), "{:?}", paused.shares);
}

#[test]
fn panning_a_paused_map_gives_the_picture_that_drawing_it_whole_gives() {
    // The last figure is how many pixels the rasteriser may round differently, on models and on art that is filtered.
    let views = [
        (WorldPoint::new(560.0, 440.0), 2.0, Quality::Draft, 20.1, "Clear", 0),
        (WorldPoint::new(500.0, 500.0), 0.5, Quality::Draft, 20.1, "Clear", 150),
        (mill(), 1.0, Quality::Full, 7.0, "GodRays", 10),
        (WorldPoint::new(760.0, 500.0), 1.5, Quality::Draft, 22.0, "HeavyRain", 0),
    ];
    let (mut paused, mut random) = (Paused::new(), fastrand::Rng::with_seed(1));
    for (centre, scale, quality, hour, weather, most) in views {
        paused.restart(quality, hour, weather);
        let mut camera = Camera::at(centre, scale);
        for step in 0..15 {
            // The camera goes round in a loop, at uneven speeds, and sometimes paints as it goes.
            camera.centre += glam::DVec2::from_angle(f64::from(step) * 0.5).round() * random.f64() * 30.0;
            let change = (step % 5 == 4).then(|| paused.edit(&mut random, camera, step % 9));
            let apart = paused.differences(camera);
            let visible = apart.iter().filter(|(.., levels)| *levels > 1).count();
            assert!(apart.len() <= most && visible <= 5, "scale {scale}, step {step}: {change:?} {apart:?}");
        }
    }
    assert!(paused.saved_work(), "{:?}", paused.shares);
}

#[test]
fn nothing_jumps_when_the_flat_views_origin_takes_a_step() {
    let mut paused = Paused::new();
    let views = [
        (Quality::Full, 7.0, "GodRays", 0.0),
        (Quality::Full, 19.0, "Clear", 0.0),
        (Quality::Draft, 22.0, "HeavyRain", 0.0),
        (Quality::Draft, 20.1, "Clear", 2.0),
    ];
    for (quality, hour, weather, depth_of_field) in views {
        paused.restart(quality, hour, weather);
        let focus = &mut paused.fixture.atmosphere().lit.focus;
        (focus.in_flat_view, focus.depth_of_field, focus.range) = (true, depth_of_field, 0.0);
        let Paused { fixture, cache, renderers: [_, renderer], .. } = &mut paused;
        // The camera is halfway between two origins.
        let camera = Camera::at(WorldPoint::new(640.0, 384.0), 2.0);
        let [first, second] = [0.0, -256.0].map(|step| {
            let mut params = fixture.params(camera, size_for(camera).into());
            params.projection.origin = params.projection.origin + glam::Vec2::splat(step);
            let scene = MapView::new(&fixture.project, fixture.map(), cache).compose(&params);
            draw(renderer, &scene, cache, size_for(camera))
        });
        let visible = differences(&first, &second).into_iter().filter(|(.., levels)| *levels > 2).count();
        assert!(visible < 150, "{weather}: {visible} pixels differ");
    }
}
