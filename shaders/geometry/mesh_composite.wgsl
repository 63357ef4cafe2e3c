// Starts the flat view's albedo with the layer of models, and its depth with their heights.

#import common/frame
#import common/textures
#import geometry/mesh_outline

// Whether the layer has been outlined already.
override IS_OUTLINED: bool;

@bind var mesh_albedo: Bytes;
@bind var mesh_positions: Floats;

struct Outputs {
    @location(0) albedo: vec4f,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(index) * 2.0 - 1.0, 0.0, 1.0);
}

fn is_outside(texel: vec2i, height: f32) -> bool {
    let other = clamp(texel, vec2i(0), vec2i(frame.art_count) - 1);
    return (bytes_in(mesh_albedo, other).a == 0.0) | (floats_in(mesh_positions, other).y < height - OUTLINE_STEP);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> Outputs {
    let texel = art_pixel(pixel.xy);
    var color = bytes_in(mesh_albedo, texel);
    if color.a == 0.0 {
        discard;
    }
    let height = floats_in(mesh_positions, texel).y;
    if !IS_OUTLINED && color.a > 0.75 && frame.scale >= 1.0 {
        let west_east = vec2(is_outside(texel - vec2i(1, 0), height), is_outside(texel + vec2i(1, 0), height));
        let north_south = vec2(is_outside(texel - vec2i(0, 1), height), is_outside(texel + vec2i(0, 1), height));
        color = vec4f(outlined(color.rgb, vec4(west_east, north_south)), 1.0);
    }
    return Outputs(vec4f(color.rgb, 1.0), flat_depth(height));
}
