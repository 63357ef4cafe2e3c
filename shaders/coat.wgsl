// Puts water, rain, snow, fire and fog over the light of each sample. `coat` in src/render/targets.rs says
// what it writes.

override HAS_AIR: bool;
override HAS_SHAFTS: bool;
override IS_WEATHERED: bool;
override HAS_WATER: bool;
override HAS_FIRE: bool;

// The light that shafts of strength 1 scatter, as a share of the sun's: outdoors, and in a room's dust.
const SHAFT_BRIGHTNESS = vec2f(0.3, 0.45);
// A card that is at least this wide and this tall is a canopy.
const CANOPY = vec2f(10.0, 22.0);

@group(0) @binding(5) var lamps: Records;
@group(0) @binding(6) var albedo: Bytes;
@group(0) @binding(7) var positions: Floats;
@group(0) @binding(8) var details: Shorts;
@group(0) @binding(9) var light: Halves;
@group(0) @binding(10) var air: Records;
@group(0) @binding(11) var times: texture_storage_2d<rgba16float, write>;
@group(0) @binding(12) var plus: texture_storage_2d<rgba16float, write>;

// A px shows as its albedo times the first, plus the second. Its glow is multiplied by the third.
struct Coat {
    times: vec3f,
    plus: vec3f,
    glow: f32,
}

// Lays something of some colour over it, which hides a share of it.
fn covered(coat: Coat, color: vec3f, share: f32) -> Coat {
    return Coat(coat.times * (1.0 - share), coat.plus * (1.0 - share) + color, coat.glow * (1.0 - share));
}

// How much of what falls reaches a point: none under a deck or a roof, and less under a tree.
fn open_to_sky(point: vec3f, lies: bool) -> f32 {
    let list = list_at(frame.caster_bins, point.xz);
    var open = 1.0;
    for (var entry = list.x; entry < list.y; entry++) {
        let caster = caster_at(word_at(lists, entry));
        if (caster.traits & (DECK | BUILDING)) != 0u && all(point.xz >= caster.low.xz) && all(point.xz < caster.high.xz) {
            open *= f32(top_of(caster, point.xz) < point.y + 3.5);
        }
        let reach = max(caster.pivot.x - caster.low.x, caster.high.x - caster.pivot.x);
        if (caster.traits & TURNS) != 0u && lies && reach > CANOPY.x && caster.high.y > point.y + CANOPY.y {
            open = min(open, 0.3 + 0.7 * smoothstep(0.4, 1.0, distance(point.xz, vec2f(caster.pivot.x, caster.low.z)) / reach));
        }
    }
    return open;
}

// The nine nearest results of the air pass, leaving out those that are on another surface.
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

fn through_air(coat: Coat, place: vec2u, point: vec3f) -> Coat {
    let eye = toward_eye(point);
    let slant = 1.0 / max(eye.y, 0.45);
    let ahead = air_at(place, point);
    // Two sheets of fog, one above the other, which drift apart.
    let height = frame.climate.fog_height;
    let low = point + eye * slant * max(frame.climate.fog_level + 0.4 * height - point.y, 0.0);
    let drift = frame.climate.fog_drift;
    let banks = 0.65 * drifting(drift, low.xz).r + 0.35 * noise_at((low.xz + eye.xz * slant * height) * drift.scale * vec2f(2.0, 3.0) + drift.shift * vec2f(3.0, 3.0)).g;
    let thickness = fog_above(point) * slant * mix(1.0, 2.6 * banks * banks + 0.15, frame.climate.patches);
    let hidden = 1.0 - exp(-thickness);
    var scattered = frame.climate.fog_color * hidden * (frame.skylight + frame.sunlight * ahead.sunlit * 0.85);
    // A lamp stands above most of the fog, but a little of it goes all the way up.
    let mist = 1.0 - exp(-2.0 * fog_above(vec3f(point.x, min(point.y, cell_at(point.xz).fog_level + 8.0), point.z)));
    scattered += frame.climate.fog_color * ahead.glow * frame.climate.lamp_glow * (0.9 * mist + 0.9 * hidden);
    if HAS_SHAFTS {
        // This is the same all along a line of sight and all along a ray of the sun, so beams are sharp.
        let across = dot(point + vec3f(frame.origin.x, 0.0, frame.origin.y), normalize(cross(toward_eye(vec3f(0.0)), frame.toward_sun) + 1e-4));
        let beams = noise_at(vec2f(across / 420.0, frame.seconds / 256.0)).r;
        let is_indoors = frame.only_through_glass != 0u;
        let beam = select(SHAFT_BRIGHTNESS.x * (0.1 + smoothstep(0.45, 0.95, beams)), SHAFT_BRIGHTNESS.y * (0.7 + 0.6 * beams), is_indoors);
        scattered += frame.sunlight * ahead.sunlit * beam * frame.climate.shafts * saturate(1.0 - point.y / frame.climate.shaft_height);
    }
    return covered(coat, scattered, hidden);
}

// How much brighter than its mean the nearest lamp is.
fn flare_at(point: vec3f) -> f32 {
    let bin = list_at(frame.lamp_bins, point.xz);
    var nearest = vec2f(40.0, 0.0);
    for (var place = bin.x; place < bin.y; place++) {
        let lamp = lamp_at(lamps, word_at(lists, place));
        let apart = distance(lamp.ground + UP * lamp.height, point);
        nearest = select(nearest, vec2f(apart, lamp.flare), apart < nearest.x);
    }
    return nearest.y;
}

@compute @workgroup_size(WORKGROUP.x, WORKGROUP.y)
fn coat_samples(@builtin(global_invocation_id) thread: vec3u) {
    let id = sample_of_thread(thread);
    begin();
    bind_pictures();
    if any(id >= frame.samples) {
        return;
    }
    let pixel = pixel_of_sample(vec2i(id));
    let position = floats_in(positions, pixel);
    let falling = halves_in(light, vec2i(id));
    var coat = Coat(falling.rgb, vec3f(0.0), 1.0);
    var open = 1.0;
    if position.w != 0.0 {
        let point = position.xyz;
        let detail = detail_at(details, pixel);
        let material = material_of(detail.y);
        let normal = unpack_normal(u32(position.w));
        let lies = u32(position.w) >> 21u == LIES;
        // How much of a mirror it is.
        var sheen = 0.0;
        if HAS_WATER && is_water(material) {
            coat.times *= exp(-frame.climate.absorption * cell_at(point.xz).water);
            sheen = f32(lies);
        }
        if material == GRASS && lies {
            // Blades that a gust lays over show their paler sides.
            let laid = gust_at(point.xz) * min(frame.climate.wind * frame.climate.sway, 2.0) / 2.0;
            coat.times *= 1.0 + 0.09 * floor(2.5 * laid + 0.8 * speck(point.xz + frame.origin));
        }
        if IS_WEATHERED {
            open = open_to_sky(point + normal * 0.3, lies);
        }
        if IS_WEATHERED && !is_water(material) && material < FIRE {
            let world = floor(point.xz + frame.origin - vec2f(0.0, select(point.y, 0.0, normal.y > 0.9)));
            let lumps = noise_at(world / 300.0);
            let wet = frame.climate.wet * open;
            coat.times *= 1.0 - frame.climate.darkening * wet * select(0.5, 1.0, lies);
            let pooled = frame.climate.puddles * smoothstep(0.3, 1.0, wet) * select(1.0, 0.3, material == GRASS);
            if normal.y > 0.99 && lies && lumps.g < pooled {
                coat.times *= 0.6;
                sheen = 1.0;
            }
            // Snow takes hold on grass first, and on a card only where it faces the sky.
            let fallen = saturate(frame.climate.snow * open + cell_at(point.xz).snow);
            let upward = select(saturate(2.2 * unpack_normal(detail.x).y - 0.35), smoothstep(0.1, 0.5, normal.y), lies);
            let hold = max(upward * select(1.0, 1.25, material == GRASS), f32((detail.y & HOLDS_SNOW) != 0u) * 1.3);
            if 1.02 * fallen * hold > 0.75 * lumps.r + 0.25 * speck(world) + 0.004 {
                // A little of the art shows through, as the shape of what is under the snow.
                let under = luma(bytes_in(albedo, pixel).rgb);
                var white = frame.climate.snow_color * mix(vec3f(0.52, 0.58, 0.7), vec3f(0.86), saturate(1.5 * under + 0.3 * lumps.b));
                // A roof keeps its outlines, or it would be lost against the ground.
                white *= mix(vec3f(0.2, 0.24, 0.36), vec3f(1.12), select(1.0, smoothstep(0.12, 0.32, under), lies && normal.y < 0.999)) / 1.12;
                coat = Coat(vec3f(0.0), white * falling.rgb, 1.0);
                sheen = 0.0;
            }
        }
        if (HAS_WATER || IS_WEATHERED) && sheen > 0.0 && frame.climate.reflection > 0.0 {
            let mirrored = mirror(pixel, point, falling, select(0.4, 1.0, is_water(material)));
            coat = covered(coat, mirrored.rgb, mirrored.a);
        }
        if HAS_FIRE && material == FIRE {
            coat.glow *= max(1.0 + 2.0 * frame.climate.flicker * flare_at(point), 0.1);
        }
        if HAS_AIR {
            coat = through_air(coat, id, point);
        }
    }
    textureStore(times, id, vec4f(coat.times, falling.a));
    textureStore(plus, id, vec4f(coat.plus, max(coat.glow, 1e-3) * select(1.0, -1.0, open == 0.0)));
}
