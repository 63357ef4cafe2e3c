//! The textures that a frame is built up in. Each is made when a pass first asks for it.

use std::sync::OnceLock;

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::gpu::Gpu;

/// The art, blended gamma-encoded and premultiplied.
pub const ALBEDO: TextureFormat = TextureFormat::Rgba8Unorm;
/// Each px's scene point, relative to the projection's origin, and its packed normal.
pub const POSITIONS: TextureFormat = TextureFormat::Rgba32Float;
/// The normal that each px's art gives it and its distance from its card's foot; and its glow and material.
/// Each word is split in two, because GL cannot store a pair of them.
pub const DETAILS: TextureFormat = TextureFormat::Rgba16Uint;
/// The lit picture, gamma-encoded, which may be brighter than white.
pub const SCENE: TextureFormat = TextureFormat::Rgba16Float;

/// Reversed: 1 is nearest.
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

const BLOOM_LEVELS: u32 = 5;

/// The targets for pictures of one size.
pub struct Targets {
    pub size: UVec2,
    gpu: Gpu,
    albedo: OnceLock<TextureView>,
    owners: OnceLock<[TextureView; 2]>,
    positions: OnceLock<TextureView>,
    details: OnceLock<TextureView>,
    light: OnceLock<TextureView>,
    air: OnceLock<TextureView>,
    coat: OnceLock<[TextureView; 2]>,
    scene: OnceLock<TextureView>,
    depth: OnceLock<TextureView>,
    bloom: OnceLock<[Vec<TextureView>; 2]>,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self {
            size,
            gpu: gpu.clone(),
            albedo: OnceLock::new(),
            owners: OnceLock::new(),
            positions: OnceLock::new(),
            details: OnceLock::new(),
            light: OnceLock::new(),
            air: OnceLock::new(),
            coat: OnceLock::new(),
            scene: OnceLock::new(),
            depth: OnceLock::new(),
            bloom: OnceLock::new(),
        }
    }

    /// What those that have been made take.
    pub fn bytes(&self) -> u64 {
        let single =
            [&self.albedo, &self.positions, &self.details, &self.light, &self.air, &self.scene, &self.depth];
        let pairs = [&self.owners, &self.coat].into_iter().filter_map(OnceLock::get).flatten();
        let several = pairs.chain(self.bloom.get().into_iter().flatten().flatten());
        single
            .into_iter()
            .filter_map(OnceLock::get)
            .chain(several)
            .map(|view| super::statistics::bytes_of(view.texture()))
            .sum()
    }

    pub fn albedo(&self) -> &TextureView {
        self.albedo.get_or_init(|| self.create("albedo", ALBEDO, self.gpu.read_usage()))
    }

    /// The quad that is solid at each px, and the px of its art, as `shaders/quad.wgsl` packs them.
    pub fn owners(&self) -> [&TextureView; 2] {
        self.owners
            .get_or_init(|| {
                ["owners", "spots"].map(|label| self.create(label, ALBEDO, self.gpu.read_usage()))
            })
            .each_ref()
    }

    pub fn positions(&self) -> &TextureView {
        self.positions.get_or_init(|| self.stored("positions", POSITIONS, self.size))
    }

    pub fn details(&self) -> &TextureView {
        self.details.get_or_init(|| self.stored("details", DETAILS, self.size))
    }

    /// Linear light for each sample, and the share of it that is from lamps.
    pub fn light(&self) -> &TextureView {
        self.light.get_or_init(|| self.for_samples("light", SCENE, 1))
    }

    /// For each square of four samples, as `pack_air` in `shaders/climate.wgsl` has it.
    pub fn air(&self) -> &TextureView {
        self.air.get_or_init(|| self.for_samples("air", TextureFormat::Rgba32Uint, 2))
    }

    /// For each sample, what the albedo is multiplied by, in place of the light, and what is then added.
    /// The second's alpha multiplies the glow, and is negative where rain cannot fall.
    pub fn coat(&self) -> [&TextureView; 2] {
        self.coat.get_or_init(|| ["times", "plus"].map(|label| self.for_samples(label, SCENE, 1))).each_ref()
    }

    /// There may be one more sample than px along each side.
    fn for_samples(&self, label: &str, format: TextureFormat, side: u32) -> TextureView {
        let size =
            (self.size / side + 1).min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d));
        self.stored(label, format, size)
    }

    /// One that only compute passes write.
    fn stored(&self, label: &str, format: TextureFormat, size: UVec2) -> TextureView {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
        self.gpu.texture(label, size, 1, format, usage).create_view(&Default::default())
    }

    pub fn scene(&self) -> &TextureView {
        self.scene.get_or_init(|| {
            self.create("scene", SCENE, TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING)
        })
    }

    /// The bloom's levels, each half the last, the first at half size: on the way down, and but for the smallest,
    /// on the way up. The first of those has the sum of all.
    pub fn bloom(&self) -> &[Vec<TextureView>; 2] {
        let level = |number: u32| self.stored("bloom", SCENE, (self.size >> number).max(UVec2::ONE));
        self.bloom
            .get_or_init(|| [BLOOM_LEVELS, BLOOM_LEVELS - 1].map(|count| (1..=count).map(level).collect()))
    }

    pub fn depth(&self) -> &TextureView {
        self.depth.get_or_init(|| self.create("depth", DEPTH, TextureUsages::empty()))
    }

    fn create(&self, label: &str, format: TextureFormat, more: TextureUsages) -> TextureView {
        let usage = TextureUsages::RENDER_ATTACHMENT | more;
        self.gpu.texture(label, self.size, 1, format, usage).create_view(&Default::default())
    }
}
