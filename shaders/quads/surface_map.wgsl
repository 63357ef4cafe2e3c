// Reads the surface map of a shape, which `src/world/shape/surface_map.rs` writes.

#import quads/quad

// Where a pixel of the flat view's art is on its shape.
struct MappedSurface {
    point: vec3f,
    normal: vec3f,
    // Whether the pixel is on a card that turns, and how far east of that card's pivot it is.
    turns: bool,
    beside: f32,
}

fn mapped_distance(bytes: vec2f) -> f32 {
    return (dot(bytes, vec2f(256.0, 1.0)) - SURFACE_MAP_ZERO) / SURFACE_MAP_STEPS;
}

// `upright` is where the pixel would be if all the art stood upright on its bottom edge, whose middle is the pivot.
fn mapped_surface(quad: Quad, upright: vec3f) -> MappedSurface {
    let first = (quad.flags >> QUAD_SURFACE_MAP_SHIFT) - 1u;
    let east = select(1.0, -1.0, (quad.flags & QUAD_IS_MIRRORED) != 0u);
    let along = upright.x - quad.pivot.x;
    // Where a railing climbs a ramp, so does its ground.
    let rise = select(0.0, quad.across.y / quad.across.x, quad.flat_across.y == 0.0);
    let ground = quad.pivot.y + rise * along;
    var texels: array<vec3f, 3>;
    for (var index = 0u; index < 3u; index++) {
        let slot = slot_at(first + index);
        let area = slot_rect(slot);
        let place = vec2f(0.5, 1.0) + vec2f(along * east, ground - upright.y) / vec2f(area.zw);
        texels[index] = round(texel_at(area, slot.page, place).rgb * 255.0);
    }
    return MappedSurface(
        vec3f(upright.x, ground + mapped_distance(texels[0].rg), quad.pivot.z + mapped_distance(texels[1].rg)),
        normalize((texels[2] / 127.5 - 1.0) * vec3f(east, 1.0, 1.0)),
        texels[0].g % 2.0 == 1.0,
        mapped_distance(vec2f(texels[0].b, texels[1].b)) * east,
    );
}
