// Computes the light on each sample: each pixel, or in a magnified flat view each pixel of the art.

#import common/window
#import lighting/cache
#import lighting/probe

// The fraction of the lamplight on the ground that bounces onto things that stand there.
const GROUND_BOUNCE = 0.12;
// Above this height in pixels, the ground's occlusion and bounce no longer affect a surface.
const CLEAR_OF_GROUND = 40.0;

@bind var probes: Records;
@bind var light_out: texture_storage_2d<rgba16float, write>;

// The probe at a lattice point that serves `height`: the one on the deck, or the one on the ground.
fn probe_for(place: vec2u, height: f32) -> Probe {
    let upper = words_in(probes, vec2i(vec2u(2u * place.x + 1u, place.y)));
    return unpack_probe(
        select(upper, words_in(probes, vec2i(vec2u(2u * place.x, place.y))), unpack_probe(upper).height > height + 4.0),
    );
}

// A blend of the four probes round a surface, leaving out any that a wall hides from it.
fn blend_probes(surface: Surface) -> Probe {
    let grid = frame.probes;
    let start = surface.point + surface.normal * select(1.0, 0.5, surface.stance == LIES);
    let place = (start.xz - grid.corner) / grid.side;
    let first = vec2u(vec2i(floor(place)));
    if !HAS_OCCLUDERS || any(first >= grid.count) {
        return Probe();
    }
    let own = fract(place);
    let four = array(
        probe_for(first, start.y),
        probe_for(first + vec2u(1u, 0u), start.y),
        probe_for(first + vec2u(0u, 1u), start.y),
        probe_for(first + 1u, start.y),
    );
    let above = start.y - vec4f(four[0].height, four[1].height, four[2].height, four[3].height);
    let east = vec4f(0.0, 1.0, 0.0, 1.0) - own.x;
    let south = vec4f(0.0, 0.0, 1.0, 1.0) - own.y;
    var weights = ((1.0 - abs(east)) * (1.0 - abs(south)) + 1e-4)
        / (1.0 + 0.5 * select(max(-above, vec4f(0.0)), abs(above + 1.5), surface.stance == LIES));
    let near = list_at(frame.wall_bins, start.xz);
    for (var entry = near.x; entry < near.y; entry++) {
        let wall = occluder_at(list_word(entry));
        for (var corner = 0; corner < 4; corner++) {
            let crossing = cross_box(
                wall,
                start,
                vec3f(east[corner] * grid.side, -above[corner], south[corner] * grid.side),
            );
            let is_open = saturate(crossing.enters) >= saturate(crossing.leaves) || is_exempt(wall.flags, surface, crossing);
            // Direct3D's older compiler cannot write to a vector by a variable index.
            weights *= select(vec4f(1.0), vec4f(f32(is_open)), vec4i(0, 1, 2, 3) == vec4i(corner));
        }
    }
    let total = dot(weights, vec4f(1.0)) + 1e-9;
    let felt = weights / total * (1.0 - smoothstep(vec4f(0.0), vec4f(CLEAR_OF_GROUND), above));
    // In a gap too narrow for a probe, half the sky is hidden.
    let hidden = dot(vec4f(four[0].hidden, four[1].hidden, four[2].hidden, four[3].hidden), felt) + 0.5e-9 / total;
    let bounce = mat4x3f(four[0].bounce, four[1].bounce, four[2].bounce, four[3].bounce) * felt;
    return Probe(
        bounce,
        hidden,
        mat4x3f(four[0].underfoot, four[1].underfoot, four[2].underfoot, four[3].underfoot) * felt,
        0.0,
    );
}

// Quantizes lamplight into bands, with an ordered dither between them that is aligned with the art's pixels.
fn banded(lamplight: vec3f, surface: Surface) -> vec3f {
    let level = max(lamplight.r, max(lamplight.g, lamplight.b));
    if frame.bands == 0.0 || level <= 0.0 {
        return lamplight;
    }
    let texel = vec2u(vec2i(floor(surface.point.xz + frame.origin - vec2f(0.0, surface.point.y)))) & vec2u(3u);
    let stepped = floor(sqrt(level) * frame.bands + mix(0.5, bayer(texel), frame.dither)) / frame.bands;
    return lamplight * stepped * stepped / level;
}

// The direction out of a character within two pixels of its edge, of which the first is often a dark line. Further
// inside, it is zero.
fn outward_at(pixel: vec2i) -> vec3f {
    let step = max(i32(round(frame.scale)), 1);
    let last = vec2i(round(2.0 / frame.pixel_size)) - 1;
    var outward = vec2f(0.0);
    for (var side = 0; side < 3; side++) {
        let way = vec2i(side - 1, -(side & 1));
        let is_open = material_of(detail_at(clamp(pixel + 2 * way * step, vec2i(0), last))) != MATERIAL_CHARACTER;
        outward += vec2f(way) * f32(is_open);
    }
    let right = heading(-frame.angles.x);
    return vec3f(right.x * outward.x, -outward.y, right.y * outward.x) / max(length(outward), 1.0);
}

fn finish_at(pixel: vec2i, material: u32, stance: u32) -> Finish {
    // The Blinn-Phong exponents of metal and of polished surfaces.
    const GLOSS = vec2f(20.0, 70.0);
    var finish = Finish(select(CHANNEL_SCENERY, CHANNEL_GROUND, stance == LIES), vec3f(0.0), 0.0);
    finish.channels = select(finish.channels, CHANNEL_WATER, is_water(material));
    finish.channels = select(finish.channels, CHANNEL_CHARACTERS, material == MATERIAL_CHARACTER);
    if HAS_FINISHES {
        finish.gloss = dot(GLOSS, vec2f(vec2u(material) == vec2u(MATERIAL_METAL, MATERIAL_POLISHED)));
        if material == MATERIAL_CHARACTER && frame.rim > 0.0 {
            finish.outward = outward_at(pixel);
        }
    }
    return finish;
}

// The light that shows a glint. Metal glints in its own colour. Anything else glints in the light's, so its share is
// divided by the albedo that it will be multiplied by.
fn glint_as_light(glint: vec3f, pixel: vec2i, material: u32) -> vec3f {
    const METAL = 3.0;
    const POLISHED = 0.45;
    // A rim light mostly brightens the character's own colours, so that a dark outline stays dark.
    const RIM = vec2f(0.025, 2.0);
    let color = max(to_linear(bytes_in(albedo, pixel).rgb), vec3f(0.025));
    let strength = select(POLISHED / color, (RIM.x / color + RIM.y) * frame.rim, material == MATERIAL_CHARACTER);
    return glint * select(strength, vec3f(METAL), material == MATERIAL_METAL);
}

// The shadows that the cache has for a sample. `detail` is that of its pixel.
fn cached_shadows(id: vec2u, position: vec4f, detail: vec2u) -> CachedShadows {
    // The steps to a pixel in which a key tells points apart. Rounding moves a point by far less, as the 3D view's origin moves.
    const STEPS = 64.0;
    let point = position.xyz;
    var place = vec2i(id);
    if frame.eye_distance > 0.0 {
        // Points that show together seldom share a place on the ground, when they are projected along the line of sight. Its slope
        // is rounded, so that the places stay the same while the camera turns a little. A billboard's art always faces south.
        let slope = round(frame.toward_eye.xz / max(frame.toward_eye.y, 0.4));
        let own = select(slope, vec2f(slope.x, select(slope.y, 1.0, slope.y == 0.0)), stance_of(position) == IS_BILLBOARD);
        place = vec2i(floor((point.xz - own * point.y) * min(frame.scale, 1.0) + 0.25));
    }
    let in_world = vec3i(round(point * STEPS)) + vec3i(vec3f(frame.origin.x, 0.0, frame.origin.y)) * i32(STEPS);
    let surface = hash_words(vec4u(bitcast<vec3u>(in_world), u32(position.w))) + (detail.x >> NORMAL_BITS);
    return load_shadows(slot_in(frame.cache.samples, place), surface, point);
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn light_samples(@builtin(global_invocation_id) thread: vec3u) {
    let id = sample_of_thread(thread) + window_corner;
    if any(id >= frame.samples) {
        return;
    }
    let pixel = pixel_of_sample(vec2i(id));
    let position = floats_in(positions, pixel);
    var result = frame.skylight + frame.sunlight;
    var from_lamps = 0.0;
    if has_surface(position) {
        let detail = detail_at(pixel);
        let beside = pivot_offset_of(detail);
        let surface = Surface(
            position.xyz,
            surface_normal(position),
            relief_of(detail),
            stance_of(position),
            position.xz - vec2f(beside, 0.0),
        );
        let material = material_of(detail);
        let cached = cached_shadows(id, position, detail);
        let direct = direct_light(surface, finish_at(pixel, material, surface.stance), frame.rays, true, cached.masks);
        store_shadows(cached, direct.masks);
        let mood = mood_at(surface.point, material == MATERIAL_ROOF);
        let indirect = blend_probes(surface);
        let bounce = frame.bounce * (indirect.bounce + indirect.underfoot * GROUND_BOUNCE * (1.0 - surface.normal.y));
        // The sky lights surfaces that face up a little more.
        let sky = frame.skylight * (1.0 - frame.occlusion * indirect.hidden)
            * (1.0 + 0.4 * (surface.relief.y - surface.normal.y));
        let lamplight = banded(compressed(direct.lamps), surface);
        // Bounced light comes from the sky, the sun and lamps alike, so a mood zone changes only a part of it.
        result = sky * mood.sky + direct.sun * mood.sun + lamplight + bounce * mix(vec3f(1.0), mood.sun, 0.7);
        from_lamps = luma(lamplight) / max(luma(result), 1e-6);
        if HAS_FINISHES {
            result += glint_as_light(direct.sun_glint * mood.sun + compressed(direct.lamp_glint), pixel, material);
        }
        result *= exp(-DARKNESS * direct.darkness);
        switch frame.debug_view {
            case DEBUG_SHADOW: {
                result = vec3f(select(1.0, min(luma(direct.sun + direct.lamps) / direct.unshadowed, 1.0), direct.unshadowed > 0.0));
            }
            case DEBUG_OCCLUSION: {
                result = vec3f(1.0 - frame.occlusion * indirect.hidden);
            }
            case DEBUG_BOUNCE: { result = bounce; }
            default: {}
        }
    }
    textureStore(light_out, id, vec4f(result, from_lamps));
}
