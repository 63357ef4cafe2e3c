// Finds where a pixel of a quad is on the face of its shape.

#import common/face_style
#import quads/surface_map

// The distance from a point to the line through two others, or a great one if those are the same or the line `is_inner`.
fn distance_to_edge(point: vec2f, start: vec2f, end: vec2f, is_inner: bool) -> f32 {
    let edge = end - start;
    let apart = abs(dot(point - start, vec2f(edge.y, -edge.x))) / max(length(edge), 1e-3);
    return select(apart, 1e9, is_inner || length(edge) < 0.1);
}

fn roll_of(quad: Quad, normal: vec3f) -> f32 {
    return hashed(vec3i(round(5.0 * normal)) + 11 * vec3i(floor(quad.pivot + vec3f(frame.origin.x, 0.0, frame.origin.y) + 0.3))).x;
}

// `unit` is the pixel's place from 0 to 1 across the quad and down it.
fn face_at(quad: Quad, unit: vec2f) -> FacePixel {
    let size = art_px_of(quad);
    let pixel = floor(unit * size) + 0.5;
    if material_in(quad.flags) == MATERIAL_GLASS && frame.leading > 0.0 {
        return pane_at(pixel);
    }
    if IN_3D && (quad.face & FACE_OF_SHAPE) != 0u {
        let ring = mat4x2f(outline_at(quad, vec2f(0.0)), outline_at(quad, vec2f(1.0, 0.0)), outline_at(quad, vec2f(1.0)), outline_at(quad, vec2f(0.0, 1.0)));
        let insets = vec4f(
            distance_to_edge(pixel, ring[0] * size, ring[1] * size, (quad.face & FACE_JOINS_FIRST) != 0u),
            distance_to_edge(pixel, ring[1] * size, ring[2] * size, false),
            distance_to_edge(pixel, ring[2] * size, ring[3] * size, false),
            distance_to_edge(pixel, ring[3] * size, ring[0] * size, (quad.face & FACE_JOINS_LAST) != 0u),
        );
        return FacePixel(min(min(insets.x, insets.y), min(insets.z, insets.w)) - 0.25, roll_of(quad, normal_of(quad)), false);
    }
    if IN_3D || !has_surface_map(quad) {
        return NO_FACE;
    }
    // In the flat view a face ends where the surface map turns or jumps.
    let point = quad.corner + quad.across * pixel.x / size.x + quad.down * pixel.y / size.y;
    let own = mapped_surface(quad, point);
    var face = FacePixel(1e9, roll_of(quad, own.normal), false);
    for (var side = 0u; side < 2u; side++) {
        let other = mapped_surface(quad, point + vec3f(f32(side), f32(1u - side), 0.0) * max(round(frame.seam_width), 1.0));
        let is_edge = dot(own.normal, other.normal) < 0.9 || abs(dot(other.point - own.point, own.normal)) > 2.0;
        face.inset = select(face.inset, 0.0, is_edge);
    }
    if own.turns {
        return NO_FACE;
    }
    return face;
}
