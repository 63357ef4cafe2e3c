//! The quads on the GPU. A chunk's quads stay for as long as its batch lives, and sprites are uploaded for each
//! frame.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use foldhash::{HashMap, HashSet};
use wgpu::BufferUsages;

use crate::render::gpu::Gpu;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::layouts::records::{GpuLayer, GpuQuad};
use crate::render::gpu::record_table::RecordTable;
use crate::world::geometry::batch::{Batch, CLUSTER_QUADS, Draw, SPAN_QUADS};
use crate::world::scene::Scene;
use crate::world::view::draw_list::{DrawList, VisibleQuads};

const QUAD_BYTES: u64 = size_of::<GpuQuad>() as u64;
const ROW: usize = RecordTable::<GpuQuad>::ROW;

/// The quads on the GPU, with their layers' styles and their drawing order.
pub struct QuadStore {
    /// The buffer of each batch, by the batch's address. A batch is uploaded once.
    batches: HashMap<usize, (Weak<Batch>, wgpu::Buffer)>,
    sprites: DynamicBuffer,
    /// One draw list's quads end to end, on their way to the table that shaders read.
    gathered: DynamicBuffer,
    /// The spans of batches that `gathered` and `quads` still hold from the last frame: each one's offset, source buffer and
    /// quads.
    in_place: Mutex<HashSet<(u64, wgpu::Buffer, Range<u32>)>>,
    pub quads: RecordTable<GpuQuad>,
    pub layers: RecordTable<GpuLayer>,
    pub order: RecordTable<u32>,
    last_order: Vec<u32>,
}

impl QuadStore {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            batches: HashMap::default(),
            sprites: DynamicBuffer::new(gpu, "sprites", BufferUsages::COPY_SRC),
            gathered: DynamicBuffer::new(gpu, "gathered quads", BufferUsages::COPY_SRC),
            in_place: Mutex::default(),
            quads: RecordTable::new(gpu, "quads"),
            layers: RecordTable::new(gpu, "layers"),
            order: RecordTable::new(gpu, "order"),
            last_order: Vec::new(),
        }
    }

    pub fn bytes(&self) -> u64 {
        let buffers = self
            .batches
            .values()
            .map(|(_, buffer)| buffer)
            .chain([&self.sprites.buffer, &self.gathered.buffer]);
        buffers.map(wgpu::Buffer::size).sum::<u64>() + self.quads.bytes() + self.order.bytes()
    }

    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene, visible: &VisibleQuads) {
        self.layers.fill_from(gpu, &scene.layers);
        if self.last_order != visible.order {
            self.order.fill(gpu, &visible.order);
            self.last_order.clone_from(&visible.order);
        }
        self.sprites.fill(gpu, scene.sprites.iter().map(GpuQuad::from));
        let most = visible.draw_lists.iter().map(|draw_list| draw_list.count as usize).max().unwrap_or(0);
        let bytes = most.next_multiple_of(ROW) as u64 * QUAD_BYTES;
        if self.gathered.reserve(gpu, bytes) | self.quads.reserve(gpu, most) {
            self.in_place = Mutex::default();
        }
        self.batches.retain(|_, (batch, _)| batch.strong_count() > 0);
        let sources = visible.draw_lists.iter().flat_map(|draw_list| &draw_list.sources);
        let drawn =
            sources.filter_map(|source| if let Draw::Batch(batch, _) = source { Some(batch) } else { None });
        for batch in drawn.chain(&scene.built_ahead).filter(|batch| !batch.quads.is_empty()) {
            self.batches
                .entry(Arc::as_ptr(batch).addr())
                .or_insert_with(|| (Arc::downgrade(batch), upload(gpu, batch)));
        }
    }

    /// Copies a draw list's quads into the table that shaders read, unless they are there already.
    #[allow(clippy::mutable_key_type, reason = "a buffer is hashed by its identity, which never changes")]
    pub fn gather(&self, draw_list: &DrawList, encoder: &mut wgpu::CommandEncoder) {
        let mut in_place = self.in_place.lock().unwrap_or_else(PoisonError::into_inner);
        let last = std::mem::take(&mut *in_place);
        let (mut end, mut changed) = (0, Vec::<Range<usize>>::new());
        for source in &draw_list.sources {
            let (buffer, quads) = match source {
                Draw::Batch(batch, quads) => {
                    (&self.batches[&Arc::as_ptr(batch).addr()].1, Batch::records_of(quads))
                }
                Draw::Sprites(quads) => (&self.sprites.buffer, quads.clone()),
            };
            let [from, to, bytes] =
                [quads.start as usize, end, quads.len()].map(|count| count as u64 * QUAD_BYTES);
            let rows = end / ROW..(end + quads.len()).div_ceil(ROW);
            end += quads.len();
            let span = (to, buffer.clone(), quads);
            if bytes > 0 && !last.contains(&span) {
                encoder.copy_buffer_to_buffer(buffer, from, &self.gathered.buffer, to, bytes);
                match changed.last_mut() {
                    Some(last) if last.end >= rows.start => last.end = rows.end,
                    _ => changed.push(rows),
                }
            }
            in_place.extend(matches!(source, Draw::Batch(..)).then_some(span));
        }
        changed.into_iter().for_each(|rows| self.quads.copy_rows(encoder, &self.gathered.buffer, rows));
    }
}

/// Creates a batch's buffer, converting its quads straight into the mapped memory.
fn upload(gpu: &Gpu, batch: &Batch) -> wgpu::Buffer {
    let size = Batch::records_of(&batch.all()).len() as u64 * QUAD_BYTES;
    let descriptor = wgpu::BufferDescriptor {
        label: Some("chunk"),
        size,
        usage: BufferUsages::COPY_SRC,
        mapped_at_creation: true,
    };
    let buffer = gpu.device.create_buffer(&descriptor);
    // Mapping fails only on a lost device, which is reported where it is next used.
    if let Ok(mut mapped) = buffer.get_mapped_range_mut(..) {
        let mut start = 0;
        let mut push = |record: GpuQuad| {
            mapped.slice(start..start + size_of::<GpuQuad>()).copy_from_slice(bytemuck::bytes_of(&record));
            start += size_of::<GpuQuad>();
        };
        let spans = batch.quads.chunks(SPAN_QUADS as usize);
        for (quads, clusters) in spans.zip(batch.clusters.chunks((SPAN_QUADS / CLUSTER_QUADS) as usize)) {
            quads.iter().for_each(|quad| push(quad.into()));
            // A cluster's box takes the form of a quad, so that shaders read it with its layer's shift.
            let layer_and_opacity = quads[0].layer.into();
            for [corner, across] in clusters.iter().copied() {
                push(GpuQuad { corner, across, layer_and_opacity, ..GpuQuad::default() });
            }
        }
    }
    buffer.unmap();
    buffer
}
