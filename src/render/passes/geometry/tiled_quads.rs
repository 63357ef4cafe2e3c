//! Fills the albedo pass's targets with the tiled rasteriser, which culls clusters of quads on the GPU.

use glam::UVec2;
use wgpu::BufferUsages;

use super::crowds;
use super::queue_sorter::QueueSorter;
use crate::render::frame_context::{FrameContext, OwnBindings};
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::layouts::constants::{QUAD_COUNTS, TILE_SIDE, TILE_THREADS};
use crate::render::gpu::layouts::tiled::{
    ClusterCulling, GpuQuadRange, PlacedCluster, PlacedQuad, RangeCounts,
};
use crate::render::gpu::shader::{Overrides, Shader};
use crate::render::gpu::tile_masks::TileMasks;
use crate::render::gpu::{Encoder, Gpu};
use crate::world::scene::DepthUse;
use crate::world::view::draw_list::{DrawList, QuadRange};

/// The most quads and cells of relief. Their records fit wgpu's default limit for a buffer.
const MOST_QUADS: usize = (128 << 20) / size_of::<PlacedQuad>() / QUAD_STEP * QUAD_STEP;
/// The masks have room for a multiple of this many quads, so that their layout seldom changes.
const QUAD_STEP: usize = 4096;
/// From this pitch up, in degrees, so few clusters are wholly hidden that testing their depth costs more than it saves.
const STEEPEST_TESTED: f32 = 35.0;
const WORD_BYTES: u64 = size_of::<u32>() as u64;

/// Whether the tiled rasteriser can draw a list, if the visibility buffer can tell `most` quads apart.
pub fn fits_tiles(list: &DrawList, most: u32) -> bool {
    list.count <= most && list.quad_count() <= MOST_QUADS
}

pub struct TiledQuads {
    shader: Shader,
    masks: TileMasks,
    sorter: QueueSorter,
    /// `shaders/quads/clusters.wgsl` describes these buffers. `culling` has one for each phase.
    culling: [DynamicBuffer; 2],
    ranges: DynamicBuffer,
    clusters: DynamicBuffer,
    listed: DynamicBuffer,
    counts: DynamicBuffer,
    tile_depths: DynamicBuffer,
}

impl TiledQuads {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            shader: Shader::new("geometry/albedo_tiled"),
            masks: TileMasks::new::<PlacedQuad>(gpu),
            sorter: QueueSorter::new(gpu),
            culling: [(); 2].map(|()| DynamicBuffer::new(gpu, "cluster culling", BufferUsages::UNIFORM)),
            ranges: DynamicBuffer::storage(gpu, "quad ranges"),
            clusters: DynamicBuffer::storage(gpu, "clusters"),
            listed: DynamicBuffer::storage(gpu, "listed clusters"),
            counts: DynamicBuffer::new(gpu, "cluster counts", BufferUsages::STORAGE | BufferUsages::INDIRECT),
            tile_depths: DynamicBuffer::storage(gpu, "tile depths"),
        }
    }

    /// Draws the quads over the flat view's models, or over the 3D view's crowds.
    pub fn draw(&mut self, frame: &FrameContext, encoder: &mut Encoder, shared: Overrides) {
        let crowds = crowds::as_mesh_layer(frame);
        let overrides = [
            ("HAS_RELIEF", frame.draw_list.runs.iter().any(|(own, _)| *own == DepthUse::Relief).into()),
            ("HAS_MESH_LAYER", (frame.scene.has_mesh_layer() || crowds.is_some()).into()),
            ("IS_OUTLINED", crowds.is_some().into()),
        ];
        let layer = match crowds {
            Some(crowds) => crowds.to_vec(),
            None if frame.scene.has_mesh_layer() => Vec::new(),
            // The shader then reads no layer, so any targets of the same formats stand in for it.
            None => vec![
                ("mesh_albedo", frame.resource("noise", &[])),
                ("mesh_positions", frame.resource("positions", &[])),
            ],
        };
        let culling = self.prepare(frame, encoder);
        if let Some(queue) = frame.scene.queue.as_ref().filter(|_| frame.draw_list.queue.is_some()) {
            self.sorter.sort((frame.gpu, frame.bind_groups), encoder, queue, &self.ranges);
        }
        self.run_phases(frame, encoder, &[shared, &overrides].concat(), &layer, culling);
    }

    /// Uploads the ranges of quads, and leaves a gap among them for those of a queue that the GPU sorts.
    fn upload_ranges(&mut self, frame: &FrameContext) -> RangeCounts {
        let (gpu, list) = (frame.gpu, frame.draw_list);
        let cells = list.runs.iter().map(|(depth_use, cells)| QuadRange {
            quads: cells.clone(),
            depth_use: *depth_use,
            bounds: None,
        });
        let (before, after) =
            list.ranges.split_at(list.queue.as_ref().map_or(list.ranges.len(), |own| own.place));
        let mut counts = RangeCounts::default();
        let before = Vec::from_iter(before.iter().map(|range| counts.add(range)));
        if let Some((queue, listed)) = frame.scene.queue.as_ref().zip(list.queue.as_ref()) {
            self.sorter.upload(gpu, queue, listed.depth_use, listed.first_sprite, &mut counts);
        }
        let gap_end = counts.ranges as usize;
        let after = Vec::from_iter(after.iter().cloned().chain(cells).map(|range| counts.add(&range)));
        self.ranges.reserve(gpu, u64::from(counts.ranges) * size_of::<GpuQuadRange>() as u64);
        for (start, ranges) in [(0, before), (gap_end, after)] {
            self.ranges.write_with(gpu, start..start + ranges.len(), |writer| {
                ranges.into_iter().for_each(|own| writer.push(own))
            });
        }
        counts
    }

    /// Uploads the frame's quads, and makes room for what the GPU finds out about them.
    fn prepare(&mut self, frame: &FrameContext, encoder: &mut Encoder) -> ClusterCulling {
        let gpu = frame.gpu;
        let RangeCounts { ranges: range_count, clusters: cluster_count } = self.upload_ranges(frame);
        let tiles = frame.size().map(|side| side.div_ceil(TILE_SIDE));
        let is_low = frame.scene.projection.camera.orbit.is_some_and(|orbit| orbit.pitch < STEEPEST_TESTED);
        let culling = ClusterCulling {
            size: frame.size(),
            columns: tiles.x,
            range_count,
            cluster_count,
            phase: 0,
            phase_count: 1 + u32::from(is_low),
            padding: 0,
        };
        for (phase, buffer) in (0..culling.phase_count).zip(&mut self.culling) {
            buffer.fill(gpu, std::iter::once(ClusterCulling { phase, ..culling }));
        }
        self.clusters.reserve(gpu, u64::from(cluster_count) * size_of::<PlacedCluster>() as u64);
        self.listed.reserve(gpu, u64::from(2 * cluster_count) * WORD_BYTES);
        self.counts
            .reserve(gpu, u64::from(QUAD_COUNTS + 1 + cluster_count.div_ceil(TILE_THREADS)) * WORD_BYTES);
        self.tile_depths.reserve(gpu, u64::from(tiles.element_product()) * WORD_BYTES);
        encoder.raw().clear_buffer(&self.counts.buffer, 0, None);
        self.masks.clear(
            gpu,
            encoder,
            0..frame.draw_list.quad_count().next_multiple_of(QUAD_STEP) as u32,
            frame.size(),
        );
        culling
    }

    fn run_phases(
        &mut self,
        frame: &FrameContext,
        encoder: &mut Encoder,
        overrides: Overrides,
        layer: OwnBindings,
        culling: ClusterCulling,
    ) {
        let [cull, retest, bin, draw] =
            self.shader.entry_points(frame.gpu, ["cull", "retest", "bin", "draw"], overrides);
        for (phase, test) in (0..culling.phase_count).zip([cull, retest]) {
            let group = |pipeline| {
                frame.bind_groups.get(frame.gpu, pipeline, |name| match name.trim_end_matches("_out") {
                    "culling" => self.culling[phase as usize].binding(),
                    "ranges" => self.ranges.binding(),
                    "clusters" => self.clusters.binding(),
                    "listed" => self.listed.binding(),
                    "counts" => self.counts.binding(),
                    "tile_depths" => self.tile_depths.binding(),
                    _ => self.masks.binding(name).unwrap_or_else(|| frame.resource(name, layer)),
                })
            };
            let workgroups = UVec2::new(culling.cluster_count.div_ceil(TILE_THREADS), 1);
            encoder.dispatch(&test.raw, group(test).as_ref(), workgroups);
            encoder.dispatch_indirect(
                &bin.raw,
                group(bin).as_ref(),
                &self.counts.buffer,
                4 * u64::from(phase) * WORD_BYTES,
            );
            encoder.dispatch(
                &draw.raw,
                group(draw).as_ref(),
                frame.size().map(|side| side.div_ceil(TILE_SIDE)),
            );
        }
    }
}
