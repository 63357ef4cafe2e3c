// Adds the beams over the shaded scene.

#import common/frame
#import tiled/over_scene

@bind var beams: texture_2d<f32>;
@bind var bilinear: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(index) * 2.0 - 1.0, 0.0, 1.0);
}

fn color_at(pixel: vec2f) -> vec4f {
    // Beams keep to the grid of the light's samples, which in the flat view is the art's.
    let middle = (vec2f(sample_of_pixel(vec2i(pixel))) + 1.0) / 2.0;
    let last = vec2f((frame.samples + 1u) / 2u) - 0.5;
    var light = vec3f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let place = clamp(middle + strip_corner(corner) - 0.5, vec2f(0.5), last);
        light += textureSampleLevel(beams, bilinear, place / vec2f(textureDimensions(beams)), 0.0).rgb / 4.0;
    }
    light *= frame.exposure;
    return vec4f(light / (1.0 + max(light.r, max(light.g, light.b))), 0.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return color_at(pixel.xy);
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn draw(@builtin(global_invocation_id) id: vec3u) {
    store_over_scene(id.xy, color_at(vec2f(id.xy) + 0.5));
}
