//! The emitters of a frame. The GPU works each particle out from the time and a seed alone.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec3};

use super::moment::Moment;
use super::projection::Projection;
use crate::model::atmosphere::Atmosphere;
use crate::model::item::{Item, in_order};
use crate::model::map::Map;
use crate::model::particle::{MOST_IN_A_ZONE, ParticleType};
use crate::model::space::WorldRect;

/// Weather is laid out in squares of this many world px, so that it stays put as the camera moves.
const WEATHER_SQUARE: f32 = 256.0;
/// The area that a weather's rate is given for.
const WEATHER_RATE_AREA: f32 = 320.0 * 180.0;
/// The area that a zone's rate is given for, and the least and most multiples of it that count.
const ZONE_RATE_AREA: (f32, f32, f32) = (64.0 * 64.0, 0.5, 3.0);
/// The most particles of one stream in a picture.
const STREAM_BUDGET: f32 = 200_000.0;

/// An emitter as the GPU reads it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Emitter {
    pub color: Vec3,
    pub sprite: u32,
    /// Where particles start: a zone, or the first square of a weather. Relative to the projection.
    pub corner: Vec2,
    pub extent: Vec2,
    /// For a weather, the first square's place among all squares, and how many are in view.
    pub first_square: IVec2,
    pub squares: IVec2,
    pub life: [f32; 2],
    pub size: [f32; 2],
    pub velocity_x: [f32; 2],
    pub velocity_y: [f32; 2],
    pub opacity: [f32; 2],
    pub fade: [f32; 2],
    pub seed: u32,
    /// Particles in the zone, or in each square.
    pub slots: u32,
    pub additive: u32,
    pub elevation: f32,
}

impl Emitter {
    fn new(kind: &ParticleType, seed: u32, per_second: f32, budget: f32) -> Self {
        let longest = kind.life[0].max(kind.life[1]);
        Self {
            color: kind.color.to_vec3(),
            sprite: kind.sprite as u32,
            life: kind.life,
            size: kind.size,
            velocity_x: kind.velocity_x,
            velocity_y: kind.velocity_y,
            opacity: kind.opacity,
            fade: kind.fade,
            seed,
            // Each slot spawns once in the longest life.
            slots: (per_second * longest).round().min(budget) as u32,
            additive: kind.additive.into(),
            ..Self::default()
        }
    }

    /// How many particles it draws.
    pub fn count(&self) -> u32 {
        self.slots * (self.squares.x as u32).saturating_mul(self.squares.y as u32).max(1)
    }
}

/// The emitters that can show, those that cover before those that add. `notes` hears of thinning.
pub fn emitters(
    map: &Map,
    atmosphere: &Atmosphere,
    moment: &Moment,
    projection: &Projection,
    area: WorldRect,
    notes: &mut Vec<String>,
) -> Vec<Emitter> {
    let mut emitters = Vec::new();
    for zone in in_order(&map.zones).into_iter().filter(|zone| zone.enabled) {
        let Some(kind) = atmosphere.particle(&zone.particle) else { continue };
        let bounds = WorldRect::new(zone.position(), Vec2::new(zone.width, zone.height));
        let most = |range: [f32; 2]| range[0].abs().max(range[1].abs());
        let reach = most(kind.velocity_x).max(most(kind.velocity_y)) * most(kind.life) + most(kind.size);
        if bounds.grown(reach).overlaps(area) {
            let (unit, fewest, most) = ZONE_RATE_AREA;
            let rate = kind.rate * (zone.width * zone.height / unit).clamp(fewest, most);
            let elevation = map.ground.get(bounds.centre().cell(map.settings.tile_size())).elevation as f32;
            let emitter = Emitter::new(kind, zone.id.0 as u32, rate, kind.most.min(MOST_IN_A_ZONE) as f32);
            emitters.push(Emitter {
                corner: bounds.min - projection.origin,
                extent: bounds.size(),
                elevation,
                ..emitter
            });
        }
    }
    let streams = atmosphere.weather(&moment.weather).into_iter().flat_map(|weather| &weather.streams);
    for (seed, stream) in (0..).zip(streams) {
        let Some(kind) = atmosphere.particle(&stream.particle) else { continue };
        // A particle is drawn by the square that it has drifted to, give or take one square.
        let squares = projection.flat_area().grown(WEATHER_SQUARE).cells(Vec2::splat(WEATHER_SQUARE));
        let budget = (STREAM_BUDGET / squares.area() as f32).floor();
        let rate = stream.rate * WEATHER_SQUARE.powi(2) / WEATHER_RATE_AREA;
        let emitter = Emitter::new(kind, seed, rate, budget);
        if emitter.slots < Emitter::new(kind, seed, rate, f32::MAX).slots {
            notes.push(format!("{} is thinned to {STREAM_BUDGET} particles at this scale", kind.name));
        }
        emitters.push(Emitter {
            corner: squares.first().corner(Vec2::splat(WEATHER_SQUARE)) - projection.origin,
            extent: Vec2::splat(WEATHER_SQUARE),
            first_square: IVec2::new(squares.x, squares.y),
            squares: IVec2::new(squares.width as i32, squares.height as i32),
            ..emitter
        });
    }
    emitters.retain(|emitter| emitter.slots > 0);
    emitters.sort_by_key(|emitter| emitter.additive);
    emitters
}
