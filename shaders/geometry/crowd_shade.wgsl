// Finds the surface at each pixel where a triangle of one crowd is nearest.

#import geometry/crowd_triangle

@bind var<storage> nearest: array<vec2u>;
@bind var crowd_albedo_out: texture_storage_2d<rgba8unorm, write>;
@bind var crowd_positions_out: texture_storage_2d<rgba32float, write>;
@bind var crowd_details_out: texture_storage_2d<rgba16uint, write>;

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn shade_crowd(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= crowd.size) {
        return;
    }
    let found = nearest[id.y * crowd.size.x + id.x].y;
    let number = found - crowd.first_number;
    if number < crowd.instances * crowd.triangles {
        let out = surface_at(triangle_at(number / crowd.triangles, number % crowd.triangles), vec2i(id.xy));
        textureStore(crowd_albedo_out, id.xy, out.albedo);
        textureStore(crowd_positions_out, id.xy, out.position);
        textureStore(crowd_details_out, id.xy, out.detail);
    } else if found == 0u && crowd.first_number == 1u {
        textureStore(crowd_albedo_out, id.xy, vec4f(0.0));
    }
}
