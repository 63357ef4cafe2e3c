// Gathers, at probes just above the ground, how much of the sky is hidden and the light that walls pass on.

#define ROUGH_MESHES
#import common/window
#import lighting/cache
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

// What a probe sees in one direction, but for the walkers.
struct Horizon {
    hidden: u32,
    // From the low bits up: the colour of the nearest wall, the number of bands that it fills, and whether it faces along the x axis
    // rather than the z axis.
    wall: u32,
    // How far away that wall is, and the height of the middle of its visible part.
    distance: f32,
    height: f32,
}

const WALL_BANDS_SHIFT = 24u;
const WALL_AXIS_SHIFT = 31u;

fn bands_of_wall(wall: u32) -> u32 {
    return (wall >> WALL_BANDS_SHIFT) & 63u;
}

// A ray's place on its way through the bins of a grid.
struct BinWalk {
    // How far the ray has gone, and in `next` how far it goes before its next line on each axis.
    gone: f32,
    next: vec2f,
}

fn begin_walk(grid: BinGrid, start: vec2f, direction: vec2f) -> BinWalk {
    let lines = grid.side * (floor((start - grid.corner) / grid.side) + step(vec2f(0.0), direction)) + grid.corner;
    return BinWalk(0.0, (lines - start) / direction);
}

// The list of the next bin on a ray's way.
fn next_list(walk: ptr<function, BinWalk>, grid: BinGrid, start: vec2f, direction: vec2f) -> vec2u {
    let ends = min((*walk).next.x, (*walk).next.y);
    let list = list_at(grid, start + direction * ((*walk).gone + ends) / 2.0);
    *walk = BinWalk(ends, (*walk).next + select(vec2f(0.0), abs(grid.side / direction), (*walk).next == vec2f(ends)));
    return list;
}

// A billboard is taken to be about as deep as it is wide. These are the least and the greatest corner of that box.
fn billboard_box(occluder: Occluder) -> mat2x3f {
    let depth = 0.6 * max(occluder.pivot.x - occluder.low.x, occluder.high.x - occluder.pivot.x);
    return mat2x3f(
        occluder.low - vec3f(0.0, 0.0, depth + occluder.base_depth),
        occluder.high + vec3f(0.0, 0.0, depth - occluder.base_depth),
    );
}

// Where a level ray enters a box across each axis, in `xy`. `zw` is its span inside the box.
fn cross_ground(box: mat2x3f, start: vec2f, direction: vec2f) -> vec4f {
    let near = min((box[0].xz - start) / direction, (box[1].xz - start) / direction);
    let far = max((box[0].xz - start) / direction, (box[1].xz - start) / direction);
    return vec4f(near, max(max(near.x, near.y), 0.0), min(far.x, far.y));
}

// The mask of the sky's bands that an occluder's box hides, from a probe whose ray is inside it for `span`.
fn bands_behind(occluder: Occluder, box: mat2x3f, start: vec3f, met: vec2f, span: vec2f) -> u32 {
    let rise = dot(occluder.slope, met - (box[0].xz + box[1].xz) / 2.0);
    // Occluders shrink toward the edge of the probe's reach, so that the edge never shows.
    let shown = smoothstep(0.0, 0.5, 1.0 - span.x / PROBE_REACH);
    let bands = bands_below((top_of(occluder, met) - start.y) * shown, span.x)
        & ~bands_below((box[0].y + rise - start.y) * shown, span.y);
    let cover = unpack4x8unorm(occluder.color).a * select(1.0, 0.5, (occluder.flags & OCCLUDER_TURNS) != 0u);
    return bands & select(select(0x11111111u, 0x55555555u, cover > 0.37), ~0u, cover > 0.75);
}

// The mask of the sky's bands that walkers hide. They pass on no light.
fn scan_walkers(start: vec3f, direction: vec2f) -> u32 {
    var hidden = 0u;
    var walk = begin_walk(frame.walker_bins, start.xz, direction);
    while frame.walker_bins.side > 0.0 && walk.gone < PROBE_REACH {
        let list = next_list(&walk, frame.walker_bins, start.xz, direction);
        for (var entry = list.x; entry < list.y; entry++) {
            let walker = occluder_at(list_word(entry));
            let box = billboard_box(walker);
            let span = cross_ground(box, start.xz, direction).zw;
            if span.x < min(span.y, PROBE_REACH) && (walker.flags & OCCLUDER_GLASS) == 0u {
                hidden |= bands_behind(walker, box, start, start.xz + direction * span.x, span);
            }
        }
    }
    return hidden;
}

fn scan_horizon(start: vec3f, direction: vec2f) -> Horizon {
    var horizon = Horizon(0u, 0u, PROBE_REACH, 0.0);
    var wall_bands = 0u;
    var walk = begin_walk(frame.occluder_bins, start.xz, direction);
    while walk.gone < PROBE_REACH {
        let list = next_list(&walk, frame.occluder_bins, start.xz, direction);
        for (var entry = list.x; entry < list.y; entry++) {
            let occluder = occluder_at(list_word(entry));
            let flags = occluder.flags;
            var box = mat2x3f(occluder.low, occluder.high);
            if (flags & OCCLUDER_TURNS) != 0u {
                box = billboard_box(occluder);
            }
            if HAS_MESHES && (flags & OCCLUDER_MESH) != 0u {
                // A model is taken to be a column on its base.
                let base = base_of(occluder);
                box = mat2x3f(base.x - base.z, box[0].y, base.y - base.z, base.x + base.z, box[1].y, base.y + base.z);
            }
            let low = box[0];
            let crossing = cross_ground(box, start.xz, direction);
            let span = crossing.zw;
            let is_floor = span.x == 0.0 && (flags & (OCCLUDER_GROUND | OCCLUDER_BUILDING | OCCLUDER_ROUND | OCCLUDER_MESH)) != 0u
                && (flags & OCCLUDER_TURNS) == 0u;
            if span.x >= min(span.y, PROBE_REACH) || is_floor || (flags & OCCLUDER_GLASS) != 0u {
                continue;
            }
            let met = start.xz + direction * span.x;
            let top = top_of(occluder, met);
            if top <= start.y {
                continue;
            }
            let bands = bands_behind(occluder, box, start, met, span);
            horizon.hidden |= bands;
            if (flags & (OCCLUDER_TURNS | OCCLUDER_DECK | OCCLUDER_MESH)) == 0u && span.x > 0.0
                && (span.x < horizon.distance - 0.01 || (span.x < horizon.distance + 0.01 && low.y > start.y)) {
                let is_same_wall = span.x >= horizon.distance - 0.01;
                wall_bands = bands | select(0u, wall_bands, is_same_wall);
                if !is_same_wall {
                    let bottom = max(start.y, low.y);
                    horizon.wall = (occluder.color & 0xffffffu) | (u32(crossing.x > crossing.y) << WALL_AXIS_SHIFT);
                    horizon.distance = span.x;
                    horizon.height = bottom + min(4.0 + 0.4 * span.x, (top - bottom) / 2.0);
                }
            }
        }
    }
    horizon.wall |= countOneBits(wall_bands) << WALL_BANDS_SHIFT;
    return horizon;
}

// A workgroup is a row of probes. Each probe has a task for each direction, and one more for the ground under it.
override IS_DRAFT: bool;
override DIRECTIONS: u32 = PROBE_DIRECTIONS - (PROBE_DIRECTIONS - DRAFT_PROBE_DIRECTIONS) * u32(IS_DRAFT);
// Most tasks find no wall to light, so there are fewer threads than tasks.
override THREADS_PER_PROBE: u32 = min(DIRECTIONS + 1u, 8u);
const MAX_TASKS = (PROBE_DIRECTIONS + 1u) * PROBES_PER_WORKGROUP;

// A GPU runs as many workgroups at once as its shared memory holds, so these are kept small.
// For each task, the point to light and its horizon's `wall`. The light that the point passes on then replaces it.
var<workgroup> found: array<vec4u, MAX_TASKS>;
// The tasks that have a point to light, packed together so that no thread idles beside one that works.
var<workgroup> lit_tasks: array<u32, MAX_TASKS>;
var<workgroup> lit_count: atomic<u32>;
var<workgroup> hidden_bands: array<atomic<u32>, PROBES_PER_WORKGROUP>;
var<workgroup> has_deck: atomic<u32>;
var<workgroup> level_count: u32;

// The first layer of the cache has each probe's key. A layer for each horizon follows, and then one for the shadows of each task.
// Probes on decks are few, and are not kept.
fn cache_slot(id: vec2u, level: u32, layer: u32) -> u32 {
    let table = frame.cache.probes;
    let slot = slot_in(table, vec2i(id));
    return select(slot + layer * table.size.x * table.size.y, NO_SLOT, slot == NO_SLOT || level > 0u);
}

// A hash of a probe's place in the world, and of all else that its horizons depend on.
fn key_of_probe(id: vec2u) -> u32 {
    let view = hash_words(vec4u(bitcast<u32>(frame.probes.side), frame.cache.occluder_id, frame.cache.seed, 0u));
    return hash_words(vec4u(bitcast<vec2u>(vec2i(id) + frame.cache.probes.shift), view, 0u));
}

fn has_horizons(id: vec2u, level: u32) -> bool {
    let slot = cache_slot(id, level, 0u);
    return slot != NO_SLOT && cache[slot].x == key_of_probe(id);
}

fn direction_of(turn: u32) -> vec2f {
    return heading(TAU * (f32(turn) + 0.5) / f32(DIRECTIONS));
}

fn scan(task: u32, start: vec3f, slot: u32, is_known: bool) {
    let turn = task / PROBES_PER_WORKGROUP;
    var horizon = Horizon(0u, 1u << WALL_BANDS_SHIFT, 0.0, start.y);
    if turn < DIRECTIONS {
        if is_known {
            let words = cache[slot];
            horizon = Horizon(words.x, words.y, bitcast<f32>(words.z), bitcast<f32>(words.w));
        } else {
            horizon = scan_horizon(start, direction_of(turn));
            if slot != NO_SLOT {
                cache[slot] = vec4u(horizon.hidden, horizon.wall, bitcast<u32>(horizon.distance), bitcast<u32>(horizon.height));
            }
        }
        horizon.hidden |= scan_walkers(start, direction_of(turn));
    }
    atomicAdd(&hidden_bands[task % PROBES_PER_WORKGROUP], countOneBits(horizon.hidden));
    found[task] = vec4u(0u);
    if bands_of_wall(horizon.wall) != 0u && frame.bounce > 0.0 {
        let met = start.xz + direction_of(turn) * horizon.distance;
        found[task] = vec4u(bitcast<vec3u>(vec3f(met.x, horizon.height, met.y)), horizon.wall);
        lit_tasks[atomicAdd(&lit_count, 1u)] = task;
    }
}

// `first` is the workgroup's first probe.
fn light_point(task: u32, first: vec2u, level: u32) {
    let turn = task / PROBES_PER_WORKGROUP;
    let id = first + vec2u(task % PROBES_PER_WORKGROUP, 0u);
    let is_ground = turn == DIRECTIONS;
    let wall = found[task].w;
    let facing = -sign(direction_of(turn));
    let normal = select(select(vec3f(0.0, 0.0, facing.y), vec3f(facing.x, 0.0, 0.0), (wall >> WALL_AXIS_SHIFT) != 0u), UP, is_ground);
    let face = Surface(bitcast<vec3f>(found[task].xyz), normal, normal, LIES, vec2f(0.0));
    let finish = Finish(select(CHANNEL_SCENERY, CHANNEL_GROUND, is_ground), vec3f(0.0), 0.0);
    let cached = load_shadows(cache_slot(id, level, DIRECTIONS + 1u + turn), key_of_probe(id), face.point);
    let light = direct_light(face, finish, 1u, !is_ground, cached.masks);
    store_shadows(cached, light.masks);
    let color = to_linear(unpack4x8unorm(wall).rgb) * f32(bands_of_wall(wall));
    let passed = select(color * (light.sun + LAMP_GAIN * light.lamps + 0.5 * frame.skylight), light.lamps, is_ground);
    found[task] = vec4u(bitcast<vec3u>(passed), 0u);
}

// The sum of the tasks of the probe in one of the workgroup's columns.
fn summed_probe(column: u32, height: f32) -> Probe {
    let share = 1.0 / (f32(SKY_BANDS) * f32(DIRECTIONS));
    var bounce = vec3f(0.0);
    for (var turn = 0u; turn < DIRECTIONS; turn++) {
        bounce += bitcast<vec3f>(found[turn * PROBES_PER_WORKGROUP + column].xyz) * share;
    }
    let underfoot = bitcast<vec3f>(found[DIRECTIONS * PROBES_PER_WORKGROUP + column].xyz);
    return Probe(bounce, f32(atomicLoad(&hidden_bands[column])) * share, underfoot, height);
}

@compute @workgroup_size(PROBES_PER_WORKGROUP, THREADS_PER_PROBE)
fn gather_probes(
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_id) thread: vec3u,
    @builtin(local_invocation_index) thread_index: u32,
) {
    let threads = PROBES_PER_WORKGROUP * THREADS_PER_PROBE;
    let first = vec2u(PROBES_PER_WORKGROUP * group.x, group.y) + window_corner;
    let id = first + vec2u(thread.x, 0u);
    let place = frame.probes.corner + vec2f(id) * frame.probes.side;
    let heights = floors(place);
    let own_levels = (1u + u32(heights.y > heights.x)) * u32(id.x <= frame.probes.count.x);
    // The second level, on decks, runs only if a probe of the workgroup has one.
    for (var level = 0u; level < 2u; level++) {
        if thread.y == 0u {
            atomicStore(&hidden_bands[thread.x], 0u);
            atomicStore(&lit_count, 0u);
            atomicStore(&has_deck, 0u);
        }
        workgroupBarrier();
        let start = vec3f(place.x, heights[level] + HOVER, place.y);
        let is_known = has_horizons(id, level);
        for (var task = thread_index; level < own_levels && task < (DIRECTIONS + 1u) * PROBES_PER_WORKGROUP; task += threads) {
            scan(task, start, cache_slot(id, level, 1u + task / PROBES_PER_WORKGROUP), is_known);
        }
        if own_levels > level + 1u {
            atomicStore(&has_deck, 1u);
        }
        workgroupBarrier();
        for (var index = thread_index; index < atomicLoad(&lit_count); index += threads) {
            light_point(lit_tasks[index], first, level);
        }
        if thread_index == 0u {
            level_count = 1u + atomicLoad(&has_deck);
        }
        let levels = workgroupUniformLoad(&level_count);
        if thread.y == 0u && level < own_levels {
            let packed = pack_probe(summed_probe(thread.x, start.y));
            let key_slot = cache_slot(id, level, 0u);
            if key_slot != NO_SLOT && !is_known {
                cache[key_slot] = vec4u(key_of_probe(id));
            }
            if level == 0u {
                textureStore(probes_out, vec2u(2u * id.x, id.y), packed);
            }
            if level + 1u == own_levels {
                textureStore(probes_out, vec2u(2u * id.x + 1u, id.y), packed);
            }
        }
        if levels == 1u {
            break;
        }
    }
}
