// The light that comes straight from the sun, the moon and lamps, with its shadows.

#import lighting/emission
#import lighting/shadow_masks
#import weather/fields

override HAS_CLOUDS: bool = false;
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
    masks: ShadowMasks,
}

#if SOFTWARE
// The first of a range of `lists` whose lamp may reach a point, or else the range's end. A software driver does all of a
// lamp's work for a thread that skips it with `continue`.
fn past_far_lamps(point: vec3f, places: vec2u) -> u32 {
    var place = places.x;
    var is_far = true;
    while is_far && place < places.y {
        let lamp = lamp_at(list_word(place));
        let away = in_radii(lamp, lamp.ground + vec3f(0.0, lamp.height, 0.0) - point);
        is_far = dot(away, away) >= 1.0 && !(HAS_EXTRAS && lamp.shape == LIGHT_FILL);
        place += u32(is_far);
    }
    return place;
}

// Adds lamps of a bin for as long as they are plain and need no ray, which `direct_light` would spend all of its code on.
// `places` has the first place in `lists`, the place to stop at, and the end of the lamps that have masks. Returns the first place that is left.
fn add_simple_lamps(light: ptr<function, Direct>, surface: Surface, finish: Finish, rays: u32, places: vec3u) -> u32 {
    let has_finish = HAS_FINISHES && (finish.gloss > 0.0 || any(finish.outward != vec3f(0.0)));
    var place = past_far_lamps(surface.point, places.xy);
    var is_simple = !has_finish;
    while is_simple && place < places.y {
        let lamp = lamp_at(list_word(place));
        let direction = lamp.ground + vec3f(0.0, lamp.height, 0.0) - surface.point;
        let color = plain_light(lamp, direction) * beam(lamp, -direction);
        let taken = facing(surface, direction / max(length(direction), 1e-3));
        let mask = mask_in((*light).masks, number_of(lamp, place, places.z));
        let walkers = walkers_toward(lamp, turn_of(direction));
        let needs_rays = (lamp.sectors > 0u && mask == NO_MASK) || (walkers.x != walkers.y && mask != 0u);
        is_simple = is_plain(lamp) && !(needs_rays && any(color * taken > vec3f(0.0)));
        if is_simple {
            let visible = untinted_fraction(open_at_first(mask, lamp.spread, rays), lamp.spread, rays, false);
            (*light).unshadowed += luma(color);
            (*light).lamps += color * visible * taken;
            place = past_far_lamps(surface.point, vec2u(place + 1u, places.y));
        }
    }
    return place;
}
#endif

// The light on a surface. It starts from the shadow masks that are `known`, and the result has those that it finds too.
fn direct_light(surface: Surface, finish: Finish, rays: u32, with_sun: bool, known: ShadowMasks) -> Direct {
    var light = Direct();
    light.masks = known;
    let bin = list_at(frame.lamp_bins, surface.point.xz);
    let masked_end = end_of_masked(bin);
    let has_sun = with_sun && any(frame.sunlight > vec3f(0.0));
    // The sun is one more turn of the lamps' loop, so that the shader holds only one copy of the tracing code.
    for (var place = bin.x; place < bin.y + u32(has_sun); place++) {
#if SOFTWARE
        place = add_simple_lamps(&light, surface, finish, rays, vec3u(place, bin.y + u32(has_sun) - 1u, masked_end));
#endif
        let is_sun = place == bin.y;
        var direction = frame.toward_sun * SUN_DISTANCE;
        var spread = frame.sun_spread * SUN_DISTANCE;
        var color = frame.sunlight;
        var shadows: ShadowList;
        var number = select(CACHED_LIGHTS, 0u, frame.cache.sun_id != 0u);
        var mask = NO_MASK;
        var is_fill = false;
        var is_negative = false;
        if is_sun {
            mask = mask_in(light.masks, number);
            shadows = sun_list(surface.point, mask);
            color *= select(vec3f(1.0), past_clouds(surface.point), HAS_CLOUDS);
        } else {
            let lamp = lamp_at(list_word(place));
            direction = lamp.ground + vec3f(0.0, lamp.height, 0.0) - surface.point;
            is_fill = HAS_EXTRAS && lamp.shape == LIGHT_FILL;
            is_negative = HAS_EXTRAS && (lamp.flags & LAMP_NEGATIVE) != 0u;
            let away = in_radii(lamp, direction);
            if (dot(away, away) >= 1.0 && !is_fill) || (HAS_EXTRAS && (lamp.flags & finish.channels) != 0u) {
                continue;
            }
            color = emitted(lamp, direction);
            number = number_of(lamp, place, masked_end);
            if number < CACHED_LIGHTS {
                mask = mask_in(light.masks, number);
            }
            shadows = shadow_list(lamp, direction, mask);
            spread = lamp.spread;
        }
        light.unshadowed += luma(color) * f32(!is_negative);
        let toward = direction / max(length(direction), 1e-3);
        let taken = select(facing(surface, toward), 1.0, is_fill || is_negative);
        if any(color * taken > vec3f(0.0)) {
            let needs_pane = is_sun && frame.only_through_glass != 0u;
            color *= trace_shadow(surface, direction, spread, rays, shadows, needs_pane, &mask);
            if number < CACHED_LIGHTS {
                light.masks |= placed_mask(mask, number);
            }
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
