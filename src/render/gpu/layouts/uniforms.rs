//! The uniform buffers. Shaders see the frame's as `frame`, through `shaders/common/frame.wgsl`.

use glam::{IVec2, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::constants::DEBUG_NONE;
use super::declare::gpu_struct;
use crate::model::atmosphere::Look;
use crate::world::atmosphere::weather_params::{Drift, MAX_FLAMES, MAX_WALKERS, WeatherParams};
use crate::world::lighting::bins::BinGrid;
use crate::world::scene::{Quality, Scene};
use crate::world::view::camera::Orbit;
use crate::world::view::projection::Projection;

/// The rays that make a soft shadow.
const SOFT_SHADOW_RAYS: u32 = 4;
/// Time wraps after this many seconds, so that a 32-bit float still resolves a millisecond.
const SECONDS_WRAP: f64 = 8192.0;
/// Each layer is this many output pixels nearer the eye than the one below. That is a few times the error in a plane's
/// depth that comes from snapping its corners to 1/256 px.
const RANK_DEPTH: f32 = 0.012;
/// The depth error grows with a plane's slant. This is the steepest slant that is allowed for.
const MAX_SLANT: f32 = 6.0;
/// The distance that stands for an orthographic camera's eye, in pixels.
const ORTHOGRAPHIC_EYE_DISTANCE: f32 = 1e9;

gpu_struct! {
    /// The settings of one frame. Scene points are relative to `origin`.
    FrameUniforms as Frame in Buffer from(scene: Scene) {
        clip_from_flat: Mat4 = scene.projection.flat_matrix(),
        /// In the flat view, this equals `clip_from_flat`.
        clip_from_scene: Mat4 = scene.projection.matrix(),
        toward_eye: Vec3 = orbit(scene).toward_eye().normalize(),
        /// How much nearer the eye each layer is than the one below it, in world pixels.
        rank_depth: f32 = RANK_DEPTH * slant(orbit(scene)) / scene.projection.scale(),
        /// The camera's yaw and pitch, in radians.
        angles: Vec2 = Vec2::new(orbit(scene).yaw.to_radians(), orbit(scene).pitch.to_radians()),
        /// The size of an output pixel in clip space.
        pixel_size: Vec2 = 2.0 / scene.projection.size.as_vec2(),
        ambient: Vec3 = scene.environment.ambient,
        night: f32 = scene.environment.night,
        sky: Vec3 = scene.environment.sky,
        exposure: f32 = exposure(scene),
        lift: Vec3 = scene.environment.lift,
        seconds: f32 = scene.seconds.rem_euclid(SECONDS_WRAP) as f32,
        gamma: Vec3 = scene.environment.gamma,
        /// Output pixels for each world pixel.
        scale: f32 = scene.projection.scale(),
        gain: Vec3 = scene.environment.gain,
        look: u32 = scene.look as u32,
        origin: Vec2 = scene.projection.origin.to_vec2(),
        samples_corner: Vec2 = scene.samples.corner,
        samples: UVec2 = scene.samples.count,
        sample_side: f32 = scene.samples.side,
        debug_view: u32 = scene.debug.map_or(DEBUG_NONE, |view| view as u32),
        wind_sizes: Vec3 = scene.environment.waves.sizes,
        haze: f32 = scene.environment.haze,
        wind_rates: Vec3 = scene.environment.waves.rates,
        wipe: f32,
        wind_phases: Vec3 = scene.environment.waves.phases,
        /// The rays for each shadow.
        rays: u32 = if scene.quality == Quality::Draft { 1 } else { SOFT_SHADOW_RAYS },
        wind_heading: Vec2 = scene.environment.waves.heading,
        vignette: Vec2 = scene.settings.vignette.into(),
        /// Where this frame lies in the whole picture, in pixels, when a large picture is drawn in pieces.
        piece_corner: Vec2 = scene.projection.place_in_picture().0,
        picture_size: Vec2 = scene.projection.place_in_picture().1,
        aberration: f32 = scene.settings.aberration,
        bloom: f32 = scene.settings.bloom,
        bloom_threshold: f32 = scene.settings.threshold,
        bloom_from: u32 = scene.settings.bloom_from as u32,
        saturation: f32 = scene.settings.saturation,
        lut_strength: f32 = scene.settings.lut_strength,
        grain: f32 = scene.settings.grain,
        shoulder: f32 = scene.settings.shoulder.min(1.0),
        toward_sun: Vec3 = scene.daylight.toward,
        sun_spread: f32 = scene.daylight.spread,
        sunlight: Vec3 = scene.daylight.direct,
        bounce: f32 = scene.lighting.bounce,
        skylight: Vec3 = scene.daylight.sky,
        occlusion: f32 = scene.lighting.occlusion,
        bands: f32 = scene.lighting.bands as f32,
        dither: f32 = scene.lighting.dither,
        only_through_glass: u32 = scene.daylight.only_through_glass.into(),
        /// The distance from the focus to the eye, in pixels. It is 0 in the flat view.
        eye_distance: f32 = eye_distance(&scene.projection),
        cut_target: Vec3 = scene.projection.relative(scene.cutaway.target),
        cut_radius: f32 = scene.cutaway.radius,
        cut_sides: Vec2 = scene.cutaway.sides,
        /// The greatest radii of the depth of field's blur and of the tilt-shift's, in pixels.
        blur_radii: Vec2 = scene.blur_radii(),
        focus_height: f32,
        focus_distance: f32 = scene.settings.focus.distance,
        focus_range: f32 = scene.settings.focus.range,
        focus_band: f32 = scene.settings.focus.band.min(0.99),
        blades: f32 = scene.settings.focus.blades as f32,
        highlights: f32 = scene.settings.focus.highlights,
        halo: f32 = scene.settings.halo,
        /// The picture's height at the focus, in world pixels.
        visible_height: f32 = scene.projection.visible_height(),
        /// The map's north-west corner and its south-east one.
        map_area: Vec4 = (scene.map_area.min - scene.projection.origin, scene.map_area.max - scene.projection.origin).into(),
        water_color: Vec3 = scene.landscape.water_color,
        edge: u32 = scene.edge as u32,
        canopy_color: Vec3 = scene.landscape.canopy_color,
        edge_fade: f32,
        /// The corners of the area whose roof is lifting, and in `roof_lift` how far it has gone.
        roof_area: Vec4 = (scene.roof.area.min - scene.projection.origin, scene.roof.area.max - scene.projection.origin).into(),
        roof_lift: f32 = scene.roof.amount,
        rim: f32 = scene.lighting.rim,
        mood_count: u32 = scene.lights.moods.len() as u32,
        /// Where the outlines and the list of beams start in `lists`. `beams` is the range of that list from there.
        extra_start: u32 = scene.lights.extra_start,
        beams: UVec2 = scene.lights.beams.into(),
        tile_size: Vec2,
        /// The pixels that models and volumes are drawn with: where the first starts, how many there are, and their side.
        art_corner: Vec2 = scene.art_grid().corner,
        art_count: Vec2 = scene.art_grid().count.as_vec2(),
        art_side: f32 = scene.art_grid().side,
        seam_width: f32 = scene.faces.seam_width,
        mosaic: f32 = scene.faces.mosaic,
        leading: f32 = scene.faces.leading,
        seam_glow: Vec3 = scene.faces.seam_color.to_vec3() * scene.faces.seams,
        /// An index that a shader compiler cannot know.
        zero: u32 = 0,
        /// Where the camera looks, on the ground.
        centre: Vec2 = scene.projection.centre - scene.projection.origin,
        /// The index of the first occluder that is a walker.
        first_walker: u32 = scene.lights.occluders.first_walker(),
        padding: u32 = 0,
        /// The light cache fills this in.
        cache: GpuLightCache = GpuLightCache::default(),
        lamp_bins: GpuBinGrid = (&scene.lights.lamp_bins).into(),
        sun_bins: GpuBinGrid = (&scene.lights.sun_bins).into(),
        occluder_bins: GpuBinGrid = (&scene.lights.occluder_bins).into(),
        walker_sun_bins: GpuBinGrid = (&scene.lights.walker_sun_bins).into(),
        walker_bins: GpuBinGrid = (&scene.lights.walker_bins).into(),
        wall_bins: GpuBinGrid = (&scene.lights.wall_bins).into(),
        probes: GpuBinGrid = (&scene.lights.probes).into(),
        weather: WeatherUniforms = (&scene.weather).into(),
    }
}

fn orbit(scene: &Scene) -> Orbit {
    scene.projection.camera.orbit.unwrap_or(Orbit::CLASSIC)
}

/// How steeply the ground or an upright plane slants away from the eye, whichever slants more.
fn slant(orbit: Orbit) -> f32 {
    let slant = orbit.pitch.to_radians().tan().abs();
    slant.max(slant.recip()).min(MAX_SLANT)
}

fn exposure(scene: &Scene) -> f32 {
    if scene.look == Look::Lit { scene.daylight.exposure } else { scene.settings.exposure.exp2() }
}

fn eye_distance(projection: &Projection) -> f32 {
    match projection.camera.orbit {
        None => 0.0,
        Some(orbit) if orbit.perspective => projection.distance() * orbit.toward_eye().length(),
        Some(_) => ORTHOGRAPHIC_EYE_DISTANCE,
    }
}

gpu_struct! {
    /// A [`BinGrid`].
    GpuBinGrid as BinGrid in Buffer from(grid: BinGrid) {
        corner: Vec2,
        count: UVec2,
        side: f32,
        start: u32,
        padding: UVec2 = UVec2::ZERO,
    }
}

gpu_struct! {
    /// How the light cache's entries are found in one frame.
    GpuLightCache as LightCache in Buffer {
        samples: CacheTable,
        probes: CacheTable,
        /// A hash of what every entry depends on.
        seed: u32,
        /// This is 0 while the sun's shadows move, and is new each time that they have stopped.
        sun_id: u32,
        /// This changes whenever any occluder does, other than a walker.
        occluder_id: u32,
        padding: u32,
    }
}

gpu_struct! {
    /// One table of the light cache. It has no size in a frame that does not use it.
    CacheTable as CacheTable in Buffer {
        size: UVec2,
        /// What turns a place in this frame into one that stays with the world.
        shift: IVec2,
    }
}

gpu_struct! {
    /// A [`Drift`].
    GpuDrift as Drift in Buffer from(drift: Drift) {
        shift: Vec2,
        scale: f32,
        padding: u32 = 0,
    }
}

gpu_struct! {
    /// The frame's [`WeatherParams`].
    WeatherUniforms as Weather in Buffer from(weather: WeatherParams) {
        fog_drift: GpuDrift = (&weather.fog_drift).into(),
        cloud_drift: GpuDrift = (&weather.cloud_drift).into(),
        gust_drift: GpuDrift = (&weather.gust_drift).into(),
        fog_color: Vec3,
        fog: f32,
        fog_level: f32,
        fog_height: f32,
        patches: f32,
        lamp_glow: f32,
        zone_fog: f32,
        shafts: f32,
        shaft_height: f32,
        bank: f32,
        cloud_shade: Vec3,
        clouds: f32,
        altitude: f32,
        haze: f32,
        horizon: f32,
        horizon_distance: f32,
        sun: Vec4,
        moon: Vec4,
        sun_color: Vec3,
        wind: f32,
        absorption: Vec3,
        reflection: f32,
        depths: Vec2,
        clarity: f32,
        ripples: f32,
        wet: f32,
        rain: f32,
        darkening: f32,
        puddles: f32,
        snow_color: Vec3,
        snow: f32,
        season: Vec3,
        snow_depth: f32,
        sway: f32,
        parting: f32,
        range: f32,
        flicker: f32,
        cell_data_corner: Vec2,
        cell: Vec2,
        cell_data_size: Vec2,
        walker_count: u32,
        flame_count: u32,
        walkers: [Vec4; MAX_WALKERS],
        flames: [Vec4; MAX_FLAMES],
    }
}

gpu_struct! {
    /// The part of the small picture that the upscale pass stretches over its target, in texture coordinates.
    UpscaleUniforms as SourceRect in Buffer {
        corner: Vec2,
        size: Vec2,
    }
}
