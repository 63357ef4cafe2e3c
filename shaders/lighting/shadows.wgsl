// Finds the occluders that may lie between a point and a light, and how much of the light they let through.

#import lighting/lamps
#import lighting/trace

override HAS_GLASS: bool;
override HAS_OCCLUDERS: bool = true;

// A soft shadow has at most four rays, and the outermost is this fraction of the way to the end of the light.
const OUTERMOST_RAY = 0.75;
const NO_OCCLUDER = ~0u;

struct ShadowList {
    // A range of `lists`, from the nearest occluder to the light. Entries past `farthest` are behind the surface.
    entries: vec2u,
    farthest: u32,
    // A range of `lists` with two words for each walker: the angles that it shades, and its entry.
    walkers: vec2u,
    // The direction of the surface from the lamp, in `WALKER_ANGLES` to the turn.
    angle: u32,
}

fn sun_list(point: vec3f) -> ShadowList {
    let entries = list_at(frame.sun_bins, point.xz - frame.toward_sun.xz / frame.toward_sun.y * point.y);
    return ShadowList(entries, ~0u, vec2u(0u), 0u);
}

fn shadow_list(lamp: Lamp, direction: vec3f) -> ShadowList {
    // This mirrors `pseudo_angle` in `src/world/lighting/lamp_sectors.rs`.
    let across = -direction.x / max(abs(direction.x) + abs(direction.z), 1e-6);
    let turn = select(1.0 - across, 3.0 + across, direction.z > 0.0) / 4.0;
    var entries = vec2u(0u);
    if lamp.sectors > 0u {
        let sector = lamp.table + min(u32(turn * f32(lamp.sectors)), lamp.sectors - 1u);
        entries = lamp.table + vec2u(word_at(lists, sector), word_at(lists, sector + 1u));
    }
    let beyond = OCCLUDER_DISTANCE_STEPS - 1.0 - length(direction.xz / lamp.radius) * OCCLUDER_DISTANCE_STEPS;
    return ShadowList(entries, ~(u32(max(beyond, 0.0)) << OCCLUDER_INDEX_BITS), lamp.walkers, u32(turn * f32(WALKER_ANGLES)));
}

// Takes the next occluder's index from a list.
fn next_occluder(list: ptr<function, ShadowList>) -> u32 {
    if (*list).entries.x < (*list).entries.y {
        let entry = word_at(lists, (*list).entries.x);
        (*list).entries.x++;
        if entry <= (*list).farthest {
            return entry & OCCLUDER_INDEX_MASK;
        }
        (*list).entries.x = (*list).entries.y;
    }
    while (*list).walkers.x < (*list).walkers.y {
        let place = (*list).walkers.x;
        let angles = word_at(lists, place);
        (*list).walkers.x += 2u;
        if ((*list).angle - angles) % WALKER_ANGLES <= angles / WALKER_ANGLES {
            let entry = word_at(lists, place + 1u);
            if entry <= (*list).farthest {
                return entry & OCCLUDER_INDEX_MASK;
            }
        }
    }
    return NO_OCCLUDER;
}

// Whether any ray that starts at a point, and ends within `width` of the end of `direction`, can meet an occluder.
fn may_meet(occluder: Occluder, start: vec3f, direction: vec3f, width: vec3f) -> bool {
    let size = occluder.high - occluder.low;
    var margin = vec3f(0.0, dot(abs(occluder.slope), size.xz) / 2.0, 0.0);
    var low = occluder.low;
    var high = occluder.high;
    if (occluder.flags & OCCLUDER_TURNS) != 0u {
        let reach = max(occluder.pivot.x - low.x, high.x - occluder.pivot.x) + abs(occluder.base_depth);
        // A crown leans, and may reach as far as its longer radius in any direction.
        let lean = select(0.0, max(size.x, size.y) / 2.0, HAS_PARTS && (occluder.flags & OCCLUDER_ROUND) != 0u);
        margin = vec3f(reach + lean, max(lean - size.y / 2.0, 0.0), reach + lean);
        low = vec3f(occluder.pivot.x, low.y, low.z);
        high = vec3f(low.x, high.y, low.z);
    }
    let paces = mat2x3f(pace_of(direction + width), pace_of(direction - width));
    let past_low = (low - margin - 0.01 - start) * paces[0];
    let past_high = (high + margin + 0.01 - start) * paces[1];
    let enters = max(select(vec3f(0.0), past_low, paces[0] > vec3f(0.0)), select(vec3f(0.0), past_high, paces[1] < vec3f(0.0)));
    let leaves = min(select(vec3f(1.0), past_low, paces[0] < vec3f(0.0)), select(vec3f(1.0), past_high, paces[1] > vec3f(0.0)));
    return max(max(enters.x, 0.0), max(enters.y, enters.z)) <= min(min(leaves.x, 1.0), min(leaves.y, leaves.z));
}

// The fraction of `rays` rays that reach a light. The rays fan out over a line across the light, of half-length
// `spread`. With `needs_pane`, a ray gets out only through glass.
fn visible_fraction(surface: Surface, direction: vec3f, spread: f32, rays: u32, shadows: ShadowList, needs_pane: bool) -> vec3f {
    var list = shadows;
    var index = NO_OCCLUDER;
    if HAS_OCCLUDERS {
        index = next_occluder(&list);
    }
    if index == NO_OCCLUDER {
        return vec3f(f32(!needs_pane));
    }
    let count = select(1u, rays, spread > 0.0);
    let side = normalize(vec3f(direction.z, 0.0, -direction.x) + vec3f(1e-6, 0.0, 0.0));
    let fan = (side + normalize(cross(direction, side))) * 0.7 * spread;
    // These have one bit for each ray that is not yet stopped, and for each that has passed through glass.
    var open = (1u << count) - 1u;
    var panes = 0u;
    // The red, the green and the blue that glass has left of each ray.
    var tints = mat3x4f(vec4f(1.0), vec4f(1.0), vec4f(1.0));
    for (; index != NO_OCCLUDER; index = next_occluder(&list)) {
        let occluder = occluder_at(index);
#if IN_AIR
        // The rest of the sun's list is a crowd of models that are too small to cast a shaft.
        if uses_shadow_maps(occluder) {
            break;
        }
#endif
        if count > 1u && !may_meet(occluder, surface.point + surface.normal * CLEARANCE, direction, abs(fan) * OUTERMOST_RAY) {
            continue;
        }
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
        if open == 0u {
            break;
        }
    }
    if !HAS_GLASS {
        return vec3f(f32(countOneBits(open)) / f32(count));
    }
    let arrived = vec4u(open & select(~0u, panes, needs_pane)) & vec4u(1u, 2u, 4u, 8u);
    return vec4f(arrived != vec4u(0u)) * tints / f32(count);
}
