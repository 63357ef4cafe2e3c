// A quad and its pictures. Put before the shaders that draw quads and place their px.

// `Quad` in src/world/quad.rs. Its points are relative, with its layer's shift.
struct Quad {
    flat_corner: vec2f,
    flat_across: vec2f,
    flat_down: vec2f,
    corner: vec3f,
    across: vec3f,
    down: vec3f,
    pivot: vec3f,
    turn: vec2f,
    repeat: vec2f,
    picture: u32,
    traits: u32,
    margins: vec4f,
    // Its layer's tint, and its opacity with the layer's.
    color: vec4f,
    rank: f32,
}

const SEEN_FROM_ABOVE = 1u;
const BANKED = 16u;
const LOOSE = 32u;

// The owners target has, from its low bits up: one more than the quad's place in `quads`; whether the px is of a
// water tile's bank; and the level of the picture that it showed. `ROUND` in src/world/culling.rs fits.
const OWNER_BITS = 19u;
// The spots target has the px of the quad's art, across and then down, in this many bits each.
const SPOT_BITS = 12u;

override IN_3D: bool;
// Whether any art can be smaller than it was painted.
override MINIFIES: bool;

// A texel at least this solid is a surface.
const SURFACE_ALPHA = 0.5;

@group(0) @binding(1) var quads: Records;
// `LayerLook` in src/world/scene.rs.
@group(0) @binding(2) var layers: Records;
// For each picture: x and y, width and height, both as 16-bit pairs; the page; and its normal picture, which
// its emissive one follows. That one has its brightness there instead.
@group(0) @binding(3) var slots: Records;
@group(0) @binding(4) var pages: Pages;

fn quad_at(index: u32) -> Quad {
    let at = record_at(index, 7u);
    let a = floats_at(quads, at, 0u);
    let b = floats_at(quads, at, 1u);
    let c = floats_at(quads, at, 2u);
    let d = floats_at(quads, at, 3u);
    let e = floats_at(quads, at, 4u);
    let f = words_at(quads, at, 5u);
    let g = words_at(quads, at, 6u);
    let layer = record_at(f.w & 0xffffu, 2u);
    let placing = floats_at(layers, layer, 1u);
    let origin = vec3f(frame.origin.x, 0.0, frame.origin.y);
    let shift = vec3f(placing.x, 0.0, placing.y);
    let color = floats_at(layers, layer, 0u) * vec4f(1.0, 1.0, 1.0, f32(f.w >> 16u) / 65535.0);
    return Quad(
        a.xy - origin.xz + shift.xz, a.zw, b.xy,
        vec3f(b.zw, c.x) - origin + shift, c.yzw, d.xyz, vec3f(d.w, e.xy) - origin + shift,
        e.zw, bitcast<vec2f>(f.xy), f.z, g.x, unpack4x8unorm(g.y), color, placing.z,
    );
}

// How many px of art it is across, and down.
fn art_px_of(quad: Quad) -> vec2f {
    let is_painted = any(quad.flat_down != vec2f(0.0));
    let across = select(quad.across, vec3f(quad.flat_across, 0.0), is_painted);
    let down = select(quad.down, vec3f(quad.flat_down, 0.0), is_painted);
    return min(vec2f(length(across), length(down)), vec2f(f32(1u << SPOT_BITS)));
}

fn normal_of(quad: Quad) -> vec3f {
    return normalize(cross(quad.down, quad.across));
}

fn is_upright(normal: vec3f) -> bool {
    return abs(normal.y) < 0.05;
}

// The levels lie as `levels` in src/render/levels.rs puts them: in a column right of the picture.
fn level_after(level: vec4i, whole: vec4i) -> vec4i {
    let next = vec4i(select(level.xy + vec2i(0, level.w), level.xy + vec2i(level.z, 0), level.x == whole.x), (level.zw + 1) >> vec2u(1u));
    return select(next, level, max(level.z, level.w) == 1);
}

fn level_of(whole: vec4i, number: f32) -> vec4i {
    var level = whole;
    for (var step = 1.0; MINIFIES && step <= min(number, 10.0); step += 1.0) {
        level = level_after(level, whole);
    }
    return level;
}

// The texel at a place of a level, which is from 0 to 1.
fn texel_at(level: vec4i, page: u32, place: vec2f) -> vec4f {
    return art_in(pages, level.xy + clamp(vec2i(place * vec2f(level.zw)), vec2i(0), level.zw - 1), page);
}

// The place in a quad's picture of a place on the quad.
fn repeated(place: vec2f, repeat: vec2f) -> vec2f {
    return select(place, fract(place), IN_3D && any(repeat != vec2f(1.0)));
}
