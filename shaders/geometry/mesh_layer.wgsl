// Reads the layer of models that the quads are drawn over.

#import common/frame
#import common/textures
#import geometry/mesh_outline

// Whether the layer needs no outlines, because it has them already or is in 3D.
override IS_OUTLINED: bool = true;

@bind var mesh_albedo: Bytes;
@bind var mesh_positions: Floats;

// Both are zero where there is no model.
struct LayerPixel {
    @location(0) albedo: vec4f,
    @builtin(frag_depth) depth: f32,
}

fn is_outside(texel: vec2i, height: f32) -> bool {
    let other = clamp(texel, vec2i(0), vec2i(frame.art_count) - 1);
    return (bytes_in(mesh_albedo, other).a == 0.0) | (floats_in(mesh_positions, other).y < height - OUTLINE_STEP);
}

fn mesh_layer_at(pixel: vec2f, in_3d: bool) -> LayerPixel {
    let texel = art_pixel(pixel);
    var color = bytes_in(mesh_albedo, texel);
    if color.a == 0.0 {
        return LayerPixel();
    }
    let point = floats_in(mesh_positions, texel).xyz;
    let height = point.y;
    if !IS_OUTLINED && color.a > 0.75 && frame.scale >= 1.0 {
        let west_east = vec2(is_outside(texel - vec2i(1, 0), height), is_outside(texel + vec2i(1, 0), height));
        let north_south = vec2(is_outside(texel - vec2i(0, 1), height), is_outside(texel + vec2i(0, 1), height));
        color = vec4f(outlined(color.rgb, vec4(west_east, north_south)), 1.0);
    }
    let clip = scene_to_clip(point + toward_eye(point) * MESH_RANK * frame.rank_depth);
    return LayerPixel(vec4f(color.rgb, 1.0), select(flat_depth(height), clip.z / clip.w, in_3d));
}
