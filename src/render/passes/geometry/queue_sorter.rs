//! Sorts the flat view's depth queue on the GPU. The tiles' part of it stays there, so a frame sends only its characters.

use std::sync::{Arc, Weak};

use glam::UVec2;

use crate::render::frame_context::FrameContext;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::layouts::constants::QUEUE_THREADS;
use crate::render::gpu::layouts::queue::{QueueEntry, QueueSorting};
use crate::render::gpu::layouts::tiled::{GpuQuadRange, RangeCounts};
use crate::render::gpu::shader::Shader;
use crate::render::gpu::{Encoder, Gpu};
use crate::world::view::depth_queue::{DepthQueue, TileGroups};
use crate::world::view::draw_list::{self, MOST_QUEUED, UnsortedQueue};

pub struct QueueSorter {
    shader: Shader,
    /// The tiles that `entries` and `tile_ranges` hold, with the totals of their ranges.
    tiles: (Weak<TileGroups>, RangeCounts),
    /// `shaders/geometry/depth_queue.wgsl` describes these buffers.
    sorting: DynamicBuffer,
    entries: DynamicBuffer,
    tile_ranges: DynamicBuffer,
    keys: DynamicBuffer,
    places: DynamicBuffer,
}

impl QueueSorter {
    pub fn new(gpu: &Gpu) -> Self {
        let for_each_entry = |label, bytes: usize| {
            let mut buffer = DynamicBuffer::storage(gpu, label);
            buffer.reserve(gpu, ((MOST_QUEUED + 1) * bytes) as u64);
            buffer
        };
        Self {
            shader: Shader::new("geometry/depth_queue"),
            tiles: Default::default(),
            sorting: DynamicBuffer::new(gpu, "queue sorting", wgpu::BufferUsages::UNIFORM),
            entries: for_each_entry("queue entries", size_of::<QueueEntry>()),
            tile_ranges: DynamicBuffer::storage(gpu, "queued ranges"),
            keys: for_each_entry("queue keys", size_of::<UVec2>()),
            places: for_each_entry("queue places", size_of::<glam::UVec4>()),
        }
    }

    /// Uploads what has changed of a queue. Its ranges are to follow those that `counts` has, and are added to them.
    pub fn upload(&mut self, gpu: &Gpu, queue: &DepthQueue, listed: &UnsortedQueue, counts: &mut RangeCounts) {
        if self.tiles.0.as_ptr() != Arc::as_ptr(&queue.tiles) {
            self.upload_tiles(gpu, &queue.tiles);
        }
        let (tile_count, count) = (queue.tiles.groups.len(), queue.entry_count());
        let sorting = QueueSorting {
            tile_count: tile_count as u32,
            count: count as u32,
            first_range: counts.ranges,
            first_cluster: counts.clusters,
            depth_use: listed.depth_use as u32,
        };
        self.sorting.fill(gpu, std::iter::once(sorting));
        counts.ranges += self.tiles.1.ranges;
        counts.clusters += self.tiles.1.clusters;
        self.entries.write_with(gpu, tile_count..count, |writer| {
            for (character, quads) in queue.characters.iter().zip(&queue.sprites) {
                let entry = QueueEntry::of_character(character, listed.first_sprite + quads.start, quads.len() as u32);
                counts.ranges += entry.range_count;
                counts.clusters += entry.cluster_count;
                writer.push(entry);
            }
        });
    }

    fn upload_tiles(&mut self, gpu: &Gpu, tiles: &Arc<TileGroups>) {
        let (mut ranges, mut total) = (Vec::<GpuQuadRange>::new(), RangeCounts::default());
        self.entries.write_with(gpu, 0..tiles.groups.len(), |writer| {
            for ((tile, region), own) in tiles.groups.iter().zip(&tiles.regions).zip(draw_list::ranges_of(tiles)) {
                let mut counts = RangeCounts::default();
                ranges.extend(own.iter().map(|range| counts.add(range)));
                writer.push(QueueEntry::of_tiles(tile, *region, total.ranges, counts));
                total.ranges += counts.ranges;
                total.clusters += counts.clusters;
            }
        });
        self.tile_ranges.fill(gpu, ranges.into_iter());
        self.tiles = (Arc::downgrade(tiles), total);
    }

    /// Writes the uploaded queue's ranges into their part of `ranges`, from back to front.
    pub fn sort(&mut self, frame: &FrameContext, encoder: &mut Encoder, queue: &DepthQueue, ranges: &DynamicBuffer) {
        let own = [
            ("sorting", self.sorting.binding()),
            ("entries", self.entries.binding()),
            ("tile_ranges", self.tile_ranges.binding()),
            ("keys", self.keys.binding()),
            ("places", self.places.binding()),
            ("ranges", ranges.binding()),
        ];
        let count = queue.entry_count() as u32;
        let in_regions = queue.characters.iter().rposition(|own| own.region.is_some()).map_or(0, |last| last + 1);
        let pipelines = self.shader.entry_points(frame.gpu, ["find_keys", "sort_regions", "write_ranges"], &[]);
        for (pipeline, workgroups) in pipelines.into_iter().zip([count / QUEUE_THREADS + 1, in_regions as u32, count]) {
            frame.dispatch_workgroups(encoder, pipeline, &own, UVec2::new(workgroups, 1));
        }
    }
}
