// Finds where a pixel is on the two triangles of a quad, by the rules of the hardware's rasteriser.
//
// The corners are homogeneous, so a quad that reaches behind the eye needs no clipping. Each vector has one lane for each corner,
// in the order of a triangle strip.

// Each corner's weight at a pixel, and how the weights change toward the next pixel to the right and below. They are zero
// outside the quad, and are not normalised.
struct CornerWeights {
    own: vec4f,
    right: vec4f,
    below: vec4f,
}

// The side of some edges that a point is on. The edges' ends are relative to that point. Comparing the two products, rather than
// subtracting them, gives neighbouring triangles exactly opposite answers. A point on an edge counts as right of it, or below it.
fn sides_of(from_x: vec4f, from_y: vec4f, to_x: vec4f, to_y: vec4f) -> vec4<bool> {
    let first = from_x * to_y;
    let second = from_y * to_x;
    return select(select(to_x > from_x, from_y > to_y, from_y != to_y), first > second, first != second);
}

// For each corner of one triangle, the cross product of the other two corners.
fn opposite_areas(a: vec4f, b: vec4f, is_first: bool) -> vec4f {
    return select(vec4f(0.0, -cross(a.yzw, b.yzw)), vec4f(cross(a.xyz, b.xyz), 0.0), is_first);
}

fn weights_in_quad(xs: vec4f, ys: vec4f, ws: vec4f, pixel: vec2f) -> CornerWeights {
    let x = xs - pixel.x * ws;
    let y = ys - pixel.y * ws;
    let outline = sides_of(x.xywz, y.xywz, x.ywzx, y.ywzx);
    let diagonal = sides_of(x.yyyy, y.yyyy, x.zzzz, y.zzzz).x;
    let is_first = all(outline.xw == vec2(diagonal));
    if !is_first && any(outline.yz == vec2(diagonal)) {
        return CornerWeights();
    }
    return CornerWeights(opposite_areas(x, y, is_first), opposite_areas(y, ws, is_first), opposite_areas(ws, x, is_first));
}
