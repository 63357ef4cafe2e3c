// Put before every other shader.

// `Grid` in src/world/lighting/bins.rs.
struct Grid {
    corner: vec2f,
    count: vec2u,
    side: f32,
    @size(12) start: u32,
}

// `Drift` and `Climate` in src/world/climate.rs.
struct Drift {
    shift: vec2f,
    @size(8) scale: f32,
}

struct Climate {
    fog_drift: Drift,
    cloud_drift: Drift,
    gust_drift: Drift,
    fog_color: vec3f,
    fog: f32,
    fog_level: f32,
    fog_height: f32,
    patches: f32,
    lamp_glow: f32,
    zone_fog: f32,
    shafts: f32,
    @size(8) shaft_height: f32,
    cloud_shade: vec3f,
    clouds: f32,
    altitude: f32,
    haze: f32,
    horizon: f32,
    horizon_distance: f32,
    sun: vec4f,
    moon: vec4f,
    sun_color: vec3f,
    wind: f32,
    absorption: vec3f,
    reflection: f32,
    depths: vec2f,
    clarity: f32,
    ripples: f32,
    wet: f32,
    rain: f32,
    darkening: f32,
    puddles: f32,
    snow_color: vec3f,
    snow: f32,
    season: vec3f,
    snow_depth: f32,
    sway: f32,
    parting: f32,
    range: f32,
    flicker: f32,
    field_corner: vec2f,
    cell: vec2f,
    field_size: vec2f,
    walker_count: u32,
    flame_count: u32,
    walkers: array<vec4f, 16>,
    flames: array<vec4f, 16>,
}

// `Frame` in src/render/frame.rs. Scene points are relative to `origin`.
struct Frame {
    clip_from_flat: mat4x4f,
    // In the flat view, the same matrix.
    clip_from_scene: mat4x4f,
    toward_eye: vec3f,
    // How much nearer the eye each layer is than the one below it.
    rank_depth: f32,
    // The camera's yaw and pitch, in radians.
    angles: vec2f,
    // An output px in clip space.
    pixel_size: vec2f,
    ambient: vec3f,
    night: f32,
    sky: vec3f,
    exposure: f32,
    lift: vec3f,
    seconds: f32,
    gamma: vec3f,
    // Output px for each world px.
    scale: f32,
    gain: vec3f,
    look: u32,
    origin: vec2f,
    // `Samples` in src/render/frame.rs.
    samples_corner: vec2f,
    samples: vec2u,
    sample_side: f32,
    debug_view: u32,
    // `Waves` in src/world/wind.rs.
    wind_sizes: vec3f,
    haze: f32,
    wind_rates: vec3f,
    wipe: f32,
    wind_phases: vec3f,
    // How many make a soft shadow.
    rays: u32,
    wind_heading: vec2f,
    vignette: vec2f,
    // Where this piece is in the whole picture, in px.
    piece_corner: vec2f,
    picture_size: vec2f,
    aberration: f32,
    bloom: f32,
    bloom_threshold: f32,
    bloom_from: u32,
    saturation: f32,
    lut_strength: f32,
    grain: f32,
    shoulder: f32,
    // `Daylight` in src/world/lighting/daylight.rs.
    toward_sun: vec3f,
    sun_spread: f32,
    sunlight: vec3f,
    bounce: f32,
    skylight: vec3f,
    occlusion: f32,
    bands: f32,
    dither: f32,
    only_through_glass: u32,
    // From the focus, in px. The flat view has 0.
    eye_distance: f32,
    // `Lights` in src/world/lighting/mod.rs.
    lamp_bins: Grid,
    sun_bins: Grid,
    caster_bins: Grid,
    wall_bins: Grid,
    probes: Grid,
    climate: Climate,
}

// `Lamp` in src/world/lighting/lamps.rs.
struct Lamp {
    ground: vec3f,
    radius: f32,
    color: vec3f,
    height: f32,
    light: vec3f,
    strength: f32,
    aim: vec3f,
    half_cone: f32,
    pane: vec2f,
    spread: f32,
    shape: u32,
    table: u32,
    sectors: u32,
    flare: f32,
}

// `WORKGROUP` in src/render/pipeline.rs.
const WORKGROUP = vec2u(8u, 8u);

const TAU = 6.2831853;
const UP = vec3f(0.0, 1.0, 0.0);

// `DebugView` in src/world/scene.rs.
const DEBUG_HEIGHT = 1u;
const DEBUG_NORMAL = 2u;
const DEBUG_LIGHT = 3u;
const DEBUG_SHADOW = 4u;
const DEBUG_BOUNCE = 5u;
const DEBUG_LIGHTS = 6u;
const DEBUG_LIGHT_MAP = 7u;
const DEBUG_GLOW = 8u;

// A px's stance: ground or a roof, an upright face, or a card that turns.
const LIES = 0u;
const STANDS = 1u;
const IS_CARD = 2u;

// A glow is kept in 9 bits a channel, with white at this many.
const GLOW_STEPS = 255.0;

const LOOK_ART = 0u;
const LOOK_CLASSIC = 1u;
const LOOK_LIT = 2u;

// `BloomSource` in src/model/post.rs.
const BLOOM_FROM_COLOUR = 0u;

// Rift draws no texel that is clearer than this.
const CLASSIC_ALPHA_CUT = 0.1;

// src/render/table.rs lays out tables of single words, and of records of some texels.
fn word_at(table: Words, index: u32) -> u32 {
    return word_in(table, vec2i(vec2u(index & 4095u, index >> 12u)));
}

fn record_at(index: u32, texels: u32) -> vec2u {
    return vec2u((index & 511u) * texels, index >> 9u);
}

fn words_at(table: Records, record: vec2u, texel: u32) -> vec4u {
    return words_in(table, vec2i(record + vec2u(texel, 0u)));
}

fn floats_at(table: Records, record: vec2u, texel: u32) -> vec4f {
    return bitcast<vec4f>(words_at(table, record, texel));
}

fn slot_at(table: Records, picture: u32) -> vec4u {
    return words_at(table, record_at(picture, 1u), 0u);
}

// The compiler drops the reads of what is not used.
fn lamp_at(table: Records, index: u32) -> Lamp {
    let at = record_at(index, 6u);
    let a = floats_at(table, at, 0u);
    let b = floats_at(table, at, 1u);
    let c = floats_at(table, at, 2u);
    let d = floats_at(table, at, 3u);
    let e = words_at(table, at, 4u);
    let f = words_at(table, at, 5u);
    return Lamp(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w, bitcast<vec2f>(e.xy), bitcast<f32>(e.z), e.w, f.x, f.y, bitcast<f32>(f.z));
}

// The two words of a px of the details target.
fn detail_at(details: Shorts, pixel: vec2i) -> vec2u {
    let halves = shorts_in(details, pixel);
    return halves.xy | halves.zw << vec2u(16u);
}

fn to_linear(color: vec3f) -> vec3f {
    let safe = max(color, vec3f(0.0));
    return select(pow((safe + 0.055) / 1.055, vec3f(2.4)), safe / 12.92, safe <= vec3f(0.04045));
}

fn to_gamma(color: vec3f) -> vec3f {
    let safe = max(color, vec3f(0.0));
    return select(1.055 * pow(safe, vec3f(1.0 / 2.4)) - 0.055, safe * 12.92, safe <= vec3f(0.0031308));
}

fn luma(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// The sample that a thread works on. Eight threads in a row take a block of four by two, whose rays are more alike.
fn sample_of_thread(id: vec3u) -> vec2u {
    return vec2u((id.x & ~4u) | (id.y & 1u) << 2u, (id.y & ~1u) | (id.x >> 2u & 1u));
}

// The px that a sample is taken at.
fn pixel_of_sample(place: vec2i) -> vec2i {
    let pixel = vec2i(floor(frame.samples_corner + (vec2f(place) + 0.5) * frame.sample_side));
    return clamp(pixel, vec2i(0), vec2i(round(2.0 / frame.pixel_size)) - 1);
}

fn sample_of_pixel(pixel: vec2i) -> vec2i {
    return vec2i((vec2f(pixel) + 0.5 - frame.samples_corner) / frame.sample_side);
}

// A corner of the unit square, for a triangle strip.
fn strip_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u));
}

fn flat_to_clip(point: vec2f) -> vec4f {
    return frame.clip_from_flat * vec4f(point.x, 0.0, point.y, 1.0);
}

fn scene_to_clip(point: vec3f) -> vec4f {
    return frame.clip_from_scene * vec4f(point, 1.0);
}

// A picture's top left in its atlas page, and its size. `Slot` in src/render/atlas.rs.
fn unpack_slot(slot: vec4u) -> vec4i {
    return vec4i(vec4u(slot.x, slot.x >> 16u, slot.y, slot.y >> 16u) & vec4u(0xffffu));
}

// A normal in 21 bits. It is never 0, which means no surface.
fn pack_normal(normal: vec3f) -> u32 {
    let steps = vec3u(vec3i(round(normal * 63.0) + 64.0));
    return steps.x | (steps.y << 7u) | (steps.z << 14u);
}

fn unpack_normal(code: u32) -> vec3f {
    return normalize(vec3f(vec3i((vec3u(code) >> vec3u(0u, 7u, 14u)) & vec3u(127u))) - 64.0);
}
