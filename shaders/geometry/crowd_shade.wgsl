// Finds the surface at each pixel where a triangle of one crowd is nearest.

#import geometry/crowd_triangle
#import geometry/mesh_outline

// Whether the crowds are the flat view's only models, so that their outlines are known here.
override IS_OUTLINED: bool;

@bind var<storage> nearest: array<vec2u>;
@bind var crowd_albedo_out: texture_storage_2d<rgba8unorm, write>;
@bind var crowd_positions_out: texture_storage_2d<rgba32float, write>;
@bind var crowd_details_out: texture_storage_2d<rgba16uint, write>;

// Those weights in the scene, where perspective does not bend them.
fn shares_at(own: Triangle, pixel: vec2i) -> vec3f {
    let shares = vec3f(weights_at(own, pixel)) / vec3f(own.corners[0].clip.w, own.corners[1].clip.w, own.corners[2].clip.w);
    return shares / dot(shares, vec3f(1.0));
}

fn surface_at(own: Triangle, pixel: vec2i) -> Outputs {
    let a = own.corners[0];
    let b = own.corners[1];
    let c = own.corners[2];
    let shares = shares_at(own, pixel);
    let steps = mat2x3f(shares_at(own, pixel + vec2i(1, 0)) - shares, shares_at(own, pixel + vec2i(0, 1)) - shares);
    let points = mat3x3f(a.point, b.point, c.point);
    let uvs = mat3x2f(a.uv, b.uv, c.uv);
    let blended = Fragment(
        vec4f(vec2f(pixel) + 0.5, 0.0, 1.0),
        a.point + (b.point - a.point) * shares.y + (c.point - a.point) * shares.z,
        mat3x3f(a.normal, b.normal, c.normal) * shares,
        uvs * shares,
        mat3x4f(a.color, b.color, c.color) * shares,
        a.words,
        a.face,
    );
    return draw_surface(blended, points * steps, uvs * steps, own.area > 0);
}

fn is_outside(pixel: vec2i, height: f32) -> bool {
    let other = vec2u(clamp(pixel, vec2i(0), vec2i(crowd.size) - 1));
    return bitcast<f32>(nearest[other.y * crowd.size.x + other.x].x) < flat_depth(height - OUTLINE_STEP);
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn shade_crowd(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= crowd.size) {
        return;
    }
    let found = nearest[id.y * crowd.size.x + id.x].y;
    let number = found - crowd.first_number;
    if number < crowd.instances * crowd.triangles {
        let pixel = vec2i(id.xy);
        var out = surface_at(triangle_at(number / crowd.triangles, number % crowd.triangles), pixel);
        if IS_OUTLINED && out.albedo.a > 0.75 && frame.scale >= 1.0 {
            let height = out.position.y;
            let west_east = vec2(is_outside(pixel - vec2i(1, 0), height), is_outside(pixel + vec2i(1, 0), height));
            let north_south = vec2(is_outside(pixel - vec2i(0, 1), height), is_outside(pixel + vec2i(0, 1), height));
            out.albedo = vec4f(outlined(out.albedo.rgb, vec4(west_east, north_south)), 1.0);
        }
        textureStore(crowd_albedo_out, id.xy, out.albedo);
        textureStore(crowd_positions_out, id.xy, out.position);
        textureStore(crowd_details_out, id.xy, out.detail);
    } else if found == 0u && crowd.first_number == 1u {
        textureStore(crowd_albedo_out, id.xy, vec4f(0.0));
    }
}
