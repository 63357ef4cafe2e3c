//! The benchmarks of a town in motion. They use a game's own calls: `Level::advance`, `move_actor` and `Renderer::draw`.

use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};

use super::frames::{CENTRE, Frames, LAMPS, RUN, SCREEN, dusty_town, lamps_in, typical};
use super::measurement::Measurement;
use super::town::town;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::items::object::{Actor, NPC, Object};
use crate::model::lighting::carrier::Carrier;
use crate::model::map::Map;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::space::WorldPoint;
use crate::render::capture::picture_texture;
use crate::render::gpu::Gpu;
use crate::runtime::camera::{Angle, Camera};
use crate::runtime::level::Level;
use crate::runtime::renderer::state::Renderer;
use crate::world::view::projection::Projection;

const WALKERS: u64 = 200;
const LANTERNS: usize = 50;
/// The walkers' layer, and the ids of the walkers and their lanterns, start here.
const FIRST_ID: u64 = 1_000_000;
const FRAME_SECONDS: f32 = 1.0 / 60.0;
const FLIGHT: Duration = Duration::from_secs(20);
const VIEWS: [(&str, Option<Angle>); 2] = [("flat", None), ("3D", Some(Angle::DS))];

/// A level, and what a game draws it with.
struct Game<'a> {
    gpu: &'a Gpu,
    level: Level,
    renderer: Renderer,
    target: wgpu::Texture,
    unfinished: Option<wgpu::SubmissionIndex>,
}

impl<'a> Game<'a> {
    fn new(gpu: &'a Gpu, level: Level) -> Self {
        Self {
            gpu,
            level,
            renderer: Renderer::new(&gpu.device, &gpu.queue),
            target: picture_texture(gpu, SCREEN),
            unfinished: None,
        }
    }

    /// Draws a frame, and waits for the one before it. Returns the time until that wait.
    fn frame(&mut self, camera: &Camera, update: impl FnOnce(&mut Level)) -> anyhow::Result<Duration> {
        let start = Instant::now();
        // An hour passes in a minute, as in the other frame benchmarks.
        self.level.advance(FRAME_SECONDS.into());
        self.level.set_hour(19.0 + self.level.moment.seconds as f32 / 60.0);
        update(&mut self.level);
        self.renderer.draw(&mut self.level, camera, &self.target);
        let working = start.elapsed();
        let submission_index = self.unfinished.replace(self.gpu.queue.submit([]));
        self.gpu.device.poll(wgpu::PollType::Wait { submission_index, timeout: None })?;
        Ok(working)
    }
}

/// The scene of the lamps benchmark with walkers, and then with ten times its lamps.
pub fn walkers(frames: &Frames) -> anyhow::Result<Vec<Measurement>> {
    let (mut loaded, name) = dusty_town()?;
    loaded.project.atmospheres.values_mut().for_each(|atmosphere| atmosphere.lit.supersample = false);
    let mut measurements = Vec::new();
    for (grid, (view, angle)) in
        [LAMPS, UVec2::new(125, 80)].into_iter().flat_map(|grid| VIEWS.map(|view| (grid, view)))
    {
        let camera = Camera { angle, ..Camera::new(CENTRE.to_vec2().as_dvec2().into(), 1.0) };
        let mut own = loaded.clone();
        own.project
            .maps
            .get_mut(&name)
            .into_iter()
            .for_each(|map| populate(map, &camera.projection(SCREEN), grid));
        let mut game = Game::new(&frames.gpu, Level::new(own, name.clone()));
        game.frame(&camera, walk_in_circles)?;

        let (start, mut cpu_times) = (Instant::now(), Vec::new());
        while cpu_times.len() < 2 || start.elapsed() < RUN {
            cpu_times.push(game.frame(&camera, walk_in_circles)?);
        }
        let milliseconds = start.elapsed().as_secs_f64() * 1e3 / cpu_times.len() as f64;

        game.renderer.for_levels()?.times_passes = true;
        let (start, mut timed) = (Instant::now(), Vec::new());
        while timed.is_empty() || start.elapsed() < RUN {
            game.frame(&camera, walk_in_circles)?;
            timed.push(game.renderer.for_levels()?.statistics.clone());
        }
        let name = format!("{} lamps and {WALKERS} walkers, {view}", grid.element_product());
        frames.keep_picture(&name, &game.target)?;
        let cpu = Measurement::median(format!("{name}: CPU"), cpu_times);
        measurements.extend([
            Measurement { name, milliseconds, frame: Some(typical(&timed, timed[0].clone())) },
            cpu,
        ]);
    }
    Ok(measurements)
}

fn populate(map: &mut Map, view: &Projection, lamp_grid: UVec2) {
    map.items.lights = lamps_in(view, lamp_grid).map(|lamp| (lamp.id, lamp)).collect();
    map.settings.layers.push(Layer { id: Id(FIRST_ID), kind: LayerKind::Objects, ..Layer::default() });
    let mut random = fastrand::Rng::with_seed(4);
    let places = std::iter::repeat_with(|| {
        view.on_plane(Vec2::new(random.f32(), random.f32()) * view.size.as_vec2(), 0.0)
    });
    for (id, WorldPoint { x, y }) in (FIRST_ID..FIRST_ID + WALKERS).map(Id).zip(places.flatten()) {
        let walker = Object {
            id,
            layer: Id(FIRST_ID),
            kind: NPC.into(),
            x,
            y,
            actor: Some(Actor::default()),
            ..Object::default()
        };
        map.items.objects.insert(id, walker);
    }
    for id in (FIRST_ID..).map(Id).take(LANTERNS) {
        let carrier = Some(Carrier { object: id, ..Carrier::default() });
        map.items.lights.insert(id, Light { id, carrier, schedule: "AlwaysOn".into(), ..Light::default() });
    }
}

fn walk_in_circles(level: &mut Level) {
    /// The walking speed, in pixels a second.
    const SPEED: f32 = 50.0;
    for number in 0..WALKERS {
        let step =
            Vec2::from_angle(2.0 * level.moment.seconds as f32 + number as f32) * SPEED * FRAME_SECONDS;
        level.move_actor(FIRST_ID + number, step.into(), FRAME_SECONDS);
    }
}

/// The median and the worst frame of a flight from corner to corner. A slow driver flies as far as it gets in that time.
pub fn flight(gpu: &Gpu) -> anyhow::Result<Vec<Measurement>> {
    let (mut loaded, name) = town(1024)?;
    loaded.project.atmospheres.values_mut().for_each(|atmosphere| atmosphere.lit.supersample = false);
    let mut measurements = Vec::new();
    for (view, angle) in VIEWS {
        let mut game = Game::new(gpu, Level::new(loaded.clone(), name.clone()));
        let size = Vec2::from(game.level.bounds()[1]).as_dvec2();
        let camera_at =
            |share: f64| Camera { angle, ..Camera::new((size * (0.1 + 0.8 * share)).into(), 1.0) };
        // The first frames compile the pipelines.
        (0..2).try_for_each(|_| game.frame(&camera_at(0.0), |_| {}).map(drop))?;
        let count = (FLIGHT.as_secs_f32() / FRAME_SECONDS) as u32;
        let (start, mut times) = (Instant::now(), Vec::new());
        for number in (0..count).take_while(|_| start.elapsed() < FLIGHT) {
            let begun = Instant::now();
            game.frame(&camera_at(f64::from(number) / f64::from(count)), |_| {})?;
            times.push(begun.elapsed());
        }
        let worst = Vec::from_iter(times.iter().max().copied());
        measurements.push(Measurement::median(format!("A flight over 1024x1024, {view}: median"), times));
        measurements.push(Measurement::median(format!("A flight over 1024x1024, {view}: worst"), worst));
    }
    Ok(measurements)
}
