//! The pass that draws tiles and sprites.
//!
//! Colour blends at any alpha, while only a solid texel has a scene position. So a solid one also leaves its quad's
//! number and its place on it, and the next pass works the position out once for each px.

use foldhash::HashMap;

use super::atlas::Atlas;
use super::chunks::Chunks;
use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, Load, Raster, shader};
use super::targets;
use crate::world::scene::DepthUse;
use crate::world::view::culling::Round;

/// What a pipeline is built for. A software driver pays for a branch even where it is not taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    has_owners: bool,
    /// The flat view has none.
    depth_use: Option<DepthUse>,
    minifies: bool,
    has_materials: bool,
}

/// Draws a scene's quads.
pub struct QuadPass {
    module: wgpu::ShaderModule,
    /// Made when first needed.
    pipelines: HashMap<Variant, wgpu::RenderPipeline>,
}

impl QuadPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            module: shader!(gpu, "climate.wgsl", "plants.wgsl", "quad.wgsl", "quads.wgsl"),
            pipelines: HashMap::default(),
        }
    }

    pub fn draw(
        &mut self,
        frame: &FrameContext,
        (atlas, chunks): (&Atlas, &Chunks),
        (round, albedo): (&Round, &wgpu::TextureView),
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let (scene, targets) = (frame.scene, frame.targets);
        let (in_3d, has_owners) = (scene.projection.camera.orbit.is_some(), scene.is_lit());
        let (load, depth) = if round.is_later {
            (Load::Load, wgpu::LoadOp::Load)
        } else {
            (pipeline::CLEAR, wgpu::LoadOp::Clear(0.0))
        };
        let mut drawn = vec![(albedo, load)];
        // A spot is read only where there is an owner.
        drawn.extend(
            has_owners
                .then(|| targets.owners().into_iter().zip([pipeline::CLEAR, Load::Load]))
                .into_iter()
                .flatten(),
        );

        let mut pass = pipeline::begin(encoder, "quads", &drawn, in_3d.then(|| (targets.depth(), depth)));
        for (depth_use, quads) in &round.runs {
            let variant = Variant {
                has_owners,
                depth_use: in_3d.then_some(*depth_use),
                minifies: scene.minifies,
                has_materials: scene.needs.water || scene.needs.plants,
            };
            let pipeline =
                self.pipelines.entry(variant).or_insert_with(|| build(frame.gpu, &self.module, variant));
            let resources = chunks.bindings(frame, atlas).into_iter().chain([chunks.order.binding()]);
            pipeline::bind_to(&mut pass, frame.gpu, pipeline, resources);
            pass.set_bind_group(1, &frame.climate.group(frame.gpu, &pipeline.get_bind_group_layout(1)), &[]);
            frame.corners.draw(&mut pass, quads.clone());
        }
    }
}

fn build(gpu: &Gpu, module: &wgpu::ShaderModule, variant: Variant) -> wgpu::RenderPipeline {
    let Variant { has_owners, depth_use, minifies, has_materials } = variant;
    let alpha_cut = match depth_use {
        Some(DepthUse::Upright) => 0.5,
        Some(_) => 1.0 / 255.0,
        None => 1e-4,
    };
    let depth = depth_use
        .map(|depth_use| depth_use != DepthUse::None)
        .map(|is_used| pipeline::depth(is_used, is_used));
    let constants = [
        ("IN_3D", depth.is_some().into()),
        ("ALPHA_CUT", alpha_cut),
        ("MINIFIES", minifies.into()),
        ("HAS_MATERIALS", has_materials.into()),
    ];
    Raster {
        targets: if has_owners { 3 } else { 1 },
        topology: wgpu::PrimitiveTopology::TriangleList,
        constants: &constants,
        depth,
        ..Raster::new(module, if has_owners { "owned" } else { "albedo" }, targets::ALBEDO)
    }
    .build(gpu)
}
