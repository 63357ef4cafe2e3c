//! Blends a crowd of sprites in a compute shader, tile by tile and front to back, into one layer.
//!
//! The rasteriser pays for every sprite over a pixel. Here a pixel is finished as soon as it is opaque.

use crate::render::gpu::Encoder;
use std::ops::Range;

use glam::UVec2;
use wgpu::BindingResource::{self, TextureView};

use crate::render::gpu::Gpu;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::device::{texture_bytes, texture_size};
use crate::render::gpu::layouts::tiled::SpriteInverse;
use crate::render::gpu::shader::{Overrides, RasterState, Shader};
use crate::render::gpu::tile_masks::{MAX_TILED_ITEMS, TileMasks};

/// A batch is a crowd if it has a sprite for each this many pixels of the picture.
const PIXELS_PER_SPRITE: usize = 64;
/// The sizes of a crowd.
const CROWD: Range<usize> = 4096..MAX_TILED_ITEMS;

/// A software driver has no crowds, because its rasteriser is many times faster than its workgroups.
pub fn is_crowd(gpu: &Gpu, sprites: usize, picture: UVec2) -> bool {
    CROWD.contains(&sprites)
        && sprites * PIXELS_PER_SPRITE >= picture.x as usize * picture.y as usize
        && !gpu.is_software()
}

pub struct TiledBlender {
    blending: Shader,
    copying: Shader,
    masks: TileMasks,
    corner: DynamicBuffer,
    layer: Option<wgpu::TextureView>,
}

impl TiledBlender {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            blending: Shader::new("overlay/blend"),
            copying: Shader::new("overlay/layer"),
            masks: TileMasks::new::<SpriteInverse>(gpu),
            corner: DynamicBuffer::new(gpu, "overlay corner", wgpu::BufferUsages::UNIFORM),
            layer: None,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.layer.iter().map(|layer| texture_bytes(layer.texture()) + self.masks.bytes()).sum()
    }

    /// Blends `sprites` into the layer, for a picture of `size`. `find` gives the sprites' own resources by name.
    pub fn blend<'a>(
        &mut self,
        gpu: &Gpu,
        encoder: &mut Encoder,
        (sprites, size): (Range<u32>, UVec2),
        overrides: Overrides,
        find: impl Fn(&str) -> BindingResource<'a>,
    ) {
        self.layer.take_if(|layer| texture_size(layer.texture()) != size);
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let layer = &*self.layer.get_or_insert_with(|| {
            gpu.texture("overlay layer", size, 1, wgpu::TextureFormat::Rgba16Float, usage)
                .create_view(&Default::default())
        });
        let find = |name: &str| if name == "layer_out" { TextureView(layer) } else { find(name) };
        // The groups bind a game's images, which it may free at any time, so they are not kept.
        self.masks.draw(
            (gpu, &Default::default()),
            encoder,
            (&mut self.blending, overrides),
            (sprites, size),
            find,
        );
    }

    /// Draws the layer that was last blended, with its top left at `corner` of the target.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        target: &wgpu::TextureView,
        corner: UVec2,
    ) {
        let Some(layer) = &self.layer else { return };
        self.corner.fill(gpu, std::iter::once(corner));
        let pipeline = self.copying.render(gpu, RasterState::blended_over(target), &[]);
        let group = pipeline
            .bind_group(gpu, |name| if name == "layer" { TextureView(layer) } else { self.corner.binding() });
        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(0, group.as_ref(), &[]);
        pass.draw(0..4, 0..1);
    }
}
