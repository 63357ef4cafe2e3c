// Copies what `tiled/over_scene.wgsl` has blended back into the scene.

#import common/textures
#import generated/constants

@bind var blended: Halves;
@bind var scene_out: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn copy(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(scene_out)) {
        textureStore(scene_out, id.xy, halves_in(blended, vec2i(id.xy)));
    }
}
