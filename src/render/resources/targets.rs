//! The intermediate textures of a frame. Passes declare them, and each is created when it is first used.

use std::sync::OnceLock;

use glam::{IVec2, UVec2};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::render::gpu::Gpu;
use crate::render::gpu::device::{texture_bytes, texture_size};

/// Targets are kept for this many picture sizes, so that viewports side by side do not evict each other's.
const KEPT_SIZES: usize = 4;

/// A pass's declaration of an intermediate texture.
#[derive(Clone, Copy)]
pub struct Target {
    /// A shader reads the target by declaring a resource of this name, and writes it as `NAME_out`.
    pub name: &'static str,
    pub format: TextureFormat,
    pub extent: Extent,
    pub written_by: WrittenBy,
}

/// The size of a target.
#[derive(Clone, Copy)]
pub enum Extent {
    /// The picture's size.
    Picture,
    /// The picture's size, halved this many times.
    Halved(u32),
    /// One texel for each square of this many light samples a side.
    Samples(u32),
    /// A size that does not depend on the picture. Pictures of all sizes share the texture.
    Fixed(UVec2),
}

/// The kinds of pass that write a target.
#[derive(Clone, Copy)]
pub enum WrittenBy {
    Raster,
    Compute,
    Both,
}

impl Target {
    fn create(&self, gpu: &Gpu, picture: UVec2) -> TextureView {
        let size = match self.extent {
            Extent::Picture => picture,
            Extent::Halved(times) => (picture >> times).max(UVec2::ONE),
            // The sample grid is offset from the pixel grid, so each side may have one more sample than pixels.
            Extent::Samples(side) => {
                (picture / side + 1).min(UVec2::splat(gpu.device.limits().max_texture_dimension_2d))
            }
            Extent::Fixed(size) => size,
        };
        let stored = TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING;
        let usage = match self.written_by {
            WrittenBy::Raster if self.format.has_depth_aspect() => TextureUsages::RENDER_ATTACHMENT,
            WrittenBy::Raster => TextureUsages::RENDER_ATTACHMENT | gpu.read_usage(),
            WrittenBy::Compute => stored | TextureUsages::COPY_SRC | TextureUsages::COPY_DST,
            WrittenBy::Both => {
                stored | TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::COPY_DST
            }
        };
        gpu.texture(self.name, size, 1, self.format, usage).create_view(&Default::default())
    }
}

/// One lazily created texture for each declared target.
type Textures = Vec<OnceLock<TextureView>>;

/// All declared targets, for the last few picture sizes.
pub struct TargetPool {
    declared: Vec<Target>,
    /// The textures for each picture size. The current size comes last.
    by_size: Vec<(UVec2, Textures)>,
    /// The textures whose extent is fixed.
    shared: Textures,
    /// For each target that has been scrolled, the texture that it is copied to next, and the picture size that this is for.
    spares: Vec<Option<(UVec2, TextureView)>>,
    /// The finished picture before the upscale pass.
    low_resolution: Option<wgpu::Texture>,
}

impl TargetPool {
    pub fn new(declared: Vec<Target>) -> Self {
        for (index, target) in declared.iter().enumerate() {
            assert!(
                declared[..index].iter().all(|other| other.name != target.name),
                "two passes declare the target \"{}\"",
                target.name
            );
        }
        Self {
            shared: vec![OnceLock::new(); declared.len()],
            spares: vec![None; declared.len()],
            declared,
            by_size: Vec::new(),
            low_resolution: None,
        }
    }

    /// Whether the targets of a picture size are still kept.
    pub fn has_size(&self, size: UVec2) -> bool {
        self.by_size.iter().any(|(known, _)| *known == size)
    }

    /// Makes `size` the current picture size.
    pub fn select(&mut self, size: UVec2) {
        let known = self.by_size.iter().position(|(known, _)| *known == size);
        let entry = known.map_or_else(
            || (size, vec![OnceLock::new(); self.declared.len()]),
            |index| self.by_size.remove(index),
        );
        self.by_size.push(entry);
        self.by_size.drain(..self.by_size.len().saturating_sub(KEPT_SIZES));
    }

    /// The target called `name` at the current picture size, if a pass declares one.
    pub fn get(&self, gpu: &Gpu, name: &str) -> Option<&TextureView> {
        let index = self.declared.iter().position(|target| target.name == name)?;
        let target = &self.declared[index];
        let (size, sized) = self.by_size.last()?;
        let textures = if matches!(target.extent, Extent::Fixed(_)) { &self.shared } else { sized };
        Some(textures[index].get_or_init(|| target.create(gpu, *size)))
    }

    /// Moves the top left `size` texels of a target, if it has been created. What they uncover is undefined.
    pub fn scroll(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        name: &str,
        size: UVec2,
        shift: IVec2,
    ) {
        let index = self.declared.iter().position(|target| target.name == name);
        let (Some(index), Some((picture, sized))) = (index, self.by_size.last_mut()) else { return };
        let target = &self.declared[index];
        let textures = if matches!(target.extent, Extent::Fixed(_)) { &mut self.shared } else { sized };
        let Some(view) = textures[index].get_mut() else { return };
        // A texture cannot be copied onto itself.
        self.spares[index].take_if(|(own, _)| own != picture);
        let (_, spare) = self.spares[index].get_or_insert_with(|| (*picture, target.create(gpu, *picture)));
        let [from, to] = [-shift, shift].map(|corner| corner.max(IVec2::ZERO).as_uvec2());
        let most = texture_size(view.texture());
        let size = size.min(most).saturating_sub(from).min(most.saturating_sub(to));
        if size.min_element() > 0 {
            let [source, destination] =
                [(&*view, from), (&*spare, to)].map(|(view, corner)| wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 },
                    ..view.texture().as_image_copy()
                });
            let extent = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
            encoder.copy_texture_to_texture(source, destination, extent);
            std::mem::swap(view, spare);
        }
    }

    /// A texture for a finished picture that is still to be upscaled.
    pub fn low_resolution(&mut self, gpu: &Gpu, size: UVec2, format: TextureFormat) -> wgpu::Texture {
        let mut usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        usage.set(TextureUsages::STORAGE_BINDING, format == TextureFormat::Rgba8Unorm);
        self.low_resolution.take_if(|old| (texture_size(old), old.format()) != (size, format));
        self.low_resolution
            .get_or_insert_with(|| gpu.texture("low resolution", size, 1, format, usage))
            .clone()
    }

    /// The memory of the created targets whose size follows the picture's.
    pub fn bytes(&self) -> u64 {
        let created = self.by_size.iter().flat_map(|(_, textures)| textures).filter_map(OnceLock::get);
        created
            .chain(self.spares.iter().flatten().map(|(_, view)| view))
            .map(|view| texture_bytes(view.texture()))
            .sum()
    }
}
