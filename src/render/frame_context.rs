//! What a pass is given to record one frame, and how its shader's resources are found.

use crate::render::gpu::Encoder;
use crate::render::redraw::{Redraw, Window};
use glam::UVec2;
use wgpu::BindingResource;

use super::gpu::Gpu;
use super::gpu::bind_group_cache::BindGroupCache;
use super::gpu::layouts::constants::{SMALL_MODEL, WORKGROUP_SIDE};
use super::gpu::render_pass::{self, Load};
use super::gpu::shader::{Pipeline, RasterState, Shader};
use super::resources::scene_resources::SceneResources;
use super::resources::targets::TargetPool;
use crate::world::scene::Scene;
use crate::world::view::draw_list::DrawList;

/// The threads of a workgroup along each side.
pub const WORKGROUP: UVec2 = UVec2::splat(WORKGROUP_SIDE);

/// Resources that a pass supplies itself, by their names in its shader.
pub type OwnBindings<'a> = &'a [(&'a str, BindingResource<'a>)];

/// Everything that a pass can read.
#[derive(Clone, Copy)]
pub struct FrameContext<'a> {
    pub gpu: &'a Gpu,
    pub scene: &'a Scene,
    pub resources: &'a SceneResources,
    pub targets: &'a TargetPool,
    pub bind_groups: &'a BindGroupCache,
    /// The quads being drawn, for a pass that runs once for each draw list. Other passes see the first list.
    pub draw_list: &'a DrawList,
    /// Where the finished picture goes, at the scene's size. It is `final_output`, unless the scene is upscaled.
    pub output: &'a wgpu::Texture,
    /// The caller's texture.
    pub final_output: &'a wgpu::Texture,
    /// Whether quads and sprites are drawn by the [tiled](super::rasteriser::Rasteriser::Tiled) rasteriser.
    pub is_tiled: bool,
    /// The rectangles that the passes up to the sky run over.
    pub redraw: &'a Redraw,
}

impl<'a> FrameContext<'a> {
    /// The picture's size in pixels.
    pub fn size(&self) -> UVec2 {
        self.scene.projection.size
    }

    /// The overrides that say what kinds of occluder the frame has, for a shader that defines `ROUGH_MESHES`.
    pub fn rough_shadow_overrides(&self) -> [(&'static str, f64); 4] {
        let (scene, lights) = (self.scene, &self.scene.lights);
        [
            ("HAS_GLASS", lights.has_glass.into()),
            ("HAS_PARTS", lights.has_parts.into()),
            ("HAS_MESHES", lights.has_meshes.into()),
            (
                "HAS_LARGE_MESHES",
                (lights.longest_mesh * scene.projection.scale() / scene.samples.side >= SMALL_MODEL).into(),
            ),
        ]
    }

    /// The intermediate target called `name`. Panics if no pass declares it.
    pub fn target(&self, name: &str) -> &'a wgpu::TextureView {
        self.targets
            .get(self.gpu, name)
            .unwrap_or_else(|| panic!("no pass declares a target named \"{name}\""))
    }

    /// Runs a compute pipeline with one thread for each texel of a rectangle of `size`.
    pub fn dispatch(
        &self,
        encoder: &mut Encoder,
        pipeline: &Pipeline<wgpu::ComputePipeline>,
        own: OwnBindings,
        size: UVec2,
    ) {
        self.dispatch_workgroups(encoder, pipeline, own, workgroups_for(size));
    }

    /// Runs a compute pipeline that imports `common/window` over each of some windows. A workgroup takes `texels` of one.
    pub fn dispatch_over(
        &self,
        encoder: &mut Encoder,
        pipeline: &Pipeline<wgpu::ComputePipeline>,
        own: OwnBindings,
        windows: &[Window],
        texels: UVec2,
    ) {
        for window in windows {
            let own = [own, &[("window_corner", self.resources.window_corner(window.slot))]].concat();
            self.dispatch_workgroups(encoder, pipeline, &own, (window.size + texels - 1) / texels);
        }
    }

    /// Runs a number of workgroups.
    pub fn dispatch_workgroups(
        &self,
        encoder: &mut Encoder,
        pipeline: &Pipeline<wgpu::ComputePipeline>,
        own: OwnBindings,
        workgroups: UVec2,
    ) {
        encoder.dispatch(&pipeline.raw, self.bind_group(pipeline, own).as_ref(), workgroups);
    }

    /// Sets a render pipeline and binds its resources.
    pub fn set_pipeline(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &Pipeline<wgpu::RenderPipeline>,
        own: OwnBindings,
    ) {
        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(0, self.bind_group(pipeline, own).as_ref(), &[]);
    }

    /// Begins a pass that draws into the `scene` target, where the picture has just been shaded.
    pub fn begin_over_scene<'pass>(
        &self,
        encoder: &'pass mut Encoder,
        depth: Option<&wgpu::TextureView>,
    ) -> wgpu::RenderPass<'pass> {
        let depth = depth.map(|depth| (depth, wgpu::LoadOp::Load));
        let mut pass =
            render_pass::begin(encoder, "over the scene", [(self.target("scene"), Load::Load)], depth);
        set_scissor(&mut pass, self.redraw.shaded_pixels);
        pass
    }

    /// Blends `count` instances of a four-vertex strip over the `scene` target.
    pub fn draw_over_scene(
        &self,
        encoder: &mut Encoder,
        shader: &mut Shader,
        own: OwnBindings,
        count: usize,
    ) {
        self.draw_over_window(encoder, shader, own, count, self.redraw.shaded_pixels);
    }

    /// Like [`Self::draw_over_scene`], for a part of the pixels that are shaded.
    pub fn draw_over_window(
        &self,
        encoder: &mut Encoder,
        shader: &mut Shader,
        own: OwnBindings,
        count: usize,
        window: Window,
    ) {
        // The pipeline is compiled even with nothing to draw, so that the evening's first star or lamp does not stall a frame.
        let pipeline = shader.render(self.gpu, RasterState::blended_over(self.target("scene")), &[]);
        if count > 0 {
            let mut pass = self.begin_over_scene(encoder, None);
            set_scissor(&mut pass, window);
            self.set_pipeline(&mut pass, pipeline, own);
            pass.draw(0..4, 0..count as u32);
        }
    }

    /// Finds a resource by name: among the pass's own, then the scene's, then the declared targets.
    pub fn resource<'own>(&self, name: &str, own: OwnBindings<'own>) -> BindingResource<'own>
    where
        'a: 'own,
    {
        let supplied =
            own.iter().find(|(own_name, _)| *own_name == name).map(|(_, resource)| resource.clone());
        supplied.or_else(|| self.resources.binding(name)).unwrap_or_else(|| {
            BindingResource::TextureView(self.target(name.strip_suffix("_out").unwrap_or(name)))
        })
    }

    fn bind_group<P>(&self, pipeline: &Pipeline<P>, own: OwnBindings) -> Option<wgpu::BindGroup> {
        self.bind_groups.get(self.gpu, pipeline, |name| self.resource(name, own))
    }
}

/// The workgroups that cover a rectangle of `size`.
pub fn workgroups_for(size: UVec2) -> UVec2 {
    size.map(|side| side.div_ceil(WORKGROUP_SIDE))
}

pub fn set_scissor(pass: &mut wgpu::RenderPass, Window { corner, size, .. }: Window) {
    pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
}
