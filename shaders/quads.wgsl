// Tiles and sprites, into the albedo target and the scene-position target.

// `Quad` in src/world/quad.rs.
struct Quad {
    @location(0) flat_corner: vec2f,
    @location(1) flat_across: vec2f,
    @location(2) flat_down: vec2f,
    @location(3) corner: vec3f,
    @location(4) across: vec3f,
    @location(5) down: vec3f,
    @location(6) pivot: vec3f,
    @location(7) turn: vec2f,
    @location(8) repeat: vec2f,
    @location(9) picture: u32,
    @location(10) layer_and_opacity: vec2u,
    @location(11) traits: u32,
}

const SEEN_FROM_ABOVE = 1u;
const BANKED = 16u;
const LOOSE = 32u;
// Only between the stages: its rows slide.
const BENDS = 64u;

// `LayerLook` in src/world/scene.rs.
struct LayerLook {
    color: vec4f,
    shift: vec2f,
    rank: f32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // From 0 to 1, across the quad and down it.
    @location(0) unit: vec2f,
    @location(1) @interpolate(flat) slot: vec4u,
    // Premultiplied.
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) repeat: vec2f,
    // Its corner and its edges in the scene, before it turns. With the corner comes the x of its foot,
    // and with each edge, how many px of art that is.
    @location(4) @interpolate(flat) corner: vec4f,
    @location(5) @interpolate(flat) across: vec4f,
    @location(6) @interpolate(flat) down: vec4f,
    // Its normal, under its stance.
    @location(7) @interpolate(flat) facing: u32,
    // The slots of its other pictures. Those that it lacks have no size.
    @location(8) @interpolate(flat) normals: vec4u,
    @location(9) @interpolate(flat) emissive: vec4u,
    @location(10) @interpolate(flat) traits: u32,
    // A `Bend`, and the height of its foot.
    @location(11) @interpolate(flat) bend: vec4f,
    // The share of the layers below that water hides.
    @location(12) murk: f32,
}

// The scene-position target and the details target, as src/render/targets.rs describes them.
struct Place {
    @location(0) position: vec4f,
    @location(1) detail: vec2u,
}

override IN_3D: bool;
// Whether any art can be smaller than it was painted.
override MINIFIES: bool;
// Whether any tileset has a normal image, and an emissive one.
override HAS_NORMALS: bool;
override HAS_GLOW: bool;
// Whether there are water or plants, and whether snow may lie.
override HAS_MATERIALS: bool;
override IS_WEATHERED: bool;
// Texels clearer than this are left out, so that they write no depth.
override ALPHA_CUT: f32;

// A texel at least this solid is a surface.
const SURFACE_ALPHA = 0.5;
// Minification by less than this share of a level is rounding, not zoom.
const LEVEL_SLACK = 0.01;
// Bilinear filtering already blurs by this share of a level, so the next level waits until then.
const SHARP_LEVELS = 0.3;

@group(0) @binding(1) var<storage> layers: array<LayerLook>;
// For each picture: x and y, width and height, both as 16-bit pairs; the page; and its normal picture, which
// its emissive one follows. That one has its brightness there instead.
@group(0) @binding(2) var<storage> slots: array<vec4u>;
@group(0) @binding(3) var pages: texture_2d_array<f32>;

@vertex
fn place(@builtin(vertex_index) index: u32, quad: Quad) -> Fragment {
    bind_climate();
    var unit = strip_corner(index);
    let layer = layers[quad.layer_and_opacity.x];
    let slot = slots[quad.picture];
    let opacity = layer.color.a * f32(quad.layer_and_opacity.y) / 65535.0;
    let origin = vec3f(frame.origin.x, 0.0, frame.origin.y);
    let shift = vec3f(layer.shift.x, 0.0, layer.shift.y);
    let pivot = quad.pivot - origin + shift;
    let turns = any(quad.turn != vec2f(0.0));
    let painted = vec2f(length(quad.flat_across), length(quad.flat_down));
    let art_px = select(vec2f(length(quad.across), length(quad.down)), painted, painted.y > 0.0);

    var out: Fragment;
    out.traits = quad.traits;
    out.slot = slot;
    out.normals = slots[slot.w] * u32(slot.w != 0u);
    out.emissive = slots[slot.w + 1u] * u32(slot.w != 0u);
    out.repeat = quad.repeat;
    out.color = vec4f(layer.color.rgb, 1.0) * opacity;
    out.corner = vec4f(quad.corner - origin + shift, pivot.x);
    out.across = vec4f(quad.across, art_px.x);
    out.down = vec4f(quad.down, art_px.y);
    // Mirrored art faces the same way as the rest: up if it lies, and otherwise toward the viewer.
    var normal = normalize(cross(quad.down, quad.across));
    let stands = abs(normal.y) < 0.05;
    let viewer = select(UP, select(vec3f(0.0, 0.0, 1.0), frame.toward_eye, IN_3D && !turns), stands);
    normal *= select(-1.0, 1.0, dot(normal, viewer) >= 0.0);
    out.facing = pack_normal(normal) | select(select(LIES, STANDS, stands), IS_CARD, turns) << 21u;
    if (quad.traits & SEEN_FROM_ABOVE) != 0u {
        out.facing = pack_normal(UP) | IS_CARD << 21u;
    }
    var is_shown = slot.y != 0u;
    out.bend.w = pivot.y;
    if HAS_MATERIALS {
        let material = (quad.traits >> 1u) & 7u;
        let is_grass = material == GRASS;
        let is_free = (quad.traits & LOOSE) != 0u || (stands && (is_grass || turns));
        if (is_grass || material == FOLIAGE) && is_free && quad.flat_across.y == 0.0 && quad.flat_down.y > 0.0 {
            let foot = select(out.corner.xyz + quad.across / 2.0 + quad.down, pivot, stands);
            let yaw = select(0.0, frame.angles.x * quad.turn.x, IN_3D);
            let bend = bend_at(foot, vec2f(cos(yaw), -sin(yaw)), is_grass);
            out.bend = vec4f(bend.wind, bend.walker + foot.x - pivot.x, bend.parting, pivot.y);
            out.traits |= BENDS;
            unit.x += (2.0 * unit.x - 1.0) * MOST_BEND / art_px.x;
            is_shown &= !(IN_3D && is_grass && stands && is_thinned(foot));
        }
        let water = cell_at(out.corner.xz + quad.across.xz * unit.x + quad.down.xz * unit.y).water;
        out.murk = mix(0.45, 1.0, saturate(water / frame.climate.clarity));
    }
    out.unit = unit;
    if IN_3D {
        var scene = out.corner.xyz + quad.across * unit.x + quad.down * unit.y;
        var shown = scene;
        if turns {
            // `Orbit::card` in src/world/camera.rs.
            let angles = frame.angles * quad.turn;
            let step = scene - pivot;
            let front = vec3f(sin(angles.x), 0.0, cos(angles.x));
            let beside = pivot + vec3f(front.z, 0.0, -front.x) * step.x;
            shown = beside + (UP * cos(angles.y) - front * sin(angles.y)) * step.y;
            // In the lit look a card only seems to lean, so it never sinks into a wall behind it.
            scene = select(shown, beside + UP * step.y, frame.look == LOOK_LIT);
        }
        out.clip = scene_to_clip(shown);
        let deep = scene_to_clip(scene + frame.toward_eye * frame.rank_depth * layer.rank);
        out.clip.z = deep.z / deep.w * out.clip.w;
    } else {
        out.clip = flat_to_clip(quad.flat_corner - frame.origin + quad.flat_across * unit.x + quad.flat_down * unit.y + layer.shift);
    }
    // An animation's empty frame has no size, and draws nothing.
    out.clip *= f32(is_shown);
    return out;
}

fn halved(size: vec2i) -> vec2i {
    return (size + 1) / 2;
}

// Every read is clamped to the level, so a neighbour in the atlas can never show.
fn bilinear(corner: vec2i, size: vec2i, page: i32, place: vec2f) -> vec4f {
    let at = place * vec2f(size) - 0.5;
    let low = corner + clamp(vec2i(floor(at)), vec2i(0), size - 1);
    let high = corner + clamp(vec2i(floor(at)) + 1, vec2i(0), size - 1);
    let share = fract(at);
    let top = mix(textureLoad(pages, low, page, 0), textureLoad(pages, vec2i(high.x, low.y), page, 0), share.x);
    let bottom = mix(textureLoad(pages, vec2i(low.x, high.y), page, 0), textureLoad(pages, high, page, 0), share.x);
    return mix(top, bottom, share.y);
}

// The levels lie as `levels` in src/render/levels.rs puts them: in a column right of the picture.
fn level_after(level: vec4i, whole: vec4i) -> vec4i {
    let next = vec4i(select(level.xy + vec2i(0, level.w), level.xy + vec2i(level.z, 0), level.x == whole.x), halved(level.zw));
    return select(next, level, max(level.z, level.w) == 1);
}

fn level_of(whole: vec4i, number: f32) -> vec4i {
    var level = whole;
    for (var step = 1.0; MINIFIES && step <= min(number, 10.0); step += 1.0) {
        level = level_after(level, whole);
    }
    return level;
}

fn minified(area: vec4i, page: i32, place: vec2f, number: f32) -> vec4f {
    let fine = level_of(area, number);
    let coarse = level_after(fine, area);
    return mix(bilinear(fine.xy, fine.zw, page, place), bilinear(coarse.xy, coarse.zw, page, place), smoothstep(SHARP_LEVELS, 1.0, fract(number)));
}

// One texel of the nearest level.
fn nearest(slot: vec4u, place: vec3f) -> vec4f {
    let level = level_of(unpack_slot(slot), place.z + 0.35);
    return textureLoad(pages, level.xy + clamp(vec2i(floor(place.xy * vec2f(level.zw))), vec2i(0), level.zw - 1), slot.z, 0);
}

// A px whose middle is exactly between two texels takes the one right of it or below it, on every driver.
fn untied(unit: vec2f) -> vec2f {
    return unit + 0.005 * (dpdx(unit) + dpdy(unit));
}

// The place in a quad's picture, from 0 to 1, and the level to read there.
fn place_in_picture(in: Fragment) -> vec3f {
    let place = untied(in.unit) * in.repeat;
    let texel = place * vec2f(unpack_slot(in.slot).zw);
    let level = 0.5 * log2(max(dot(dpdx(texel), dpdx(texel)), dot(dpdy(texel), dpdy(texel))));
    return vec3f(select(place, fract(place), IN_3D && any(in.repeat != vec2f(1.0))), level);
}

// How far across a quad its art has slid at a px, as a share of its width.
fn slid(in: Fragment, unit: vec2f) -> f32 {
    if !HAS_MATERIALS || (in.traits & BENDS) == 0u {
        return 0.0;
    }
    let art_px = vec2f(in.across.w, in.down.w);
    let middle = (floor(unit * art_px) + 0.5) / art_px;
    let above = select(in.corner.y + in.down.y * middle.y - in.bend.w, (1.0 - middle.y) * art_px.y, in.down.y == 0.0);
    let beside = in.corner.x + in.across.x * middle.x - in.corner.w;
    let slide = slide_of(Bend(in.bend.x, in.bend.y, in.bend.z), beside, above, (in.traits >> 1u & 7u) == GRASS);
    // Between the two sides of a parting there is nothing.
    let is_gap = in.bend.z > 0.0 && (beside - in.bend.y) * (beside - slide - in.bend.y) < 0.0;
    return select(slide * sign(in.across.x) / art_px.x, 1e3, is_gap);
}

fn is_off_art(in: Fragment, across: f32) -> bool {
    return HAS_MATERIALS && (in.traits & BENDS) != 0u && (across < 0.0 || across >= 1.0);
}

// The material of one of a quad's texels. `traits_of` in src/world/gallery.rs tells banks from water too.
fn material_at(in: Fragment, texel: vec4f) -> u32 {
    let is_bank = (in.traits & BANKED) != 0u && max(texel.r, 0.8 * texel.g) > texel.b;
    return select((in.traits >> 1u) & 7u, 0u, is_bank);
}

// Premultiplied, and gamma-encoded as the art is.
fn read(slot: vec4u, place: vec3f) -> vec4f {
    let area = unpack_slot(slot);
    if MINIFIES && place.z > LEVEL_SLACK {
        return minified(area, i32(slot.z), place.xy, place.z);
    }
    return textureLoad(pages, area.xy + clamp(vec2i(floor(place.xy * vec2f(area.zw))), vec2i(0), area.zw - 1), slot.z, 0);
}

@fragment
fn albedo(in: Fragment) -> @location(0) vec4f {
    var place = place_in_picture(in);
    place.x -= slid(in, place.xy);
    var texel = read(in.slot, place) * f32(!is_off_art(in, place.x));
    if IN_3D && texel.a < ALPHA_CUT {
        discard;
    }
    if HAS_MATERIALS {
        let material = material_at(in, texel);
        // Foam hides the bed, however shallow.
        texel *= select(1.0, max(in.murk, min(texel.r, texel.g)), is_water(material));
        texel = select(texel, in_season(texel), material == GRASS || material == FOLIAGE);
    }
    return select(texel * in.color, vec4f(0.0), !IN_3D && frame.look == LOOK_CLASSIC && texel.a < CLASSIC_ALPHA_CUT);
}

@fragment
fn position(in: Fragment) -> Place {
    var place = place_in_picture(in);
    var unit = untied(in.unit);
    let slide = slid(in, unit);
    place.x -= slide;
    unit.x -= slide;
    let art = nearest(in.slot, place);
    if art.a * in.color.a < SURFACE_ALPHA || is_off_art(in, unit.x) {
        discard;
    }
    // All of a px of art is at one point, so shadows keep to its grid and both views light it alike.
    let art_px = vec2f(in.across.w, in.down.w);
    let middle = min((clamp(floor(unit * art_px), vec2f(0.0), ceil(art_px) - 1.0) + 0.5) / art_px, vec2f(1.0));
    let point = in.corner.xyz + in.across.xyz * middle.x + in.down.xyz * middle.y;
    let beside = point.x - in.corner.w;
    var relief = in.facing & 0x1fffffu;
    if in.facing >> 21u == IS_CARD && relief != pack_normal(UP) {
        // With nothing else to go by, what turns is round.
        relief = pack_normal(normalize(vec3f(0.9 * beside / (abs(beside) + 8.0), 0.0, 1.0)));
    }
    var glow = vec3u(0u);
    if HAS_NORMALS && in.normals.y != 0u {
        let texel = nearest(in.normals, place);
        if texel.a > 0.0 {
            let own = texel.rgb / texel.a * 2.0 - 1.0;
            relief = pack_normal(normalize(normalize(in.across.xyz) * own.x - normalize(in.down.xyz) * own.y + unpack_normal(in.facing) * max(own.z, 0.05)));
        }
    }
    if HAS_GLOW && in.emissive.y != 0u {
        glow = vec3u(min(nearest(in.emissive, place).rgb * bitcast<f32>(in.emissive.w) * GLOW_STEPS + 0.5, vec3f(511.0)));
    }
    let material = material_at(in, art);
    var marks = material << MATERIAL_SHIFT;
    if IS_WEATHERED && in.facing >> 21u != LIES {
        // Snow caps the top two px of a shape, and drifts round the foot of grass.
        let over = place.y - 2.0 / f32(unpack_slot(in.slot).w);
        let is_top = over > 0.0 && nearest(in.slot, vec3f(place.x, over, place.z)).a < SURFACE_ALPHA;
        let depth = frame.climate.snow_depth * saturate(frame.climate.snow + cell_at(point.xz).snow);
        marks |= select(0u, HOLDS_SNOW, is_top || (material == GRASS && point.y - in.bend.w < depth) || (in.traits & SEEN_FROM_ABOVE) != 0u);
    }
    let offset = u32(clamp(round(2.0 * beside) + 1024.0, 0.0, 2047.0));
    return Place(vec4f(point, f32(in.facing)), vec2u(relief | offset << 21u, glow.r | glow.g << 9u | glow.b << 18u | marks));
}
