//! Finds a device to draw with.

/// Why nothing could be drawn.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no GPU driver was found. Install one: on Debian or Ubuntu, `apt install libvulkan1 mesa-vulkan-drivers` also gives a software driver that needs no GPU"
    )]
    NoDriver,
    #[error(
        "the GPU driver is too limited for Lamplight ({0}). Install a Vulkan driver: on Debian or Ubuntu, `apt install libvulkan1 mesa-vulkan-drivers`"
    )]
    Unsuitable(wgpu::RequestDeviceError),
    #[error(
        "Lamplight cannot draw with this driver's OpenGL ({0}), because it needs version 4.3 for compute shaders. Unset WGPU_BACKEND, or install the driver's Vulkan part"
    )]
    OldOpenGl(String),
    #[error("the picture could not be read back from the GPU: {0}")]
    Readback(String),
    #[error(
        "a picture of {0}x{1} px is empty or too large. Each side must be from 1 to 65536 px, and the whole at most 1024 megapixels"
    )]
    Size(u32, u32),
}

/// The most textures that any shader binds. On a software driver, all of them are storage textures.
const STORAGE_TEXTURES: u32 = 12;

/// The optional features with which passes are timed on the GPU.
pub const TIMESTAMP_FEATURES: wgpu::Features =
    wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);

/// The bytes that a texture takes on the GPU.
pub fn texture_bytes(texture: &wgpu::Texture) -> u64 {
    texture.format().theoretical_memory_footprint(texture.size())
}

pub fn texture_size(texture: &wgpu::Texture) -> glam::UVec2 {
    glam::UVec2::new(texture.width(), texture.height())
}

fn suits_software_shaders(driver: &wgpu::AdapterInfo, limits: &wgpu::Limits) -> bool {
    (driver.device_type, driver.backend) == (wgpu::DeviceType::Cpu, wgpu::Backend::Vulkan)
        && limits.max_storage_textures_per_shader_stage >= STORAGE_TEXTURES
}

/// wgpu asks for OpenGL 3.3. Mesa answers with its newest version, but NVIDIA with exactly that one, and still lists compute
/// shaders among its extensions. wgpu then fails to compile one of its own, and says only that the device is lost.
fn check_version(backend: wgpu::Backend, version: &str) -> Result<(), GpuError> {
    let is_too_old = backend == wgpu::Backend::Gl
        && ["3.", "4.0", "4.1", "4.2"].iter().any(|old| version.starts_with(old));
    if is_too_old { Err(GpuError::OldOpenGl(version.into())) } else { Ok(()) }
}

/// A device and its queue.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens a device that needs no display.
    pub fn headless() -> Result<Self, GpuError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Ok(pollster::block_on(Self::connect(&instance, None))?.0)
    }

    /// Opens the fastest device that can draw to `surface`.
    pub async fn connect(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<(Self, wgpu::Adapter), GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|_| GpuError::NoDriver)?;
        let info = adapter.get_info();
        check_version(info.backend, &info.driver_info)?;
        let (device, queue) =
            adapter.request_device(&Self::descriptor(&adapter)).await.map_err(GpuError::Unsuitable)?;
        let gpu = Self { device, queue };

        tracing::info!(adapter = info.name, backend = %info.backend, driver = info.driver, software_shaders = gpu.is_software(), "chose a GPU");
        Ok((gpu, adapter))
    }

    /// The device that the renderer asks for. It needs only wgpu's default limits, but takes timestamp queries where
    /// they exist, and more storage textures on a software driver.
    pub fn descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let required_features = adapter.features() & TIMESTAMP_FEATURES;
        let mut required_limits = wgpu::Limits::default();
        if suits_software_shaders(&adapter.get_info(), &adapter.limits()) {
            required_limits.max_storage_textures_per_shader_stage = STORAGE_TEXTURES;
        }
        wgpu::DeviceDescriptor {
            label: Some("lamplight"),
            required_features,
            required_limits,
            ..Default::default()
        }
    }

    /// Whether the device is a software driver, for which shaders are compiled with `SOFTWARE` defined.
    pub fn is_software(&self) -> bool {
        suits_software_shaders(&self.device.adapter_info(), &self.device.limits())
    }

    /// The usage that a texture needs for shaders to load its texels.
    pub fn read_usage(&self) -> wgpu::TextureUsages {
        let mut usage = wgpu::TextureUsages::TEXTURE_BINDING;
        usage.set(wgpu::TextureUsages::STORAGE_BINDING, self.is_software());
        usage
    }

    /// A bilinear sampler that clamps at the edges.
    pub fn bilinear_sampler(&self) -> wgpu::Sampler {
        let linear = wgpu::FilterMode::Linear;
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        })
    }

    /// Creates a 2D texture with one mip level.
    pub fn texture(
        &self,
        label: &str,
        size: glam::UVec2,
        layers: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }
}

#[cfg(test)]
mod tests {
    use wgpu::Backend::{Gl, Vulkan};

    use super::check_version;

    #[test]
    fn only_an_opengl_with_no_compute_shaders_is_refused() {
        assert!(
            check_version(Gl, "3.3.0 NVIDIA 580.65").unwrap_err().to_string().contains("Unset WGPU_BACKEND")
        );
        for (backend, version) in
            [(Gl, "4.5 (Core Profile) Mesa 22.3.6"), (Gl, "OpenGL ES 3.2 Mesa"), (Vulkan, "3.3.0")]
        {
            assert!(check_version(backend, version).is_ok(), "{version}");
        }
    }
}
