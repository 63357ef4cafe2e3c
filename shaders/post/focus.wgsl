// Halves the scene with each pixel's radius of blur, or in the second step gathers that through the aperture.

#import common/focus

override GATHERS: bool;

// The taps lie on this many rings, and each ring has this many more than the one inside it.
const RINGS = 3;
const RING_TAPS = 8;
// Colours brighter than this count as points of light.
const HIGHLIGHT_LEVEL = 0.8;

@bind var source: texture_2d<f32>;
@bind var bilinear: sampler;
@bind var result_out: texture_storage_2d<rgba16float, write>;

// The distance to the aperture's edge in one direction, where that to its corners is 1.
fn aperture(angle: f32) -> f32 {
    let sector = TAU / max(frame.blades, 3.0);
    return select(1.0, cos(sector / 2.0) / cos(angle % sector - sector / 2.0), frame.blades >= 3.0);
}

fn weight_of(color: vec3f) -> f32 {
    return 1.0 + 24.0 * frame.highlights * saturate(max(color.r, max(color.g, color.b)) - HIGHLIGHT_LEVEL);
}

fn gathered(place: vec2f) -> vec4f {
    let own = textureSampleLevel(source, bilinear, place, 0.0);
    // What is in front of the focus spreads over its neighbours, so their blur is at least nearly as wide.
    var radius = abs(own.a);
    let widest = max(frame.blur_radii.x, frame.blur_radii.y);
    for (var corner = 0u; corner < 4u; corner++) {
        let step = (strip_corner(corner) - 0.5) * widest * frame.pixel_size / 2.0;
        radius = max(radius, -0.6 * textureSampleLevel(source, bilinear, place + step, 0.0).a);
    }
    var sum = vec4f(own.rgb, 1.0) * weight_of(own.rgb);
    for (var ring = 1; ring <= RINGS && radius > 0.5; ring++) {
        let distance = radius * f32(ring) / f32(RINGS);
        for (var tap = 0; tap < ring * RING_TAPS; tap++) {
            let angle = TAU * f32(tap) / f32(ring * RING_TAPS);
            let step = heading(angle) * aperture(angle) * distance * frame.pixel_size / 2.0;
            let other = textureSampleLevel(source, bilinear, place + step, 0.0);
            // A pixel counts only if its own blur reaches this far, so that sharp things do not bleed.
            sum += vec4f(other.rgb, 1.0) * weight_of(other.rgb) * saturate(3.0 * abs(other.a) / distance - 1.5);
        }
    }
    return vec4f(sum.rgb / sum.a, radius);
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(result_out);
    if any(id.xy >= size) {
        return;
    }
    let place = (vec2f(vec2i(id.xy)) + 0.5) / vec2f(size);
    if GATHERS {
        textureStore(result_out, id.xy, gathered(place));
    } else {
        let color = textureSampleLevel(source, bilinear, place, 0.0).rgb;
        textureStore(result_out, id.xy, vec4f(color, blur_radius(vec2i(place * 2.0 / frame.pixel_size))));
    }
}
