// Resolves the visibility buffer into each pixel's position and details.

#import common/gbuffer
#import common/window
#import lighting/bins
#import lighting/lamps
#import quads/faces
#import quads/relief
#import weather/fields

// Whether any art has a normal picture, and in `HAS_GLOW` an emissive picture.
override HAS_NORMALS: bool;
override HAS_GLOW: bool;
override HAS_RELIEF: bool;
// Whether any art has parts.
override HAS_SHAPES: bool;
// Whether any sprite is never darker than it was painted.
override HAS_SELF_LIT: bool;
// Whether any lamp has glass that follows it.
override HAS_LAMP_GLASS: bool;
// Whether snow may lie on the ground.
override IS_WEATHERED: bool;
// Whether an earlier draw list has already filled the targets.
override IS_LATER: bool;

@bind var visibility: Bytes;
@bind var art_coords: Bytes;
@bind var positions_out: texture_storage_2d<rgba32float, write>;
@bind var details_out: texture_storage_2d<rgba16uint, write>;

struct GBufferTexels {
    position: vec4f,
    detail: vec2u,
}

fn nearest(slot: AtlasSlot, place: vec2f, level: f32) -> vec4f {
    return texel_at(level_of(slot_rect(slot), level), slot.page, place);
}

// The normal of a crown that faces south. `crown_normal` in `src/world/shape/surface_map.rs` is the same.
fn crown_normal(share: vec2f) -> vec3f {
    let across = (share * 2.0 - 1.0) * vec2f(0.85, -0.85);
    return normalize(vec3f(across, sqrt(max(1.0 - dot(across, across), 0.1))));
}

// The glow of a texel of an emissive picture. The nearest lamp whose glass it is gives it that lamp's colour and strength.
fn glow_at(point: vec3f, painted: vec3f, brightness: f32) -> vec3f {
    // A lamp's glass is this much brighter than white, and at most this many pixels in front of it or behind it.
    const GLASS = vec2f(1.12, 20.0);
    var glow = painted * brightness;
    let value = max(painted.r, max(painted.g, painted.b));
    if HAS_LAMP_GLASS && value > 0.0 {
        let paleness = min(painted.r, min(painted.g, painted.b)) / value;
        let bin = list_at(frame.lamp_bins, point.xz);
        var least = 1e9;
        for (var place = bin.x; place < bin.y; place++) {
            let lamp = lamp_at(list_word(place));
            let away = lamp.ground + UP * lamp.height - point;
            let apart = length(vec2f(away.x, away.y));
            if apart < min(lamp.glass_reach, least) && abs(away.z) < GLASS.y {
                let level = max(lamp.glass.r, max(lamp.glass.g, lamp.glass.b));
                glow = GLASS.x * value * mix(lamp.glass, vec3f(level), paleness * paleness);
                least = apart;
            }
        }
    }
    return glow;
}

fn resolve(seen: Visibility, coords: vec2u) -> GBufferTexels {
    let quad = quad_at(seen.quad);
    let level = f32(i32(seen.level));
    // A whole pixel of art is at one scene point, so shadows keep to the art's grid and both views light it alike.
    let middle = min((vec2f(vec2i(coords)) + 0.5) / art_px_of(quad), vec2f(1.0));
    let place = repeated(middle * quad.repeat, quad.repeat);
    var point = quad.corner + quad.across * middle.x + quad.down * middle.y;
    var beside = point.x - quad.pivot.x;

    // Mirrored art faces the same way as the rest: up if it lies, and otherwise toward the viewer.
    var turns = any(quad.turn != vec2f(0.0));
    let is_from_above = (quad.flags & QUAD_SEEN_FROM_ABOVE) != 0u;
    var normal = normal_of(quad);
    let viewer = select(UP, select(vec3f(0.0, 0.0, 1.0), toward_eye(point), IN_3D && !turns), is_upright(normal));
    normal = select(normal * select(-1.0, 1.0, dot(normal, viewer) >= 0.0), UP, is_from_above);
    // The directions of the art's right and its up, for its normal picture.
    var right = normalize(quad.across);
    var up = -normalize(quad.down);
    var is_crown = false;
    if HAS_SHAPES && (has_surface_map(quad) || (quad.flags & QUAD_IS_ROUND) != 0u) {
        if IN_3D {
            let own = crown_normal(middle) * vec3f(sign(right.x), 1.0, 1.0);
            let yaw = heading(frame.angles.x);
            normal = vec3f(own.x * yaw.x + own.z * yaw.y, own.y, own.z * yaw.x - own.x * yaw.y);
        } else {
            let mapped = mapped_surface(quad, point);
            point = mapped.point;
            normal = mapped.normal;
            turns = mapped.turns;
            beside = mapped.beside;
        }
        is_crown = turns && (IN_3D || normal.z < 0.999);
        let level = select(normalize(cross(UP, normal)), vec3f(1.0, 0.0, 0.0), normal.y > 0.999);
        up = cross(normal, level);
        right = level * sign(right.x);
    }
    let stance = select(select(LIES, STANDS, is_upright(normal)), IS_BILLBOARD, turns || is_from_above);
    // Without a normal picture, a billboard that turns is shaded as if it were round.
    let is_card = turns && !is_crown && normal.y < 0.999;
    var relief = select(normal, vec3f(0.9 * beside / (abs(beside) + 8.0), 0.0, 1.0), is_card);

    let slot = slot_at(quad.picture);
    if HAS_NORMALS && has_surfaces(slot) {
        let normals = normal_slot(slot);
        let texel = nearest(normals, place, level);
        if !is_blank(normals) && texel.a > 0.0 {
            let own = texel.rgb / texel.a * 2.0 - 1.0;
            relief = right * own.x + up * own.y + normal * max(own.z, 0.05);
        }
    }
    if HAS_RELIEF && has_surfaces(slot) && !is_blank(relief_slot(slot)) && is_blank(normal_slot(slot)) {
        let slope = relief_slope(relief_slot(slot), place, level);
        relief = normalize(relief) - right * slope.x - up * slope.y;
    }
    var glow = vec3f(0.0);
    if HAS_GLOW && has_surfaces(slot) {
        let emissive = emissive_slot(slot);
        glow = glow_at(point, nearest(emissive, place, level).rgb * f32(!is_blank(emissive)), brightness_of(emissive));
    }
    if HAS_SELF_LIT && quad.is_self_lit {
        glow = nearest(slot, place, level).rgb * quad.color.rgb * quad.color.a;
    }
    if HAS_FACE_STYLE {
        let face = face_at(quad, middle);
        glow = max(glow * face_tint(face), seam_glow(face));
    }
    let material = select(select(material_in(quad.flags), 0u, seen.is_shore), MATERIAL_ROOF, quad.is_roof);
    var is_snowy = false;
    if IS_WEATHERED && stance != LIES {
        // Snow caps the top two pixels of a shape, and drifts round the foot of grass.
        let over = place.y - 2.0 / f32(slot_rect(slot).w);
        let is_top = over > 0.0 && nearest(slot, vec2f(place.x, over), level).a < SURFACE_ALPHA;
        let depth = frame.weather.snow_depth * saturate(frame.weather.snow + cell_at(point.xz).snow);
        is_snowy = is_top || (material == MATERIAL_GRASS && point.y - quad.pivot.y < depth) || is_from_above;
    }
    let detail = pack_detail(normalize(relief), beside, quantize_glow(glow), material, is_snowy);
    return GBufferTexels(pack_position(point, normal, stance), detail);
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn fill_gbuffer(@builtin(global_invocation_id) thread: vec3u) {
    let id = thread.xy + window_corner;
    if any(id >= textureDimensions(positions_out)) {
        return;
    }
    let word = texel_to_word(bytes_in(visibility, vec2i(id)));
    var texels = GBufferTexels();
    if word != 0u {
        texels = resolve(unpack_visibility(word), unpack_art_coords(texel_to_word(bytes_in(art_coords, vec2i(id)))));
    }
    if word != 0u || !IS_LATER {
        textureStore(positions_out, id, texels.position);
        textureStore(details_out, id, split_detail(texels.detail));
    }
}
