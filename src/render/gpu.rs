//! Finding a device to draw with.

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
    #[error("the picture could not be read back from the GPU: {0}")]
    Readback(String),
    #[error(
        "a picture of {0}x{1} px is empty or too large. Each side must be from 1 to 65536 px, and the whole at most 1024 megapixels"
    )]
    Size(u32, u32),
}

/// No shader binds more textures than this.
const STORAGE_TEXTURES: u32 = 12;

fn suits_software_shaders(driver: &wgpu::AdapterInfo, limits: &wgpu::Limits) -> bool {
    (driver.device_type, driver.backend) == (wgpu::DeviceType::Cpu, wgpu::Backend::Vulkan)
        && limits.max_storage_textures_per_shader_stage >= STORAGE_TEXTURES
}

/// A device and its queue.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// A device that needs no display.
    pub fn headless() -> Result<Self, GpuError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Ok(Self::connect(&instance, None)?.0)
    }

    /// The fastest device that can draw to `surface`.
    pub fn connect(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<(Self, wgpu::Adapter), GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            pollster::block_on(instance.request_adapter(&options)).map_err(|_| GpuError::NoDriver)?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Self::descriptor(&adapter)))
            .map_err(GpuError::Unsuitable)?;
        Ok((Self { device, queue }, adapter))
    }

    /// What the renderer needs of a device: wgpu's default limits. It times its passes where it can, and has a use
    /// for more storage textures on a software driver.
    pub fn descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let required_features = adapter.features() & super::statistics::Stopwatch::FEATURES;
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

    /// Whether it is a software driver whose shaders have `shaders/software.wgsl`.
    pub fn is_software(&self) -> bool {
        suits_software_shaders(&self.device.adapter_info(), &self.device.limits())
    }

    /// What a texture needs for shaders to read its texels.
    pub fn read_usage(&self) -> wgpu::TextureUsages {
        let mut usage = wgpu::TextureUsages::TEXTURE_BINDING;
        usage.set(wgpu::TextureUsages::STORAGE_BINDING, self.is_software());
        usage
    }

    /// A 2D texture with one level.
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
