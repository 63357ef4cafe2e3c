// The atlas of all pictures, and the slot that says where each picture's current frame is.

#import common/textures
#import generated/AtlasSlot

@bind var slots: Records;
@bind var pages: Pages;

fn slot_at(picture: u32) -> AtlasSlot {
    return read_AtlasSlot(slots, picture);
}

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

// Whether art has a normal picture and an emissive picture. Either may still be blank.
fn has_surfaces(art: AtlasSlot) -> bool {
    return art.surfaces != 0u;
}

fn normal_slot(art: AtlasSlot) -> AtlasSlot {
    return slot_at(art.surfaces);
}

fn emissive_slot(art: AtlasSlot) -> AtlasSlot {
    return slot_at(art.surfaces + 1u);
}

fn brightness_of(emissive: AtlasSlot) -> f32 {
    return select(bitcast<f32>(emissive.surfaces), 0.0, is_blank(emissive));
}
