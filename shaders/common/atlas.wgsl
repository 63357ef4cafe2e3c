// The atlas of all pictures, and the slot that says where each picture's current frame is.

#import common/textures
#import generated/AtlasSlot

@bind var pages: Pages;

#if SOFTWARE
@bind var slots: Records;

fn slot_at(picture: u32) -> AtlasSlot {
    return read_AtlasSlot(slots, picture);
}
#else
@bind var<storage> slots: array<AtlasSlotTexels>;

fn slot_at(picture: u32) -> AtlasSlot {
    return decode_AtlasSlot(slots[picture]);
}
#endif

// The inverse of `pack_pair` in `src/render/gpu/layouts/records.rs`.
fn unpack_pair(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}

// A picture's rectangle in its page, in texels: the top left in `xy`, and the size in `zw`.
fn slot_rect(slot: AtlasSlot) -> vec4i {
    return vec4i(vec4u(unpack_pair(slot.corner), unpack_pair(slot.size)));
}

// Whether a picture shows nothing, as the empty frame of an animation does.
fn is_blank(slot: AtlasSlot) -> bool {
    return slot.size == 0u;
}

// Whether art has a normal, an emissive and a relief picture. Each may still be blank.
fn has_surfaces(art: AtlasSlot) -> bool {
    return art.surfaces != 0u;
}

fn normal_slot(art: AtlasSlot) -> AtlasSlot {
    return slot_at(art.surfaces);
}

fn emissive_slot(art: AtlasSlot) -> AtlasSlot {
    return slot_at(art.surfaces + 1u);
}

fn relief_slot(art: AtlasSlot) -> AtlasSlot {
    return slot_at(art.surfaces + 2u);
}

fn brightness_of(emissive: AtlasSlot) -> f32 {
    return select(bitcast<f32>(emissive.surfaces), 0.0, is_blank(emissive));
}

// Bilinear filtering. Every read is clamped to the level, so a neighbour in the atlas can never show.
fn filtered(level: vec4i, page: u32, place: vec2f) -> vec4f {
    let at = place * vec2f(level.zw) - 0.5;
    let low = level.xy + clamp(vec2i(floor(at)), vec2i(0), level.zw - 1);
    let high = level.xy + clamp(vec2i(floor(at)) + 1, vec2i(0), level.zw - 1);
    let share = fract(at);
    let top = mix(art_in(pages, low, page), art_in(pages, vec2i(high.x, low.y), page), share.x);
    let bottom = mix(art_in(pages, vec2i(low.x, high.y), page), art_in(pages, high, page), share.x);
    return mix(top, bottom, share.y);
}
