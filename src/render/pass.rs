//! The interface between the renderer and each of its passes.

use super::frame_context::FrameContext;
use super::gpu::Gpu;
use super::resources::targets::Target;
use crate::render::gpu::Encoder;

/// One step of a frame. A pass owns its shaders and its private buffers, and gets all else from the frame context.
pub trait Pass: Send {
    fn new(gpu: &Gpu) -> Self
    where
        Self: Sized;

    /// The pass's name in the statistics.
    fn name(&self) -> &'static str;

    /// The intermediate targets that this pass introduces. Any pass can then use them by name.
    fn targets(&self) -> &'static [Target] {
        &[]
    }

    /// Whether the pass runs once for each draw list. Neighbouring passes that do so take turns, list by list.
    fn runs_per_draw_list(&self) -> bool {
        false
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool;

    /// Records the pass's commands. Passes may be recorded on separate threads, but always execute in order.
    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder);
}
