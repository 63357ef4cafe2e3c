// From the scene target, or the albedo in the art look, to the picture.

// Whether the grade applies.
override GRADED: bool;
// Whether the target encodes what is written to it.
override TARGET_IS_SRGB: bool;

// Light that is this far past white has paled halfway to white.
const HALF_PALE = 5.0;

@group(0) @binding(1) var source: texture_2d<f32>;

@vertex
fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(index) * 2.0 - 1.0, 0.0, 1.0);
}

fn roll_off(light: vec3f) -> vec3f {
    let brightest = max(light.r, max(light.g, light.b));
    let over = max(brightest - 1.0, 0.0);
    // What is too bright to show keeps its hue, and pales a little as film does.
    return mix(light / max(brightest, 1.0), vec3f(1.0), over / (over + HALF_PALE));
}

@fragment
fn post(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = textureLoad(source, vec2i(pixel.xy), 0);
    var color = texel.rgb;
    if frame.look == LOOK_LIT && frame.debug_view == 0u {
        color = to_gamma(roll_off(color));
    }
    if GRADED {
        color = pow(max(color * frame.gain + frame.lift, vec3f(1e-6)), 1.0 / max(frame.gamma, vec3f(0.01)));
    }
    if TARGET_IS_SRGB {
        color = to_linear(color);
    }
    return vec4f(color, select(1.0, texel.a, frame.look == LOOK_ART));
}
