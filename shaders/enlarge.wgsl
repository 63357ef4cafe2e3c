// From a draft that was drawn small to the caller's texture.

// Where the target's top left is in the small picture, and its size there, as shares of that picture.
struct Placing {
    corner: vec2f,
    size: vec2f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

@group(0) @binding(0) var<uniform> placing: Placing;
@group(0) @binding(1) var small: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;

@vertex
fn place(@builtin(vertex_index) index: u32) -> Fragment {
    let unit = vec2f(f32(index & 1u), f32(index >> 1u));
    return Fragment(vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0), placing.corner + placing.size * unit);
}

@fragment
fn enlarge(in: Fragment) -> @location(0) vec4f {
    return textureSample(small, nearest, in.place);
}
