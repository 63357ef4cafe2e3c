// Packs the visibility buffer: which quad is solid at each pixel, and which pixel of its art shows there.
//
// Each of the two targets holds 24 bits. Alpha is 1, so that blending replaces the old value.

#import generated/constants

// The art coordinates target holds the column and then the row, in this many bits each.
const ART_COORD_BITS = 12u;
// From the low bits up, the visibility target holds one more than the quad's index, the shore flag and the mip level.
const VISIBILITY_SHORE = 1u << QUAD_INDEX_BITS;
const VISIBILITY_LEVEL_SHIFT = QUAD_INDEX_BITS + 1u;

struct Visibility {
    // The quad's index in `quads`.
    quad: u32,
    // Whether the pixel is the shore of a water tile.
    is_shore: bool,
    // The mip level of the picture that was shown.
    level: u32,
}

fn word_to_texel(word: u32) -> vec4f {
    return unpack4x8unorm(word | 0xff000000u);
}

fn texel_to_word(texel: vec4f) -> u32 {
    return dot(vec3u(vec3i(texel.rgb * 255.0 + 0.5)), vec3u(1u, 1u << 8u, 1u << 16u));
}

// The result is never 0, which means that no quad is there.
fn pack_visibility(seen: Visibility) -> u32 {
    return (seen.quad + 1u) | select(0u, VISIBILITY_SHORE, seen.is_shore) | (seen.level << VISIBILITY_LEVEL_SHIFT);
}

fn unpack_visibility(word: u32) -> Visibility {
    return Visibility(
        (word & (VISIBILITY_SHORE - 1u)) - 1u,
        (word & VISIBILITY_SHORE) != 0u,
        word >> VISIBILITY_LEVEL_SHIFT,
    );
}

fn pack_art_coords(coords: vec2u) -> u32 {
    return coords.x | (coords.y << ART_COORD_BITS);
}

fn unpack_art_coords(word: u32) -> vec2u {
    return vec2u(word & ((1u << ART_COORD_BITS) - 1u), word >> ART_COORD_BITS);
}
