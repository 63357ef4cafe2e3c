//! Asks how the open map is exported, and lists the exports that the project remembers.

use egui::Ui;
use egui_material_icons::icons;

use super::controls::{DialogStatus, buttons};
use crate::edit::operations::maps;
use crate::edit::session::EditSession;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::theme;
use crate::model::export::{ExportFormat, ExportTarget};
use crate::world::atmosphere::moment::{clock_face, parse_hour};

/// The export dialog's current settings.
pub struct ExportDialog {
    target: ExportTarget,
    hours: String,
}

impl ExportDialog {
    pub fn new(map: &str) -> Self {
        let target = ExportTarget { map: map.into(), ..ExportTarget::default() };
        Self {
            hours: target.hours.iter().map(|hour| clock_face(*hour)).collect::<Vec<_>>().join(" "),
            target,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut EditSession,
        commands: &mut Commands,
    ) -> DialogStatus {
        ui.heading("Export the map");
        for format in ExportFormat::ALL.iter() {
            ui.horizontal(|ui| {
                ui.radio_value(&mut self.target.format, *format, format.title());
                ui.weak(format.help());
            });
        }
        let hours: Option<Vec<f32>> =
            self.hours.split([' ', ',']).filter(|word| !word.is_empty()).map(parse_hour).collect();
        if self.target.format.bakes_light() {
            ui.horizontal(|ui| {
                ui.label(if self.target.format == ExportFormat::Godot { "2D light at" } else { "Light at" });
                theme::name_widget(&ui.text_edit_singleline(&mut self.hours), "Hours");
                if hours.is_none() {
                    ui.colored_label(ui.visuals().warn_fg_color, "Write hours as 7 18:30");
                }
            });
        }
        self.target.all_maps &= self.target.format.takes_all_maps();
        self.target.embed_tilesets &= self.target.format.is_tiled();
        if self.target.format.takes_all_maps() {
            ui.checkbox(&mut self.target.all_maps, "All the project's maps")
                .on_hover_text("Doors then lead to the exported maps.");
        }
        if self.target.format.is_tiled() {
            ui.checkbox(&mut self.target.embed_tilesets, "Embed tilesets")
                .on_hover_text("One file for each map, with plain layer data, as Phaser needs.");
        }
        self.target.hide_controls &= self.target.format == ExportFormat::Web;
        if self.target.format == ExportFormat::Web {
            ui.checkbox(&mut self.target.hide_controls, "Hide the page's controls")
                .on_hover_text("Visitors can walk, but cannot change the hour, the weather or the view.");
        }
        ui.checkbox(&mut self.target.on_save, "Export again with every save");
        remembered(ui, session, commands);
        match (buttons(ui, &["Choose a Folder…", "Cancel"]), hours) {
            (Some(0), Some(hours)) => commands.request(Request::ChoosePath(PathPurpose::Export(
                ExportTarget { hours, ..self.target.clone() }.into(),
            ))),
            (None | Some(0), _) => return DialogStatus::Open,
            _ => {}
        }
        DialogStatus::Closed
    }
}

fn remembered(ui: &mut Ui, session: &mut EditSession, commands: &mut Commands) {
    let mut targets = session.project().settings.exports.clone();
    if !targets.is_empty() {
        ui.separator();
        ui.weak("Export Again repeats these:");
    }
    targets.retain_mut(|target| {
        ui.horizontal(|ui| {
            let is_kept =
                !theme::icon_button(ui, icons::ICON_CLOSE, &format!("Forget {}", target.folder), None, false)
                    .clicked();
            ui.checkbox(&mut target.on_save, "On save");
            ui.add(
                egui::Label::new(format!(
                    "{} as {} into {}",
                    if target.all_maps { "All maps" } else { &target.map },
                    target.format.title(),
                    target.folder
                ))
                .truncate(),
            );
            is_kept
        })
        .inner
    });
    if targets != session.project().settings.exports {
        commands.check(session.edit("Set exports", |transaction| {
            maps::update_project(transaction, |project| project.exports = targets)
        }));
    }
}
