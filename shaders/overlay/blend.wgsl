// Blends the sprites of a crowd tile by tile, from the front to the back.

#import overlay/sprite
#import tiled/sprites

// Past this alpha, nothing behind can change a byte of the picture.
const OPAQUE = 0.999;

@bind var layer_out: texture_storage_2d<rgba16float, write>;

// The index of the sprite that is at a place from the front.
fn from_front(item: u32) -> u32 {
    return tiling.first + tiling.count - 1u - item;
}

@compute @workgroup_size(TILE_THREADS)
fn bin(@builtin(global_invocation_id) id: vec3u) {
    if id.x < tiling.count {
        let sprite = sprites[from_front(id.x)];
        add_sprite(id.x, sprite.corner - view.corner, sprite.across, sprite.down);
    }
}

@compute @workgroup_size(TILE_THREADS)
fn draw(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    let id = pixel_in_tile(tile.xy, thread);
    let pixel = vec2f(id) + 0.5;
    var color = vec4f(0.0);
    for (var start = 0u; start < mask_words(); start += BLOCK_WORDS) {
        var cursor = load_block(tile.xy, thread, start);
        while color.a < OPAQUE && next_item(&cursor) {
            let inverse = placed[cursor.item];
            if covers(inverse, pixel) {
                let sprite = sprites[from_front(cursor.item)];
                let source = source_of(sprite);
                let place = mix(source.xy, source.zw, place_on(inverse, pixel));
                color += (1.0 - color.a) * color_at(place, source, tint_of(sprite), sprite.flags);
            }
        }
    }
    if all(id < tiling.size) {
        textureStore(layer_out, id, min(color, vec4f(1.0)));
    }
}
