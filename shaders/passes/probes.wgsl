// Gathers, at probes just above the ground, how much of the sky is hidden and the light that walls pass on.

#define HOIST_FRAME
#define ROUGH_MESHES
#import lighting/direct
#import lighting/probe

// The ground takes a lamp's light in full however low the lamp is, so the lamplight that walls bounce is raised to
// match.
const LAMP_GAIN = 2.5;
// A probe is this many pixels above its ground.
const HOVER = 2.0;
// The sky in one direction is divided into this many bands, one for each bit of a word.
const SKY_BANDS = 32u;

// Two texels for each probe: the one on the ground, and then the one on a deck.
@bind var probes_out: texture_storage_2d<rgba32uint, write>;

// The height of the ground or the roof at a point, and in `y` the height of a deck there. Without a deck the two are
// equal.
fn floors(place: vec2f) -> vec2f {
    var ground = vec2f(0.0, -1e9);
    var deck = -1e9;
    let list = list_at(frame.occluder_bins, place);
    for (var entry = list.x; entry < list.y; entry++) {
        let occluder = occluder_at(list_word(entry));
        if (occluder.flags & (OCCLUDER_GROUND | OCCLUDER_DECK | OCCLUDER_BUILDING)) != 0u
            && all(place >= occluder.low.xz) && all(place < occluder.high.xz) {
            let top = top_of(occluder, place);
            deck = select(deck, top, (occluder.flags & OCCLUDER_DECK) != 0u);
            ground = select(
                ground,
                vec2f(top, max(top, ground.y)),
                vec2((occluder.flags & OCCLUDER_GROUND) != 0u, (occluder.flags & OCCLUDER_BUILDING) != 0u),
            );
        }
    }
    let floor = max(ground.x, ground.y);
    return vec2f(floor, max(floor, deck));
}

// The mask of the sky's bands that lie below `height` at `distance`. The bands run from the horizon up, and each
// lights level ground equally.
fn bands_below(height: f32, distance: f32) -> u32 {
    let up = max(height, 0.0);
    let count = u32(round(f32(SKY_BANDS) * up * up / (up * up + distance * distance + 1e-6)));
    return select((1u << count) - 1u, ~0u, count >= SKY_BANDS);
}

struct Horizon {
    hidden: u32,
    // The bands that the nearest wall fills. `color` is that wall's colour, and `face` is the middle of its visible
    // part.
    wall: u32,
    color: vec3f,
    face: Surface,
}

fn scan_horizon(start: vec3f, direction: vec2f) -> Horizon {
    var horizon = Horizon();
    var nearest = PROBE_REACH;
    let grid = frame.occluder_bins;
    let stride = abs(grid.side / direction);
    var next = (
        grid.side * (floor((start.xz - grid.corner) / grid.side) + step(vec2f(0.0), direction)) + grid.corner - start.xz
    ) / direction;
    for (var gone = 0.0; gone < PROBE_REACH;) {
        let ends = min(next.x, next.y);
        let list = list_at(grid, start.xz + direction * (gone + ends) / 2.0);
        for (var entry = list.x; entry < list.y; entry++) {
            let occluder = occluder_at(list_word(entry));
            let flags = occluder.flags;
            var low = occluder.low;
            var high = occluder.high;
            if (flags & OCCLUDER_TURNS) != 0u {
                // A billboard is taken to be about as deep as it is wide.
                let depth = 0.6 * max(occluder.pivot.x - low.x, high.x - occluder.pivot.x);
                low.z -= depth + occluder.base_depth;
                high.z += depth - occluder.base_depth;
            }
            if HAS_MESHES && (flags & OCCLUDER_MESH) != 0u {
                // A model is taken to be a column on its base.
                let base = base_of(occluder);
                low = vec3f(base.x - base.z, low.y, base.y - base.z);
                high = vec3f(base.x + base.z, high.y, base.y + base.z);
            }
            let near = min((low.xz - start.xz) / direction, (high.xz - start.xz) / direction);
            let far = max((low.xz - start.xz) / direction, (high.xz - start.xz) / direction);
            let span = vec2f(max(max(near.x, near.y), 0.0), min(far.x, far.y));
            let is_floor = span.x == 0.0 && (flags & (OCCLUDER_GROUND | OCCLUDER_BUILDING | OCCLUDER_ROUND | OCCLUDER_MESH)) != 0u
                && (flags & OCCLUDER_TURNS) == 0u;
            if span.x >= min(span.y, PROBE_REACH) || is_floor || (flags & OCCLUDER_GLASS) != 0u {
                continue;
            }
            let met = start.xz + direction * span.x;
            let rise = dot(occluder.slope, met - (low.xz + high.xz) / 2.0);
            let top = top_of(occluder, met);
            if top <= start.y {
                continue;
            }
            // Occluders shrink toward the edge of the probe's reach, so that the edge never shows.
            let shown = smoothstep(0.0, 0.5, 1.0 - span.x / PROBE_REACH);
            var bands = bands_below((top - start.y) * shown, span.x) & ~bands_below(
                (low.y + rise - start.y) * shown,
                span.y,
            );
            let color = unpack4x8unorm(occluder.color);
            let cover = color.a * select(1.0, 0.5, (flags & OCCLUDER_TURNS) != 0u);
            bands &= select(select(0x11111111u, 0x55555555u, cover > 0.37), ~0u, cover > 0.75);
            horizon.hidden |= bands;
            if (flags & (OCCLUDER_TURNS | OCCLUDER_DECK | OCCLUDER_MESH)) == 0u && span.x > 0.0
                && (span.x < nearest - 0.01 || (span.x < nearest + 0.01 && low.y > start.y)) {
                let is_same_wall = span.x >= nearest - 0.01;
                horizon.wall = bands | select(0u, horizon.wall, is_same_wall);
                if !is_same_wall {
                    let facing = -sign(direction);
                    let normal = select(vec3f(0.0, 0.0, facing.y), vec3f(facing.x, 0.0, 0.0), near.x > near.y);
                    let point = vec3f(
                        met.x,
                        max(start.y, low.y) + min(4.0 + 0.4 * span.x, (top - max(start.y, low.y)) / 2.0),
                        met.y,
                    );
                    horizon.face = Surface(point, normal, normal, LIES, vec2f(0.0));
                    horizon.color = to_linear(color.rgb);
                    nearest = span.x;
                }
            }
        }
        gone = ends;
        next += select(vec2f(0.0), stride, next == vec2f(ends));
    }
    return horizon;
}

// A workgroup is a row of probes. Each probe has one thread for each direction, and one more for the ground under
// it.
const MAX_DIRECTIONS = 20u;
const DRAFT_DIRECTIONS = 8u;
override IS_DRAFT: bool;
override DIRECTIONS: u32 = MAX_DIRECTIONS - (MAX_DIRECTIONS - DRAFT_DIRECTIONS) * u32(IS_DRAFT);
// For each level, direction and probe: the light that is passed on, and how many bands are hidden.
var<workgroup> found: array<array<array<vec4f, PROBES_PER_WORKGROUP>, MAX_DIRECTIONS + 1u>, 2>;

// The surfaces that need light, packed together so that no thread idles beside one that works. Each is a point, and its place in
// `found` above the way that it faces.
var<workgroup> surfaces: array<vec4u, 2u * (MAX_DIRECTIONS + 1u) * PROBES_PER_WORKGROUP>;
var<workgroup> surface_count: atomic<u32>;

fn add_surface(face: Surface, slot: vec3u) {
    let word = pack4x8snorm(vec4f(face.normal.xz, 0.0, 0.0)) | (dot(slot, vec3u(1u, 16u, 512u)) << 16u);
    surfaces[atomicAdd(&surface_count, 1u)] = vec4u(bitcast<vec3u>(face.point), word);
}

// Multiplies a surface's colour in `found` by the light on it.
fn light_surface(words: vec4u) {
    let slot = (vec3u(words.w) >> vec3u(16u, 20u, 25u)) & vec3u(15u, 31u, 1u);
    let is_ground = slot.y == DIRECTIONS;
    let level = unpack4x8snorm(words.w);
    let normal = vec3f(level.x, f32(is_ground), level.y);
    let face = Surface(bitcast<vec3f>(words.xyz), normal, normal, LIES, vec2f(0.0));
    let light = direct_light(face, Finish(select(CHANNEL_SCENERY, CHANNEL_GROUND, is_ground), vec3f(0.0), 0.0), 1u, !is_ground);
    let own = found[slot.z][slot.y][slot.x];
    let passed = select(own.rgb * (light.sun + LAMP_GAIN * light.lamps + 0.5 * frame.skylight), light.lamps, is_ground);
    found[slot.z][slot.y][slot.x] = vec4f(passed, own.a);
}

@compute @workgroup_size(PROBES_PER_WORKGROUP, DIRECTIONS + 1u)
fn gather_probes(
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_id) thread: vec3u,
    @builtin(local_invocation_index) thread_index: u32,
) {
    load_frame();
    if thread_index == 0u {
        atomicStore(&surface_count, 0u);
    }
    workgroupBarrier();
    let id = vec2u(PROBES_PER_WORKGROUP * group.x + thread.x, group.y) + frame.first_probe;
    let place = frame.probes.corner + vec2f(id) * frame.probes.side;
    let heights = floors(place);
    let levels = (1u + u32(heights.y > heights.x)) * u32(id.x <= frame.probes.count.x);
    let is_ground = thread.y == DIRECTIONS;
    for (var level = 0u; level < levels; level++) {
        let start = vec3f(place.x, heights[level] + HOVER, place.y);
        var horizon = Horizon(0u, 1u, vec3f(0.0), Surface(start, UP, UP, LIES, vec2f(0.0)));
        if !is_ground {
            let angle = TAU * (f32(thread.y) + 0.5) / f32(DIRECTIONS);
            horizon = scan_horizon(start, vec2f(cos(angle), sin(angle)));
        }
        let is_lit = horizon.wall != 0u && frame.bounce > 0.0;
        let color = horizon.color * f32(countOneBits(horizon.wall)) * f32(is_lit);
        found[level][thread.y][thread.x] = vec4f(color, f32(countOneBits(horizon.hidden)));
        if is_lit {
            add_surface(horizon.face, vec3u(thread.xy, level));
        }
    }
    workgroupBarrier();
    for (var index = thread_index; index < atomicLoad(&surface_count); index += PROBES_PER_WORKGROUP * (DIRECTIONS + 1u)) {
        light_surface(surfaces[index]);
    }
    workgroupBarrier();
    for (var level = 0u; level < levels && is_ground; level++) {
        var mean = vec4f(0.0);
        for (var turn = 0u; turn < DIRECTIONS; turn++) {
            mean += found[level][turn][thread.x] / (f32(SKY_BANDS) * f32(DIRECTIONS));
        }
        let underfoot = found[level][DIRECTIONS][thread.x];
        let packed = pack_probe(Probe(mean.rgb, mean.a, underfoot.rgb, heights[level] + HOVER));
        if level == 0u {
            textureStore(probes_out, vec2u(2u * id.x, id.y), packed);
        }
        if heights[level] == heights.y {
            textureStore(probes_out, vec2u(2u * id.x + 1u, id.y), packed);
        }
    }
}
