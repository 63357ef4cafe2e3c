// Draws the sprites that `particles_simulate.wgsl` has placed, with the hardware's rasteriser or in tiles.

#import common/atlas
#import common/math
#import tiled/over_scene
#import tiled/sprites
#import generated/ParticleSprite
#import generated/constants

struct Fragment {
    @builtin(position) clip: vec4f,
    // The position from -1 to 1, across the sprite and down it.
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    // The atlas slot's corner, size and page, and the soft shape to draw if the slot is blank.
    @location(2) @interpolate(flat) picture: vec4u,
    @location(3) @interpolate(flat) phase: f32,
}

@bind var<storage> sprites: array<ParticleSprite>;

// A sprite is tiny if it reaches less than this far from its middle in clip space, where the picture is 2 wide.
const TINY = 0.006;

fn fragment_at(sprite: ParticleSprite, place: vec2f) -> Fragment {
    let clip = sprite.middle + vec4f(mat2x2f(sprite.across, sprite.down) * place, 0.0, 0.0);
    let picture = vec4u(sprite.slot.corner, sprite.slot.size, sprite.slot.page, sprite.shape);
    return Fragment(clip, place, sprite.color, picture, sprite.phase);
}

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) first: u32) -> Fragment {
    let sprite = sprites[first + (vertex_index >> 2u)];
    // A tiny sprite's cost is in its triangles. One triangle of twice the size covers it, and the other gets no
    // area.
    let is_tiny = all(abs(sprite.across) + abs(sprite.down) < vec2f(TINY * sprite.middle.w));
    let unit = strip_corner(select(vertex_index & 3u, min(vertex_index & 3u, 2u), is_tiny))
        * select(2.0, 4.0, is_tiny) - 1.0;
    return fragment_at(sprite, unit);
}

fn soft_shape(shape: u32, place: vec2f, phase: f32) -> f32 {
    let away = length(place);
    let inside = max(1.0 - away, 1e-6);
    switch shape {
        case PARTICLE_ORB: { return min(1.6 * pow(inside, 1.5), 1.0); }
        case PARTICLE_STREAK: { return 0.55 + 0.45 * place.y; }
        case PARTICLE_PUFF: {
            // Four soft lobes round a middle, placed by the particle's phase.
            var clear = 1.0 - 0.6 * smoothstep(0.0, 0.8, 0.8 - away);
            for (var lobe = 0.0; lobe < 4.0; lobe += 1.0) {
                let centre = 0.42 * heading(phase + lobe * 1.57 + 0.5 * sin(phase * 3.0 + lobe * 2.0));
                clear *= 1.0 - 0.6 * smoothstep(0.0, 0.45, 0.58 - distance(place, centre));
            }
            return 1.0 - clear;
        }
        case PARTICLE_MIST: {
            let lumps = 1.0 + 0.12 * sin(4.0 * place.x + phase) * sin(4.0 * place.y + 2.0 * phase);
            return 0.4 * smoothstep(0.0, 1.0, (0.9 - away * lumps) * 1.1);
        }
        case PARTICLE_LANTERN: {
            return 0.47 * exp(-1.2 * away * away) * (1.0 - 0.3 * exp(-8.0 * away * away)) * pow(min(inside / 0.4, 1.0), 0.4) * f32(away < 1.0);
        }
        case PARTICLE_BEAM: {
            let across = place.x / (0.7 + 0.3 * place.y);
            return 0.55 * smoothstep(0.0, 0.9, 1.0 - abs(across)) * smoothstep(0.0, 0.6, 1.0 - abs(place.y));
        }
        default: { return pow(inside, 1.5); }
    }
}

// `quarter` is how far `in.place` moves in a quarter of a pixel.
fn color_of(in: Fragment, quarter: vec2f) -> vec4f {
    let slot = AtlasSlot(in.picture.x, in.picture.y, in.picture.z, 0u);
    let shape = in.picture.w;
    if is_blank(slot) {
        return in.color * soft_shape(shape, in.place, in.phase);
    }
    // Sprites are often drawn smaller than their art, so each pixel takes four samples.
    let area = slot_rect(slot);
    var texel = vec4f(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        let place = (in.place + (strip_corner(tap) * 2.0 - 1.0) * quarter) * 0.5 + 0.5;
        texel += art_in(pages, area.xy + clamp(vec2i(place * vec2f(area.zw)), vec2i(0), area.zw - 1), slot.page) / 4.0;
    }
    return in.color * texel;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let quarter = fwidth(in.place) / 4.0;
    if max(in.place.x, in.place.y) >= 1.0 {
        discard;
    }
    return color_of(in, quarter);
}

@compute @workgroup_size(TILE_THREADS)
fn bin(@builtin(global_invocation_id) id: vec3u) {
    if id.x < tiling.count {
        let sprite = sprites[tiling.first + id.x];
        add_clip_sprite(id.x, sprite.middle, sprite.across, sprite.down);
    }
}

@compute @workgroup_size(TILE_THREADS)
fn draw(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    let id = pixel_in_tile(tile.xy, thread);
    let pixel = vec2f(id) + 0.5;
    var color = vec4f(0.0);
    for (var start = 0u; start < mask_words(); start += BLOCK_WORDS) {
        var cursor = load_block(tile.xy, thread, start);
        while next_item(&cursor) {
            let inverse = placed[cursor.item];
            if covers(inverse, pixel) {
                let in = fragment_at(sprites[tiling.first + cursor.item], place_on(inverse, pixel) * 2.0 - 1.0);
                let steps = abs(vec4f(inverse.across, inverse.down));
                let own = color_of(in, (steps.xz + steps.yw) / 2.0);
                color = own + (1.0 - own.a) * color;
            }
        }
    }
    store_over_scene(id, color);
}
