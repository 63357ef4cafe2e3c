// Sorts the flat view's depth queue, by the rules of `src/world/view/depth_sort.rs`, and writes its ranges of quads in that order.

#import generated/QuadRange
#import generated/QueueEntry
#import generated/QueueSorting
#import generated/constants

@bind var<uniform> sorting: QueueSorting;
// The groups of tiles in their own order, and then the characters.
@bind var<storage> entries: array<QueueEntry>;
@bind var<storage> tile_ranges: array<QuadRange>;
// Each entry's place before regions are considered, and in `places` after it.
@bind var<storage, read_write> keys: array<vec2u>;
@bind var<storage, read_write> places: array<vec3u>;
@bind var<storage, read_write> ranges: array<QuadRange>;

// An entry's index takes this many bits.
const INDEX_BITS = 12u;
const INDEX_MASK = (1u << INDEX_BITS) - 1u;
const NONE = ~0u;

// The entries of one region, each below its place among them.
var<workgroup> members: array<u32, MOST_QUEUED>;
// For each member, the number of others that must still come before it.
var<workgroup> waiting_for: array<u32, MOST_QUEUED>;
var<workgroup> shared_word: atomic<u32>;
var<workgroup> uniform_word: u32;

fn has(entry: QueueEntry, flag: u32) -> bool {
    return (entry.flags & flag) != 0u;
}

fn is_less(first: vec2u, second: vec2u) -> bool {
    return first.x < second.x || (first.x == second.x && first.y < second.y);
}

fn is_before(character: QueueEntry, tile: QueueEntry) -> bool {
    let is_behind = select(character.y < tile.y - QUEUE_TIE, character.y <= tile.y + QUEUE_COVER, has(tile, QUEUED_COVERS));
    return has(tile, QUEUED_OVER) || (is_behind && !has(tile, QUEUED_UNDER));
}

// The low bits of a character's key are left for the tiles that come just before it.
fn key_of_character(index: u32) -> vec2u {
    let character = entries[index];
    let is_player = has(character, QUEUED_PLAYER);
    let bits = bitcast<u32>(character.y + QUEUE_TIE * f32(is_player));
    let ordered = bits ^ select(1u << 31u, NONE, bits >> 31u != 0u);
    return vec2u(ordered, (u32(is_player) << (2u * INDEX_BITS)) | (index << INDEX_BITS) | INDEX_MASK);
}

@compute @workgroup_size(QUEUE_THREADS)
fn find_keys(@builtin(global_invocation_id) id: vec3u) {
    var key = vec2u(NONE);
    if id.x < sorting.tile_count {
        let tile = entries[id.x];
        for (var index = sorting.tile_count; index < sorting.count; index++) {
            let own = key_of_character(index);
            key = select(key, own, !is_before(entries[index], tile) && is_less(own, key));
        }
        key.y = (key.y & ~INDEX_MASK) | id.x;
    } else if id.x < sorting.count {
        key = key_of_character(id.x);
    }
    if id.x < sorting.count {
        keys[id.x] = key;
        places[id.x] = vec3u(key, 0u);
    }
}

// Whether one entry of a region must come before another.
fn precedes(first: u32, second: u32) -> bool {
    let character = entries[max(first, second)];
    let tile = entries[min(first, second)];
    let is_pair = min(first, second) < sorting.tile_count && max(first, second) >= sorting.tile_count;
    let is_under = !has(character, QUEUED_ELEVATED) || (!has(tile, QUEUED_OVER) && is_before(character, tile));
    return is_pair && select(!is_under && !has(tile, QUEUED_OVER), is_under, first > second);
}

// Hands `shared_word` to all the threads, and gives it its next value.
fn take_shared_word(thread: u32, next: u32) -> u32 {
    workgroupBarrier();
    if thread == 0u {
        uniform_word = atomicExchange(&shared_word, next);
    }
    return workgroupUniformLoad(&uniform_word);
}

// Lists the entries that are in a character's region, and returns their number. That is 0 unless the character is its first.
fn list_region(character: u32, thread: u32) -> u32 {
    let own = entries[character];
    _ = take_shared_word(thread, 0u);
    for (var index = thread; index < sorting.count; index += QUEUE_THREADS) {
        if has(entries[index], own.flags & QUEUED_IN_REGION) && all(entries[index].region == own.region) {
            let is_earlier = index >= sorting.tile_count && index < character;
            members[atomicAdd(&shared_word, 1u + (u32(is_earlier) << INDEX_BITS)) & INDEX_MASK] = index;
        }
    }
    let count = take_shared_word(thread, NONE);
    return select(count, 0u, count > INDEX_MASK);
}

// A topological sort of each region that has a character. It always takes the earliest entry whose predecessors are placed. An entry
// that had to wait goes just after the latest one so far. There is no cycle, because each step from one character to the next leads south.
@compute @workgroup_size(QUEUE_THREADS)
fn sort_regions(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let count = list_region(sorting.tile_count + group.x, thread);
    for (var member = thread; member < count; member += QUEUE_THREADS) {
        let own = members[member];
        var before = vec2u(0u);
        for (var other = 0u; other < count; other++) {
            before += vec2u(u32(is_less(keys[members[other]], keys[own])), u32(precedes(members[other], own)));
        }
        waiting_for[member] = (before.x << INDEX_BITS) | before.y;
    }
    workgroupBarrier();
    for (var member = thread; member < count; member += QUEUE_THREADS) {
        members[member] |= waiting_for[member] & ~INDEX_MASK;
        waiting_for[member] &= INDEX_MASK;
    }
    var latest = 0u;
    for (var turn = 0u; turn < count; turn++) {
        for (var member = thread; member < count; member += QUEUE_THREADS) {
            atomicMin(&shared_word, select(NONE, members[member], waiting_for[member] == 0u));
        }
        let next = take_shared_word(thread, NONE);
        latest = max(latest, next);
        for (var member = thread; member < count; member += QUEUE_THREADS) {
            let own = members[member];
            // Counting on from zero takes the placed entry out of the running.
            waiting_for[member] -= u32(own == next || precedes(next & INDEX_MASK, own & INDEX_MASK));
            if own == next {
                places[own & INDEX_MASK] = vec3u(keys[latest & INDEX_MASK], turn);
            }
        }
    }
}

// The ranges and the clusters of all the entries that come before a workgroup's.
var<workgroup> totals: array<atomic<u32>, 2>;

@compute @workgroup_size(QUEUE_THREADS)
fn write_ranges(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread < 2u {
        atomicStore(&totals[thread], 0u);
    }
    workgroupBarrier();
    let own = places[group.x];
    var before = vec2u(0u);
    for (var index = thread; index < sorting.count; index += QUEUE_THREADS) {
        let other = places[index];
        let is_earlier = is_less(other.xy, own.xy) || (all(other.xy == own.xy) && other.z < own.z);
        before += vec2u(entries[index].range_count, entries[index].cluster_count) * u32(is_earlier);
    }
    atomicAdd(&totals[0], before.x);
    atomicAdd(&totals[1], before.y);
    workgroupBarrier();
    let entry = entries[group.x];
    for (var index = thread; index < entry.range_count; index += QUEUE_THREADS) {
        var range = QuadRange(0u, entry.first, entry.quad_count, 0u, 0u, 0u);
        if group.x < sorting.tile_count {
            range = tile_ranges[entry.first + index];
        }
        range.first_cluster += sorting.first_cluster + atomicLoad(&totals[1]);
        range.depth_use = sorting.depth_use;
        ranges[sorting.first_range + atomicLoad(&totals[0]) + index] = range;
    }
}
