// Draws an overlay's sprites over the finished picture.

#import common/math
#import generated/constants
#import generated/OverlaySprite
#import generated/OverlayView

override TARGET_IS_SRGB: bool;

@bind var<storage> sprites: array<OverlaySprite>;
@bind var<uniform> view: OverlayView;
// Premultiplied and gamma-encoded.
@bind var image: texture_2d<f32>;
@bind var bilinear: sampler;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    // The middles of the first and the last texel that may show.
    @location(1) @interpolate(flat) limits: vec4f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) flags: u32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Fragment {
    let sprite = sprites[index];
    let place = vec2f(vec2u(corner & 1u, corner >> 1u));
    let pixel = sprite.corner + sprite.across * place.x + sprite.down * place.y;
    let low = vec2f(vec2u(sprite.source.x & 0xffffu, sprite.source.x >> 16u));
    let high = vec2f(vec2u(sprite.source.y & 0xffffu, sprite.source.y >> 16u));
    let color = unpack4x8unorm(sprite.color);
    return Fragment(
        vec4f(((pixel - view.corner) / view.size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0),
        mix(low, high, place),
        vec4f(low + 0.5, high - 0.5),
        vec4f(color.rgb * color.a, color.a),
        sprite.flags,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    // On every driver, a pixel exactly between two texels takes the right or the lower one.
    const TIE_BREAK = 1e-3;
    let texel = select(floor(in.texel + TIE_BREAK) + 0.5, in.texel, (in.flags & OVERLAY_IS_SMOOTH) != 0u);
    let place = clamp(texel, in.limits.xy, in.limits.zw) / vec2f(textureDimensions(image));
    var color = textureSampleLevel(image, bilinear, place, 0.0) * in.color;
    if TARGET_IS_SRGB {
        color = vec4f(to_linear(color.rgb / max(color.a, 1e-4)) * color.a, color.a);
    }
    return vec4f(color.rgb, select(color.a, 0.0, (in.flags & OVERLAY_IS_ADDITIVE) != 0u));
}
