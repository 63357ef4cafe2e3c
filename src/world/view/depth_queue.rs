//! The flat view's depth queue, as a scene holds it: unsorted, so that whoever draws it can sort it on the GPU.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::depth_sort::{self, Entry, QueuedCharacter, QueuedTile};
use crate::world::geometry::batch::{Batch, Draw};
use crate::world::query::regions::RegionId;

/// The queued tiles in view, in their own order. They last for as long as the same chunks are in view.
#[derive(Default)]
pub struct TileGroups {
    pub batches: Vec<Arc<Batch>>,
    /// The first tile of each group. No character can come between the tiles of one group.
    pub groups: Vec<QueuedTile>,
    pub regions: Vec<Option<RegionId>>,
    /// For each group, the index of its first run, and at the end the number of runs.
    pub starts: Vec<usize>,
    /// Runs of quads, each with the index of its batch.
    pub runs: Vec<(usize, Range<u32>)>,
}

impl TileGroups {
    pub fn runs_of(&self, group: usize) -> &[(usize, Range<u32>)] {
        &self.runs[self.starts[group]..self.starts[group + 1]]
    }
}

#[derive(Clone)]
pub struct DepthQueue {
    pub tiles: Arc<TileGroups>,
    pub characters: Vec<QueuedCharacter>,
    /// The quads of each character, among the scene's sprites.
    pub sprites: Vec<Range<u32>>,
    sorted: OnceLock<Vec<Draw>>,
}

impl DepthQueue {
    pub fn new(tiles: Arc<TileGroups>, characters: Vec<QueuedCharacter>, sprites: Vec<Range<u32>>) -> Self {
        Self { tiles, characters, sprites, sorted: OnceLock::new() }
    }

    /// The number of groups of tiles and of characters.
    pub fn entry_count(&self) -> usize {
        self.tiles.groups.len() + self.characters.len()
    }

    /// The queue's quads from back to front. The CPU sorts them when they are first asked for.
    pub fn sorted(&self) -> &[Draw] {
        self.sorted.get_or_init(|| {
            let (tiles, mut draws) = (&self.tiles, Vec::new());
            for entry in depth_sort::order(&tiles.groups, &self.characters, |group| tiles.regions[group]) {
                match entry {
                    Entry::Tile(group) => {
                        for (batch, quads) in tiles.runs_of(group) {
                            add_quads(&mut draws, &tiles.batches[*batch], quads.clone());
                        }
                    }
                    Entry::Character(index) => draws.push(Draw::Sprites(self.sprites[index].clone())),
                }
            }
            draws
        })
    }
}

fn add_quads(draws: &mut Vec<Draw>, batch: &Arc<Batch>, quads: Range<u32>) {
    match draws.last_mut() {
        Some(Draw::Batch(last, run)) if Arc::ptr_eq(last, batch) && run.end == quads.start => {
            run.end = quads.end
        }
        _ => draws.push(Draw::Batch(batch.clone(), quads)),
    }
}
