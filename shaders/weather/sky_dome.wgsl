// The sky behind a low 3D view: its gradient, stars, sun, moon and clouds.

#import common/gbuffer
#import weather/fields

// The sky's vertical field of view in radians, which is wider than the ground's.
const SKY_LENS = 1.0;
// The altitude of the top of the sun's and the moon's arcs, in radians. `DISC` is their radius.
const ARC_TOP = 0.27;
const DISC = 0.03;

// A pixel's bearing, clockwise from the north, and its altitude.
fn sky_place(pixel: vec2f) -> vec2f {
    let place = (pixel + frame.piece_corner - frame.picture_size * vec2f(0.5, frame.weather.horizon))
        / frame.picture_size.y * SKY_LENS;
    return vec2f(place.x - frame.angles.x, -place.y);
}

// The angular offset from the sun or the moon to a place in the sky.
fn from_body(place: vec2f, body: vec4f) -> vec2f {
    let turn = place.x - body.x;
    return vec2f(turn - TAU * round(turn / TAU), place.y - (ARC_TOP + DISC) * body.y + DISC);
}

// The empty sky, in linear colour. Below the horizon it is the colour of the haze.
fn gradient(place: vec2f) -> vec3f {
    let sky = to_linear(frame.sky);
    let daylight = (frame.skylight + frame.sunlight) * frame.exposure;
    let up = max(place.y, 0.0);
    let color = mix(sky * vec3f(0.62, 0.75, 0.95), mix(sky, daylight, 0.38), exp(-9.0 * up));
    let sun = frame.weather.sun;
    let away = from_body(vec2f(place.x, up), sun) * vec2f(1.0, 2.0);
    return color + frame.weather.sun_color * sun.z * (1.0 - sun.w) * saturate(12.0 * sun.y) * (0.5 - 0.3 * sun.y)
        * exp(-3.5 * length(away));
}

fn stars(place: vec2f) -> f32 {
    let at = vec2f(place.x / TAU * 768.0, place.y * 122.0);
    let cell = floor(at);
    let roll = white_noise(cell);
    let middle = 0.25 + 0.5 * vec2f(white_noise(cell + 31.0), white_noise(cell + 77.0));
    let px = 122.0 * SKY_LENS / frame.picture_size.y;
    let twinkle = 0.75 + 0.25 * sin(3.0 * frame.seconds + 40.0 * middle.x);
    return f32(roll > 0.955) * (roll - 0.95) * 18.0 * twinkle
        * (1.0 - smoothstep(0.5 * px, px + 0.12, distance(fract(at), middle)));
}

// The moon's light, and in `y` how much of the pixel it covers. The moon is a sphere, lit from the side that its
// phase gives.
fn moon(place: vec2f) -> vec2f {
    let at = from_body(place, frame.weather.moon) / DISC;
    let normal = vec3f(at, sqrt(saturate(1.0 - dot(at, at))));
    let phase = frame.weather.moon.w;
    let lit = smoothstep(-0.05, 0.2, dot(normal, vec3f(sin(phase), 0.0, -cos(phase))));
    let seas = 0.6 + 0.4 * smoothstep(0.25, 0.55, noise_at(at * 0.1 + 0.3).r);
    let covers = 1.0 - smoothstep(0.94, 1.0, length(at));
    let halo = 0.07 * (1.0 - cos(phase)) * exp(-0.6 * length(at));
    return vec2f(mix(halo, 0.012 + lit * seas, covers), covers) * frame.weather.moon.z;
}

fn dome(place: vec2f) -> vec3f {
    let clear = gradient(place);
    let above = smoothstep(0.0, 0.025, place.y);
    let sun = frame.weather.sun;
    let orb = moon(place);
    var bodies = vec3f(0.85, 0.9, 1.0) * (orb.x + stars(place) * frame.night * (1.0 - orb.y));
    bodies += frame.weather.sun_color * sun.z
        * (
            3.0 * (1.0 - smoothstep(0.9, 1.0, length(from_body(place, sun)) / DISC))
                + 0.7 * exp(-length(from_body(place, sun)) / (1.5 * DISC))
        );
    // Clouds lie on a plane, which curves down at the horizon.
    let over = vec2f(sin(place.x), -cos(place.x)) * frame.weather.altitude / (max(place.y, 0.0) + 0.12) * 0.7;
    let cloud = cloud_over(over);
    let sunward = cloud_over(over + 22.0 * normalize(frame.toward_sun.xz + 1e-4)).y;
    let lit = frame.skylight * (1.25 - 0.7 * saturate(cloud.y))
        + frame.sunlight * saturate(0.75 + 2.5 * (cloud.y - sunward) - 0.5 * cloud.y);
    let covered = mix(
        clear + bodies * (1.0 - sun.w) * above,
        mix(clear, lit * frame.exposure, 0.75),
        cloud.x * smoothstep(0.0, 0.09, place.y),
    );
    return covered;
}

// Composites a gamma-encoded colour through the haze and over the sky. `solid` is how much of the pixel the colour
// fills.
fn under_dome(pixel: vec2i, color: vec3f, solid: f32, position: vec4f) -> vec3f {
    let place = sky_place(vec2f(pixel) + 0.5);
    let strength = saturate(frame.weather.horizon * 8.0);
    let beside = select(0.0, pivot_offset_of(detail_at(pixel)), stance_of(position) == IS_BILLBOARD);
    let behind = -dot(position.xz - vec2f(beside, 0.0), normalize(frame.toward_eye.xz)) / frame.weather.horizon_distance;
    let haze = frame.weather.haze * strength * pow(smoothstep(-0.2, 1.0, behind), 2.5) * f32(has_surface(position));
    let sky = mix(frame.sky, to_gamma(dome(place)), strength);
    // Haze has the colour of the empty sky. Only what it has quite hidden gives way to the clouds behind.
    let hazy = mix(color, mix(frame.sky, to_gamma(gradient(place)), strength), haze);
    return mix(sky, hazy, solid * (1.0 - smoothstep(0.97, 1.0, haze)));
}
