//! Blurs what glows into the `bloom` target: it halves the picture repeatedly, and sums the levels on the way back up.

use crate::render::gpu::Encoder;
use wgpu::BindingResource::TextureView;
use wgpu::TextureFormat;

use crate::render::frame_context::{FrameContext, workgroups_for};
use crate::render::gpu::Gpu;
use crate::render::gpu::device::texture_size;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};

/// How many times the picture is halved.
const LEVELS: usize = 5;

const TARGETS: &[Target] = &[
    level("bloom_down_1", 1),
    level("bloom_down_2", 2),
    level("bloom_down_3", 3),
    level("bloom_down_4", 4),
    level("bloom_down_5", 5),
    // The way up has no counterpart of the smallest level. Its largest level holds the sum of all.
    level("bloom", 1),
    level("bloom_up_2", 2),
    level("bloom_up_3", 3),
    level("bloom_up_4", 4),
];

pub struct BloomPass {
    shader: Shader,
}

impl Pass for BloomPass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("post/bloom") }
    }

    fn name(&self) -> &'static str {
        "Bloom"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.has_bloom()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let (halved, summed) = TARGETS.split_at(LEVELS);
        let down = halved.iter().map(|level| (level, None));
        let up =
            summed.iter().zip(halved).rev().map(|(level, halved)| (level, Some(frame.target(halved.name))));
        let mut source = frame.target("scene");
        for (step, (level, halved)) in down.chain(up).enumerate() {
            let level = frame.target(level.name);
            let overrides = [("SELECTS", (step == 0).into()), ("GOES_UP", halved.is_some().into())];
            let own = [
                ("source", TextureView(source)),
                ("halved", TextureView(halved.unwrap_or(source))),
                ("level_out", TextureView(level)),
            ];
            frame.dispatch_workgroups(
                encoder,
                self.shader.compute(frame.gpu, &overrides),
                &own,
                workgroups_for(texture_size(level.texture())),
            );
            source = level;
        }
    }
}

const fn level(name: &'static str, halvings: u32) -> Target {
    Target {
        name,
        format: TextureFormat::Rgba16Float,
        extent: Extent::Halved(halvings),
        written_by: WrittenBy::Compute,
    }
}
