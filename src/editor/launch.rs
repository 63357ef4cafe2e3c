//! Starts the editor's window, and starts another process if its GPU is lost.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};

use super::app::window::Editor;
use super::persistence::job::Job;
use super::platform;
use crate::edit::operations::exchange::import;
use crate::format::starter;
use crate::format::storage::user_data::UserDataDir;
use crate::render::gpu::{Gpu, GpuError};
use crate::runtime::error::Error;

/// The environment variable that marks an editor process as the replacement for one whose GPU was lost.
const RESUME: &str = "LAMPLIGHT_RESUME";
/// How long to wait for the project before opening the window. If loading fails within this time, the
/// error is returned and no window opens.
const WAIT_BEFORE_WINDOW: std::time::Duration = std::time::Duration::from_millis(500);

/// Opens the editor on a project, a map, or the sample, and returns when its window is closed.
pub fn launch(path: Option<&Path>) -> anyhow::Result<()> {
    let owned = path.map(Path::to_owned);
    let mut opening = Job::start("Opening".into(), true, move || Ok(import::open_map(owned.as_deref())?));
    // A slow project shows its progress in the window. An empty project is open meanwhile, and stays
    // open if loading fails or is cancelled.
    let ((loaded, map), opening) = match opening.outcome(WAIT_BEFORE_WINDOW) {
        Some(opened) => (opened?, None),
        None => (starter::new_project("Untitled")?, Some(opening)),
    };
    let user_data = UserDataDir(
        eframe::storage_dir("lamplight").unwrap_or_else(|| std::env::temp_dir().join("lamplight")),
    );
    let (device_is_lost, started) = (Arc::new(AtomicBool::new(false)), std::time::Instant::now());
    let mut options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_app_id("lamplight")
            .with_inner_size([1200.0, 660.0])
            .with_min_inner_size([800.0, 500.0]),
        // Dithering would disturb the viewport's pixels.
        dithering: false,
        ..Default::default()
    };
    // On GL, eframe would ask for limits that rule out compute shaders.
    let setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(Gpu::descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    options.wgpu_options.wgpu_setup = WgpuSetup::CreateNew(setup);
    platform::prepare(&mut options);
    let create = |context: &eframe::CreationContext| -> Result<Box<dyn eframe::App>, _> {
        let mut editor = Editor::new(context, loaded, map, user_data)?;
        editor.state.graphics.show_art_first(&mut editor.state.preferences);
        editor.watch_device(device_is_lost.clone());
        let resumes = std::env::var_os(RESUME).is_some();
        match opening {
            Some(opening) => editor.await_project(opening, resumes),
            None => editor.state.offer_recovery(resumes),
        }
        Ok(Box::new(editor))
    };
    // After the device is lost, eframe's own drawing may panic before the window closes. Silence that panic.
    let (report, is_lost) = (std::panic::take_hook(), device_is_lost.clone());
    std::panic::set_hook(Box::new(move |panic| {
        if !is_lost.load(Ordering::Relaxed) {
            report(panic);
        }
    }));
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        eframe::run_native("Lamplight", options, Box::new(create))
    }));
    if device_is_lost.load(Ordering::Relaxed) {
        anyhow::ensure!(
            std::env::var_os(RESUME).is_none() || started.elapsed().as_secs() > 10,
            "the GPU keeps being lost. Unsaved work will be offered at the next start"
        );
        // A window cannot be given another device, so a new process takes over.
        platform::own_program()?.args(path).env(RESUME, "1").spawn()?;
        return Ok(());
    }
    match outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
        Ok(()) => Ok(()),
        Err(eframe::Error::Wgpu(eframe::egui_wgpu::WgpuError::RequestDeviceError(error))) => {
            // Asking for a device again finds the cause, where Lamplight knows one.
            Err(Gpu::headless().err().unwrap_or(GpuError::Unsuitable(error)).into())
        }
        Err(eframe::Error::Wgpu(_)) => Err(GpuError::NoDriver.into()),
        Err(error) => Err(Error::display(error).into()),
    }
}
