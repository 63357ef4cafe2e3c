// Particles, each worked out from the time and its seed, with nothing kept between frames.

// `Emitter` in src/world/particles.rs.
struct Emitter {
    color: vec3f,
    sprite: u32,
    corner: vec2f,
    extent: vec2f,
    first_square: vec2i,
    squares: vec2i,
    life: vec2f,
    size: vec2f,
    velocity_x: vec2f,
    velocity_y: vec2f,
    opacity: vec2f,
    fade: vec2f,
    seed: u32,
    slots: u32,
    additive: u32,
    elevation: f32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // From -1 to 1, across the sprite and along it.
    @location(0) place: vec2f,
    // Premultiplied. What adds to the picture has no alpha.
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) sprite: u32,
}

// `ParticleSprite` in src/model/particle.rs.
const SPRITE_STREAK = 1u;
// In world px.
const STREAK_WIDTH = 0.8;
// In output px. A thinner sprite would flicker, so it is widened and dimmed instead.
const THINNEST = 1.5;

@group(0) @binding(1) var<storage> emitters: array<Emitter>;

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

@vertex
fn place(@builtin(vertex_index) index: u32, @builtin(instance_index) emitter_index: u32) -> Fragment {
    let emitter = emitters[emitter_index];
    let particle = index / 6u;
    let unit = strip_corner(index % 6u - 2u * (index % 6u / 3u)) * 2.0 - 1.0;

    var state = hash(emitter.seed) + particle % emitter.slots;
    let period = max(emitter.life.x, emitter.life.y);
    let spawns = frame.seconds / period + random(&state);
    let age = fract(spawns) * period;
    state += u32(spawns);
    let life = within(emitter.life, &state);
    let size = within(emitter.size, &state);
    let velocity = vec2f(within(emitter.velocity_x, &state), within(emitter.velocity_y, &state));
    let fades = saturate(vec2f(age, life - age) / max(emitter.fade, vec2f(1e-4)));
    let opacity = within(emitter.opacity, &state) * fades.x * fades.y;

    var drift = velocity * age;
    var corner = emitter.corner;
    if emitter.squares.x > 0 {
        // This square draws the particle that has drifted into it, which was born some squares upwind.
        let number = i32(particle / emitter.slots);
        let square = vec2i(number % emitter.squares.x, number / emitter.squares.x);
        let crossed = round(drift / emitter.extent);
        let born_in = bitcast<vec2u>(emitter.first_square + square - vec2i(crossed));
        state ^= hash(born_in.x + hash(born_in.y));
        corner += vec2f(square) * emitter.extent;
        drift -= crossed * emitter.extent;
    }
    let start = corner + emitter.extent * vec2f(random(&state), random(&state));

    let is_streak = emitter.sprite == SPRITE_STREAK;
    let wanted = vec2f(select(size, STREAK_WIDTH, is_streak), size);
    let drawn = max(wanted, vec2f(THINNEST / frame.scale));
    let along = select(vec2f(0.0, 1.0), normalize(velocity), is_streak && any(velocity != vec2f(0.0)));
    let spread = (vec2f(along.y, -along.x) * unit.x * drawn.x + along * unit.y * drawn.y) * 0.5 * f32(opacity > 0.0);
    let color = select(emitter.color, to_linear(emitter.color), frame.look == LOOK_LIT);
    var alpha = opacity * wanted.x * wanted.y / (drawn.x * drawn.y);
    if frame.look == LOOK_LIT && emitter.additive != 0u {
        // Opacities are authored on gamma-encoded colour, where a faint glow adds far less light.
        alpha *= opacity;
    }
    var clip = flat_to_clip(start + drift + spread);
    if emitter.squares.x == 0 {
        // A zone's particle starts on the ground, and moves on a card that is square to the view.
        clip = scene_to_clip(vec3f(start.x, emitter.elevation, start.y));
        clip += vec4f((drift + spread) * frame.scale * frame.pixel_size * vec2f(1.0, -1.0), 0.0, 0.0);
    }
    return Fragment(clip, unit, vec4f(color, f32(emitter.additive == 0u)) * alpha, emitter.sprite);
}

@fragment
fn sprite(in: Fragment) -> @location(0) vec4f {
    let disc = pow(max(1.0 - length(in.place), 1e-6), 1.5);
    let streak = 0.55 + 0.45 * in.place.y;
    return in.color * select(disc, streak, in.sprite == SPRITE_STREAK);
}
