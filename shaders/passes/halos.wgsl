// The glow of the air round each lamp: a soft disc that is added over the shaded scene.

#import common/frame
#import common/gbuffer
#import lighting/lamps
#import tiled/over_scene
#import tiled/sprites

// A halo's radius as a fraction of its lamp's, and the least and the most that it can be, in pixels.
const RADIUS = vec3f(0.33, 14.0, 44.0);
// A surface that is this many pixels nearer than a lamp hides its halo.
const HIDDEN_BEHIND = 22.0;

struct Fragment {
    @builtin(position) clip: vec4f,
    // The offset from the halo's centre, in radii.
    @location(0) away: vec2f,
    @location(1) @interpolate(flat) color: vec3f,
    @location(2) @interpolate(flat) centre: vec3f,
}

// The point of a lamp's halo that is `place` radii from its centre. A lamp with no halo has only the centre.
fn halo_at(lamp_index: u32, place: vec2f) -> Fragment {
    let lamp = lamp_at(lamp_index);
    let centre = lamp.ground + UP * lamp.height;
    let light = lamp.light * frame.exposure;
    let color = frame.halo * to_gamma(light / (1.0 + max(light.r, max(light.g, light.b)))) * saturate(3.0 * luma(light));
    let has_halo = lamp.shape == LIGHT_POINT && (lamp.flags & LAMP_NO_HALO) == 0u && luma(color) > 0.004;
    let away = place * f32(has_halo);
    var clip = flat_to_clip(lamp.ground.xz - vec2f(0.0, lamp.height));
    if frame.eye_distance > 0.0 {
        // A lamp is most often on a card, which leans back from the camera.
        let lean = frame.angles.y * CARD_LEAN;
        let front = vec3f(sin(frame.angles.x), 0.0, cos(frame.angles.x));
        clip = scene_to_clip(lamp.ground + (UP * cos(lean) - front * sin(lean)) * lamp.height);
    }
    let radius = clamp(lamp.radius * RADIUS.x, RADIUS.y, RADIUS.z) * frame.scale;
    return Fragment(clip + vec4f(away * radius * frame.pixel_size, 0.0, 0.0), away, color, centre);
}

fn color_of(in: Fragment, pixel: vec2i) -> vec4f {
    let position = floats_in(positions, pixel);
    // A card is as near as its foot, whichever way it has turned.
    let beside = select(0.0, pivot_offset_of(detail_at(pixel)), stance_of(position) == IS_BILLBOARD);
    let front = vec2f(sin(frame.angles.x), cos(frame.angles.x));
    let nearer = dot(position.xz - vec2f(beside, 0.0) - in.centre.xz, front);
    let is_above = has_surface(position) && position.y > in.centre.y - HIDDEN_BEHIND;
    let shown = 1.0 - smoothstep(HIDDEN_BEHIND / 2.0, HIDDEN_BEHIND, nearer) * f32(is_above);
    let squared = min(dot(in.away, in.away), 1.0);
    return vec4f(in.color * shown * 0.55 * (1.0 - squared) * (1.0 - squared) / (1.0 + 9.0 * squared), 0.0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) lamp_index: u32) -> Fragment {
    return halo_at(lamp_index, strip_corner(index) * 2.0 - 1.0);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return color_of(in, vec2i(in.clip.xy));
}

@compute @workgroup_size(TILE_THREADS)
fn bin(@builtin(global_invocation_id) id: vec3u) {
    if id.x < tiling.count {
        let middle = halo_at(tiling.first + id.x, vec2f(0.0)).clip;
        let half = (halo_at(tiling.first + id.x, vec2f(1.0)).clip - middle).xy;
        add_clip_sprite(id.x, middle, vec2f(half.x, 0.0), vec2f(0.0, half.y));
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
                color += color_of(halo_at(tiling.first + cursor.item, place_on(inverse, pixel) * 2.0 - 1.0), vec2i(id));
            }
        }
    }
    store_over_scene(id, color);
}
