// Keeps shadows from frame to frame. `src/render/resources/light_cache.rs` describes the cache.
//
// An entry has a key, which is a hash of all that its shadows depend on. Nothing is ever invalidated: after a change, the key no
// longer matches.

#import common/hash
#import lighting/direct

// For each bin of lamps, a hash of the steady lamps in it.
@bind var<storage> lamp_signatures: array<u32>;
@bind var<storage, read_write> cache: array<vec4u>;

// The slot of an entry that is not kept.
const NO_SLOT = ~0u;
// The sun's id takes this part of an entry's third word.
const SUN_ID_SHIFT = 16u;

struct CachedShadows {
    slot: u32,
    key: u32,
    masks: ShadowMasks,
}

// The slot of a place on a lattice, in a table that wraps round at its edges.
fn slot_in(table: CacheTable, place: vec2i) -> u32 {
    // A software driver divides whole numbers one thread at a time.
    let shifted = place + table.shift;
    let laps = vec2i(floor((vec2f(shifted) + 0.5) / max(vec2f(table.size), vec2f(1.0))));
    let wrapped = vec2u(shifted - laps * vec2i(table.size));
    return select(wrapped.y * table.size.x + wrapped.x, NO_SLOT, table.size.x == 0u);
}

// The masks that a slot holds for a point, whose surface has the hash `surface`.
fn load_shadows(slot: u32, surface: u32, point: vec3f) -> CachedShadows {
    let bin = bin_at(frame.lamp_bins, point.xz);
    if slot == NO_SLOT || bin == NO_BIN {
        return CachedShadows(NO_SLOT, 0u, ShadowMasks());
    }
    let key = hash_words(vec4u(surface, lamp_signatures[bin], frame.cache.seed, 0u));
    let entry = cache[slot];
    // The last word is a checksum, so an entry that two threads wrote at once matches neither.
    var masks = entry.xyz * u32(entry.w == hash_words(vec4u(entry.xyz, key)));
    if masks.z >> SUN_ID_SHIFT != frame.cache.sun_id {
        masks.x &= ~MASK_ONES;
    }
    masks.z &= (1u << SUN_ID_SHIFT) - 1u;
    return CachedShadows(slot, key, masks);
}

fn store_shadows(loaded: CachedShadows, masks: ShadowMasks) {
    if loaded.slot != NO_SLOT && any(masks != loaded.masks) {
        let words = masks | vec3u(0u, 0u, frame.cache.sun_id << SUN_ID_SHIFT);
        cache[loaded.slot] = vec4u(words, hash_words(vec4u(words, loaded.key)));
    }
}
