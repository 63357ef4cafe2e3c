// From the albedo and the light to the scene target: gamma-encoded, and it may be brighter than white.

override IS_CLASSIC: bool;
override IS_DEBUG: bool;
// Whether several px have one sample of light.
override SHARES_SAMPLES: bool;

// The share of lamplight that comes back in its own colour. Without it, fire on grass would be green.
const LAMP_SHEEN = 0.4;

@group(0) @binding(1) var albedo: texture_2d<f32>;
@group(0) @binding(2) var positions: texture_2d<f32>;
@group(0) @binding(3) var details: texture_2d<u32>;
@group(0) @binding(4) var light: texture_2d<f32>;
@group(0) @binding(5) var<storage> lists: array<u32>;
@group(0) @binding(6) var scene: texture_storage_2d<rgba16float, write>;

// The light of the sample that is on a px's own texel. Art that is off the grid, such as a walker's, may
// have it in a neighbour.
fn light_at(pixel: vec2i, position: vec4f) -> vec4f {
    let place = (vec2f(pixel) + 0.5 - frame.samples_corner) / frame.sample_side;
    var best = vec2i(place);
    if SHARES_SAMPLES {
        let toward = select(vec2i(-1), vec2i(1), fract(place) >= vec2f(0.5));
        var least = 1e30;
        for (var corner = 0; corner < 4; corner++) {
            let other = clamp(vec2i(place) + toward * vec2i(corner & 1, corner >> 1u), vec2i(0), vec2i(frame.samples) - 1);
            let apart = textureLoad(positions, pixel_of_sample(other), 0) - position;
            let distance = dot(apart.xyz, apart.xyz) + select(16.0, 0.0, apart.w == 0.0);
            best = select(best, other, distance < least);
            least = min(least, distance);
            if least == 0.0 {
                break;
            }
        }
    }
    return textureLoad(light, best, 0);
}

// Black for none, then through blue, green and red to white at 16 and more.
fn heat(count: f32) -> vec3f {
    let level = log2(1.0 + count);
    return saturate(vec3f(level - 2.0, 1.0 - abs(level - 2.0), 1.0 - abs(level - 1.0))) + saturate(level - 3.0);
}

fn shaded(pixel: vec2i) -> vec3f {
    let art = textureLoad(albedo, pixel, 0);
    if IS_CLASSIC && !IS_DEBUG {
        return art.rgb * frame.ambient * pow(frame.exposure, 1.0 / 2.2) + frame.sky * (1.0 - art.a);
    }
    let position = textureLoad(positions, pixel, 0);
    let detail = textureLoad(details, pixel, 0).xy;
    let sample = light_at(pixel, position);
    let falling = sample.rgb;
    // A glow is never darker than it was painted, whatever the exposure.
    let glow = vec3f((vec3u(detail.y) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / GLOW_STEPS;
    switch select(0u, frame.debug_view, IS_DEBUG) {
        case DEBUG_HEIGHT: { return vec3f(position.y / 255.0); }
        case DEBUG_NORMAL: { return select(unpack_normal(detail.x) * 0.5 + 0.5, vec3f(0.0), position.w == 0.0); }
        case DEBUG_LIGHT, DEBUG_BOUNCE: { return to_gamma(falling * frame.exposure) * f32(position.w != 0.0); }
        case DEBUG_SHADOW: { return falling * f32(position.w != 0.0); }
        case DEBUG_LIGHTS: {
            let grid = frame.lamp_bins;
            let bin = vec2u(vec2i(floor((position.xz - grid.corner) / grid.side)));
            let place = grid.start + bin.y * grid.count.x + bin.x;
            return 0.15 * luma(art.rgb) + heat(select(0.0, f32(lists[place + 1u] - lists[place]), all(bin < grid.count) && position.w != 0.0));
        }
        case DEBUG_LIGHT_MAP: {
            return to_gamma(falling * frame.exposure) / 2.0;
        }
        case DEBUG_GLOW: {
            return glow;
        }
        default: {}
    }
    let color = to_linear(art.rgb / max(art.a, 1e-4));
    let lit = to_gamma(mix(color, vec3f(luma(color)), LAMP_SHEEN * sample.a) * falling * frame.exposure);
    return mix(frame.sky, max(lit, glow), art.a);
}

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(scene)) {
        textureStore(scene, id.xy, vec4f(shaded(vec2i(id.xy)), 1.0));
    }
}
