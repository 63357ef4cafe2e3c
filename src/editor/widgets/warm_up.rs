//! Shows the art at once on a software driver, which takes seconds to compile the lit look.
//!
//! Such a driver compiles a pipeline when it first runs, and draws nothing else meanwhile. So the first time, another device draws a
//! lit frame in the background. That fills the driver's shader cache, from which the editor's own device then compiles.

use std::hash::BuildHasher;
use std::thread::JoinHandle;

use crate::render::capture::picture_texture;
use crate::render::gpu::Gpu;
use crate::render::gpu::preprocessor::SHADER_FILES;
use crate::render::renderer::Renderer;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::scene::Scene;

/// The editor's way to its first lit frame.
#[derive(Default)]
pub enum WarmUp {
    /// The art has yet to be shown for some frames. The compilers would take the cores from it.
    ShowingArt {
        frames: u32,
        is_cached: bool,
    },
    Compiling(JoinHandle<()>),
    #[default]
    Done,
}

/// A number that changes with the shaders and with the driver, as the keys of the driver's cache do.
pub fn cache_key(driver: &wgpu::AdapterInfo) -> u32 {
    let shaders =
        Vec::from_iter(SHADER_FILES.dirs().flat_map(|folder| folder.files()).map(|file| file.contents()));
    foldhash::quality::FixedState::default().hash_one((shaders, &driver.name, &driver.driver_info)) as u32
}

impl WarmUp {
    /// `is_cached` says whether an earlier run has compiled these shaders with this driver.
    pub fn new(is_cached: bool) -> Self {
        Self::ShowingArt { frames: 2, is_cached }
    }

    /// Takes the next step, and returns whether it is time for lit frames. `compose` gives one of those, with its art.
    pub fn advance(&mut self, compose: impl FnOnce() -> (Scene, SpriteRegistry)) -> bool {
        *self = match std::mem::take(self) {
            Self::ShowingArt { frames: 0, is_cached: true } => Self::Done,
            Self::ShowingArt { frames: 0, is_cached: false } => {
                let (scene, registry) = compose();
                Self::Compiling(std::thread::spawn(move || draw_on_another_device(&scene, &registry)))
            }
            Self::ShowingArt { frames, is_cached } => Self::ShowingArt { frames: frames - 1, is_cached },
            Self::Compiling(thread) if !thread.is_finished() => Self::Compiling(thread),
            Self::Compiling(_) | Self::Done => Self::Done,
        };
        matches!(self, Self::Done)
    }
}

/// If this fails, the editor's own device compiles everything, and reports what is wrong.
fn draw_on_another_device(scene: &Scene, registry: &SpriteRegistry) {
    if let Ok(gpu) = Gpu::headless() {
        Renderer::new(gpu.clone()).render(scene, registry, &picture_texture(&gpu, scene.projection.size));
        _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
    }
}
