// The relief of a quad's art. `src/world/view/relief.rs` divides the quad into patches of cells.

#import quads/quad

// A corner of one cell of a quad's relief.
struct ReliefCorner {
    // The place from 0 to 1 across the quad's outline and down it.
    share: vec2f,
    // How much of the relief's height applies, which is none along the outline.
    weight: f32,
}

// The cells are numbered from the back, because they write no depth. `cell` counts them within their patch.
fn relief_corner(quad: Quad, word: u32, cell: u32, corner: vec2f) -> ReliefCorner {
    let bytes = (vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
    let count = vec2f(bytes.zw * RELIEF_PATCH_SIDE);
    let place = vec2f(bytes.xy * RELIEF_PATCH_SIDE + vec2u(cell % RELIEF_PATCH_SIDE, cell / RELIEF_PATCH_SIDE)) + corner;
    let eye = toward_eye(quad.corner);
    let diagonal = outline_at(quad, vec2f(1.0, 0.0)) - outline_at(quad, vec2f(0.0, 1.0));
    let middle = outline_at(quad, vec2f(1.0)) - outline_at(quad, vec2f(0.0));
    let ahead = vec2f(dot(quad.across, eye), dot(quad.down, eye));
    let is_reversed = vec2f(dot(middle + diagonal, ahead), dot(middle - diagonal, ahead)) < vec2f(0.0);
    let inset = min(place, count - place);
    return ReliefCorner(select(place, count - place, is_reversed) / count, saturate(min(inset.x, inset.y)));
}

// How many pixels the art stands out at `place`, which runs from 0 to 1.
fn relief_height(relief: AtlasSlot, place: vec2f) -> f32 {
    return RELIEF_DEEPEST * filtered(slot_rect(relief), relief.page, place).r * f32(!is_blank(relief));
}

// The rise for each pixel of the art to the right and up, in a mip level. The picture repeats.
fn relief_slope(relief: AtlasSlot, place: vec2f, level: f32) -> vec2f {
    let area = level_of(slot_rect(relief), level);
    let step = 1.0 / vec2f(area.zw);
    let own = texel_at(area, relief.page, place).r;
    var heights = vec4f(0.0);
    for (var side = 0u; side < 4u; side++) {
        let way = select(vec2f(1.0, 0.0), vec2f(0.0, -1.0), side >= 2u) * select(1.0, -1.0, (side & 1u) != 0u);
        let texel = texel_at(area, relief.page, fract(place + way * step));
        heights += select(vec4f(0.0), vec4f(texel.r + (1.0 - texel.a) * own), vec4u(0u, 1u, 2u, 3u) == vec4u(side));
    }
    return RELIEF_DEEPEST * (heights.xz - heights.yw) / (2.0 * step * vec2f(slot_rect(relief).zw));
}
