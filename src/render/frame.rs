//! What every pass of one frame is given.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec2, Vec3};

use super::atlas::Atlas;
use super::buffer::FrameBuffer;
use super::climate::ClimateTextures;
use super::corners::Corners;
use super::gpu::Gpu;
use super::table::Table;
use super::targets::Targets;
use crate::model::atmosphere::Look;
use crate::world::atmosphere::climate::Climate;
use crate::world::lighting::bins::Grid;
use crate::world::lighting::caster::Caster;
use crate::world::lighting::lamps::Lamp;
use crate::world::scene::{Quality, Scene};
use crate::world::view::camera::Orbit;

/// The rays that make a soft shadow.
const SOFT_RAYS: u32 = 4;

/// Time wraps here before it becomes a 32-bit float, which then still resolves a millisecond.
const SECONDS_WRAP: f64 = 8192.0;

/// Each layer is this many output px nearer the eye than the one below: a few times the error that
/// snapping corners to 1/256 px makes in a plane's depth. The error grows with the plane's slant.
const RANK_DEPTH: f32 = 0.012;
const STEEPEST_SLANT: f32 = 6.0;

/// What every pass of one frame is given.
pub struct FrameContext<'a> {
    pub gpu: &'a Gpu,
    pub scene: &'a Scene,
    pub targets: &'a Targets,
    /// It holds the [`Frame`].
    pub uniforms: &'a FrameBuffer,
    pub lamps: &'a Table<Lamp>,
    pub lists: &'a Table<u32>,
    pub casters: &'a Table<Caster>,
    pub corners: &'a Corners,
    pub climate: &'a ClimateTextures,
    /// It blends between texels, and stops at the edges.
    pub bilinear: &'a wgpu::Sampler,
}

impl FrameContext<'_> {
    /// The first bindings of a shader that has `trace.wgsl`.
    pub fn traced<'a>(&'a self, atlas: &'a Atlas) -> [wgpu::BindingResource<'a>; 6] {
        let pages = wgpu::BindingResource::TextureView(&atlas.view);
        [
            self.uniforms.binding(),
            self.casters.binding(),
            self.lists.binding(),
            atlas.slots.binding(),
            pages,
            self.lamps.binding(),
        ]
    }

    /// The two coat targets. With no coat, the light stands in for both.
    pub fn coat(&self) -> [&wgpu::TextureView; 2] {
        if self.scene.needs.coat() { self.targets.coat() } else { [self.targets.light(); 2] }
    }
}

/// The places of a picture where light is worked out: the middles of squares of px.
pub struct Samples {
    corner: Vec2,
    pub side: f32,
    pub count: UVec2,
}

impl Samples {
    pub fn of(scene: &Scene) -> Self {
        let projection = &scene.projection;
        let (scale, is_draft) = (projection.scale(), scene.quality == Quality::Draft);
        let (start, side) = match projection.camera.orbit {
            // A draft of the flat view has one sample for four px of the art.
            None if scale >= 1.0 => {
                let px = if is_draft && scene.debug.is_none() { 2.0 } else { 1.0 };
                (
                    projection.flat_pixel(
                        projection.origin + -projection.origin.to_vec2().rem_euclid(Vec2::splat(px)),
                    ),
                    px * scale,
                )
            }
            _ => (-projection.place_in_picture().0, if is_draft { 2.0 } else { 1.0 }),
        };
        let corner = if side == 1.0 { Vec2::ZERO } else { -(-start).rem_euclid(Vec2::splat(side)) };
        Self { corner, side, count: ((projection.size.as_vec2() - corner) / side).ceil().as_uvec2() }
    }
}

/// `Frame` in `shaders/common.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    clip_from_flat: Mat4,
    clip_from_scene: Mat4,
    toward_eye: Vec3,
    rank_depth: f32,
    angles: Vec2,
    pixel_size: Vec2,
    ambient: Vec3,
    night: f32,
    sky: Vec3,
    exposure: f32,
    lift: Vec3,
    seconds: f32,
    gamma: Vec3,
    scale: f32,
    gain: Vec3,
    look: u32,
    origin: Vec2,
    samples_corner: Vec2,
    samples: UVec2,
    sample_side: f32,
    debug_view: u32,
    wind_sizes: Vec3,
    haze: f32,
    wind_rates: Vec3,
    wipe: f32,
    wind_phases: Vec3,
    rays: u32,
    wind_heading: Vec2,
    vignette: [f32; 2],
    piece_corner: Vec2,
    picture_size: Vec2,
    aberration: f32,
    bloom: f32,
    bloom_threshold: f32,
    bloom_from: u32,
    saturation: f32,
    lut_strength: f32,
    grain: f32,
    shoulder: f32,
    toward_sun: Vec3,
    sun_spread: f32,
    sunlight: Vec3,
    bounce: f32,
    skylight: Vec3,
    occlusion: f32,
    bands: f32,
    dither: f32,
    only_through_glass: u32,
    eye_distance: f32,
    lamp_bins: Grid,
    sun_bins: Grid,
    caster_bins: Grid,
    wall_bins: Grid,
    probes: Grid,
    climate: Climate,
}

impl Frame {
    pub fn of(scene: &Scene) -> Self {
        let Scene { projection, environment, lights, lighting, daylight, settings, .. } = scene;
        let samples = Samples::of(scene);
        let orbit = projection.camera.orbit.unwrap_or(Orbit::CLASSIC);
        let (right, up) = orbit.card([1.0; 2]);
        let slant = orbit.pitch.to_radians().tan().abs();
        let (piece_corner, picture_size) = projection.place_in_picture();
        Self {
            clip_from_flat: projection.flat_matrix(),
            clip_from_scene: projection.matrix(),
            toward_eye: right.cross(up),
            rank_depth: RANK_DEPTH * slant.max(slant.recip()).min(STEEPEST_SLANT) / projection.scale(),
            angles: Vec2::new(orbit.yaw.to_radians(), orbit.pitch.to_radians()),
            pixel_size: 2.0 / projection.size.as_vec2(),
            ambient: environment.ambient,
            night: environment.night,
            sky: environment.sky,
            exposure: if scene.look == Look::Lit { daylight.exposure } else { settings.exposure.exp2() },
            lift: environment.lift,
            seconds: scene.seconds.rem_euclid(SECONDS_WRAP) as f32,
            gamma: environment.gamma,
            scale: projection.scale(),
            gain: environment.gain,
            look: match scene.look {
                Look::Art => 0,
                Look::Classic => 1,
                Look::Lit => 2,
            },
            origin: projection.origin.to_vec2(),
            samples_corner: samples.corner,
            samples: samples.count,
            sample_side: samples.side,
            debug_view: scene.debug.map_or(0, |view| view as u32),
            wind_sizes: environment.waves.sizes,
            haze: environment.haze,
            wind_rates: environment.waves.rates,
            wipe: scene.wipe,
            wind_phases: environment.waves.phases,

            wind_heading: environment.waves.heading,
            vignette: settings.vignette,
            piece_corner,
            picture_size,
            aberration: settings.aberration,
            bloom: settings.bloom,
            bloom_threshold: settings.threshold,
            bloom_from: settings.bloom_from as u32,
            saturation: settings.saturation,
            lut_strength: settings.lut_strength,
            grain: settings.grain,
            shoulder: settings.shoulder.min(1.0),
            toward_sun: daylight.toward,
            sun_spread: daylight.spread,
            sunlight: daylight.direct,
            bounce: lighting.bounce,
            skylight: daylight.sky,
            occlusion: lighting.occlusion,
            bands: lighting.bands as f32,
            dither: lighting.dither,
            rays: if scene.quality == Quality::Draft { 1 } else { SOFT_RAYS },
            only_through_glass: daylight.only_through_glass.into(),
            eye_distance: projection
                .camera
                .orbit
                .map_or(0.0, |orbit| if orbit.perspective { projection.distance() } else { 1e9 }),
            climate: scene.climate,
            lamp_bins: lights.lamp_bins,
            sun_bins: lights.sun_bins,
            caster_bins: lights.caster_bins,
            wall_bins: lights.wall_bins,
            probes: lights.probes,
        }
    }
}
