// Finds the list of lamps or occluders for a point. `src/world/lighting/bins.rs` builds the lists.

#import common/tables
#import generated/BinGrid

@bind var lists: Words;

// The start and the end, in `lists`, of the list for the bin that holds a point.
fn list_at(grid: BinGrid, point: vec2f) -> vec2u {
    let bin = vec2u(vec2i(floor((point - grid.corner) / grid.side)));
    if any(bin >= grid.count) {
        return vec2u(0u);
    }
    let place = grid.start + bin.y * grid.count.x + bin.x;
    return grid.start + vec2u(word_at(lists, place), word_at(lists, place + 1u));
}
