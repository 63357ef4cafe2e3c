// Copies the tiled rasteriser's depth into the depth target, to which no compute shader can store.

#import common/math

@bind var tiled_depth: texture_2d<u32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(index) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @builtin(frag_depth) f32 {
    return bitcast<f32>(textureLoad(tiled_depth, vec2i(pixel.xy), 0).x);
}
