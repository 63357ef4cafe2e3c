// What water and puddles reflect: the sky, the things on the bank, and lamps.

#import common/gbuffer
#import lighting/bins
#import lighting/lamps
#import weather/fields

// The pixels above a water pixel that are searched for something standing. The first two are `x` pixels of art apart,
// so that a short post is not stepped over, and each later gap is `y` wider.
const MIRROR_TAPS = 17;
const MIRROR_STRIDE = vec2f(2.0, 1.0);
// The row of a foot is rounded to this many steps in a pixel.
const FOOT_STEPS = 64.0;
// Raindrops make one ring in each square of `x` pixels, `y` times a second.
const RINGS = vec2f(14.0, 1.3);

// Whether rain or snow falls or lies.
override IS_WEATHERED: bool;

@bind var light: Halves;

struct Ripple {
    // How many whole pixels a reflection slides sideways. `crest` is how much of a wave's crest is here, from 0 to
    // 1.
    slide: f32,
    crest: f32,
}

fn ripple_at(point: vec2f, openness: f32) -> Ripple {
    let world = floor(point + frame.origin);
    let rough = frame.weather.ripples * openness
        * (0.35 + frame.weather.wind * (0.4 + gust_at(point)) + 0.5 * frame.weather.rain);
    // Waves are long across the picture and short up it, as they look in perspective. The periods divide the clock's
    // period.
    let stretched = world / vec2f(170.0, 34.0) - frame.wind_heading * (frame.seconds / 32.0 % 1.0) * vec2f(1.0, 0.0);
    let wave = noise_at(stretched).b
        + noise_at(world / vec2f(130.0, 27.0) + vec2f(0.0, frame.seconds / 16.0 % 1.0)).b - 1.0;
    var crest = f32(wave > 1.0 - 0.3 * min(rough, 1.3)) * 0.6;
    if IS_WEATHERED {
        let square = floor(world / RINGS.x);
        let beat = frame.seconds * RINGS.y + 7.0 * white_noise(square);
        let drop = square + 17.0 * floor(beat % 64.0);
        let middle = (square + 0.3 + 0.4 * vec2f(white_noise(drop + 5.0), white_noise(drop + 11.0))) * RINGS.x;
        let is_on_ring = abs(length((world + 0.5 - middle) * vec2f(1.0, 1.5)) - 0.5 - 4.0 * fract(beat)) < 0.6;
        crest = max(
            crest,
            f32(is_on_ring && white_noise(drop) < frame.weather.rain) * (1.0 - fract(beat))
                * min(frame.weather.ripples, 1.0),
        );
    }
    return Ripple(round(2.2 * wave * rough), crest);
}

// The row of the picture where a point is.
fn row_of(point: vec3f) -> f32 {
    let clip = scene_to_clip(point);
    return (1.0 - clip.y / clip.w) / frame.pixel_size.y;
}

// The row of the picture where the foot of what shows at a pixel would be on water of this height. A card has one
// foot, whichever way it has turned.
fn foot_row(pixel: vec2i, position: vec4f, height: f32) -> f32 {
    let beside = select(0.0, pivot_offset_of(detail_at(pixel)), stance_of(position) == IS_BILLBOARD);
    // A foot is often exactly between two mirrored rows, where rounding errors would choose differently as the camera pans.
    return round(FOOT_STEPS * row_of(vec3f(position.x - beside, height, position.z))) / FOOT_STEPS;
}

// The reflected light of whatever stands on the bank, mirrored about its foot. Alpha is how much of it shows.
fn bank_in(pixel: vec2i, height: f32) -> vec4f {
    let last = vec2i(textureDimensions(positions)) - 1;
    let row = f32(pixel.y) + 0.5;
    var tried = 1e9;
    for (var tap = 0; tap < MIRROR_TAPS; tap++) {
        let above = 1.5 + f32(tap) * (MIRROR_STRIDE.x + MIRROR_STRIDE.y * f32(tap - 1) / 2.0);
        var source = clamp(pixel - vec2i(0, i32(above * frame.scale)), vec2i(0), last);
        var found = floats_in(positions, source);
        var foot = foot_row(source, found, height);
        if !has_surface(found) || found.y < height + 1.0 || abs(foot - tried) < 1.0 || foot > row {
            continue;
        }
        tried = foot;
        // Each guess at the foot gives the pixel that it would mirror here, and that pixel gives a better guess.
        var error = 1e9;
        for (var guess = 0; guess < 2 && error > frame.scale; guess++) {
            source.y = clamp(i32(floor(2.0 * foot - row)), 0, last.y);
            found = floats_in(positions, source);
            foot = foot_row(source, found, height);
            error = select(1e9, abs(2.0 * foot - row - f32(source.y)), has_surface(found) && found.y > height + 0.2);
        }
        if error <= frame.scale * select(2.5, 9.0, stance_of(found) == LIES) && source.y < pixel.y {
            let lit = to_linear(bytes_in(albedo, source).rgb) * halves_in(light, sample_of_pixel(source)).rgb;
            let near = 1.0 - smoothstep(0.55, 1.0, (row - f32(source.y)) / frame.scale / MIRROR_REACH);
            let inside = saturate((f32(source.y) + frame.piece_corner.y) / (12.0 * frame.scale));
            return vec4f(max(lit, to_linear(glow_of(detail_at(source))) / frame.exposure), near * inside);
        }
    }
    return vec4f(0.0);
}

// The bank that shows at a water pixel of the 3D view, because the water lies below the land behind it. It is
// premultiplied, and has no alpha where the pixel shows water.
fn bank_side(pixel: vec2i, point: vec3f) -> vec4f {
    const EARTH = vec3f(0.17, 0.1, 0.055);
    const TAPS = 4.0;
    let rows = row_of(point - UP * frame.weather.bank) - row_of(point);
    for (var tap = 1.0; tap <= TAPS; tap += 1.0) {
        let above = max(pixel - vec2i(0, i32(rows * tap / TAPS + 0.5)), vec2i(0));
        let land = floats_in(positions, above);
        let is_level = has_surface(land) && stance_of(land) == LIES && abs(land.y - point.y) < 0.5;
        if is_level && !is_water(material_of(detail_at(above))) {
            let color = mix(to_linear(bytes_in(albedo, above).rgb), EARTH, 0.75) * (1.05 - 0.55 * tap / TAPS);
            return vec4f(color * (0.8 + 0.4 * white_noise(floor((land.xz + frame.origin) / 2.0) + tap)), 1.0);
        }
    }
    return vec4f(0.0);
}

// The reflections of lamps, which in rippled water are streaks toward the eye.
fn streaks(point: vec3f, eye: vec3f, ripple: Ripple) -> vec3f {
    let toward = normalize(eye.xz + vec2f(0.0, 1e-4));
    let bin = list_at(frame.lamp_bins, point.xz);
    var sum = vec3f(0.0);
    for (var place = bin.x; place < bin.y; place++) {
        let lamp = lamp_at(list_word(place));
        let above = lamp.ground.y + lamp.height - point.y;
        let away = point.xz - lamp.ground.xz;
        let mirrored = above * min(length(eye.xz) / eye.y, 2.0);
        let off = vec2f(dot(away, vec2f(toward.y, -toward.x)) + 1.5 * ripple.slide, dot(away, toward) - mirrored)
            / vec2f(4.0, 8.0 + 0.6 * mirrored);
        let is_bulb = lamp.shape == LIGHT_POINT && (lamp.flags & (LAMP_NEGATIVE | LAMP_HAS_PATTERN)) == 0u;
        sum += lamp.light * f32(above > 0.0 && is_bulb) * exp(-dot(off, off))
            * saturate(3.0 - 3.0 * length(away) / lamp.radius);
    }
    return sum;
}

// The light that a level pixel reflects, and in alpha the fraction of its own colour that the reflection replaces.
fn mirror(pixel: vec2i, point: vec3f, falling: vec4f, openness: f32) -> vec4f {
    let eye = toward_eye(point);
    let ripple = ripple_at(point.xz, openness);
    let clouds = cloud_over(
        point.xz + vec2f(2.0 * ripple.slide, 0.0) - eye.xz / max(eye.y, 0.2) * frame.weather.altitude,
    ).x;
    let sky = mix(to_linear(frame.sky) / frame.exposure, frame.skylight + 0.5 * frame.sunlight, 0.15 + 0.45 * clouds);
    let bank = bank_in(pixel + vec2i(i32(ripple.slide * frame.scale), 0), point.y);
    let grazing = (1.0 - eye.y) * (1.0 - eye.y);
    let share = frame.weather.reflection * mix(0.3 + grazing, 1.15, bank.a);
    // Where little lamplight arrives, something stands between the lamp and the water.
    let lamplight = streaks(point, eye, ripple) * saturate(12.0 * luma(falling.rgb) * falling.a)
        * (1.3 + 2.0 * ripple.crest);
    let shine = lamplight + 0.4 * ripple.crest * falling.rgb;
    return vec4f(mix(sky, bank.rgb, bank.a) * share + shine * frame.weather.reflection, share);
}
