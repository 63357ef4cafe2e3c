// From the quad that owns each px to its scene position and details, as src/render/targets.rs describes them.

// Whether any tileset has a normal image, and an emissive one.
override HAS_NORMALS: bool;
override HAS_GLOW: bool;
// Whether snow may lie.
override IS_WEATHERED: bool;
// Whether an earlier round of quads has filled the targets.
override IS_LATER: bool;

@group(0) @binding(5) var owners: Bytes;
@group(0) @binding(6) var spots: Bytes;
@group(0) @binding(7) var positions: texture_storage_2d<rgba32float, write>;
@group(0) @binding(8) var details: texture_storage_2d<rgba16uint, write>;

struct Place {
    position: vec4f,
    detail: vec2u,
}

fn word_of(bytes: vec4f) -> u32 {
    return dot(vec3u(vec3i(bytes.rgb * 255.0 + 0.5)), vec3u(1u, 1u << 8u, 1u << 16u));
}

fn nearest(slot: vec4u, place: vec2f, level: f32) -> vec4f {
    return texel_at(level_of(unpack_slot(slot), level), slot.z, place);
}

fn place_of(owner: u32, spot: u32) -> Place {
    let quad = quad_at((owner & ((1u << OWNER_BITS) - 1u)) - 1u);
    let level = f32(i32(owner >> (OWNER_BITS + 1u)));
    // All of a px of art is at one point, so shadows keep to its grid and both views light it alike.
    let middle = min((vec2f(vec2i(vec2u(spot & ((1u << SPOT_BITS) - 1u), spot >> SPOT_BITS))) + 0.5) / art_px_of(quad), vec2f(1.0));
    let place = repeated(middle * quad.repeat, quad.repeat);
    let point = quad.corner + quad.across * middle.x + quad.down * middle.y;
    let beside = point.x - quad.pivot.x;

    // Mirrored art faces the same way as the rest: up if it lies, and otherwise toward the viewer.
    let turns = any(quad.turn != vec2f(0.0));
    let is_from_above = (quad.traits & SEEN_FROM_ABOVE) != 0u;
    var normal = normal_of(quad);
    let stands = is_upright(normal);
    let viewer = select(UP, select(vec3f(0.0, 0.0, 1.0), frame.toward_eye, IN_3D && !turns), stands);
    normal = select(normal * select(-1.0, 1.0, dot(normal, viewer) >= 0.0), UP, is_from_above);
    let stance = select(select(LIES, STANDS, stands), IS_CARD, turns || is_from_above);
    // With nothing else to go by, what turns is round.
    var relief = select(normal, vec3f(0.9 * beside / (abs(beside) + 8.0), 0.0, 1.0), turns && normal.y < 0.999);

    let slot = slot_at(slots, quad.picture);
    if HAS_NORMALS && slot.w != 0u {
        let normals = slot_at(slots, slot.w);
        let texel = nearest(normals, place, level);
        if normals.y != 0u && texel.a > 0.0 {
            let own = texel.rgb / texel.a * 2.0 - 1.0;
            relief = normalize(quad.across) * own.x - normalize(quad.down) * own.y + normal * max(own.z, 0.05);
        }
    }
    var glow = vec3u(0u);
    if HAS_GLOW && slot.w != 0u {
        let emissive = slot_at(slots, slot.w + 1u);
        let brightness = select(0.0, bitcast<f32>(emissive.w), emissive.y != 0u);
        glow = vec3u(vec3i(min(nearest(emissive, place, level).rgb * brightness * GLOW_STEPS + 0.5, vec3f(511.0))));
    }
    let material = select((quad.traits >> 1u) & 7u, 0u, (owner >> OWNER_BITS & 1u) != 0u);
    var marks = material << MATERIAL_SHIFT;
    if IS_WEATHERED && stance != LIES {
        // Snow caps the top two px of a shape, and drifts round the foot of grass.
        let over = place.y - 2.0 / f32(unpack_slot(slot).w);
        let is_top = over > 0.0 && nearest(slot, vec2f(place.x, over), level).a < SURFACE_ALPHA;
        let depth = frame.climate.snow_depth * saturate(frame.climate.snow + cell_at(point.xz).snow);
        marks |= select(0u, HOLDS_SNOW, is_top || (material == GRASS && point.y - quad.pivot.y < depth) || is_from_above);
    }
    let offset = u32(i32(clamp(round(2.0 * beside) + 1024.0, 0.0, 2047.0)));
    let detail = vec2u(pack_normal(normalize(relief)) | offset << 21u, glow.r | glow.g << 9u | glow.b << 18u | marks);
    return Place(vec4f(point, f32(i32(pack_normal(normal) | stance << 21u))), detail);
}

@compute @workgroup_size(WORKGROUP.x, WORKGROUP.y)
fn place_pixels(@builtin(global_invocation_id) id: vec3u) {
    begin();
    if any(id.xy >= textureDimensions(positions)) {
        return;
    }
    let owner = word_of(bytes_in(owners, vec2i(id.xy)));
    var place = Place();
    if owner != 0u {
        place = place_of(owner, word_of(bytes_in(spots, vec2i(id.xy))));
    }
    if owner != 0u || !IS_LATER {
        textureStore(positions, id.xy, place.position);
        textureStore(details, id.xy, vec4u(place.detail & vec2u(0xffffu), place.detail >> vec2u(16u)));
    }
}
