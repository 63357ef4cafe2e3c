// From a draft that was drawn small to the caller's texture.

// The px of the target where the small picture starts, and the px that each of its own takes.
struct Placing {
    corner: vec2f,
    side: f32,
}

@group(0) @binding(0) var<uniform> placing: Placing;
@group(0) @binding(1) var small: texture_2d<f32>;

@vertex
fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn enlarge(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(small, vec2i((pixel.xy - placing.corner) / placing.side), 0);
}
