// Reads the tables that `src/render/gpu/record_table.rs` lays out in textures.

#import common/textures
#import generated/constants

fn word_at(table: Words, index: u32) -> u32 {
    return word_in(table, vec2i(vec2u(index & (WORDS_PER_ROW - 1u), index >> countTrailingZeros(WORDS_PER_ROW))));
}

// The first texel of a record that is `texels` long.
fn record_start(index: u32, texels: u32) -> vec2u {
    return vec2u((index & (RECORDS_PER_ROW - 1u)) * texels, index >> countTrailingZeros(RECORDS_PER_ROW));
}

fn record_texel(table: Records, start: vec2u, texel: u32) -> vec4u {
    return words_in(table, vec2i(start + vec2u(texel, 0u)));
}
