// Culls clusters of quads for the tiled rasteriser: against the view, and in two phases against the depth of its tiles.
//
// `cull` guesses from the last frame's depths what is hidden, and lists that for the second phase. The first draws the rest. `retest`
// then checks each guess against the new depths. Quads blend in their order, so a tile where a guess was wrong is drawn again with all
// of them. Each phase places its quads in an indirect dispatch.

#import quads/vertex
#import generated/ClusterCulling
#import generated/PlacedCluster
#import generated/QuadRange

@bind var<uniform> culling: ClusterCulling;
@bind var<storage> ranges: array<QuadRange>;
@bind var<storage, read_write> clusters_out: array<PlacedCluster>;
// The clusters of each phase, in no order. The second phase's come after room for all of the first's.
@bind var<storage, read_write> listed_out: array<u32>;
// For each phase, the three sizes of its dispatch and the number of its clusters. At `QUAD_COUNTS` is the number of quads in
// view, and after it that of each workgroup of `cull`.
@bind var<storage, read_write> counts_out: array<atomic<u32>>;
// For each tile, one more than the bits of the depth beyond which nothing can show. Zero asks for the tile to be drawn again.
@bind var<storage, read_write> tile_depths: array<u32>;

const CLUSTERS_PER_WORKGROUP = TILE_THREADS / CLUSTER_QUADS;
// A cluster that covers more tiles than this is drawn without a test.
const MOST_TESTED_TILES = 256u;

var<workgroup> quads_in_view: array<u32, TILE_THREADS>;

fn range_of(cluster: u32) -> QuadRange {
    var first = 0u;
    var end = culling.range_count;
    while first + 1u < end {
        let middle = (first + end) / 2u;
        let is_after = ranges[middle].first_cluster <= cluster;
        first = select(first, middle, is_after);
        end = select(middle, end, is_after);
    }
    return ranges[first];
}

// Where a cluster's box is in the picture.
struct ScreenBox {
    is_in_view: bool,
    // The first tile, and in `zw` the last.
    tiles: vec4u,
    // The depth of its nearest corner. It is over 1 if the box reaches behind the eye.
    depth: f32,
}

// `bounds` is a cluster's record, whose `corner` is the middle of its box, and `across` its half size.
fn on_screen(bounds: Quad) -> ScreenBox {
    let half = bounds.across + CULLING_SLACK + frame.rank_depth * (bounds.rank + 1.0);
    var low = vec2f(1.0);
    var high = vec2f(-1.0);
    var depth = 0.0;
    var inside = vec4f(-1.0);
    for (var index = 0u; index < 8u; index++) {
        let corner = bounds.corner + select(-half, half, (vec3u(index) & vec3u(1u, 2u, 4u)) != vec3u(0u));
        let clip = select(flat_to_clip(corner.xz), scene_to_clip(corner), IN_3D);
        inside = max(inside, clip.w + vec4f(clip.xy, -clip.xy));
        low = min(low, clip.xy / clip.w * vec2f(1.0, -1.0));
        high = max(high, clip.xy / clip.w * vec2f(1.0, -1.0));
        depth = max(depth, select(2.0, clip.z / clip.w, clip.w > 0.0));
    }
    let size = vec2f(culling.size).xyxy;
    let pixels = clamp((vec4f(low, high) + 1.0) / 2.0 * size, vec4f(0.0), size - 1.0);
    return ScreenBox(all(inside >= vec4f(0.0)), vec4u(pixels) / TILE_SIDE, depth);
}

fn tile_count(tiles: vec4u) -> u32 {
    return (tiles.z - tiles.x + 1u) * (tiles.w - tiles.y + 1u);
}

// The index in `tile_depths` of one of a rectangle's tiles.
fn tile_in(tiles: vec4u, number: u32) -> u32 {
    let width = tiles.z - tiles.x + 1u;
    return (tiles.y + number / width) * culling.columns + tiles.x + number % width;
}

fn is_hidden(cluster: PlacedCluster) -> bool {
    let count = tile_count(cluster.tiles);
    var is_behind = count <= MOST_TESTED_TILES && cluster.depth <= 1.0;
    for (var number = 0u; is_behind && number < count; number++) {
        is_behind = bitcast<u32>(cluster.depth) + 1u < tile_depths[tile_in(cluster.tiles, number)];
    }
    return is_behind;
}

// Lists a cluster for a phase. The phase's dispatch stays empty until it is started.
fn add_to_phase(cluster: u32, phase: u32) {
    let place = atomicAdd(&counts_out[4u * phase + 3u], 1u);
    listed_out[phase * culling.cluster_count + place] = cluster;
    if place % CLUSTERS_PER_WORKGROUP == 0u {
        atomicAdd(&counts_out[4u * phase], 1u);
    }
}

fn start_phase(phase: u32) {
    atomicStore(&counts_out[4u * phase + 1u], 1u);
    atomicStore(&counts_out[4u * phase + 2u], 1u);
}

// A cluster, with no quads if it is out of view.
fn placed_cluster(index: u32) -> PlacedCluster {
    let range = range_of(index);
    let number = index - range.first_cluster;
    let first = max(number * CLUSTER_QUADS, range.skipped) - range.skipped;
    let end = min((number + 1u) * CLUSTER_QUADS - range.skipped, range.count);
    var box = ScreenBox(true, vec4u(0u), 2.0);
    if range.bounds != 0u {
        box = on_screen(quad_at(range.bounds + number));
    }
    return PlacedCluster(box.tiles, box.depth, range.first + first, (end - first) * u32(box.is_in_view), range.depth_use, 0u, array<u32, 3>());
}

@compute @workgroup_size(TILE_THREADS)
fn cull(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    var cluster = PlacedCluster();
    if id.x < culling.cluster_count {
        cluster = placed_cluster(id.x);
    }
    quads_in_view[thread] = cluster.count;
    workgroupBarrier();
    // The quads in view are numbered in their drawing order, which the tiles' masks then keep.
    for (var other = 0u; other < thread; other++) {
        cluster.quads_before += quads_in_view[other];
    }
    if thread == TILE_THREADS - 1u {
        atomicStore(&counts_out[QUAD_COUNTS + 1u + id.x / TILE_THREADS], cluster.quads_before + cluster.count);
        atomicAdd(&counts_out[QUAD_COUNTS], cluster.quads_before + cluster.count);
    }
    if cluster.count > 0u {
        clusters_out[id.x] = cluster;
        add_to_phase(id.x, u32(culling.phase_count > 1u && is_hidden(cluster)));
    }
    if id.x == 0u {
        start_phase(0u);
    }
}

@compute @workgroup_size(TILE_THREADS)
fn retest(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= atomicLoad(&counts_out[7]) {
        return;
    }
    let cluster = clusters_out[listed_out[culling.cluster_count + id.x]];
    // A tile that another thread has just asked for hides nothing, which errs on the safe side.
    if !is_hidden(cluster) {
        start_phase(1u);
        for (var number = 0u; number < tile_count(cluster.tiles); number++) {
            tile_depths[tile_in(cluster.tiles, number)] = 0u;
        }
    }
}
