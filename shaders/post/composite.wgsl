// Turns the scene target, or in the art look the albedo, into the finished picture. Colour is gamma-encoded.

#import common/frame

// Whether the post effects apply at all. The next constants switch them one by one.
override EFFECTS: bool;
override WAVERS: bool;
override BLOOMS: bool;
override HAS_LUT: bool;
override HAS_GRAIN: bool;
override TONE_MAP: u32;
override FALSE_COLOR: bool;
// Whether the target's format gamma-encodes what is written to it.
override TARGET_IS_SRGB: bool;

// Light that is this far past white has paled halfway to white.
const HALF_PALE = 1.6;

@bind var source: texture_2d<f32>;
@bind var bilinear: sampler;
@bind var bloom: texture_2d<f32>;
@bind var lut: texture_3d<f32>;
// The output, for the compute entry point.
@bind var picture_out: texture_storage_2d<rgba8unorm, write>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(index) * 2.0 - 1.0, 0.0, 1.0);
}

fn blended(picture: texture_2d<f32>, pixel: vec2f) -> vec3f {
    return textureSampleLevel(picture, bilinear, pixel * frame.pixel_size / 2.0, 0.0).rgb;
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its curve.
fn agx(light: vec3f) -> vec3f {
    const INSET = mat3x3f(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const OUTSET = mat3x3f(
        1.196879,
        -0.052897,
        -0.052972,
        -0.098021,
        1.151903,
        -0.098043,
        -0.099030,
        -0.098961,
        1.151074,
    );
    const STOPS = vec2f(-12.47393, 4.026069);
    let x = saturate((log2(max(INSET * light, vec3f(1e-10))) - STOPS.x) / (STOPS.y - STOPS.x));
    return OUTSET * ((((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232);
}

fn tone_mapped(color: vec3f) -> vec3f {
    if TONE_MAP == TONE_MAP_AGX {
        return agx(to_linear(color));
    }
    if TONE_MAP != TONE_MAP_KEEP_HUE {
        return color;
    }
    let brightest = max(max(color.r, 1.0), max(color.g, color.b));
    return mix(color / brightest, vec3f(1.0), (brightest - 1.0) / (brightest - 1.0 + HALF_PALE));
}

fn noise(point: vec2f) -> f32 {
    let a = fract(point * vec2f(123.34, 456.21));
    let k = dot(a, a + 45.32);
    return fract((a.x + k) * (a.y + k));
}

// Heat haze, in which rows of the picture slide a little from side to side.
fn wavered(pixel: vec2f) -> vec2f {
    let point = (pixel + frame.piece_corner) / frame.scale;
    let slide = sin(point.y * 0.45 + frame.seconds * 5.0 + 2.0 * sin(point.x * 0.04 + frame.seconds));
    return pixel + vec2f(slide * frame.haze * frame.scale * 0.5, 0.0);
}

fn effects(pixel: vec2f, plain: vec3f) -> vec3f {
    let from_centre = (pixel + frame.piece_corner) / frame.picture_size - 0.5;
    var color = plain;
    if WAVERS {
        let at = wavered(pixel);
        let parting = from_centre * frame.picture_size * frame.aberration;
        color = vec3f(blended(source, at + parting).r, blended(source, at).g, blended(source, at - parting).b);
    }
    if BLOOMS {
        let glow = blended(bloom, pixel);
        color = max(
            color + frame.bloom * (glow - select(0.0, luma(glow), frame.bloom_from == BLOOM_FROM_COLOUR)),
            vec3f(0.0),
        );
    }
    color = pow(max(tone_mapped(color) * frame.gain + frame.lift, vec3f(1e-6)), 1.0 / max(frame.gamma, vec3f(0.01)));
    color = mix(vec3f(luma(color)), color, frame.saturation);
    if HAS_LUT {
        let side = f32(textureDimensions(lut).x);
        color = mix(
            color,
            textureSampleLevel(lut, bilinear, (saturate(color) * (side - 1.0) + 0.5) / side, 0.0).rgb,
            frame.lut_strength,
        );
    }
    let corner = smoothstep(0.7, 1.0, sqrt(2.0) * length(from_centre * vec2f(1.0, 1.15)));
    color *= 1.0 - frame.vignette.x * corner;
    color = mix(color, vec3f(luma(color)), frame.vignette.y * corner);
    if HAS_GRAIN {
        // The seed wraps, so that a 32-bit float still has a fraction left after the hash's multiplication.
        let seed = (floor((pixel + frame.piece_corner) / 2.0) + 60.0 * frame.seconds) % 512.0;
        let grain = vec3f(noise(seed), noise(seed + 17.13), noise(seed + 91.41)) - 0.5;
        let level = saturate(luma(color));
        color += frame.grain * 4.0 * level * (1.0 - level) * mix(vec3f(dot(grain, vec3f(1.0 / 3.0))), grain, 0.3);
    }
    let room = 1.0 - frame.shoulder;
    let over = max(color - frame.shoulder, vec3f(0.0));
    return min(color, vec3f(frame.shoulder)) + room * over / (over + room + 1e-6);
}

// The picture in grey, with colours where it is too dark to read or too bright to keep its detail.
fn false_color(color: vec3f) -> vec3f {
    let level = luma(color);
    let peak = max(color.r, max(color.g, color.b));
    var shown = vec3f(level);
    shown = select(shown, vec3f(0.15, 0.4, 1.0), level < 0.1);
    shown = select(shown, vec3f(0.5, 0.1, 0.7), level < 0.04);
    shown = select(shown, vec3f(1.0, 0.85, 0.1), level > 0.85);
    return select(shown, vec3f(1.0, 0.15, 0.1), level > 0.96 || (peak >= 1.0 && level > 0.85));
}

fn finished(pixel: vec2f) -> vec4f {
    let texel = textureLoad(source, vec2i(pixel), 0);
    var color = tone_mapped(texel.rgb);
    if EFFECTS && pixel.x + frame.piece_corner.x >= frame.wipe * frame.picture_size.x {
        color = effects(pixel, texel.rgb);
    }
    if FALSE_COLOR {
        color = false_color(color);
    }
    if TARGET_IS_SRGB {
        color = to_linear(color);
    }
    return vec4f(color, select(1.0, texel.a, frame.look == LOOK_ART));
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return finished(pixel.xy);
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn store(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(picture_out)) {
        textureStore(picture_out, id.xy, finished(vec2f(vec2i(id.xy)) + 0.5));
    }
}
