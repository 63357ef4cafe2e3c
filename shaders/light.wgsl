// The light on each sample of the picture: each px, or in a magnified flat view, each px of the art.

// The share of the lamplight on the ground that it passes on to what stands on it.
const GROUND_BOUNCE = 0.12;
// What stands is clear of the ground's shade and bounce by this many px up.
const CLEAR_OF_GROUND = 40.0;

@group(0) @binding(6) var<storage> probes: array<vec4u>;
@group(0) @binding(7) var positions: texture_2d<f32>;
@group(0) @binding(8) var details: texture_2d<u32>;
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

// A blend of the four probes round a surface, leaving out any that a wall hides from it.
fn surroundings(surface: Surface) -> Probe {
    let grid = frame.probes;
    let start = surface.point + surface.normal * select(1.0, 0.5, surface.stance == LIES);
    let place = (start.xz - grid.corner) / grid.side;
    let first = vec2u(vec2i(floor(place)));
    var sum = Probe();
    if any(first >= grid.count) {
        return sum;
    }
    let near = list_at(frame.caster_bins, start.xz);
    var total = 1e-9;
    for (var corner = 0u; corner < 4u; corner++) {
        let step = strip_corner(corner);
        let at = first + vec2u(step);
        let index = 2u * (at.y * (grid.count.x + 1u) + at.x);
        var probe = unpack_probe(probes[index + 1u]);
        if probe.height > start.y + 4.0 {
            probe = unpack_probe(probes[index]);
        }
        let shares = abs(1.0 - step - fract(place));
        let above = start.y - probe.height;
        var weight = (shares.x * shares.y + 1e-4) / (1.0 + select(max(-above, 0.0), abs(above + 1.5), surface.stance == LIES) * 0.5);
        let way = vec3f(step.x - fract(place.x), -above / grid.side, step.y - fract(place.y)) * grid.side;
        for (var entry = near.x; entry < near.y && weight > 0.0; entry++) {
            let caster = lists[entry];
            let traits = casters[caster].traits;
            // Only what is mostly solid keeps light apart.
            if (traits & TURNS) == 0u && casters[caster].color >> 24u > 150u {
                let crossing = cross_box(caster, traits, start, way);
                weight *= f32(saturate(crossing.enters) >= saturate(crossing.leaves) || is_exempt(traits, surface, crossing));
            }
        }
        let felt = weight * (1.0 - smoothstep(0.0, CLEAR_OF_GROUND, above));
        sum = Probe(sum.bounce + probe.bounce * felt, sum.hidden + probe.hidden * felt, sum.underfoot + probe.underfoot * felt, 0.0);
        total += weight;
    }
    // In a gap too narrow for a probe, half the sky is hidden.
    return Probe(sum.bounce / total, (sum.hidden + 0.5e-9) / total, sum.underfoot / total, 0.0);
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

@compute @workgroup_size(8, 8)
fn light_samples(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.samples) {
        return;
    }
    let pixel = pixel_of_sample(vec2i(id.xy));
    let position = textureLoad(positions, pixel, 0);
    var result = frame.skylight + frame.sunlight;
    var from_lamps = 0.0;
    if position.w != 0.0 {
        let detail = textureLoad(details, pixel, 0).x;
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
    textureStore(light, id.xy, vec4f(result, from_lamps));
}
