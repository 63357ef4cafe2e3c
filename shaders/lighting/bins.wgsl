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

const NO_BIN = ~0u;

// The index of the bin that holds a point.
fn bin_at(grid: BinGrid, point: vec2f) -> u32 {
    let bin = vec2u(vec2i(floor((point - grid.corner) / grid.side)));
    return select(bin.y * grid.count.x + bin.x, NO_BIN, any(bin >= grid.count));
}

// The start and the end, in `lists`, of a bin's list.
fn list_of_bin(grid: BinGrid, bin: u32) -> vec2u {
    if bin == NO_BIN {
        return vec2u(0u);
    }
    return grid.start + vec2u(list_word(grid.start + bin), list_word(grid.start + bin + 1u));
}

fn list_at(grid: BinGrid, point: vec2f) -> vec2u {
    return list_of_bin(grid, bin_at(grid, point));
}
