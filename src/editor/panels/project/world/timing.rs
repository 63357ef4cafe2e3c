//! Runs the World panel without a window, for `lamplight bench`.

use std::time::{Duration, Instant};

use egui::{Event, PointerButton, Pos2, RawInput, Rect, pos2, vec2};

use super::{State, WorldPanel};
use crate::edit::session::EditSession;
use crate::editor::commands::queue::Commands;
use crate::editor::widgets::theme;
use crate::editor::widgets::thumbnails::Thumbnails;
use crate::render::renderer::Renderer;

const PAN_FRAMES: u16 = 240;

/// Shows a whole world at 1280x720, and then pans it. Returns how long the thumbnails took to fill in, and the time of each
/// frame of the pan, up to the triangles that egui hands to the GPU.
pub fn time_world_view(mut session: EditSession, renderer: &mut Renderer) -> (Duration, Vec<Duration>) {
    let context = egui::Context::default();
    theme::install(&context);
    let names = &session.workspace.loaded().map_names();
    let (mut state, mut thumbnails, mut commands) =
        (State::default(), Thumbnails::default(), Commands::default());
    let mut frame = |events: Vec<Event>| {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))),
            events,
            ..RawInput::default()
        };
        let mut is_unfinished = false;
        let output = context.run_ui(input, |ui| {
            let panel = WorldPanel {
                names,
                session: &mut session,
                thumbnails: &mut thumbnails,
                renderer,
                commands: &mut commands,
            };
            is_unfinished = super::show(ui, &mut state, panel);
        });
        std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
        is_unfinished
    };
    let start = Instant::now();
    while frame(Vec::new()) {}
    let filling = start.elapsed();
    let pos = pos2(640.0, 360.0);
    frame(vec![Event::PointerButton {
        pos,
        button: PointerButton::Middle,
        pressed: true,
        modifiers: Default::default(),
    }]);
    let pan = (0..PAN_FRAMES).map(|step| {
        let start = Instant::now();
        frame(vec![Event::PointerMoved(pos + 200.0 * egui::Vec2::angled(f32::from(step) / 20.0))]);
        start.elapsed()
    });
    (filling, pan.collect())
}
