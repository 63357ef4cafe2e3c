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

// A vector turned by a unit quaternion.
fn rotated(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// Three random numbers from 0 to 1 for three whole numbers, by Jarzynski and Olano's PCG3D hash.
fn hashed(seed: vec3i) -> vec3f {
    var state = bitcast<vec3u>(seed) * 1664525u + 1013904223u;
    for (var turn = 0u; turn < 2u; turn++) {
        state.x += state.y * state.z;
        state.y += state.z * state.x;
        state.z += state.x * state.y;
        state ^= state >> vec3u(16u);
    }
    return vec3f(state & vec3u(0xffffu)) / 65536.0;
}
