//! The models on the GPU. A model's buffers stay for as long as it lives, and instances and joints are uploaded for each frame.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use glam::{Mat4, Vec4};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::model::mesh::asset::Model;
use crate::render::gpu::Gpu;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::layouts::meshes::{GpuMeshInstance, GpuVertex};
use crate::world::scene::{DebugView, Scene};

pub struct MeshBuffers {
    model: Weak<Model>,
    pub vertices: wgpu::Buffer,
    pub triangles: wgpu::Buffer,
    /// The two ends of each triangle's three edges. It is made when a wireframe is first drawn.
    pub edges: Option<wgpu::Buffer>,
}

pub struct MeshStore {
    buffers: HashMap<usize, MeshBuffers>,
    /// The instances of all the scene's batches, end to end.
    pub instances: DynamicBuffer,
    /// The three rows of each joint's matrix.
    pub joints: DynamicBuffer,
    pub table: DynamicBuffer,
    uploaded_table: Weak<Vec<Vec4>>,
}

fn create<T: bytemuck::Pod>(gpu: &Gpu, items: &[T], usage: BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("model"),
        contents: bytemuck::cast_slice(items),
        usage: usage | BufferUsages::STORAGE,
    })
}

impl MeshStore {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            buffers: HashMap::default(),
            instances: DynamicBuffer::new(
                gpu,
                "mesh instances",
                BufferUsages::VERTEX | BufferUsages::STORAGE,
            ),
            joints: DynamicBuffer::storage(gpu, "joints"),
            table: DynamicBuffer::storage(gpu, "mesh table"),
            uploaded_table: Weak::new(),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene) {
        let meshes = &scene.meshes;
        self.buffers.retain(|_, buffers| buffers.model.strong_count() > 0);
        for model in meshes.batches.iter().map(|batch| &batch.model) {
            let buffers = self.buffers.entry(Arc::as_ptr(model).addr()).or_insert_with(|| MeshBuffers {
                model: Arc::downgrade(model),
                vertices: create(
                    gpu,
                    &Vec::from_iter(model.mesh.vertices.iter().map(GpuVertex::from)),
                    BufferUsages::VERTEX,
                ),
                triangles: create(gpu, &model.mesh.indices, BufferUsages::INDEX),
                edges: None,
            });
            if scene.debug == Some(DebugView::Wireframe) && buffers.edges.is_none() {
                let edges = model.mesh.indices.as_chunks().0.iter().map(|&[a, b, c]| [a, b, b, c, c, a]);
                buffers.edges = Some(create(gpu, &Vec::from_iter(edges), BufferUsages::INDEX));
            }
        }
        let instances = || meshes.batches.iter().flat_map(|batch| &batch.instances);
        self.instances.fill_with(gpu, instances().count(), |writer| {
            instances().for_each(|own| writer.push(GpuMeshInstance::from(own)))
        });
        self.joints
            .fill(gpu, meshes.joints.iter().map(|joint| [0, 1, 2].map(|row| Mat4::from(*joint).row(row))));
        // While this weak reference lives, a table that is changed moves to a new address.
        if self.uploaded_table.as_ptr() != Arc::as_ptr(&meshes.table) {
            self.table.fill(gpu, meshes.table.iter().copied());
            self.uploaded_table = Arc::downgrade(&meshes.table);
        }
    }

    /// The buffers of a model that the prepared scene draws.
    pub fn buffers_of(&self, model: &Arc<Model>) -> &MeshBuffers {
        &self.buffers[&Arc::as_ptr(model).addr()]
    }

    pub fn bytes(&self) -> u64 {
        self.buffers.values().map(|own| own.vertices.size() + own.triangles.size()).sum()
    }
}
