// Draws tiles and sprites into the albedo target. In the lit look, each solid texel also fills the visibility buffer.

#import common/gbuffer
#import common/geometry_views
#import quads/cutaway
#import quads/faces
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

// The three targets. Where the last two are written as transparent, blending keeps their old values.
struct Outputs {
    @location(0) albedo: vec4f,
    @location(1) visibility: vec4f,
    @location(2) art_coords: vec4f,
}

// Whether the frame has water or plants.
override HAS_MATERIALS: bool;
// Texels with less alpha than this are discarded, so that they write no depth.
override ALPHA_CUT: f32;
// Whether a window shows the player through what stands in front.
override HAS_WINDOW: bool;
// Whether the borders between magnified texels are blended.
override SMOOTHS: bool;
// Whether any sprite is filtered where it is magnified.
override HAS_SMOOTH_SPRITES: bool;
// Whether the roof over the player is fading away.
override LIFTS_ROOF: bool;
// Whether each quad that is drawn is one cell of a quad's relief.
override IS_RELIEF: bool;
// In the flat view, whether models hide the quads where they are higher, and whether they hide them everywhere.
override SORTS_WITH_MODELS: bool;
override IS_BEHIND_MODELS: bool;

// Minification by less than this fraction of a mip level is rounding error, not zoom.
const LEVEL_SLACK = 0.01;
// Bilinear filtering already blurs by this fraction of a mip level, so blending into the next level starts only
// there.
const SHARP_LEVELS = 0.3;
// An offset in pixels, so that on every driver a pixel exactly between two texels takes the right or lower one.
const TIE_BREAK = 0.005;
// Between the stages, a quad's flags share a word with its atlas page, above this many bits.
const FLAGS_SHIFT = 8u;
// The atlas has too few pages to need this bit of that word, which marks a smooth sprite.
const IS_SMOOTH = 1u << 7u;

// The indices in `quads` of the visible quads, back to front.
@bind var draw_order: Words;

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) first: u32) -> Fragment {
    let number = first + (vertex_index >> 2u);
    let cells = RELIEF_PATCH_SIDE * RELIEF_PATCH_SIDE;
    let word = select(number, number / cells * 2u, IS_RELIEF);
    let index = word_at(draw_order, word);
    let quad = quad_at(index);
    let slot = slot_at(quad.picture);
    let turns = any(quad.turn != vec2f(0.0));
    let art_px = art_px_of(quad);
    let corner = strip_corner(vertex_index & 3u);
    // Smaller mip levels spread into the margins, so the margins are trimmed only when nothing is minified.
    let row = select(quad.outline.xy, quad.outline.zw, corner.y > 0.0);
    let is_whole = MINIFIES && (quad.flags & QUAD_IS_CLIPPED) == 0u;
    var unit = select(unpack2x16unorm(select(row.x, row.y, corner.x > 0.0)), corner, is_whole);
    var rise = 0.0;
    if IS_RELIEF {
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
        if IS_RELIEF {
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
        let deep = scene_to_clip(scene + frame.toward_eye * frame.rank_depth * (quad.rank + 0.5 * f32(IS_RELIEF)));
        out.clip.z = deep.z / deep.w * out.clip.w;
    } else {
        out.clip = flat_to_clip(quad.flat_corner + quad.flat_across * unit.x + quad.flat_down * unit.y);
        if SORTS_WITH_MODELS || IS_BEHIND_MODELS {
            out.clip.z = f32(SORTS_WITH_MODELS) * flat_depth(quad.corner.y + quad.across.y * unit.x + quad.down.y * unit.y - 0.25);
        }
    }
    if SHOWS_GEOMETRY {
        out.point = vec3f(corner, 0.0);
    }
    // An animation's empty frame has no size, and draws nothing.
    out.clip *= f32(is_shown);
    return out;
}

// The art's colour at `place`: premultiplied, and gamma-encoded as it was painted.
fn art_at(area: vec4i, page: u32, place: vec2f, level: f32) -> vec4f {
    if !MINIFIES || level <= LEVEL_SLACK {
        return texel_at(area, page, place);
    }
    let fine = level_of(area, level);
    let share = smoothstep(SHARP_LEVELS, 1.0, fract(level));
    var texel = filtered(fine, page, place);
    if share > 0.0 {
        texel = mix(texel, filtered(level_after(fine, area), page, place), share);
    }
    return texel;
}

// A magnified texel, blended with its neighbours over one pixel at its borders. `step` is a pixel's size in texels.
fn smoothed(texel: vec4f, area: vec4i, page: u32, place: vec2f, step: vec2f) -> vec4f {
    let at = place * vec2f(area.zw);
    let border = round(at);
    let blend = filtered(area, page, (border + clamp((at - border) / step, vec2f(-0.5), vec2f(0.5))) / vec2f(area.zw));
    return vec4f(blend.rgb * texel.a / max(blend.a, 1e-3), texel.a);
}

// How far a plant's art has slid across its quad at one pixel, as a fraction of the quad's width.
fn slid(in: Fragment, unit: vec2f, is_grass: bool) -> f32 {
    let from_foot = in.from_foot.xy + in.from_foot.zw * (floor(unit * in.sizes.xy) + 0.5) / in.sizes.xy;
    let slide = slide_of(Bend(in.bend.x, in.bend.y, in.bend.z), from_foot.x, from_foot.y, is_grass);
    // Where grass parts round a walker, nothing is drawn between the two sides.
    let is_gap = in.bend.z > 0.0 && (from_foot.x - in.bend.y) * (from_foot.x - slide - in.bend.y) < 0.0;
    return select(slide * sign(in.from_foot.z) / in.sizes.x, 1e3, is_gap);
}

// A texel in a view of the geometry. `wire` has the pixels to the quad's sides, to its top or bottom, and to its diagonal.
fn geometry_texel(in: Fragment, texel: vec4f, wire: vec3f) -> vec4f {
    if frame.debug_view == DEBUG_WIREFRAME && min(min(wire.x, wire.y), 1.5 * wire.z) < 0.6 {
        return vec4f(WIRE * select(0.6, 1.0, IS_RELIEF), 1.0);
    }
    let quad = vec3i(floor(quad_at(in.slot.w).corner + vec3f(frame.origin.x, 0.0, frame.origin.y) + 0.3)) + i32(in.slot.x);
    let level = select(vec3f(0.45), vec3f(0.3, 0.55, 1.0), IS_RELIEF);
    return vec4f(geometry_color(texel.rgb / max(texel.a, 1e-3), quad, level), 1.0) * texel.a;
}

fn draw_texel(in: Fragment) -> Outputs {
    let slot = AtlasSlot(in.slot.x, in.slot.y, in.slot.z & (IS_SMOOTH - 1u), 0u);
    let flags = in.slot.z >> FLAGS_SHIFT;
    let quad_index = in.slot.w;
    let area = slot_rect(slot);
    let material = material_in(flags);
    let right = dpdx(in.unit.xy);
    let below = dpdy(in.unit.xy);
    let to_wires = vec3f(min(in.point.xy, 1.0 - in.point.xy), in.point.x + in.point.y - 1.0);
    let wire = abs(to_wires) / (fwidth(vec3f(in.point.xy, to_wires.z)) + 1e-6);
    let texels = in.sizes.zw * vec2f(area.zw);
    let level = select(
        0.0,
        0.5 * log2(max(dot(right * texels, right * texels), dot(below * texels, below * texels))),
        MINIFIES,
    );
    var unit = in.unit.xy + TIE_BREAK * (right + below);
    var is_on_art = true;
    if HAS_MATERIALS && (flags & QUAD_BENDS) != 0u {
        unit.x -= slid(in, unit, material == MATERIAL_GRASS);
        is_on_art = unit.x >= 0.0 && unit.x < 1.0;
    }
    let place = repeated(unit * in.sizes.zw, in.sizes.zw);
    var texel = art_at(area, slot.page, place, level);
    if SMOOTHS && level <= LEVEL_SLACK {
        texel = smoothed(texel, area, slot.page, place, max((abs(right) + abs(below)) * texels, vec2f(1e-4)));
    }
    if HAS_SMOOTH_SPRITES && (in.slot.z & IS_SMOOTH) != 0u && level <= LEVEL_SLACK {
        texel = filtered(area, slot.page, place);
    }
    if HAS_FACE_STYLE {
        let face = face_at(quad_at(quad_index), unit);
        texel = vec4f(texel.rgb * face_tint(face), texel.a);
        texel = select(texel, texel / max(texel.a, 1e-3), is_lead(face));
    }
    if SHOWS_GEOMETRY {
        texel = geometry_texel(in, texel, wire);
    }
    is_on_art &= !(HAS_WINDOW && !SHOWS_GEOMETRY && material != MATERIAL_CHARACTER && is_in_window(in.point, in.clip.xy));
    if !is_on_art || texel.a < select(ALPHA_CUT, CLASSIC_ALPHA_CUT, !IN_3D && frame.look == LOOK_CLASSIC) {
        discard;
    }
    let solid = f32(texel.a * in.color.a >= SURFACE_ALPHA);
    // `flags_of` in `src/world/art/sprite_registry.rs` makes the same test.
    let is_shore = (flags & QUAD_HAS_SHORE) != 0u && max(texel.r, SHORE_GREEN_WEIGHT * texel.g) > texel.b;
    if HAS_MATERIALS && !SHOWS_GEOMETRY {
        // Foam hides the bed, however shallow the water is.
        texel *= select(1.0, max(in.unit.z, min(texel.r, texel.g)), is_water(material) && !is_shore);
        texel = select(texel, in_season(texel), material == MATERIAL_GRASS || material == MATERIAL_FOLIAGE);
    }
    let seen = pack_visibility(Visibility(quad_index, is_shore, u32(i32(clamp(level + 0.35, 0.0, MAX_LEVEL)))));
    let art_coords = vec2u(vec2i(clamp(unit * in.sizes.xy, vec2f(0.0), ceil(in.sizes.xy) - 1.0)));
    return Outputs(texel * in.color, word_to_texel(seen) * solid, word_to_texel(pack_art_coords(art_coords)) * solid);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return draw_texel(in).albedo;
}

@fragment
fn fragment_with_visibility(in: Fragment) -> Outputs {
    return draw_texel(in);
}
