// Constants, colour conversions and other helpers that need no resource.

const TAU = 6.2831853;
const UP = vec3f(0.0, 1.0, 0.0);
// The classic look discards texels with less alpha than this, as the Rift engine does.
const CLASSIC_ALPHA_CUT = 0.1;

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

// A corner of the unit square, for a triangle strip.
fn strip_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u));
}

// The unit vector at an angle, in radians.
fn heading(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

// The threshold of a 4 by 4 ordered dither, between 0 and 1.
fn bayer(pixel: vec2u) -> f32 {
    let mixed = pixel.x ^ pixel.y;
    return (f32(((mixed & 1u) << 3u) | ((pixel.y & 1u) << 2u) | (mixed & 2u) | ((pixel.y & 2u) >> 1u)) + 0.5) / 16.0;
}
