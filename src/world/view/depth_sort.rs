//! The flat view's depth queue: tiles that stand or are raised, in one order with the characters.
//!
//! `shaders/quads/depth_queue.wgsl` follows the same rules.

use foldhash::HashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::model::id::Id;
use crate::model::space::CellPos;
use crate::world::query::regions::RegionId;

/// A tile and a character within this many pixels count as level, and the tile is drawn first.
pub const TIE_PX: f32 = 1.0;
/// A tile that covers characters does so until their feet are this many pixels south of its foot line.
pub const COVER_PX: f32 = 8.1;

/// The queue's three parts, in drawing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Raised tiles of background layers: the top of a deck.
    Under,
    /// Standing tiles and characters.
    Sorted,
    /// Raised tiles of foreground layers.
    Over,
}

/// How a queued tile's region is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionSource {
    /// From the tile's cell and its structure.
    Cell,
    /// From the cell that the tile stands on, and its structure.
    Foot,
    /// From the tile's run of sorted tiles, all the tiles that touch that run, and its structure.
    Run,
}

/// A tile in the queue.
#[derive(Clone, Copy, Debug)]
pub struct QueuedTile {
    /// The index of the tile's layer, from the bottom.
    pub rank: u16,
    pub phase: Phase,
    /// The world y of the tile's foot line.
    pub key: f32,
    /// Whether the tile is biased to cover characters.
    pub covers: bool,
    pub layer: Id,
    pub cell: CellPos,
    /// The cell whose south edge is the tile's foot line.
    pub foot: CellPos,
    pub region_source: RegionSource,
}

impl QueuedTile {
    /// The order of tiles that no character comes between.
    pub fn compare(&self, other: &Self) -> std::cmp::Ordering {
        self.phase
            .cmp(&other.phase)
            .then(self.key.total_cmp(&other.key))
            .then_with(|| (self.rank, self.cell).cmp(&(other.rank, other.cell)))
    }
}

/// A character in the queue. A character is one entry, so nothing is drawn between its parts.
#[derive(Clone, Copy, Debug)]
pub struct QueuedCharacter {
    /// The world y of the character's feet.
    pub feet: f32,
    pub is_player: bool,
    pub elevated: bool,
    /// The region of the character's cell, even if the character is underneath it.
    pub region: Option<RegionId>,
}

impl QueuedCharacter {
    fn is_before(&self, tile: &QueuedTile) -> bool {
        match tile.phase {
            Phase::Under => false,
            Phase::Sorted if tile.covers => self.feet <= tile.key + COVER_PX,
            Phase::Sorted => self.feet < tile.key - TIE_PX,
            Phase::Over => true,
        }
    }
}

/// A tile or a character, by its index in the list that was passed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Tile(usize),
    Character(usize),
}

/// Returns the drawing order. `region_of` takes a tile's index, and is called only if some character is in a region.
pub fn order(
    tiles: &[QueuedTile],
    characters: &[QueuedCharacter],
    mut region_of: impl FnMut(usize) -> Option<RegionId>,
) -> Vec<Entry> {
    let baseline = baseline(tiles, characters);
    let mut in_regions = HashMap::<_, Vec<_>>::default();
    for (place, entry) in baseline.iter().enumerate() {
        if let Entry::Character(index) = entry
            && let Some(region) = characters[*index].region
        {
            in_regions.entry(region).or_default().push((place, &characters[*index]));
        }
    }
    if in_regions.is_empty() {
        return baseline;
    }
    let mut constraints = Vec::new();
    for (tile_place, entry) in baseline.iter().enumerate() {
        let Entry::Tile(index) = entry else { continue };
        let tile = &tiles[*index];
        for (place, character) in
            region_of(*index).and_then(|region| in_regions.get(&region)).into_iter().flatten()
        {
            if !character.elevated || (tile.phase == Phase::Sorted && character.is_before(tile)) {
                constraints.push((*place, tile_place));
            } else if tile.phase != Phase::Over {
                constraints.push((tile_place, *place));
            }
        }
    }
    constrained(&baseline, &constraints).unwrap_or(baseline)
}

/// The order before regions are considered. Comparing pairs with a tolerance is not a total order, so the characters
/// are sorted first, and each tile goes just before the first character that it does not cover.
fn baseline(tiles: &[QueuedTile], characters: &[QueuedCharacter]) -> Vec<Entry> {
    let mut ranked: Vec<usize> = (0..characters.len()).collect();
    let key = |character: &QueuedCharacter| character.feet + if character.is_player { TIE_PX } else { 0.0 };
    ranked.sort_by(|a, b| {
        key(&characters[*a])
            .total_cmp(&key(&characters[*b]))
            .then(characters[*a].is_player.cmp(&characters[*b].is_player))
    });
    // The player's tie can put two characters' feet out of order, so each stands for the southmost so far.
    let southmost = Vec::from_iter(ranked.iter().scan(f32::MIN, |feet, index| {
        *feet = feet.max(characters[*index].feet);
        Some(QueuedCharacter { feet: *feet, ..characters[*index] })
    }));
    // Neighbouring tiles mostly have one foot line, and so one gap.
    let mut last = None;
    let mut gap = |tile: &QueuedTile| {
        let key = (tile.phase, tile.key, tile.covers);
        last.take_if(|(known, _)| *known != key);
        last.get_or_insert_with(|| (key, southmost.partition_point(|own| own.is_before(tile)))).1
    };
    let mut sorted = Vec::from_iter(tiles.iter().enumerate().map(|(index, tile)| (gap(tile), index)));
    sorted.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| tiles[a.1].compare(&tiles[b.1])));
    let mut entries = Vec::with_capacity(tiles.len() + characters.len());
    let mut placed = 0;
    for (gap, index) in sorted {
        entries.extend(ranked[placed..gap].iter().copied().map(Entry::Character));
        entries.push(Entry::Tile(index));
        placed = gap;
    }
    entries.extend(ranked[placed..].iter().copied().map(Entry::Character));
    entries
}

/// A topological sort that always takes the earliest entry whose predecessors are placed. Returns `None` if there is
/// a cycle.
fn constrained(baseline: &[Entry], constraints: &[(usize, usize)]) -> Option<Vec<Entry>> {
    let mut waiting_for = vec![0_u32; baseline.len()];
    let mut starts = vec![0; baseline.len() + 1];
    for (earlier, later) in constraints {
        waiting_for[*later] += 1;
        starts[*earlier] += 1;
    }
    // A counting sort, which leaves each entry's start among the followers.
    (0..baseline.len()).for_each(|place| starts[place + 1] += starts[place]);
    let mut followers = vec![0; constraints.len()];
    for (earlier, later) in constraints {
        starts[*earlier] -= 1;
        followers[starts[*earlier]] = *later;
    }
    // `ready` has only entries that had to wait. The others are taken in their turn.
    let mut ready = BinaryHeap::new();
    let mut entries = Vec::with_capacity(baseline.len());
    for turn in 0..baseline.len() {
        let mut own = (waiting_for[turn] == 0).then_some(Reverse(turn));
        while let Some(Reverse(place)) = own.take().or_else(|| ready.pop()) {
            entries.push(baseline[place]);
            for later in &followers[starts[place]..starts[place + 1]] {
                waiting_for[*later] -= 1;
                ready.extend((waiting_for[*later] == 0 && *later <= turn).then_some(Reverse(*later)));
            }
        }
    }
    (entries.len() == baseline.len()).then_some(entries)
}
