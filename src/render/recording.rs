//! Records a frame's passes, and submits them in order.

use super::frame_context::FrameContext;
use super::gpu::Gpu;
use super::gpu::pass_timer::PassTimer;
use super::pass::Pass;
use crate::render::gpu::Encoder;
use crate::world::view::draw_list::DrawList;

/// Records all passes into one encoder. If `is_timed`, the returned timer has measured each of them.
pub fn record_in_order(
    passes: &mut [Box<dyn Pass>],
    frame: &FrameContext,
    draw_lists: &[DrawList],
    is_timed: bool,
) -> PassTimer {
    let mut recorder = Recorder::new(frame.gpu, is_timed);
    groups(passes).for_each(|group| recorder.record(group, frame, draw_lists));
    frame.gpu.queue.submit([recorder.encoder.finish()]);
    recorder.timer
}

/// Records the passes on separate threads, without timing them. That pays only while they compile pipelines.
pub fn record_in_parallel(
    passes: &mut [Box<dyn Pass>],
    frame: &FrameContext,
    draw_lists: &[DrawList],
) -> PassTimer {
    let enabled = groups(passes).filter(|group| group.iter().any(|pass| pass.is_enabled(frame)));
    let mut jobs: Vec<_> = enabled.map(|group| (group, Recorder::new(frame.gpu, false))).collect();
    std::thread::scope(|threads| {
        for (group, recorder) in &mut jobs {
            threads.spawn(|| recorder.record(group, frame, draw_lists));
        }
    });
    frame.gpu.queue.submit(jobs.into_iter().map(|(_, recorder)| recorder.encoder.finish()));
    PassTimer::default()
}

/// Splits the passes into single ones, and runs of those that take turns for each draw list.
fn groups(passes: &mut [Box<dyn Pass>]) -> impl Iterator<Item = &mut [Box<dyn Pass>]> {
    passes.chunk_by_mut(|first, second| first.runs_per_draw_list() && second.runs_per_draw_list())
}

struct Recorder {
    encoder: Encoder,
    timer: PassTimer,
}

impl Recorder {
    fn new(gpu: &Gpu, is_timed: bool) -> Self {
        let mut encoder = Encoder::new(gpu);
        let timer = if is_timed { PassTimer::start(gpu, &mut encoder) } else { PassTimer::default() };
        Self { encoder, timer }
    }

    fn record(&mut self, group: &mut [Box<dyn Pass>], frame: &FrameContext, draw_lists: &[DrawList]) {
        let repeats = if group[0].runs_per_draw_list() { draw_lists.len() } else { 1 };
        for draw_list in &draw_lists[..repeats] {
            let frame = FrameContext { draw_list, ..*frame };
            for pass in group.iter_mut().filter(|pass| pass.is_enabled(&frame)) {
                pass.record(&frame, &mut self.encoder);
                self.timer.lap(&mut self.encoder, pass.name());
            }
        }
    }
}
