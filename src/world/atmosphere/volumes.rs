//! A fire or spell volume as it is in one frame, and the light that it casts.

use glam::{Vec2, Vec3};

use crate::model::color::Rgb;
use crate::model::items::light::Light;
use crate::model::items::volume::{SIZE_RANGE, Volume, VolumeKind};
use crate::world::lighting::lamps;

/// The gas repeats after this many seconds. Every speed in `shaders/passes/volumes.wgsl` fits it a whole number of times.
const PERIOD: f64 = 1024.0;

/// A volume as it is in one frame.
#[derive(Clone, Copy, Debug)]
pub struct VolumeInstance {
    pub kind: VolumeKind,
    /// The scene point at the middle of the volume's box. `half` is half its width and half its height.
    pub centre: Vec3,
    pub half: Vec2,
    pub ground: f32,
    /// The turn clockwise, in radians.
    pub turn: f32,
    pub core: Vec3,
    pub edge: Vec3,
    pub density: f32,
    pub turbulence: f32,
    pub time: f32,
    pub seed: f32,
    /// The volume's schedule, its group and its flicker, multiplied. The gas and its light both follow this.
    pub strength: f32,
}

impl VolumeInstance {
    /// A volume on ground of a height, which its schedule and its group have at `level`.
    pub fn new(volume: &Volume, ground: f32, level: f32, seconds: f64) -> Self {
        let half = Vec2::from(volume.size).clamp(Vec2::splat(SIZE_RANGE.0), Vec2::splat(SIZE_RANGE.1)) / 2.0;
        let time = seconds * f64::from(volume.speed);
        Self {
            kind: volume.kind,
            centre: Vec3::new(volume.x, ground + volume.height + half.y, volume.y),
            half,
            ground,
            turn: volume.turn.to_radians(),
            core: volume.core.to_vec3(),
            edge: volume.edge.to_vec3(),
            density: volume.density.max(0.0),
            turbulence: volume.turbulence,
            time: time.rem_euclid(PERIOD) as f32,
            seed: (f64::from(volume.seed) * 61.803).rem_euclid(256.0) as f32,
            strength: level
                * (1.0 - volume.flicker.clamp(0.0, 1.0) * lamps::flicker(volume.seed.into(), time)),
        }
    }

    /// The light that the volume casts at full strength.
    pub fn light(&self, volume: &Volume) -> Light {
        let share = if self.kind == VolumeKind::Flame { 0.7 } else { 1.0 };
        Light {
            x: volume.x,
            y: volume.y,
            height: volume.height + share * self.half.y,
            radius: volume.radius.min(1024.0),
            color: Rgb(self.core.midpoint(self.edge).into()),
            intensity: volume.light,
            softness: (self.half.x / 3.0).min(8.0),
            magical: matches!(self.kind, VolumeKind::Shield | VolumeKind::Portal),
            ..Light::default()
        }
    }
}
