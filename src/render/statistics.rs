//! What a frame cost.

use std::time::{Duration, Instant};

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
    /// The quads of characters, objects and images, which are sent afresh for each frame.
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
    method: Option<Method>,
    passes: Vec<(&'static str, f64)>,
    /// How long the CPU has stood waiting for it.
    pub waited: Duration,
}

enum Method {
    Timestamps(wgpu::QuerySet),
    /// Each pass is submitted alone, and waited for. Lavapipe's timestamps can be a pass late.
    Waiting(Gpu),
}

impl Stopwatch {
    pub const FEATURES: wgpu::Features =
        wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);

    pub fn start(gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) -> Self {
        if gpu.is_software() || !gpu.device.features().contains(Self::FEATURES) {
            return Self {
                method: Some(Method::Waiting(gpu.clone())),
                passes: Vec::new(),
                waited: wait_for(gpu, None),
            };
        }
        let descriptor =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: MOST_MARKS };
        let marks = gpu.device.create_query_set(&descriptor);
        encoder.write_timestamp(&marks, 0);
        Self { method: Some(Method::Timestamps(marks)), ..Self::default() }
    }

    /// Marks the end of a pass.
    pub fn lap(&mut self, encoder: &mut wgpu::CommandEncoder, pass: &'static str) {
        match &self.method {
            Some(Method::Timestamps(marks)) if self.passes.len() as u32 + 1 < MOST_MARKS => {
                self.passes.push((pass, 0.0));
                encoder.write_timestamp(marks, self.passes.len() as u32);
            }
            Some(Method::Waiting(gpu)) => {
                let recorded =
                    std::mem::replace(encoder, gpu.device.create_command_encoder(&Default::default()));
                let took = wait_for(gpu, Some(recorded.finish()));
                self.passes.push((pass, took.as_secs_f64() * 1e3));
                self.waited += took;
            }
            _ => {}
        }
    }

    /// Each pass's milliseconds. It waits for the frame, which must have been submitted.
    pub fn read(self, gpu: &Gpu) -> Vec<(&'static str, f64)> {
        let Some(Method::Timestamps(marks)) = self.method else { return self.passes };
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
            .map(|(name, _)| name)
            .zip(ticks.windows(2).map(|pair| pair[1].saturating_sub(pair[0]) as f64 * tick))
            .collect()
    }
}

/// How long the GPU takes over some commands, and all that came before them.
fn wait_for(gpu: &Gpu, commands: Option<wgpu::CommandBuffer>) -> Duration {
    let start = Instant::now();
    gpu.queue.submit(commands);
    // A device that is lost is reported where it is next used.
    _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
    start.elapsed()
}
