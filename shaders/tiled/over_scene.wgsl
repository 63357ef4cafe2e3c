// Blends colour over the scene in a compute shader. No shader can read the target that it stores to, so the result goes to
// another target, which `tiled/copy.wgsl` copies back.

#import common/textures

@bind var scene: Halves;
@bind var blended_out: texture_storage_2d<rgba16float, write>;

// `color` is premultiplied.
fn store_over_scene(pixel: vec2u, color: vec4f) {
    if all(pixel < textureDimensions(blended_out)) {
        textureStore(blended_out, pixel, color + (1.0 - color.a) * halves_in(scene, vec2i(pixel)));
    }
}
