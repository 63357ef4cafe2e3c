//! The passes that work out every particle, and then draw them: those on facades, then those that cover, then those
//! that add.

use std::collections::HashMap;

use wgpu::BindingResource::TextureView;

use super::atlas::Atlas;
use super::buffer::FrameBuffer;
use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, Load, Raster, Variants, shader};
use super::targets;
use crate::world::atmosphere::emitter::{Card, Emitter};

/// The size of `Sprite` in `shaders/sprite.wgsl`.
const SPRITE_BYTES: u64 = 80;
/// `@workgroup_size` in `shaders/particles.wgsl`.
const WORKGROUP: u32 = 64;

/// Draws all particles with one call, or in 3D with two.
pub struct ParticlePass {
    moving: Variants,
    /// Made when first needed: for the flat view, or in 3D by whether the scene can hide them.
    drawing: HashMap<Option<bool>, wgpu::RenderPipeline>,
    emitters: FrameBuffer,
    /// In drawing order, each emitter's number and where its sprites end.
    runs: FrameBuffer,
    sprites: FrameBuffer,
}

impl ParticlePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            moving: Variants::new(|gpu| shader!(gpu, "sprite.wgsl", "particles.wgsl")),
            drawing: HashMap::new(),
            emitters: FrameBuffer::storage(gpu, "emitters"),
            runs: FrameBuffer::storage(gpu, "emitter runs"),
            sprites: FrameBuffer::storage(gpu, "particle sprites"),
        }
    }

    pub fn draw(&mut self, frame: &FrameContext, atlas: &Atlas, encoder: &mut wgpu::CommandEncoder) {
        let (gpu, emitters, in_3d) =
            (frame.gpu, &frame.scene.emitters, frame.scene.projection.camera.orbit.is_some());
        let is_on_facade = |emitter: &Emitter| emitter.card == Card::Facade as u32;
        let mut order: Vec<(u32, &Emitter)> = (0..).zip(emitters).collect();
        order.sort_by_key(|(_, emitter)| (!is_on_facade(emitter), emitter.additive));
        let (mut runs, mut count) = (vec![[order.len() as u32, 0]], 0);
        for (index, emitter) in order {
            count += emitter.count();
            runs.push([index, count]);
        }
        if count == 0 {
            return;
        }
        self.emitters.fill(gpu, emitters);
        self.runs.fill(gpu, &runs);
        self.sprites.reserve(gpu, u64::from(count) * SPRITE_BYTES);

        let pipeline = self.moving.with(gpu, &[("IN_3D", in_3d), ("IS_LIT", frame.scene.has_climate)]);
        let buffers = [
            frame.uniforms.binding(),
            self.emitters.binding(),
            atlas.slots.binding(),
            self.runs.binding(),
            self.sprites.binding(),
        ];
        let textures = [frame.targets.positions(), frame.targets.light(), frame.coat()[1]].map(TextureView);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(
            0,
            &pipeline::bind(gpu, &pipeline.get_bind_group_layout(0), buffers.into_iter().chain(textures)),
            &[],
        );
        pass.dispatch_workgroups(count.div_ceil(WORKGROUP), 1, 1);
        drop(pass);

        let on_facades =
            emitters.iter().filter(|emitter| in_3d && is_on_facade(emitter)).map(Emitter::count).sum();
        let depth = in_3d.then(|| (frame.targets.depth(), wgpu::LoadOp::Load));
        let mut pass = pipeline::begin(encoder, "particles", &[(frame.targets.scene(), Load::Load)], depth);
        for (is_tested, sprites) in
            [(true, 0..on_facades), (false, on_facades..count)].into_iter().filter(|(_, own)| !own.is_empty())
        {
            let pipeline = self.drawing.entry(in_3d.then_some(is_tested)).or_insert_with(|| {
                let module = shader!(gpu, "sprite.wgsl", "sprites.wgsl");
                let depth = in_3d.then(|| pipeline::depth(is_tested, false));
                Raster {
                    topology: wgpu::PrimitiveTopology::TriangleList,
                    depth,
                    ..Raster::new(&module, "sprite", targets::SCENE)
                }
                .build(gpu)
            });
            pipeline::bind_to(&mut pass, gpu, pipeline, [self.sprites.binding(), TextureView(&atlas.view)]);
            frame.corners.draw(&mut pass, sprites);
        }
    }
}
