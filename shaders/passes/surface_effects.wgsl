// Applies water, rain, snow, fire and fog to the light of each sample.

#import common/window
#import lighting/regions
#import lighting/trace
#import weather/air
#import weather/water

override HAS_AIR: bool;
override HAS_SHAFTS: bool;
override HAS_WATER: bool;
override HAS_BANKS: bool;
override HAS_FIRE: bool;

// The light that shafts of strength 1 scatter, as a fraction of the sun's: outdoors in `x`, and in a room's dust in
// `y`.
const SHAFT_BRIGHTNESS = vec2f(0.3, 0.45);
// A billboard that is at least this wide and this tall counts as a tree's canopy.
const CANOPY = vec2f(10.0, 22.0);

@bind var air: Records;
@bind var multiplied_out: texture_storage_2d<rgba16float, write>;
@bind var added_out: texture_storage_2d<rgba16float, write>;

// A pixel shows as its albedo times `multiplied`, plus `added`. Its glow is multiplied by `glow`.
struct SurfaceEffects {
    multiplied: vec3f,
    added: vec3f,
    glow: f32,
}

// Composites a premultiplied `color` over the result, hiding the fraction `share` of it.
fn covered(effects: SurfaceEffects, color: vec3f, share: f32) -> SurfaceEffects {
    return SurfaceEffects(
        effects.multiplied * (1.0 - share),
        effects.added * (1.0 - share) + color,
        effects.glow * (1.0 - share),
    );
}

// The fraction of rain or snow that reaches a point: none under a deck or a roof, and less under a tree.
fn open_to_sky(point: vec3f, lies: bool) -> f32 {
    let list = list_at(frame.occluder_bins, point.xz);
    let walkers = list_at(frame.walker_bins, point.xz);
    var open = 1.0;
    for (var entry = list.x; entry < list.y + walkers.y - walkers.x; entry++) {
        let occluder = occluder_at(list_word(select(entry - list.y + walkers.x, entry, entry < list.y)));
        if (occluder.flags & (OCCLUDER_DECK | OCCLUDER_BUILDING)) != 0u && all(point.xz >= occluder.low.xz)
            && all(point.xz < occluder.high.xz) {
            open *= f32(top_of(occluder, point.xz) < point.y + 3.5);
        }
        let reach = max(occluder.pivot.x - occluder.low.x, occluder.high.x - occluder.pivot.x);
        if (occluder.flags & OCCLUDER_TURNS) != 0u && lies && reach > CANOPY.x && occluder.high.y > point.y + CANOPY.y {
            open = min(
                open,
                0.3 + 0.7 * smoothstep(0.4, 1.0, distance(point.xz, vec2f(occluder.pivot.x, occluder.low.z)) / reach),
            );
        }
    }
    return open;
}

// A bilateral blend of the nine nearest results of the air pass, which leaves out those on another surface.
fn air_at(place: vec2u, point: vec3f) -> Air {
    let guide = guide_of(point);
    let step = 2.0 * frame.sample_side / frame.scale;
    let slack = 2.0 + step * vec2f(1.5, 1.5 / max(toward_eye(vec3f(0.0)).y, 0.15));
    var sum = Air();
    var total = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        let other = clamp(vec2i(place / 2u) + vec2i(tap % 3, tap / 3) - 1, vec2i(0), vec2i(frame.samples - 1u) / 2);
        let found = unpack_air(words_in(air, other));
        let apart = min(abs(found.guide - guide) / slack, vec2f(1e3));
        let near = saturate(2.0 - abs(vec2f(other) - vec2f(place) / 2.0));
        let weight = near.x * near.y / (1.0 + dot(apart * apart, apart * apart));
        sum.sunlit += found.sunlit * weight;
        sum.glow += found.glow * weight;
        total += weight;
    }
    return Air(sum.sunlit / total, sum.glow / total, guide);
}

fn through_air(effects: SurfaceEffects, place: vec2u, point: vec3f, mood: LocalMood) -> SurfaceEffects {
    let eye = toward_eye(point);
    let slant = 1.0 / max(eye.y, 0.45);
    let ahead = air_at(place, point);
    // The fog is two sheets of noise, one above the other, which drift apart.
    let height = frame.weather.fog_height;
    let low = point + eye * slant * max(frame.weather.fog_level + 0.4 * height - point.y, 0.0);
    let drift = frame.weather.fog_drift;
    // The upper sheet is finer, and slides sideways with the camera.
    let high = (low.xz + eye.xz * slant * height) * vec2f(2.0, 3.0) + vec2f(frame.centre.x, 0.0);
    let banks = 0.65 * drifting(drift, low.xz).r + 0.35 * noise_at(high * drift.scale + 3.0 * drift.shift).g;
    let depth = fog_above(point) * mood.outer_fog + mood.fog;
    let thickness = depth * slant * mix(1.0, 2.6 * banks * banks + 0.15, frame.weather.patches);
    let hidden = 1.0 - exp(-thickness);
    let sunlight = frame.sunlight * mood.sun * ahead.sunlit;
    var scattered = mood.fog_color * hidden * (frame.skylight * mood.sky + sunlight * 0.85);
    // A lamp stands above most of the fog, but a little fog reaches all the way up.
    let low_fog = fog_above(vec3f(point.x, min(point.y, cell_at(point.xz).fog_level + 8.0), point.z));
    let mist = 1.0 - exp(-2.0 * (low_fog * mood.outer_fog + mood.fog));
    scattered += mood.fog_color * ahead.glow * frame.weather.lamp_glow * (0.9 * mist + 0.9 * hidden);
    if HAS_SHAFTS {
        // This coordinate is constant along a line of sight and along a ray of the sun, so the beams are sharp.
        let across = dot(
            point + vec3f(frame.origin.x, 0.0, frame.origin.y),
            normalize(cross(toward_eye(vec3f(0.0)), frame.toward_sun) + 1e-4),
        );
        let beams = noise_at(vec2f(across / 420.0, frame.seconds / 256.0)).r;
        let is_indoors = frame.only_through_glass != 0u;
        let beam = select(
            SHAFT_BRIGHTNESS.x * (0.1 + smoothstep(0.45, 0.95, beams)),
            SHAFT_BRIGHTNESS.y * (0.7 + 0.6 * beams),
            is_indoors,
        );
        scattered += sunlight * beam * frame.weather.shafts
            * saturate(1.0 - point.y / frame.weather.shaft_height);
    }
    return covered(effects, scattered, hidden);
}

// How much brighter than its mean the nearest lamp is.
fn flare_at(point: vec3f) -> f32 {
    let bin = list_at(frame.lamp_bins, point.xz);
    var nearest = vec2f(40.0, 0.0);
    for (var place = bin.x; place < bin.y; place++) {
        let lamp = lamp_at(list_word(place));
        let apart = distance(lamp.ground + UP * lamp.height, point);
        nearest = select(nearest, vec2f(apart, lamp.flare), apart < nearest.x);
    }
    return nearest.y;
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn apply_effects(@builtin(global_invocation_id) thread: vec3u) {
    let id = sample_of_thread(thread) + window_corner;
    if any(id >= frame.samples) {
        return;
    }
    let pixel = pixel_of_sample(vec2i(id));
    let position = floats_in(positions, pixel);
    let incident = halves_in(light, vec2i(id));
    var effects = SurfaceEffects(incident.rgb, vec3f(0.0), 1.0);
    var open = 1.0;
    if has_surface(position) {
        let point = position.xyz;
        let detail = detail_at(pixel);
        let material = material_of(detail);
        let normal = surface_normal(position);
        let lies = stance_of(position) == LIES;
        let mood = mood_at(point, material == MATERIAL_ROOF);
        // How reflective the surface is, from 0 to 1.
        var sheen = 0.0;
        if HAS_WATER && is_water(material) {
            effects.multiplied *= exp(-frame.weather.absorption * cell_at(point.xz).water);
            sheen = f32(lies);
        }
        if material == MATERIAL_GRASS && lies {
            // Blades of grass that a gust lays over show their paler sides.
            let laid = gust_at(point.xz) * min(frame.weather.wind * frame.weather.sway, 2.0) / 2.0;
            effects.multiplied *= 1.0 + 0.09 * floor(2.5 * laid + 0.8 * white_noise(point.xz + frame.origin));
        }
        if IS_WEATHERED {
            open = open_to_sky(point + normal * 0.3, lies) * (1.0 - smoothstep(0.0, 0.5, mood.shelter));
        }
        if IS_WEATHERED && !is_water(material) && material != MATERIAL_FIRE && material != MATERIAL_CHARACTER {
            let world = floor(point.xz + frame.origin - vec2f(0.0, select(point.y, 0.0, normal.y > 0.9)));
            let lumps = noise_at(world / 300.0);
            let wet = frame.weather.wet * open;
            effects.multiplied *= 1.0 - frame.weather.darkening * wet * select(0.5, 1.0, lies);
            let pooled = frame.weather.puddles * smoothstep(0.3, 1.0, wet)
                * select(1.0, 0.3, material == MATERIAL_GRASS);
            if normal.y > 0.99 && lies && lumps.g < pooled {
                effects.multiplied *= 0.6;
                sheen = 1.0;
            }
            // Snow settles on grass first, and on a billboard only where its art faces the sky.
            let fallen = saturate(frame.weather.snow * open + cell_at(point.xz).snow);
            let upward = select(saturate(2.2 * relief_of(detail).y - 0.35), smoothstep(0.1, 0.5, normal.y), lies);
            let hold = max(upward * select(1.0, 1.25, material == MATERIAL_GRASS), f32(holds_snow(detail)) * 1.3);
            if 1.02 * fallen * hold > 0.75 * lumps.r + 0.25 * white_noise(world) + 0.004 {
                // A little of the art shows through, as the shape of what is under the snow.
                let under = luma(bytes_in(albedo, pixel).rgb);
                var white = frame.weather.snow_color
                    * mix(vec3f(0.52, 0.58, 0.7), vec3f(0.86), saturate(1.5 * under + 0.3 * lumps.b));
                // A roof keeps its outlines, or it would be lost against the ground.
                white *= mix(
                    vec3f(0.2, 0.24, 0.36),
                    vec3f(1.12),
                    select(1.0, smoothstep(0.12, 0.32, under), lies && normal.y < 0.999),
                ) / 1.12;
                effects = SurfaceEffects(vec3f(0.0), white * incident.rgb, 1.0);
                sheen = 0.0;
            }
        }
        if (HAS_WATER || IS_WEATHERED) && sheen > 0.0 && frame.weather.reflection > 0.0 {
            let mirrored = mirror(pixel, point, incident, select(0.4, 1.0, is_water(material)));
            effects = covered(effects, mirrored.rgb, mirrored.a);
        }
        if HAS_BANKS && is_water(material) && lies {
            let bank = bank_side(pixel, point);
            effects = covered(effects, bank.rgb * incident.rgb, bank.a);
        }
        if HAS_FIRE && material == MATERIAL_FIRE {
            effects.glow *= max(1.0 + 2.0 * frame.weather.flicker * flare_at(point), 0.1);
        }
        if HAS_AIR {
            effects = through_air(effects, id, point, mood);
        }
    }
    textureStore(multiplied_out, id, vec4f(effects.multiplied, incident.a));
    textureStore(added_out, id, vec4f(effects.added, max(effects.glow, 1e-3) * select(1.0, -1.0, open == 0.0)));
}
