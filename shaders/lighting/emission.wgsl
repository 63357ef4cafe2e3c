// The light that a lamp sends to a point before anything shades it: its falloff, its beam and its pattern.

#import common/atlas
#import lighting/lamps
#import lighting/regions

// Whether any lamp is a fill, is negative, or has a pattern, its own falloff or a channel turned off.
override HAS_EXTRAS: bool = false;

// The light at the foot of a lamp of intensity 1, where a white noon is 1.
const LAMP_BRIGHTNESS = 1.3;
// How quickly a lamp's light falls off, before it fades to nothing at its radius.
const LAMP_FALLOFF = 3.0;
// A spot's cone holds this many pixels of its pattern on each side of its axis.
const GOBO_RADIUS = 48.0;

// The offset to a lamp, in radii. The radius runs along the ground, and upward from the lamp itself.
fn in_radii(lamp: Lamp, direction: vec3f) -> vec3f {
    return vec3f(direction.x, min(direction.y, 0.0), direction.z) / lamp.radius;
}

fn falloff_sample(lamp: Lamp, index: u32) -> f32 {
    let word = dot(lamp.falloff, vec4u(vec4u(0u, 1u, 2u, 3u) == vec4u(index >> 2u)));
    return f32((word >> (8u * (index & 3u))) & 255u) / 255.0;
}

fn own_falloff(lamp: Lamp, share: f32) -> f32 {
    let place = share * f32(FALLOFF_SAMPLES - 1u);
    return mix(falloff_sample(lamp, u32(place)), falloff_sample(lamp, u32(place) + 1u), fract(place));
}

// The light that a lamp's pattern lets through toward the offset `away`.
fn through_pattern(lamp: Lamp, away: vec3f) -> vec3f {
    let forward = normalize(lamp.aim.xz + 1e-6);
    let side = vec2f(forward.y, -forward.x);
    // The pattern lies on the ground, and climbs what stands there.
    let offset = away.xz + select(vec2f(0.0), lamp.pane, lamp.shape == LIGHT_POINT);
    var place = vec2f(dot(offset, side), dot(offset, forward) - away.y - lamp.height);
    if lamp.shape == LIGHT_WINDOW {
        place.x *= max(lamp.pane.x, 1.0) / (max(lamp.pane.x, 1.0) + max(dot(offset, forward), 0.0) * tan(lamp.half_cone));
    }
    if lamp.shape == LIGHT_SPOT {
        let across = vec3f(side.x, 0.0, side.y);
        let width = max(dot(away, lamp.aim), 1e-3) * tan(lamp.half_cone);
        place = vec2f(dot(away, across), dot(away, cross(across, lamp.aim))) / width * GOBO_RADIUS;
    }
    let slot = slot_at(lamp.pattern);
    let area = slot_rect(slot);
    let texel = min(vec2i(fract(place / lamp.pattern_size + 0.5) * vec2f(area.zw)), area.zw - 1);
    return mix(vec3f(1.0), to_linear(art_in(pages, area.xy + texel, slot.page).rgb), lamp.pattern_strength);
}

// Whether a lamp has none of the extras.
fn is_plain(lamp: Lamp) -> bool {
    const EXTRAS = ((1u << LAMP_SHADOW_ID_SHIFT) - 1u) & ~LAMP_NO_HALO;
    return !HAS_EXTRAS || ((lamp.flags & EXTRAS) == 0u && lamp.shape != LIGHT_FILL);
}

// The square of the distance to a lamp in radii, up to 1. `direction` runs from the point to the lamp.
fn squared_reach(lamp: Lamp, direction: vec3f) -> f32 {
    let away = in_radii(lamp, direction);
    return min(dot(away, away), 1.0);
}

// The light of a plain lamp, apart from its beam.
fn plain_light(lamp: Lamp, direction: vec3f) -> vec3f {
    let squared = squared_reach(lamp, direction);
    return lamp.light * LAMP_BRIGHTNESS * (1.0 - squared) * (1.0 - squared) / (1.0 + LAMP_FALLOFF * squared);
}

fn emitted(lamp: Lamp, direction: vec3f) -> vec3f {
    var light = plain_light(lamp, direction);
    if HAS_EXTRAS && (lamp.flags & LAMP_HAS_FALLOFF) != 0u {
        light = lamp.light * LAMP_BRIGHTNESS * own_falloff(lamp, sqrt(squared_reach(lamp, direction)));
    }
    if HAS_EXTRAS && lamp.shape == LIGHT_FILL {
        light = lamp.light * region_weight(lamp.table, lamp.corners, lamp.spread, -direction.xz);
    }
    if HAS_EXTRAS && (lamp.flags & LAMP_HAS_PATTERN) != 0u {
        light *= through_pattern(lamp, -direction);
    }
    return light * beam(lamp, -direction);
}
