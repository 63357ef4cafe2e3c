// Rasterises the quads in compute shaders. `bin` places each quad's corners, culls it, and sorts it into tiles. `draw` then has a
// thread for each pixel, which takes the quads of its tile in order and keeps its colour and depth in registers.

#import geometry/mesh_layer
#import quads/fragment
#import tiled/masks
#import tiled/triangles
#import generated/PlacedQuad
#import generated/QuadRuns

// Whether a layer of models lies under the quads.
override HAS_MESH_LAYER: bool = false;

// Corners are rounded to this fraction of a pixel, as hardware rounds them.
const SUBPIXELS = 256.0;
// A corner that is further than this many pixels from the picture stays homogeneous.
const GUARD_BAND = 16384.0;

@bind var<uniform> runs: QuadRuns;
@bind var<storage, read_write> placed_out: array<PlacedQuad>;
@bind var<storage> placed: array<PlacedQuad>;
@bind var albedo_out: texture_storage_2d<rgba8unorm, write>;
@bind var visibility_out: texture_storage_2d<rgba8unorm, write>;
@bind var art_coords_out: texture_storage_2d<rgba8unorm, write>;
@bind var tiled_depth_out: texture_storage_2d<r32uint, write>;

@compute @workgroup_size(TILE_THREADS)
fn bin(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tiling.count {
        return;
    }
    let is_in_run = vec4u((vec4u(id.x) < runs.ends) & (vec4u(id.x) >= vec4u(0u, runs.ends.xyz)));
    let depth_use = dot(is_in_run, runs.depth_uses);
    let number = id.x + dot(is_in_run, runs.offsets);
    var corners: array<Fragment, 4>;
    for (var index = 0u; index < 4u; index++) {
        corners[index] = place_corner(number, index, depth_use);
    }
    let clips = transpose(mat4x4f(corners[0].clip, corners[1].clip, corners[2].clip, corners[3].clip));
    let w = clips[3];
    var xs = (w + clips[0]) * f32(tiling.size.x) / 2.0;
    var ys = (w - clips[1]) * f32(tiling.size.y) / 2.0;
    let is_outside = all(xs < vec4f(0.0)) || all(ys < vec4f(0.0)) || all(clips[0] > w) || all(-clips[1] > w);
    if is_outside || all(w <= vec4f(0.0)) {
        return;
    }
    let is_near = max(abs(xs), abs(ys)) < GUARD_BAND * w;
    let factors = select(vec4f(1.0), 1.0 / w, is_near);
    xs = select(xs, round(xs * factors * SUBPIXELS) / SUBPIXELS, is_near);
    ys = select(ys, round(ys * factors * SUBPIXELS) / SUBPIXELS, is_near);
    let halves = mat2x4f(vec4f(xs.xy, ys.xy), vec4f(xs.zw, ys.zw));
    let least = min(halves[0], halves[1]);
    let most = max(halves[0], halves[1]);
    let tight = vec4f(min(least.xz, least.yw), max(most.xz, most.yw));
    let bounds = select(vec4f(0.0, 0.0, vec2f(tiling.size)), tight, all(is_near));
    if add_to_tiles(id.x, bounds.xy, bounds.zw) {
        let units = transpose(mat4x3f(corners[0].unit, corners[1].unit, corners[2].unit, corners[3].unit));
        let points = transpose(mat4x3f(corners[0].point, corners[1].point, corners[2].point, corners[3].point));
        let own = corners[0];
        placed_out[id.x] = PlacedQuad(
            bounds,
            xs,
            ys,
            select(clips[2], clips[2] / w, is_near),
            select(w, vec4f(1.0), is_near),
            factors,
            array(units[0], units[1], units[2]),
            array(points[0], points[1], points[2]),
            own.slot,
            own.color,
            own.sizes,
            own.from_foot,
            own.bend,
            depth_use,
        );
    }
}

// What the targets hold at one pixel.
struct Pixel {
    color: vec4f,
    words: vec2u,
    depth: f32,
}

fn with_quad(under: Pixel, item: u32, pixel: vec2f) -> Pixel {
    let quad = &placed[item];
    if any(pixel < quad.bounds.xy) || any(pixel > quad.bounds.zw) {
        return under;
    }
    let weights = weights_in_quad(quad.xs, quad.ys, quad.ws, pixel);
    let total = dot(weights.own, quad.ws);
    if total * dot(weights.own, vec4f(1.0)) <= 0.0 {
        return under;
    }
    // Depth is found relative to a corner's, because the layers of one plane are only a few roundings apart.
    let reference = quad.zs.y / max(quad.ws.y, 1.0);
    let depth = reference + dot(weights.own, quad.zs - reference * quad.ws) / total;
    let depth_use = quad.depth_use;
    if depth > 1.0 || depth < select(under.depth, 0.0, depth_use == DEPTH_NONE) {
        return under;
    }
    let factors = quad.factors / dot(weights.own, quad.factors);
    let shares = weights.own * factors;
    let unit = shares * mat3x4f(quad.units[0], quad.units[1], quad.units[2]);
    let from_unit = mat2x4f((quad.units[0] - unit.x) * factors, (quad.units[1] - unit.y) * factors);
    let point = shares * mat3x4f(quad.points[0], quad.points[1], quad.points[2]);
    let in = Fragment(vec4f(pixel, depth, 1.0), unit, quad.slot, quad.color, quad.sizes, quad.bend, quad.from_foot, point);
    let texel = draw_texel(in, weights.right * from_unit, weights.below * from_unit, vec3f(0.0), depth_use);
    if !texel.is_drawn {
        return under;
    }
    let color = saturate(texel.color);
    return Pixel(
        round(saturate(color + under.color * (1.0 - color.a)) * 255.0) / 255.0,
        select(under.words, texel.words, texel.is_solid),
        select(under.depth, depth, depth_use == DEPTH_LYING || depth_use == DEPTH_UPRIGHT),
    );
}

@compute @workgroup_size(TILE_THREADS)
fn draw(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    let id = pixel_in_tile(tile.xy, thread);
    let middle = vec2f(id) + 0.5;
    var pixel = Pixel();
    if HAS_MESH_LAYER {
        let layer = mesh_layer_at(middle, IN_3D);
        pixel = Pixel(layer.albedo, vec2u(0u), layer.depth);
    }
    for (var start = 0u; start < mask_words(); start += BLOCK_WORDS) {
        var cursor = load_block(tile.xy, thread, start);
        while next_item(&cursor) {
            pixel = with_quad(pixel, cursor.item, middle);
        }
    }
    if all(id < tiling.size) {
        textureStore(albedo_out, id, pixel.color);
        textureStore(visibility_out, id, word_to_texel(pixel.words.x) * f32(pixel.words.x != 0u));
        textureStore(art_coords_out, id, word_to_texel(pixel.words.y));
        textureStore(tiled_depth_out, id, vec4u(bitcast<u32>(pixel.depth)));
    }
}
