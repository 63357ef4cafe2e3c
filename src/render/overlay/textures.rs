//! The textures of an overlay's images. Each is uploaded when it is first shown, and after that only where it changes.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use glam::UVec2;

use crate::model::art::image::{Cutout, Image};
use crate::render::gpu::device::{Gpu, texture_bytes};
use crate::world::art::game_images::Region;
use crate::world::overlay::OverlayTexture;

/// A texture is dropped when this many frames have not shown it.
const IDLE_FRAMES: u64 = 600;

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Game(u64),
    /// The address of the image, and the cutout's corner and size.
    Art(usize, [u32; 2], [u32; 2]),
}

struct Entry {
    view: wgpu::TextureView,
    revision: u64,
    last_used: u64,
    /// The weak reference tells when the image has been freed, and keeps its address from being reused.
    image: Weak<Image>,
}

/// wgpu keeps a dropped texture alive until the frames that use it are done.
#[derive(Default)]
pub struct Textures {
    entries: HashMap<Key, Entry>,
    frame: u64,
    bytes: u64,
    /// The bytes that have been uploaded in this frame.
    pub uploaded: u64,
}

impl Textures {
    pub fn begin_frame(&mut self) {
        (self.frame, self.uploaded) = (self.frame + 1, 0);
    }

    /// Drops the textures whose images have been freed, or have not been shown for long.
    pub fn end_frame(&mut self) {
        let frame = self.frame;
        self.retain(|entry| entry.image.strong_count() > 0 && entry.last_used + IDLE_FRAMES > frame);
    }

    fn retain(&mut self, keep: impl Fn(&Entry) -> bool) {
        let dropped = self.entries.extract_if(|_, entry| !keep(entry));
        self.bytes -= dropped.map(|(_, entry)| texture_bytes(entry.view.texture())).sum::<u64>();
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The current texture of an image, or why it has none. `budget` is in MiB.
    pub fn view(
        &mut self,
        gpu: &Gpu,
        source: &OverlayTexture,
        budget: u32,
    ) -> Result<wgpu::TextureView, String> {
        let (key, cutout, revision) = match source {
            OverlayTexture::Game(own) => (Key::Game(own.serial), own.cutout(), own.revision),
            OverlayTexture::Art(art) => {
                (Key::Art(Arc::as_ptr(&art.image).addr(), art.corner, art.size), art.clone(), 0)
            }
        };
        let ([width, height], frame) = (cutout.size, self.frame);
        let (view, stale) = match (self.entries.get(&key), source) {
            (Some(entry), OverlayTexture::Game(own)) => {
                (entry.view.clone(), own.changes_since(entry.revision))
            }
            (Some(entry), _) => (entry.view.clone(), Vec::new()),
            (None, _) => (self.create(gpu, cutout.size.into(), budget)?, vec![[0, 0, width, height]]),
        };
        stale.into_iter().for_each(|region| self.upload(gpu, view.texture(), &cutout, region));
        self.entries.insert(
            key,
            Entry { view: view.clone(), revision, last_used: frame, image: Arc::downgrade(&cutout.image) },
        );
        Ok(view)
    }

    fn create(&mut self, gpu: &Gpu, size: UVec2, budget: u32) -> Result<wgpu::TextureView, String> {
        let largest = gpu.device.limits().max_texture_dimension_2d;
        if size.max_element() > largest {
            return Err(format!(
                "an image of the overlay is over {largest} px long, which this device cannot hold, and is left out"
            ));
        }
        let (bytes, frame) = (4 * size.as_u64vec2().element_product(), self.frame);
        let fits = |used: u64| used + bytes <= u64::from(budget) << 20;
        if !fits(self.bytes) {
            self.retain(|entry| entry.last_used == frame);
        }
        if !fits(self.bytes) {
            return Err(format!(
                "the overlay's images are past the budget of {budget} MiB, and some of them are left out"
            ));
        }
        self.bytes += bytes;
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        Ok(gpu
            .texture("overlay image", size, 1, wgpu::TextureFormat::Rgba8Unorm, usage)
            .create_view(&Default::default()))
    }

    fn upload(&mut self, gpu: &Gpu, texture: &wgpu::Texture, cutout: &Cutout, [x, y, width, height]: Region) {
        let premultiplied = |[red, green, blue, alpha]: [u8; 4]| {
            [red, green, blue, 255].map(|channel| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8)
        };
        let texels = Vec::from_iter(
            (y..y + height).flat_map(|y| (x..x + width).map(move |x| premultiplied(cutout.texel(x, y)))),
        );
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
            texels.as_flattened(),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        self.uploaded += 4 * texels.len() as u64;
    }
}
