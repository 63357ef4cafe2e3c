// The light that comes straight from the sun, the moon and lamps, with its shadows.

#import lighting/emission
#import lighting/trace
#import weather/fields

override HAS_CLOUDS: bool = false;
override HAS_GLASS: bool;
override HAS_OCCLUDERS: bool = true;
// Whether any surface takes a rim light or a highlight.
override HAS_FINISHES: bool = false;

// A billboard stands for something round, so it takes this fraction of a light from any side.
const BILLBOARD_BACK = 0.35;
// The distance that rays to the sun are given, in pixels.
const SUN_DISTANCE = 65536.0;

// The fraction of a light from `direction` that a surface takes. Art has its own shading, so this soon
// reaches 1.
fn facing(surface: Surface, direction: vec3f) -> f32 {
    let square = dot(surface.normal, direction);
    let relief = max(1.0 + 1.5 * (dot(surface.relief, direction) - square), 0.0);
    if surface.stance == IS_BILLBOARD {
        return mix(BILLBOARD_BACK, 1.0, smoothstep(-0.6, 0.3, square)) * mix(1.0, relief, 0.7);
    }
    if surface.normal.y > 0.9 {
        return smoothstep(-0.02, 0.0, square) * relief;
    }
    return smoothstep(-0.05, 0.05, square) * mix(0.55, 1.0, smoothstep(0.0, 0.5, square)) * relief;
}

// The fraction of `rays` rays that reach a light. The rays fan out over a line across the light, of half-length
// `spread`. Entries of the list past `farthest` are behind the surface. With `needs_pane`, a ray gets out only
// through glass.
fn visible_fraction(
    surface: Surface,
    direction: vec3f,
    spread: f32,
    rays: u32,
    list: vec2u,
    farthest: u32,
    needs_pane: bool,
) -> vec3f {
    if !HAS_OCCLUDERS || list.x == list.y {
        return vec3f(f32(!needs_pane));
    }
    let count = select(1u, rays, spread > 0.0);
    let side = normalize(vec3f(direction.z, 0.0, -direction.x) + vec3f(1e-6, 0.0, 0.0));
    let fan = (side + normalize(cross(direction, side))) * 0.7 * spread;
    var open = vec3f(0.0);
    // Models are costly, so one ray down the middle goes first, and settles those whose shadows are sharp.
    let has_middle = HAS_MESHES && count > 1u;
    var has_soft = false;
    // One bit for each of the first entries that the middle ray has settled.
    var settled = 0u;
    for (var ray = -i32(has_middle); ray < i32(count); ray++) {
        let own = direction + fan * select((2.0 * f32(ray) + 1.0) / f32(count) - 1.0, 0.0, ray < 0);
        var left = vec3f(1.0);
        var has_pane = false;
        for (var place = list.x; place < list.y && any(left > vec3f(0.0)); place++) {
            let entry = word_at(lists, place);
            if entry > farthest {
                break;
            }
            let bit = select(0u, 1u << (place - list.x), HAS_MESHES && place - list.x < 32u);
            if (settled & bit) != 0u {
                continue;
            }
            let occluder = occluder_at(entry & OCCLUDER_INDEX_MASK);
#if IN_AIR
            // The rest of the sun's list is a crowd of models that are too small to cast a shaft.
            if uses_shadow_maps(occluder) {
                break;
            }
#endif
            if has_middle && casts_sharply(occluder) != (ray < 0) {
                has_soft = true;
                continue;
            }
            settled |= select(0u, bit, ray < 0);
            let through = transmittance(occluder, surface, own, surface.point.xz + direction.xz, HAS_GLASS);
            // A pane is tinted once, however many of its tiles the ray grazes.
            left = select(vec3f(through.r), min(left, through.rgb), HAS_GLASS);
            has_pane |= through.a > 0.0;
        }
        if HAS_MESHES && ray < 0 && (left.r == 0.0 || !has_soft) {
            return left * f32(!HAS_GLASS || !needs_pane);
        }
        open += left * f32(ray >= 0 && (!HAS_GLASS || has_pane || !needs_pane));
    }
    return open / f32(count);
}

fn sun_list(point: vec3f) -> vec2u {
    return list_at(frame.sun_bins, point.xz - frame.toward_sun.xz / frame.toward_sun.y * point.y);
}

// The range of `lists` with the occluders between a point and a lamp, and in `z` the last entry that is near enough.
fn shadow_list(lamp: Lamp, direction: vec3f) -> vec3u {
    let sectors = lamp.sectors;
    if sectors == 0u {
        return vec3u(0u, 0u, ~0u);
    }
    // This mirrors `pseudo_angle` in `src/world/lighting/lamp_sectors.rs`.
    let across = -direction.x / max(abs(direction.x) + abs(direction.z), 1e-6);
    let turn = select(1.0 - across, 3.0 + across, direction.z > 0.0) / 4.0;
    let sector = lamp.table + min(u32(turn * f32(sectors)), sectors - 1u);
    let beyond = OCCLUDER_DISTANCE_STEPS - 1.0 - length(direction.xz / lamp.radius) * OCCLUDER_DISTANCE_STEPS;
    let list = lamp.table + vec2u(word_at(lists, sector), word_at(lists, sector + 1u));
    return vec3u(list, ~(u32(max(beyond, 0.0)) << OCCLUDER_INDEX_BITS));
}

// What a surface is, beyond its place and its normals.
struct Finish {
    // Lamps that have one of these channels turned off do not touch the surface.
    channels: u32,
    // On a character's outline, the direction out of it. Elsewhere it is zero.
    outward: vec3f,
    // The Blinn-Phong exponent of the surface's highlight, or 0 if it has none.
    gloss: f32,
}

// The fraction of a light from `direction` that shows as a rim light or as a highlight.
fn glint(surface: Surface, finish: Finish, direction: vec3f) -> f32 {
    let eye = toward_eye(surface.point);
    if finish.gloss > 0.0 {
        return pow(max(dot(surface.relief, normalize(direction + eye)), 1e-4), finish.gloss);
    }
    let behind = -dot(direction.xz, normalize(eye.xz + 1e-6));
    let is_outline = any(finish.outward != vec3f(0.0));
    return f32(is_outline) * saturate(dot(finish.outward, direction) + 0.5 * saturate(behind)) * saturate(1.0 + behind);
}

struct Direct {
    sun: vec3f,
    lamps: vec3f,
    // The brightness that there would be with no shadows.
    unshadowed: f32,
    // The light of negative lamps.
    darkness: vec3f,
    // The rim light or the highlight, from the sun and from lamps.
    sun_glint: vec3f,
    lamp_glint: vec3f,
}

fn direct_light(surface: Surface, finish: Finish, rays: u32, with_sun: bool) -> Direct {
    var light = Direct();
    let bin = list_at(frame.lamp_bins, surface.point.xz);
    let has_sun = with_sun && any(frame.sunlight > vec3f(0.0));
    // The sun is one more turn of the lamps' loop, so that the shader holds only one copy of the tracing code.
    for (var place = bin.x; place < bin.y + u32(has_sun); place++) {
        let is_sun = place == bin.y;
        var direction = frame.toward_sun * SUN_DISTANCE;
        var spread = frame.sun_spread * SUN_DISTANCE;
        var color = frame.sunlight;
        var shadows = vec3u(0u, 0u, ~0u);
        var is_fill = false;
        var is_negative = false;
        if is_sun {
            shadows = vec3u(sun_list(surface.point), ~0u);
            color *= select(vec3f(1.0), past_clouds(surface.point), HAS_CLOUDS);
        } else {
            let lamp = lamp_at(word_at(lists, place));
            direction = lamp.ground + vec3f(0.0, lamp.height, 0.0) - surface.point;
            is_fill = HAS_EXTRAS && lamp.shape == LIGHT_FILL;
            is_negative = HAS_EXTRAS && (lamp.flags & LAMP_NEGATIVE) != 0u;
            let away = in_radii(lamp, direction);
            if (dot(away, away) >= 1.0 && !is_fill) || (HAS_EXTRAS && (lamp.flags & finish.channels) != 0u) {
                continue;
            }
            color = emitted(lamp, direction);
            shadows = shadow_list(lamp, direction);
            spread = lamp.spread;
        }
        light.unshadowed += luma(color) * f32(!is_negative);
        let toward = direction / max(length(direction), 1e-3);
        let taken = select(facing(surface, toward), 1.0, is_fill || is_negative);
        if any(color * taken > vec3f(0.0)) {
            let needs_pane = is_sun && frame.only_through_glass != 0u;
            color *= visible_fraction(surface, direction, spread, rays, shadows.xy, shadows.z, needs_pane);
            if is_negative {
                light.darkness += color;
                continue;
            }
            light.sun += select(vec3f(0.0), color * taken, is_sun);
            light.lamps += select(color * taken, vec3f(0.0), is_sun);
            if HAS_FINISHES && !is_fill {
                let own = color * glint(surface, finish, toward);
                light.sun_glint += select(vec3f(0.0), own, is_sun);
                light.lamp_glint += select(own, vec3f(0.0), is_sun);
            }
        }
    }
    return light;
}

// A negative lamp divides the light by e to the power of this times its own, so that it never cuts a hard black hole.
const DARKNESS = 2.0;

// Eases bright lamplight toward a limit, so that art keeps its detail where lamps overlap.
fn compressed(lamplight: vec3f) -> vec3f {
    // The light that is left as it is, and how far above that it can go, where white is 1.
    const KNEE = vec2f(1.0, 0.8);
    let level = max(lamplight.r, max(lamplight.g, lamplight.b)) * frame.exposure;
    let over = max(level - KNEE.x, 0.0);
    return lamplight * (1.0 - over * over / (over + KNEE.y) / max(level, KNEE.x));
}
