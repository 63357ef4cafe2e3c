// Sorts items into square tiles of the picture, and lists the items of one tile in their order.
//
// Each column of tiles and each row has a mask with one bit for each item. A tile's items are those in both of its masks, so
// no list can overflow. `src/render/gpu/tile_masks.rs` runs the two entry points of a shader that imports this.

#import generated/Tiling
#import generated/constants

// The words of a mask that a tile holds at once.
const BLOCK_WORDS = 1024u;

@bind var<uniform> tiling: Tiling;
@bind var<storage, read_write> masks_out: array<atomic<u32>>;
@bind var<storage> masks: array<u32>;

var<workgroup> block: array<u32, BLOCK_WORDS>;
// One bit for each word of the block that is not zero. The last word has a bit for each of the others.
var<workgroup> occupied: array<atomic<u32>, BLOCK_WORDS / 32u + 1u>;

fn mask_words() -> u32 {
    return (tiling.count + 31u) / 32u;
}

// Adds an item to the tiles that have the middle of a pixel between two corners. Returns whether there are any.
fn add_to_tiles(item: u32, low: vec2f, high: vec2f) -> bool {
    let first_pixel = max(ceil(low - 0.5), vec2f(0.0));
    let last_pixel = min(floor(high - 0.5), vec2f(tiling.size) - 1.0);
    if !all(first_pixel <= last_pixel) {
        return false;
    }
    let first = vec2u(first_pixel) / TILE_SIDE;
    let last = vec2u(last_pixel) / TILE_SIDE;
    let bit = 1u << (item % 32u);
    for (var column = first.x; column <= last.x; column++) {
        atomicOr(&masks_out[column * mask_words() + item / 32u], bit);
    }
    for (var row = first.y; row <= last.y; row++) {
        atomicOr(&masks_out[(tiling.columns + row) * mask_words() + item / 32u], bit);
    }
    return true;
}

// The pixel of one of a tile's threads. Each 32 threads take a block of eight by four pixels, which few items touch.
fn pixel_in_tile(tile: vec2u, thread: u32) -> vec2u {
    return tile * TILE_SIDE + vec2u(thread % 8u + thread / 32u % 2u * 8u, thread / 8u % 4u + thread / 64u * 4u);
}

// A place among the items of a block, with the bits that are left at each level.
struct TileCursor {
    item: u32,
    groups: u32,
    words: u32,
    bits: u32,
}

// Loads the block of a tile's items that starts at word `start`. All of the tile's threads must call this together.
fn load_block(tile: vec2u, thread: u32, start: u32) -> TileCursor {
    workgroupBarrier();
    if thread <= BLOCK_WORDS / 32u {
        atomicStore(&occupied[thread], 0u);
    }
    workgroupBarrier();
    let masks_of_tile = vec2u(tile.x, tiling.columns + tile.y) * mask_words() + start;
    for (var word = thread; word < min(BLOCK_WORDS, mask_words() - start); word += TILE_THREADS) {
        let bits = masks[masks_of_tile.x + word] & masks[masks_of_tile.y + word];
        if bits != 0u {
            block[word] = bits;
            atomicOr(&occupied[word / 32u], 1u << (word % 32u));
            atomicOr(&occupied[BLOCK_WORDS / 32u], 1u << (word / 32u));
        }
    }
    workgroupBarrier();
    return TileCursor(32u * start, atomicLoad(&occupied[BLOCK_WORDS / 32u]), 0u, 0u);
}

// Moves to the block's next item. Returns whether there is one.
fn next_item(cursor: ptr<function, TileCursor>) -> bool {
    if (*cursor).bits == 0u {
        if (*cursor).words == 0u {
            if (*cursor).groups == 0u {
                return false;
            }
            let group = firstTrailingBit((*cursor).groups);
            (*cursor).groups ^= 1u << group;
            (*cursor).words = atomicLoad(&occupied[group]);
            (*cursor).item = insertBits((*cursor).item, group, 10u, 5u);
        }
        let word = firstTrailingBit((*cursor).words);
        (*cursor).words ^= 1u << word;
        (*cursor).item = insertBits((*cursor).item, word, 5u, 5u);
        (*cursor).bits = block[(*cursor).item / 32u % BLOCK_WORDS];
    }
    let bit = firstTrailingBit((*cursor).bits);
    (*cursor).bits ^= 1u << bit;
    (*cursor).item = insertBits((*cursor).item, bit, 0u, 5u);
    return true;
}
