// Computes the light in the air in front of every second sample: the sun where it gets through, and lamps' glows.

#define ROUGH_MESHES
#define IN_AIR
#import common/window
#import lighting/direct
#import weather/air

override HAS_FOG: bool;
override HAS_SHAFTS: bool;

// The points along the line of sight that are tested for sunlight, in draft quality and in full quality.
const STEPS = vec2u(3u, 10u);
// The distance from a lamp at which its glow has halved, in pixels.
const GLOW_CORE = 5.0;

@bind var air_out: texture_storage_2d<rgba32uint, write>;

#if SOFTWARE
// Whether the ray from a place in the air to the sun misses the bounds of every occluder.
fn meets_nothing(place: vec3f) -> bool {
    var list = sun_list(place, NO_MASK);
    let pace = pace_of(frame.toward_sun * SUN_DISTANCE);
    return next_occluder(&list, Cone(place + UP * CLEARANCE, mat2x3f(pace, pace))) == NO_OCCLUDER;
}
#endif

// The mean fraction of sunlight along the line of sight, up to the top of the shafts or of the fog.
fn sunlit(point: vec3f, eye: vec3f, jitter: f32) -> vec3f {
    let rise = select(2.5 * frame.weather.fog_height, frame.weather.shaft_height - point.y, HAS_SHAFTS);
    let stretch = eye * max(rise, 4.0) / max(eye.y, 0.35);
    let count = select(STEPS.x, STEPS.y, frame.rays > 1u) * (1u + frame.only_through_glass);
    let direction = frame.toward_sun * SUN_DISTANCE;
    var sum = vec3f(0.0);
    for (var step = 0u; step < count; step++) {
#if SOFTWARE
        // A software driver would test an occluder at every step, so those that meet none are passed in a loop of their own.
        var is_clear = true;
        while is_clear && step + 1u < count {
            is_clear = meets_nothing(point + stretch * (f32(step) + jitter) / f32(count));
            sum += f32(is_clear && frame.only_through_glass == 0u);
            step += u32(is_clear);
        }
#endif
        let place = point + stretch * (f32(step) + jitter) / f32(count);
        sum += visible_fraction(
            Surface(place, UP, UP, LIES, vec2f(0.0)),
            direction,
            0.0,
            1u,
            sun_list(place, NO_MASK),
            frame.only_through_glass != 0u,
        );
    }
    return sum / f32(count) * select(vec3f(1.0), past_clouds(point + stretch / 2.0), HAS_CLOUDS);
}

// The lamps' glow: each lamp's inverse-square light, integrated along the line of sight.
fn glows(point: vec3f, eye: vec3f) -> vec3f {
    let bin = list_at(frame.lamp_bins, point.xz);
    var sum = vec3f(0.0);
    for (var place = bin.x; place < bin.y; place++) {
        let lamp = lamp_at(list_word(place));
        let direction = lamp.ground + UP * lamp.height - point;
        let along = dot(direction, eye);
        let apart = sqrt(max(dot(direction, direction) - along * along, 0.0) + GLOW_CORE * GLOW_CORE);
        let fade = 1.0 - smoothstep(0.3, 1.0, length(direction.xz) / lamp.radius);
        // The fraction of the line that is in front of the surface. The formula approximates an arctangent.
        let shown = 0.5 + 0.5 * along / (abs(along) + 0.7 * apart);
        let is_seen = lamp.shape != LIGHT_FILL && (lamp.flags & LAMP_NEGATIVE) == 0u;
        let shape = beam(lamp, eye * max(along, 0.0) - direction) * f32(is_seen);
        sum += lamp.light * shown * shape * fade * GLOW_CORE / apart * saturate(1.0 - apart / lamp.radius);
    }
    return sum;
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn scatter(@builtin(global_invocation_id) thread: vec3u) {
    let id = sample_of_thread(thread) + window_corner / 2u;
    if any(2u * id >= frame.samples) {
        return;
    }
    let position = floats_in(positions, pixel_of_sample(2 * vec2i(id)));
    var result = Air(vec3f(1.0), vec3f(0.0), select(guide_of(position.xyz), vec2f(-6e4), !has_surface(position)));
    if has_surface(position) {
        let eye = toward_eye(position.xyz);
        if HAS_SHAFTS || (frame.rays > 1u && any(frame.sunlight > vec3f(0.0))) {
            // Four neighbouring samples interleave their steps, and the surface effects pass blends them.
            let jitter = (f32(2u * ((id.x ^ id.y) & 1u) + (id.y & 1u)) + 0.5) / 4.0;
            result.sunlit = sunlit(position.xyz + surface_normal(position), eye, jitter);
        }
        if HAS_FOG {
            result.glow = glows(position.xyz, eye);
        }
    }
    textureStore(air_out, id, pack_air(result));
}
