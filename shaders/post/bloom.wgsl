// One step of the bloom. What glows is halved repeatedly, and the levels are summed on the way back up.

#import common/frame
#import common/textures

@bind var source: texture_2d<f32>;
@bind var bilinear: sampler;
@bind var level_out: texture_storage_2d<rgba16float, write>;
// On the way up, what this level held on the way down. On the way down, it is the source.
@bind var halved: Halves;

// `SELECTS` is set for the first step, which picks out what glows, and `GOES_UP` for the steps on the way up.
override SELECTS: bool;
override GOES_UP: bool;

fn tap(place: vec2f, texels: vec2f) -> vec3f {
    return textureSampleLevel(source, bilinear, place + texels / vec2f(textureDimensions(source)), 0.0).rgb;
}

fn glowing(color: vec3f) -> vec3f {
    let most = max(color.r, max(color.g, color.b));
    let saturation = select(0.0, (most - min(color.r, min(color.g, color.b))) / most, most > 1e-4);
    let over = max(select(most, saturation, frame.bloom_from == BLOOM_FROM_COLOUR) - frame.bloom_threshold, 0.0);
    return color * over / (1.0 + over);
}

// The colour of one quarter of a texel of the level, toward the corner `direction`.
fn quarter(place: vec2f, direction: vec2f) -> vec3f {
    if SELECTS {
        // The first step picks out what glows in each of four pixels before it blends them.
        let size = vec2f(textureDimensions(halved));
        return glowing(halves_in(halved, vec2i(min(place * size + direction * 0.5, size - 1.0))).rgb);
    }
    if GOES_UP {
        // Four bilinear taps make a 1-2-1 tent filter.
        return tap(place, direction * 0.5);
    }
    // The filter is a 3x3 grid at 1/18 each and four inner taps at 1/8 each. Four bilinear taps at the right
    // distance stand for the grid.
    return (tap(place, direction * 0.5) + tap(place, direction * 0.8333)) / 2.0;
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(level_out)) {
        return;
    }
    let place = (vec2f(vec2i(id.xy)) + 0.5) / vec2f(textureDimensions(level_out));
    var sum = (
        quarter(place, vec2f(-1.0)) + quarter(place, vec2f(1.0, -1.0)) + quarter(place, vec2f(-1.0, 1.0))
            + quarter(place, vec2f(1.0))
    ) / 4.0;
    if GOES_UP {
        sum += halves_in(halved, vec2i(id.xy)).rgb;
    }
    textureStore(level_out, id.xy, vec4f(sum, 0.0));
}
