// From albedo and scene position to the scene target: gamma-encoded, and it may be brighter than white.

// `DebugView` in src/world/scene.rs.
const DEBUG_HEIGHT = 1u;
const DEBUG_NORMAL = 2u;
const DEBUG_LIGHT = 3u;

// The light of a lamp of intensity 1 at its foot, against a white noon of 1.
const LAMP_BRIGHTNESS = 1.7;
// How quickly it falls away before the fade to nothing at its radius.
const LAMP_FALLOFF = 3.0;
// Art is painted with its own shading, so even a face that is turned away keeps this much.
const TURNED_AWAY = 0.25;

@group(0) @binding(1) var albedo: texture_2d<f32>;
@group(0) @binding(2) var positions: texture_2d<f32>;
@group(0) @binding(3) var<storage> lamps: array<Lamp>;
// `LampBins::lists` in src/world/lamps.rs.
@group(0) @binding(4) var<storage> bins: array<u32>;
@group(0) @binding(5) var scene: texture_storage_2d<rgba16float, write>;

fn lamp_light(lamp: Lamp, point: vec3f, normal: vec3f) -> vec3f {
    let to_lamp = lamp.ground + vec3f(0.0, lamp.height, 0.0) - point;
    // The radius runs along the ground, and upward from the lamp itself.
    let away = vec3f(to_lamp.x, min(to_lamp.y, 0.0), to_lamp.z) / lamp.radius;
    let squared = dot(away, away);
    let fade = max(1.0 - squared, 0.0);
    let facing = mix(TURNED_AWAY, 1.0, smoothstep(-0.35, 0.45, dot(normal, to_lamp) / max(length(to_lamp), 1.0)));
    let strength = lamp.level * lamp.intensity * LAMP_BRIGHTNESS * fade * fade / (1.0 + LAMP_FALLOFF * squared);
    return to_linear(lamp.color) * strength * facing;
}

fn linear_light(surface: vec4f) -> vec3f {
    var light = to_linear(frame.ambient);
    if surface.w != 0.0 {
        let normal = unpack_normal(surface.w);
        let cell = min(vec2u(max((surface.xz - frame.bins_corner) / frame.bins_cell_side, vec2f(0.0))), frame.bins_count - 1u);
        let bin = cell.y * frame.bins_count.x + cell.x;
        for (var entry = bins[bin]; entry < bins[bin + 1u]; entry++) {
            light += lamp_light(lamps[bins[entry]], surface.xyz, normal);
        }
    }
    return light * frame.exposure;
}

fn shade(art: vec4f, surface: vec4f) -> vec3f {
    switch frame.debug_view {
        case DEBUG_HEIGHT: { return vec3f(surface.y / 255.0); }
        case DEBUG_NORMAL: { return select(unpack_normal(surface.w) * 0.5 + 0.5, vec3f(0.0), surface.w == 0.0); }
        case DEBUG_LIGHT: { return select(frame.ambient, to_gamma(linear_light(surface)), frame.look == LOOK_LIT); }
        default: {}
    }
    if frame.look == LOOK_CLASSIC {
        return art.rgb * frame.ambient * pow(frame.exposure, 1.0 / 2.2) + frame.sky * (1.0 - art.a);
    }
    let lit = to_linear(art.rgb / max(art.a, 1e-4)) * linear_light(surface);
    return mix(frame.sky, to_gamma(lit), art.a);
}

@compute @workgroup_size(8, 8)
fn light(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(scene)) {
        textureStore(scene, id.xy, vec4f(shade(textureLoad(albedo, id.xy, 0), textureLoad(positions, id.xy, 0)), 1.0));
    }
}
