//! Asks how large a saved picture or clip should be.

use egui::{DragValue, Ui};
use glam::UVec2;

use super::controls::{DialogStatus, buttons};
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::viewport::view_state::ViewState;
use crate::editor::widgets::{form, theme};
use crate::export::sequence::series::Timelapse;
use crate::export::sequence::{SequenceExport, Series};
use crate::model::map::camera::SavedCamera;

pub struct Settings {
    /// The path that a clip follows. Without one, the dialog saves a picture of the viewport.
    path: Option<SavedCamera>,
    size: UVec2,
    rate: u32,
}

impl Settings {
    pub fn new(path: Option<SavedCamera>) -> Self {
        Self {
            size: if path.is_some() { UVec2::new(640, 360) } else { UVec2::new(1920, 1080) },
            rate: Timelapse::USUAL.rate,
            path,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: &ViewState, commands: &mut Commands) -> DialogStatus {
        ui.heading(if self.path.is_some() { "Save a clip" } else { "Save a picture" });
        let fields = [
            ("Width", DragValue::new(&mut self.size.x).range(16..=7680).suffix(" px")),
            ("Height", DragValue::new(&mut self.size.y).range(16..=4320).suffix(" px")),
            ("Rate", DragValue::new(&mut self.rate).range(1..=Timelapse::HIGHEST_RATE).suffix(" /s")),
        ];
        for (name, field) in fields.into_iter().take(2 + usize::from(self.path.is_some())) {
            let (_, field) = form::labelled(ui, theme::label(name), |ui| ui.add(field));
            theme::name_widget(&field, &format!("{name} value"));
        }
        let choices = match &self.path {
            Some(path) => {
                let clip = Timelapse::along(path, self.rate);
                ui.weak(format!(
                    "{:.1} s along \"{}\", in {} frames.",
                    path.duration(),
                    path.name,
                    clip.frames
                ));
                vec![("Write a GIF…", Series::Gif(clip)), ("Write Frames…", Series::Frames(clip))]
            }
            None => {
                ui.weak("The picture shows as much from top to bottom as the viewport does.");
                vec![("Choose a File…", Series::Still)]
            }
        };
        let Some(clicked) =
            buttons(ui, &Vec::from_iter(choices.iter().map(|(name, _)| *name).chain(["Cancel"])))
        else {
            return DialogStatus::Open;
        };
        if let Some((_, series)) = choices.into_iter().nth(clicked) {
            let mut shown = view.active_viewport().view(&view.options);
            shown.camera.scale *=
                f64::from(self.size.y) / f64::from(std::mem::replace(&mut shown.size, self.size).y);
            shown.options.focus = None;
            let export = SequenceExport {
                series,
                view: shown,
                start: view.clock.moment.clone(),
                path: self.path.clone(),
            };
            commands.request(Request::ChoosePath(PathPurpose::SequenceExport(export.into())));
        }
        DialogStatus::Closed
    }
}
