//! The passes that fill the albedo and the G-buffer, with their shaders in `shaders/geometry/`.

use crate::render::gpu::Gpu;
use crate::render::pass::Pass;

passes! {
    albedo::AlbedoPass,
    gbuffer::GBufferPass,
    landscape::LandscapePass,
}

pub use self::albedo::writes_output;
