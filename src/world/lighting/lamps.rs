//! The lights that are on in a frame.

use glam::Vec3Swizzles;
use glam::{Vec2, Vec3};

use crate::model::atmosphere::curve::smooth;

use crate::model::items::item::Placed;
use crate::model::items::light::{Light, LightShape};
use crate::model::space::{WorldPoint, WorldRect};
use crate::world::art::picture::PictureId;
use crate::world::query::map_query::MapQuery;
use crate::world::seeded_rng::SeededRng;
use crate::world::simulation::carrying::Held;

/// The bits of every value that decides which occluders a lamp finds.
pub type LampKey = [u32; 12];

// A lamp's flags. The low bits are the channels that it does not touch.
pub const NEGATIVE: u32 = 1 << 4;
pub const HAS_FALLOFF: u32 = 1 << 5;
pub const HAS_PATTERN: u32 = 1 << 6;
/// The lamp is not one small source, so the air has no halo round it.
pub const NO_HALO: u32 = 1 << 7;
/// On the GPU, a lamp's shadow id is in the bits of its flags from this one up.
pub const SHADOW_ID_SHIFT: u32 = 8;
/// The number of brightnesses that a falloff curve is sampled at.
pub const FALLOFF_SAMPLES: usize = 16;

/// A light that is on, as it shines in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// The scene point on the ground under the lamp.
    pub ground: Vec3,
    pub radius: f32,
    /// The lamp's colour, gamma-encoded.
    pub color: Vec3,
    pub height: f32,
    /// The lamp's linear colour, multiplied by its strength.
    pub light: Vec3,
    /// The lamp's intensity, after its schedule and its flicker.
    pub strength: f32,
    /// The direction that the lamp shines in. `half_cone` is half the beam's angle, in radians.
    pub aim: Vec3,
    pub half_cone: f32,
    /// Half of a window's width and height.
    pub pane: Vec2,
    /// The radius of the light's source in pixels, which softens its shadows.
    pub spread: f32,
    pub shape: LightShape,
    /// The index of the lamp's occluder table in the frame's list buffer. With 0 `sectors`, it has none.
    pub table: u32,
    pub sectors: u32,
    /// A number for the lamp's place and its table, under which the GPU keeps its shadows. It is 0 unless the lamp is steady, which
    /// means that both are as they were in an earlier frame.
    pub shadow_id: u32,
    /// The range of the list buffer with the walkers that may shade the lamp and are not in its table.
    pub walkers: [u32; 2],
    /// One bit for each 32nd of a turn that any of those shades.
    pub walker_mask: u32,
    /// How far the flicker is from its mean at this moment, as a fraction of the strength.
    pub flare: f32,
    pub flags: u32,
    /// A fill has this many corners. They are offsets from the lamp, and start at `table` in the frame's extra words.
    pub corners: u32,
    pub falloff: [u8; FALLOFF_SAMPLES],
    pub pattern: PictureId,
    pub pattern_size: f32,
    pub pattern_strength: f32,
    /// How strongly the lamp shows in clear air.
    pub beam: f32,
    /// What glows within `glass_reach` pixels of the lamp has this gamma-encoded colour.
    pub glass: Vec3,
    pub glass_reach: f32,
    /// The feet of what carries the lamp, in world pixels.
    pub carrier: Option<Vec2>,
    /// Whether the lamp turns inside its housing, which then casts no shadow from it.
    pub is_housed: bool,
    /// Whether the search for the lamp's occluders found it in a wall or on one.
    pub is_mounted: bool,
}

/// How a light differs from its own settings in one frame.
#[derive(Clone, Copy, Debug)]
pub struct LightState {
    /// The light's schedule, its group and its animation, multiplied.
    pub level: f32,
    pub tint: Vec3,
    /// The turn clockwise, in degrees.
    pub turn: f32,
    pub position: WorldPoint,
    /// The height of the ground under the light. `lift` is added to the light's own height.
    pub ground: f32,
    pub lift: f32,
    pub carrier: Option<Vec2>,
    /// Whether the light is in a room, where daylight does not outshine it.
    pub is_indoors: bool,
}

impl LightState {
    /// The state at a time, of a light that is at `level` before its animation.
    pub fn new(light: &Light, query: &MapQuery, held: Option<Held>, level: f32, seconds: f64) -> Self {
        let key = light.animation.as_ref().map(|animation| animation.at(seconds)).unwrap_or_default();
        let home = held.map_or(light.position(), |held| held.position);
        Self {
            level: level * key.intensity.max(0.0),
            tint: key.color.to_vec3(),
            turn: key.turn + held.map_or(0.0, |held| held.turn),
            position: home + Vec2::from_slice(&key.offset),
            ground: held.and_then(|held| held.ground).unwrap_or_else(|| ground_under(home, light, query)),
            lift: key.offset[2],
            carrier: held.map(|held| held.feet.to_vec2()),
            is_indoors: false,
        }
    }
}

/// The brightness that a light's falloff gives at a fraction of its radius. `shaders/lighting/lamps.wgsl` has the usual
/// curve too.
pub fn falloff_at(keys: &[[f32; 2]], share: f32) -> f32 {
    if keys.is_empty() {
        let squared = (share * share).min(1.0);
        return (1.0 - squared).powi(2) / (1.0 + 3.0 * squared);
    }
    let before = keys.iter().filter(|key| key[0] <= share).max_by(|a, b| a[0].total_cmp(&b[0]));
    let after = keys.iter().filter(|key| key[0] > share).min_by(|a, b| a[0].total_cmp(&b[0]));
    // Light ends at the radius, whatever the keys say.
    let [end, last] = *after.unwrap_or(&[1.0, 0.0]);
    let [start, first] = before.copied().unwrap_or([0.0, last]);
    if share >= 1.0 {
        0.0
    } else {
        (first + (last - first) * (share - start) / (end - start).max(1e-6)).clamp(0.0, 1.0)
    }
}

/// How far a flame has dipped, from 0 to 1. It depends only on the seed and the time.
#[inline]
pub fn flicker(seed: u64, seconds: f64) -> f32 {
    let wave = |rate: f64| {
        let whole = (seconds * rate).floor();
        let at = |step: i64| SeededRng::new(seed, whole as i64 + step).roll(0.0, 1.0);
        at(0) + (at(1) - at(0)) * smooth((seconds * rate - whole) as f32)
    };
    0.6 * wave(5.0) + 0.4 * wave(13.0)
}

/// The height of the ground that a light stands on.
pub fn ground_of(light: &Light, query: &MapQuery) -> f32 {
    ground_under(light.position(), light, query)
}

fn ground_under(point: WorldPoint, light: &Light, query: &MapQuery) -> f32 {
    let cell = point.cell(query.map.settings.tile_size());
    if light.under_deck && query.map.ground.get(cell).deck { 0.0 } else { query.elevation(cell) as f32 }
}

impl Lamp {
    /// The point lamps that stand in for a line or an area of this half size, so that its shadows are truly soft. Together
    /// they are as bright at the middle as this lamp is.
    pub fn spread_over(self, half: Vec2, falloff: &[[f32; 2]]) -> Vec<Self> {
        /// The most lamps along a line, and along each side of an area.
        const MOST: [f32; 2] = [24.0, 6.0];
        let most = Vec2::splat(MOST[usize::from(half.y > 0.0)]);
        let counts = (2.0 * half / (self.radius / 5.0).max(6.0)).ceil().clamp(Vec2::ONE, most);
        let columns = counts.x as u32;
        let offsets = Vec::from_iter((0..columns * counts.y as u32).map(|index| {
            let share =
                (Vec2::new((index % columns) as f32, (index / columns) as f32) + 0.5) / counts * 2.0 - 1.0;
            self.aim.xz().perp() * share.x * half.x + self.aim.xz() * share.y * half.y
        }));
        let total: f32 =
            offsets.iter().map(|offset| falloff_at(falloff, offset.length() / self.radius)).sum();
        let weight = total.max(1.0).recip();
        let part = |offset: Vec2| Self {
            shape: LightShape::Point,
            light: self.light * weight,
            strength: self.strength * weight,
            // A point lamp keeps its offset from the pattern's origin here.
            pane: offset,
            spread: self.spread.max((half / counts).max_element().min(8.0)),
            flags: self.flags | NO_HALO,
            ..self.moved(offset)
        };
        offsets.into_iter().map(part).collect()
    }

    /// Whether the lamp needs more of the shaders than an ordinary one does.
    pub fn has_extras(&self) -> bool {
        self.flags & !NO_HALO != 0 || self.shape == LightShape::Fill
    }

    /// Bounds on the ground under the lamp's light, for a lamp that is relative to `origin`.
    pub fn lit_ground(&self, origin: WorldPoint) -> WorldRect {
        let (foot, level) = (origin + self.ground.xz(), self.aim.xz());
        // A cone that holds the vertical lights the ground on every side.
        if self.shape != LightShape::Spot || self.half_cone.sin() >= 0.99 * level.length() {
            return WorldRect::around(foot, self.radius);
        }
        // From above, the cone is a sector. Its bounds touch its edges' ends, and each axis that runs between them.
        let (middle, half) = (level.normalize(), (self.half_cone.sin() / level.length()).asin());
        let edges = [-half, half].map(|turn| Vec2::from_angle(turn).rotate(middle));
        let axes = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let ends = axes.into_iter().filter(|axis| axis.dot(middle) > half.cos()).chain(edges);
        let (min, max) = ends.fold((Vec2::ZERO, Vec2::ZERO), |(min, max), end| (min.min(end), max.max(end)));
        WorldRect { min: foot + min * self.radius, max: foot + max * self.radius }
    }

    pub fn casts_shadows(&self) -> bool {
        self.sectors > 0
    }

    pub fn disable_shadows(&mut self) {
        self.sectors = 0;
    }

    pub fn moved(mut self, step: Vec2) -> Self {
        self.ground += Vec3::new(step.x, 0.0, step.y);
        self
    }

    /// The key of a lamp that is relative to `origin`.
    pub fn geometry(&self, origin: Vec2) -> LampKey {
        let Self { ground, radius, height, spread, aim, shape, is_housed, .. } = *self;
        // The aim decides only which side of its wall a lamp is on, and a lamp in a housing is on none.
        let aim = if is_housed { Vec2::ZERO } else { aim.xz() };
        let carrier = self.carrier.unwrap_or(Vec2::MAX);
        let [shape, is_housed] = [shape as u8, is_housed.into()].map(f32::from);
        [
            ground.x + origin.x,
            ground.y,
            ground.z + origin.y,
            radius,
            height,
            spread,
            aim.x,
            aim.y,
            shape,
            is_housed,
            carrier.x,
            carrier.y,
        ]
        .map(f32::to_bits)
    }

    /// Follows the lamp's table and its walkers as they move on by some words in the list buffer.
    pub fn offset_shadows(&mut self, words: u32) {
        self.table += words * u32::from(self.casts_shadows());
        self.walkers = self.walkers.map(|word| word + words);
    }

    /// Takes the shadow data of `placed`, a lamp in world pixels with the same key, whose table starts at word `table`.
    pub fn reuse_shadows(&mut self, placed: &Self, origin: Vec2, table: u32) {
        self.ground = placed.ground - Vec3::new(origin.x, 0.0, origin.y);
        self.spread = placed.spread;
        self.sectors = placed.sectors;
        self.table = table;
    }
}
