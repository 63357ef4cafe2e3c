//! The storage buffers of particles, the sky, additive sprites, overlays and light queries.

use glam::Mat4;
use glam::{IVec2, UVec2, Vec2, Vec3, Vec4};

use super::constants::NO_PARENT;
use super::constants::{OVERLAY_IS_ADDITIVE, OVERLAY_IS_SMOOTH};
use super::declare::gpu_struct;
use super::records::AtlasSlot;
use crate::model::atmosphere::particle::PALETTE_COLORS;
use crate::world::atmosphere::emitter::Emitter;
use crate::world::atmosphere::sky::quad::SkyQuad;
use crate::world::overlay::OverlaySprite;

gpu_struct! {
    /// An [`Emitter`].
    GpuEmitter as Emitter in Buffer from(emitter: Emitter) {
        palette: [Vec4; PALETTE_COLORS],
        drift_x: Vec4,
        drift_y: Vec4,
        gale_drift: Vec4,
        anchor: Vec3,
        lean: f32,
        corner: Vec2,
        extent: Vec2,
        first_square: IVec2,
        squares: IVec2,
        life: Vec2,
        fall: Vec2,
        size: Vec2,
        stretch: Vec2,
        tilt: Vec2,
        spin: Vec2,
        opacity: Vec2,
        fade: Vec2,
        fade_share: Vec2,
        pulse: Vec2,
        pulse_rate: Vec2,
        velocity_x: Vec2,
        velocity_y: Vec2,
        /// `throw` is a reserved word in WGSL.
        thrown: Vec2 = emitter.throw.into(),
        wind: Vec2,
        orbit: Vec2,
        orbit_rate: Vec2,
        mist_line: f32 = emitter.mist_line.unwrap_or(0.0),
        /// 1 if there is a mist line, and otherwise 0.
        has_mist_line: f32 = emitter.mist_line.is_some().into(),
        cone: f32,
        gravity: f32,
        drag: f32,
        curl: f32,
        growth: f32,
        tumble: f32,
        decay: f32,
        frame_rate: f32,
        period: f32,
        splash_chance: f32,
        seed: u32,
        slots: u32,
        burst: u32,
        parent: u32 = emitter.parent.unwrap_or(NO_PARENT),
        sprite: u32 = emitter.sprite.map_or(0, |sprite| sprite as u32),
        first_frame: u32,
        frames: u32,
        placement: u32 = emitter.placement as u32,
        additive: u32,
        either_way: u32,
        shines: u32,
        in_light: u32,
        /// Negative unless the emitter is a single burst.
age: f32 = emitter.age.unwrap_or(-1.0),
padding: u32 = 0,
    }
}

gpu_struct! {
    /// The sprites of one emitter. Runs are in drawing order, after a first one whose `emitter` is their count.
    EmitterRun as EmitterRun in Buffer {
        emitter: u32,
        /// The index after the run's last sprite.
        end: u32,
    }
}

gpu_struct! {
    /// One particle, ready to draw. Only the GPU writes these.
    ParticleSprite as ParticleSprite in Buffer {
        /// The centre, in clip space.
        middle: Vec4,
        /// Half of each edge, in clip space.
        across: Vec2,
        down: Vec2,
        /// Premultiplied. An additive particle has no alpha.
        color: Vec4,
        /// The particle's picture. If its size is 0, `shape` is drawn instead.
        slot: AtlasSlot,
        shape: u32,
        phase: f32,
        padding: UVec2,
    }
}

gpu_struct! {
    /// A [`SkyQuad`].
    GpuSkyQuad as SkyQuad in Buffer from(quad: SkyQuad) {
        centre: Vec2,
        size: Vec2,
        color: Vec3,
        alpha: f32,
        angle: f32,
        shape: u32 = quad.shape as u32,
        padding: UVec2 = UVec2::ZERO,
    }
}

gpu_struct! {
    /// A sprite that is added to the shaded picture.
    AdditiveSprite as AdditiveSprite in Buffer {
        /// The top left corner and the two edges from there, in clip space.
        corner: Vec4,
        across: Vec4,
        down: Vec4,
        /// The tint, multiplied by the opacity.
        color: Vec3,
        picture: u32,
        /// The relative scene point of the ground under the sprite.
        foot: Vec3,
        is_smooth: u32,
    }
}

gpu_struct! {
    /// An [`OverlaySprite`].
    GpuOverlaySprite as OverlaySprite in Buffer from(sprite: OverlaySprite) {
        corner: Vec2,
        across: Vec2,
        down: Vec2,
        /// Four 16-bit numbers.
        source: UVec2 = bytemuck::cast(sprite.source),
        /// Four bytes, for `unpack4x8unorm`.
        color: u32 = u32::from_le_bytes(sprite.color),
        /// The `OVERLAY_` bits.
        flags: u32 = (u32::from(sprite.is_additive) * OVERLAY_IS_ADDITIVE) | (u32::from(sprite.is_smooth) * OVERLAY_IS_SMOOTH),
    }
}

gpu_struct! {
    /// The rectangle of an overlay's picture that is being drawn, in pixels.
    OverlayView as OverlayView in Buffer {
        corner: Vec2,
        size: Vec2,
    }
}

gpu_struct! {
    /// How the G-buffer's positions become the depth of a game's own target.
    DepthView as DepthView in Buffer {
        /// From relative scene points to clip space.
        matrix: Mat4,
        /// The target's pixel at which the G-buffer starts. Each of its texels covers `factor` pixels.
        corner: Vec2,
        factor: f32,
        padding: u32,
    }
}

gpu_struct! {
    /// A relative scene point whose light is asked for, and then that light.
    LightSample as LightSample in Buffer {
        value: Vec3,
        is_valid: u32,
    }
}
