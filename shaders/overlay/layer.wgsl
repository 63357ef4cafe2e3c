// Draws the layer into which a crowd of sprites has been blended.

#import common/math

@bind var layer: texture_2d<f32>;
// The target's pixel at which the layer starts.
@bind var<uniform> corner: vec2u;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(index) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(layer, vec2u(pixel.xy) - corner, 0);
}
