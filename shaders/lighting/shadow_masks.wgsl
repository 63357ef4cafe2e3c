// Packs the shadow masks of one point's lights, as the light cache keeps them.

#import lighting/shadows

// The mask of the sun, and then those of some of a bin's lamps, counted backward. Each is stored so that zero means `NO_MASK`.
alias ShadowMasks = vec3u;
const MASK_BITS = 4u;
const MASK_ONES = (1u << MASK_BITS) - 1u;

// The end of the part of a bin's list whose lamps have masks. In a long list that part is near the middle, because lamps are often
// listed from north to south, and then those at the ends hardly reach the bin. It seldom moves when a lantern joins the list's front.
fn end_of_masked(list: vec2u) -> u32 {
    return list.y - (max(list.y - list.x, CACHED_LIGHTS) - CACHED_LIGHTS) / 16u * 8u;
}

// The number of the mask of the lamp at a place in `lists`. No light from `CACHED_LIGHTS` on has a mask.
fn number_of(lamp: Lamp, place: u32, masked_end: u32) -> u32 {
    return select(CACHED_LIGHTS, masked_end - place, place < masked_end && (lamp.flags >> LAMP_SHADOW_ID_SHIFT) != 0u);
}

// One in the word that holds a light's mask, and zero in the others.
fn word_of_mask(number: u32) -> vec3u {
    return vec3u(vec3u(0u, 1u, 2u) == vec3u(number * MASK_BITS / 32u)) * u32(number < CACHED_LIGHTS);
}

fn mask_in(masks: ShadowMasks, number: u32) -> u32 {
    return ((dot(masks, word_of_mask(number)) >> (number * MASK_BITS % 32u)) & MASK_ONES) ^ NO_MASK;
}

// Masks of which only one light's is known.
fn placed_mask(mask: u32, number: u32) -> ShadowMasks {
    return word_of_mask(number) * ((mask ^ NO_MASK) << (number * MASK_BITS % 32u));
}
