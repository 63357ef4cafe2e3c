//! Draws tiles and sprites into the albedo target, and in the lit look into the visibility buffer too.
//!
//! Colour blends at any alpha, but only a solid texel has a position in the scene. A solid texel therefore also writes
//! its quad's index and its place on that quad, and the G-buffer pass computes the position once for each pixel.

use super::tiled_quads::TiledQuads;
use crate::render::frame_context::set_scissor;
use crate::render::gpu::Encoder;
use crate::render::redraw::Window;
use crate::world::scene::Scene;
use wgpu::TextureFormat;

use crate::model::atmosphere::Look;
use crate::render::frame_context::FrameContext;
use crate::render::gpu::render_pass::{CLEAR, Load};
use crate::render::gpu::shader::{DepthState, RasterState, Shader};
use crate::render::gpu::{Gpu, render_pass};
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};
use crate::world::scene::DepthUse;

const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

const TARGETS: &[Target] = &[
    // The art, premultiplied, and blended gamma-encoded as Tiled blends it.
    Target { name: "albedo", format: COLOR_FORMAT, extent: Extent::Picture, written_by: WrittenBy::Both },
    // The quad that is solid at each pixel. `shaders/quads/visibility.wgsl` packs this target and the next.
    Target { name: "visibility", format: COLOR_FORMAT, extent: Extent::Picture, written_by: WrittenBy::Both },
    // The pixel of that quad's art.
    Target { name: "art_coords", format: COLOR_FORMAT, extent: Extent::Picture, written_by: WrittenBy::Both },
    // Reversed, so 1 is nearest. The flat view has depth only where it has models.
    Target { name: "depth", format: DEPTH_FORMAT, extent: Extent::Picture, written_by: WrittenBy::Raster },
    // The bits of that depth, as the tiled rasteriser leaves it.
    Target {
        name: "tiled_depth",
        format: TextureFormat::R32Uint,
        extent: Extent::Picture,
        written_by: WrittenBy::Compute,
    },
];

pub struct AlbedoPass {
    shader: Shader,
    tiled: TiledQuads,
}

impl Pass for AlbedoPass {
    fn new(gpu: &Gpu) -> Self {
        Self { shader: Shader::new("geometry/albedo"), tiled: TiledQuads::new(gpu) }
    }

    fn name(&self) -> &'static str {
        "Albedo"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn runs_per_draw_list(&self) -> bool {
        true
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        !frame.redraw.art.is_empty()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let scene = frame.scene;
        frame.resources.quads.gather(frame.draw_list, encoder.raw());

        if frame.is_tiled {
            return self.tiled.draw(frame, encoder, &overrides(scene));
        }
        let albedo = &target(frame);
        let mut pass = begin(frame, encoder, albedo);

        for (depth_use, quads) in &frame.draw_list.runs {
            let own = [
                ("DEPTH_USE", (*depth_use as u32).into()),
                ("HAS_RELIEF", (*depth_use == DepthUse::Relief).into()),
            ];
            let overrides = [&overrides(scene)[..], &own].concat();
            let depth_use = has_depth(frame).then_some(*depth_use);
            let state = RasterState {
                fragment: if scene.is_lit() { "fragment_with_visibility" } else { "fragment" },
                target_count: if scene.is_lit() { 3 } else { 1 },
                topology: wgpu::PrimitiveTopology::TriangleList,
                depth: depth_use.map(|depth_use| DepthState {
                    format: DEPTH_FORMAT,
                    is_tested: depth_use != DepthUse::None,
                    is_written: matches!(depth_use, DepthUse::Lying | DepthUse::Upright),
                }),
                ..RasterState::blended_over(albedo)
            };
            frame.set_pipeline(&mut pass, self.shader.render(frame.gpu, state, &overrides), &[]);
            for window in &frame.redraw.art {
                set_scissor(&mut pass, *window);
                frame.resources.quad_indices.draw(&mut pass, quads.clone());
            }
        }
    }
}

/// Whether the albedo is the finished picture, and can be drawn straight into the output.
pub fn writes_output(frame: &FrameContext) -> bool {
    frame.scene.look == Look::Art && frame.output.format() == COLOR_FORMAT
}

/// The texture that holds the albedo.
pub fn target(frame: &FrameContext) -> wgpu::TextureView {
    if writes_output(frame) {
        frame.output.create_view(&Default::default())
    } else {
        frame.target("albedo").clone()
    }
}

/// How a render pass starts with an empty albedo. A pass can clear only the whole of it, so parts are cleared here.
pub fn clear(frame: &FrameContext) -> Load {
    if !frame.redraw.is_partial {
        return CLEAR;
    }
    for Window { corner, size, .. } in &frame.redraw.art {
        frame.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 },
                ..frame.target("albedo").texture().as_image_copy()
            },
            &vec![0; 4 * size.element_product() as usize],
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * size.x), rows_per_image: None },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
    }
    Load::Load
}

fn has_depth(frame: &FrameContext) -> bool {
    frame.scene.is_3d() || frame.scene.has_mesh_layer()
}

fn begin<'a>(
    frame: &FrameContext,
    encoder: &'a mut Encoder,
    albedo: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    let (load, load_depth) = if frame.draw_list.is_later || frame.scene.has_mesh_layer() {
        (Load::Load, wgpu::LoadOp::Load)
    } else {
        (clear(frame), wgpu::LoadOp::Clear(0.0))
    };
    let depth = has_depth(frame).then(|| (frame.target("depth"), load_depth));
    if !frame.scene.is_lit() {
        return render_pass::begin(encoder, "albedo", [(albedo, load)], depth);
    }
    // Art coordinates are read only where the visibility buffer names a quad, so they need no clearing.
    let targets =
        [(albedo, load), (frame.target("visibility"), CLEAR), (frame.target("art_coords"), Load::Load)];
    render_pass::begin(encoder, "albedo", targets, depth)
}

/// The overrides of `shaders/quads/` that are the same for all of a frame's quads.
fn overrides(scene: &Scene) -> [(&'static str, f64); 9] {
    [
        ("LIFTS_ROOF", (scene.roof.amount > 0.0).into()),
        ("IN_3D", scene.is_3d().into()),
        ("HAS_SMOOTH_SPRITES", scene.layers.iter().any(|style| style.is_smooth).into()),
        ("HAS_FACE_STYLE", (!scene.faces.is_plain()).into()),
        ("SHOWS_GEOMETRY", scene.shows_geometry().into()),
        ("HAS_WINDOW", (scene.cutaway.radius > 0.0).into()),
        ("SMOOTHS", scene.is_supersampled().into()),
        ("MINIFIES", scene.minifies.into()),
        ("HAS_MATERIALS", (scene.features.water || scene.features.plants).into()),
    ]
}
