// Lays the blurred picture over the scene, wherever the scene is out of focus.

#import common/focus
#import tiled/over_scene

@bind var focus_blurred: texture_2d<f32>;
@bind var focus_halved: texture_2d<f32>;
@bind var bilinear: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(index) * 2.0 - 1.0, 0.0, 1.0);
}

fn color_at(pixel: vec2f) -> vec4f {
    let place = pixel * frame.pixel_size / 2.0;
    let blurred = textureSampleLevel(focus_blurred, bilinear, place, 0.0);
    let spread_over = blurred.a - abs(textureSampleLevel(focus_halved, bilinear, place, 0.0).a);
    let share = smoothstep(0.3, 2.0, abs(blur_radius(vec2i(pixel))) + max(spread_over, 0.0));
    let is_wiped = pixel.x + frame.piece_corner.x < frame.wipe * frame.picture_size.x;
    return vec4f(blurred.rgb, 1.0) * share * f32(!is_wiped);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return color_at(pixel.xy);
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn draw(@builtin(global_invocation_id) id: vec3u) {
    store_over_scene(id.xy, color_at(vec2f(id.xy) + 0.5));
}
