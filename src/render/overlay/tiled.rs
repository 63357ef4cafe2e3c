//! Blends a crowd of sprites in a compute shader, tile by tile and front to back, into one layer.
//!
//! The rasteriser pays for every sprite over a pixel. Here a pixel is finished as soon as it is opaque.

use std::ops::Range;

use glam::UVec2;
use wgpu::BindingResource::{self, TextureView};
use wgpu::util::DeviceExt;

use crate::render::gpu::Gpu;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::device::{texture_bytes, texture_size};
use crate::render::gpu::layouts::constants::{OVERLAY_TILE_SIDE, OVERLAY_TILE_THREADS};
use crate::render::gpu::layouts::sprites::{OverlayCrowd, OverlayInverse};
use crate::render::gpu::shader::{Overrides, RasterState, Shader};

/// A batch is a crowd if it has a sprite for each this many pixels of the picture.
const PIXELS_PER_SPRITE: usize = 64;
/// The sizes of a crowd. The masks of the largest, in the largest picture, fit wgpu's default limit for a buffer.
const CROWD: Range<usize> = 4096..1 << 19;

/// A software driver has no crowds, because its rasteriser is many times faster than its workgroups.
pub fn is_crowd(gpu: &Gpu, sprites: usize, picture: UVec2) -> bool {
    CROWD.contains(&sprites)
        && sprites * PIXELS_PER_SPRITE >= picture.x as usize * picture.y as usize
        && !gpu.is_software()
}

pub struct TiledBlender {
    binning: Shader,
    blending: Shader,
    copying: Shader,
    /// For each column of tiles and then each row, one bit for each sprite that touches it.
    masks: DynamicBuffer,
    inverses: DynamicBuffer,
    corner: DynamicBuffer,
    layer: Option<wgpu::TextureView>,
}

impl TiledBlender {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            binning: Shader::new("overlay/bin"),
            blending: Shader::new("overlay/blend"),
            copying: Shader::new("overlay/layer"),
            masks: DynamicBuffer::storage(gpu, "overlay masks"),
            inverses: DynamicBuffer::storage(gpu, "overlay inverses"),
            corner: DynamicBuffer::new(gpu, "overlay corner", wgpu::BufferUsages::UNIFORM),
            layer: None,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.layer
            .iter()
            .map(|layer| {
                texture_bytes(layer.texture()) + self.masks.buffer.size() + self.inverses.buffer.size()
            })
            .sum()
    }

    /// Blends `sprites` into the layer, for a picture of `size`. `find` gives the sprites' own resources by name.
    pub fn blend<'a>(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (sprites, size): (Range<u32>, UVec2),
        overrides: Overrides,
        find: impl Fn(&str) -> BindingResource<'a>,
    ) {
        let tiles = size.map(|side| side.div_ceil(OVERLAY_TILE_SIDE));
        let count = sprites.len() as u32;
        let words = count.div_ceil(u32::BITS);
        let mask_bytes = u64::from(tiles.element_sum() * words) * size_of::<u32>() as u64;
        self.masks.reserve(gpu, mask_bytes);
        self.inverses.reserve(gpu, (sprites.len() * size_of::<OverlayInverse>()) as u64);
        self.layer.take_if(|layer| texture_size(layer.texture()) != size);
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let layer = &*self.layer.get_or_insert_with(|| {
            gpu.texture("overlay layer", size, 1, wgpu::TextureFormat::Rgba16Float, usage)
                .create_view(&Default::default())
        });
        let crowd = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("overlay crowd"),
            contents: bytemuck::bytes_of(&OverlayCrowd { tiles, first: sprites.start, count }),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        encoder.clear_buffer(&self.masks.buffer, 0, Some(mask_bytes));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        let steps = [
            (self.binning.compute(gpu, &[]), UVec2::new(count.div_ceil(OVERLAY_TILE_THREADS), 1)),
            (self.blending.compute(gpu, overrides), tiles),
        ];
        for (pipeline, workgroups) in steps {
            let group = pipeline.bind_group(gpu, |name| match name {
                "crowd" => crowd.as_entire_binding(),
                "masks" => self.masks.binding(),
                "inverses" => self.inverses.binding(),
                "layer_out" => TextureView(layer),
                _ => find(name),
            });
            pass.set_pipeline(&pipeline.raw);
            pass.set_bind_group(0, group.as_ref(), &[]);
            pass.dispatch_workgroups(workgroups.x, workgroups.y, 1);
        }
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
