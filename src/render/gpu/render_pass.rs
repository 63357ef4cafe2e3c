//! Begins render passes.

use super::Encoder;
/// What a render pass first does with a colour target.
pub type Load = wgpu::LoadOp<wgpu::Color>;

pub const CLEAR: Load = Load::Clear(wgpu::Color::TRANSPARENT);

/// Begins a pass that stores into colour targets, and into a depth target if one is given.
pub fn begin<'a, const N: usize>(
    encoder: &'a mut Encoder,
    label: &str,
    targets: [(&wgpu::TextureView, Load); N],
    depth: Option<(&wgpu::TextureView, wgpu::LoadOp<f32>)>,
) -> wgpu::RenderPass<'a> {
    let attachments = targets.map(|(view, load)| {
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
    });
    encoder.raw().begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &attachments,
        depth_stencil_attachment: depth.map(|(view, load)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// Makes a pass draw into one rectangle of its targets.
pub fn confine(pass: &mut wgpu::RenderPass, corner: glam::UVec2, size: glam::UVec2) {
    pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
    pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
}
