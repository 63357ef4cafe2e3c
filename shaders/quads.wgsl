// Tiles and sprites, into the albedo target. In the lit look each solid texel also says whose it is.

// Only between the stages: its rows slide.
const BENDS = 64u;

struct Fragment {
    @builtin(position) clip: vec4f,
    // From 0 to 1, across the quad and down it; and the share of the layers below that water hides.
    @location(0) unit: vec3f,
    // Its picture's corner and size; its page, under its traits; and its place in `quads`.
    @location(1) @interpolate(flat) slot: vec4u,
    // Premultiplied.
    @location(2) @interpolate(flat) color: vec4f,
    // How many px of art it is each way, and how often its picture repeats.
    @location(3) @interpolate(flat) sizes: vec4f,
    @location(4) @interpolate(flat) bend: vec3f,
    // How far its corner is right of its foot and above it, and what its width and its height add to those.
    @location(5) @interpolate(flat) from_foot: vec4f,
}

// Blending keeps what was there wherever the last two are clear.
struct Owned {
    @location(0) albedo: vec4f,
    @location(1) owner: vec4f,
    @location(2) spot: vec4f,
}

// Whether there are water or plants.
override HAS_MATERIALS: bool;
// Texels clearer than this are left out, so that they write no depth.
override ALPHA_CUT: f32;

// Minification by less than this share of a level is rounding, not zoom.
const LEVEL_SLACK = 0.01;
// Bilinear filtering already blurs by this share of a level, so the next level waits until then.
const SHARP_LEVELS = 0.3;

// The places in `quads` of those that show, back to front.
@group(0) @binding(5) var order: Words;

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Fragment {
    begin();
    let index = word_at(order, first + (vertex >> 2u));
    let quad = quad_at(index);
    let slot = slot_at(slots, quad.picture);
    let turns = any(quad.turn != vec2f(0.0));
    let art_px = art_px_of(quad);
    let corner = strip_corner(vertex & 3u);
    // Smaller levels spread into the margins.
    var unit = select(mix(quad.margins.xy, 1.0 - quad.margins.zw, corner), corner, MINIFIES);

    var out: Fragment;
    out.slot = vec4u(slot.xy, slot.z | quad.traits << 8u, index);
    out.sizes = vec4f(art_px, quad.repeat);
    out.color = vec4f(quad.color.rgb, 1.0) * quad.color.a;
    var is_shown = slot.y != 0u;
    if HAS_MATERIALS {
        let material = (quad.traits >> 1u) & 7u;
        let is_grass = material == GRASS;
        let stands = is_upright(normal_of(quad));
        let is_free = (quad.traits & LOOSE) != 0u || (stands && (is_grass || turns));
        if (is_grass || material == FOLIAGE) && is_free && quad.flat_across.y == 0.0 && quad.flat_down.y > 0.0 {
            let foot = select(quad.corner + quad.across / 2.0 + quad.down, quad.pivot, stands);
            let yaw = select(0.0, frame.angles.x * quad.turn.x, IN_3D);
            let bend = bend_at(foot, vec2f(cos(yaw), -sin(yaw)), is_grass);
            let above = select(vec2f(quad.corner.y - quad.pivot.y, quad.down.y), vec2f(art_px.y, -art_px.y), quad.down.y == 0.0);
            out.bend = vec3f(bend.wind, bend.walker + foot.x - quad.pivot.x, bend.parting);
            out.from_foot = vec4f(quad.corner.x - quad.pivot.x, above.x, quad.across.x, above.y);
            out.slot.z |= BENDS << 8u;
            unit.x += (2.0 * corner.x - 1.0) * widest_slide(bend) / art_px.x;
            is_shown &= !(IN_3D && is_grass && stands && is_thinned(foot));
        }
        let water = cell_at(quad.corner.xz + quad.across.xz * unit.x + quad.down.xz * unit.y).water;
        out.unit.z = mix(0.45, 1.0, saturate(water / frame.climate.clarity));
    }
    out.unit = vec3f(unit, out.unit.z);
    if IN_3D {
        var scene = quad.corner + quad.across * unit.x + quad.down * unit.y;
        var shown = scene;
        if turns {
            // `Orbit::card` in src/world/camera.rs.
            let angles = frame.angles * quad.turn;
            let step = scene - quad.pivot;
            let front = vec3f(sin(angles.x), 0.0, cos(angles.x));
            let beside = quad.pivot + vec3f(front.z, 0.0, -front.x) * step.x;
            shown = beside + (UP * cos(angles.y) - front * sin(angles.y)) * step.y;
            // In the lit look a card only seems to lean, so it never sinks into a wall behind it.
            scene = select(shown, beside + UP * step.y, frame.look == LOOK_LIT);
        }
        out.clip = scene_to_clip(shown);
        let deep = scene_to_clip(scene + frame.toward_eye * frame.rank_depth * quad.rank);
        out.clip.z = deep.z / deep.w * out.clip.w;
    } else {
        out.clip = flat_to_clip(quad.flat_corner + quad.flat_across * unit.x + quad.flat_down * unit.y);
    }
    // An animation's empty frame has no size, and draws nothing.
    out.clip *= f32(is_shown);
    return out;
}

// Every read is clamped to the level, so a neighbour in the atlas can never show.
fn bilinear(level: vec4i, page: u32, place: vec2f) -> vec4f {
    let at = place * vec2f(level.zw) - 0.5;
    let low = level.xy + clamp(vec2i(floor(at)), vec2i(0), level.zw - 1);
    let high = level.xy + clamp(vec2i(floor(at)) + 1, vec2i(0), level.zw - 1);
    let share = fract(at);
    let top = mix(art_in(pages, low, page), art_in(pages, vec2i(high.x, low.y), page), share.x);
    let bottom = mix(art_in(pages, vec2i(low.x, high.y), page), art_in(pages, high, page), share.x);
    return mix(top, bottom, share.y);
}

// Premultiplied, and gamma-encoded as the art is.
fn art_at(area: vec4i, page: u32, place: vec2f, level: f32) -> vec4f {
    if !MINIFIES || level <= LEVEL_SLACK {
        return texel_at(area, page, place);
    }
    let fine = level_of(area, level);
    let share = smoothstep(SHARP_LEVELS, 1.0, fract(level));
    var texel = bilinear(fine, page, place);
    if share > 0.0 {
        texel = mix(texel, bilinear(level_after(fine, area), page, place), share);
    }
    return texel;
}

// How far across a quad its art has slid at a px, as a share of its width.
fn slid(in: Fragment, unit: vec2f, is_grass: bool) -> f32 {
    let from_foot = in.from_foot.xy + in.from_foot.zw * (floor(unit * in.sizes.xy) + 0.5) / in.sizes.xy;
    let slide = slide_of(Bend(in.bend.x, in.bend.y, in.bend.z), from_foot.x, from_foot.y, is_grass);
    // Between the two sides of a parting there is nothing.
    let is_gap = in.bend.z > 0.0 && (from_foot.x - in.bend.y) * (from_foot.x - slide - in.bend.y) < 0.0;
    return select(slide * sign(in.from_foot.z) / in.sizes.x, 1e3, is_gap);
}

fn bytes_of(word: u32) -> vec4f {
    return unpack4x8unorm(word | 0xff000000u);
}

fn painted(in: Fragment) -> Owned {
    let area = unpack_slot(in.slot);
    let traits = in.slot.z >> 8u;
    var material = (traits >> 1u) & 7u;
    let right = dpdx(in.unit.xy);
    let below = dpdy(in.unit.xy);
    let texels = in.sizes.zw * vec2f(area.zw);
    let level = select(0.0, 0.5 * log2(max(dot(right * texels, right * texels), dot(below * texels, below * texels))), MINIFIES);
    // A px whose middle is exactly between two texels takes the one right of it or below it, on every driver.
    var unit = in.unit.xy + 0.005 * (right + below);
    var is_on_art = true;
    if HAS_MATERIALS && (traits & BENDS) != 0u {
        unit.x -= slid(in, unit, material == GRASS);
        is_on_art = unit.x >= 0.0 && unit.x < 1.0;
    }
    var texel = art_at(area, in.slot.z & 255u, repeated(unit * in.sizes.zw, in.sizes.zw), level);
    if !is_on_art || texel.a < select(ALPHA_CUT, CLASSIC_ALPHA_CUT, !IN_3D && frame.look == LOOK_CLASSIC) {
        discard;
    }
    let solid = f32(texel.a * in.color.a >= SURFACE_ALPHA);
    // `traits_of` in src/world/gallery.rs tells banks from water too.
    let is_bank = (traits & BANKED) != 0u && max(texel.r, 0.8 * texel.g) > texel.b;
    if HAS_MATERIALS {
        // Foam hides the bed, however shallow.
        texel *= select(1.0, max(in.unit.z, min(texel.r, texel.g)), is_water(material) && !is_bank);
        texel = select(texel, in_season(texel), material == GRASS || material == FOLIAGE);
    }
    let owner = (in.slot.w + 1u) | (u32(is_bank) | u32(i32(clamp(level + 0.35, 0.0, 10.0))) << 1u) << OWNER_BITS;
    let spot = vec2u(vec2i(clamp(unit * in.sizes.xy, vec2f(0.0), ceil(in.sizes.xy) - 1.0)));
    return Owned(texel * in.color, bytes_of(owner) * solid, bytes_of(spot.x | spot.y << SPOT_BITS) * solid);
}

@fragment
fn albedo(in: Fragment) -> @location(0) vec4f {
    return painted(in).albedo;
}

@fragment
fn owned(in: Fragment) -> Owned {
    return painted(in);
}
