// Rasterises a crowd of models, with a thread for each triangle. It runs twice: first to find the nearest depth at each pixel,
// and then to find the last triangle that has that depth, so that the order of the threads does not matter. One pipeline does
// both, because two might round a depth differently.

#import geometry/crowd_triangle

override IS_DOUBLE_SIDED: bool;

// For each pixel, its depth and its triangle's number.
@bind var<storage, read_write> nearest: array<array<atomic<u32>, 2>>;

// Whether pixels that lie exactly on an edge belong to its triangle. They do on a top edge and on a left one.
fn owns(edge: vec2i) -> i32 {
    return i32(edge.y > 0 || (edge.y == 0 && edge.x < 0));
}

// Whether a triangle has a hole at a pixel, where its corners have some `shares`. The triangle is so small that perspective
// does not bend those, and that one level of its image serves all of it.
fn is_hole(own: Triangle, pixel: vec2i, shares: vec3f) -> bool {
    let a = own.corners[0];
    let b = own.corners[1];
    let c = own.corners[2];
    let picture = mesh_table[a.words.x].x;
    var alpha = dot(vec3f(a.color.a, b.color.a, c.color.a), shares);
    if HAS_IMAGES && picture >= 0.0 {
        let slot = slot_at(u32(picture));
        let area = slot_rect(slot);
        let texels = abs(determinant(mat2x2f(b.uv - a.uv, c.uv - a.uv))) * f32(area.z) * f32(area.w);
        let level = 0.5 * log2(texels * f32(SUBPIXELS * SUBPIXELS) / abs(f32(own.area)) + 1e-9) + 0.5;
        let share = wrapped(mat3x2f(a.uv, b.uv, c.uv) * shares, u32(mesh_table[a.words.x + 1u].w));
        alpha *= select(texel_at(level_of(area, level), slot.page, share).a, 1.0, is_blank(slot));
    }
    return is_cut_out(a, alpha, mat3x3f(a.point, b.point, c.point) * shares, vec2f(pixel) + 0.5);
}

@compute @workgroup_size(CROWD_THREADS)
fn cover(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= crowd.triangles {
        return;
    }
    let own = triangle_at(id.y, id.x);
    let clips = transpose(mat3x4f(own.corners[0].clip, own.corners[1].clip, own.corners[2].clip));
    let depths = clips[2] / clips[3];
    if own.area == 0 || (own.area < 0 && !IS_DOUBLE_SIDED) || any(clips[3] <= vec3f(0.0)) || any(saturate(depths) != depths) {
        return;
    }
    let side = sign(own.area);
    let bias = vec3i(owns(side * (own.c - own.b)), owns(side * (own.a - own.c)), owns(side * (own.b - own.a)));
    let first = max((min(own.a, min(own.b, own.c)) + SUBPIXELS / 2 - 1) / SUBPIXELS, vec2i(0));
    let last = min((max(own.a, max(own.b, own.c)) - SUBPIXELS / 2) / SUBPIXELS, min(vec2i(crowd.size) - 1, first + CROWD_WIDEST));
    let may_have_holes = HAS_WINDOW || has_holes(own.corners[0]);
    // One loop keeps the threads of a workgroup busier than two nested ones would.
    for (var pixel = first; pixel.y <= last.y && first.x <= last.x; pixel = select(pixel + vec2i(1, 0), vec2i(first.x, pixel.y + 1), pixel.x == last.x)) {
        let weights = weights_at(own, pixel);
        if any(side * weights + bias <= vec3i(0)) {
            continue;
        }
        let depth = bitcast<u32>(depths.x + dot(depths.yz - depths.x, vec2f(weights.yz)) / f32(own.area));
        let place = u32(pixel.y) * crowd.size.x + u32(pixel.x);
        if crowd.finds_triangle != 0u {
            if atomicLoad(&nearest[place][0]) == depth {
                atomicMax(&nearest[place][1], crowd.first_number + id.y * crowd.triangles + id.x);
            }
        } else if !(may_have_holes && is_hole(own, pixel, vec3f(weights) / f32(own.area))) {
            atomicMax(&nearest[place][0], depth);
        }
    }
}
