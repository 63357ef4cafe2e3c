//! The renderer, with what egui needs to show its pictures.

use super::warm_up::{self, WarmUp};
use eframe::egui_wgpu::RenderState;

use crate::editor::persistence::preferences::Preferences;
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;

/// The renderer, and egui's own state on the same device.
pub struct Graphics {
    pub renderer: Renderer,
    pub egui: RenderState,
    pub warm_up: WarmUp,
}

impl Graphics {
    pub fn new(egui: RenderState) -> Self {
        Self {
            renderer: Renderer::new(Gpu { device: egui.device.clone(), queue: egui.queue.clone() }),
            egui,
            warm_up: WarmUp::Done,
        }
    }

    /// On a software driver, makes the viewports show the art until the lit look has been compiled.
    pub fn show_art_first(&mut self, preferences: &mut Preferences) {
        if self.is_software() {
            let key = warm_up::cache_key(&self.egui.adapter.get_info());
            self.warm_up = WarmUp::new(preferences.compiled_shaders.replace(key) == Some(key));
        }
    }

    fn is_software(&self) -> bool {
        self.egui.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Whether the viewports use draft quality while anything moves. The default is on for a software driver only.
    pub fn uses_drafts(&self, preferences: &Preferences) -> bool {
        preferences.draft.unwrap_or_else(|| self.is_software())
    }
}
