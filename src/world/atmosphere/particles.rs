//! The emitters of a frame. The GPU works each particle out from the time and a seed alone.

use glam::{IVec2, Vec2, Vec3};

use super::emitter::{Card, Emitter, palette};
use super::environment::{Environment, Weathers};
use crate::model::atmosphere::curve::smooth;
use crate::model::atmosphere::particle::{MOST_IN_A_ZONE, ParticleType, Place, Swatch};
use crate::model::atmosphere::weather::{Stream, Weather};
use crate::model::atmosphere::{Atmosphere, Look};
use crate::model::color::Rgb;
use crate::model::items::item::ordered;
use crate::model::items::zone::Zone;
use crate::model::space::{WorldPoint, WorldRect};
use crate::world::geometry::pose::Pose;
use crate::world::geometry::sprite_registry::SpriteRegistry;
use crate::world::query::map_query::MapQuery;
use crate::world::scene::ViewParams;

/// Weather is laid out in squares of this many world px, so that it stays put as the camera moves.
const SQUARE: f32 = 128.0;
/// A stream's rate is for a view of this size, grown by a fifth on every side.
const VIEW: Vec2 = Vec2::new(320.0, 180.0);
const VIEW_GROWTH: f32 = 1.4;
/// The most particles of one stream in a picture.
const STREAM_BUDGET: f32 = 200_000.0;
/// The most of all.
const FRAME_BUDGET: u64 = 1_500_000;
/// A stream that would cover each px more times than this has fewer, denser particles instead.
const DEEPEST_OVERDRAW: f32 = 14.0;
/// The density of mist in a zone, and the most that a weather gives it.
const MIST: (f32, f32) = (0.5, 0.65);
const RAINBOW: [[f32; 3]; 7] = [
    [1.0, 0.2, 0.2],
    [1.0, 0.55, 0.15],
    [1.0, 0.95, 0.3],
    [0.3, 0.95, 0.4],
    [0.3, 0.85, 1.0],
    [0.3, 0.45, 1.0],
    [0.75, 0.3, 1.0],
];

/// Spawns a second in a zone of some size.
pub fn zone_rate(kind: &ParticleType, size: Vec2) -> f32 {
    kind.birth.rate * (size.element_product() / (64.0 * 64.0)).clamp(0.5, 3.0)
}

/// Spawns a second in and around a view of some size.
pub fn stream_rate(stream: &Stream, view: Vec2) -> f32 {
    stream.rate * view.element_product() / VIEW.element_product()
}

/// The rate of a stream that keeps some particles in each square px, if each lives some seconds.
pub fn rate_for(density: f32, life: f32) -> f32 {
    density * VIEW.element_product() * VIEW_GROWTH.powi(2) / life
}

/// Gathers the emitters of a frame.
pub struct Emitters<'a, 'map> {
    pub query: &'a MapQuery<'map>,
    pub registry: &'a mut SpriteRegistry,
    pub params: &'a ViewParams<'a>,
    pub look: Look,
    /// Otherwise fog stands in for misty particles.
    pub draws_mist: bool,
    pub environment: &'a Environment,
    /// It hears of any thinning.
    pub notes: &'a mut Vec<String>,
    pub list: Vec<Emitter>,
}

impl<'map> Emitters<'_, 'map> {
    /// Those of the zones that can reach into `area`, and of the weather.
    pub fn gather(mut self, area: WorldRect) -> Vec<Emitter> {
        let (map, moment, atmosphere) = (self.query.map, self.params.moment, self.atmosphere());
        // Each type is looked at once, so that a zone which is far away costs next to nothing.
        let mut kinds = foldhash::HashMap::default();
        let near = map.items.zones.values().filter(|zone| {
            let kind = kinds.entry(zone.particle.as_str()).or_insert_with(|| {
                let emitter =
                    self.emitter(atmosphere.particle(&zone.particle)?, self.environment.wind, MIST.0);
                Some((emitter.reach(), emitter.radius()))
            });
            zone.enabled
                && kind.is_some_and(|(reach, radius)| {
                    zone.area().grown(reach + radius * zone.area().size().min_element()).overlaps(area)
                })
        });
        ordered(near).into_iter().for_each(|zone| self.zone(zone, area));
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
                count <= FRAME_BUDGET
            })
            .count();
        if fitting < self.list.len() {
            self.notes.push(format!("only {FRAME_BUDGET} of the particles in view are drawn"));
            self.list.truncate(fitting);
        }
        self.list
    }

    fn atmosphere(&self) -> &'map Atmosphere {
        self.query.project.atmosphere_of(self.query.map)
    }

    fn emitter(&mut self, kind: &ParticleType, wind: f32, mist: f32) -> Emitter {
        let mut emitter = Emitter::of(kind, self.query.project, self.registry, self.environment, wind);
        if kind.glow.misty {
            let projection = &self.params.projection;
            let player = self
                .params
                .actors
                .iter()
                .find(|instance| instance.is_player)
                .map_or(projection.whole_flat_area().centre(), |player| player.feet);
            (emitter.opacity, emitter.mist_line) =
                (emitter.opacity * mist, [player.y + 40.0 - projection.origin.y, 1.0]);
        }
        emitter
    }

    fn zone(&mut self, zone: &Zone, area: WorldRect) {
        let Some(kind) = self.atmosphere().particle(&zone.particle) else { return };
        let (bounds, origin) = (zone.area(), self.params.projection.origin);
        let mut emitter = Emitter {
            seed: zone.id.0 as u32,
            corner: bounds.min - origin,
            extent: bounds.size(),
            ..self.emitter(kind, self.environment.wind, MIST.0)
        };
        match kind.birth.place {
            Place::Anywhere => {}
            Place::Falling => {
                (emitter.extent.y, emitter.fall) =
                    (zone.height.min(10.0), [zone.height + 20.0, zone.height + 80.0])
            }
            Place::Centre => {
                (emitter.corner, emitter.extent, emitter.size) =
                    (bounds.centre() - origin, Vec2::ZERO, emitter.size * bounds.size().min_element())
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
        let (card, pose) = match self.facade(zone, bounds) {
            Some(facade) => (Card::Facade, facade),
            None => {
                (if kind.shape.upright { Card::Zone } else { Card::Ground }, Pose::level(focus, elevation))
            }
        };
        (emitter.card, emitter.anchor, emitter.lean) =
            (card as u32, self.params.projection.relative(pose.scene_anchor), pose.turn[1]);
        let rate = zone_rate(kind, bounds.size()) * emitter.burst as f32;
        self.add(kind, emitter, rate, kind.birth.most.min(MOST_IN_A_ZONE) as f32);
    }

    /// The face of what stands under the middle of a zone that asks for one.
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
        let mut emitter = self.emitter(kind, weather.wind, weather.fog.min(MIST.1));
        emitter.seed = weather
            .name
            .bytes()
            .chain(stream.particle.bytes())
            .fold(0_u32, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
        (emitter.card, emitter.gale_drift, emitter.size) =
            (Card::Sheet as u32, kind.motion.gale_drift, emitter.size * weather.size);
        if kind.motion.gale != [1.0; 2] {
            let gale = Vec2::ONE.lerp(kind.motion.gale.into(), smooth((weather.wind - 0.3) / 0.6));
            emitter.velocity_x = Vec2::new(0.0, emitter.velocity_x.abs().max_element())
                * gale.x
                * self.environment.waves.heading.x;
            emitter.velocity_y *= gale.y;
        }
        if kind.birth.place == Place::Falling {
            emitter.fall = [0.1 * VIEW.y, 1.05 * VIEW.y];
        }
        if stream.rainbow {
            emitter.palette =
                palette(&RAINBOW.map(|color| Swatch { color: Rgb(color), ..Swatch::default() }), Vec3::ONE);
        }
        // A particle is drawn by the square that it has drifted to, give or take half a square.
        let squares = self
            .params
            .projection
            .flat_area()
            .grown(SQUARE / 2.0 + emitter.radius().min(1024.0))
            .cells(Vec2::splat(SQUARE));
        (emitter.corner, emitter.extent) = (
            squares.first().corner(Vec2::splat(SQUARE)) - self.params.projection.origin,
            Vec2::splat(SQUARE),
        );
        (emitter.first_square, emitter.squares) =
            (IVec2::new(squares.x, squares.y), IVec2::new(squares.width as i32, squares.height as i32));

        let view = Vec2::splat(SQUARE / VIEW_GROWTH);
        let most = stream.most as f32 * view.element_product() / VIEW.element_product();
        let mut rate = (stream_rate(stream, view) * emitter.burst as f32).min(most / emitter.longest_life());
        let overdraw = rate
            * emitter.longest_life()
            * emitter.size.element_product()
            * emitter.stretch[0]
            * emitter.stretch[1]
            / SQUARE.powi(2);
        let denser = (overdraw / DEEPEST_OVERDRAW).max(1.0);
        (rate, emitter.opacity) =
            (rate / denser * share * stream.hours.at(self.params.moment.hour), emitter.opacity * denser);
        let budget = (STREAM_BUDGET / squares.area() as f32).floor();
        // A trace of ambient dust is not worth a message.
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
            .map(|splash| self.emitter(splash, 0.0, MIST.0));
        emitter.period = emitter.longest_life() + splash.map_or(0.0, |splash| splash.longest_life());
        let bursts = ((rate * emitter.period).min(most) / emitter.burst as f32).round();
        emitter.slots = bursts as u32 * emitter.burst;
        if emitter.slots > 0 && (self.draws_mist || !kind.glow.misty) {
            self.list.push(emitter);
            let Emitter { slots, squares, card, .. } = emitter;
            self.list.extend(splash.map(|splash| Emitter {
                parent: self.list.len() as u32,
                slots,
                squares,
                card,
                ..splash
            }));
        }
    }
}
