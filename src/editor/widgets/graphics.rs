//! The renderer, with what egui needs to show its pictures.

use eframe::egui_wgpu::RenderState;

use crate::editor::persistence::preferences::Preferences;
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;

/// The renderer, and egui's own state on the same device.
pub struct Graphics {
    pub renderer: Renderer,
    pub egui: RenderState,
}

impl Graphics {
    pub fn new(egui: RenderState) -> Self {
        Self { renderer: Renderer::new(Gpu { device: egui.device.clone(), queue: egui.queue.clone() }), egui }
    }

    /// Whether the viewports use draft quality while anything moves. The default is on for a software driver only.
    pub fn uses_drafts(&self, preferences: &Preferences) -> bool {
        preferences.draft.unwrap_or_else(|| self.egui.adapter.get_info().device_type == wgpu::DeviceType::Cpu)
    }
}
