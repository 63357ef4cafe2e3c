// Probes just above the ground: how much of the sky each sees, and the light that walls pass on to it.

// `PROBE_REACH` in src/world/lighting/mod.rs.
const REACH = 56.0;
// Ground takes a lamp's light in full however low the lamp is, so what walls pass on is raised to match.
const LAMP_GAIN = 2.5;
// A probe is this many px above its ground.
const HOVER = 2.0;

// For each probe, the one on the ground and then the one on a deck, as `unpack_probe` in light.wgsl reads them.
@group(0) @binding(6) var probes: texture_storage_2d<rgba32uint, write>;

// The heights of the ground or the roof at a place, and of a deck there. With no deck they are the same.
fn floors(place: vec2f) -> vec2f {
    var ground = vec2f(0.0, -1e9);
    var deck = -1e9;
    let list = list_at(frame.caster_bins, place);
    for (var entry = list.x; entry < list.y; entry++) {
        let caster = caster_at(word_at(lists, entry));
        if (caster.traits & (GROUND | DECK | BUILDING)) != 0u && all(place >= caster.low.xz) && all(place < caster.high.xz) {
            let top = top_of(caster, place);
            deck = select(deck, top, (caster.traits & DECK) != 0u);
            ground = select(ground, vec2f(top, max(top, ground.y)), vec2((caster.traits & GROUND) != 0u, (caster.traits & BUILDING) != 0u));
        }
    }
    let floor = max(ground.x, ground.y);
    return vec2f(floor, max(floor, deck));
}

// The sky in one direction is 32 bands from the horizon up, which each light level ground alike.
fn bands_below(height: f32, distance: f32) -> u32 {
    let up = max(height, 0.0);
    let count = u32(round(32.0 * up * up / (up * up + distance * distance + 1e-6)));
    return select((1u << count) - 1u, ~0u, count >= 32u);
}

struct Sight {
    hidden: u32,
    // The nearest wall: the bands that it fills, its colour, and the middle of what shows of it.
    wall: u32,
    color: vec3f,
    face: Surface,
}

fn look(start: vec3f, way: vec2f) -> Sight {
    var sight = Sight();
    var nearest = REACH;
    let grid = frame.caster_bins;
    let stride = abs(grid.side / way);
    var next = (grid.side * (floor((start.xz - grid.corner) / grid.side) + step(vec2f(0.0), way)) + grid.corner - start.xz) / way;
    for (var gone = 0.0; gone < REACH;) {
        let ends = min(next.x, next.y);
        let list = list_at(grid, start.xz + way * (gone + ends) / 2.0);
        for (var entry = list.x; entry < list.y; entry++) {
            let caster = caster_at(word_at(lists, entry));
            let traits = caster.traits;
            var low = caster.low;
            var high = caster.high;
            var top = high.y;
            if (traits & TURNS) != 0u {
                // A card is taken to be about as deep as it is wide.
                let depth = 0.6 * max(caster.pivot.x - low.x, high.x - caster.pivot.x);
                low.z -= depth + caster.footing_depth;
                high.z += depth - caster.footing_depth;
            }
            let near = min((low.xz - start.xz) / way, (high.xz - start.xz) / way);
            let far = max((low.xz - start.xz) / way, (high.xz - start.xz) / way);
            let span = vec2f(max(max(near.x, near.y), 0.0), min(far.x, far.y));
            let is_floor = span.x == 0.0 && (traits & (GROUND | BUILDING)) != 0u;
            if span.x >= min(span.y, REACH) || is_floor || (traits & GLASS) != 0u {
                continue;
            }
            let met = start.xz + way * span.x;
            let rise = dot(caster.slope, met - (low.xz + high.xz) / 2.0);
            top += select(rise, -abs(rise), (traits & RIDGED) != 0u);
            if top <= start.y {
                continue;
            }
            // What is at the edge of the reach shrinks away, so that the edge never shows.
            let shown = smoothstep(0.0, 0.5, 1.0 - span.x / REACH);
            var bands = bands_below((top - start.y) * shown, span.x) & ~bands_below((low.y + rise - start.y) * shown, span.y);
            let color = unpack4x8unorm(caster.color);
            let cover = color.a * select(1.0, 0.5, (traits & TURNS) != 0u);
            bands &= select(select(0x11111111u, 0x55555555u, cover > 0.37), ~0u, cover > 0.75);
            sight.hidden |= bands;
            if (traits & (TURNS | DECK)) == 0u && span.x > 0.0 && (span.x < nearest - 0.01 || (span.x < nearest + 0.01 && low.y > start.y)) {
                let is_same_wall = span.x >= nearest - 0.01;
                sight.wall = bands | select(0u, sight.wall, is_same_wall);
                if !is_same_wall {
                    let normal = select(vec3f(0.0, 0.0, -sign(way.y)), vec3f(-sign(way.x), 0.0, 0.0), near.x > near.y);
                    let point = vec3f(met.x, max(start.y, low.y) + min(4.0 + 0.4 * span.x, (top - max(start.y, low.y)) / 2.0), met.y);
                    sight.face = Surface(point, normal, normal, LIES, vec2f(0.0));
                    sight.color = to_linear(color.rgb);
                    nearest = span.x;
                }
            }
        }
        gone = ends;
        next += select(vec2f(0.0), stride, next == vec2f(ends));
    }
    return sight;
}

// A workgroup is a row of eight probes, with a thread for each direction and one more for the ground itself.
override IS_DRAFT: bool;
override DIRECTIONS: u32 = 20u - 12u * u32(IS_DRAFT);
// For each level, direction and probe: the light that is passed on, and how many bands are hidden.
var<workgroup> found: array<array<array<vec4f, 8>, 21>, 2>;

@compute @workgroup_size(8, DIRECTIONS + 1u)
fn probe(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) own: vec3u) {
    begin();
    let id = vec2u(8u * group.x + own.x, group.y);
    let place = frame.probes.corner + vec2f(id) * frame.probes.side;
    let heights = floors(place);
    let levels = (1u + u32(heights.y > heights.x)) * u32(id.x <= frame.probes.count.x);
    let is_ground = own.y == DIRECTIONS;
    for (var level = 0u; level < levels; level++) {
        let start = vec3f(place.x, heights[level] + HOVER, place.y);
        var sight = Sight(0u, 1u, vec3f(0.0), Surface(start, UP, UP, LIES, vec2f(0.0)));
        if !is_ground {
            let angle = TAU * (f32(own.y) + 0.5) / f32(DIRECTIONS);
            sight = look(start, vec2f(cos(angle), sin(angle)));
        }
        var passed = vec3f(0.0);
        if sight.wall != 0u && frame.bounce > 0.0 {
            let light = direct_light(sight.face, 1u, !is_ground);
            passed = select(sight.color * (light.sun + LAMP_GAIN * light.lamps + 0.5 * frame.skylight) * f32(countOneBits(sight.wall)), light.lamps, is_ground);
        }
        found[level][own.y][own.x] = vec4f(passed, f32(countOneBits(sight.hidden)));
    }
    workgroupBarrier();
    for (var level = 0u; level < levels && is_ground; level++) {
        var mean = vec4f(0.0);
        for (var turn = 0u; turn < DIRECTIONS; turn++) {
            mean += found[level][turn][own.x] / (32.0 * f32(DIRECTIONS));
        }
        let underfoot = found[level][DIRECTIONS][own.x];
        let packed = vec4u(pack2x16float(mean.rg), pack2x16float(mean.ba), pack2x16float(underfoot.rg), pack2x16float(vec2f(underfoot.b, heights[level] + HOVER)));
        if level == 0u {
            textureStore(probes, vec2u(2u * id.x, id.y), packed);
        }
        if heights[level] == heights.y {
            textureStore(probes, vec2u(2u * id.x + 1u, id.y), packed);
        }
    }
}
