//! What all passes set up in the same way.

use std::collections::HashMap;

use super::frame::FrameContext;
use super::gpu::Gpu;
use super::targets;

/// The px of a workgroup of the shaders that run over a picture.
pub const WORKGROUP: glam::UVec2 = glam::UVec2::new(8, 8);

/// Compiles files of `shaders/` as one, after those that all shaders share. A `heavy` one is of a compute pass over
/// the picture, and has `climate.wgsl` too.
macro_rules! shader {
    ($gpu:expr, heavy: $($file:literal),+) => {
        shader!(@ $gpu, true, "climate.wgsl", $($file),+)
    };
    ($gpu:expr, $($file:literal),+) => {
        shader!(@ $gpu, false, $($file),+)
    };
    (@ $gpu:expr, $is_heavy:expr, $($file:literal),+) => {
        $crate::render::pipeline::module(
            $gpu,
            concat!($($file),+),
            $is_heavy,
            concat!($(include_str!(concat!("../../shaders/", $file))),+),
        )
    };
}
pub(super) use shader;

/// What [`shader`] calls.
pub fn module(gpu: &Gpu, label: &str, is_heavy: bool, own: &str) -> wgpu::ShaderModule {
    let is_software = gpu.is_software();
    let textures = if is_software {
        include_str!("../../shaders/software.wgsl")
    } else {
        include_str!("../../shaders/hardware.wgsl")
    };
    let frame = if is_software && is_heavy {
        include_str!("../../shaders/hoisted.wgsl")
    } else {
        include_str!("../../shaders/frame.wgsl")
    };
    let source = [textures, frame, include_str!("../../shaders/common.wgsl"), own].concat();
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

/// The pipelines of a compute shader, by its constants. They are slow to compile, and so each is made when
/// first needed. Their bindings follow from the shader.
pub struct Variants {
    compile: fn(&Gpu) -> wgpu::ShaderModule,
    module: Option<wgpu::ShaderModule>,
    pipelines: HashMap<Vec<bool>, wgpu::ComputePipeline>,
}

impl Variants {
    pub fn new(compile: fn(&Gpu) -> wgpu::ShaderModule) -> Self {
        Self { compile, module: None, pipelines: HashMap::new() }
    }

    pub fn with(&mut self, gpu: &Gpu, switches: &[(&str, bool)]) -> &wgpu::ComputePipeline {
        self.pipelines.entry(switches.iter().map(|(_, is_on)| *is_on).collect()).or_insert_with(|| {
            let constants: Vec<_> = switches.iter().map(|(name, is_on)| (*name, f64::from(*is_on))).collect();
            compute(gpu, self.module.get_or_insert_with(|| (self.compile)(gpu)), &constants)
        })
    }
}

/// The pipeline of a module's one compute entry.
pub fn compute(gpu: &Gpu, module: &wgpu::ShaderModule, constants: &[(&str, f64)]) -> wgpu::ComputePipeline {
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module,
        entry_point: None,
        // Shaders write their workgroup's memory before they read it.
        compilation_options: wgpu::PipelineCompilationOptions {
            constants,
            zero_initialize_workgroup_memory: false,
        },
        cache: None,
    })
}

/// Runs a compute pipeline over a rectangle of some size. Its shader starts with `climate.wgsl`.
pub fn dispatch<'a>(
    frame: &FrameContext,
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::ComputePipeline,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    size: glam::UVec2,
) {
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_bind_group(1, &frame.climate.group(frame.gpu, &pipeline.get_bind_group_layout(1)), &[]);
    run(frame.gpu, &mut pass, pipeline, resources, size);
}

/// The same in a pass that has begun, for a shader that has only group 0.
pub fn run<'a>(
    gpu: &Gpu,
    pass: &mut wgpu::ComputePass,
    pipeline: &wgpu::ComputePipeline,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    size: glam::UVec2,
) {
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &bind(gpu, &pipeline.get_bind_group_layout(0), resources), &[]);
    pass.dispatch_workgroups(size.x.div_ceil(WORKGROUP.x), size.y.div_ceil(WORKGROUP.y), 1);
}

/// A render pipeline whose vertex stage is `place`. Its bindings follow from its shader.
pub struct Raster<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub fragment: &'a str,
    pub format: wgpu::TextureFormat,
    /// How many targets of that format it draws to.
    pub targets: usize,
    pub blend: Option<wgpu::BlendState>,
    pub topology: wgpu::PrimitiveTopology,

    pub constants: &'a [(&'a str, f64)],
    pub depth: Option<wgpu::DepthStencilState>,
}

impl<'a> Raster<'a> {
    /// Four-cornered strips, blended as premultiplied colour.
    pub fn new(module: &'a wgpu::ShaderModule, fragment: &'a str, format: wgpu::TextureFormat) -> Self {
        Self {
            module,
            fragment,
            format,
            targets: 1,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            topology: wgpu::PrimitiveTopology::TriangleStrip,

            constants: &[],
            depth: None,
        }
    }

    pub fn build(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let options = wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        let first = wgpu::ColorTargetState {
            format: self.format,
            blend: self.blend,
            write_mask: wgpu::ColorWrites::ALL,
        };
        let targets = vec![Some(first); self.targets];
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.fragment),
            layout: None,
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some("place"),
                compilation_options: options.clone(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: self.depth,
            multisample: wgpu::MultisampleState::default(),
            fragment: Some(wgpu::FragmentState {
                module: self.module,
                entry_point: Some(self.fragment),
                compilation_options: options,
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Binds resources in the order of their binding numbers.
pub fn bind<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// Sets a pipeline and binds its resources.
pub fn bind_to<'a>(
    pass: &mut wgpu::RenderPass,
    gpu: &Gpu,
    pipeline: &wgpu::RenderPipeline,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) {
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &bind(gpu, &pipeline.get_bind_group_layout(0), resources), &[]);
}

/// Draws a quad over the scene target for each of the first `count` items of a list.
pub fn draw_over_scene(
    frame: &FrameContext,
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::RenderPipeline,
    items: wgpu::BindingResource,
    count: usize,
) {
    if count > 0 {
        let mut pass = begin(encoder, "over the scene", &[(frame.targets.scene(), Load::Load)], None);
        bind_to(&mut pass, frame.gpu, pipeline, [frame.uniforms.binding(), items]);
        pass.draw(0..4, 0..count as u32);
    }
}

/// Depth is reversed, so what is greater is nearer.
pub fn depth(tested: bool, written: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: targets::DEPTH,
        depth_write_enabled: Some(written),
        depth_compare: Some(if tested {
            wgpu::CompareFunction::GreaterEqual
        } else {
            wgpu::CompareFunction::Always
        }),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    }
}

/// What a pass does first with its target.
pub type Load = wgpu::LoadOp<wgpu::Color>;
pub const CLEAR: Load = Load::Clear(wgpu::Color::TRANSPARENT);

/// Starts a pass with colour targets, and a depth target if one is given.
pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    targets: &[(&wgpu::TextureView, Load)],
    depth: Option<(&wgpu::TextureView, wgpu::LoadOp<f32>)>,
) -> wgpu::RenderPass<'a> {
    let attached = targets.iter().map(|&(view, load)| {
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &attached.collect::<Vec<_>>(),
        depth_stencil_attachment: depth.map(|(view, load)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
