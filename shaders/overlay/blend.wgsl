// Blends the sprites of a crowd that touch one tile, front to back. They are those in both its column's mask and its row's.

#import overlay/sprite
#import generated/OverlayCrowd
#import generated/OverlayInverse

// The words of a mask that a tile holds at once.
const BLOCK_WORDS = 1024u;
// Past this alpha, nothing behind can change a byte of the picture.
const OPAQUE = 0.999;

@bind var<uniform> crowd: OverlayCrowd;
@bind var<storage> masks: array<u32>;
@bind var<storage> inverses: array<OverlayInverse>;
@bind var layer_out: texture_storage_2d<rgba16float, write>;

var<workgroup> block: array<u32, BLOCK_WORDS>;
// One bit for each word of the block that is not zero.
var<workgroup> occupied: array<atomic<u32>, BLOCK_WORDS / 32u>;

fn sprite_color(index: u32, pixel: vec2f) -> vec4f {
    let inverse = inverses[index];
    let to_shares = mat2x2f(inverse.across, inverse.down);
    // As in the rasteriser, a pixel exactly on an edge belongs to what is right of it or below it.
    let biased = (pixel - inverse.corner + TIE_BREAK) * to_shares;
    if any(biased < vec2f(0.0)) || any(biased >= vec2f(1.0)) {
        return vec4f(0.0);
    }
    let sprite = sprites[crowd.first + index];
    let source = source_of(sprite);
    return color_at(mix(source.xy, source.zw, (pixel - inverse.corner) * to_shares), source, tint_of(sprite), sprite.flags);
}

// Adds the sprites of the block, whose first word is `start`, behind a pixel's colour so far.
fn with_block(front: vec4f, start: u32, pixel: vec2f) -> vec4f {
    var color = front;
    for (var group = BLOCK_WORDS / 32u; group > 0u && color.a < OPAQUE; group--) {
        var words = atomicLoad(&occupied[group - 1u]);
        while words != 0u {
            let word = 32u * (group - 1u) + firstLeadingBit(words);
            words ^= 1u << (word % 32u);
            var bits = block[word];
            while bits != 0u {
                let bit = firstLeadingBit(bits);
                bits ^= 1u << bit;
                color += (1.0 - color.a) * sprite_color(32u * (start + word) + bit, pixel);
            }
        }
    }
    return color;
}

@compute @workgroup_size(OVERLAY_TILE_SIDE, OVERLAY_TILE_SIDE)
fn blend(
    @builtin(global_invocation_id) id: vec3u,
    @builtin(workgroup_id) tile: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let words = (crowd.count + 31u) / 32u;
    var color = vec4f(0.0);
    for (var left = (words + BLOCK_WORDS - 1u) / BLOCK_WORDS; left > 0u; left--) {
        let start = (left - 1u) * BLOCK_WORDS;
        if thread < BLOCK_WORDS / 32u {
            atomicStore(&occupied[thread], 0u);
        }
        workgroupBarrier();
        for (var word = thread; word < min(BLOCK_WORDS, words - start); word += OVERLAY_TILE_THREADS) {
            let bits = masks[tile.x * words + start + word] & masks[(crowd.tiles.x + tile.y) * words + start + word];
            if bits != 0u {
                block[word] = bits;
                atomicOr(&occupied[word / 32u], 1u << (word % 32u));
            }
        }
        workgroupBarrier();
        color = with_block(color, start, vec2f(id.xy) + 0.5);
        workgroupBarrier();
    }
    if all(id.xy < textureDimensions(layer_out)) {
        textureStore(layer_out, id.xy, min(color, vec4f(1.0)));
    }
}
