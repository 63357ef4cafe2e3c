//! Adds a game's additive sprites to the shaded picture, so that no darkness dims them.

use crate::render::gpu::Encoder;
use glam::Vec3;

use crate::render::frame_context::FrameContext;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::device::Gpu;
use crate::render::gpu::layouts::sprites::AdditiveSprite;
use crate::render::gpu::shader::{RasterState, Shader};
use crate::render::pass::Pass;

pub struct AdditivePass {
    shader: Shader,
    sprites: DynamicBuffer,
}

impl Pass for AdditivePass {
    fn new(gpu: &Gpu) -> Self {
        Self {
            shader: Shader::new("passes/additive"),
            sprites: DynamicBuffer::storage(gpu, "additive sprites"),
        }
    }

    fn name(&self) -> &'static str {
        "Additive sprites"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.has_overlays() && !frame.scene.additive.is_empty()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let (scene, projection) = (frame.scene, &frame.scene.projection);
        let matrix = projection.matrix();
        let sprites = scene.additive.iter().map(|quad| {
            let flat = [quad.flat_corner, quad.flat_across, quad.flat_down]
                .map(|side| Vec3::new(side.x, 0.0, side.y));
            let [corner, across, down] = projection.camera.orbit.map_or(flat, |orbit| quad.seen_from(orbit));
            let style = &scene.layers[usize::from(quad.layer)];
            AdditiveSprite {
                corner: matrix * projection.relative(corner).extend(1.0),
                across: matrix * across.extend(0.0),
                down: matrix * down.extend(0.0),
                color: style.color.truncate() * style.color.w,
                picture: quad.picture,
                foot: projection.relative(quad.pivot),
                is_smooth: style.is_smooth.into(),
            }
        });
        self.sprites.fill(frame.gpu, sprites);
        let target = frame.target("scene");
        let pipeline = self.shader.render(
            frame.gpu,
            RasterState::blended_over(target),
            &[("IS_LIT", scene.is_lit().into())],
        );
        let mut pass = frame.begin_over_scene(encoder, None);
        frame.set_pipeline(&mut pass, pipeline, &[("sprites", self.sprites.binding())]);
        pass.draw(0..4, 0..scene.additive.len() as u32);
    }
}
