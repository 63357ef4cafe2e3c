// The light in the air in front of every second sample: the sun, where it gets through, and lamps' glows.

override HAS_FOG: bool;
override HAS_SHAFTS: bool;

// Places along the line of sight that are tested for the sun, at draft quality and at full.
const STEPS = vec2u(3u, 10u);
// The px from a lamp at which its glow has halved.
const GLOW_CORE = 5.0;

@group(0) @binding(6) var positions: Floats;
@group(0) @binding(7) var air: texture_storage_2d<rgba32uint, write>;

// The mean share of the sun along the line of sight, up to the top of the shafts or of the fog.
fn sunlit(point: vec3f, eye: vec3f, jitter: f32) -> vec3f {
    let rise = select(2.5 * frame.climate.fog_height, frame.climate.shaft_height - point.y, HAS_SHAFTS);
    let stretch = eye * max(rise, 4.0) / max(eye.y, 0.35);
    let count = select(STEPS.x, STEPS.y, frame.rays > 1u) * (1u + frame.only_through_glass);
    let way = frame.toward_sun * SUN_DISTANCE;
    var sum = vec3f(0.0);
    for (var step = 0u; step < count; step++) {
        let place = point + stretch * (f32(step) + jitter) / f32(count);
        sum += unblocked(Surface(place, UP, UP, LIES, vec2f(0.0)), way, 0.0, 1u, sun_list(place), ~0u, frame.only_through_glass != 0u);
    }
    return sum / f32(count) * select(vec3f(1.0), past_clouds(point + stretch / 2.0), HAS_CLOUDS);
}

// Each lamp's inverse square, summed along the line of sight.
fn glows(point: vec3f, eye: vec3f) -> vec3f {
    let bin = list_at(frame.lamp_bins, point.xz);
    var sum = vec3f(0.0);
    for (var place = bin.x; place < bin.y; place++) {
        let lamp = lamp_at(lamps, word_at(lists, place));
        let way = lamp.ground + UP * lamp.height - point;
        let along = dot(way, eye);
        let apart = sqrt(max(dot(way, way) - along * along, 0.0) + GLOW_CORE * GLOW_CORE);
        let fade = 1.0 - smoothstep(0.3, 1.0, length(way.xz) / lamp.radius);
        // The share of the line that is in front of the surface. This is nearly an arctangent.
        let shown = 0.5 + 0.5 * along / (abs(along) + 0.7 * apart);
        let shape = beam(lamp, eye * max(along, 0.0) - way);
        sum += lamp.light * shown * shape * fade * GLOW_CORE / apart * saturate(1.0 - apart / lamp.radius);
    }
    return sum;
}

@compute @workgroup_size(WORKGROUP.x, WORKGROUP.y)
fn scatter(@builtin(global_invocation_id) thread: vec3u) {
    let id = sample_of_thread(thread);
    begin();
    if any(2u * id >= frame.samples) {
        return;
    }
    let position = floats_in(positions, pixel_of_sample(2 * vec2i(id)));
    var result = Air(vec3f(1.0), vec3f(0.0), select(guide_of(position.xyz), vec2f(-6e4), position.w == 0.0));
    if position.w != 0.0 {
        let eye = toward_eye(position.xyz);
        if HAS_SHAFTS || (frame.rays > 1u && any(frame.sunlight > vec3f(0.0))) {
            // Four neighbours share each step between them, and the coat blends them.
            let jitter = (f32(2u * ((id.x ^ id.y) & 1u) + (id.y & 1u)) + 0.5) / 4.0;
            result.sunlit = sunlit(position.xyz + unpack_normal(u32(position.w)), eye, jitter);
        }
        if HAS_FOG {
            result.glow = glows(position.xyz, eye);
        }
    }
    textureStore(air, id, pack_air(result));
}
