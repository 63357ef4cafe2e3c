// Particles, each worked out from the time and its seed, with nothing kept between frames.

// `Emitter` in src/world/emitter.rs.
struct Emitter {
    palette: array<vec4f, 8>,
    drift_x: vec4f,
    drift_y: vec4f,
    gale_drift: vec4f,
    anchor: vec3f,
    lean: f32,
    corner: vec2f,
    extent: vec2f,
    first_square: vec2i,
    squares: vec2i,
    life: vec2f,
    fall: vec2f,
    size: vec2f,
    stretch: vec2f,
    tilt: vec2f,
    spin: vec2f,
    opacity: vec2f,
    fade: vec2f,
    fade_share: vec2f,
    pulse: vec2f,
    pulse_rate: vec2f,
    velocity_x: vec2f,
    velocity_y: vec2f,
    thrown: vec2f,
    wind: vec2f,
    orbit: vec2f,
    orbit_rate: vec2f,
    mist_line: vec2f,
    cone: f32,
    gravity: f32,
    drag: f32,
    curl: f32,
    growth: f32,
    tumble: f32,
    decay: f32,
    frame_rate: f32,
    period: f32,
    splash_chance: f32,
    seed: u32,
    slots: u32,
    burst: u32,
    parent: u32,
    sprite: u32,
    first_frame: u32,
    frames: u32,
    card: u32,
    additive: u32,
    either_way: u32,
    shines: u32,
    in_light: u32,
}

struct Particle {
    // Where it is in the flat view.
    place: vec2f,
    age: f32,
    life: f32,
    phase: f32,
    // For rolling how it looks.
    state: u32,
}

// `Card` in src/world/emitter.rs.
const ON_SHEET = 0u;
const ON_ZONE_CARD = 2u;
const ON_FACADE = 3u;

// Slots start this share of a period after each other, which spreads any number of them evenly.
const GOLDEN = 0.618034;
// In output px. A thinner sprite would flicker, so it is widened and dimmed instead.
const THINNEST = 1.5;
// Mist thins over this many px north of its line, to this share.
const MIST_THINNING = vec2f(200.0, 0.3);

override IN_3D: bool;
// Whether particles follow the light and the surfaces behind them.
override IS_LIT: bool;

@group(0) @binding(1) var<storage> emitters: array<Emitter>;
@group(0) @binding(2) var slots: Records;
// How many emitters there are. Then, in drawing order, each one's number and where its sprites end.
@group(0) @binding(3) var<storage> runs: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> sprites: array<Sprite>;
@group(0) @binding(5) var positions: Floats;
@group(0) @binding(6) var light: Halves;
// Its alpha is negative under a roof or a deck.
@group(0) @binding(7) var plus: Halves;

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

// How far a velocity of `size * sin(rate * t + phase)` carries in `age` seconds from `born`.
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

// How far a wind of strength 1 carries, with its gusts and its veering.
fn blown(born: f32, age: f32) -> vec2f {
    let size = frame.wind_sizes;
    let rate = frame.wind_rates;
    let phase = frame.wind_phases;
    let along = age + carried(size.x, rate.x, phase.x, born, age) + carried(size.y, rate.y, phase.y, born, age);
    return turned(frame.wind_heading, vec2f(along, carried(size.z, rate.z, phase.z, born, age)));
}

// With `to_its_end`, the particle is placed where it dies, whatever its age.
fn particle_of(index: u32, number: u32, to_its_end: bool) -> Particle {
    let e = &emitters[index];
    let slot = number % e.slots;
    let spawns = frame.seconds / e.period + fract(f32(slot / e.burst + e.seed % 1024u) * GOLDEN) + 1.0;
    let age = fract(spawns) * e.period;
    var start_state = hash(hash(e.seed) + slot / e.burst) + u32(spawns);
    var state = hash(start_state) + slot;
    let phase = random(&state) * TAU;

    var velocity = vec2f(within(e.velocity_x, &state), within(e.velocity_y, &state));
    velocity.x *= select(1.0, -1.0, e.either_way != 0u && random(&state) < 0.5);
    velocity += within(e.thrown, &state) * heading((random(&state) * 2.0 - 1.0) * e.cone - TAU / 4.0);
    var life = within(e.life, &state);
    if e.fall.y > 0.0 {
        life = min(life, within(e.fall, &state) / max(velocity.y, 1e-3));
    }
    let born = frame.seconds - age;
    let time = select(age, life, to_its_end);

    var moved = velocity * time + vec2f(0.0, e.gravity * time * time / 2.0);
    if e.drag > 1e-3 || e.curl != 0.0 {
        let decay = exp(-e.drag * time);
        let rate = vec2f(-e.drag, e.curl);
        let swept = turned(decay * heading(e.curl * time) - vec2f(1.0, 0.0), vec2f(rate.x, -rate.y)) / dot(rate, rate);
        let sunk = select(time * time / 2.0, (time - (1.0 - decay) / e.drag) / e.drag, e.drag > 1e-3);
        moved = turned(velocity, swept) + vec2f(0.0, e.gravity * sunk);
    }
    moved.x += drifted(e.drift_x, phase, born, time) + drifted(e.gale_drift, phase, born, time);
    moved.y += drifted(e.drift_y, 1.3 * phase + TAU / 4.0, born, time);
    moved += within(e.orbit, &state) * heading(within(e.orbit_rate, &state) * time + phase);
    if any(e.wind != vec2f(0.0)) {
        moved += within(e.wind, &state) * blown(born, time);
    }

    var corner = e.corner;
    if e.squares.x > 0 {
        // This square draws the particle that has drifted into it, which was born some squares upwind.
        let place = i32(number / e.slots);
        let square = vec2i(place % e.squares.x, place / e.squares.x);
        let crossed = round(moved / e.extent);
        let born_in = bitcast<vec2u>(e.first_square + square - vec2i(crossed));
        let own = hash(born_in.x + hash(born_in.y));
        start_state ^= own;
        state ^= own;
        corner += (vec2f(square) - crossed) * e.extent;
    }
    let start = corner + e.extent * vec2f(random(&start_state), random(&start_state));
    return Particle(start + moved, age, life, phase, state);
}

fn opacity_of(index: u32, particle: Particle) -> f32 {
    let e = &emitters[index];
    let left = particle.life - particle.age;
    let fades = saturate(vec2f(particle.age, left) / max(e.fade + e.fade_share * particle.life, vec2f(1e-4)));
    let pulses = max(1.0 - e.pulse + e.pulse * sin(e.pulse_rate * frame.seconds + particle.phase * vec2f(1.0, 2.0)), vec2f(0.0));
    let thinning = clamp(1.0 - e.mist_line.y * (e.mist_line.x - particle.place.y) / MIST_THINNING.x, MIST_THINNING.y, 1.0);
    return fades.x * fades.y * pulses.x * pulses.y * pow(max(left / particle.life, 1e-6), e.decay) * thinning;
}

// A point of the flat view on an emitter's card, with a step that is square to the view.
fn on_card(index: u32, point: vec2f, step: vec2f) -> vec4f {
    let e = &emitters[index];
    if !IN_3D || e.card == ON_SHEET {
        return flat_to_clip(point + step);
    }
    var anchor = vec3f(point.x, e.anchor.y, point.y);
    var on_screen = step;
    if e.card == ON_ZONE_CARD {
        anchor = e.anchor;
        on_screen += point - anchor.xz;
    } else if e.card == ON_FACADE {
        let lean = e.lean * frame.angles.y;
        anchor = vec3f(point.x, e.anchor.y, e.anchor.z) + vec3f(0.0, cos(lean), -sin(lean)) * (e.anchor.z - point.y);
        // Far enough toward the eye that the whole sprite clears the wall.
        anchor += frame.toward_eye * (1.0 + length(step));
    }
    var clip = scene_to_clip(anchor);
    clip += vec4f(on_screen * frame.scale * frame.pixel_size * vec2f(1.0, -1.0), 0.0, 0.0);
    return clip;
}

fn sprite_of(index: u32, number: u32) -> Sprite {
    let e = &emitters[index];
    let is_splash = e.parent != 0u;
    let source = select(index, e.parent - 1u, is_splash);
    var particle = particle_of(source, number, is_splash);
    var state = particle.state;
    var opacity = within(e.opacity, &state);
    if is_splash {
        particle.age -= particle.life;
        particle.life = within(e.life, &state);
        opacity *= f32(random(&state) < emitters[source].splash_chance);
    }
    opacity *= opacity_of(index, particle);

    let pick = random(&state);
    var swatch = 0u;
    while swatch < 7u && pick > e.palette[swatch].a {
        swatch++;
    }
    var color = e.palette[swatch].rgb;
    if frame.look == LOOK_LIT && e.shines == 0u {
        color *= min(frame.ambient * 1.3 * pow(frame.exposure, 0.45), vec3f(1.0));
    }

    if IS_LIT {
        let middle = on_card(source, particle.place, vec2f(0.0));
        let pixel = clamp(vec2i((vec2f(middle.x, -middle.y) / middle.w + 1.0) / frame.pixel_size), vec2i(0), vec2i(textureDimensions(positions)) - 1);
        let facing = u32(floats_in(positions, pixel).w);
        let falling = halves_in(light, sample_of_pixel(pixel));
        if emitters[source].fall.y > 0.0 {
            // It stops short of what is sheltered, splashes on what lies, and glints by a lamp.
            let lands = facing != 0u && facing >> 21u == LIES;
            opacity *= f32(halves_in(plus, sample_of_pixel(pixel)).a >= 0.0 && (lands || !is_splash));
            color += e.palette[swatch].rgb * to_gamma(falling.rgb * falling.a) * 0.6 * f32(e.shines == 0u);
        }
        if e.in_light != 0u {
            let direct = max(falling.rgb - frame.skylight, vec3f(0.0)) + max(halves_in(plus, sample_of_pixel(pixel)).rgb, vec3f(0.0)) * 4.0 * f32(frame.only_through_glass);
            opacity *= smoothstep(0.02, 0.25, luma(direct));
        }
    }
    var wanted = max(within(e.size, &state) + e.growth * particle.age, 0.0) * e.stretch;
    wanted.x *= select(1.0, abs(cos(e.tumble * frame.seconds + particle.phase)), e.tumble > 0.0);
    let drawn = max(wanted, vec2f(THINNEST / frame.scale));
    let alpha = min(opacity, 1.0) * wanted.x * wanted.y / (drawn.x * drawn.y);
    let way = select(1.0, -1.0, particle.phase % 2.0 < 1.0);
    let angle = way * (within(e.tilt, &state) + mix(e.spin.x, e.spin.y, particle.phase / TAU) * particle.age);
    let across = heading(angle) * drawn.x / 2.0 * f32(alpha > 0.0);
    let down = heading(angle).yx * vec2f(-1.0, 1.0) * drawn.y / 2.0 * f32(alpha > 0.0);

    var picture = vec4u(0u, 0u, 0u, e.sprite);
    if e.frames > 0u {
        let looped = e.frame_rate * particle.age + particle.phase * f32(e.frames);
        let shown = u32(max(select(particle.age / particle.life * f32(e.frames), looped, e.frame_rate > 0.0), 0.0));
        picture = slot_at(slots, e.first_frame + shown % e.frames);
    }
    let corners = array(on_card(source, particle.place, across + down), on_card(source, particle.place, across - down), on_card(source, particle.place, -across - down));
    let edges = mat2x2f(corners[1].xy - corners[2].xy, corners[0].xy - corners[1].xy) * 0.5;
    return Sprite((corners[0] + corners[2]) / 2.0, edges, vec4f(color, f32(e.additive == 0u)) * alpha, picture, particle.phase);
}

@compute @workgroup_size(64)
fn move_particles(@builtin(global_invocation_id) id: vec3u) {
    var low = 0u;
    var high = runs[0].x;
    if id.x >= runs[high].y {
        return;
    }
    while high - low > 1u {
        let middle = (low + high) / 2u;
        let is_later = id.x >= runs[middle].y;
        low = select(low, middle, is_later);
        high = select(middle, high, is_later);
    }
    sprites[id.x] = sprite_of(runs[high].x, id.x - runs[low].y);
}
