//! The GPU's copy of a scene: the resources that any shader can bind by name.

use glam::UVec2;
use wgpu::BindingResource::{self, Sampler, TextureView};

use super::atlas::Atlas;
use super::light_cache::LightCache;
use super::mesh_store::MeshStore;
use super::quad_store::QuadStore;
use super::weather_textures::WeatherTextures;
use crate::render::gpu::Gpu;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::layouts::records::GpuMood;
use crate::render::gpu::layouts::records::{GpuLamp, GpuOccluder};
use crate::render::gpu::layouts::uniforms::FrameUniforms;
use crate::render::gpu::quad_indices::QuadIndices;
use crate::render::gpu::ray_table::{RayTable, Resident};
use crate::render::gpu::record_table::RecordTable;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::lighting::occluder::{Occluder, Occluders};
use crate::world::scene::Scene;
use crate::world::view::draw_list::VisibleQuads;

/// A slot repeats its corner this often, to fill the 256 bytes that a uniform binding is aligned to.
const CORNERS_PER_SLOT: usize = 32;

/// The resources that passes share. They last from frame to frame, so that only what changed is uploaded.
pub struct SceneResources {
    pub atlas: Atlas,
    pub quads: QuadStore,
    pub meshes: MeshStore,
    pub quad_indices: QuadIndices,
    pub light_cache: LightCache,
    uniforms: DynamicBuffer,
    /// The corners of the windows that passes run over, each at an offset that can be bound.
    window_corners: DynamicBuffer,
    lamps: RayTable<GpuLamp>,
    moods: RecordTable<GpuMood>,
    lists: RayTable<u32>,
    resident_lists: Resident<u32>,
    occluders: RayTable<GpuOccluder>,
    resident_occluders: Resident<Occluder>,
    weather: WeatherTextures,
    /// A bilinear sampler that clamps at the edges.
    bilinear: wgpu::Sampler,
}

impl SceneResources {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            atlas: Atlas::new(gpu),
            quads: QuadStore::new(gpu),
            meshes: MeshStore::new(gpu),
            quad_indices: QuadIndices::new(gpu),
            light_cache: LightCache::new(gpu),
            uniforms: DynamicBuffer::new(gpu, "frame", wgpu::BufferUsages::UNIFORM),
            window_corners: DynamicBuffer::new(gpu, "window corners", wgpu::BufferUsages::UNIFORM),
            lamps: RayTable::new(gpu, "lamps"),
            moods: RecordTable::new(gpu, "moods"),
            lists: RayTable::new(gpu, "lists"),
            resident_lists: Resident::default(),
            occluders: RayTable::new(gpu, "occluders"),
            resident_occluders: Resident::default(),
            weather: WeatherTextures::new(gpu),
            bilinear: gpu.bilinear_sampler(),
        }
    }

    /// Uploads what the scene needs. Returns whether all of its art fitted into the atlas.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        registry: &SpriteRegistry,
        visible: &VisibleQuads,
        window_corners: &[UVec2],
    ) -> bool {
        if !window_corners.is_empty() {
            self.window_corners.fill_with(gpu, 1 + window_corners.len(), |slots| {
                for corner in [UVec2::ZERO].iter().chain(window_corners) {
                    slots.push([*corner; CORNERS_PER_SLOT]);
                }
            });
        }
        self.lamps.reserve(gpu, scene.lights.lamps.len());
        self.lamps.write_from(gpu, 0, &scene.lights.lamps);
        self.moods.fill_from(gpu, &scene.lights.moods);
        self.resident_lists.sync(gpu, &mut self.lists, &scene.lights.lists.0, |table, start, words| {
            table.write(gpu, start, words)
        });

        // Static and moving occluders upload separately, so a walking character sends only the moving ones.
        let Occluders { fixed, moving, .. } = scene.lights.occluders.clone();
        let moving_start = fixed.len() as u32;
        self.resident_occluders.sync(
            gpu,
            &mut self.occluders,
            &[(0, fixed), (moving_start, moving)],
            |table, start, list| table.write_from(gpu, start, list),
        );

        self.weather.prepare(gpu, scene);
        self.meshes.prepare(gpu, scene);
        self.quads.prepare(gpu, scene, visible);
        let art_fits = self.atlas.prepare(gpu, registry, scene.seconds, &scene.glow_levels);
        let cache = self.light_cache.prepare(gpu, scene, art_fits.then_some(registry.revision));
        self.uniforms.fill(gpu, std::iter::once(FrameUniforms { cache, ..FrameUniforms::from(scene) }));
        art_fits
    }

    /// The binding of one slot of the windows' corners.
    pub fn window_corner(&self, slot: u32) -> BindingResource<'_> {
        let size = size_of::<[UVec2; CORNERS_PER_SLOT]>() as u64;
        BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &self.window_corners.buffer,
            offset: u64::from(slot) * size,
            size: wgpu::BufferSize::new(size),
        })
    }

    /// The resource that shaders declare under `name`.
    pub fn binding(&self, name: &str) -> Option<BindingResource<'_>> {
        Some(match name {
            "frame" | "frame_uniforms" => self.uniforms.binding(),
            "quads" => self.quads.quads.binding(),
            "layers" => self.quads.layers.binding(),
            "draw_order" => self.quads.order.binding(),
            "joints" => self.meshes.joints.binding(),
            "mesh_table" => self.meshes.table.binding(),
            "slots" => self.atlas.slots.binding(),
            "pages" => TextureView(&self.atlas.view),
            "lamps" => self.lamps.binding(),
            "lamp_signatures" => self.light_cache.lamp_signatures.binding(),
            "moods" => self.moods.binding(),
            "lists" => self.lists.binding(),
            "occluders" => self.occluders.binding(),
            "noise" => TextureView(&self.weather.noise),
            "cell_data" => TextureView(&self.weather.cell_data),
            "repeating" => Sampler(&self.weather.repeating),
            "bilinear" => Sampler(&self.bilinear),
            _ => return None,
        })
    }
}
