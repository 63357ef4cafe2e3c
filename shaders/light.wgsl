// The light on each sample of the picture: each px, or in a magnified flat view, each px of the art.

// The share of the lamplight on the ground that it passes on to what stands on it.
const GROUND_BOUNCE = 0.12;
// What stands is clear of the ground's shade and bounce by this many px up.
const CLEAR_OF_GROUND = 40.0;

@group(0) @binding(6) var probes: Records;
@group(0) @binding(7) var positions: Floats;
@group(0) @binding(8) var details: Shorts;
@group(0) @binding(9) var light: texture_storage_2d<rgba16float, write>;

struct Probe {
    bounce: vec3f,
    hidden: f32,
    underfoot: vec3f,
    height: f32,
}

fn unpack_probe(words: vec4u) -> Probe {
    let second = unpack2x16float(words.y);
    let last = unpack2x16float(words.w);
    return Probe(vec3f(unpack2x16float(words.x), second.x), second.y, vec3f(unpack2x16float(words.z), last.x), last.y);
}

// The one of a place's two probes that is for something at a height.
fn probe_for(place: vec2u, height: f32) -> Probe {
    let upper = words_in(probes, vec2i(vec2u(2u * place.x + 1u, place.y)));
    return unpack_probe(select(upper, words_in(probes, vec2i(vec2u(2u * place.x, place.y))), unpack2x16float(upper.w).y > height + 4.0));
}

// A blend of the four probes round a surface, leaving out any that a wall hides from it.
fn surroundings(surface: Surface) -> Probe {
    let grid = frame.probes;
    let start = surface.point + surface.normal * select(1.0, 0.5, surface.stance == LIES);
    let place = (start.xz - grid.corner) / grid.side;
    let first = vec2u(vec2i(floor(place)));
    if !HAS_CASTERS || any(first >= grid.count) {
        return Probe();
    }
    let own = fract(place);
    let four = array(probe_for(first, start.y), probe_for(first + vec2u(1u, 0u), start.y), probe_for(first + vec2u(0u, 1u), start.y), probe_for(first + 1u, start.y));
    let above = start.y - vec4f(four[0].height, four[1].height, four[2].height, four[3].height);
    let east = vec4f(0.0, 1.0, 0.0, 1.0) - own.x;
    let south = vec4f(0.0, 0.0, 1.0, 1.0) - own.y;
    var weights = ((1.0 - abs(east)) * (1.0 - abs(south)) + 1e-4) / (1.0 + 0.5 * select(max(-above, vec4f(0.0)), abs(above + 1.5), surface.stance == LIES));
    let near = list_at(frame.wall_bins, start.xz);
    for (var entry = near.x; entry < near.y; entry++) {
        let wall = caster_at(word_at(lists, entry));
        for (var corner = 0; corner < 4; corner++) {
            let crossing = cross_box(wall, start, vec3f(east[corner] * grid.side, -above[corner], south[corner] * grid.side));
            weights[corner] *= f32(saturate(crossing.enters) >= saturate(crossing.leaves) || is_exempt(wall.traits, surface, crossing));
        }
    }
    let total = dot(weights, vec4f(1.0)) + 1e-9;
    let felt = weights / total * (1.0 - smoothstep(vec4f(0.0), vec4f(CLEAR_OF_GROUND), above));
    // In a gap too narrow for a probe, half the sky is hidden.
    let hidden = dot(vec4f(four[0].hidden, four[1].hidden, four[2].hidden, four[3].hidden), felt) + 0.5e-9 / total;
    let bounce = mat4x3f(four[0].bounce, four[1].bounce, four[2].bounce, four[3].bounce) * felt;
    return Probe(bounce, hidden, mat4x3f(four[0].underfoot, four[1].underfoot, four[2].underfoot, four[3].underfoot) * felt, 0.0);
}

// Lamplight in steps, with an ordered dither between them that keeps to the art's px.
fn banded(lamplight: vec3f, surface: Surface) -> vec3f {
    let level = max(lamplight.r, max(lamplight.g, lamplight.b));
    if frame.bands == 0.0 || level <= 0.0 {
        return lamplight;
    }
    let texel = vec2u(vec2i(floor(surface.point.xz + frame.origin - vec2f(0.0, surface.point.y)))) & vec2u(3u);
    let mixed = texel.x ^ texel.y;
    let bayer = (f32((mixed & 1u) << 3u | (texel.y & 1u) << 2u | (mixed & 2u) | texel.y >> 1u) + 0.5) / 16.0;
    let stepped = floor(sqrt(level) * frame.bands + mix(0.5, bayer, frame.dither)) / frame.bands;
    return lamplight * stepped * stepped / level;
}

@compute @workgroup_size(WORKGROUP.x, WORKGROUP.y)
fn light_samples(@builtin(global_invocation_id) thread: vec3u) {
    let id = sample_of_thread(thread);
    begin();
    if any(id >= frame.samples) {
        return;
    }
    let pixel = pixel_of_sample(vec2i(id));
    let position = floats_in(positions, pixel);
    var result = frame.skylight + frame.sunlight;
    var from_lamps = 0.0;
    if position.w != 0.0 {
        let detail = detail_at(details, pixel).x;
        let beside = (f32(detail >> 21u) - 1024.0) / 2.0;
        let surface = Surface(position.xyz, unpack_normal(u32(position.w)), unpack_normal(detail), u32(position.w) >> 21u, position.xz - vec2f(beside, 0.0));
        let direct = direct_light(surface, frame.rays, true);
        let round_it = surroundings(surface);
        let bounce = frame.bounce * (round_it.bounce + round_it.underfoot * GROUND_BOUNCE * (1.0 - surface.normal.y));
        // The sky lights what faces up a little more.
        let sky = frame.skylight * (1.0 - frame.occlusion * round_it.hidden) * (1.0 + 0.4 * (surface.relief.y - surface.normal.y));
        let lamplight = banded(direct.lamps, surface);
        result = sky + direct.sun + lamplight + bounce;
        from_lamps = luma(lamplight) / max(luma(result), 1e-6);
        switch frame.debug_view {
            case DEBUG_SHADOW: { result = vec3f(select(1.0, min(luma(direct.sun + direct.lamps) / direct.unshadowed, 1.0), direct.unshadowed > 0.0)); }
            case DEBUG_BOUNCE: { result = bounce; }
            default: {}
        }
    }
    textureStore(light, id, vec4f(result, from_lamps));
}
