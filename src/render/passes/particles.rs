//! Places every particle in a compute pass, and then draws them: first those on facades, then those that blend over
//! the scene, and last the additive ones.

use crate::render::gpu::Encoder;
use crate::render::over_scene::OverScene;
use glam::UVec2;

use crate::render::frame_context::FrameContext;
use crate::render::gpu::Gpu;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::layouts::constants::PARTICLES_PER_WORKGROUP;
use crate::render::gpu::layouts::sprites::{EmitterRun, GpuEmitter, ParticleSprite};
use crate::render::gpu::shader::{DepthState, RasterState, Shader};
use crate::render::pass::Pass;
use crate::world::atmosphere::emitter::{Emitter, ParticlePlacement};

pub struct ParticlePass {
    simulation: Shader,
    drawing: OverScene,
    emitters: DynamicBuffer,
    runs: DynamicBuffer,
    sprites: DynamicBuffer,
}

impl Pass for ParticlePass {
    fn new(gpu: &Gpu) -> Self {
        Self {
            simulation: Shader::new("passes/particles_simulate"),
            drawing: OverScene::new(gpu, "passes/particles_draw"),
            emitters: DynamicBuffer::storage(gpu, "emitters"),
            runs: DynamicBuffer::storage(gpu, "emitter runs"),
            sprites: DynamicBuffer::storage(gpu, "particle sprites"),
        }
    }

    fn name(&self) -> &'static str {
        "Particles"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.has_overlays()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let runs = drawing_order(&frame.scene.emitters);
        let count = runs.last().map_or(0, |run| run.end);
        if count > 0 {
            self.emitters.fill(frame.gpu, frame.scene.emitters.iter().map(GpuEmitter::from));
            self.runs.fill(frame.gpu, runs.into_iter());
            self.sprites.reserve(frame.gpu, u64::from(count) * size_of::<ParticleSprite>() as u64);
            self.simulate(frame, encoder, count);
            // Only particles on facades can be hidden by the scene, and only in 3D. They need the hardware's depth test.
            let hideable =
                frame.scene.emitters.iter().filter(|emitter| frame.scene.is_3d() && is_on_facade(emitter));
            let tested = hideable.map(Emitter::count).sum();
            let first_tiled = if frame.is_tiled { tested } else { count };
            if first_tiled > 0 {
                self.draw(frame, encoder, tested, first_tiled);
            }
            self.drawing.draw_tiled(
                frame,
                encoder,
                &[("sprites", self.sprites.binding())],
                first_tiled..count,
            );
        }
    }
}

impl ParticlePass {
    fn simulate(&mut self, frame: &FrameContext, encoder: &mut Encoder, count: u32) {
        let overrides = [("IN_3D", frame.scene.is_3d().into()), ("IS_LIT", frame.scene.has_weather.into())];
        let [_, added] = super::surface_effects::results(frame);
        let own = [
            ("emitters", self.emitters.binding()),
            ("runs", self.runs.binding()),
            ("sprites", self.sprites.binding()),
            added,
        ];
        let pipeline = self.simulation.compute(frame.gpu, &overrides);
        let workgroups = UVec2::new(count.div_ceil(PARTICLES_PER_WORKGROUP), 1);
        frame.dispatch_workgroups(encoder, pipeline, &own, workgroups);
    }

    fn draw(&mut self, frame: &FrameContext, encoder: &mut Encoder, tested: u32, count: u32) {
        let target = frame.target("scene");
        let depth = frame.scene.is_3d().then(|| frame.target("depth"));
        let mut pass = frame.begin_over_scene(encoder, depth);
        for (is_tested, sprites) in
            [(true, 0..tested), (false, tested..count)].into_iter().filter(|(_, sprites)| !sprites.is_empty())
        {
            let state = RasterState {
                topology: wgpu::PrimitiveTopology::TriangleList,
                depth: depth.map(|depth| DepthState {
                    format: depth.texture().format(),
                    is_tested,
                    is_written: false,
                }),
                ..RasterState::blended_over(target)
            };
            frame.set_pipeline(
                &mut pass,
                self.drawing.shader.render(frame.gpu, state, &[]),
                &[("sprites", self.sprites.binding())],
            );
            frame.resources.quad_indices.draw(&mut pass, sprites);
        }
    }
}

pub(super) fn is_on_facade(emitter: &Emitter) -> bool {
    emitter.placement == ParticlePlacement::Facade
}

/// One run for each emitter, after the run that holds their count.
fn drawing_order(emitters: &[Emitter]) -> Vec<EmitterRun> {
    let mut order: Vec<(u32, &Emitter)> = (0..).zip(emitters).collect();
    order.sort_by_key(|(_, emitter)| (!is_on_facade(emitter), emitter.additive));
    let mut runs = vec![EmitterRun { emitter: order.len() as u32, end: 0 }];
    let mut end = 0;
    for (index, emitter) in order {
        end += emitter.count();
        runs.push(EmitterRun { emitter: index, end });
    }
    runs
}
