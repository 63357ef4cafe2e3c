// Tests rays against occluders.

#import common/atlas
#import common/face_style
#import common/gbuffer
#import lighting/bins
#import lighting/meshes
#import generated/Occluder

// A point that light falls on.
struct Surface {
    point: vec3f,
    // The normal of the quad. `relief` is the normal that the art gives.
    normal: vec3f,
    relief: vec3f,
    stance: u32,
    // A billboard's foot.
    pivot: vec2f,
}

// Rays start this many pixels off their surface, so that the surface never shades itself.
const CLEARANCE = 0.3;
// The most samples of a masked wall's picture along one ray.
const MASK_TAPS = 6.0;

// Whether any occluder belongs to a shape, and so may be more than a box.
override HAS_PARTS: bool = false;
// Whether the lead in glass casts a shadow.
override HAS_LEADING: bool = false;

#if SOFTWARE
@bind var occluders: Records;

fn occluder_in_world(index: u32) -> Occluder {
    return read_Occluder(occluders, index);
}
#else
@bind var<storage> occluders: array<OccluderTexels>;

fn occluder_in_world(index: u32) -> Occluder {
    return decode_Occluder(occluders[index]);
}
#endif

// An occluder, made relative to the projection's origin.
fn occluder_at(index: u32) -> Occluder {
    var occluder = occluder_in_world(index);
    let origin = vec3f(frame.origin.x, 0.0, frame.origin.y);
    occluder.low -= origin;
    occluder.high -= origin;
    occluder.pivot -= origin.xz;
    return occluder;
}

// The least and the greatest corner of a box round an occluder, relative to the projection's origin.
fn bounds_of(index: u32) -> mat2x3f {
    let words = occluder_in_world(index).bounds;
    let corner = bitcast<vec2f>(words.xy) - frame.origin;
    let firsts = bitcast<vec2f>(words.zw << vec2u(16u));
    let seconds = bitcast<vec2f>(words.zw & vec2u(0xffff0000u));
    return mat2x3f(corner.x, -firsts.y, corner.y, corner.x + firsts.x, seconds.y, corner.y + seconds.x);
}

// The height of an occluder's top above a point of the ground.
fn top_of(occluder: Occluder, place: vec2f) -> f32 {
    let from_middle = place - (occluder.low.xz + occluder.high.xz) / 2.0;
    let rise = dot(occluder.slope, from_middle);
    let drops = occluder.to_picture.xz * (abs(from_middle - occluder.picture_corner) - occluder.to_picture.yw);
    let drop = select(0.0, max(max(drops.x, drops.y), 0.0), (occluder.flags & OCCLUDER_HIPPED) != 0u);
    return occluder.high.y - drop + select(rise, -abs(rise), (occluder.flags & OCCLUDER_RIDGED) != 0u);
}

// A texel of one of an occluder's pictures. `place` is in pixels east of the occluder's low corner, and above it.
fn texel_of(occluder: Occluder, slot: AtlasSlot, place: vec2f) -> vec4f {
    let share = occluder.picture_corner + occluder.to_picture.xy * place.x + occluder.to_picture.zw * place.y;
    let area = slot_rect(slot);
    let texel = vec2i(floor(share * vec2f(area.zw)));
    return art_in(pages, area.xy + texel, slot.page) * f32(all(vec2u(texel) < vec2u(area.zw)));
}

// The light that glass lets through at `place`, with alpha 1 if there is glass there. If the glass has an emissive
// picture, the pixels that do not glow are its frame.
fn through_glass(occluder: Occluder, place: vec2f) -> vec4f {
    var texel = vec4f(unpack4x8unorm(occluder.color).rgb, 1.0);
    if (occluder.flags & OCCLUDER_MASKED) != 0u {
        let slot = slot_at(occluder.picture);
        let glowing = emissive_slot(slot);
        texel = texel_of(occluder, slot, place);
        if has_surfaces(slot) && !is_blank(glowing) && all(texel_of(occluder, glowing, place).rgb == vec3f(0.0)) {
            return vec4f(vec3f(1.0 - texel.a), 0.0);
        }
        let share = occluder.picture_corner + occluder.to_picture.xy * place.x + occluder.to_picture.zw * place.y;
        if HAS_LEADING && texel.a > 0.0 && is_lead(pane_at(share * vec2f(slot_rect(slot).zw))) {
            return vec4f(0.0);
        }
    }
    let color = texel.rgb / max(texel.a, 1e-3);
    // Art shows glass darker than the light that it passes.
    let tint = color * color / max(max(color.r, 0.05), max(color.g, color.b));
    return select(vec4f(1.0, 1.0, 1.0, 0.0), vec4f(mix(vec3f(1.0), tint, min(2.0 * texel.a, 1.0)), 1.0), texel.a > 0.0);
}

// A ray in the sheared space where an occluder's box is axis-aligned.
struct Crossing {
    start: vec3f,
    direction: vec3f,
    // How far along the ray the box is entered, and in `leaves` left. The ray misses if it leaves first.
    enters: f32,
    leaves: f32,
}

// The part of a ray's `span` that is under the four slopes of a hipped top. The ray is in its box's space.
fn under_hips(occluder: Occluder, start: vec3f, direction: vec3f, span: vec2f) -> vec2f {
    let size = occluder.high - occluder.low;
    let from_ridge = start.xz - size.xz / 2.0 - occluder.picture_corner;
    let steepness = occluder.to_picture.xzxz;
    let sides = vec4f(1.0, 1.0, -1.0, -1.0);
    let above = start.y - size.y + steepness * (sides * from_ridge.xyxy - occluder.to_picture.ywyw);
    let climb = direction.y + steepness * sides * direction.xzxz + 1e-7;
    let enters = select(vec4f(span.x), -above / climb, climb < vec4f(0.0));
    let leaves = select(vec4f(span.y), -above / climb, climb > vec4f(0.0));
    let latest = max(enters.xy, enters.zw);
    let earliest = min(leaves.xy, leaves.zw);
    return vec2f(max(span.x, max(latest.x, latest.y)), min(span.y, min(earliest.x, earliest.y)));
}

// The part of a ray's `span` that is inside a cone or a cylinder. The ray is in its box's space.
fn inside_cone(occluder: Occluder, start: vec3f, direction: vec3f, span: vec2f) -> vec2f {
    let size = occluder.high - occluder.low;
    // The ray starts again where it enters the box, so that a long ray loses no precision.
    let first = start + direction * span.x;
    let step = direction * (span.y - span.x);
    // These hold the place across the cone and the cone's radius there, and their changes along the span.
    let widening = (occluder.base_depth - 1.0) / size.y;
    let place = vec3f(2.0 * first.xz / size.xz - 1.0, 1.0 + widening * first.y);
    let change = vec3f(2.0 * step.xz / size.xz, widening * step.y);
    let signs = vec3f(1.0, 1.0, -1.0);
    let a = dot(change * signs, change) + 1e-9;
    let b = dot(place * signs, change);
    let square = b * b - a * dot(place * signs, place);
    let roots = (-b + vec2f(-1.0, 1.0) * sqrt(max(square, 0.0))) / a;
    // A ray that is steeper than the side crosses it once.
    let steep = select(vec2f(0.0, roots.y), vec2f(roots.x, 1.0), change.z > 0.0);
    let shares = saturate(select(roots, steep, a < 0.0));
    return select(vec2f(1.0, 0.0), span.x + shares * (span.y - span.x), span.x < span.y && shares.x < shares.y);
}

// Whether a ray meets a solid texel of a sheet.
fn meets_sheet(occluder: Occluder, start: vec3f, direction: vec3f) -> bool {
    let across = occluder.to_picture.xyz;
    let down = vec3f(occluder.to_picture.w, occluder.picture_corner);
    let from_corner = start - occluder.low + min(across, vec3f(0.0)) + min(down, vec3f(0.0));
    let normal = cross(across, down);
    let along = -dot(from_corner, normal) / dot(direction, normal);
    let met = from_corner + direction * along;
    let share = vec2f(dot(cross(met, down), normal), dot(cross(across, met), normal)) / dot(normal, normal);
    // A texel's own sheet is never nearer than this many pixels, however the flat view has rounded its place.
    let is_clear = along * along * dot(direction, direction) > 0.5;
    if !(is_clear && along > 0.0 && along < 1.0 && all(share >= vec2f(0.0)) && all(share < vec2f(1.0))) {
        return false;
    }
    let slot = slot_at(occluder.picture);
    let area = slot_rect(slot);
    return art_in(pages, area.xy + vec2i(share * vec2f(area.zw)), slot.page).a >= 0.5;
}

fn cross_box(occluder: Occluder, start: vec3f, direction: vec3f) -> Crossing {
    let size = occluder.high - occluder.low;
    let slope = occluder.slope;
    var local = start - occluder.low;
    let rise = vec2f(dot(slope, local.xz - size.xz / 2.0), dot(slope, direction.xz));
    local.y -= rise.x;
    var step = direction - vec3f(0.0, rise.y, 0.0);
    step = select(step, vec3f(1e-7), abs(step) < vec3f(1e-7));
    let pace = 1.0 / step;
    let near = -local * pace;
    let far = near + size * pace;
    let first = min(near, far);
    let last = max(near, far);
    var span = vec2f(max(first.x, max(first.y, first.z)), min(last.x, min(last.y, last.z)));
    if (occluder.flags & OCCLUDER_RIDGED) != 0u {
        let climb = direction.y + rise.y + 1e-7;
        let meets = (size.y - local.y - 2.0 * rise.x) / climb;
        span = select(vec2f(max(span.x, meets), span.y), vec2f(span.x, min(span.y, meets)), climb > 0.0);
    }
    if HAS_PARTS && (occluder.flags & OCCLUDER_HIPPED) != 0u {
        span = under_hips(occluder, local, step, span);
    }
    if HAS_PARTS && (occluder.flags & OCCLUDER_ROUND) != 0u {
        span = inside_cone(occluder, local, step, span);
    }
    return Crossing(local, step, span.x, span.y);
}

// Whether an occluder is ignored for a surface inside it. Such art is still seen, and so is lit as if the occluder
// were not there.
fn is_exempt(flags: u32, surface: Surface, crossing: Crossing) -> bool {
    let is_on_part = (flags & OCCLUDER_PART) != 0u && crossing.start.y > 2.0 * CLEARANCE;
    return crossing.enters < 0.0 && (surface.stance != LIES || is_on_part || (flags & (OCCLUDER_GROUND | OCCLUDER_DECK)) != 0u);
}

// The light that an occluder lets through on the ray from a surface to the end of `direction`. Alpha is 1 if the ray
// passed through glass. Billboards turn to face `source`.
fn transmittance(occluder: Occluder, surface: Surface, direction: vec3f, source: vec2f, has_glass: bool) -> vec4f {
    const CLEAR = vec4f(1.0, 1.0, 1.0, 0.0);

    let start = surface.point + surface.normal * CLEARANCE;
    // The segment of the occluder's picture that the ray crosses, in pixels east of the low corner and above it.
    var first: vec2f;
    var run = vec2f(0.0);
    var meets: bool;
    if (occluder.flags & OCCLUDER_TURNS) != 0u {
        let pivot = occluder.pivot;
        let axis = vec2f(pivot.x, occluder.low.z);
        var facing = normalize(source - axis);
        var along = dot(axis - start.xz, facing) / dot(direction.xz, facing);
        var met = start + direction * along;
        if HAS_PARTS && (occluder.flags & OCCLUDER_ROUND) != 0u {
            // A crown leans to face the ray, and is as tall as its ball looks from there.
            let radii = (occluder.high.xy - occluder.low.xy) / 2.0;
            let centre = vec3f(axis.x, occluder.low.y + radii.y, axis.y);
            let ahead = normalize(direction);
            let level = max(length(ahead.xz), 1e-3);
            facing = normalize(ahead.xz + 1e-6);
            along = dot(centre - start, ahead) / dot(direction, ahead);
            met = start + direction * along;
            met.y = centre.y + (met.y - centre.y) / level * radii.y / length(radii * vec2f(ahead.y, level));
        }
        let across = dot(met.xz - axis, vec2f(facing.y, -facing.x)) - occluder.base_depth * facing.x;
        let is_own = surface.stance == IS_BILLBOARD && all(abs(pivot - surface.pivot) < vec2f(0.6));
        first = vec2f(pivot.x + across, met.y) - occluder.low.xy;
        meets = !is_own && along > 0.0 && along < 1.0 && all(first >= vec2f(0.0))
            && all(first <= occluder.high.xy - occluder.low.xy);
    } else if HAS_MESHES && (occluder.flags & OCCLUDER_MESH) != 0u {
        return CLEAR * f32(!meets_mesh(occluder, start, direction, surface.normal.y > 0.999 && start.y < occluder.low.y + 4.0));
    } else if HAS_PARTS && (occluder.flags & OCCLUDER_SHEET) != 0u {
        return CLEAR * f32(!meets_sheet(occluder, start, direction));
    } else {
        let crossing = cross_box(occluder, start, direction);
        let span = saturate(vec2f(crossing.enters, crossing.leaves));
        let is_own = (occluder.flags & OCCLUDER_LINK) != 0u && surface.stance == IS_BILLBOARD
            && start.x >= occluder.low.x && start.x <= occluder.high.x;
        first = crossing.start.xy + crossing.direction.xy * span.x;
        run = crossing.direction.xy * (span.y - span.x);
        meets = !is_own && span.x < span.y && !is_exempt(occluder.flags, surface, crossing);
    }
    if has_glass && meets && (occluder.flags & OCCLUDER_GLASS) != 0u {
        return through_glass(occluder, first + run / 2.0);
    }
    if !meets || (occluder.flags & OCCLUDER_MASKED) == 0u {
        return CLEAR * f32(!meets);
    }
    let slot = slot_at(occluder.picture);
    let taps = clamp(ceil(length(run) / 1.5), 1.0, MASK_TAPS);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        if texel_of(occluder, slot, first + run * tap / taps).a >= 0.5 {
            return vec4f(0.0);
        }
    }
    return CLEAR;
}
