// Enlarges a draft, or averages a supersampled picture, into the caller's texture.

#import common/math
#import generated/SourceRect

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

@bind var<uniform> source_rect: SourceRect;
@bind var source: texture_2d<f32>;
@bind var resampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let unit = strip_corner(index);
    return Fragment(
        vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0),
        source_rect.corner + source_rect.size * unit,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return textureSample(source, resampler, in.place);
}
