// The noise and the field that air and materials are made from. Put before the shaders that use them.

// `Material` in src/model/tileset.rs, and `CHARACTER` in src/world/quad.rs.
const WATER = 1u;
const DEEP_WATER = 2u;
const GLAZING = 3u;
const GRASS = 4u;
const FOLIAGE = 5u;
const FIRE = 6u;
const CHARACTER = 7u;
// In a px's second detail, its material is above its glow, and this is above that: snow would settle on it.
const MATERIAL_SHIFT = 27u;
const HOLDS_SNOW = 1u << 30u;

// src/render/noise.rs, and src/world/field.rs.
@group(1) @binding(0) var noise: texture_2d<f32>;
@group(1) @binding(1) var field: texture_2d<f32>;
@group(1) @binding(2) var repeating: sampler;

// Every entry calls this first, so that all have the same group 1.
fn begin() {
    hoist();
    _ = textureSampleLevel(noise, repeating, vec2f(0.0), 0.0) + textureLoad(field, vec2i(0), 0);
}

fn material_of(detail: u32) -> u32 {
    return (detail >> MATERIAL_SHIFT) & 7u;
}

fn is_water(material: u32) -> bool {
    return material == WATER || material == DEEP_WATER;
}

fn glow_of(detail: u32) -> vec3f {
    return vec3f((vec3u(detail) >> vec3u(0u, 9u, 18u)) & vec3u(511u)) / GLOW_STEPS;
}

fn noise_at(place: vec2f) -> vec4f {
    return textureSampleLevel(noise, repeating, place, 0.0);
}

fn drifting(drift: Drift, point: vec2f) -> vec4f {
    return noise_at(point * drift.scale + drift.shift);
}

// From 0 to 1, with no likeness to its neighbours.
fn speck(cell: vec2f) -> f32 {
    return textureLoad(noise, vec2i(floor(cell)) & vec2i(255), 0).a;
}

struct Cell {
    // In px.
    water: f32,
    // From cleared at -1 to covered at 1.
    snow: f32,
    fog: f32,
    fog_level: f32,
}

// A blend of the cells round a point.
fn cell_at(point: vec2f) -> Cell {
    let size = frame.climate.field_size;
    let place = clamp((point - frame.climate.field_corner) / frame.climate.cell, vec2f(0.5), max(size - 0.5, vec2f(0.5)));
    let texel = select(vec4f(0.0, 128.0, 0.0, 64.0), 255.0 * textureSampleLevel(field, repeating, place / vec2f(textureDimensions(field)), 0.0), size.x > 0.0);
    let depths = frame.climate.depths;
    let water = mix(depths.x * saturate(texel.r / 128.0), depths.y, saturate((texel.r - 128.0) / 127.0));
    return Cell(water, round(texel.g - 128.0) / 100.0, texel.b / 255.0, 2.0 * (texel.a - 64.0));
}

// The way from a point to the eye. The flat view shows a px of height and a px of depth alike.
fn toward_eye(point: vec3f) -> vec3f {
    return normalize(select(vec3f(0.0, 1.0, 1.0), frame.toward_eye * frame.eye_distance - point, frame.eye_distance > 0.0));
}

// How thick the cloud over a point is, from 0 to 1, and how far inside it that is.
fn cloud_over(point: vec2f) -> vec2f {
    let inside = 1.2 * frame.climate.clouds - drifting(frame.climate.cloud_drift, point).g;
    return vec2f(smoothstep(0.0, 0.2, inside), inside);
}

// What clouds leave of the sun at a point.
fn past_clouds(point: vec3f) -> vec3f {
    let under = point.xz + frame.toward_sun.xz / frame.toward_sun.y * (frame.climate.altitude - point.y);
    return mix(vec3f(1.0), frame.climate.cloud_shade, cloud_over(under).x);
}

// How far a gust has taken hold of a point, from 0 to 1. Gusts travel downwind.
fn gust_at(point: vec2f) -> f32 {
    return smoothstep(0.3, 0.95, drifting(frame.climate.gust_drift, point).b);
}

// How much fog a ray would cross that went straight up from a point, before its banks and gaps.
fn fog_above(point: vec3f) -> f32 {
    let cell = cell_at(point.xz);
    let shares = exp(min((vec2f(frame.climate.fog_level, cell.fog_level) - point.y) / frame.climate.fog_height, vec2f(0.8)));
    return dot(vec2f(frame.climate.fog, frame.climate.zone_fog * cell.fog), shares);
}

// The air between a surface and the eye.
struct Air {
    // The share of the sun that reaches it, and the light that lamps scatter from it.
    sunlit: vec3f,
    glow: vec3f,
    // The surface's height, and its distance toward the eye.
    guide: vec2f,
}

fn guide_of(point: vec3f) -> vec2f {
    return vec2f(point.y, dot(point, toward_eye(vec3f(0.0))));
}

fn pack_air(air: Air) -> vec4u {
    return vec4u(pack2x16float(air.sunlit.rg), pack2x16float(vec2f(air.sunlit.b, air.glow.r)), pack2x16float(air.glow.gb), pack2x16float(air.guide));
}

fn unpack_air(words: vec4u) -> Air {
    let second = unpack2x16float(words.y);
    return Air(vec3f(unpack2x16float(words.x), second.x), vec3f(second.y, unpack2x16float(words.z)), unpack2x16float(words.w));
}
