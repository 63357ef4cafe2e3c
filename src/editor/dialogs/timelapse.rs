//! Asks what a timelapse should cover.

use egui::{DragValue, Ui};

use super::controls::{DialogStatus, buttons};
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::viewport::view_state::ViewState;
use crate::editor::widgets::{form, theme};
use crate::export::sequence::series::Timelapse;
use crate::export::sequence::{SequenceExport, Series};
use crate::world::atmosphere::moment::clock_face;

/// The timelapse dialog's current settings.
pub struct Settings {
    timelapse: Timelapse,
    width: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { timelapse: Timelapse::USUAL, width: 640 }
    }
}

impl Settings {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &ViewState, commands: &mut Commands) -> DialogStatus {
        ui.heading("Write a timelapse");
        let Timelapse { hours, frames, rate } = &mut self.timelapse;
        for (name, field) in [
            ("Span", DragValue::new(hours).range(0.0..=24.0 * 32.0).speed(0.1).suffix(" h")),
            ("Frames", DragValue::new(frames).range(1..=Timelapse::MOST_FRAMES)),
            ("Rate", DragValue::new(rate).range(1..=Timelapse::HIGHEST_RATE).suffix(" /s")),
            ("Width", DragValue::new(&mut self.width).range(16..=3840).suffix(" px")),
        ] {
            let (_, field) = form::labelled(ui, theme::label(name), |ui| ui.add(field));
            theme::name_widget(&field, &format!("{name} value"));
        }
        let (start, seconds) = (view.clock.moment.clone(), *frames as f32 / *rate as f32);
        ui.weak(format!("{seconds:.1} s of what the viewport shows, from {}.", clock_face(start.hour)));
        let series = match buttons(ui, &["Write a GIF…", "Write Frames…", "Cancel"]) {
            None => return DialogStatus::Open,
            Some(0) => Series::Gif(self.timelapse),
            Some(1) => Series::Frames(self.timelapse),
            Some(_) => return DialogStatus::Closed,
        };
        let view = view.active_viewport().view(&view.options).at_width(self.width);
        commands.request(Request::ChoosePath(PathPurpose::SequenceExport(
            SequenceExport { series, view, start, path: None }.into(),
        )));
        DialogStatus::Closed
    }
}
