// Draws particles. Put after sprite.wgsl.

struct Fragment {
    @builtin(position) clip: vec4f,
    // From -1 to 1, across the sprite and down it.
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) picture: vec4u,
    @location(3) @interpolate(flat) phase: f32,
}

// `Sprite` in src/model/particle.rs.
const ORB = 1u;
const STREAK = 2u;
const PUFF = 3u;
const MIST = 4u;
const LANTERN = 5u;
const BEAM = 6u;

@group(0) @binding(0) var<storage> sprites: array<Sprite>;
@group(0) @binding(1) var pages: Pages;

// A sprite is tiny if it reaches less than this far from its middle in clip space, where the picture is 2 wide.
const TINY = 0.006;

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Fragment {
    let own = sprites[first + (vertex >> 2u)];
    // A tiny sprite's cost is in its triangles, so one that is twice as wide covers it, and the other has no area.
    let is_tiny = all(abs(own.edges[0]) + abs(own.edges[1]) < vec2f(TINY * own.middle.w));
    let unit = strip_corner(select(vertex & 3u, min(vertex & 3u, 2u), is_tiny)) * select(2.0, 4.0, is_tiny) - 1.0;
    return Fragment(own.middle + vec4f(own.edges * unit, 0.0, 0.0), unit, own.color, own.picture, own.phase);
}

fn soft_shape(shape: u32, place: vec2f, phase: f32) -> f32 {
    let away = length(place);
    let inside = max(1.0 - away, 1e-6);
    switch shape {
        case ORB: { return min(1.6 * pow(inside, 1.5), 1.0); }
        case STREAK: { return 0.55 + 0.45 * place.y; }
        case PUFF: {
            // Four soft lobes round a middle, placed by the particle's phase.
            var clear = 1.0 - 0.6 * smoothstep(0.0, 0.8, 0.8 - away);
            for (var lobe = 0.0; lobe < 4.0; lobe += 1.0) {
                let centre = 0.42 * heading(phase + lobe * 1.57 + 0.5 * sin(phase * 3.0 + lobe * 2.0));
                clear *= 1.0 - 0.6 * smoothstep(0.0, 0.45, 0.58 - distance(place, centre));
            }
            return 1.0 - clear;
        }
        case MIST: {
            let lumps = 1.0 + 0.12 * sin(4.0 * place.x + phase) * sin(4.0 * place.y + 2.0 * phase);
            return 0.4 * smoothstep(0.0, 1.0, (0.9 - away * lumps) * 1.1);
        }
        case LANTERN: { return 0.47 * exp(-1.2 * away * away) * (1.0 - 0.3 * exp(-8.0 * away * away)) * pow(min(inside / 0.4, 1.0), 0.4) * f32(away < 1.0); }
        case BEAM: {
            let across = place.x / (0.7 + 0.3 * place.y);
            return 0.55 * smoothstep(0.0, 0.9, 1.0 - abs(across)) * smoothstep(0.0, 0.6, 1.0 - abs(place.y));
        }
        default: { return pow(inside, 1.5); }
    }
}

@fragment
fn sprite(in: Fragment) -> @location(0) vec4f {
    let quarter = fwidth(in.place) / 4.0;
    if max(in.place.x, in.place.y) >= 1.0 {
        discard;
    }
    if in.picture.y == 0u {
        return in.color * soft_shape(in.picture.w, in.place, in.phase);
    }
    // Sprites are often drawn smaller than their art, so each px takes four samples.
    let slot = unpack_slot(in.picture);
    var texel = vec4f(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        let place = (in.place + (strip_corner(tap) * 2.0 - 1.0) * quarter) * 0.5 + 0.5;
        texel += art_in(pages, slot.xy + clamp(vec2i(place * vec2f(slot.zw)), vec2i(0), slot.zw - 1), in.picture.z) / 4.0;
    }
    return in.color * texel;
}
