//! Measures how long each pass takes on the GPU.

use super::Encoder;
use std::time::Duration;
use web_time::Instant;

use super::device::{Gpu, TIMESTAMP_FEATURES};
use super::readback;

/// The size of the query set. Passes beyond it are not timed.
const MAX_TIMESTAMPS: u32 = 64;

/// Times a frame's passes on the GPU.
#[derive(Default)]
pub struct PassTimer {
    /// How passes are timed. With `None`, the timer measures nothing.
    method: Option<Method>,
    passes: Vec<(&'static str, f64)>,
    /// How long the CPU has waited for the GPU in order to time passes.
    pub waited: Duration,
}

enum Method {
    Timestamps(wgpu::QuerySet),
    /// Each pass is submitted alone and waited for, because lavapipe's timestamps can be one pass late.
    Waiting(Gpu),
}

impl PassTimer {
    pub fn start(gpu: &Gpu, encoder: &mut Encoder) -> Self {
        if gpu.is_software() || !gpu.device.features().contains(TIMESTAMP_FEATURES) {
            return Self {
                method: Some(Method::Waiting(gpu.clone())),
                passes: Vec::new(),
                waited: wait_for(gpu, None),
            };
        }
        let descriptor =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: MAX_TIMESTAMPS };
        let marks = gpu.device.create_query_set(&descriptor);
        encoder.raw().write_timestamp(&marks, 0);
        Self { method: Some(Method::Timestamps(marks)), ..Self::default() }
    }

    /// Marks the end of a pass.
    pub fn lap(&mut self, encoder: &mut Encoder, pass: &'static str) {
        match &self.method {
            Some(Method::Timestamps(marks)) if self.passes.len() as u32 + 1 < MAX_TIMESTAMPS => {
                self.passes.push((pass, 0.0));
                encoder.raw().write_timestamp(marks, self.passes.len() as u32);
            }
            Some(Method::Waiting(gpu)) => {
                let recorded = std::mem::replace(encoder, Encoder::new(gpu));
                let took = wait_for(gpu, Some(recorded.finish()));
                self.passes.push((pass, took.as_secs_f64() * 1e3));
                self.waited += took;
            }
            _ => {}
        }
    }

    /// Returns each pass's time in milliseconds. This waits for the frame, which must have been submitted.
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
        let read = readback::create_buffer(gpu, size);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&marks, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &read, 0, size);
        let ticks: Vec<u64> = readback::submit_and_read(gpu, encoder, &read, |bytes| {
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

/// Submits `commands`, and returns how long the GPU takes to finish them and all earlier work.
fn wait_for(gpu: &Gpu, commands: Option<wgpu::CommandBuffer>) -> Duration {
    let start = Instant::now();
    gpu.queue.submit(commands);
    // A device that is lost is reported where it is next used.
    _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
    start.elapsed()
}
