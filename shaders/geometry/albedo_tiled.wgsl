// Rasterises the quads in compute shaders. `bin` places the corners of each quad of a phase's clusters, culls it, and sorts it into
// tiles. `draw` then has a thread for each pixel, which takes the quads of its tile in order and keeps its colour and depth in registers.

#import quads/clusters
#import geometry/mesh_layer
#import quads/fragment
#import tiled/masks
#import tiled/triangles
#import generated/PlacedQuad

// Whether a layer of models lies under the quads.
override HAS_MESH_LAYER: bool = false;

// Corners are rounded to this fraction of a pixel, as hardware rounds them.
const SUBPIXELS = 256.0;
// A corner that is further than this many pixels from the picture stays homogeneous.
const GUARD_BAND = 16384.0;

@bind var<storage> clusters: array<PlacedCluster>;
@bind var<storage> listed: array<u32>;
@bind var<storage> counts: array<u32>;
@bind var<storage, read_write> placed_out: array<PlacedQuad>;
@bind var<storage> placed: array<PlacedQuad>;
@bind var albedo_out: texture_storage_2d<rgba8unorm, write>;
@bind var visibility_out: texture_storage_2d<rgba8unorm, write>;
@bind var art_coords_out: texture_storage_2d<rgba8unorm, write>;
@bind var tiled_depth_out: texture_storage_2d<r32uint, write>;

// The tile's word of `tile_depths`, as its threads find it.
var<workgroup> farthest: atomic<u32>;
var<workgroup> is_kept: u32;

@compute @workgroup_size(TILE_THREADS)
fn bin(@builtin(global_invocation_id) id: vec3u) {
    let place = id.x / CLUSTER_QUADS;
    if place >= counts[4u * culling.phase + 3u] {
        return;
    }
    let index = listed[culling.phase * culling.cluster_count + place];
    let cluster = clusters[index];
    let lane = id.x % CLUSTER_QUADS;
    var item = cluster.quads_before + lane;
    for (var group = 0u; group < index / TILE_THREADS; group++) {
        item += counts[QUAD_COUNTS + 1u + group];
    }
    if lane < cluster.count {
        bin_quad(item, cluster.first + lane, cluster.depth_use);
    }
}

fn bin_quad(item: u32, number: u32, depth_use: u32) {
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
    if add_to_tiles(item, bounds.xy, bounds.zw) {
        let units = transpose(mat4x3f(corners[0].unit, corners[1].unit, corners[2].unit, corners[3].unit));
        let points = transpose(mat4x3f(corners[0].point, corners[1].point, corners[2].point, corners[3].point));
        let own = corners[0];
        placed_out[item] = PlacedQuad(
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
    // Nothing that lies beyond this depth can show.
    opaque_depth: f32,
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
    let writes_depth = depth_use == DEPTH_LYING || depth_use == DEPTH_UPRIGHT;
    return Pixel(
        round(saturate(color + under.color * (1.0 - color.a)) * 255.0) / 255.0,
        select(under.words, texel.words, texel.is_solid),
        select(under.depth, depth, writes_depth),
        select(under.opaque_depth, depth, writes_depth && color.a == 1.0),
    );
}

@compute @workgroup_size(TILE_THREADS)
fn draw(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    let tile_index = tile.y * culling.columns + tile.x;
    if IN_3D {
        if thread == 0u {
            is_kept = culling.phase * tile_depths[tile_index];
            atomicStore(&farthest, ~0u);
        }
        if workgroupUniformLoad(&is_kept) != 0u {
            return;
        }
    }
    let id = pixel_in_tile(tile.xy, thread);
    let middle = vec2f(id) + 0.5;
    var pixel = Pixel();
    if HAS_MESH_LAYER {
        let layer = mesh_layer_at(middle, IN_3D);
        pixel = Pixel(layer.albedo, vec2u(0u), layer.depth, layer.depth);
    }
    for (var start = 0u; 32u * start < counts[QUAD_COUNTS]; start += BLOCK_WORDS) {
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
        if IN_3D {
            atomicMin(&farthest, bitcast<u32>(pixel.opaque_depth) + 1u);
        }
    }
    if IN_3D {
        workgroupBarrier();
        if thread == 0u {
            tile_depths[tile_index] = atomicLoad(&farthest);
        }
    }
}
