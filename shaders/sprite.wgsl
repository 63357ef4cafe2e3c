// What particles.wgsl works out for each particle, and sprites.wgsl draws.

struct Sprite {
    // Its middle in clip space, and half of each of its edges there.
    middle: vec4f,
    edges: mat2x2f,
    // Premultiplied. What adds to the picture has no alpha.
    color: vec4f,
    // The frame's slot in the atlas, and then the soft shape to use if that is empty.
    picture: vec4u,
    phase: f32,
}

fn heading(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}
