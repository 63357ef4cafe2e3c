// Rays against casters. Put before the shaders that light.

// `Caster` in src/world/lighting/caster.rs, made relative.
struct Caster {
    low: vec3f,
    traits: u32,
    high: vec3f,
    picture: u32,
    slope: vec2f,
    pivot: vec2f,
    to_picture: vec4f,
    picture_corner: vec2f,
    color: u32,
    footing_depth: f32,
}

// What light falls on.
struct Surface {
    point: vec3f,
    // The way that its quad faces, and the way that its art says it does.
    normal: vec3f,
    relief: vec3f,
    stance: u32,
    // A card's foot.
    pivot: vec2f,
}

const MASKED = 1u;
const TURNS = 2u;
const RIDGED = 4u;
const GROUND = 8u;
const DECK = 16u;
const LINK = 32u;
const BUILDING = 64u;
const GLASS = 128u;

// Rays start this many px off their surface, so that it never shades itself.
const CLEARANCE = 0.3;
// A cut-out wall is looked at in this many places, at most, along a ray's way through it.
const MASK_TAPS = 6.0;

@group(0) @binding(1) var casters: Records;
// `Lists` in src/world/lighting/bins.rs.
@group(0) @binding(2) var lists: Words;
@group(0) @binding(3) var slots: Records;
@group(0) @binding(4) var pages: Pages;

// The compiler drops the reads of what is not used.
fn caster_at(index: u32) -> Caster {
    let at = record_at(index, 6u);
    let a = words_at(casters, at, 0u);
    let b = words_at(casters, at, 1u);
    let c = floats_at(casters, at, 2u);
    let e = words_at(casters, at, 4u);
    let origin = vec3f(frame.origin.x, 0.0, frame.origin.y);
    return Caster(bitcast<vec3f>(a.xyz) - origin, a.w, bitcast<vec3f>(b.xyz) - origin, b.w, c.xy, c.zw - origin.xz, floats_at(casters, at, 3u), bitcast<vec2f>(e.xy), e.z, bitcast<f32>(e.w));
}

// For an entry that reads no picture, so that its bindings are those of the others.
fn bind_pictures() {
    _ = art_in(pages, vec2i(0), slot_at(slots, 0).z);
}

// Where the list of the bin that holds a point starts and ends.
fn list_at(grid: Grid, point: vec2f) -> vec2u {
    let bin = vec2u(vec2i(floor((point - grid.corner) / grid.side)));
    if any(bin >= grid.count) {
        return vec2u(0u);
    }
    let place = grid.start + bin.y * grid.count.x + bin.x;
    return grid.start + vec2u(word_at(lists, place), word_at(lists, place + 1u));
}

// The height of a box's top at a place.
fn top_of(caster: Caster, place: vec2f) -> f32 {
    let rise = dot(caster.slope, place - (caster.low.xz + caster.high.xz) / 2.0);
    return caster.high.y + select(rise, -abs(rise), (caster.traits & RIDGED) != 0u);
}

// A texel of one of a caster's pictures. `place` is east of its low corner, and above it.
fn texel_of(caster: Caster, slot: vec4u, place: vec2f) -> vec4f {
    let share = caster.picture_corner + caster.to_picture.xy * place.x + caster.to_picture.zw * place.y;
    let area = unpack_slot(slot);
    let texel = vec2i(floor(share * vec2f(area.zw)));
    return art_in(pages, area.xy + texel, slot.z) * f32(all(vec2u(texel) < vec2u(area.zw)));
}

// What glass lets through at a place, and whether there is any of it there. If it has an emissive picture,
// the px that do not glow are its frame.
fn through_glass(caster: Caster, place: vec2f) -> vec4f {
    var texel = vec4f(unpack4x8unorm(caster.color).rgb, 1.0);
    if (caster.traits & MASKED) != 0u {
        let slot = slot_at(slots, caster.picture);
        let glowing = slot_at(slots, slot.w + 1u);
        texel = texel_of(caster, slot, place);
        if slot.w != 0u && glowing.y != 0u && all(texel_of(caster, glowing, place).rgb == vec3f(0.0)) {
            return vec4f(vec3f(1.0 - texel.a), 0.0);
        }
    }
    let color = texel.rgb / max(texel.a, 1e-3);
    // Art shows glass darker than the light that it passes.
    let tint = color * color / max(max(color.r, 0.05), max(color.g, color.b));
    return select(vec4f(1.0, 1.0, 1.0, 0.0), vec4f(mix(vec3f(1.0), tint, min(2.0 * texel.a, 1.0)), 1.0), texel.a > 0.0);
}

// A ray in the space where a caster's box is square.
struct Crossing {
    start: vec3f,
    way: vec3f,
    // How far along the ray it enters the box, and leaves it. It misses if it leaves first.
    enters: f32,
    leaves: f32,
}

fn cross_box(solid: Caster, start: vec3f, way: vec3f) -> Crossing {
    let size = solid.high - solid.low;
    let slope = solid.slope;
    var local = start - solid.low;
    let rise = vec2f(dot(slope, local.xz - size.xz / 2.0), dot(slope, way.xz));
    local.y -= rise.x;
    var step = way - vec3f(0.0, rise.y, 0.0);
    step = select(step, vec3f(1e-7), abs(step) < vec3f(1e-7));
    let pace = 1.0 / step;
    let near = -local * pace;
    let far = near + size * pace;
    let first = min(near, far);
    let last = max(near, far);
    var span = vec2f(max(first.x, max(first.y, first.z)), min(last.x, min(last.y, last.z)));
    if (solid.traits & RIDGED) != 0u {
        let climb = way.y + rise.y + 1e-7;
        let meets = (size.y - local.y - 2.0 * rise.x) / climb;
        span = select(vec2f(max(span.x, meets), span.y), vec2f(span.x, min(span.y, meets)), climb > 0.0);
    }
    return Crossing(local, step, span.x, span.y);
}

// Art that stands inside something else is still seen, and so is lit as if that were not there.
fn is_exempt(traits: u32, surface: Surface, crossing: Crossing) -> bool {
    return crossing.enters < 0.0 && (surface.stance != LIES || (traits & (GROUND | DECK)) != 0u);
}

// What a caster lets through, from a surface to the end of `way`, and 1 if that was through a pane. Cards face
// `source`.
fn passes(solid: Caster, surface: Surface, way: vec3f, source: vec2f, has_glass: bool) -> vec4f {
    const CLEAR = vec4f(1.0, 1.0, 1.0, 0.0);

    let start = surface.point + surface.normal * CLEARANCE;
    // The stretch of its picture that the ray crosses, east of its low corner and above it.
    var first: vec2f;
    var run = vec2f(0.0);
    var meets: bool;
    if (solid.traits & TURNS) != 0u {
        let pivot = solid.pivot;
        let axis = vec2f(pivot.x, solid.low.z);
        let facing = normalize(source - axis);
        let along = dot(axis - start.xz, facing) / dot(way.xz, facing);
        let met = start + way * along;
        let across = dot(met.xz - axis, vec2f(facing.y, -facing.x)) - solid.footing_depth * facing.x;
        let is_own = surface.stance == IS_CARD && all(abs(pivot - surface.pivot) < vec2f(0.6));
        first = vec2f(pivot.x + across, met.y) - solid.low.xy;
        meets = !is_own && along > 0.0 && along < 1.0 && all(first >= vec2f(0.0)) && all(first <= solid.high.xy - solid.low.xy);
    } else {
        let crossing = cross_box(solid, start, way);
        let span = saturate(vec2f(crossing.enters, crossing.leaves));
        let is_own = (solid.traits & LINK) != 0u && surface.stance == IS_CARD && start.x >= solid.low.x && start.x <= solid.high.x;
        first = crossing.start.xy + crossing.way.xy * span.x;
        run = crossing.way.xy * (span.y - span.x);
        meets = !is_own && span.x < span.y && !is_exempt(solid.traits, surface, crossing);
    }
    if has_glass && meets && (solid.traits & GLASS) != 0u {
        return through_glass(solid, first + run / 2.0);
    }
    if !meets || (solid.traits & MASKED) == 0u {
        return CLEAR * f32(!meets);
    }
    let slot = slot_at(slots, solid.picture);
    let taps = clamp(ceil(length(run) / 1.5), 1.0, MASK_TAPS);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        if texel_of(solid, slot, first + run * tap / taps).a >= 0.5 {
            return vec4f(0.0);
        }
    }
    return CLEAR;
}
