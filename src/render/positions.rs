//! The pass that gives each px its scene position, normals, glow and material.

use wgpu::BindingResource::TextureView;

use super::atlas::Atlas;
use super::chunks::Chunks;
use super::frame::FrameContext;
use super::pipeline::{self, Variants, shader};
use crate::world::view::culling::Round;

/// Fills the positions target and the details target.
pub struct PositionPass(Variants);

impl PositionPass {
    pub fn new() -> Self {
        Self(Variants::new(|gpu| shader!(gpu, heavy: "quad.wgsl", "positions.wgsl")))
    }

    /// The round's quads have just been drawn.
    pub fn draw(
        &mut self,
        frame: &FrameContext,
        (atlas, chunks): (&Atlas, &Chunks),
        round: &Round,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let (scene, targets) = (frame.scene, frame.targets);
        let constants = [
            ("IN_3D", scene.projection.camera.orbit.is_some()),
            ("MINIFIES", scene.minifies),
            ("HAS_NORMALS", scene.surfaces[0]),
            ("HAS_GLOW", scene.surfaces[1]),
            ("IS_WEATHERED", scene.needs.weathered),
            ("IS_LATER", round.is_later),
        ];
        let own = targets.owners().into_iter().chain([targets.positions(), targets.details()]);
        let resources = chunks.bindings(frame, atlas).into_iter().chain(own.map(TextureView));
        pipeline::dispatch(frame, encoder, self.0.with(frame.gpu, &constants), resources, targets.size);
    }
}
