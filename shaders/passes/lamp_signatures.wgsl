// Hashes the steady lamps of each bin, with the numbers of their shadow masks. The light cache's keys include the result.

#import common/frame
#import common/hash
#import lighting/shadow_masks

@bind var<storage, read_write> lamp_signatures: array<u32>;

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn sign_bins(@builtin(global_invocation_id) id: vec3u) {
    let grid = frame.lamp_bins;
    if any(id.xy >= grid.count) {
        return;
    }
    let bin = id.y * grid.count.x + id.x;
    let list = list_of_bin(grid, bin);
    let end = end_of_masked(list);
    var signature = 0u;
    for (var number = 1u; number < CACHED_LIGHTS && number <= end - list.x; number++) {
        let shadow_id = lamp_at(list_word(end - number)).flags >> LAMP_SHADOW_ID_SHIFT;
        signature += hash_words(vec4u(shadow_id, number, 0u, 0u) * u32(shadow_id != 0u));
    }
    lamp_signatures[bin] = signature;
}
