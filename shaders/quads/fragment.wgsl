// Finds what a quad shows at one pixel. The hardware's rasteriser and the tiled one share this.

#import quads/faces
#import quads/vertex

struct Texel {
    color: vec4f,
    // The words of the visibility buffer and of the art coordinates. Only a solid texel writes them.
    words: vec2u,
    is_drawn: bool,
    is_solid: bool,
}

// Whether a window shows the player through what stands in front.
override HAS_WINDOW: bool = false;
// Whether the borders between magnified texels are blended.
override SMOOTHS: bool = false;

// Minification by less than this fraction of a mip level is rounding error, not zoom.
const LEVEL_SLACK = 0.01;
// Bilinear filtering already blurs by this fraction of a mip level, so blending into the next level starts only
// there.
const SHARP_LEVELS = 0.3;
// An offset in pixels, so that on every driver a pixel exactly between two texels takes the right or lower one.
const TIE_BREAK = 0.005;

// The art's colour at `place`: premultiplied, and gamma-encoded as it was painted.
fn art_at(area: vec4i, page: u32, place: vec2f, level: f32) -> vec4f {
    if !MINIFIES || level <= LEVEL_SLACK {
        return texel_at(area, page, place);
    }
    let fine = level_of(area, level);
    let share = smoothstep(SHARP_LEVELS, 1.0, fract(level));
    var texel = filtered(fine, page, place);
    if share > 0.0 {
        texel = mix(texel, filtered(level_after(fine, area), page, place), share);
    }
    return texel;
}

// A magnified texel, blended with its neighbours over one pixel at its borders. `step` is a pixel's size in texels.
fn smoothed(texel: vec4f, area: vec4i, page: u32, place: vec2f, step: vec2f) -> vec4f {
    let at = place * vec2f(area.zw);
    let border = round(at);
    let blend = filtered(area, page, (border + clamp((at - border) / step, vec2f(-0.5), vec2f(0.5))) / vec2f(area.zw));
    return vec4f(blend.rgb * texel.a / max(blend.a, 1e-3), texel.a);
}

// How far a plant's art has slid across its quad at one pixel, as a fraction of the quad's width.
fn slid(in: Fragment, unit: vec2f, is_grass: bool) -> f32 {
    let from_foot = in.from_foot.xy + in.from_foot.zw * (floor(unit * in.sizes.xy) + 0.5) / in.sizes.xy;
    let slide = slide_of(Bend(in.bend.x, in.bend.y, in.bend.z), from_foot.x, from_foot.y, is_grass);
    // Where grass parts round a walker, nothing is drawn between the two sides.
    let is_gap = in.bend.z > 0.0 && (from_foot.x - in.bend.y) * (from_foot.x - slide - in.bend.y) < 0.0;
    return select(slide * sign(in.from_foot.z) / in.sizes.x, 1e3, is_gap);
}

// A texel in a view of the geometry. `wire` has the pixels to the quad's sides, to its top or bottom, and to its diagonal.
fn geometry_texel(in: Fragment, texel: vec4f, wire: vec3f) -> vec4f {
    if frame.debug_view == DEBUG_WIREFRAME && min(min(wire.x, wire.y), 1.5 * wire.z) < 0.6 {
        return vec4f(WIRE * select(0.6, 1.0, HAS_RELIEF), 1.0);
    }
    let quad = vec3i(floor(quad_at(in.slot.w).corner + vec3f(frame.origin.x, 0.0, frame.origin.y) + 0.3)) + i32(in.slot.x);
    let level = select(vec3f(0.45), vec3f(0.3, 0.55, 1.0), HAS_RELIEF);
    return vec4f(geometry_color(texel.rgb / max(texel.a, 1e-3), quad, level), 1.0) * texel.a;
}

// Texels with less alpha than this are left out, so that they write no depth.
fn alpha_cut(depth_use: u32) -> f32 {
    let in_3d = select(1.0 / 255.0, 0.5, depth_use == DEPTH_UPRIGHT || depth_use == DEPTH_RELIEF);
    return select(select(1e-4, CLASSIC_ALPHA_CUT, frame.look == LOOK_CLASSIC), in_3d, IN_3D);
}

// `right` and `below` are how `in.unit` changes from one pixel to the next.
fn draw_texel(in: Fragment, right: vec2f, below: vec2f, wire: vec3f, depth_use: u32) -> Texel {
    let slot = AtlasSlot(in.slot.x, in.slot.y, in.slot.z & (IS_SMOOTH - 1u), 0u);
    let flags = in.slot.z >> FLAGS_SHIFT;
    let quad_index = in.slot.w;
    let area = slot_rect(slot);
    let material = material_in(flags);
    let texels = in.sizes.zw * vec2f(area.zw);
    let level = select(
        0.0,
        0.5 * log2(max(dot(right * texels, right * texels), dot(below * texels, below * texels))),
        MINIFIES,
    );
    var unit = in.unit.xy + TIE_BREAK * (right + below);
    var is_on_art = true;
    if HAS_MATERIALS && (flags & QUAD_BENDS) != 0u {
        unit.x -= slid(in, unit, material == MATERIAL_GRASS);
        is_on_art = unit.x >= 0.0 && unit.x < 1.0;
    }
    let place = repeated(unit * in.sizes.zw, in.sizes.zw);
    var texel = art_at(area, slot.page, place, level);
    if SMOOTHS && level <= LEVEL_SLACK {
        texel = smoothed(texel, area, slot.page, place, max((abs(right) + abs(below)) * texels, vec2f(1e-4)));
    }
    if HAS_SMOOTH_SPRITES && (in.slot.z & IS_SMOOTH) != 0u && level <= LEVEL_SLACK {
        texel = filtered(area, slot.page, place);
    }
    if HAS_FACE_STYLE {
        let face = face_at(quad_at(quad_index), unit);
        texel = vec4f(texel.rgb * face_tint(face), texel.a);
        texel = select(texel, texel / max(texel.a, 1e-3), is_lead(face));
    }
    if SHOWS_GEOMETRY {
        texel = geometry_texel(in, texel, wire);
    }
    is_on_art &= !(HAS_WINDOW && !SHOWS_GEOMETRY && material != MATERIAL_CHARACTER && is_in_window(in.point, in.clip.xy));
    is_on_art &= texel.a >= alpha_cut(depth_use);
    let is_solid = texel.a * in.color.a >= SURFACE_ALPHA;
    // `flags_of` in `src/world/art/sprite_registry.rs` makes the same test.
    let is_shore = (flags & QUAD_HAS_SHORE) != 0u && max(texel.r, SHORE_GREEN_WEIGHT * texel.g) > texel.b;
    if HAS_MATERIALS && !SHOWS_GEOMETRY {
        // Foam hides the bed, however shallow the water is.
        texel *= select(1.0, max(in.unit.z, min(texel.r, texel.g)), is_water(material) && !is_shore);
        texel = select(texel, in_season(texel), material == MATERIAL_GRASS || material == MATERIAL_FOLIAGE);
    }
    let seen = pack_visibility(Visibility(quad_index, is_shore, u32(i32(clamp(level + 0.35, 0.0, MAX_LEVEL)))));
    let art_coords = vec2u(vec2i(clamp(unit * in.sizes.xy, vec2f(0.0), ceil(in.sizes.xy) - 1.0)));
    return Texel(texel * in.color, vec2u(seen, pack_art_coords(art_coords)), is_on_art, is_solid);
}
