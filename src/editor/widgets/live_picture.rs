//! A texture that the renderer draws into and egui shows.

use eframe::egui_wgpu::RenderState;
use egui::{Color32, Painter, Rect, TextureId, pos2};
use glam::UVec2;

use super::theme;
use crate::render::capture::picture_texture;
use crate::render::gpu::Gpu;

/// A texture that the renderer draws into and egui shows.
#[derive(Default)]
pub struct LivePicture(Option<Registered>);

/// A texture that egui knows. Dropping it frees egui's handle.
struct Registered {
    texture: wgpu::Texture,
    id: TextureId,
    egui: RenderState,
}

impl Drop for Registered {
    fn drop(&mut self) {
        self.egui.renderer.write().free_texture(&self.id);
    }
}

impl LivePicture {
    /// Returns the texture, after recreating it if its size differs from `size`.
    pub fn sized(&mut self, egui: &RenderState, gpu: &Gpu, size: UVec2) -> &wgpu::Texture {
        self.0.take_if(|old| [old.texture.width(), old.texture.height()] != size.to_array());
        let register = || {
            let texture = picture_texture(gpu, size);
            let view = texture.create_view(&Default::default());
            let id =
                egui.renderer.write().register_native_texture(&gpu.device, &view, wgpu::FilterMode::Nearest);
            Registered { texture, id, egui: egui.clone() }
        };
        &self.0.get_or_insert_with(register).texture
    }

    pub fn texture(&self) -> Option<&wgpu::Texture> {
        self.0.as_ref().map(|registered| &registered.texture)
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, 0, theme::CANVAS_BACKGROUND);
        if let Some(Registered { id, .. }) = &self.0 {
            painter.image(*id, rect, WHOLE, Color32::WHITE);
        }
    }
}

/// The UV rectangle that covers a whole texture.
pub const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
