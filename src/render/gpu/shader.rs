//! A shader, and the pipelines that have been compiled from it.

use web_time::Instant;

use wgpu::naga;

use super::device::Gpu;
use super::preprocessor::preprocess;

/// Values for a shader's `override` constants.
///
/// Effects are switched with these, because a software driver pays for a branch even where it is not taken.
pub type Overrides<'a> = &'a [(&'a str, f64)];

/// The name of the vertex entry point in every shader that has one.
const VERTEX_ENTRY: &str = "vertex";

#[cfg(test)]
thread_local! {
    /// The number of pipelines that this thread has compiled.
    pub static COMPILED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// One shader of `shaders/`. Compiling is slow, so each pipeline is compiled when it is first needed.
pub struct Shader {
    path: &'static str,
    module: Option<Module>,
    compute: Vec<(Vec<f64>, Option<&'static str>, Pipeline<wgpu::ComputePipeline>)>,
    render: Vec<(Vec<f64>, RasterState, Pipeline<wgpu::RenderPipeline>)>,
}

/// A compiled pipeline, with the resources that it needs.
pub struct Pipeline<P> {
    pub raw: P,
    /// `None` if the pipeline uses no resource.
    pub layout: Option<wgpu::BindGroupLayout>,
    /// The binding number and the WGSL name of each resource that the entry points use.
    pub resources: Vec<(u32, String)>,
}

impl<P> Pipeline<P> {
    /// Binds the resource that `find` gives for each name. Returns `None` if the pipeline uses none.
    pub fn bind_group<'a>(
        &self,
        gpu: &Gpu,
        find: impl Fn(&str) -> wgpu::BindingResource<'a>,
    ) -> Option<wgpu::BindGroup> {
        let entries = self
            .resources
            .iter()
            .map(|(binding, name)| wgpu::BindGroupEntry { binding: *binding, resource: find(name) });
        let descriptor = wgpu::BindGroupDescriptor {
            label: None,
            layout: self.layout.as_ref()?,
            entries: &Vec::from_iter(entries),
        };
        Some(gpu.device.create_bind_group(&descriptor))
    }
}

/// The fixed-function state of a render pipeline.
#[derive(Clone, Copy, PartialEq)]
pub struct RasterState {
    /// The name of the fragment entry point.
    pub fragment: &'static str,
    pub format: wgpu::TextureFormat,
    /// The number of colour targets. They all have the same format.
    pub target_count: usize,
    /// The formats of any further colour targets.
    pub other_formats: &'static [wgpu::TextureFormat],
    pub blend: Option<wgpu::BlendState>,
    pub topology: wgpu::PrimitiveTopology,
    pub depth: Option<DepthState>,
    pub buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub culls: Option<wgpu::Face>,
}

/// What a render pipeline does with its depth target. Depth is reversed, so greater is nearer.
#[derive(Clone, Copy, PartialEq)]
pub struct DepthState {
    pub format: wgpu::TextureFormat,
    pub is_tested: bool,
    pub is_written: bool,
}

impl RasterState {
    /// Triangle strips, blended over `target` as premultiplied colour by the entry point `fragment`.
    pub fn blended_over(target: &wgpu::TextureView) -> Self {
        Self {
            fragment: "fragment",
            format: target.texture().format(),
            target_count: 1,
            other_formats: &[],
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            depth: None,
            buffers: &[],
            culls: None,
        }
    }

    /// Triangle strips that overwrite `target`.
    pub fn replacing(target: &wgpu::TextureView) -> Self {
        Self { blend: None, ..Self::blended_over(target) }
    }
}

impl Shader {
    /// `path` is relative to `shaders/`, without the extension.
    pub fn new(path: &'static str) -> Self {
        Self { path, module: None, compute: Vec::new(), render: Vec::new() }
    }

    /// The pipeline of the shader's only compute entry point. Every call must name the same overrides in the same order.
    pub fn compute(&mut self, gpu: &Gpu, overrides: Overrides) -> &Pipeline<wgpu::ComputePipeline> {
        let index = self.find_compute(gpu, None, overrides);
        &self.compute[index].2
    }

    /// The pipelines of some compute entry points, which take the same overrides.
    pub fn entry_points<const N: usize>(
        &mut self,
        gpu: &Gpu,
        names: [&'static str; N],
        overrides: Overrides,
    ) -> [&Pipeline<wgpu::ComputePipeline>; N] {
        names.map(|name| self.find_compute(gpu, Some(name), overrides)).map(|index| &self.compute[index].2)
    }

    fn find_compute(&mut self, gpu: &Gpu, name: Option<&'static str>, overrides: Overrides) -> usize {
        let known = self
            .compute
            .iter()
            .position(|(key, known, _)| *known == name && key.iter().copied().eq(values(overrides)));
        known.unwrap_or_else(|| {
            let pipeline =
                self.compile(gpu, overrides, |module| module.compute_pipeline(gpu, name, overrides));
            self.compute.push((values(overrides).collect(), name, pipeline));
            self.compute.len() - 1
        })
    }

    /// A render pipeline. Every call must name the same overrides in the same order.
    pub fn render(
        &mut self,
        gpu: &Gpu,
        state: RasterState,
        overrides: Overrides,
    ) -> &Pipeline<wgpu::RenderPipeline> {
        let known = self
            .render
            .iter()
            .position(|(key, known, _)| *known == state && key.iter().copied().eq(values(overrides)));
        let index = known.unwrap_or_else(|| {
            let pipeline =
                self.compile(gpu, overrides, |module| module.render_pipeline(gpu, state, overrides));
            self.render.push((values(overrides).collect(), state, pipeline));
            self.render.len() - 1
        });
        &self.render[index].2
    }

    fn compile<P>(&mut self, gpu: &Gpu, overrides: Overrides, create: impl FnOnce(&Module) -> P) -> P {
        let start = Instant::now();
        let pipeline = create(self.module.get_or_insert_with(|| Module::new(gpu, self.path)));
        tracing::debug!(shader = self.path, ?overrides, elapsed = ?start.elapsed(), "compiled a pipeline");
        #[cfg(test)]
        COMPILED.set(COMPILED.get() + 1);
        pipeline
    }
}

fn values(overrides: Overrides) -> impl Iterator<Item = f64> {
    overrides.iter().map(|(_, value)| *value)
}

/// A shader module, with what naga found out about its entry points.
struct Module {
    path: &'static str,
    raw: wgpu::ShaderModule,
    entry_points: Vec<EntryPoint>,
}

struct EntryPoint {
    name: String,
    is_compute: bool,
    resources: Vec<(u32, String)>,
}

impl Module {
    /// Panics if the shader is not valid. Shaders are built in, and a test validates all of them.
    fn new(gpu: &Gpu, path: &'static str) -> Self {
        let source = preprocess(path, gpu.is_software())
            .unwrap_or_else(|error| panic!("shaders/{path}.wgsl: {error}"));
        let entry_points = reflect(&source).unwrap_or_else(|error| panic!("shaders/{path}.wgsl: {error}"));
        let descriptor = wgpu::ShaderModuleDescriptor {
            label: Some(path),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        };
        Self { path, raw: gpu.device.create_shader_module(descriptor), entry_points }
    }

    fn resources(&self, is_used: impl Fn(&&EntryPoint) -> bool) -> Vec<(u32, String)> {
        let mut resources: Vec<_> =
            self.entry_points.iter().filter(is_used).flat_map(|entry| entry.resources.clone()).collect();
        resources.sort();
        resources.dedup();
        resources
    }

    fn compute_pipeline(
        &self,
        gpu: &Gpu,
        entry_point: Option<&str>,
        constants: Overrides,
    ) -> Pipeline<wgpu::ComputePipeline> {
        let raw = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(self.path),
            layout: None,
            module: &self.raw,
            entry_point,
            // Every shader writes its workgroup memory before reading it.
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                zero_initialize_workgroup_memory: false,
            },
            cache: None,
        });
        let resources =
            self.resources(|entry| entry.is_compute && entry_point.is_none_or(|name| name == entry.name));
        Pipeline { layout: (!resources.is_empty()).then(|| raw.get_bind_group_layout(0)), raw, resources }
    }

    fn render_pipeline(
        &self,
        gpu: &Gpu,
        state: RasterState,
        constants: Overrides,
    ) -> Pipeline<wgpu::RenderPipeline> {
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let target = wgpu::ColorTargetState {
            format: state.format,
            blend: state.blend,
            write_mask: wgpu::ColorWrites::ALL,
        };
        let others = state.other_formats.iter().map(|format| Some((*format).into()));
        let targets: Vec<_> = std::iter::repeat_n(Some(target), state.target_count).chain(others).collect();
        let depth_stencil = state.depth.map(|depth| wgpu::DepthStencilState {
            format: depth.format,
            depth_write_enabled: Some(depth.is_written),
            depth_compare: Some(if depth.is_tested {
                wgpu::CompareFunction::GreaterEqual
            } else {
                wgpu::CompareFunction::Always
            }),
            stencil: wgpu::StencilState::default(),
            bias: wgpu::DepthBiasState::default(),
        });
        let raw = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.path),
            layout: None,
            vertex: wgpu::VertexState {
                module: &self.raw,
                entry_point: Some(VERTEX_ENTRY),
                compilation_options: options.clone(),
                buffers: state.buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: state.topology,
                cull_mode: state.culls,
                ..Default::default()
            },
            depth_stencil,
            multisample: wgpu::MultisampleState::default(),
            fragment: Some(wgpu::FragmentState {
                module: &self.raw,
                entry_point: Some(state.fragment),
                compilation_options: options,
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        });
        let resources = self.resources(|entry| entry.name == VERTEX_ENTRY || entry.name == state.fragment);
        Pipeline { layout: (!resources.is_empty()).then(|| raw.get_bind_group_layout(0)), raw, resources }
    }
}

/// Finds the resources that each entry point uses. wgpu derives the bind group layout from the same analysis.
fn reflect(source: &str) -> Result<Vec<EntryPoint>, String> {
    let module = naga::front::wgsl::parse_str(source).map_err(|error| error.emit_to_string(source))?;
    // wgpu validates the module in full, so only the analysis is wanted here.
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::empty(), naga::valid::Capabilities::all());
    let analysis = validator.validate(&module).map_err(|error| error.emit_to_string(source))?;
    let entry_points = module.entry_points.iter().enumerate().map(|(index, entry)| {
        let used = module
            .global_variables
            .iter()
            .filter(|(handle, _)| !analysis.get_entry_point(index)[*handle].is_empty());
        EntryPoint {
            name: entry.name.clone(),
            is_compute: entry.stage == naga::ShaderStage::Compute,
            resources: used
                .filter_map(|(_, global)| Some((global.binding.as_ref()?.binding, global.name.clone()?)))
                .collect(),
        }
    });
    Ok(entry_points.collect())
}
