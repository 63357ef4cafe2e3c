// Marches through fire and spell volumes. Each is drawn on a card that covers its box.

#import common/gbuffer
#import lighting/bins
#import lighting/emission
#import weather/fields
#import generated/Volume

// Whether what stands in front of the gas, or inside it, hides it.
override IS_LIT: bool;
override IN_3D: bool;

const STEPS = 28.0;
// A portal is this fraction of its width deep.
const PORTAL_DEPTH = 0.25;
// In the flat view the gas has this many shades, as pixel art would.
const SHADES = 5.0;

@bind var volumes: Records;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) @interpolate(flat) index: u32,
}

fn radii_of(volume: Volume) -> vec3f {
    return volume.radii.xyx * vec3f(1.0, 1.0, select(1.0, PORTAL_DEPTH, volume.kind == VOLUME_PORTAL));
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Fragment {
    let volume = read_Volume(volumes, index);
    let way = 2.0 * strip_corner(corner) - 1.0;
    if IN_3D {
        let eye = toward_eye(volume.centre);
        let yaw = heading(frame.angles.x);
        let up = normalize(cross(eye, vec3f(yaw.x, 0.0, -yaw.y)));
        let point = volume.centre + (cross(up, eye) * way.x + up * way.y) * 1.1 * length(volume.radii);
        var clip = scene_to_clip(point);
        clip.z = 0.5 * clip.w;
        return Fragment(clip, point, index);
    }
    let point = volume.centre + vec3f(way * (vec2f(volume.radii.x, volume.radii.x + volume.radii.y) + 1.0), 0.0);
    return Fragment(flat_to_clip(point.xz - vec2f(0.0, point.y - volume.ground)), point, index);
}

// Value noise from 0 to 1, which repeats after `NOISE_SIDE` along each axis.
fn noise_3d(point: vec3f) -> f32 {
    const SLICE = vec2f(37.0, 17.0);
    let eased = smoothstep(vec3f(0.0), vec3f(1.0), fract(point));
    let place = floor(point.xy) + eased.xy + SLICE * floor(point.z) + 0.5;
    return mix(noise_at(place / f32(NOISE_SIDE)).a, noise_at((place + SLICE) / f32(NOISE_SIDE)).a, eased.z);
}

// Two octaves of noise round 0, which flow with time. `flow` is in quarters.
fn billows(volume: Volume, point: vec3f, flow: vec3f) -> f32 {
    let moved = point + volume.seed - flow * volume.time;
    return (0.65 * noise_3d(moved) + 0.35 * noise_3d(2.0 * moved - flow * volume.time + 11.0) - 0.5) * volume.turbulence;
}

// The gas at a point of a volume's box, which runs from -1 to 1 along each axis.
struct Gas {
    // The optical depth over one unit of that box.
    density: f32,
    // From 0 for the edge's colour to 1 for the core's.
    heat: f32,
}

fn flame_gas(volume: Volume, point: vec3f) -> Gas {
    let height = (point.y + 1.0) / 2.0 / (0.45 + 0.55 * min(volume.strength, 1.0));
    let stirred = billows(volume, point * vec3f(3.2, 2.0, 3.2), vec3f(0.0, 3.5, 0.25));
    let sway = frame.wind_heading * frame.weather.wind * 0.3 * height * height;
    let width = 0.95 * sqrt(saturate(3.5 * height + 0.25)) * (1.0 - 0.7 * height);
    let heat = 1.0 - length(point.xz - sway) / max(width, 0.05) - 0.7 * height + stirred * (0.6 + 2.6 * height);
    let inside = (1.0 - smoothstep(0.8, 1.0, length(point.xz))) * (1.0 - smoothstep(0.85, 1.05, height));
    return Gas(14.0 * smoothstep(0.0, 0.12, heat) * inside, 0.8 * heat * inside);
}

fn smoke_gas(volume: Volume, point: vec3f) -> Gas {
    let height = (point.y + 1.0) / 2.0;
    let drift = frame.wind_heading * min(frame.weather.wind, 1.0) * 0.6 * height * height;
    let place = point * vec3f(2.4, 3.6, 2.4);
    let stirred = billows(volume, place, vec3f(0.0, 1.0, 0.0));
    let inside = 1.0 - length(point.xz - drift) / (0.16 + 0.6 * height) + 1.7 * stirred - 0.55 * height * height;
    let fades = (1.0 - smoothstep(0.55, 1.0, height)) * (1.0 - smoothstep(0.8, 1.0, length(point.xz)));
    // A puff is darker where there is more smoke above it.
    let shade = 0.45 + 2.2 * (billows(volume, place + vec3f(-0.2, 0.45, 0.0), vec3f(0.0, 1.0, 0.0)) - stirred);
    return Gas(7.0 * (1.1 - height) * smoothstep(0.0, 0.3, inside) * fades * volume.strength, shade);
}

fn shield_gas(volume: Volume, point: vec3f) -> Gas {
    let dome = vec3f(point.x, (point.y + 1.0) / 2.0, point.z);
    let shell = smoothstep(0.8, 0.93, length(dome)) * (1.0 - smoothstep(0.95, 1.0, length(dome)));
    let veins = 1.0 - smoothstep(0.0, 0.09, abs(billows(volume, 2.2 * normalize(dome), vec3f(0.25, 0.5, 0.0))) + 0.1 * f32(volume.turbulence == 0.0));
    let foot = 1.0 - smoothstep(0.0, 0.12, dome.y);
    return Gas(shell * (0.9 + 1.6 * veins + 4.0 * foot) * volume.strength, shell * (0.15 + 0.5 * veins + 0.6 * foot));
}

fn portal_gas(volume: Volume, point: vec3f) -> Gas {
    let radius = length(point.xy) / (0.7 + 0.3 * min(volume.strength, 1.0));
    // The swirl goes round four times in every sixteen seconds.
    let turn = heading(4.0 * radius + TAU * fract(volume.time / 4.0));
    let swirled = vec2f(dot(point.xy, turn), dot(point.yx * vec2f(1.0, -1.0), turn));
    let stirred = billows(volume, vec3f(3.0 * swirled, 2.0 * radius), vec3f(0.0, 0.0, -0.75));
    let ring = 1.0 - length(vec2f((radius - 0.76 + 0.22 * stirred) / 0.22, point.z));
    let sheet = (1.0 - smoothstep(0.72, 0.8, radius)) * (1.0 - smoothstep(0.15, 0.4, abs(point.z)));
    let density = 22.0 * max(smoothstep(0.0, 0.35, ring), sheet) * (1.0 - smoothstep(0.95, 1.0, length(point.xy)));
    // The sheet is colder toward its middle, and the arms of the swirl are warmer than the rest.
    let sheet_heat = 2.4 * stirred + 0.8 * radius - 0.6;
    let heat = max(ring + 0.5 * stirred - 0.15, mix(-1.0, sheet_heat, sheet));
    return Gas(density * min(2.0 * volume.strength, 1.0), heat);
}

fn gas_at(volume: Volume, point: vec3f) -> Gas {
    switch volume.kind {
        case VOLUME_SMOKE: {
            return smoke_gas(volume, point);
        }
        case VOLUME_SHIELD: {
            return shield_gas(volume, point);
        }
        case VOLUME_PORTAL: {
            return portal_gas(volume, point);
        }
        default: {
            return flame_gas(volume, point);
        }
    }
}

// The gamma-encoded light on smoke: the sky's, the sun's, and that of the lamps near it with no shadows.
fn light_on(point: vec3f) -> vec3f {
    if !IS_LIT {
        return frame.ambient;
    }
    var lamplight = vec3f(0.0);
    let bin = list_at(frame.lamp_bins, point.xz);
    for (var place = bin.x; place < bin.y; place++) {
        let lamp = lamp_at(list_word(place));
        let is_plain = lamp.shape != LIGHT_FILL && (lamp.flags & LAMP_NEGATIVE) == 0u;
        lamplight += emitted(lamp, lamp.ground + UP * lamp.height - point) * f32(is_plain);
    }
    return to_gamma((frame.skylight + 0.8 * frame.sunlight) * frame.exposure + min(0.5 * lamplight * frame.exposure, vec3f(1.0)));
}

// How far along a line of sight from `point` the solid scene is.
fn scene_distance(pixel: vec2f, point: vec3f, ahead: vec3f) -> f32 {
    let position = floats_in(positions, vec2i(pixel));
    if !IS_LIT || !has_surface(position) {
        return 1e9;
    }
    if IN_3D {
        return dot(position.xyz - point, ahead);
    }
    return select((position.y - point.y) / ahead.y, 1e9, stance_of(position) == LIES && surface_normal(position).y > 0.999);
}

fn in_box(volume: Volume, step: vec3f) -> vec3f {
    let turn = heading(select(0.0, volume.turn, volume.kind == VOLUME_PORTAL));
    return vec3f(dot(step.xz, turn), step.y, dot(step.xz, vec2f(-turn.y, turn.x))) / radii_of(volume);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let volume = read_Volume(volumes, in.index);
    // The gas has the art's pixels in the flat view.
    let snapped = (frame.art_corner + (vec2f(art_pixel(in.clip.xy)) + 0.5) * frame.art_side - in.clip.xy) / frame.scale;
    let point = in.point + select(vec3f(snapped.x, -snapped.y, 0.0), vec3f(0.0), IN_3D);
    let ahead = -toward_eye(point);
    let start = in_box(volume, point - volume.centre);
    let direction = in_box(volume, ahead) + 1e-7;
    let first = (-sign(direction) - start) / direction;
    let last = (sign(direction) - start) / direction;
    let span = vec2f(max(first.x, max(first.y, first.z)), min(last.x, min(last.y, last.z)));
    let end = min(span.y, scene_distance(in.clip.xy, point, ahead));
    if span.x >= end {
        discard;
    }
    let stride = (span.y - span.x) / STEPS;
    let thickness = stride * length(direction) * volume.density;
    var clear = 1.0;
    var hottest = -1.0;
    var nearest = 0.0;
    for (var along = span.x + stride / 2.0; along < end; along += stride) {
        let gas = gas_at(volume, start + direction * along);
        let hidden = clear * (1.0 - exp(-gas.density * thickness));
        hottest = select(hottest, max(hottest, gas.heat), gas.density > 0.0);
        nearest += hidden * gas.heat;
        clear -= hidden;
    }
    let is_smoke = volume.kind == VOLUME_SMOKE;
    // Glowing gas shows its hottest part, and smoke shows its near side.
    var shades = vec2f(select(hottest, nearest / max(1.0 - clear, 1e-3), is_smoke), 1.0 - clear);
    shades = select(round(shades * SHADES) / SHADES, shades, IN_3D);
    let color = mix(volume.edge, volume.core, smoothstep(0.1, 0.85, shades.x));
    if is_smoke {
        return vec4f(color * light_on(point), 1.0) * shades.y;
    }
    // Gas that is colder than its edge is dark, as the middle of a portal is.
    let brightness = select(1.0, smoothstep(-0.7, 0.15, shades.x), volume.kind == VOLUME_PORTAL) * (1.0 + 0.3 * saturate(shades.x));
    return vec4f(color * brightness, select(1.0, 0.55, volume.kind == VOLUME_SHIELD)) * shades.y;
}
