//! The passes that fill the albedo and the G-buffer, with their shaders in `shaders/geometry/`.

use crate::render::gpu::Gpu;
use crate::render::pass::Pass;

passes! {
    crowds::CrowdPass,
    mesh_layer::MeshLayerPass,
    albedo::AlbedoPass,
    gbuffer::GBufferPass,
    mesh_resolve::MeshResolvePass,
    meshes::MeshPass,
    grass::GrassPass,
    landscape::LandscapePass,
}

mod mesh_surface;

pub use self::albedo::writes_output;
