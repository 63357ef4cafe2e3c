//! The textures that a frame is built up in. Each is made when a pass first asks for it.

use std::sync::OnceLock;

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::gpu::Gpu;

/// The art, blended gamma-encoded and premultiplied.
pub const ALBEDO: TextureFormat = TextureFormat::Rgba8Unorm;
/// Each px's scene point, relative to the projection's origin, and its packed normal.
pub const POSITIONS: TextureFormat = TextureFormat::Rgba32Float;
/// The normal that each px's art gives it and its distance from its card's foot; and its glow.
pub const DETAILS: TextureFormat = TextureFormat::Rg32Uint;
/// The lit picture, gamma-encoded, which may be brighter than white.
pub const SCENE: TextureFormat = TextureFormat::Rgba16Float;

/// Reversed: 1 is nearest.
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

const BLOOM_LEVELS: usize = 5;

/// The targets for pictures of one size.
pub struct Targets {
    pub size: UVec2,
    gpu: Gpu,
    albedo: OnceLock<TextureView>,
    positions: OnceLock<TextureView>,
    details: OnceLock<TextureView>,
    light: OnceLock<TextureView>,
    scene: OnceLock<TextureView>,
    depth: OnceLock<TextureView>,
    bloom: OnceLock<[TextureView; BLOOM_LEVELS]>,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self {
            size,
            gpu: gpu.clone(),
            albedo: OnceLock::new(),
            positions: OnceLock::new(),
            details: OnceLock::new(),
            light: OnceLock::new(),
            scene: OnceLock::new(),
            depth: OnceLock::new(),
            bloom: OnceLock::new(),
        }
    }

    pub fn albedo(&self) -> &TextureView {
        self.albedo.get_or_init(|| self.create("albedo", ALBEDO, TextureUsages::empty()))
    }

    pub fn positions(&self) -> &TextureView {
        self.positions.get_or_init(|| self.create("positions", POSITIONS, TextureUsages::COPY_SRC))
    }

    pub fn details(&self) -> &TextureView {
        self.details.get_or_init(|| self.create("details", DETAILS, TextureUsages::empty()))
    }

    /// Linear light, for each sample. There may be one more of those than px along each side.
    pub fn light(&self) -> &TextureView {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING;
        let size = (self.size + 1).min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d));
        self.light
            .get_or_init(|| self.gpu.texture("light", size, 1, SCENE, usage).create_view(&Default::default()))
    }

    pub fn scene(&self) -> &TextureView {
        self.scene.get_or_init(|| self.create("scene", SCENE, TextureUsages::STORAGE_BINDING))
    }

    /// The bloom's levels, each half the last, the first at half size.
    pub fn bloom(&self) -> &[TextureView; BLOOM_LEVELS] {
        self.bloom.get_or_init(|| {
            std::array::from_fn(|level| {
                let size = (self.size >> (level as u32 + 1)).max(UVec2::ONE);
                self.gpu
                    .texture(
                        "bloom",
                        size,
                        1,
                        SCENE,
                        TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
                    )
                    .create_view(&Default::default())
            })
        })
    }

    pub fn depth(&self) -> &TextureView {
        self.depth.get_or_init(|| self.create("depth", DEPTH, TextureUsages::empty()))
    }

    fn create(&self, label: &str, format: TextureFormat, more: TextureUsages) -> TextureView {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | more;
        self.gpu.texture(label, self.size, 1, format, usage).create_view(&Default::default())
    }
}
