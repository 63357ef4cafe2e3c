//! A window with a game loop, for games that do not have their own.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::ControlFlow;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

use super::camera::Camera;
use super::error::Error;
use super::input::Input;
use super::level::Level;
use super::renderer::state::Renderer;
use crate::render::gpu::{Gpu, GpuError};

const WINDOW_SIZE: [u32; 2] = [1280, 720];
/// The most time that one tick reports, so that the game does not leap ahead after a stall.
const LONGEST_TICK_SECONDS: f32 = 0.25;

/// How often a hidden window checks whether it shows again. Not every system says so.
const HIDDEN_CHECK: Duration = Duration::from_millis(250);

/// The state that a game's update function receives before each frame.
#[non_exhaustive]
pub struct Tick<'a> {
    /// The level that is about to be drawn.
    pub level: &'a mut Level,
    /// The camera that the level is drawn through. At first it shows the whole map.
    pub camera: &'a mut Camera,
    /// The keys and the gamepads' buttons that are held, or were tapped since the last frame.
    pub input: Input,
    /// The real time since the last frame, in seconds.
    pub seconds: f32,
    /// The window's width and height in pixels.
    pub size: [u32; 2],
    /// The pixel that the mouse points at, while it is in the window.
    pub pointer: Option<[f32; 2]>,
    /// Whether the left mouse button has been pressed since the last frame.
    pub clicked: bool,
    /// The renderer, for its budgets, and for the statistics and the warnings of the last frame.
    pub renderer: &'a mut Renderer,
    /// Set this to close the window.
    pub quit: bool,
}

/// Shows a level in a window and calls `update` before each frame, until the window is closed or Esc
/// is pressed. Call it once, on the main thread. While the window is hidden, nothing is called or drawn.
///
/// Gamepads need the crate's feature `gamepad`, which the default features include.
pub fn run(level: Level, update: impl FnMut(&mut Tick)) -> Result<(), Error> {
    let events = EventLoop::new().map_err(Error::display)?;
    let camera = level.fit(WINDOW_SIZE);
    let mut game = Game {
        level,
        camera,
        update,
        screen: None,
        held: HashSet::new(),
        tapped: HashSet::new(),
        pointer: None,
        clicked: false,
        is_occluded: false,
        #[cfg(feature = "gamepad")]
        gamepads: gilrs::Gilrs::new()
            .inspect_err(|error| tracing::warn!(%error, "gamepads cannot be read"))
            .ok(),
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
        let (gpu, adapter) =
            pollster::block_on(Gpu::connect(&instance, Some(&surface))).map_err(Error::new)?;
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
            _ => {
                level.end_frame();
                self.fit_surface();
            }
        }
    }

    fn is_hidden(&self) -> bool {
        self.window.is_minimized() == Some(true)
            || self.window.is_visible() == Some(false)
            || self.window.inner_size().width == 0
    }
}

struct Game<F> {
    level: Level,
    camera: Camera,
    update: F,
    screen: Option<Screen>,
    held: HashSet<KeyCode>,
    /// The keys that have gone down since the last frame.
    tapped: HashSet<KeyCode>,
    pointer: Option<[f32; 2]>,
    clicked: bool,
    is_occluded: bool,
    #[cfg(feature = "gamepad")]
    gamepads: Option<gilrs::Gilrs>,
    last_tick: Instant,
    failure: Option<Error>,
}

impl<F: FnMut(&mut Tick)> Game<F> {
    fn take_input(&mut self) -> Input {
        let input = Input::from_keys(&(&self.held | &std::mem::take(&mut self.tapped)));
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            let events = std::iter::from_fn(|| gamepads.next_event());
            let tapped = Vec::from_iter(events.filter_map(|own| {
                if let gilrs::EventType::ButtonPressed(button, _) = own.event { Some(button) } else { None }
            }));
            return gamepads.gamepads().fold(input, |input, (_, pad)| {
                input.with_gamepad(
                    [gilrs::Axis::LeftStickX, gilrs::Axis::LeftStickY].map(|axis| pad.value(axis)),
                    |button| pad.is_pressed(button) || tapped.contains(&button),
                )
            });
        }
        input
    }

    /// Updates the game and draws it.
    fn tick(&mut self, events: &ActiveEventLoop) {
        let input = self.take_input();
        let Some(screen) = &mut self.screen else { return };
        let elapsed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        let mut tick = Tick {
            level: &mut self.level,
            camera: &mut self.camera,
            input,
            seconds: elapsed.as_secs_f32().min(LONGEST_TICK_SECONDS),
            size: [screen.configuration.width, screen.configuration.height],
            pointer: self.pointer,
            clicked: std::mem::take(&mut self.clicked),
            renderer: &mut screen.renderer,
            quit: false,
        };
        (self.update)(&mut tick);
        if tick.quit {
            events.exit();
        }
        screen.draw(&mut self.level, &self.camera);
    }
}

impl<F: FnMut(&mut Tick)> ApplicationHandler for Game<F> {
    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(screen) = &self.screen else { return };
        if self.is_occluded || screen.is_hidden() {
            self.last_tick = Instant::now();
            events.set_control_flow(ControlFlow::wait_duration(HIDDEN_CHECK));
        } else {
            events.set_control_flow(ControlFlow::Wait);
            screen.window.request_redraw();
        }
    }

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
                _ if state.is_pressed() => {
                    self.held.insert(key);
                    self.tapped.insert(key);
                }
                _ => drop(self.held.remove(&key)),
            },
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::CursorMoved { position, .. } => self.pointer = Some(position.cast::<f32>().into()),
            WindowEvent::CursorLeft { .. } => self.pointer = None,
            WindowEvent::MouseInput { state, button: winit::event::MouseButton::Left, .. } => {
                self.clicked |= state.is_pressed()
            }
            WindowEvent::RedrawRequested => self.tick(events),
            _ => {}
        }
    }

    // The surface must be dropped while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
