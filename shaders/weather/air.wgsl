// The air pass's result for one sample, and its packing.

#import common/frame

// The air between a surface and the eye.
struct Air {
    // The fraction of sunlight that reaches the air. `glow` is the lamplight that the air scatters.
    sunlit: vec3f,
    glow: vec3f,
    // The surface's height, and its distance toward the eye. They guide the bilateral blend.
    guide: vec2f,
}

fn guide_of(point: vec3f) -> vec2f {
    return vec2f(point.y, dot(point, toward_eye(vec3f(0.0))));
}

fn pack_air(air: Air) -> vec4u {
    return vec4u(
        pack2x16float(air.sunlit.rg),
        pack2x16float(vec2f(air.sunlit.b, air.glow.r)),
        pack2x16float(air.glow.gb),
        pack2x16float(air.guide),
    );
}

fn unpack_air(words: vec4u) -> Air {
    let second = unpack2x16float(words.y);
    return Air(
        vec3f(unpack2x16float(words.x), second.x),
        vec3f(second.y, unpack2x16float(words.z)),
        unpack2x16float(words.w),
    );
}
