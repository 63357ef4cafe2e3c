//! The frame benchmarks. They draw as a game does, with the clock running and the camera moving.

use std::path::Path;
use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};

use super::measurement::Measurement;
use super::town::town;
use crate::format::loaded_project::LoadedProject;
use crate::format::pictures;
use crate::model::atmosphere::Look;
use crate::model::atmosphere::curve::Curve;
use crate::model::atmosphere::particle::ParticleType;
use crate::model::atmosphere::weather::Stream;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::space::WorldPoint;
use crate::render::capture::{picture_texture, read_back};
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::render::statistics::Statistics;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::Moment;
use crate::world::atmosphere::particles::rate_for;
use crate::world::cache::map_cache::MapCache;
use crate::world::scene::{Options, Quality, ViewParams};
use crate::world::simulation::actor;
use crate::world::view::camera::{Camera, Orbit};
use crate::world::view::projection::Projection;

pub const WINDOW: UVec2 = UVec2::new(1280, 720);
pub const SCREEN: UVec2 = UVec2::new(1920, 1080);
/// How long each scene runs. A scene always draws at least two frames.
pub const RUN: Duration = Duration::from_millis(1500);
/// How far the camera pans to each side, in pixels. One full swing takes a second.
const PAN: f64 = 8.0;
/// The middle of the heaviest scenes.
pub const CENTRE: WorldPoint = WorldPoint::new(4000.0, 4000.0);
/// The columns and rows of lamps in the heaviest scene. `PARTICLES` is how many particles that scene has in view.
pub const LAMPS: UVec2 = UVec2::new(40, 25);
const PARTICLES: f32 = 100_000.0;

pub struct Frames<'a> {
    pub gpu: Gpu,
    pub pictures: Option<&'a Path>,
}

fn draft() -> Options {
    Options { quality: Quality::Draft, ..Options::default() }
}

impl Frames<'_> {
    pub fn overview(&self) -> anyhow::Result<Vec<Measurement>> {
        let town = town(1024)?;
        let camera = Camera::fitting(town.0.project.maps[&town.1].settings.area(), WINDOW, None);
        let options = Options { look: Some(Look::Art), ..Options::default() };
        Ok(vec![self.run("All of 1024x1024, art look", &town, Projection::new(camera, WINDOW), &options)?])
    }

    pub fn size(&self) -> anyhow::Result<Vec<Measurement>> {
        let view = Projection::new(Camera::at(WorldPoint::new(1024.0, 1024.0), 2.0), WINDOW);
        [128, 4096]
            .into_iter()
            .map(|side| {
                self.run(&format!("A view of {side}x{side}, lit, draft"), &town(side)?, view, &draft())
            })
            .collect()
    }

    pub fn sample(&self) -> anyhow::Result<Vec<Measurement>> {
        let sample = LoadedProject::open_map(None)?;
        let [x, y, scale] = sample.0.project.maps[&sample.1].settings.start.view.unwrap_or([0.0, 0.0, 1.0]);
        let view = Projection::new(Camera::at(WorldPoint::new(x, y), scale.into()), WINDOW);
        Ok(vec![self.run("The sample, lit, draft", &sample, view, &draft())?])
    }

    pub fn lamps(&self) -> anyhow::Result<Vec<Measurement>> {
        let mut town = dusty_town()?;
        let mut measurements = Vec::new();
        let views = [
            ("flat", None, false),
            ("3D", Some(Orbit::DS), false),
            ("3D, supersampled", Some(Orbit::DS), true),
        ];
        for (name, orbit, supersample) in views {
            town.0
                .project
                .atmospheres
                .values_mut()
                .for_each(|atmosphere| atmosphere.lit.supersample = supersample);
            let view = Projection::new(Camera { orbit, ..Camera::at(CENTRE, 1.0) }, SCREEN);
            if let Some(map) = town.0.project.maps.get_mut(&town.1) {
                map.settings.start.hour = 19.0;
                map.items.lights = lamps_in(&view, LAMPS).map(|lamp| (lamp.id, lamp)).collect();
            }
            measurements.push(self.run(
                &format!("A thousand lamps, {name}"),
                &town,
                view,
                &Options::default(),
            )?);
        }
        Ok(measurements)
    }

    /// Writes a scene's last frame, if pictures are wanted.
    pub fn keep_picture(&self, name: &str, target: &wgpu::Texture) -> anyhow::Result<()> {
        if let Some(folder) = self.pictures {
            let file = name.to_lowercase().replace([',', ':'], "").replace(' ', "-") + ".png";
            pictures::write_png(&folder.join(file), &read_back(&self.gpu, target)?)?;
        }
        Ok(())
    }

    /// Measures the mean time from one finished frame to the next, after every pipeline has been compiled.
    pub fn run(
        &self,
        name: &str,
        (loaded, map): &(LoadedProject, String),
        projection: Projection,
        options: &Options,
    ) -> anyhow::Result<Measurement> {
        let project = &loaded.project;
        let map = &loaded.project.maps[map];
        let mut renderer = Renderer::new(self.gpu.clone());
        let mut cache = MapCache::default();
        let mut map_view = MapView::new(project, map, &mut cache);
        let target = picture_texture(&self.gpu, projection.size);
        let actors = actor::ActorInstance::placed(map);
        let mut moment = Moment::start_of(map);
        let mut unfinished = None;
        // As with a window, the CPU may be one frame ahead of the GPU.
        let mut draw = |renderer: &mut Renderer| {
            moment.advance(1.0 / 60.0, 24.0 * 3600.0 / 60.0);
            let mut camera = projection.camera;
            camera.centre.x += PAN * (moment.seconds * std::f64::consts::TAU).sin();
            let projection = Projection::new(camera, projection.size);
            map_view.draw(
                renderer,
                &ViewParams { projection, moment: &moment, actors: &actors, options },
                &target,
            );
            let submission_index = unfinished.replace(self.gpu.queue.submit([]));
            self.gpu.device.poll(wgpu::PollType::Wait { submission_index, timeout: None })
        };
        draw(&mut renderer)?;
        let start = Instant::now();
        let mut count = 0;
        while count < 2 || start.elapsed() < RUN {
            draw(&mut renderer)?;
            count += 1;
        }
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        let milliseconds = start.elapsed().as_secs_f64() * 1e3 / f64::from(count);
        renderer.times_passes = true;
        let start = Instant::now();
        let mut timed = Vec::new();
        while timed.is_empty() || start.elapsed() < RUN {
            draw(&mut renderer)?;
            timed.push(renderer.statistics.clone());
        }
        self.keep_picture(name, &target)?;
        Ok(Measurement { name: name.into(), milliseconds, frame: Some(typical(&timed, renderer.statistics)) })
    }
}

/// The town with fog, and with `PARTICLES` motes in a view.
pub fn dusty_town() -> anyhow::Result<(LoadedProject, String)> {
    let mut town = town(512)?;
    let project = &mut town.0.project;
    for atmosphere in project.atmospheres.values_mut() {
        let mut mote = ParticleType { name: "Mote".into(), ..ParticleType::default() };
        mote.birth.life = [4.0; 2];
        mote.shape.size = [2.0, 3.0];
        mote.glow.opacity = [0.15, 0.3];
        mote.motion.velocity_x = [-8.0, 8.0];
        mote.motion.velocity_y = [-8.0, 8.0];
        let rate = rate_for(PARTICLES / SCREEN.element_product() as f32, 4.0);
        atmosphere.ambient_streams =
            vec![Stream { particle: mote.name.clone(), rate, most: u32::MAX, ..Stream::default() }];
        atmosphere.particles.push(mote);
        atmosphere.air.fog.density = 0.1;
        atmosphere.air.fog.hours = Curve::default();
    }
    Ok(town)
}

/// The last frame's statistics, with each timing replaced by its median over `frames`.
pub fn typical(frames: &[Statistics], mut last: Statistics) -> Statistics {
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    last.cpu = median(frames.iter().map(|frame| frame.cpu).collect());
    for (name, time) in &mut last.passes {
        *time = median(
            frames
                .iter()
                .flat_map(|frame| &frame.passes)
                .filter(|(own, _)| own == name)
                .map(|(_, own)| *own)
                .collect(),
        );
    }
    last
}

/// Lamps of random colours with the default radius and soft shadows, spread over the whole view.
pub fn lamps_in(view: &Projection, grid: UVec2) -> impl Iterator<Item = Light> {
    let mut random = fastrand::Rng::with_seed(2);
    (0..grid.element_product()).filter_map(move |index| {
        let place =
            UVec2::new(index % grid.x, index / grid.x).as_vec2() + Vec2::new(random.f32(), random.f32());
        let WorldPoint { x, y } = view.on_plane(place / grid.as_vec2() * view.size.as_vec2(), 0.0)?;
        let color = Rgb([0; 3].map(|_| 0.3 + 0.7 * random.f32()));
        Some(Light {
            id: Id(index.into()),
            x,
            y,
            color,
            flicker: 0.2,
            schedule: "AlwaysOn".into(),
            ..Light::default()
        })
    })
}
