// How grass and leaves bend in the wind. Rows of their art slide sideways by whole pixels.

#import weather/fields

// The most pixels that a row slides.
const MAX_BEND = 4.0;
// Grass parts round a walker who is within this many pixels.
const PARTING_REACH = 11.0;
// The tips of grass bend this many times as far as the wind alone would move them.
const MAX_GIVE = 1.2;

struct Bend {
    // How many pixels the wind moves the plant's top to the right.
    wind: f32,
    // How many pixels right of the plant's foot the nearest walker is. `parting` is how many pixels grass leans away
    // from them.
    walker: f32,
    parting: f32,
}

// The bend of a plant at `foot`. `right` is the direction on the ground of its art's right.
fn bend_at(foot: vec3f, right: vec2f, is_grass: bool) -> Bend {
    let gust = gust_at(foot.xz);
    let nod = sin(frame.seconds * 2.4 + dot(foot.xz + frame.origin, vec2f(0.05, 0.083)) % TAU);
    var bend = Bend(
        frame.weather.sway * frame.weather.wind
            * (dot(frame.wind_heading, right) * (0.2 + 1.6 * gust) + (0.35 + 0.5 * gust) * nod),
        0.0,
        0.0,
    );
    var nearest = 1e9;
    for (var index = 0u; index < frame.weather.walker_count * u32(is_grass); index++) {
        let apart = walker_at(index) - foot;
        if length(apart) < nearest {
            nearest = length(apart);
            let behind = length(vec2f(dot(apart.xz, vec2f(-right.y, right.x)) + 4.0, apart.y));
            bend.walker = dot(apart.xz, right);
            bend.parting = frame.weather.parting * (1.0 - smoothstep(0.7, 1.3, behind / PARTING_REACH));
        }
    }
    return bend;
}

// How many pixels a bending quad must be widened by on each side.
fn widest_slide(bend: Bend) -> f32 {
    return min(round((abs(bend.wind) + abs(bend.parting)) * MAX_GIVE), MAX_BEND);
}

// How many pixels to the right one pixel of the art has slid. The pixel is `beside` its plant's foot and `above` it.
fn slide_of(bend: Bend, beside: f32, above: f32, is_grass: bool) -> f32 {
    // A tree keeps its trunk still, and its boughs sway out of step with each other.
    let give = select(
        saturate((above - 12.0) / 30.0) * (0.7 + 0.25 * sin(floor(above / 3.0) * 1.3 + 3.0 * frame.seconds)),
        min(above * above / 110.0, MAX_GIVE),
        is_grass,
    );
    let apart = beside - bend.walker;
    let parted = sign(apart) * bend.parting * (1.0 - smoothstep(0.6, 1.2, abs(apart) / PARTING_REACH));
    return clamp(round((bend.wind + parted) * give), -MAX_BEND, MAX_BEND);
}

// Whether a tuft of grass is left out. In 3D, three in four tufts disappear one by one behind the focus.
fn is_thinned(foot: vec3f) -> bool {
    let behind = -dot(foot.xz, frame.toward_eye.xz) / frame.weather.range;
    return white_noise((foot.xz + frame.origin) / 4.0) < 0.75 * saturate(2.0 * behind - 1.0);
}

// Tints a premultiplied colour for the season, in proportion to how green it is.
fn in_season(texel: vec4f) -> vec4f {
    let green = saturate(12.0 * (texel.g - max(texel.r, 0.85 * texel.b)));
    return vec4f(min(texel.rgb * mix(vec3f(1.0), frame.weather.season, green), texel.aaa), texel.a);
}
