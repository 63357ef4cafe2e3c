// Starts the flat view's albedo with the layer of models, and its depth with their heights.

#import geometry/mesh_layer

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(index) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> LayerPixel {
    let layer = mesh_layer_at(pixel.xy, false);
    if layer.albedo.a == 0.0 {
        discard;
    }
    return layer;
}
