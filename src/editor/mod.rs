//! The editor's window, on egui. Panels read the model and submit edits; none writes to it.

mod action;
mod app;
mod bake;
mod clock;
mod dialogs;
mod dock;
pub mod export;
mod files;
mod form;
mod job;
mod keymap;
mod live_picture;
mod menus;
mod panels;
mod perform;
mod preferences;
pub mod shoot;
mod status_bar;
mod studio;
#[cfg(test)]
mod tests;
mod textures;
mod theme;
mod tool_options;
mod toolbar;
mod viewport;
mod watcher;

use std::path::Path;
use std::sync::Arc;

use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};

use self::app::Editor;
use crate::format::source::Source;
use crate::render::gpu::{Gpu, GpuError};
use crate::runtime::error::Error;

/// Opens the editor on a project, a map, or the sample, and returns when its window is closed.
pub fn launch(path: Option<&Path>) -> anyhow::Result<()> {
    let (source, map) = Source::open_map(path)?;
    let mut options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_app_id("lamplight")
            .with_inner_size([1200.0, 660.0])
            .with_min_inner_size([800.0, 500.0]),
        // It would disturb the viewport's px.
        dithering: false,
        ..Default::default()
    };
    // On GL, eframe would ask for limits that rule out compute shaders.
    let setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(|_| Gpu::descriptor()),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    options.wgpu_options.wgpu_setup = WgpuSetup::CreateNew(setup);
    let outcome = eframe::run_native(
        "Lamplight",
        options,
        Box::new(|context| Ok(Box::new(Editor::new(context, source, map)?))),
    );
    match outcome {
        Ok(()) => Ok(()),
        Err(eframe::Error::Wgpu(eframe::egui_wgpu::WgpuError::RequestDeviceError(error))) => {
            Err(GpuError::Unsuitable(error).into())
        }
        Err(eframe::Error::Wgpu(_)) => Err(GpuError::NoDriver.into()),
        Err(error) => Err(Error::display(error).into()),
    }
}
