//! Gathers the emitters of a frame. The GPU computes each particle from the time and a seed alone.

use glam::{IVec2, Vec2, Vec3};

use super::emitter::{Emitter, ParticlePlacement, palette};
use super::environment::{Environment, Weathers};
use super::moods;
use crate::model::atmosphere::curve::smooth;
use crate::model::atmosphere::particle::{MAX_PER_ZONE, ParticleType, Place, Swatch};
use crate::model::atmosphere::weather::{Stream, Weather};
use crate::model::atmosphere::{Atmosphere, Look};
use crate::model::color::Rgb;
use crate::model::items::item::ordered;
use crate::model::items::zone::Zone;
use crate::model::space::{WorldPoint, WorldRect};
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::budgets::Budgets;
use crate::world::frame_items::Burst;
use crate::world::geometry::pose::Pose;
use crate::world::query::map_query::MapQuery;
use crate::world::scene::ViewParams;
use crate::world::simulation::carrying;

/// Weather is laid out in squares of this many world pixels, so that it stays in place as the camera moves.
const SQUARE: f32 = 128.0;
/// A stream's rate is for a view of this size, grown by a fifth on every side.
const VIEW: Vec2 = Vec2::new(320.0, 180.0);
const VIEW_GROWTH: f32 = 1.4;
/// The most particles of one stream in a picture.
const STREAM_BUDGET: f32 = 200_000.0;

/// A stream that would cover each pixel more times than this has fewer, denser particles instead.
const MAX_OVERDRAW: f32 = 14.0;
/// A burst starts in a square of this many pixels.
const BURST_SIDE: f32 = 8.0;
/// The density of mist in a zone.
const ZONE_MIST: f32 = 0.5;
/// The highest density that a weather gives its mist.
const MAX_WEATHER_MIST: f32 = 0.65;
/// Mist reaches its full density this many pixels south of the player.
const MIST_LINE_OFFSET: f32 = 40.0;
const RAINBOW: [[f32; 3]; 7] = [
    [1.0, 0.2, 0.2],
    [1.0, 0.55, 0.15],
    [1.0, 0.95, 0.3],
    [0.3, 0.95, 0.4],
    [0.3, 0.85, 1.0],
    [0.3, 0.45, 1.0],
    [0.75, 0.3, 1.0],
];

/// The particles spawned each second in a zone of `size` pixels.
pub fn zone_rate(kind: &ParticleType, size: Vec2) -> f32 {
    kind.birth.rate * (size.element_product() / (64.0 * 64.0)).clamp(0.5, 3.0)
}

/// The particles spawned each second in and around a view of `view` pixels.
pub fn stream_rate(stream: &Stream, view: Vec2) -> f32 {
    stream.rate * view.element_product() / VIEW.element_product()
}

/// The rate of a stream that keeps `density` particles in each square pixel, if each lives for `life` seconds.
pub fn rate_for(density: f32, life: f32) -> f32 {
    density * VIEW.element_product() * VIEW_GROWTH.powi(2) / life
}

/// A type's emitter as one of a weather's streams, with its looks and motion but no position yet.
pub fn in_weather(
    mut emitter: Emitter,
    kind: &ParticleType,
    (stream, weather): (&Stream, &Weather),
    environment: &Environment,
) -> Emitter {
    emitter.seed = weather
        .name
        .bytes()
        .chain(stream.particle.bytes())
        .fold(0_u32, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
    emitter.placement = ParticlePlacement::Sheet;
    emitter.gale_drift = kind.motion.gale_drift;
    emitter.size *= weather.size;
    if kind.motion.gale != [1.0; 2] {
        let gale = Vec2::ONE.lerp(kind.motion.gale.into(), smooth((weather.wind - 0.3) / 0.6));
        emitter.velocity_x =
            Vec2::new(0.0, emitter.velocity_x.abs().max_element()) * gale.x * environment.waves.heading.x;
        emitter.velocity_y *= gale.y;
    }
    if kind.birth.place == Place::Falling {
        emitter.fall = [0.1 * VIEW.y, 1.05 * VIEW.y];
    }
    if stream.rainbow {
        emitter.palette =
            palette(&RAINBOW.map(|color| Swatch { color: Rgb(color), ..Swatch::default() }), Vec3::ONE);
    }
    emitter
}

/// How many particles of a stream are alive at once over a square of `side` pixels, at the height of its hours.
pub fn stream_population(stream: &Stream, emitter: &Emitter, side: f32) -> f32 {
    let view = Vec2::splat(side / VIEW_GROWTH);
    let most = stream.most as f32 * view.element_product() / VIEW.element_product();
    (stream_rate(stream, view) * emitter.burst as f32 * emitter.longest_life()).min(most)
}

/// Gathers the emitters of a frame.
pub struct EmitterGatherer<'a, 'map> {
    pub query: &'a MapQuery<'map>,
    pub registry: &'a mut SpriteRegistry,
    pub params: &'a ViewParams<'a>,
    pub look: Look,
    /// Whether misty particles are drawn. If they are not, fog stands in for them.
    pub draws_mist: bool,
    pub environment: &'a Environment,
    /// Notes for the user about streams that were thinned.
    pub notes: Vec<String>,
    pub list: Vec<Emitter>,
}

impl<'map> EmitterGatherer<'_, 'map> {
    /// Returns the emitters of the weather and of the zones that can reach into `area`, and notes on any thinning.
    /// They have at most `budget` particles.
    pub fn gather(mut self, area: WorldRect, bursts: &[Burst], budget: u32) -> (Vec<Emitter>, Vec<String>) {
        let map = self.query.map;
        let moment = self.params.moment;
        let atmosphere = self.atmosphere();
        // Each particle type is measured once, so that a distant zone costs almost nothing.
        let mut kinds = foldhash::HashMap::default();
        let moving = self.moving_zones(area);
        let fixed = map.items.zones.values().filter(|zone| zone.carrier.is_none());
        let near = fixed.chain(&moving).filter(|zone| {
            let kind = kinds.entry(zone.particle.as_str()).or_insert_with(|| {
                let emitter =
                    self.emitter(atmosphere.particle(&zone.particle)?, self.environment.wind, ZONE_MIST);
                Some((emitter.reach(), emitter.radius()))
            });
            zone.enabled
                && kind.is_some_and(|(reach, radius)| {
                    zone.area().grown(reach + radius * zone.area().size().min_element()).overlaps(area)
                })
        });
        ordered(near).into_iter().for_each(|zone| self.zone(zone, None, area));
        for burst in bursts {
            let [x, y] = burst.position.map(|px| px - BURST_SIDE / 2.0);
            let id = crate::model::id::Id::from_text(&format!("{x} {y} {}", burst.since));
            let zone = Zone {
                id,
                x,
                y,
                width: BURST_SIDE,
                height: BURST_SIDE,
                particle: burst.particle.clone(),
                ..Zone::default()
            };
            self.zone(&zone, Some(burst), area);
        }
        if self.params.options.weather && !map.settings.indoors {
            let calm = Weather { wind: self.environment.wind, ..Weather::default() };
            atmosphere.ambient_streams.iter().for_each(|stream| self.stream(stream, &calm, 1.0));
            for (weather, share) in Weathers::at(atmosphere, moment, false).all() {
                weather
                    .streams
                    .iter()
                    .for_each(|stream| self.stream(stream, weather, share * moment.intensity));
            }
        }
        let mut count = 0_u64;
        let fitting = self
            .list
            .iter()
            .take_while(|emitter| {
                count += u64::from(emitter.count());
                count <= u64::from(budget.min(Budgets::DEFAULT.particles))
            })
            .count();
        if fitting < self.list.len() {
            self.notes.push(format!(
                "only {} of the particles in view are drawn",
                budget.min(Budgets::DEFAULT.particles)
            ));
            self.list.truncate(fitting);
        }
        (self.list, self.notes)
    }

    /// The zones that something carries, where they are now, and those that fill mood zones.
    fn moving_zones(&self, area: WorldRect) -> Vec<Zone> {
        /// A mood zone's particles are left out further than this from the view, in pixels.
        const MARGIN: f32 = 192.0;
        let map = self.query.map;
        let carried = map.items.zones.values().filter_map(|zone| {
            let held = carrying::find(zone.carrier.as_ref()?, map, self.params.actors);
            let corner = held.map_or(zone.area().min, |held| held.position + zone.area().size() * -0.5);
            Some(Zone { x: corner.x, y: corner.y, ..zone.clone() })
        });
        let near = area.grown(MARGIN);
        let filled = moods::touching(map, near).into_iter().filter(|mood| {
            !mood.particle.is_empty() && mood.level_at(self.atmosphere(), self.params.moment.hour) >= 0.5
        });
        carried.chain(filled.flat_map(|mood| moods::particle_zones(mood, near))).collect()
    }

    fn atmosphere(&self) -> &'map Atmosphere {
        self.query.project.atmosphere_of(self.query.map)
    }

    fn emitter(&mut self, kind: &ParticleType, wind: f32, mist: f32) -> Emitter {
        let mut emitter = Emitter::new(kind, self.query.project, self.registry, self.environment, wind);
        if kind.glow.misty {
            let projection = &self.params.projection;
            let player = self
                .params
                .actors
                .iter()
                .find(|instance| instance.is_player)
                .map_or(projection.whole_flat_area().centre(), |player| player.feet);
            emitter.opacity *= mist;
            emitter.mist_line = Some(player.y + MIST_LINE_OFFSET - projection.origin.y);
        }
        emitter
    }

    fn zone(&mut self, zone: &Zone, burst: Option<&Burst>, area: WorldRect) {
        let Some(kind) = self.atmosphere().particle(&zone.particle) else { return };
        let bounds = zone.area();
        let origin = self.params.projection.origin;
        let mut emitter = Emitter {
            seed: zone.id.0 as u32,
            corner: bounds.min - origin,
            extent: bounds.size(),
            ..self.emitter(kind, self.environment.wind, ZONE_MIST)
        };
        match kind.birth.place {
            Place::Anywhere => {}
            Place::Falling => {
                emitter.extent.y = zone.height.min(10.0);
                emitter.fall = [zone.height + 20.0, zone.height + 80.0];
            }
            Place::Centre => {
                emitter.corner = bounds.centre() - origin;
                emitter.extent = Vec2::ZERO;
                emitter.size *= bounds.size().min_element();
            }
        }
        if !bounds.grown(emitter.reach()).overlaps(area) {
            return;
        }
        let focus = WorldPoint::from(
            self.params
                .projection
                .whole_flat_area()
                .centre()
                .to_vec2()
                .min(bounds.max.to_vec2())
                .max(bounds.min.to_vec2()),
        );
        let elevation =
            self.query.elevation(bounds.centre().cell(self.query.map.settings.tile_size())) as f32;
        let (placement, pose) = match self.facade(zone, bounds) {
            Some(facade) => (ParticlePlacement::Facade, facade),
            None => (
                if kind.shape.upright { ParticlePlacement::Zone } else { ParticlePlacement::Ground },
                Pose::level(focus, elevation),
            ),
        };
        emitter.placement = placement;
        emitter.anchor = self.params.projection.relative(pose.scene_anchor);
        emitter.lean = pose.turn[1];
        if let Some(&Burst { count, since, .. }) = burst {
            let (age, period) = ((self.params.moment.seconds - since) as f32, emitter.longest_life());
            self.list.extend((0.0..period).contains(&age).then_some(Emitter {
                age: Some(age),
                period,
                slots: count,
                burst: 1,
                ..emitter
            }));
            return;
        }
        let rate = zone_rate(kind, bounds.size()) * emitter.burst as f32;
        self.add(kind, emitter, rate, kind.birth.most.min(MAX_PER_ZONE) as f32);
    }

    /// The pose of whatever stands under a zone's centre, if the zone asks to be on a facade.
    fn facade(&self, zone: &Zone, bounds: WorldRect) -> Option<Pose> {
        let query = self.query;
        query.layers().iter().rev().filter(|_| zone.on_facade).find_map(|nested| {
            let grid = query.map.settings.grid_of(nested.layer);
            let at = bounds.centre().cell(grid);
            let cell = Some(query.map.cells(nested.layer.id).get(at)).filter(|cell| cell.tile().is_some())?;
            let standing = query.standing(nested.layer, at, cell)?;
            Some(Pose {
                turn: crate::world::geometry::pose::turn(standing.stance, standing.cells.width, self.look),
                ..Pose::facade(&standing, grid)
            })
        })
    }

    fn stream(&mut self, stream: &Stream, weather: &Weather, share: f32) {
        let Some(kind) = self.atmosphere().particle(&stream.particle) else { return };
        let emitter = self.emitter(kind, weather.wind, weather.fog.min(MAX_WEATHER_MIST));
        let mut emitter = in_weather(emitter, kind, (stream, weather), self.environment);
        // A particle is drawn by the square that it has drifted to, give or take half a square.
        let squares = self
            .params
            .projection
            .flat_area()
            .grown(SQUARE / 2.0 + emitter.radius().min(1024.0))
            .cells(Vec2::splat(SQUARE));
        emitter.corner = squares.first().corner(Vec2::splat(SQUARE)) - self.params.projection.origin;
        emitter.extent = Vec2::splat(SQUARE);
        emitter.first_square = IVec2::new(squares.x, squares.y);
        emitter.squares = IVec2::new(squares.width as i32, squares.height as i32);

        let mut rate = stream_population(stream, &emitter, SQUARE) / emitter.longest_life();
        let overdraw = rate
            * emitter.longest_life()
            * emitter.size.element_product()
            * emitter.stretch[0]
            * emitter.stretch[1]
            / SQUARE.powi(2);
        let denser = (overdraw / MAX_OVERDRAW).max(1.0);
        rate = rate / denser * share * stream.hours.at(self.params.moment.hour);
        emitter.opacity *= denser;
        let budget = (STREAM_BUDGET / squares.area() as f32).floor();
        // Thinning a trace of ambient dust is not worth a note.
        if rate * emitter.longest_life() > budget + 1.0 && !weather.streams.is_empty() {
            self.notes.push(format!("{} is thinned to {STREAM_BUDGET} particles at this scale", kind.name));
        }
        self.add(kind, emitter, rate, budget);
    }

    /// Adds an emitter that spawns `rate` particles a second, and one for their splashes.
    fn add(&mut self, kind: &ParticleType, mut emitter: Emitter, rate: f32, most: f32) {
        let splash = self
            .atmosphere()
            .particle(&kind.birth.splash)
            .filter(|_| emitter.fall[1] > 0.0)
            .map(|splash| self.emitter(splash, 0.0, ZONE_MIST));
        emitter.period = emitter.longest_life() + splash.map_or(0.0, |splash| splash.longest_life());
        let bursts = ((rate * emitter.period).min(most) / emitter.burst as f32).round();
        emitter.slots = bursts as u32 * emitter.burst;
        if emitter.slots > 0 && (self.draws_mist || !kind.glow.misty) {
            self.list.push(emitter);
            let Emitter { slots, squares, placement, .. } = emitter;
            self.list.extend(splash.map(|splash| Emitter {
                parent: Some(self.list.len() as u32 - 1),
                slots,
                squares,
                placement,
                ..splash
            }));
        }
    }
}
