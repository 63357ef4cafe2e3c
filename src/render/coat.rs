//! The passes that put air and materials over the light: shafts and glows at half resolution, and then
//! fog, water, rain, snow and fire on each sample.

use wgpu::BindingResource::TextureView;

use super::atlas::Atlas;
use super::frame::{FrameContext, Samples};
use super::gpu::Gpu;
use super::pipeline::{self, Variants, shader};

/// Fills the air target and the two coat targets.
pub struct CoatPass {
    air: Variants,
    coat: Variants,
}

impl CoatPass {
    pub fn new() -> Self {
        Self {
            air: Variants::new(|gpu: &Gpu| shader!(gpu, heavy: "trace.wgsl", "direct.wgsl", "air.wgsl")),
            coat: Variants::new(|gpu: &Gpu| shader!(gpu, heavy: "trace.wgsl", "water.wgsl", "coat.wgsl")),
        }
    }

    pub fn draw_air(&mut self, frame: &FrameContext, atlas: &Atlas, encoder: &mut wgpu::CommandEncoder) {
        let (scene, targets) = (frame.scene, frame.targets);
        let constants = [
            ("HAS_FOG", scene.needs.fog),
            ("HAS_SHAFTS", scene.needs.shafts),
            ("HAS_CLOUDS", scene.needs.clouds),
            ("HAS_GLASS", scene.lights.has_glass),
        ];
        let resources =
            frame.traced(atlas).into_iter().chain([targets.positions(), targets.air()].map(TextureView));
        pipeline::dispatch(
            frame,
            encoder,
            self.air.with(frame.gpu, &constants),
            resources,
            (Samples::of(scene).count + 1) / 2,
        );
    }

    pub fn draw(&mut self, frame: &FrameContext, atlas: &Atlas, encoder: &mut wgpu::CommandEncoder) {
        let (needs, targets) = (frame.scene.needs, frame.targets);
        let constants = [
            ("HAS_AIR", needs.air()),
            ("HAS_SHAFTS", needs.shafts),
            ("IS_WEATHERED", needs.weathered),
            ("HAS_WATER", needs.water),
            ("HAS_FIRE", needs.fire),
        ];
        let [times, plus] = targets.coat();
        let own = [
            targets.albedo(),
            targets.positions(),
            targets.details(),
            targets.light(),
            targets.air(),
            times,
            plus,
        ];
        let resources = frame.traced(atlas).into_iter().chain(own.map(TextureView));
        pipeline::dispatch(
            frame,
            encoder,
            self.coat.with(frame.gpu, &constants),
            resources,
            Samples::of(frame.scene).count,
        );
    }
}
