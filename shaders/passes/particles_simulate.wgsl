// Computes each particle from the time and its seed. Nothing is kept between frames.

#import common/atlas
#import common/frame
#import common/gbuffer
#import generated/Emitter
#import generated/EmitterRun
#import generated/ParticleSprite

struct Particle {
    // The particle's position in the flat view.
    place: vec2f,
    age: f32,
    life: f32,
    phase: f32,
    // The random state from which the particle's looks are drawn.
    state: u32,
}

// Each slot starts this fraction of a period after the one before, which spreads any number of slots evenly.
const GOLDEN = 0.618034;
// The least width of a sprite, in output pixels. A thinner sprite would flicker, so it is widened and dimmed
// instead.
const THINNEST = 1.5;
// Mist thins over `x` pixels north of its line, down to the fraction `y`.
const MIST_THINNING = vec2f(200.0, 0.3);

override IN_3D: bool;
// Whether particles follow the light and the surfaces behind them.
override IS_LIT: bool;

@bind var<storage> emitters: array<Emitter>;
@bind var<storage> runs: array<EmitterRun>;
@bind var<storage, read_write> sprites: array<ParticleSprite>;
@bind var light: Halves;
// The surface effects' added light. Its alpha is negative under a roof or a deck.
@bind var added: Halves;

// The PCG hash.
fn hash(input: u32) -> u32 {
    let state = input * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// The next number of a sequence, from 0 up to 1.
fn random(state: ptr<function, u32>) -> f32 {
    *state = hash(*state);
    return f32(*state >> 8u) / 16777216.0;
}

fn within(range: vec2f, state: ptr<function, u32>) -> f32 {
    return mix(range.x, range.y, random(state));
}

// The product of two complex numbers: one turned and scaled by the other.
fn turned(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// The distance that a velocity of `size * sin(rate * t + phase)` covers in `age` seconds from `born`.
fn carried(size: f32, rate: f32, phase: f32, born: f32, age: f32) -> f32 {
    if size == 0.0 {
        return 0.0;
    }
    let safe = max(rate, 1e-3);
    return size / safe * (cos(safe * born + phase) - cos(safe * (born + age) + phase));
}

fn drifted(waves: vec4f, phase: f32, born: f32, age: f32) -> f32 {
    return carried(waves.x, waves.y, phase, born, age) + carried(waves.z, waves.w, 2.0 * phase, born, age);
}

// The distance that a wind of strength 1 carries a particle, with its gusts and its veering.
fn blown(born: f32, age: f32) -> vec2f {
    let size = frame.wind_sizes;
    let rate = frame.wind_rates;
    let phase = frame.wind_phases;
    let along = age + carried(size.x, rate.x, phase.x, born, age) + carried(size.y, rate.y, phase.y, born, age);
    return turned(frame.wind_heading, vec2f(along, carried(size.z, rate.z, phase.z, born, age)));
}

// Computes one particle of an emitter. With `to_its_end`, the particle is placed where it dies, whatever its age.
fn particle_of(index: u32, number: u32, to_its_end: bool) -> Particle {
    let emitter = &emitters[index];
    let slot = number % emitter.slots;
    let cycles = frame.seconds / emitter.period + fract(f32(slot / emitter.burst + emitter.seed % 1024u) * GOLDEN);
    let spawns = select(cycles, emitter.age / emitter.period, emitter.age >= 0.0) + 1.0;
    let age = fract(spawns) * emitter.period;
    var start_state = hash(hash(emitter.seed) + slot / emitter.burst) + u32(spawns);
    var state = hash(start_state) + slot;
    let phase = random(&state) * TAU;

    var velocity = vec2f(within(emitter.velocity_x, &state), within(emitter.velocity_y, &state));
    velocity.x *= select(1.0, -1.0, emitter.either_way != 0u && random(&state) < 0.5);
    velocity += within(emitter.thrown, &state) * heading((random(&state) * 2.0 - 1.0) * emitter.cone - TAU / 4.0);
    var life = within(emitter.life, &state);
    if emitter.fall.y > 0.0 {
        life = min(life, within(emitter.fall, &state) / max(velocity.y, 1e-3));
    }
    let born = frame.seconds - age;
    let time = select(age, life, to_its_end);

    var moved = velocity * time + vec2f(0.0, emitter.gravity * time * time / 2.0);
    if emitter.drag > 1e-3 || emitter.curl != 0.0 {
        let decay = exp(-emitter.drag * time);
        let rate = vec2f(-emitter.drag, emitter.curl);
        let swept = turned(
            decay * heading(emitter.curl * time) - vec2f(1.0, 0.0),
            vec2f(rate.x, -rate.y),
        ) / dot(rate, rate);
        let sunk = select(time * time / 2.0, (time - (1.0 - decay) / emitter.drag) / emitter.drag, emitter.drag > 1e-3);
        moved = turned(velocity, swept) + vec2f(0.0, emitter.gravity * sunk);
    }
    moved.x += drifted(emitter.drift_x, phase, born, time) + drifted(emitter.gale_drift, phase, born, time);
    moved.y += drifted(emitter.drift_y, 1.3 * phase + TAU / 4.0, born, time);
    moved += within(emitter.orbit, &state) * heading(within(emitter.orbit_rate, &state) * time + phase);
    if any(emitter.wind != vec2f(0.0)) {
        moved += within(emitter.wind, &state) * blown(born, time);
    }

    var corner = emitter.corner;
    if emitter.squares.x > 0 {
        // This square draws the particle that has drifted into it, which was born some squares upwind.
        let place = i32(number / emitter.slots);
        let square = vec2i(place % emitter.squares.x, place / emitter.squares.x);
        let crossed = round(moved / emitter.extent);
        let born_in = bitcast<vec2u>(emitter.first_square + square - vec2i(crossed));
        let own = hash(born_in.x + hash(born_in.y));
        start_state ^= own;
        state ^= own;
        corner += (vec2f(square) - crossed) * emitter.extent;
    }
    let start = corner + emitter.extent * vec2f(random(&start_state), random(&start_state));
    return Particle(start + moved, age, life, phase, state);
}

fn opacity_of(index: u32, particle: Particle) -> f32 {
    let emitter = &emitters[index];
    let left = particle.life - particle.age;
    let fades = saturate(
        vec2f(particle.age, left) / max(emitter.fade + emitter.fade_share * particle.life, vec2f(1e-4)),
    );
    let pulses = max(
        1.0 - emitter.pulse + emitter.pulse
            * sin(emitter.pulse_rate * frame.seconds + particle.phase * vec2f(1.0, 2.0)),
        vec2f(0.0),
    );
    let thinning = clamp(
        1.0 - emitter.has_mist_line * (emitter.mist_line - particle.place.y) / MIST_THINNING.x,
        MIST_THINNING.y,
        1.0,
    );
    return fades.x * fades.y * pulses.x * pulses.y * pow(max(left / particle.life, 1e-6), emitter.decay) * thinning;
}

// Projects a point of the flat view on the emitter's placement surface to clip space, offset by `step` in the
// screen's plane.
fn to_clip(index: u32, point: vec2f, step: vec2f) -> vec4f {
    let emitter = &emitters[index];
    if !IN_3D || emitter.placement == PLACEMENT_SHEET {
        return flat_to_clip(point + step);
    }
    var anchor = vec3f(point.x, emitter.anchor.y, point.y);
    var on_screen = step;
    if emitter.placement == PLACEMENT_ZONE {
        anchor = emitter.anchor;
        on_screen += point - anchor.xz;
    } else if emitter.placement == PLACEMENT_FACADE {
        let lean = emitter.lean * frame.angles.y;
        anchor = vec3f(point.x, emitter.anchor.y, emitter.anchor.z)
            + vec3f(0.0, cos(lean), -sin(lean)) * (emitter.anchor.z - point.y);
        // The anchor moves far enough toward the eye that the whole sprite clears the wall.
        anchor += frame.toward_eye * (1.0 + length(step));
    }
    var clip = scene_to_clip(anchor);
    clip += vec4f(on_screen * frame.scale * frame.pixel_size * vec2f(1.0, -1.0), 0.0, 0.0);
    return clip;
}

fn sprite_of(index: u32, number: u32) -> ParticleSprite {
    let emitter = &emitters[index];
    let is_splash = emitter.parent != NO_PARENT;
    let source = select(index, emitter.parent, is_splash);
    var particle = particle_of(source, number, is_splash);
    var state = particle.state;
    var opacity = within(emitter.opacity, &state);
    if is_splash {
        particle.age -= particle.life;
        particle.life = within(emitter.life, &state);
        opacity *= f32(random(&state) < emitters[source].splash_chance);
    }
    opacity *= opacity_of(index, particle);

    let pick = random(&state);
    var swatch = 0u;
    while swatch < PALETTE_LENGTH - 1u && pick > emitter.palette[swatch].a {
        swatch++;
    }
    var color = emitter.palette[swatch].rgb;
    if frame.look == LOOK_LIT && emitter.shines == 0u {
        color *= min(frame.ambient * 1.3 * pow(frame.exposure, 0.45), vec3f(1.0));
    }

    if IS_LIT {
        let middle = to_clip(source, particle.place, vec2f(0.0));
        let pixel = clamp(
            vec2i((vec2f(middle.x, -middle.y) / middle.w + 1.0) / frame.pixel_size),
            vec2i(0),
            vec2i(textureDimensions(positions)) - 1,
        );
        let position = floats_in(positions, pixel);
        let incident = halves_in(light, sample_of_pixel(pixel));
        if emitters[source].fall.y > 0.0 {
            // A falling particle vanishes over sheltered ground, splashes only on surfaces that lie, and glints near
            // a lamp.
            let lands = has_surface(position) && stance_of(position) == LIES;
            opacity *= f32(halves_in(added, sample_of_pixel(pixel)).a >= 0.0 && (lands || !is_splash));
            color += emitter.palette[swatch].rgb * to_gamma(incident.rgb * incident.a) * 0.6
                * f32(emitter.shines == 0u);
        }
        if emitter.in_light != 0u {
            let direct = max(incident.rgb - frame.skylight, vec3f(0.0))
                + max(halves_in(added, sample_of_pixel(pixel)).rgb, vec3f(0.0)) * 4.0 * f32(frame.only_through_glass);
            opacity *= smoothstep(0.02, 0.25, luma(direct));
        }
    }
    var wanted = max(within(emitter.size, &state) + emitter.growth * particle.age, 0.0) * emitter.stretch;
    wanted.x *= select(1.0, abs(cos(emitter.tumble * frame.seconds + particle.phase)), emitter.tumble > 0.0);
    let drawn = max(wanted, vec2f(THINNEST / frame.scale));
    let alpha = min(opacity, 1.0) * wanted.x * wanted.y / (drawn.x * drawn.y);
    let direction = select(1.0, -1.0, particle.phase % 2.0 < 1.0);
    let angle = direction * (
        within(emitter.tilt, &state) + mix(emitter.spin.x, emitter.spin.y, particle.phase / TAU) * particle.age
    );
    let across = heading(angle) * drawn.x / 2.0 * f32(alpha > 0.0);
    let down = heading(angle).yx * vec2f(-1.0, 1.0) * drawn.y / 2.0 * f32(alpha > 0.0);

    var slot = AtlasSlot();
    if emitter.frames > 0u {
        let looped = emitter.frame_rate * particle.age + particle.phase * f32(emitter.frames);
        let shown = u32(
            max(select(particle.age / particle.life * f32(emitter.frames), looped, emitter.frame_rate > 0.0), 0.0),
        );
        slot = slot_at(emitter.first_frame + shown % emitter.frames);
    }
    let corners = array(
        to_clip(source, particle.place, across + down),
        to_clip(source, particle.place, across - down),
        to_clip(source, particle.place, -across - down),
    );
    let edges = mat2x2f(corners[1].xy - corners[2].xy, corners[0].xy - corners[1].xy) * 0.5;
    let premultiplied = vec4f(color, f32(emitter.additive == 0u)) * alpha;
    return ParticleSprite(
        (corners[0] + corners[2]) / 2.0,
        edges[0],
        edges[1],
        premultiplied,
        slot,
        emitter.sprite,
        particle.phase,
        vec2u(),
    );
}

@compute @workgroup_size(PARTICLES_PER_WORKGROUP)
fn move_particles(@builtin(global_invocation_id) id: vec3u) {
    var low = 0u;
    var high = runs[0].emitter;
    if id.x >= runs[high].end {
        return;
    }
    while high - low > 1u {
        let middle = (low + high) / 2u;
        let is_later = id.x >= runs[middle].end;
        low = select(low, middle, is_later);
        high = select(middle, high, is_later);
    }
    sprites[id.x] = sprite_of(runs[high].emitter, id.x - runs[low].end);
}
