// Places the corners of quads. The hardware's rasteriser and the tiled one share this.

#import common/gbuffer
#import common/geometry_views
#import quads/cutaway
#import quads/relief
#import weather/plants

struct Fragment {
    @builtin(position) clip: vec4f,
    // The position from 0 to 1 across the quad and down it, and in `z` the fraction of the layers below that water
    // hides.
    @location(0) unit: vec3f,
    // The atlas slot's corner and size, the atlas page below the quad's flags, and the quad's index in `quads`.
    @location(1) @interpolate(flat) slot: vec4u,
    // The quad's tint, premultiplied.
    @location(2) @interpolate(flat) color: vec4f,
    // The size of the art in pixels, and in `zw` how often the picture repeats.
    @location(3) @interpolate(flat) sizes: vec4f,
    @location(4) @interpolate(flat) bend: vec3f,
    // How far the quad's corner is right of its foot and above it, and in `zw` what its width and height add to
    // those.
    @location(5) @interpolate(flat) from_foot: vec4f,
    // The point in the scene, in 3D. In a view of the geometry, it is the place within the quad or its cell of relief.
    @location(6) point: vec3f,
}

// Whether the frame has water or plants.
override HAS_MATERIALS: bool = false;
// Whether any sprite is filtered where it is magnified.
override HAS_SMOOTH_SPRITES: bool = false;
// Whether the roof over the player is fading away.
override LIFTS_ROOF: bool = false;
// Whether any of the quads that are drawn is a cell of relief.
override HAS_RELIEF: bool = false;

// Between the stages, a quad's flags share a word with its atlas page, above this many bits.
const FLAGS_SHIFT = 8u;
// The atlas has too few pages to need this bit of that word, which marks a smooth sprite.
const IS_SMOOTH = 1u << 7u;

// The indices in `quads` of the visible quads, back to front.
@bind var draw_order: Words;

// Whether the eye is on a side of a quad that is inside an opaque solid. A solid has no underside, so the eye must be above that.
fn is_back_face(quad: Quad) -> bool {
    // The eye's place is known only to a pixel, so a quad that is seen nearly edge-on is kept.
    const LEAST_COSINE = 0.03;
    let to_eye = frame.toward_eye * frame.eye_distance - quad.corner;
    let cosine = dot(normal_of(quad), normalize(to_eye));
    let side = select(FACE_HIDES_BACK, FACE_HIDES_FRONT, cosine > 0.0);
    let is_above = to_eye.y > max(quad.across.y, 0.0) + max(quad.down.y, 0.0);
    let is_near = is_near_window(quad.corner, length(quad.across) + length(quad.down));
    return (quad.face & side) != 0u && abs(cosine) > LEAST_COSINE && is_above && !is_near;
}

// One corner of the quad with the index `number` in `quads`, or of the cell of relief at that place in the drawing order.
fn place_corner(number: u32, vertex_index: u32, depth_use: u32) -> Fragment {
    let is_relief = HAS_RELIEF && depth_use == DEPTH_RELIEF;
    let cells = RELIEF_PATCH_SIDE * RELIEF_PATCH_SIDE;
    let word = number / cells * 2u;
    var index = number;
    if is_relief {
        index = word_at(draw_order, word);
    }
    let quad = quad_at(index);
    let slot = slot_at(quad.picture);
    let turns = any(quad.turn != vec2f(0.0));
    let art_px = art_px_of(quad);
    let corner = strip_corner(vertex_index);
    // Smaller mip levels spread into the margins, so the margins are trimmed only when nothing is minified.
    let row = select(quad.outline.xy, quad.outline.zw, corner.y > 0.0);
    let is_whole = MINIFIES && (quad.flags & QUAD_IS_CLIPPED) == 0u;
    var unit = select(unpack2x16unorm(select(row.x, row.y, corner.x > 0.0)), corner, is_whole);
    var rise = 0.0;
    if is_relief {
        let own = relief_corner(quad, word_at(draw_order, word + 1u), number % cells, corner);
        unit = select(outline_at(quad, own.share), own.share, is_whole);
        rise = own.weight * relief_height(relief_slot(slot), repeated(unit * quad.repeat, quad.repeat));
    }
    var out: Fragment;
    out.slot = vec4u(slot.corner, slot.size, slot.page | (quad.flags << FLAGS_SHIFT), index);
    out.slot.z |= select(0u, IS_SMOOTH, HAS_SMOOTH_SPRITES && quad.is_smooth);
    out.sizes = vec4f(art_px, quad.repeat);
    out.color = vec4f(quad.color.rgb, 1.0) * quad.color.a;
    var is_shown = !is_blank(slot);
    let painted = quad.flat_corner + (quad.flat_across + quad.flat_down) / 2.0;
    if LIFTS_ROOF && quad.is_roof && all(painted >= frame.roof_area.xy) && all(painted <= frame.roof_area.zw) {
        out.color *= 1.0 - frame.roof_lift;
        is_shown &= frame.roof_lift < 1.0;
    }
    is_shown &= !(IN_3D && out.color.a == 1.0 && is_back_face(quad));
    if HAS_MATERIALS {
        let material = material_in(quad.flags);
        let is_grass = material == MATERIAL_GRASS;
        let stands = is_upright(normal_of(quad));
        let is_free = (quad.flags & QUAD_IS_LOOSE) != 0u || (stands && (is_grass || turns || has_surface_map(quad)));
        let is_plant = (is_grass || material == MATERIAL_FOLIAGE) && (quad.flags & QUAD_IS_CLIPPED) == 0u;
        if is_plant && is_free && quad.flat_across.y == 0.0
            && quad.flat_down.y > 0.0 {
            let foot = select(quad.corner + quad.across / 2.0 + quad.down, quad.pivot, stands);
            let yaw = select(0.0, frame.angles.x * quad.turn.x, IN_3D);
            let bend = bend_at(foot, vec2f(cos(yaw), -sin(yaw)), is_grass);
            let above = select(
                vec2f(quad.corner.y - quad.pivot.y, quad.down.y),
                vec2f(art_px.y, -art_px.y),
                quad.down.y == 0.0,
            );
            out.bend = vec3f(bend.wind, bend.walker + foot.x - quad.pivot.x, bend.parting);
            out.from_foot = vec4f(quad.corner.x - quad.pivot.x, above.x, quad.across.x, above.y);
            out.slot.z |= QUAD_BENDS << FLAGS_SHIFT;
            unit.x += (2.0 * corner.x - 1.0) * widest_slide(bend) / art_px.x;
            is_shown &= !(IN_3D && is_grass && stands && is_thinned(foot));
        }
        let water = cell_at(quad.corner.xz + quad.across.xz * unit.x + quad.down.xz * unit.y).water;
        out.unit.z = mix(0.45, 1.0, saturate(water / frame.weather.clarity));
    }
    let cut = cut_height(quad);
    if IN_3D && quad.down.y < 0.0 && quad.across.y == 0.0 {
        unit.y = clamp((cut - quad.corner.y) / quad.down.y, unit.y, 1.0);
    }
    out.unit = vec3f(unit, out.unit.z);
    if IN_3D {
        var scene = quad.corner + quad.across * unit.x + quad.down * unit.y;
        scene.y = min(scene.y, cut);
        var shown = scene;
        if turns {
            // This mirrors `Orbit::billboard_axes` in `src/world/view/camera.rs`.
            let angles = frame.angles * quad.turn;
            let step = scene - quad.pivot;
            let front = vec3f(sin(angles.x), 0.0, cos(angles.x));
            let beside = quad.pivot + vec3f(front.z, 0.0, -front.x) * step.x;
            shown = beside + (UP * cos(angles.y) - front * sin(angles.y)) * step.y;
            // In the lit look a billboard only seems to lean. Its depth is upright, so it never sinks into a wall
            // behind it.
            scene = select(shown, beside + UP * step.y, frame.look == LOOK_LIT);
        }
        if is_relief {
            // The cell takes the depth of the plane behind it, so that what is painted over the quad stays on top.
            let eye = toward_eye(scene);
            let facing = dot(normal_of(quad), eye);
            let zoom = frame.scale / scene_to_clip(scene).w;
            rise *= smoothstep(RELIEF_LEAST_ZOOM, RELIEF_FULL_ZOOM, zoom) * smoothstep(0.05, 0.3, abs(facing));
            shown += normal_of(quad) * sign(facing) * rise;
            scene = shown - toward_eye(shown) * rise / max(abs(dot(normal_of(quad), toward_eye(shown))), 0.01);
        }
        out.point = scene;
        out.clip = scene_to_clip(shown);
        let deep = scene_to_clip(scene + frame.toward_eye * frame.rank_depth * (quad.rank + 0.5 * f32(is_relief)));
        out.clip.z = deep.z / deep.w * out.clip.w;
    } else {
        out.clip = flat_to_clip(quad.flat_corner + quad.flat_across * unit.x + quad.flat_down * unit.y);
        if depth_use == DEPTH_SORTED || depth_use == DEPTH_BEHIND {
            let height = quad.corner.y + quad.across.y * unit.x + quad.down.y * unit.y;
            out.clip.z = f32(depth_use == DEPTH_SORTED) * flat_depth(height - 0.25);
        }
    }
    if SHOWS_GEOMETRY {
        out.point = vec3f(corner, 0.0);
    }
    // An animation's empty frame has no size, and draws nothing.
    out.clip *= f32(is_shown);
    return out;
}
