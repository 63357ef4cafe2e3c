//! The passes that fill the albedo and the G-buffer, with their shaders in `shaders/geometry/`.

use crate::render::gpu::Gpu;
use crate::render::pass::Pass;

passes! {
    crowds::CrowdPass,
    mesh_layer::MeshLayerPass,
    albedo::AlbedoPass,
    depth::DepthPass,
    gbuffer::GBufferPass,
    mesh_resolve::MeshResolvePass,
    meshes::MeshPass,
    grass::GrassPass,
    landscape::LandscapePass,
}

mod mesh_surface;
mod queue_sorter;
mod tiled_quads;

pub use self::albedo::writes_output;
pub use self::tiled_quads::fits_tiles;
