// The light that comes straight from the sun, the moon and lamps, with its shadows.

#import lighting/emission
#import lighting/shadows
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

// The shadow masks of the sun and then of a bin's lamps, from its last one back. Each is stored so that zero means `NO_MASK`.
alias ShadowMasks = vec3u;
const MASK_BITS = 4u;
const MASK_ONES = (1u << MASK_BITS) - 1u;

// One in the word that holds a light's mask, and zero in the others.
fn word_of_mask(number: u32) -> vec3u {
    return vec3u(vec3u(0u, 1u, 2u) == vec3u(number * MASK_BITS / 32u)) * u32(number < CACHED_LIGHTS);
}

fn mask_in(masks: ShadowMasks, number: u32) -> u32 {
    return ((dot(masks, word_of_mask(number)) >> (number * MASK_BITS % 32u)) & MASK_ONES) ^ NO_MASK;
}

// One light, as it would reach a surface if nothing cast a shadow.
struct Incoming {
    direction: vec3f,
    spread: f32,
    color: vec3f,
    // The fraction of it that the surface takes.
    taken: f32,
    shadows: ShadowList,
    // Which of the shadow masks is this light's. From `CACHED_LIGHTS` on, none is.
    number: u32,
    mask: u32,
    is_sun: bool,
    is_fill: bool,
    is_negative: bool,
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
#endif

// The light at a place in a bin's list. The sun is one past the `last` lamp.
fn incoming_at(place: u32, last: u32, surface: Surface, finish: Finish, masks: ShadowMasks) -> Incoming {
    var own = Incoming();
    own.is_sun = place == last;
    if own.is_sun {
        own.direction = frame.toward_sun * SUN_DISTANCE;
        own.spread = frame.sun_spread * SUN_DISTANCE;
        own.color = frame.sunlight * select(vec3f(1.0), past_clouds(surface.point), HAS_CLOUDS);
        own.number = select(CACHED_LIGHTS, 0u, frame.cache.sun_id != 0u);
        own.mask = mask_in(masks, own.number);
        own.shadows = sun_list(surface.point, own.mask);
    } else {
        let lamp = lamp_at(list_word(place));
        own.direction = lamp.ground + vec3f(0.0, lamp.height, 0.0) - surface.point;
        own.is_fill = HAS_EXTRAS && lamp.shape == LIGHT_FILL;
        own.is_negative = HAS_EXTRAS && (lamp.flags & LAMP_NEGATIVE) != 0u;
        let away = in_radii(lamp, own.direction);
        if (dot(away, away) >= 1.0 && !own.is_fill) || (HAS_EXTRAS && (lamp.flags & finish.channels) != 0u) {
            return own;
        }
        own.spread = lamp.spread;
        own.color = emitted(lamp, own.direction);
        own.number = select(CACHED_LIGHTS, last - place, lamp.flags >> LAMP_SHADOW_ID_SHIFT != 0u);
        own.mask = mask_in(masks, own.number);
        own.shadows = shadow_list(lamp, own.direction, own.mask);
    }
    own.taken = select(facing(surface, toward_light(own)), 1.0, own.is_fill || own.is_negative);
    return own;
}

fn toward_light(own: Incoming) -> vec3f {
    return own.direction / max(length(own.direction), 1e-3);
}

fn is_taken(own: Incoming) -> bool {
    return any(own.color * own.taken > vec3f(0.0));
}

fn needs_pane(own: Incoming) -> bool {
    return own.is_sun && frame.only_through_glass != 0u;
}

// Adds a light, of which a fraction is `visible`.
fn add_light(light: ptr<function, Direct>, own: Incoming, visible: vec3f, surface: Surface, finish: Finish) {
    let color = own.color * visible;
    if own.is_negative {
        (*light).darkness += color;
        return;
    }
    (*light).unshadowed += luma(own.color);
    (*light).sun += select(vec3f(0.0), color * own.taken, own.is_sun);
    (*light).lamps += select(color * own.taken, vec3f(0.0), own.is_sun);
    if HAS_FINISHES && !own.is_fill && is_taken(own) {
        let shown = color * glint(surface, finish, toward_light(own));
        (*light).sun_glint += select(vec3f(0.0), shown, own.is_sun);
        (*light).lamp_glint += select(shown, vec3f(0.0), own.is_sun);
    }
}

// The light on a surface. It starts from the shadow masks that are `known`, and the result has those that it finds too.
fn direct_light(surface: Surface, finish: Finish, rays: u32, with_sun: bool, known: ShadowMasks) -> Direct {
    var light = Direct();
    light.masks = known;
    let bin = list_at(frame.lamp_bins, surface.point.xz);
    // The sun is one more turn of the lamps' loop, so that the shader holds only one copy of the tracing code.
    let end = bin.y + u32(with_sun && any(frame.sunlight > vec3f(0.0)));
    var place = bin.x;
    while place < end {
#if SOFTWARE
        // A software driver would run the tracing code for every light, so those that need no ray are added in a loop of their own.
        var own = Incoming();
        while place < end && !(is_taken(own) && has_occluders(own.shadows)) {
            let open = open_at_first(own.mask, own.spread, rays);
            add_light(&light, own, untinted_fraction(open, own.spread, rays, needs_pane(own)), surface, finish);
            place = past_far_lamps(surface.point, vec2u(place, end - 1u));
            own = incoming_at(place, bin.y, surface, finish, known);
            place++;
        }
#else
        let own = incoming_at(place, bin.y, surface, finish, known);
        place++;
        if all(own.color == vec3f(0.0)) {
            continue;
        }
#endif
        var visible = vec3f(0.0);
        if is_taken(own) {
            var mask = own.mask;
            visible = trace_shadow(surface, own.direction, own.spread, rays, own.shadows, needs_pane(own), &mask);
            light.masks |= word_of_mask(own.number) * ((mask ^ NO_MASK) << (own.number * MASK_BITS % 32u));
        }
        add_light(&light, own, visible, surface, finish);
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
