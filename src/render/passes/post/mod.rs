//! The passes that work on the finished scene, with their shaders in `shaders/post/`.

use crate::render::gpu::Gpu;
use crate::render::pass::Pass;

passes! {
    focus::FocusPass,
    bloom::BloomPass,
    composite::PostPass,
    upscale::UpscalePass,
}
