// The light that comes straight from the sun, the moon and lamps. Put after trace.wgsl.

override HAS_CLOUDS: bool;
override HAS_GLASS: bool;
override HAS_CASTERS: bool = true;

// `LightShape` in src/model/light.rs.
const SPOT = 1u;
const WINDOW = 2u;

// The light of a lamp of intensity 1 at its foot, against a white noon of 1.
const LAMP_BRIGHTNESS = 1.3;
// How quickly it falls away before the fade to nothing at its radius.
const LAMP_FALLOFF = 3.0;
// A card stands for something round, so this much of it is lit from any side.
const CARD_BACK = 0.35;
// How far the sun is taken to be, in px.
const SUN_DISTANCE = 65536.0;
// The low bits of an entry of a lamp's list.
const CASTER_BITS = 22u;

@group(0) @binding(5) var lamps: Records;

// How much of a light from some way a surface takes. Art has its own shading, so this soon reaches 1.
fn facing(surface: Surface, way: vec3f) -> f32 {
    let square = dot(surface.normal, way);
    let relief = max(1.0 + 1.5 * (dot(surface.relief, way) - square), 0.0);
    if surface.stance == IS_CARD {
        return mix(CARD_BACK, 1.0, smoothstep(-0.6, 0.3, square)) * mix(1.0, relief, 0.7);
    }
    if surface.normal.y > 0.9 {
        return smoothstep(-0.02, 0.0, square) * relief;
    }
    return smoothstep(-0.05, 0.05, square) * mix(0.55, 1.0, smoothstep(0.0, 0.5, square)) * relief;
}

// The share of `rays` rays that reach a light. They fan out over a line across it, of half-length `spread`.
// Entries of the list past `farthest` are behind the surface. With `needs_pane`, only glass lets a ray out.
fn unblocked(surface: Surface, way: vec3f, spread: f32, rays: u32, list: vec2u, farthest: u32, needs_pane: bool) -> vec3f {
    if !HAS_CASTERS || list.x == list.y {
        return vec3f(f32(!needs_pane));
    }
    let count = select(1u, rays, spread > 0.0);
    let side = normalize(vec3f(way.z, 0.0, -way.x) + vec3f(1e-6, 0.0, 0.0));
    let fan = (side + normalize(cross(way, side))) * 0.7 * spread;
    var open = vec3f(0.0);
    for (var ray = 0u; ray < count; ray++) {
        let own = way + fan * ((2.0 * f32(ray) + 1.0) / f32(count) - 1.0);
        var left = vec3f(1.0);
        var has_pane = false;
        for (var place = list.x; place < list.y && any(left > vec3f(0.0)); place++) {
            let entry = word_at(lists, place);
            if entry > farthest {
                break;
            }
            let through = passes(caster_at(entry & ((1u << CASTER_BITS) - 1u)), surface, own, surface.point.xz + way.xz, HAS_GLASS);
            // A pane is tinted once, however many of its tiles the ray grazes.
            left = select(vec3f(through.r), min(left, through.rgb), HAS_GLASS);
            has_pane |= through.a > 0.0;
        }
        open += left * f32(!HAS_GLASS || has_pane || !needs_pane);
    }
    return open / f32(count);
}

fn sun_list(point: vec3f) -> vec2u {
    return list_at(frame.sun_bins, point.xz - frame.toward_sun.xz / frame.toward_sun.y * point.y);
}

// The share of its shape's light that a lamp sends to a point that is `away` from it.
fn beam(lamp: Lamp, away: vec3f) -> f32 {
    let shape = lamp.shape;
    if shape == SPOT {
        let half_cone = lamp.half_cone;
        return smoothstep(cos(half_cone), cos(0.7 * half_cone), dot(lamp.aim, away) / max(length(away), 1e-3));
    }
    if shape == WINDOW {
        let aim = lamp.aim.xz;
        let ahead = dot(away.xz, aim);
        // The patch is the pane itself at the wall, and widens by the cone.
        let edge = lamp.pane + ahead * tan(lamp.half_cone);
        let outside = vec2f(abs(dot(away.xz, vec2f(aim.y, -aim.x))), away.y) - edge;
        let inside = 1.0 - smoothstep(vec2f(-1.0), vec2f(1.0), outside / (2.0 + 0.15 * abs(ahead)));
        // A little spills round the pane, onto its own wall too.
        let spill = 0.6 * smoothstep(0.0, 1.0, 1.0 - length(away) / (2.5 * length(lamp.pane) + 4.0));
        return max(inside.x * inside.y * smoothstep(-2.5, 2.0, ahead), spill);
    }
    return 1.0;
}

struct Direct {
    sun: vec3f,
    lamps: vec3f,
    // The brightness that there would be with no shadows.
    unshadowed: f32,
}

fn direct_light(surface: Surface, rays: u32, with_sun: bool) -> Direct {
    var light = Direct();
    let bin = list_at(frame.lamp_bins, surface.point.xz);
    let has_sun = with_sun && any(frame.sunlight > vec3f(0.0));
    // The sun takes a turn before the lamps, so that the shader holds one copy of the tracing.
    for (var place = bin.x; place < bin.y + u32(has_sun); place++) {
        let is_sun = place == bin.y;
        var way = frame.toward_sun * SUN_DISTANCE;
        var spread = frame.sun_spread * SUN_DISTANCE;
        var color = frame.sunlight;
        var list = vec2u(0u);
        var farthest = ~0u;
        if is_sun {
            list = sun_list(surface.point);
            color *= select(vec3f(1.0), past_clouds(surface.point), HAS_CLOUDS);
        } else {
            let lamp = lamp_at(lamps, word_at(lists, place));
            way = lamp.ground + vec3f(0.0, lamp.height, 0.0) - surface.point;
            // The radius runs along the ground, and upward from the lamp itself.
            let away = vec3f(way.x, min(way.y, 0.0), way.z) / lamp.radius;
            let squared = dot(away, away);
            if squared >= 1.0 {
                continue;
            }
            color = lamp.light * LAMP_BRIGHTNESS * (1.0 - squared) * (1.0 - squared) / (1.0 + LAMP_FALLOFF * squared) * beam(lamp, -way);
            let sectors = lamp.sectors;
            if sectors > 0u {
                // `turn_of` in src/world/lighting/lamps.rs.
                let across = -way.x / max(abs(way.x) + abs(way.z), 1e-6);
                let sector = lamp.table + min(u32(select(1.0 - across, 3.0 + across, way.z > 0.0) / 4.0 * f32(sectors)), sectors - 1u);
                list = lamp.table + vec2u(word_at(lists, sector), word_at(lists, sector + 1u));
                farthest = ~(u32(max(1023.0 - length(away.xz) * 1024.0, 0.0)) << CASTER_BITS);
                spread = lamp.spread;
            }
        }
        light.unshadowed += luma(color);
        color *= facing(surface, way / max(length(way), 1e-3));
        if any(color > vec3f(0.0)) {
            color *= unblocked(surface, way, spread, rays, list, farthest, is_sun && frame.only_through_glass != 0u);
            light.sun += select(vec3f(0.0), color, is_sun);
            light.lamps += select(color, vec3f(0.0), is_sun);
        }
    }
    return light;
}
