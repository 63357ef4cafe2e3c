// Keeps the player in sight. `src/world/view/cutaway.rs` describes the rules.

#import quads/quad

// The height above which a quad is cut away.
fn cut_height(quad: Quad) -> f32 {
    let is_wall = (vec2u(quad.flags) & vec2u(QUAD_WALL_ALONG_Z, QUAD_WALL_ALONG_X)) != vec2u(0u);
    let is_nearer = (quad.pivot - frame.cut_target).xz * frame.cut_sides > vec2f(0.0);
    return select(1e9, quad.pivot.y + CUTAWAY_STUB_HEIGHT, any(is_wall & is_nearer));
}

// How far a point is ahead of the window's middle along the ground, and in `y` how far it is from the window's axis.
fn from_window(point: vec3f) -> vec2f {
    let middle = frame.cut_target + UP * frame.cut_radius / 2.0;
    let eye = toward_eye(middle);
    let away = point - middle;
    return vec2f(dot(away.xz, normalize(eye.xz + vec2f(0.0, 1e-4))), length(away - eye * dot(away, eye)));
}

// Whether a point is in the window that shows the player. The window's edge is dithered by the `pixel`.
fn is_in_window(point: vec3f, pixel: vec2f) -> bool {
    let place = from_window(point);
    let open = smoothstep(3.0, 7.0, place.x) * smoothstep(6.0, 10.0, point.y - frame.cut_target.y)
        * (1.0 - smoothstep(0.55, 1.0, place.y / frame.cut_radius));
    return 0.82 * open > bayer(vec2u(pixel + frame.piece_corner));
}

// Whether the window may show what is within `reach` of a point.
fn is_near_window(point: vec3f, reach: f32) -> bool {
    // Lines of sight spread behind the window, and are allowed twice its width.
    return frame.cut_radius > 0.0 && from_window(point).y < 2.0 * frame.cut_radius + reach;
}
