//! Blends a pass's sprites, or one layer of it, over the scene with the frame's rasteriser.

use crate::render::gpu::Encoder;
use std::ops::Range;

use crate::render::frame_context::{FrameContext, OwnBindings};
use crate::render::gpu::Gpu;
use crate::render::gpu::layouts::tiled::SpriteInverse;
use crate::render::gpu::shader::Shader;
use crate::render::gpu::tile_masks::{ENTRY_POINTS, MAX_TILED_ITEMS, TileMasks};
use crate::render::redraw::Window;

/// A shader that has a `vertex` and a `fragment`, and also stores through `shaders/tiled/over_scene.wgsl`.
pub struct OverScene {
    pub shader: Shader,
    masks: TileMasks,
    copy: Shader,
}

impl OverScene {
    pub fn new(gpu: &Gpu, path: &'static str) -> Self {
        Self {
            shader: Shader::new(path),
            masks: TileMasks::new::<SpriteInverse>(gpu),
            copy: Shader::new("tiled/copy"),
        }
    }

    /// Draws one sprite that covers the picture, and is transparent outside `window`.
    pub fn draw_layer(&mut self, frame: &FrameContext, encoder: &mut Encoder, window: Window) {
        if frame.is_tiled {
            frame.dispatch(encoder, self.shader.compute(frame.gpu, &[]), &[], frame.size());
            self.copy_back(frame, encoder);
        } else {
            frame.draw_over_window(encoder, &mut self.shader, &[], 1, window);
        }
    }

    /// Compiles the pipelines of [`Self::draw_tiled`] before they are needed.
    pub fn compile_tiled(&mut self, gpu: &Gpu) {
        self.shader.entry_points(gpu, ENTRY_POINTS, &[]);
        self.copy.compute(gpu, &[]);
    }

    /// Draws sprites with the tiled rasteriser.
    pub fn draw_tiled(
        &mut self,
        frame: &FrameContext,
        encoder: &mut Encoder,
        own: OwnBindings,
        sprites: Range<u32>,
    ) {
        for first in sprites.clone().step_by(MAX_TILED_ITEMS) {
            let part = first..sprites.end.min(first + MAX_TILED_ITEMS as u32);
            self.masks.draw(
                (frame.gpu, frame.bind_groups),
                encoder,
                (&mut self.shader, &[]),
                (part, frame.size()),
                |name| frame.resource(name, own),
            );
            self.copy_back(frame, encoder);
        }
    }

    fn copy_back(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        frame.dispatch(encoder, self.copy.compute(frame.gpu, &[]), &[], frame.size());
    }
}
