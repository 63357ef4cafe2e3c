// Finds the occluders that may lie between a point and a light, and how much of the light they let through.

#import lighting/lamps
#import lighting/trace

override HAS_GLASS: bool;
override HAS_OCCLUDERS: bool = true;

// A soft shadow has at most four rays, and the outermost is this fraction of the way to the end of the light.
const OUTERMOST_RAY = 0.75;
const NO_OCCLUDER = ~0u;
// A shadow mask has a bit for each ray that passes everything but the walkers. This one, which is rare, stands for a mask that is not
// known.
const NO_MASK = 5u;

struct ShadowList {
    // A range of `lists`, from the nearest occluder to the light. Entries past `farthest` are behind the surface.
    entries: vec2u,
    farthest: u32,
    // The range of the walkers, which takes the place of the first when that is used up.
    walkers: vec2u,
}

fn new_shadow_list(entries: vec2u, farthest: u32, walkers: vec2u) -> ShadowList {
    let is_empty = entries.x == entries.y;
    return ShadowList(select(entries, walkers, is_empty), farthest, select(walkers, vec2u(0u), is_empty));
}

// With a known `mask`, this and `shadow_list` have only the walkers.
fn sun_list(point: vec3f, mask: u32) -> ShadowList {
    let ground = point.xz - frame.toward_sun.xz / frame.toward_sun.y * point.y;
    let bin = select(NO_BIN, bin_at(frame.sun_bins, ground), mask == NO_MASK);
    return new_shadow_list(list_of_bin(frame.sun_bins, bin), ~0u, list_at(frame.walker_sun_bins, ground));
}

// The fraction of a turn at which a lamp sees a point. This mirrors `pseudo_angle` in `src/world/lighting/lamp_sectors.rs`.
fn turn_of(direction: vec3f) -> f32 {
    let across = -direction.x / max(abs(direction.x) + abs(direction.z), 1e-6);
    return select(1.0 - across, 3.0 + across, direction.z > 0.0) / 4.0;
}

// The range of `lists` with the walkers that may shade a lamp at a fraction of a turn.
fn walkers_toward(lamp: Lamp, turn: f32) -> vec2u {
    return lamp.walkers * ((lamp.walker_mask >> (u32(turn * 32.0) % 32u)) & 1u);
}

fn shadow_list(lamp: Lamp, direction: vec3f, mask: u32) -> ShadowList {
    let turn = turn_of(direction);
    var entries = vec2u(0u);
    if lamp.sectors > 0u && mask == NO_MASK {
        let sector = lamp.table + min(u32(turn * f32(lamp.sectors)), lamp.sectors - 1u);
        entries = lamp.table + vec2u(list_word(sector), list_word(sector + 1u));
    }
    let beyond = OCCLUDER_DISTANCE_STEPS - 1.0 - length(direction.xz / lamp.radius) * OCCLUDER_DISTANCE_STEPS;
    return new_shadow_list(entries, ~(u32(max(beyond, 0.0)) << OCCLUDER_INDEX_BITS), walkers_toward(lamp, turn));
}

// The rays from one point to anywhere on a light.
struct Cone {
    start: vec3f,
    // One over the greatest direction of any ray along each axis, and one over the least.
    paces: mat2x3f,
}

fn may_meet(cone: Cone, bounds: mat2x3f) -> bool {
    let past_low = (bounds[0] - cone.start) * cone.paces[0];
    let past_high = (bounds[1] - cone.start) * cone.paces[1];
    let rises = cone.paces[0] > vec3f(0.0);
    let falls = cone.paces[1] < vec3f(0.0);
    let enters = max(select(vec3f(0.0), past_low, rises), select(vec3f(0.0), past_high, falls));
    let leaves = min(select(past_low, vec3f(1.0), rises), select(past_high, vec3f(1.0), falls));
    return max(max(enters.x, 0.0), max(enters.y, enters.z)) <= min(min(leaves.x, 1.0), min(leaves.y, leaves.z));
}

// Takes entries from a list up to the first whose bounds the cone meets, and returns that occluder's index. Threads that run
// together thus skip their misses together, and then test their occluders together.
fn next_occluder(list: ptr<function, ShadowList>, cone: Cone) -> u32 {
    var found = NO_OCCLUDER;
    while found == NO_OCCLUDER && (*list).entries.x < (*list).entries.y {
        let entry = list_word((*list).entries.x);
        var is_near = entry <= (*list).farthest;
#if IN_AIR
        // The rest of the sun's list is a crowd of models that are too small to cast a shaft.
        is_near &= !(HAS_MESHES && uses_shadow_maps(occluder_at(entry & OCCLUDER_INDEX_MASK)));
#endif
        let next = select((*list).entries.y, (*list).entries.x + 1u, is_near);
        *list = new_shadow_list(vec2u(next, (*list).entries.y), (*list).farthest, (*list).walkers);
        if is_near && may_meet(cone, bounds_of(entry & OCCLUDER_INDEX_MASK)) {
            found = entry & OCCLUDER_INDEX_MASK;
        }
    }
    return found;
}

#if SOFTWARE
// The next occluder, unless no ray is `open`.
fn next_for_rays(open: u32, list: ptr<function, ShadowList>, cone: Cone) -> u32 {
    if open == 0u {
        return NO_OCCLUDER;
    }
    return next_occluder(list, cone);
}
#endif

fn ray_count(spread: f32, rays: u32) -> u32 {
    return select(1u, rays, spread > 0.0);
}

// One bit for each ray that is not stopped before any is traced.
fn open_at_first(mask: u32, spread: f32, rays: u32) -> u32 {
    return select(mask, (1u << ray_count(spread, rays)) - 1u, mask == NO_MASK);
}

// The fraction of a light that arrives along some `open` rays, none of which has met glass.
fn untinted_fraction(open: u32, spread: f32, rays: u32, needs_pane: bool) -> vec3f {
    return vec3f(f32(countOneBits(open) * u32(!needs_pane)) / f32(ray_count(spread, rays)));
}

// The fraction of `rays` rays that reach a light. The rays fan out over a line across the light, of half-length
// `spread`. With `needs_pane`, a ray gets out only through glass.
fn visible_fraction(surface: Surface, direction: vec3f, spread: f32, rays: u32, shadows: ShadowList, needs_pane: bool) -> vec3f {
    var mask = NO_MASK;
    return trace_shadow(surface, direction, spread, rays, shadows, needs_pane, &mask);
}

// Like `visible_fraction`, but it starts from a shadow mask if one is known, and leaves one if it can be kept.
fn trace_shadow(
    surface: Surface,
    direction: vec3f,
    spread: f32,
    rays: u32,
    shadows: ShadowList,
    needs_pane: bool,
    mask: ptr<function, u32>,
) -> vec3f {
    const NO_KEEPING = ~0u;
    let count = ray_count(spread, rays);
    // These have one bit for each ray that is not yet stopped, and for each that has passed through glass.
    var open = open_at_first(*mask, spread, rays);
    var panes = 0u;
    *mask = open;
    if !HAS_OCCLUDERS || shadows.entries.x == shadows.entries.y {
        return untinted_fraction(open, spread, rays, needs_pane);
    }
    var list = shadows;
    let side = normalize(vec3f(direction.z, 0.0, -direction.x) + vec3f(1e-6, 0.0, 0.0));
    let fan = (side + normalize(cross(direction, side))) * 0.7 * spread;
    let width = abs(fan) * OUTERMOST_RAY * f32(count > 1u);
    let cone = Cone(surface.point + surface.normal * CLEARANCE, mat2x3f(pace_of(direction + width), pace_of(direction - width)));
    // The red, the green and the blue that glass has left of each ray.
    var tints = mat3x4f(vec4f(1.0), vec4f(1.0), vec4f(1.0));
#if SOFTWARE
    // A `break` at the top would not spare a software driver the rest of that turn.
    for (var index = next_occluder(&list, cone); index != NO_OCCLUDER; index = next_for_rays(open, &list, cone)) {
#else
    while open != 0u {
        let index = next_occluder(&list, cone);
        if index == NO_OCCLUDER {
            break;
        }
#endif
        let occluder = occluder_at(index);
        // One ray down the middle stands for all of them, past a model whose shadow is sharp.
        let is_sharp = casts_sharply(occluder);
        for (var left = select(open, 1u, is_sharp); left != 0u; left &= left - 1u) {
            let ray = firstTrailingBit(left);
            let own = direction + fan * select((2.0 * f32(ray) + 1.0) / f32(count) - 1.0, 0.0, is_sharp);
            let through = transmittance(occluder, surface, own, surface.point.xz + direction.xz, HAS_GLASS);
            open &= select(~0u, select(~(1u << ray), 0u, is_sharp), all(through.rgb == vec3f(0.0)));
            if HAS_GLASS {
                // A pane is tinted once, however many of its tiles the ray grazes.
                let others = vec4f(vec4u(0u, 1u, 2u, 3u) != vec4u(ray));
                tints = mat3x4f(
                    min(tints[0], through.r + others),
                    min(tints[1], through.g + others),
                    min(tints[2], through.b + others),
                );
                panes |= u32(through.a > 0.0) << ray;
            }
        }
        // A list that has a mask ends with its walkers. A mask holds no tint, and does not follow an animation.
        if index < frame.first_walker {
            let can_keep = *mask != NO_KEEPING && (occluder.flags & (OCCLUDER_GLASS | OCCLUDER_ANIMATED)) == 0u;
            *mask = select(NO_KEEPING, open, can_keep);
        }
    }
    *mask = select(*mask, NO_MASK, *mask == NO_KEEPING);
    if !HAS_GLASS {
        return vec3f(f32(countOneBits(open)) / f32(count));
    }
    let arrived = vec4u(open & select(~0u, panes, needs_pane)) & vec4u(1u, 2u, 4u, 8u);
    return vec4f(arrived != vec4u(0u)) * tints / f32(count);
}
