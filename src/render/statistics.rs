//! What a frame cost.

use super::gpu::Gpu;
use super::readback;

/// Passes past this many are not timed.
const MOST_MARKS: u32 = 64;

/// What a frame cost.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Statistics {
    /// Milliseconds of the CPU's, to put the frame together and hand it over.
    pub cpu: f64,
    /// Milliseconds of the GPU's for each pass that ran, if they were measured.
    pub passes: Vec<(&'static str, f64)>,
    /// The calls that draw quads, and those quads.
    pub draws: usize,
    pub quads: usize,
    /// Those of the quads that are sorted and sent afresh for each frame.
    pub sprites: usize,
    pub lamps: usize,
    pub casters: usize,
    pub particles: usize,
    pub memory: Memory,
}

/// Bytes on the GPU.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Memory {
    pub chunks: u64,
    pub art: u64,
    pub targets: u64,
}

pub fn bytes_of(texture: &wgpu::Texture) -> u64 {
    texture.format().theoretical_memory_footprint(texture.size())
}

/// Times a frame's passes on the GPU.
#[derive(Default)]
pub struct Stopwatch {
    /// With none, it measures nothing.
    marks: Option<wgpu::QuerySet>,
    passes: Vec<&'static str>,
}

impl Stopwatch {
    pub const FEATURES: wgpu::Features =
        wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);

    pub fn start(gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, is_wanted: bool) -> Self {
        let descriptor =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: MOST_MARKS };
        let marks = (is_wanted && gpu.device.features().contains(Self::FEATURES))
            .then(|| gpu.device.create_query_set(&descriptor));
        marks.iter().for_each(|marks| encoder.write_timestamp(marks, 0));
        Self { marks, passes: Vec::new() }
    }

    /// Marks the end of a pass.
    pub fn lap(&mut self, encoder: &mut wgpu::CommandEncoder, pass: &'static str) {
        if let Some(marks) = self.marks.as_ref().filter(|_| self.passes.len() as u32 + 1 < MOST_MARKS) {
            self.passes.push(pass);
            encoder.write_timestamp(marks, self.passes.len() as u32);
        }
    }

    /// Each pass's milliseconds. It waits for the frame, which must have been submitted.
    pub fn read(self, gpu: &Gpu) -> Vec<(&'static str, f64)> {
        let Some(marks) = self.marks else { return Vec::new() };
        let count = self.passes.len() as u32 + 1;
        let size = u64::from(count * wgpu::QUERY_SIZE);
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        let resolved = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        let (read, mut encoder) =
            (readback::buffer(gpu, size), gpu.device.create_command_encoder(&Default::default()));
        encoder.resolve_query_set(&marks, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &read, 0, size);
        let ticks: Vec<u64> = readback::after(gpu, encoder, &read, |bytes| {
            bytes.as_chunks().0.iter().map(|tick| u64::from_ne_bytes(*tick)).collect()
        })
        .unwrap_or_default();
        let tick = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
        self.passes
            .into_iter()
            .zip(ticks.windows(2).map(|pair| pair[1].saturating_sub(pair[0]) as f64 * tick))
            .collect()
    }
}
