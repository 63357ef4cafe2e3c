//! Records a frame's passes, and submits them in their order.

use super::gpu::Gpu;
use super::statistics::Stopwatch;

/// Passes that follow each other, and share no state with the others.
pub type Stretch<'a> = &'a mut (dyn FnMut(&mut Recorder) + Send);

/// What passes are recorded into.
pub struct Recorder {
    encoder: wgpu::CommandEncoder,
    watch: Stopwatch,
}

impl Recorder {
    fn new(gpu: &Gpu, is_timed: bool) -> Self {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        Self {
            watch: if is_timed { Stopwatch::start(gpu, &mut encoder) } else { Stopwatch::default() },
            encoder,
        }
    }

    pub fn pass(
        &mut self,
        name: &'static str,
        is_needed: bool,
        draw: impl FnOnce(&mut wgpu::CommandEncoder),
    ) {
        if is_needed {
            draw(&mut self.encoder);
            self.watch.lap(&mut self.encoder, name);
        }
    }
}

pub fn in_turn<const N: usize>(gpu: &Gpu, stretches: [Stretch; N], is_timed: bool) -> Stopwatch {
    let mut recorder = Recorder::new(gpu, is_timed);
    stretches.into_iter().for_each(|record| record(&mut recorder));
    gpu.queue.submit([recorder.encoder.finish()]);
    recorder.watch
}

/// Each on a thread of its own. That pays only while pipelines are being compiled, and it times nothing.
pub fn side_by_side<const N: usize>(gpu: &Gpu, stretches: [Stretch; N]) -> Stopwatch {
    let mut recorders = [(); N].map(|()| Recorder::new(gpu, false));
    std::thread::scope(|threads| {
        for (record, recorder) in stretches.into_iter().zip(&mut recorders) {
            threads.spawn(|| record(recorder));
        }
    });
    gpu.queue.submit(recorders.map(|recorder| recorder.encoder.finish()));
    Stopwatch::default()
}
