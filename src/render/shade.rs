//! The pass that puts the albedo and the light together.

use wgpu::BindingResource::TextureView;

use super::frame::{FrameContext, Samples};
use super::pipeline::{self, Variants, shader};
use crate::model::atmosphere::Look;

/// Fills the scene target.
pub struct ShadePass(Variants);

impl ShadePass {
    pub fn new() -> Self {
        Self(Variants::new(|gpu| shader!(gpu, heavy: "dome.wgsl", "shade.wgsl")))
    }

    pub fn draw(&mut self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        let (scene, targets) = (frame.scene, frame.targets);
        let constants = [
            ("IS_CLASSIC", scene.look == Look::Classic),
            ("IS_DEBUG", scene.debug.is_some()),
            ("SHARES_SAMPLES", Samples::of(scene).side > 1.0),
            ("HAS_COAT", scene.needs.coat()),
            ("HAS_DOME", scene.needs.dome),
            ("HAS_FIRE", scene.climate.flame_count > 0),
        ];
        let [times, plus] = frame.coat();
        let inputs = [targets.albedo(), targets.positions(), targets.details(), times, plus].map(TextureView);
        let resources = [frame.uniforms.binding()]
            .into_iter()
            .chain(inputs)
            .chain([frame.lists.binding(), TextureView(targets.scene())]);
        pipeline::dispatch(frame, encoder, self.0.with(frame.gpu, &constants), resources, targets.size);
    }
}
