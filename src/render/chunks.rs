//! The quads on the GPU: each chunk's, for as long as the world keeps it, and the frame's own.

use std::ops::Range;
use std::sync::{Arc, Weak};

use foldhash::{HashMap, HashSet};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use super::atlas::Atlas;
use super::buffer::FrameBuffer;
use super::frame::FrameContext;
use super::gpu::Gpu;
use super::table::Table;
use crate::world::geometry::batch::Batch;
use crate::world::geometry::quad::Quad;
use crate::world::scene::{Draw, LayerLook, Scene};
use crate::world::view::culling::{Round, Visible};

const QUAD_BYTES: u64 = size_of::<Quad>() as u64;

/// The quads on the GPU.
pub struct Chunks {
    /// By address. Each is uploaded once.
    batches: HashMap<usize, (Weak<Batch>, wgpu::Buffer)>,
    sprites: FrameBuffer,
    /// One round's quads end to end, on their way to the table that shaders read.
    gathered: FrameBuffer,
    /// The stretches of batches that are there from the last frame: each one's place, buffer and quads.
    in_place: HashSet<(u64, wgpu::Buffer, Range<u32>)>,
    quads: Table<Quad>,
    layers: Table<LayerLook>,
    pub order: Table<u32>,
}

impl Chunks {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            batches: HashMap::default(),
            sprites: FrameBuffer::new(gpu, "sprites", BufferUsages::COPY_SRC),
            gathered: FrameBuffer::new(gpu, "gathered quads", BufferUsages::COPY_SRC),
            in_place: HashSet::default(),
            quads: Table::new(gpu, "quads"),
            layers: Table::new(gpu, "layers"),
            order: Table::new(gpu, "order"),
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

    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene, visible: &Visible) {
        self.layers.fill(gpu, &scene.layers);
        self.order.fill(gpu, &visible.order);
        self.sprites.fill(gpu, &scene.sprites);
        let most = visible.rounds.iter().map(|round| round.count as usize).max().unwrap_or(0);
        let bytes = most.next_multiple_of(Table::<Quad>::ROW) as u64 * QUAD_BYTES;
        if bytes > self.gathered.buffer.size() {
            self.in_place.clear();
        }
        self.gathered.reserve(gpu, bytes);
        self.quads.reserve(gpu, most);
        self.batches.retain(|_, (batch, _)| batch.strong_count() > 0);
        for source in visible.rounds.iter().flat_map(|round| &round.sources) {
            if let Draw::Batch(batch, _) = source {
                self.batches.entry(Arc::as_ptr(batch).addr()).or_insert_with(|| {
                    let descriptor = wgpu::util::BufferInitDescriptor {
                        label: Some("chunk"),
                        contents: bytemuck::cast_slice(&batch.quads),
                        usage: BufferUsages::COPY_SRC,
                    };
                    (Arc::downgrade(batch), gpu.device.create_buffer_init(&descriptor))
                });
            }
        }
    }

    /// Puts a round's quads where shaders read them.
    pub fn gather(&mut self, round: &Round, encoder: &mut wgpu::CommandEncoder) {
        let (mut end, last) = (0, std::mem::take(&mut self.in_place));
        for source in &round.sources {
            let (buffer, quads) = match source {
                Draw::Batch(batch, quads) => (&self.batches[&Arc::as_ptr(batch).addr()].1, quads),
                Draw::Sprites(quads) => (&self.sprites.buffer, quads),
            };
            let (start, bytes) = (u64::from(quads.start) * QUAD_BYTES, quads.len() as u64 * QUAD_BYTES);
            let stretch = (end, buffer.clone(), quads.clone());
            if !last.contains(&stretch) {
                encoder.copy_buffer_to_buffer(buffer, start, &self.gathered.buffer, end, bytes);
            }
            self.in_place.extend(matches!(source, Draw::Batch(..)).then_some(stretch));
            end += bytes;
        }
        self.quads.copy_from(encoder, &self.gathered.buffer, round.count as usize);
    }

    /// The first bindings of a shader that has `quad.wgsl`.
    pub fn bindings<'a>(
        &'a self,
        frame: &'a FrameContext,
        atlas: &'a Atlas,
    ) -> [wgpu::BindingResource<'a>; 5] {
        let pages = wgpu::BindingResource::TextureView(&atlas.view);
        [frame.uniforms.binding(), self.quads.binding(), self.layers.binding(), atlas.slots.binding(), pages]
    }
}
