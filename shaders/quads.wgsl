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
}

// `LayerLook` in src/world/scene.rs.
struct LayerLook {
    color: vec4f,
    shift: vec2f,
    rank: f32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // In texels of the picture.
    @location(0) texel: vec2f,
    @location(1) scene: vec3f,
    // The picture's top left in its page, and its size.
    @location(2) @interpolate(flat) slot: vec4i,
    @location(3) @interpolate(flat) page: i32,
    // Premultiplied.
    @location(4) @interpolate(flat) color: vec4f,
    @location(5) @interpolate(flat) normal: f32,
    @location(6) @interpolate(flat) repeats: u32,
}

override IN_3D: bool;
// Texels clearer than this are left out, so that they write no depth.
override ALPHA_CUT: f32;

// A texel at least this solid is a surface.
const SURFACE_ALPHA = 0.5;
// Minification by less than this share of a level is rounding, not zoom.
const LEVEL_SLACK = 0.01;
// Bilinear filtering already blurs by this share of a level, so the next level waits until then.
const SHARP_LEVELS = 0.3;

@group(0) @binding(1) var<storage> layers: array<LayerLook>;
// For each picture: x and y, width and height, both as 16-bit pairs, and the page.
@group(0) @binding(2) var<storage> slots: array<vec4u>;
@group(0) @binding(3) var pages: texture_2d_array<f32>;

@vertex
fn place(@builtin(vertex_index) index: u32, quad: Quad) -> Fragment {
    let unit = strip_corner(index);
    let layer = layers[quad.layer_and_opacity.x];
    let slot = slots[quad.picture];
    let opacity = layer.color.a * f32(quad.layer_and_opacity.y) / 65535.0;
    let origin = vec3f(frame.origin.x, 0.0, frame.origin.y);
    let shift = vec3f(layer.shift.x, 0.0, layer.shift.y);
    var normal = normalize(cross(quad.down, quad.across));

    var out: Fragment;
    out.slot = unpack_slot(slot);
    out.page = i32(slot.z);
    out.texel = unit * vec2f(out.slot.zw) * quad.repeat;
    out.repeats = u32(any(quad.repeat != vec2f(1.0)));
    out.color = vec4f(layer.color.rgb, 1.0) * opacity;
    out.scene = quad.corner - origin + quad.across * unit.x + quad.down * unit.y + shift;
    if IN_3D {
        var shown = out.scene;
        if any(quad.turn != vec2f(0.0)) {
            // `Orbit::card` in src/world/camera.rs.
            let angles = frame.angles * quad.turn;
            let pivot = quad.pivot - origin + shift;
            let step = out.scene - pivot;
            normal = vec3f(sin(angles.x), 0.0, cos(angles.x));
            let beside = pivot + vec3f(normal.z, 0.0, -normal.x) * step.x;
            shown = beside + (vec3f(0.0, cos(angles.y), 0.0) - normal * sin(angles.y)) * step.y;
            // In the lit look a card only seems to lean, so it never sinks into a wall behind it.
            out.scene = select(shown, beside + vec3f(0.0, step.y, 0.0), frame.look == LOOK_LIT);
        }
        out.clip = scene_to_clip(shown);
        let deep = scene_to_clip(out.scene + frame.toward_eye * frame.rank_depth * layer.rank);
        out.clip.z = deep.z / deep.w * out.clip.w;
    } else {
        out.clip = flat_to_clip(quad.flat_corner - frame.origin + quad.flat_across * unit.x + quad.flat_down * unit.y + layer.shift);
    }
    // Mirrored art faces the same way as the rest: toward the viewer.
    let viewer = select(vec3f(0.0, 1.0, 1.0), frame.toward_eye, IN_3D);
    out.normal = pack_normal(normal * select(-1.0, 1.0, dot(normal, viewer) >= 0.0));
    // An animation's empty frame has no size, and draws nothing.
    out.clip *= f32(slot.y != 0u);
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
fn minified(in: Fragment, texel: vec2f, level: f32) -> vec4f {
    var corner = in.slot.xy;
    var size = in.slot.zw;
    var next_corner = corner + vec2i(size.x, 0);
    for (var step = 0; step < i32(level) && max(size.x, size.y) > 1; step++) {
        corner = next_corner;
        size = halved(size);
        next_corner = corner + vec2i(0, size.y);
    }
    let place = texel / vec2f(in.slot.zw);
    let fine = bilinear(corner, size, in.page, place);
    if max(size.x, size.y) == 1 || fract(level) <= SHARP_LEVELS {
        return fine;
    }
    return mix(fine, bilinear(next_corner, halved(size), in.page, place), smoothstep(SHARP_LEVELS, 1.0, fract(level)));
}

// Premultiplied, and gamma-encoded as the art is.
fn art(in: Fragment) -> vec4f {
    let level = 0.5 * log2(max(dot(dpdx(in.texel), dpdx(in.texel)), dot(dpdy(in.texel), dpdy(in.texel))));
    var texel = in.texel;
    if IN_3D && in.repeats != 0u {
        texel = fract(texel / vec2f(in.slot.zw)) * vec2f(in.slot.zw);
    }
    if level > LEVEL_SLACK {
        return minified(in, texel, level);
    }
    return textureLoad(pages, in.slot.xy + clamp(vec2i(floor(texel)), vec2i(0), in.slot.zw - 1), in.page, 0);
}

@fragment
fn albedo(in: Fragment) -> @location(0) vec4f {
    let texel = art(in);
    if IN_3D && texel.a < ALPHA_CUT {
        discard;
    }
    return select(texel * in.color, vec4f(0.0), !IN_3D && frame.look == LOOK_CLASSIC && texel.a < CLASSIC_ALPHA_CUT);
}

@fragment
fn position(in: Fragment) -> @location(0) vec4f {
    if art(in).a * in.color.a < SURFACE_ALPHA {
        discard;
    }
    return vec4f(in.scene, in.normal);
}
