// Computes the light that clear air sends toward the eye from lamps with visible beams, at every second sample.

#define ROUGH_MESHES
#import common/window
#import lighting/direct

// The points along the line of sight through one beam, in draft quality and in full quality.
const STEPS = vec2u(4u, 10u);
// The light that the middle of a beam of strength 1 adds, as a fraction of its lamp's.
const BRIGHTNESS = 0.3;
// The distance from a lamp within which its beam is much brighter, in pixels.
const CORE = 24.0;

@bind var beams_out: texture_storage_2d<rgba16float, write>;

// The middle of the stretch of a line of sight that can be in a lamp's beam, and half its length, which is 0 for a miss.
fn crossing_of(lamp: Lamp, to_lamp: vec3f, eye: vec3f) -> vec2f {
    var nearest = to_lamp;
    var width = 0.6 * lamp.radius;
    var sine = 1.0;
    if lamp.shape != LIGHT_POINT {
        let cosine = dot(eye, lamp.aim);
        sine = sqrt(max(1.0 - cosine * cosine, 0.1));
        let along = clamp((cosine * dot(to_lamp, eye) - dot(to_lamp, lamp.aim)) / (sine * sine), 0.0, lamp.radius);
        nearest += lamp.aim * along;
        width = min(length(lamp.pane) + along * tan(lamp.half_cone) + 2.0, lamp.radius);
    }
    let middle = dot(nearest, eye);
    return vec2f(middle, width / sine * f32(distance(nearest, eye * middle) < 2.0 * width));
}

fn scattered(lamp: Lamp, point: vec3f, eye: vec3f, jitter: f32) -> vec3f {
    let centre = lamp.ground + UP * lamp.height;
    let crossing = crossing_of(lamp, centre - point, eye);
    let start = max(crossing.x - crossing.y, 0.0);
    let stretch = crossing.x + crossing.y - start;
    if crossing.y == 0.0 || stretch <= 0.0 {
        return vec3f(0.0);
    }
    let count = select(STEPS.x, STEPS.y, frame.rays > 1u);
    var sum = vec3f(0.0);
    for (var step = 0u; step < count; step++) {
        let place = point + eye * (start + stretch * (f32(step) + jitter) / f32(count));
        let direction = centre - place;
        let light = emitted(lamp, direction) * (0.6 + 1.6 * CORE / (CORE + length(direction)));
        if any(light > vec3f(0.0)) {
            let shadows = shadow_list(lamp, direction, NO_MASK);
            let air = Surface(place, UP, UP, LIES, vec2f(0.0));
            sum += light * visible_fraction(air, direction, 0.0, 1u, shadows, false);
        }
    }
    return sum / f32(count) * stretch / (2.0 * crossing.y) * lamp.beam * BRIGHTNESS;
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn march(@builtin(global_invocation_id) thread: vec3u) {
    let id = sample_of_thread(thread) + window_corner / 2u;
    if any(2u * id >= frame.samples) {
        return;
    }
    let position = floats_in(positions, pixel_of_sample(2 * vec2i(id)));
    var sum = vec3f(0.0);
    // Four neighbouring samples interleave their steps, and the blend averages them.
    let jitter = (f32(2u * ((id.x ^ id.y) & 1u) + (id.y & 1u)) + 0.5) / 4.0;
    for (var place = frame.beams.x; place < frame.beams.y && has_surface(position); place++) {
        let lamp = lamp_at(list_word(frame.extra_start + place));
        sum += scattered(lamp, position.xyz + surface_normal(position), toward_eye(position.xyz), jitter);
    }
    textureStore(beams_out, id, vec4f(sum, 1.0));
}
