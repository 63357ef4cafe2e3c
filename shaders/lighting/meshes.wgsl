// Tests rays against the triangles of models. `src/world/mesh/` builds the trees and the shadow maps.

#import common/atlas
#import common/frame
#import common/mesh_tables
#import generated/Occluder

// Whether any occluder holds a model.
override HAS_MESHES: bool = false;
// In a shader that defines `ROUGH_MESHES`, a model that is fewer light samples long than `SMALL_MODEL` is a plain column. This says
// whether any is longer. The code for those slows the shader even where it does not run.
override HAS_LARGE_MESHES: bool = true;

// A model lets a lamp shine through whatever of it is within this many pixels, as its own housing would be.
const LAMP_HOUSING = 4.0;
// A model that is fewer pixels long than this is tiny. Its shadows are sharp, and come from its shadow maps if it has any.
const TINY_MODEL = 32.0;

fn origin_of(occluder: Occluder) -> vec3f {
    return vec3f(occluder.pivot.x, occluder.picture_corner.x, occluder.pivot.y);
}

// A model's longest side on the screen.
fn pixels_across(occluder: Occluder) -> f32 {
    return f32(occluder.flags >> OCCLUDER_MESH_SIZE_SHIFT) * frame.scale;
}

// The middle of the ground that a model stands on, and in `z` the radius of that.
fn base_of(occluder: Occluder) -> vec3f {
    let own = mesh_table[occluder.picture].xyz * occluder.picture_corner.y;
    return vec3f((origin_of(occluder) + rotated(occluder.to_picture, vec3f(own.x, 0.0, own.y))).xz, own.z);
}

// Whether a ray passes through a box within `span`. `pace` is one over its direction.
fn meets_box(low: vec3f, high: vec3f, start: vec3f, pace: vec3f, span: vec2f) -> bool {
    let first = min((low - start) * pace, (high - start) * pace);
    let last = max((low - start) * pace, (high - start) * pace);
    return max(max(first.x, first.y), max(first.z, span.x)) <= min(min(last.x, last.y), min(last.z, span.y));
}

fn pace_of(direction: vec3f) -> vec3f {
    return 1.0 / select(direction, vec3f(1e-12), abs(direction) < vec3f(1e-12));
}

// The Möller-Trumbore test, for the triangle that starts at `place` in the table.
fn meets_triangle(place: u32, start: vec3f, direction: vec3f, span: vec2f) -> bool {
    // Triangles overlap by this fraction, so that no ray slips between two of them.
    const OVERLAP = 1e-4;
    let corner = mesh_table[place];
    let first = mesh_table[place + 1u];
    let second = mesh_table[place + 2u];
    let from_corner = start - corner.xyz;
    let aside = cross(direction, second.xyz);
    let turned = cross(from_corner, first.xyz);
    let area = dot(first.xyz, aside);
    let met = vec3f(dot(from_corner, aside), dot(direction, turned), dot(second.xyz, turned)) / area;
    if !(area != 0.0 && min(met.x, met.y) >= -OVERLAP && met.x + met.y <= 1.0 + OVERLAP && met.z > span.x && met.z < span.y) {
        return false;
    }
    if second.w < 0.0 {
        return true;
    }
    let steps = mesh_table[place + 3u];
    let slot = slot_at(u32(second.w));
    let picture = slot_rect(slot);
    let share = fract(vec2f(corner.w, first.w) + steps.xy * met.x + steps.zw * met.y);
    return art_in(pages, picture.xy + min(vec2i(share * vec2f(picture.zw)), picture.zw - 1), slot.page).a >= 0.5;
}

fn meets_tree(tree: vec2u, start: vec3f, direction: vec3f, span: vec2f) -> bool {
    let pace = pace_of(direction);
    var place = tree.x;
    while place < tree.y {
        let low = mesh_table[place];
        let high = mesh_table[place + 1u];
        let is_met = meets_box(low.xyz, high.xyz, start, pace, span);
        let end = select(u32(low.w), place + 2u + 4u * u32(high.w), is_met);
        for (place += 2u; is_met && place < end; place += 4u) {
            if meets_triangle(place, start, direction, span) {
                return true;
            }
        }
        place = end;
    }
    return false;
}

// Folds the lower half of the octahedron out to the corners of its square, or back.
fn folded(point: vec2f, is_below: bool) -> vec2f {
    return select(point, (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f(0.0)), is_below);
}

// The direction across the shadow map of a square of the octahedron, and the direction up it.
fn shadow_axes(square: vec2f) -> mat2x3f {
    let point = (square + 0.5) / SHADOW_MAP_DIRECTIONS * 2.0 - 1.0;
    let up = 1.0 - abs(point.x) - abs(point.y);
    let toward = normalize(vec3f(folded(point, up < 0.0), up).xzy);
    let across = normalize(cross(UP, toward));
    return mat2x3f(across, cross(toward, across));
}

// Whether the shadow maps at `start` in the table have the model between a point and the light. The point is in radii from the
// middle of the ball round the model.
fn is_behind_maps(start: u32, point: vec3f, toward: vec3f, slack: f32) -> bool {
    let on_octahedron = folded(toward.xz / dot(abs(toward), vec3f(1.0)), toward.y < 0.0);
    let square = min(floor((on_octahedron * 0.5 + 0.5) * SHADOW_MAP_DIRECTIONS), vec2f(SHADOW_MAP_DIRECTIONS - 1.0));
    let depth = dot(point, toward);
    let texel = floor(((point - toward * depth) * shadow_axes(square) * 0.5 + 0.5) * SHADOW_MAP_SIDE);
    if any(texel < vec2f(0.0)) || any(texel >= vec2f(SHADOW_MAP_SIDE)) {
        return false;
    }
    let index = u32(((square.y * SHADOW_MAP_DIRECTIONS + square.x) * SHADOW_MAP_SIDE + texel.y) * SHADOW_MAP_SIDE + texel.x);
    let nearest = (u32(mesh_table[start + 1u + index / 12u][index / 3u % 4u]) >> (8u * (index % 3u))) & 255u;
    return nearest > 0u && f32(nearest - 1u) / 127.0 - 1.0 > depth + slack;
}

fn is_tiny(occluder: Occluder) -> bool {
    return pixels_across(occluder) < TINY_MODEL;
}

fn uses_shadow_maps(occluder: Occluder) -> bool {
    return HAS_MESHES && (occluder.flags & OCCLUDER_HAS_SHADOW_MAPS) != 0u && is_tiny(occluder);
}

// Whether a model stops the ray from `start` to the end of `direction`. A model is drawn at other levels of detail than it
// casts with, so it does not shade what is very near it, unless that `is_level` as the ground is.
fn meets_mesh(occluder: Occluder, start: vec3f, direction: vec3f, is_level: bool) -> bool {
    if !meets_box(occluder.low, occluder.high, start, pace_of(direction), vec2f(0.0, 1.0)) {
        return false;
    }
    let scale = occluder.picture_corner.y;
    let samples = pixels_across(occluder) / frame.sample_side;
#if ROUGH_MESHES
    if !HAS_LARGE_MESHES || samples < SMALL_MODEL {
        let base = base_of(occluder);
        let low = vec3f(base.x - base.z, occluder.low.y, base.y - base.z);
        let high = vec3f(base.x + base.z, mix(occluder.low.y, occluder.high.y, 0.8), base.y + base.z);
        return meets_box(low, high, start, pace_of(direction), vec2f(0.0, 1.0 - (LAMP_HOUSING + 2.0 * base.z) / length(direction)));
    }
#endif
    let unturn = occluder.to_picture * vec4f(-1.0, -1.0, -1.0, 1.0);
    let own_start = rotated(unturn, start - origin_of(occluder)) / scale;
    let own_direction = rotated(unturn, direction) / scale;
    if uses_shadow_maps(occluder) {
        // A map is coarse, so the model does not shade what is within this many radii behind its surface.
        const SLACK = 0.25;
        let maps = u32(mesh_table[occluder.picture].w);
        let ball = mesh_table[maps];
        let toward = normalize(own_direction);
        // The maps cannot tell whether a lamp that is beside the model is in front of its surface.
        if dot(own_start + own_direction - ball.xyz, toward) > ball.w {
            return is_behind_maps(maps, (own_start - ball.xyz) / ball.w, toward, select(SLACK, 0.0, is_level));
        }
    }
    var level = occluder.picture + 1u;
    while samples > mesh_table[level].x {
        level = u32(mesh_table[level].w);
    }
    let header = mesh_table[level];
    let slack = select(header.y * scale + 1.0 / min(frame.scale, 1.0), 0.0, is_level);
    let span = vec2f(slack, length(direction) - LAMP_HOUSING) / length(direction);
    for (var number = 0u; number < u32(header.z); number++) {
        let tree = mesh_table[level + 1u + number];
        var ray = mat2x3f(own_start, own_direction);
        var volume = 1.0;
        if tree.x >= 0.0 {
            let joint = joints[u32(occluder.base_depth + tree.x)];
            let inverse = adjugate(joint);
            volume = dot(joint[0].xyz, inverse[0]);
            ray = inverse * mat2x3f(own_start - vec3f(joint[0].w, joint[1].w, joint[2].w), own_direction) * (1.0 / volume);
        }
        if volume != 0.0 && meets_tree(vec2u(tree.yz), ray[0], ray[1], span) {
            return true;
        }
    }
    return false;
}

// Whether an occluder is a model that is so small on the screen that its shadows are not softened.
fn casts_sharply(occluder: Occluder) -> bool {
    return HAS_MESHES && (occluder.flags & OCCLUDER_MESH) != 0u && is_tiny(occluder);
}
