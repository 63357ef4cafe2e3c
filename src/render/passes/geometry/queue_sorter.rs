//! Sorts the flat view's depth queue on the GPU. The tiles' part of it stays there, so a frame sends only its characters.

use std::sync::{Arc, Weak};

use glam::UVec2;

use crate::render::gpu::bind_group_cache::BindGroupCache;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::layouts::constants::QUEUE_THREADS;
use crate::render::gpu::layouts::queue::{QueueEntry, QueueSorting};
use crate::render::gpu::layouts::tiled::{GpuQuadRange, RangeCounts};
use crate::render::gpu::shader::Shader;
use crate::render::gpu::{Encoder, Gpu};
use crate::world::scene::DepthUse;
use crate::world::view::depth_queue::{DepthQueue, TileGroups};
use crate::world::view::draw_list::{self, MOST_QUEUED};

pub struct QueueSorter {
    shader: Shader,
    /// The tiles that `entries` and `tile_ranges` hold, with the totals of their ranges.
    tiles: (Weak<TileGroups>, RangeCounts),
    /// `shaders/quads/depth_queue.wgsl` describes these buffers.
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
            buffer.reserve(gpu, (MOST_QUEUED * bytes) as u64);
            buffer
        };
        Self {
            shader: Shader::new("quads/depth_queue"),
            tiles: Default::default(),
            sorting: DynamicBuffer::new(gpu, "queue sorting", wgpu::BufferUsages::UNIFORM),
            entries: for_each_entry("queue entries", size_of::<QueueEntry>()),
            tile_ranges: DynamicBuffer::storage(gpu, "queued ranges"),
            keys: for_each_entry("queue keys", size_of::<UVec2>()),
            places: for_each_entry("queue places", size_of::<glam::UVec4>()),
        }
    }

    /// Uploads what has changed of a queue. Its ranges are to follow those that `counts` has, and are added to them.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        queue: &DepthQueue,
        depth_use: DepthUse,
        first_sprite: u32,
        counts: &mut RangeCounts,
    ) {
        if self.tiles.0.as_ptr() != Arc::as_ptr(&queue.tiles) {
            self.upload_tiles(gpu, &queue.tiles);
        }
        let (tile_count, count) = (queue.tiles.groups.len(), queue.entry_count());
        let sorting = QueueSorting {
            tile_count: tile_count as u32,
            count: count as u32,
            first_range: counts.ranges,
            first_cluster: counts.clusters,
            depth_use: depth_use as u32,
        };
        self.sorting.fill(gpu, std::iter::once(sorting));
        counts.ranges += self.tiles.1.ranges;
        counts.clusters += self.tiles.1.clusters;
        self.entries.write_with(gpu, tile_count..count, |writer| {
            for (character, quads) in queue.characters.iter().zip(&queue.sprites) {
                let entry =
                    QueueEntry::of_character(character, first_sprite + quads.start, quads.len() as u32);
                counts.ranges += entry.range_count;
                counts.clusters += entry.cluster_count;
                writer.push(entry);
            }
        });
    }

    fn upload_tiles(&mut self, gpu: &Gpu, tiles: &Arc<TileGroups>) {
        let (mut ranges, mut total) = (Vec::<GpuQuadRange>::new(), RangeCounts::default());
        self.entries.write_with(gpu, 0..tiles.groups.len(), |writer| {
            for ((tile, region), own) in
                tiles.groups.iter().zip(&tiles.regions).zip(draw_list::ranges_of(tiles))
            {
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
    pub fn sort(
        &mut self,
        (gpu, bind_groups): (&Gpu, &BindGroupCache),
        encoder: &mut Encoder,
        queue: &DepthQueue,
        ranges: &DynamicBuffer,
    ) {
        let find = |name: &str| match name {
            "sorting" => self.sorting.binding(),
            "entries" => self.entries.binding(),
            "tile_ranges" => self.tile_ranges.binding(),
            "keys" => self.keys.binding(),
            "places" => self.places.binding(),
            _ => ranges.binding(),
        };
        let count = queue.entry_count() as u32;
        let in_regions =
            queue.characters.iter().rposition(|own| own.region.is_some()).map_or(0, |last| last + 1);
        let pipelines = self.shader.entry_points(gpu, ["find_keys", "sort_regions", "write_ranges"], &[]);
        for (pipeline, workgroups) in
            pipelines.into_iter().zip([count.div_ceil(QUEUE_THREADS), in_regions as u32, count])
        {
            encoder.dispatch(
                &pipeline.raw,
                bind_groups.get(gpu, pipeline, find).as_ref(),
                UVec2::new(workgroups, 1),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;
    use crate::model::art::outline::Outline;
    use crate::model::id::Id;
    use crate::model::space::{CellPos, WorldRect};
    use crate::render::gpu::readback;
    use crate::world::geometry::batch::{Batch, Draw};
    use crate::world::geometry::pose::Pose;
    use crate::world::geometry::quad::Quad;
    use crate::world::view::depth_sort::{Phase, QueuedCharacter, QueuedTile, RegionSource};

    /// The index of the first character's quad.
    const FIRST_SPRITE: u32 = 10_000;

    /// A queue of one quad for each entry. Its foot lines are close together, so that it has many ties.
    fn random_queue(random: &mut fastrand::Rng, [tiles, characters, regions]: [u32; 3]) -> DepthQueue {
        let line = |random: &mut fastrand::Rng| random.i32(-60..60) as f32 / 2.0;
        let region = |random: &mut fastrand::Rng| {
            Some(CellPos::new(random.i32(0..=regions as i32), 0)).filter(|own| own.x > 0)
        };
        let mut groups = Vec::from_iter((0..tiles).map(|_| QueuedTile {
            phase: [Phase::Under, Phase::Sorted, Phase::Sorted, Phase::Over][random.usize(..4)],
            key: line(random),
            covers: random.bool(),
            rank: 0,
            layer: Id(1),
            cell: CellPos::default(),
            foot: CellPos::default(),
            region_source: RegionSource::Cell,
        }));
        groups.sort_by(QueuedTile::compare);
        let quad =
            Quad::new(0, Outline::from_rect(WorldRect::default()), &Pose::level(Default::default(), 0.0), 0);
        let tiles = TileGroups {
            batches: vec![Batch::new(vec![quad; groups.len()])],
            regions: groups.iter().map(|_| region(random)).collect(),
            starts: (0..=groups.len()).collect(),
            runs: (0..tiles).map(|index| (0, index..index + 1)).collect(),
            groups,
        };
        let queued = (0..characters).map(|_| QueuedCharacter {
            feet: line(random),
            is_player: random.u8(..4) == 0,
            elevated: random.bool(),
            region: region(random),
        });
        DepthQueue::new(
            tiles.into(),
            queued.collect(),
            (0..characters).map(|index| index..index + 1).collect(),
        )
    }

    fn sorted_on_gpu(gpu: &Gpu, sorter: &mut QueueSorter, queue: &DepthQueue) -> Vec<GpuQuadRange> {
        let mut counts = RangeCounts::default();
        sorter.upload(gpu, queue, DepthUse::None, FIRST_SPRITE, &mut counts);
        let mut ranges =
            DynamicBuffer::new(gpu, "ranges", wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
        ranges.fill(gpu, (0..counts.ranges).map(|_| GpuQuadRange::zeroed()));
        let mut encoder = Encoder::new(gpu);
        sorter.sort((gpu, &BindGroupCache::default()), &mut encoder, queue, &ranges);
        gpu.queue.submit([encoder.finish()]);
        let bytes = u64::from(counts.ranges) * size_of::<GpuQuadRange>() as u64;
        let (copy, mut encoder) =
            (readback::create_buffer(gpu, bytes), gpu.device.create_command_encoder(&Default::default()));
        encoder.copy_buffer_to_buffer(&ranges.buffer, 0, &copy, 0, bytes);
        readback::submit_and_read(gpu, encoder, &copy, bytemuck::pod_collect_to_vec).unwrap()
    }

    #[test]
    fn the_gpu_sorts_any_queue_as_the_cpu_does() {
        let (gpu, mut random) = (Gpu::headless().unwrap(), fastrand::Rng::with_seed(1));
        let mut sorter = QueueSorter::new(&gpu);
        let small = [[12, 4, 1], [40, 10, 3], [90, 70, 30]].into_iter().cycle().take(60);
        for sizes in small.chain([[5, 0, 1], [0, 5, 1], [200, 30, 1], [MOST_QUEUED as u32 - 300, 300, 200]]) {
            let queue = random_queue(&mut random, sizes);
            let expected = queue.sorted().iter().flat_map(|draw| match draw {
                Draw::Batch(_, quads) => quads.clone(),
                Draw::Sprites(quads) => FIRST_SPRITE + quads.start..FIRST_SPRITE + quads.end,
            });
            let found = sorted_on_gpu(&gpu, &mut sorter, &queue)
                .into_iter()
                .map(|own| (own.first_cluster, own.first));
            assert_eq!(Vec::from_iter(found), Vec::from_iter((0..).zip(expected)), "{sizes:?}");
        }
    }
}
