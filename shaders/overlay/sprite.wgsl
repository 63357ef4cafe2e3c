// The colour of an overlay's sprite at one pixel.

#import common/math
#import generated/constants
#import generated/OverlaySprite
#import generated/OverlayView

override TARGET_IS_SRGB: bool = false;

// On every driver, a pixel exactly between two texels takes the right or the lower one.
const TIE_BREAK = 1e-3;

@bind var<storage> sprites: array<OverlaySprite>;
@bind var<uniform> view: OverlayView;
// Premultiplied and gamma-encoded.
@bind var image: texture_2d<f32>;
@bind var bilinear: sampler;

// The left, top, right and bottom of the texels that show.
fn source_of(sprite: OverlaySprite) -> vec4f {
    return vec4f((sprite.source.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu));
}

fn tint_of(sprite: OverlaySprite) -> vec4f {
    let color = unpack4x8unorm(sprite.color);
    return vec4f(color.rgb * color.a, color.a);
}

// The premultiplied colour at `place`, in texels, as the target blends it. An additive sprite has no alpha.
fn color_at(place: vec2f, source: vec4f, tint: vec4f, flags: u32) -> vec4f {
    let texel = select(floor(place + TIE_BREAK) + 0.5, place, (flags & OVERLAY_IS_SMOOTH) != 0u);
    let share = clamp(texel, source.xy + 0.5, source.zw - 0.5) / vec2f(textureDimensions(image));
    var color = textureSampleLevel(image, bilinear, share, 0.0) * tint;
    if TARGET_IS_SRGB {
        color = vec4f(to_linear(color.rgb / max(color.a, 1e-4)) * color.a, color.a);
    }
    return vec4f(color.rgb, select(color.a, 0.0, (flags & OVERLAY_IS_ADDITIVE) != 0u));
}
