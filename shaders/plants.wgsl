// How grass and leaves bend. Rows of their art slide by whole px. Put before quads.wgsl.

// The most px that a row slides.
const MOST_BEND = 4.0;
// Grass parts round a walker who is within this many px.
const PARTING_REACH = 11.0;
// The tips of grass go this much further than the wind says.
const MOST_GIVE = 1.2;

struct Bend {
    // How many px the wind moves its top to the right.
    wind: f32,
    // The nearest walker's px right of its foot, and how many px grass leans away from them.
    walker: f32,
    parting: f32,
}

// For a plant with its foot at a point, whose art has `right` to the right.
fn bend_at(foot: vec3f, right: vec2f, is_grass: bool) -> Bend {
    let gust = gust_at(foot.xz);
    let nod = sin(frame.seconds * 2.4 + dot(foot.xz + frame.origin, vec2f(0.05, 0.083)) % TAU);
    var bend = Bend(frame.climate.sway * frame.climate.wind * (dot(frame.wind_heading, right) * (0.2 + 1.6 * gust) + (0.35 + 0.5 * gust) * nod), 0.0, 0.0);
    var nearest = 1e9;
    for (var index = 0u; index < frame.climate.walker_count * u32(is_grass); index++) {
        let apart = frame.climate.walkers[index].xyz - foot;
        if length(apart) < nearest {
            nearest = length(apart);
            let behind = length(vec2f(dot(apart.xz, vec2f(-right.y, right.x)) + 4.0, apart.y));
            bend.walker = dot(apart.xz, right);
            bend.parting = frame.climate.parting * (1.0 - smoothstep(0.7, 1.3, behind / PARTING_REACH));
        }
    }
    return bend;
}

// A quad that bends is this many px wider on each side.
fn widest_slide(bend: Bend) -> f32 {
    return min(round((abs(bend.wind) + abs(bend.parting)) * MOST_GIVE), MOST_BEND);
}

// How many px right of its place in the art a px shows. It is `beside` its plant's foot and `above` it.
fn slide_of(bend: Bend, beside: f32, above: f32, is_grass: bool) -> f32 {
    // A tree keeps its trunk still, and its boughs are out of step.
    let give = select(saturate((above - 12.0) / 30.0) * (0.7 + 0.25 * sin(floor(above / 3.0) * 1.3 + 3.0 * frame.seconds)), min(above * above / 110.0, MOST_GIVE), is_grass);
    let apart = beside - bend.walker;
    let parted = sign(apart) * bend.parting * (1.0 - smoothstep(0.6, 1.2, abs(apart) / PARTING_REACH));
    return clamp(round((bend.wind + parted) * give), -MOST_BEND, MOST_BEND);
}

// In 3D, three in four tufts go, one by one, behind the focus.
fn is_thinned(foot: vec3f) -> bool {
    let behind = -dot(foot.xz, frame.toward_eye.xz) / frame.climate.range;
    return speck((foot.xz + frame.origin) / 4.0) < 0.75 * saturate(2.0 * behind - 1.0);
}

// Premultiplied colour in the season's tint, as far as it is green.
fn in_season(texel: vec4f) -> vec4f {
    let green = saturate(12.0 * (texel.g - max(texel.r, 0.85 * texel.b)));
    return vec4f(min(texel.rgb * mix(vec3f(1.0), frame.climate.season, green), texel.aaa), texel.a);
}
