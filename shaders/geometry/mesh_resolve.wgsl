// Copies the layer of models into the G-buffer, wherever no quad covers it.

#import common/frame
#import common/textures
#import common/window

@bind var visibility: Bytes;
@bind var mesh_albedo: Bytes;
@bind var mesh_positions: Floats;
@bind var mesh_details: Shorts;
@bind var positions_out: texture_storage_2d<rgba32float, write>;
@bind var details_out: texture_storage_2d<rgba16uint, write>;

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn resolve_meshes(@builtin(global_invocation_id) thread: vec3u) {
    let id = thread.xy + window_corner;
    if any(id >= textureDimensions(positions_out)) {
        return;
    }
    let texel = art_pixel(vec2f(id) + 0.5);
    if bytes_in(visibility, vec2i(id)).a == 0.0 && bytes_in(mesh_albedo, texel).a > 0.0 {
        textureStore(positions_out, id, floats_in(mesh_positions, texel));
        textureStore(details_out, id, shorts_in(mesh_details, texel));
    }
}
