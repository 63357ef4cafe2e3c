//! A window with a game loop, for games that do not have their own.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

use super::camera::Camera;
use super::error::Error;
use super::input::Input;
use super::level::Level;
use super::renderer::Renderer;
use crate::render::gpu::{Gpu, GpuError};

const WINDOW_SIZE: [u32; 2] = [1280, 720];
/// The most time that one tick reports, so that the game does not leap ahead after a stall.
const LONGEST_TICK_SECONDS: f32 = 0.25;

/// The state that a game's update function receives before each frame.
#[non_exhaustive]
pub struct Tick<'a> {
    /// The level that is about to be drawn.
    pub level: &'a mut Level,
    /// The camera that the level is drawn through. At first it shows the whole map.
    pub camera: &'a mut Camera,
    /// The keys that are held.
    pub input: Input,
    /// The real time since the last frame, in seconds.
    pub seconds: f32,
    /// The window's width and height in pixels.
    pub size: [u32; 2],
}

/// Shows a level in a window and calls `update` before each frame, until the window is closed or Esc
/// is pressed. Call it once, on the main thread.
pub fn run(level: Level, update: impl FnMut(&mut Tick)) -> Result<(), Error> {
    let events = EventLoop::new().map_err(Error::display)?;
    let camera = level.fit(WINDOW_SIZE);
    let mut game = Game {
        level,
        camera,
        update,
        screen: None,
        held: HashSet::new(),
        last_tick: Instant::now(),
        failure: None,
    };
    events.run_app(&mut game).map_err(Error::display)?;
    game.failure.map_or(Ok(()), Err)
}

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    renderer: Renderer,
}

impl Screen {
    fn open(events: &ActiveEventLoop, title: &str) -> Result<Self, Error> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(winit::dpi::LogicalSize::<u32>::from(WINDOW_SIZE));
        let window = Arc::new(events.create_window(attributes).map_err(Error::display)?);
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
            Box::new(events.owned_display_handle()),
        ));
        let no_driver = || Error::new(GpuError::NoDriver);
        let surface = instance.create_surface(window.clone()).map_err(|_| no_driver())?;
        let (gpu, adapter) = Gpu::connect(&instance, Some(&surface)).map_err(Error::new)?;
        let mut configuration = surface.get_default_config(&adapter, 1, 1).ok_or_else(no_driver)?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        let mut screen =
            Self { renderer: Renderer::new(&gpu.device, &gpu.queue), window, surface, configuration, gpu };
        screen.fit_surface();
        Ok(screen)
    }

    fn fit_surface(&mut self) {
        let size = self.window.inner_size();
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        self.configuration.width = size.width.clamp(1, largest);
        self.configuration.height = size.height.clamp(1, largest);
        self.surface.configure(&self.gpu.device, &self.configuration);
    }

    fn draw(&mut self, level: &mut Level, camera: &Camera) {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        match self.surface.get_current_texture() {
            Success(frame) | Suboptimal(frame) => {
                self.renderer.draw(level, camera, &frame.texture);
                self.window.pre_present_notify();
                self.gpu.queue.present(frame);
            }
            _ => self.fit_surface(),
        }
        self.window.request_redraw();
    }
}

struct Game<F> {
    level: Level,
    camera: Camera,
    update: F,
    screen: Option<Screen>,
    held: HashSet<KeyCode>,
    last_tick: Instant,
    failure: Option<Error>,
}

impl<F: FnMut(&mut Tick)> ApplicationHandler for Game<F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Screen::open(events, self.level.name()) {
            Ok(screen) => (self.screen, self.last_tick) = (Some(screen), Instant::now()),
            Err(error) => {
                self.failure = Some(error);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Resized(_) => screen.fit_surface(),
            WindowEvent::Focused(false) => self.held.clear(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                ..
            } => match key {
                KeyCode::Escape => events.exit(),
                _ if state.is_pressed() => drop(self.held.insert(key)),
                _ => drop(self.held.remove(&key)),
            },
            WindowEvent::RedrawRequested => {
                let elapsed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
                (self.update)(&mut Tick {
                    level: &mut self.level,
                    camera: &mut self.camera,
                    input: Input::from_keys(&self.held),
                    seconds: elapsed.as_secs_f32().min(LONGEST_TICK_SECONDS),
                    size: [screen.configuration.width, screen.configuration.height],
                });
                screen.draw(&mut self.level, &self.camera);
            }
            _ => {}
        }
    }

    // The surface must be dropped while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
