//! Keeps the last frame's bind groups, because most frames ask for the same ones again.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use wgpu::BindingResource;

use super::device::Gpu;
use super::shader::Pipeline;

/// The bind groups of each layout. A group keeps its resources alive, so it is dropped after one frame that has not used it.
#[derive(Default)]
pub struct BindGroupCache(Mutex<HashMap<wgpu::BindGroupLayout, Vec<CachedGroup>>>);

struct CachedGroup {
    resources: Vec<Resource>,
    group: wgpu::BindGroup,
    is_used: bool,
}

/// A binding that owns its resource.
enum Resource {
    Buffer(wgpu::Buffer, u64, Option<wgpu::BufferSize>),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
    /// A kind of binding that is never matched.
    Other,
}

impl Resource {
    fn new(binding: &BindingResource) -> Self {
        match binding {
            BindingResource::Buffer(own) => Self::Buffer(own.buffer.clone(), own.offset, own.size),
            BindingResource::TextureView(view) => Self::Texture((*view).clone()),
            BindingResource::Sampler(sampler) => Self::Sampler((*sampler).clone()),
            _ => Self::Other,
        }
    }

    fn matches(&self, binding: &BindingResource) -> bool {
        match (self, binding) {
            (Self::Buffer(buffer, offset, size), BindingResource::Buffer(other)) => {
                (buffer, *offset, *size) == (other.buffer, other.offset, other.size)
            }
            (Self::Texture(view), BindingResource::TextureView(other)) => view == *other,
            (Self::Sampler(sampler), BindingResource::Sampler(other)) => sampler == *other,
            _ => false,
        }
    }
}

impl BindGroupCache {
    /// Like [`Pipeline::bind_group`], but reuses a group that has the same resources.
    pub fn get<'a, P>(
        &self,
        gpu: &Gpu,
        pipeline: &Pipeline<P>,
        find: impl Fn(&str) -> BindingResource<'a>,
    ) -> Option<wgpu::BindGroup> {
        let wanted = Vec::from_iter(pipeline.resources.iter().map(|(_, name)| find(name)));
        let mut layouts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let groups = layouts.entry(pipeline.layout.clone()?).or_default();
        let is_same =
            |own: &&mut CachedGroup| own.resources.iter().zip(&wanted).all(|(own, other)| own.matches(other));
        if let Some(known) = groups.iter_mut().find(is_same) {
            known.is_used = true;
            return Some(known.group.clone());
        }
        let group = pipeline.bind_group(gpu, find)?;
        groups.push(CachedGroup {
            resources: wanted.iter().map(Resource::new).collect(),
            group: group.clone(),
            is_used: true,
        });
        Some(group)
    }

    /// Drops the groups that have not been asked for since the last call.
    pub fn drop_unused(&mut self) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).retain(|_, groups| {
            groups.retain_mut(|own| std::mem::take(&mut own.is_used));
            !groups.is_empty()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::gpu::shader::Shader;

    #[test]
    fn a_group_is_reused_while_its_resources_stay_and_dropped_after_a_frame_without_it() {
        let (gpu, mut shader, mut cache) =
            (Gpu::headless().unwrap(), Shader::new("tiled/copy"), BindGroupCache::default());
        let pipeline = shader.compute(&gpu, &[]);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::STORAGE_BINDING;
        let [source, first, second] = [0; 3].map(|_| {
            gpu.texture("test", glam::UVec2::ONE, 1, wgpu::TextureFormat::Rgba16Float, usage)
                .create_view(&Default::default())
        });
        let mut frame = |target: &wgpu::TextureView| {
            let find = |name: &str| {
                BindingResource::TextureView(if name.ends_with("_out") { target } else { &source })
            };
            let group = cache.get(&gpu, pipeline, find).unwrap();
            cache.drop_unused();
            group
        };
        let groups = [&first, &first, &second, &first].map(&mut frame);
        assert_eq!(groups.each_ref().map(|group| *group == groups[0]), [true, true, false, false]);
    }
}
