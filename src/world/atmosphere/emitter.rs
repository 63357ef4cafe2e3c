//! A source of particles, with all the parameters from which the GPU computes them.

use glam::{IVec2, Vec2, Vec3, Vec4};

use super::environment::Environment;
use crate::model::atmosphere::particle::{PALETTE_COLORS, ParticleType, Sprite, Swatch};
use crate::model::project::Project;
use crate::world::art::picture::PictureId;
use crate::world::art::sprite_registry::SpriteRegistry;

/// The surface on which a particle is placed in the 3D view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ParticlePlacement {
    /// A plane through the focus that faces the camera. Weather uses it.
    #[default]
    Sheet,
    /// The ground, at the particle's own position.
    Ground,
    /// A plane that faces the camera, through the point of the zone that is nearest the focus.
    Zone,
    /// The face of a structure.
    Facade,
}

/// One source of particles. Most fields are named as in the particle type, and angles are in radians.
#[derive(Clone, Copy, Debug, Default)]
pub struct Emitter {
    /// The colours, each with its cumulative probability in `w`.
    pub palette: [Vec4; PALETTE_COLORS],
    pub drift_x: [f32; 4],
    pub drift_y: [f32; 4],
    pub gale_drift: [f32; 4],
    /// The point that the placement's plane passes through, relative to the projection. `lean` is how far a facade
    /// leans.
    pub anchor: Vec3,
    pub lean: f32,
    /// The top left of the area where particles start, relative to the projection: part of a zone, or a weather's
    /// first square.
    pub corner: Vec2,
    pub extent: Vec2,
    /// For a weather, the world index of the first square. `squares` counts those in view.
    pub first_square: IVec2,
    pub squares: IVec2,
    pub life: [f32; 2],
    /// The range of distances that a particle falls before it lands, in pixels. With 0 it never lands.
    pub fall: [f32; 2],
    pub size: Vec2,
    pub stretch: [f32; 2],
    pub tilt: [f32; 2],
    pub spin: [f32; 2],
    pub opacity: Vec2,
    pub fade: [f32; 2],
    pub fade_share: [f32; 2],
    pub pulse: [f32; 2],
    pub pulse_rate: [f32; 2],
    pub velocity_x: Vec2,
    pub velocity_y: Vec2,
    pub throw: [f32; 2],
    pub wind: Vec2,
    pub orbit: [f32; 2],
    pub orbit_rate: [f32; 2],
    /// For mist, the y south of which it has its full density.
    pub mist_line: Option<f32>,
    pub cone: f32,
    pub gravity: f32,
    pub drag: f32,
    pub curl: f32,
    pub growth: f32,
    pub tumble: f32,
    pub decay: f32,
    pub frame_rate: f32,
    /// Each slot spawns once in this many seconds.
    pub period: f32,
    /// For a single burst, the seconds since all its particles started.
    pub age: Option<f32>,
    pub splash_chance: f32,
    pub seed: u32,
    /// The number of particles in the zone, or in each square.
    pub slots: u32,
    pub burst: u32,
    /// For a splash, the index of the emitter whose particles cause it.
    pub parent: Option<u32>,
    /// The soft shape that is drawn if `frames` is 0.
    pub sprite: Option<Sprite>,
    pub first_frame: PictureId,
    pub frames: u32,
    pub placement: ParticlePlacement,
    pub additive: bool,
    pub either_way: bool,
    pub shines: bool,
    pub in_light: bool,
}

impl Emitter {
    /// An emitter with a type's looks and motion, in a wind of strength `wind`. It has no position and no particles
    /// yet.
    pub fn new(
        kind: &ParticleType,
        project: &Project,
        registry: &mut SpriteRegistry,
        environment: &Environment,
        wind: f32,
    ) -> Self {
        let ParticleType { birth, shape, glow, motion, .. } = kind;
        let (first_frame, frames) = registry.particle_frames(project, kind);
        let by_night = glow.day_night[0] + (glow.day_night[1] - glow.day_night[0]) * environment.night;
        let of_mist = if glow.misty { 1.15 - 0.15 * environment.night } else { 1.0 };
        Self {
            palette: palette(&shape.palette, Vec3::ONE.lerp(shape.night_tint.to_vec3(), environment.night)),
            drift_x: motion.drift_x,
            drift_y: motion.drift_y,
            life: birth.life,
            size: shape.size.into(),
            stretch: shape.stretch,
            tilt: shape.tilt.map(f32::to_radians),
            spin: shape.spin.map(f32::to_radians),
            opacity: Vec2::from(glow.opacity) * by_night * of_mist,
            fade: glow.fade,
            fade_share: glow.fade_share,
            pulse: glow.pulse,
            pulse_rate: glow.pulse_rate,
            velocity_x: motion.velocity_x.into(),
            velocity_y: motion.velocity_y.into(),
            throw: motion.throw,
            wind: Vec2::from(motion.wind) * wind,
            orbit: motion.orbit,
            orbit_rate: motion.orbit_rate,
            cone: motion.cone.to_radians(),
            gravity: motion.gravity,
            drag: motion.drag.max(0.0),
            curl: motion.curl,
            growth: shape.growth,
            tumble: shape.tumble,
            decay: glow.decay,
            frame_rate: shape.frame_rate,
            splash_chance: birth.splash_chance,
            burst: birth.burst.max(1),
            sprite: Some(shape.sprite),
            first_frame,
            frames,
            additive: glow.additive,
            shines: glow.shines,
            in_light: glow.in_light,
            either_way: motion.either_way,
            ..Self::default()
        }
    }

    /// The longest life of a particle, in seconds.
    pub fn longest_life(&self) -> f32 {
        let falling = if self.fall[1] > 0.0 {
            self.fall[1] / self.velocity_y.min_element().max(1e-3)
        } else {
            f32::INFINITY
        };
        self.life[0].max(self.life[1]).min(falling).max(0.05)
    }

    /// Half the diagonal of the largest particle, in pixels.
    pub fn radius(&self) -> f32 {
        (self.size.max_element() + self.growth.max(0.0) * self.longest_life())
            * Vec2::from(self.stretch).length()
            / 2.0
    }

    /// The farthest that any part of a particle can get from where it started, in pixels.
    pub fn reach(&self) -> f32 {
        let life = self.longest_life();
        let waves: f32 = [self.drift_x, self.drift_y].iter().map(|drift| drift[0] + drift[2]).sum();
        let speed = self.velocity_x.abs().max_element()
            + self.velocity_y.abs().max_element()
            + self.throw[1]
            + 2.0 * self.wind.abs().max_element()
            + waves;
        (speed + self.gravity.abs() * life / 2.0) * life + self.orbit[1] + self.radius()
    }

    /// The number of particles that the emitter draws.
    pub fn count(&self) -> u32 {
        self.slots * (self.squares.x as u32).saturating_mul(self.squares.y as u32).max(1)
    }
}

pub fn palette(swatches: &[Swatch], tint: Vec3) -> [Vec4; PALETTE_COLORS] {
    let used = &swatches[..swatches.len().min(PALETTE_COLORS)];
    let total = used.iter().map(|swatch| swatch.weight.max(0.0)).sum::<f32>().max(1e-6);
    let mut so_far = 0.0;
    std::array::from_fn(|index| match used.get(index) {
        Some(swatch) => {
            so_far += swatch.weight.max(0.0) / total;
            (swatch.color.to_vec3() * tint).extend(so_far)
        }
        None => (used.last().map_or(Vec3::ONE, |swatch| swatch.color.to_vec3()) * tint).extend(1.0),
    })
}
