//! Compiles the lit look's pipelines in the background, so that a software driver shows the art at once.

use std::thread::JoinHandle;

use crate::render::capture::picture_texture;
use crate::render::renderer::Renderer;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::scene::Scene;

/// The editor's way to its first lit frame.
#[derive(Default)]
pub enum WarmUp {
    /// Nothing is on the screen yet. The compilers would take the cores from the first picture.
    BeforeArt,
    ShowingArt,
    /// Another renderer draws the first lit frame, and then takes over.
    Compiling(JoinHandle<Renderer>),
    #[default]
    Done,
}

impl WarmUp {
    /// Takes the next step, and returns whether `renderer` is ready for lit frames. `compose` gives one of those, with its art.
    pub fn advance(
        &mut self,
        renderer: &mut Renderer,
        compose: impl FnOnce() -> (Scene, SpriteRegistry),
    ) -> bool {
        *self = match std::mem::take(self) {
            Self::BeforeArt => Self::ShowingArt,
            Self::ShowingArt => {
                let ((scene, registry), mut next) = (compose(), Renderer::new(renderer.gpu.clone()));
                Self::Compiling(std::thread::spawn(move || {
                    next.render(&scene, &registry, &picture_texture(&next.gpu, scene.projection.size));
                    // A software driver finishes compiling a pipeline when it first runs. A lost device is reported where it is next used.
                    _ = next.gpu.device.poll(wgpu::PollType::wait_indefinitely());
                    next
                }))
            }
            Self::Compiling(thread) if thread.is_finished() => {
                *renderer = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                Self::Done
            }
            other => other,
        };
        matches!(self, Self::Done)
    }
}
