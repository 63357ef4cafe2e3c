// How far out of focus each pixel is.

#import common/frame
#import common/gbuffer

// The blur reaches its full radius this many picture heights beyond the sharp range.
const FOCUS_FALLOFF = 0.55;

// The radius of a pixel's blur, in pixels. It is negative in front of the focus.
fn blur_radius(pixel: vec2i) -> f32 {
    let below_middle = 2.0 * (f32(pixel.y) + frame.piece_corner.y) / frame.picture_size.y - 1.0;
    let tilted = -sign(below_middle) * saturate((abs(below_middle) - frame.focus_band) / (1.0 - frame.focus_band));
    var deep = 1.0;
    let position = floats_in(positions, pixel);
    if frame.blur_radii.x > 0.0 && has_surface(position) {
        // A card is as far as its foot, whichever way it has turned.
        let beside = select(0.0, pivot_offset_of(detail_at(pixel)), stance_of(position) == IS_BILLBOARD);
        let behind = dot(vec3f(frame.centre.x + beside, frame.focus_height, frame.centre.y) - position.xyz, toward_eye(vec3f(0.0)));
        let away = (behind - frame.focus_distance) / frame.visible_height;
        deep = sign(away) * saturate((abs(away) - frame.focus_range) / FOCUS_FALLOFF);
    }
    let radii = frame.blur_radii * vec2f(deep, tilted);
    return select(radii.y, radii.x, abs(radii.x) > abs(radii.y));
}
