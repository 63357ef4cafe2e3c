// The bloom's chain of levels: what glows is halved again and again, then summed on the way back up.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

@vertex
fn place(@builtin(vertex_index) index: u32) -> Fragment {
    let unit = strip_corner(index);
    return Fragment(vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0), unit);
}

fn tap(place: vec2f, texels: vec2f) -> vec3f {
    return textureSampleLevel(source, bilinear, place + texels / vec2f(textureDimensions(source)), 0.0).rgb;
}

fn glowing(color: vec3f) -> vec3f {
    let most = max(color.r, max(color.g, color.b));
    let saturation = select(0.0, (most - min(color.r, min(color.g, color.b))) / most, most > 1e-4);
    let over = max(select(most, saturation, frame.bloom_from == BLOOM_FROM_COLOUR) - frame.bloom_threshold, 0.0);
    return color * over / (1.0 + over);
}

// A 3x3 grid at 1/18 each and four inner taps at 1/8 each. With bilinear taps, four more at the
// right distance stand for the grid.
fn halved(place: vec2f) -> vec3f {
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let way = strip_corner(corner) * 2.0 - 1.0;
        sum += (tap(place, way * 0.5) + tap(place, way * 0.8333)) / 8.0;
    }
    return sum;
}

// The first level takes what glows from each of four px before it blends them.
@fragment
fn select_glow(in: Fragment) -> @location(0) vec4f {
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        sum += glowing(tap(in.place, strip_corner(corner) - 0.5)) / 4.0;
    }
    return vec4f(sum, 0.0);
}

@fragment
fn down(in: Fragment) -> @location(0) vec4f {
    return vec4f(halved(in.place), 0.0);
}

// A 1-2-1 tent, which four bilinear taps make. With no alpha, it adds onto the larger level.
@fragment
fn up(in: Fragment) -> @location(0) vec4f {
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        sum += tap(in.place, strip_corner(corner) - 0.5) / 4.0;
    }
    return vec4f(sum, 0.0);
}
