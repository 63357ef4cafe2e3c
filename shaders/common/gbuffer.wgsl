// The albedo and the G-buffer, and all packing of the G-buffer's bits.
//
// A position holds a scene point in `xyz`, and in `w` the quad's normal below its stance, as a whole number.
// A detail is two words. The first holds the art's normal, below the pixel's offset from its quad's pivot. The second
// holds the glow, the material and the snow flag, from the low bits up.

#import common/textures
#import generated/constants

// A pixel's stance: ground or a roof, an upright face, or a billboard that turns.
const LIES = 0u;
const STANDS = 1u;
const IS_BILLBOARD = 2u;

// A normal has three channels of 7 bits, centred on `NORMAL_ZERO`. Its code is never 0, which means no surface.
const NORMAL_CHANNEL_BITS = 7u;
const NORMAL_BITS = 3u * NORMAL_CHANNEL_BITS;
const NORMAL_ZERO = 64.0;
// The offset from the pivot counts half pixels, centred on this value.
const OFFSET_ZERO = 1024.0;
// A glow has three channels of 9 bits. White is `GLOW_STEPS`, so a glow can be twice as bright as white.
const GLOW_CHANNEL_BITS = 9u;
const GLOW_CHANNEL_MAX = (1u << GLOW_CHANNEL_BITS) - 1u;
const GLOW_STEPS = 255.0;
const MATERIAL_SHIFT = 3u * GLOW_CHANNEL_BITS;
const HOLDS_SNOW = 1u << 31u;

@bind var albedo: Bytes;
@bind var positions: Floats;
@bind var details: Shorts;

fn pack_normal(normal: vec3f) -> u32 {
    let steps = vec3u(vec3i(round(normal * (NORMAL_ZERO - 1.0)) + NORMAL_ZERO));
    return steps.x | (steps.y << NORMAL_CHANNEL_BITS) | (steps.z << (2u * NORMAL_CHANNEL_BITS));
}

fn unpack_normal(code: u32) -> vec3f {
    let steps = (vec3u(code) >> (vec3u(0u, 1u, 2u) * NORMAL_CHANNEL_BITS)) & vec3u((1u << NORMAL_CHANNEL_BITS) - 1u);
    return normalize(vec3f(vec3i(steps)) - NORMAL_ZERO);
}

fn pack_position(point: vec3f, normal: vec3f, stance: u32) -> vec4f {
    return vec4f(point, f32(i32(pack_normal(normal) | (stance << NORMAL_BITS))));
}

// Whether a pixel shows any surface, as opposed to the sky.
fn has_surface(position: vec4f) -> bool {
    return position.w != 0.0;
}

fn surface_normal(position: vec4f) -> vec3f {
    return unpack_normal(u32(position.w));
}

fn stance_of(position: vec4f) -> u32 {
    return u32(position.w) >> NORMAL_BITS;
}

// `offset` is how many pixels east of its quad's pivot the pixel is. `glow` is from `quantize_glow`.
fn pack_detail(relief: vec3f, offset: f32, glow: vec3u, material: u32, holds_snow: bool) -> vec2u {
    let offset_code = u32(i32(clamp(round(2.0 * offset) + OFFSET_ZERO, 0.0, 2.0 * OFFSET_ZERO - 1.0)));
    let glow_code = glow.r | (glow.g << GLOW_CHANNEL_BITS) | (glow.b << (2u * GLOW_CHANNEL_BITS));
    return vec2u(
        pack_normal(relief) | (offset_code << NORMAL_BITS),
        glow_code | (material << MATERIAL_SHIFT) | select(0u, HOLDS_SNOW, holds_snow),
    );
}

fn quantize_glow(glow: vec3f) -> vec3u {
    return vec3u(vec3i(min(glow * GLOW_STEPS + 0.5, vec3f(f32(GLOW_CHANNEL_MAX)))));
}

// A detail as a texel of the details target, which stores the low halves of the words and then the high halves.
fn split_detail(detail: vec2u) -> vec4u {
    return vec4u(detail & vec2u(0xffffu), detail >> vec2u(16u));
}

fn detail_at(pixel: vec2i) -> vec2u {
    let halves = shorts_in(details, pixel);
    return halves.xy | (halves.zw << vec2u(16u));
}

// The normal that the art gives a pixel.
fn relief_of(detail: vec2u) -> vec3f {
    return unpack_normal(detail.x);
}

fn pivot_offset_of(detail: vec2u) -> f32 {
    return (f32(detail.x >> NORMAL_BITS) - OFFSET_ZERO) / 2.0;
}

// The glow, gamma-encoded.
fn glow_of(detail: vec2u) -> vec3f {
    return vec3f((vec3u(detail.y) >> (vec3u(0u, 1u, 2u) * GLOW_CHANNEL_BITS)) & vec3u(GLOW_CHANNEL_MAX)) / GLOW_STEPS;
}

fn material_of(detail: vec2u) -> u32 {
    return (detail.y >> MATERIAL_SHIFT) & MATERIAL_MASK;
}

// Whether snow settles on a pixel whichever way it faces.
fn holds_snow(detail: vec2u) -> bool {
    return (detail.y & HOLDS_SNOW) != 0u;
}

fn is_water(material: u32) -> bool {
    return material == MATERIAL_WATER || material == MATERIAL_DEEP_WATER;
}
