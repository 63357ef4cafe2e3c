// A quad.

#import common/mips
#import common/frame
#import quads/visibility
#import generated/LayerStyle
#import generated/QuadRecord

// A quad, with its layer's style applied. Its points are relative to the projection's origin.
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
    // The `FACE_` bits.
    face: u32,
    flags: u32,
    outline: vec4u,
    // The layer's tint, with the product of the quad's opacity and the layer's.
    color: vec4f,
    rank: f32,
    is_roof: bool,
    is_smooth: bool,
    is_self_lit: bool,
}

override IN_3D: bool;

// A texel with at least this alpha is a surface, and gets a position.
const SURFACE_ALPHA = 0.5;

@bind var quads: Records;
@bind var layers: Records;

fn quad_at(index: u32) -> Quad {
    let record = read_QuadRecord(quads, index);
    let layer_and_opacity = unpack_pair(record.layer_and_opacity);
    let layer = read_LayerStyle(layers, layer_and_opacity.x);
    let origin = vec3f(frame.origin.x, 0.0, frame.origin.y);
    let shift = vec3f(layer.shift.x, 0.0, layer.shift.y);

    var quad: Quad;
    quad.flat_corner = record.flat_corner - origin.xz + shift.xz;
    quad.flat_across = record.flat_across;
    quad.flat_down = record.flat_down;
    quad.corner = record.corner - origin + shift;
    quad.across = record.across;
    quad.down = record.down;
    quad.pivot = record.pivot - origin + shift;
    quad.turn = unpack2x16unorm(record.turn);
    quad.repeat = record.repeat;
    quad.picture = record.picture & ((1u << QUAD_FACE_SHIFT) - 1u);
    quad.face = record.picture >> QUAD_FACE_SHIFT;
    quad.flags = record.flags;
    quad.outline = record.outline;
    quad.color = layer.color * vec4f(1.0, 1.0, 1.0, f32(layer_and_opacity.y) / QUAD_OPAQUE);
    quad.rank = layer.rank;
    quad.is_roof = (layer.flags & LAYER_IS_ROOF) != 0u;
    quad.is_smooth = (layer.flags & LAYER_IS_SMOOTH) != 0u;
    quad.is_self_lit = (layer.flags & LAYER_IS_SELF_LIT) != 0u;
    return quad;
}

fn material_in(flags: u32) -> u32 {
    return (flags >> QUAD_MATERIAL_SHIFT) & MATERIAL_MASK;
}

fn has_surface_map(quad: Quad) -> bool {
    return (quad.flags >> QUAD_SURFACE_MAP_SHIFT) != 0u;
}

// The size of a quad's art, in pixels across and down.
fn art_px_of(quad: Quad) -> vec2f {
    let is_painted = any(quad.flat_down != vec2f(0.0));
    let across = select(quad.across, vec3f(quad.flat_across, 0.0), is_painted);
    let down = select(quad.down, vec3f(quad.flat_down, 0.0), is_painted);
    return min(vec2f(length(across), length(down)), vec2f(f32(1u << ART_COORD_BITS)));
}

fn normal_of(quad: Quad) -> vec3f {
    return normalize(cross(quad.down, quad.across));
}

fn is_upright(normal: vec3f) -> bool {
    return abs(normal.y) < 0.3;
}

// Converts a position on a quad into a position in its repeating picture.
fn repeated(place: vec2f, repeat: vec2f) -> vec2f {
    return select(place, fract(place), IN_3D && any(repeat != vec2f(1.0)));
}

// The corner of a quad's outline at fractions across it and down it, in fractions of its picture.
fn outline_at(quad: Quad, share: vec2f) -> vec2f {
    return mix(
        mix(unpack2x16unorm(quad.outline.x), unpack2x16unorm(quad.outline.y), share.x),
        mix(unpack2x16unorm(quad.outline.z), unpack2x16unorm(quad.outline.w), share.x),
        share.y,
    );
}
