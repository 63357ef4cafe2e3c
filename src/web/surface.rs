//! A canvas with a GPU device and a renderer. The package's `Screen` replaces it when the device is lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::level::WebLevel;
use super::values::read_camera;
use crate::render::gpu::Gpu;
use crate::runtime::renderer::state::Renderer;

/// For the package's own use.
#[wasm_bindgen]
pub struct Surface {
    canvas: HtmlCanvasElement,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    renderer: Renderer,
    is_lost: Arc<AtomicBool>,
    frames_in_flight: Arc<AtomicU32>,
}

#[wasm_bindgen]
impl Surface {
    pub async fn open(canvas: HtmlCanvasElement) -> Result<Surface, JsError> {
        let unavailable = || JsError::new("the browser offers no WebGPU device");
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()))?;
        let (gpu, adapter) = Gpu::connect(&instance, Some(&surface)).await.map_err(|_| unavailable())?;
        // The size of nothing makes the first frame configure the canvas.
        let configuration = surface.get_default_config(&adapter, 0, 0).ok_or_else(unavailable)?;
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = is_lost.clone();
        gpu.device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        let renderer = Renderer::new(&gpu.device, &gpu.queue);
        Ok(Self { canvas, surface, configuration, gpu, renderer, is_lost, frames_in_flight: Arc::default() })
    }

    #[wasm_bindgen(getter, js_name = isLost)]
    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    #[wasm_bindgen(getter, js_name = framesInFlight)]
    pub fn frames_in_flight(&self) -> u32 {
        self.frames_in_flight.load(Ordering::Relaxed)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.renderer.warnings().to_vec()
    }

    /// Fills the canvas. With no device, it only drops what was added for the frame.
    pub fn draw(
        &mut self,
        level: &mut WebLevel,
        #[wasm_bindgen(unchecked_param_type = "Camera")] camera: JsValue,
    ) -> Result<(), JsError> {
        let camera = read_camera(camera)?;
        let Some(frame) = self.next_frame() else {
            level.level.end_frame();
            return Ok(());
        };
        self.renderer.draw(&mut level.level, &camera, &frame.texture);
        self.gpu.queue.present(frame);
        let count = self.frames_in_flight.clone();
        count.fetch_add(1, Ordering::Relaxed);
        self.gpu.queue.on_submitted_work_done(move || _ = count.fetch_sub(1, Ordering::Relaxed));
        Ok(())
    }
}

impl Surface {
    fn next_frame(&mut self) -> Option<wgpu::SurfaceTexture> {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        if self.is_lost() {
            return None;
        }
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = [self.canvas.width(), self.canvas.height()].map(|side| side.clamp(1, largest));
        if size != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.gpu.device, &self.configuration);
        }
        match self.surface.get_current_texture() {
            Success(frame) | Suboptimal(frame) => Some(frame),
            _ => None,
        }
    }
}
