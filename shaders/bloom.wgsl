// The bloom's chain of levels: what glows is halved again and again, then summed on the way back up.

@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(0) @binding(3) var level: texture_storage_2d<rgba16float, write>;
// On the way up, what this level had on the way down. Otherwise it is the source.
@group(0) @binding(4) var halved: Halves;

// The first step takes what glows, and the last ones go up. The others go down.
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

// A quarter of a texel of the level, toward one of its corners.
fn quarter(place: vec2f, way: vec2f) -> vec3f {
    if SELECTS {
        // It takes what glows from each of four px before it blends them.
        let size = vec2f(textureDimensions(halved));
        return glowing(halves_in(halved, vec2i(min(place * size + way * 0.5, size - 1.0))).rgb);
    }
    if GOES_UP {
        // A 1-2-1 tent, which four bilinear taps make.
        return tap(place, way * 0.5);
    }
    // A 3x3 grid at 1/18 each and four inner taps at 1/8 each. With bilinear taps, four more at the
    // right distance stand for the grid.
    return (tap(place, way * 0.5) + tap(place, way * 0.8333)) / 2.0;
}

@compute @workgroup_size(WORKGROUP.x, WORKGROUP.y)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(level)) {
        return;
    }
    let place = (vec2f(vec2i(id.xy)) + 0.5) / vec2f(textureDimensions(level));
    var sum = (quarter(place, vec2f(-1.0)) + quarter(place, vec2f(1.0, -1.0)) + quarter(place, vec2f(-1.0, 1.0)) + quarter(place, vec2f(1.0))) / 4.0;
    if GOES_UP {
        sum += halves_in(halved, vec2i(id.xy)).rgb;
    }
    textureStore(level, id.xy, vec4f(sum, 0.0));
}
