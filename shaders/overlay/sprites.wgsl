// Draws an overlay's sprites over the finished picture.

#import overlay/sprite

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) source: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
    @location(3) @interpolate(flat) flags: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) first: u32) -> Fragment {
    let sprite = sprites[first + (index >> 2u)];
    let place = strip_corner(index & 3u);
    let pixel = sprite.corner + sprite.across * place.x + sprite.down * place.y;
    let source = source_of(sprite);
    return Fragment(
        vec4f(((pixel - view.corner) / view.size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0),
        mix(source.xy, source.zw, place),
        source,
        tint_of(sprite),
        sprite.flags,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return color_at(in.texel, in.source, in.tint, in.flags);
}
