// Hashes the steady lamps of each bin, with their places in its list. The light cache's keys include the result.

#import common/frame
#import common/hash
#import lighting/bins
#import lighting/lamps

@bind var<storage, read_write> lamp_signatures: array<u32>;

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn sign_bins(@builtin(global_invocation_id) id: vec3u) {
    let grid = frame.lamp_bins;
    if any(id.xy >= grid.count) {
        return;
    }
    let bin = id.y * grid.count.x + id.x;
    let list = list_of_bin(grid, bin);
    var signature = 0u;
    for (var light = 1u; light < CACHED_LIGHTS && light <= list.y - list.x; light++) {
        let shadow_id = lamp_at(list_word(list.y - light)).flags >> LAMP_SHADOW_ID_SHIFT;
        signature += hash_words(vec4u(shadow_id, light, 0u, 0u) * u32(shadow_id != 0u));
    }
    lamp_signatures[bin] = signature;
}
