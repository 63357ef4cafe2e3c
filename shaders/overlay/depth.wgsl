// Writes the depth of the G-buffer's positions into a game's own depth target.

#import common/textures
#import generated/DepthView

@bind var<uniform> view: DepthView;
@bind var positions: Floats;

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @builtin(frag_depth) f32 {
    let last = vec2i(textureDimensions(positions)) - 1;
    let position = floats_in(positions, clamp(vec2i((pixel.xy - view.corner) / view.factor), vec2i(0), last));
    let clip = view.matrix * vec4f(position.xyz, 1.0);
    // The packed normal is 0 only where the pixel shows no surface.
    return select(saturate(clip.z / clip.w), 0.0, position.w == 0.0);
}
