//! Every struct and constant that Rust shares with WGSL. Each is declared here once, and its WGSL is generated.
//!
//! A shader gets a struct with `#import generated/NAME`, and the constants with `#import generated/constants`.
//! To add a struct, declare it with `gpu_struct!` and list it in [`STRUCTS`]. This folder converts from `world`'s
//! types, and uses nothing else of `render`.

pub mod constants;
pub mod declare;
pub mod meshes;
pub mod queue;
pub mod records;
pub mod sprites;
pub mod tiled;
pub mod uniforms;

use self::declare::StructLayout;

/// The structs that shaders can import.
pub const STRUCTS: &[StructLayout] = &[
    meshes::GpuGrassPatch::LAYOUT,
    meshes::GpuMeshInstance::LAYOUT,
    meshes::GpuVolume::LAYOUT,
    meshes::MeshCrowd::LAYOUT,
    queue::QueueEntry::LAYOUT,
    queue::QueueSorting::LAYOUT,
    records::AtlasSlot::LAYOUT,
    records::GpuLamp::LAYOUT,
    records::GpuLayer::LAYOUT,
    records::GpuMood::LAYOUT,
    records::GpuOccluder::LAYOUT,
    records::GpuQuad::LAYOUT,
    records::GpuRing::LAYOUT,
    records::GpuTerrainSample::LAYOUT,
    sprites::AdditiveSprite::LAYOUT,
    sprites::DepthView::LAYOUT,
    sprites::EmitterRun::LAYOUT,
    sprites::GpuOverlaySprite::LAYOUT,
    sprites::LightSample::LAYOUT,
    sprites::OverlayView::LAYOUT,
    sprites::GpuEmitter::LAYOUT,
    sprites::GpuSkyQuad::LAYOUT,
    sprites::ParticleSprite::LAYOUT,
    tiled::ClusterCulling::LAYOUT,
    tiled::GpuQuadRange::LAYOUT,
    tiled::PlacedCluster::LAYOUT,
    tiled::PlacedQuad::LAYOUT,
    tiled::SpriteInverse::LAYOUT,
    tiled::Tiling::LAYOUT,
    uniforms::CacheTable::LAYOUT,
    uniforms::FrameUniforms::LAYOUT,
    uniforms::GpuBinGrid::LAYOUT,
    uniforms::GpuDrift::LAYOUT,
    uniforms::GpuLightCache::LAYOUT,
    uniforms::UpscaleUniforms::LAYOUT,
    uniforms::WeatherUniforms::LAYOUT,
];

/// The source of the module `generated/NAME`.
pub fn generated_module(name: &str) -> Option<String> {
    if name == "constants" {
        return Some(constants::to_wgsl());
    }
    STRUCTS.iter().find(|layout| layout.name == name).map(StructLayout::to_wgsl)
}
