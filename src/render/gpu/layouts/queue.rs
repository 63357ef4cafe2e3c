//! The flat view's depth queue, as `shaders/quads/depth_queue.wgsl` sorts it.

use glam::IVec2;

use super::constants::{
    CLUSTER_QUADS, QUEUED_COVERS, QUEUED_ELEVATED, QUEUED_IN_REGION, QUEUED_OVER, QUEUED_PLAYER, QUEUED_UNDER,
};
use super::declare::gpu_struct;
use super::tiled::RangeCounts;
use crate::world::query::regions::RegionId;
use crate::world::view::depth_sort::{Phase, QueuedCharacter, QueuedTile};

gpu_struct! {
    /// The size of a frame's queue, and its place among the frame's ranges of quads.
    QueueSorting as QueueSorting in Buffer {
        /// The groups of tiles. `count` has the characters too.
        tile_count: u32,
        count: u32,
        first_range: u32,
        first_cluster: u32,
        depth_use: u32,
    }
}

gpu_struct! {
    /// A group of tiles, or a character.
    QueueEntry as QueueEntry in Buffer {
        region: IVec2,
        /// The foot line, or the feet.
        y: f32,
        /// The `QUEUED_` bits.
        flags: u32,
        range_count: u32,
        cluster_count: u32,
        /// A group's first range. A character has one range, of `quad_count` quads from this one on.
        first: u32,
        quad_count: u32,
    }
}

impl QueueEntry {
    pub fn of_tiles(tile: &QueuedTile, region: Option<RegionId>, first: u32, counts: RangeCounts) -> Self {
        let flags = [
            (tile.phase == Phase::Under, QUEUED_UNDER),
            (tile.phase == Phase::Over, QUEUED_OVER),
            (tile.covers, QUEUED_COVERS),
        ];
        Self {
            first,
            range_count: counts.ranges,
            cluster_count: counts.clusters,
            ..Self::new(tile.key, region, &flags)
        }
    }

    pub fn of_character(character: &QueuedCharacter, first: u32, quad_count: u32) -> Self {
        let flags = [(character.is_player, QUEUED_PLAYER), (character.elevated, QUEUED_ELEVATED)];
        let cluster_count = quad_count.div_ceil(CLUSTER_QUADS);
        Self {
            first,
            quad_count,
            range_count: 1,
            cluster_count,
            ..Self::new(character.feet, character.region, &flags)
        }
    }

    fn new(y: f32, region: Option<RegionId>, flags: &[(bool, u32)]) -> Self {
        let flags = flags.iter().map(|(is_set, bit)| u32::from(*is_set) * bit).sum::<u32>();
        Self {
            y,
            flags: flags | (u32::from(region.is_some()) * QUEUED_IN_REGION),
            region: region.map_or(IVec2::ZERO, |cell| IVec2::new(cell.x, cell.y)),
            ..Self::default()
        }
    }
}
