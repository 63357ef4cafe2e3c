// Lays the blurred picture over the scene, wherever the scene is out of focus.

#import common/focus

@bind var focus_blurred: texture_2d<f32>;
@bind var focus_halved: texture_2d<f32>;
@bind var bilinear: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(index) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let place = pixel.xy * frame.pixel_size / 2.0;
    let blurred = textureSampleLevel(focus_blurred, bilinear, place, 0.0);
    let spread_over = blurred.a - abs(textureSampleLevel(focus_halved, bilinear, place, 0.0).a);
    let share = smoothstep(0.3, 2.0, abs(blur_radius(vec2i(pixel.xy))) + max(spread_over, 0.0));
    let is_wiped = pixel.x + frame.piece_corner.x < frame.wipe * frame.picture_size.x;
    return vec4f(blurred.rgb, 1.0) * share * f32(!is_wiped);
}
