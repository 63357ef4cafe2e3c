// Finds the list of lamps or occluders for a point. `src/world/lighting/bins.rs` builds the lists.

#import common/tables
#import generated/BinGrid

#if SOFTWARE
@bind var lists: Words;

fn list_word(index: u32) -> u32 {
    return word_at(lists, index);
}
#else
@bind var<storage> lists: array<u32>;

fn list_word(index: u32) -> u32 {
    return lists[index];
}
#endif

// The start and the end, in `lists`, of the list for the bin that holds a point.
fn list_at(grid: BinGrid, point: vec2f) -> vec2u {
    let bin = vec2u(vec2i(floor((point - grid.corner) / grid.side)));
    if any(bin >= grid.count) {
        return vec2u(0u);
    }
    let place = grid.start + bin.y * grid.count.x + bin.x;
    return grid.start + vec2u(list_word(place), list_word(place + 1u));
}
