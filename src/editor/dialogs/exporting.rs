//! Asks how the open map is exported, and lists the exports that the project remembers.

use clap::ValueEnum;
use egui::Ui;
use egui_material_icons::icons;

use super::{Stay, buttons};
use crate::editor::files::Purpose;
use crate::editor::job::saying;
use crate::editor::studio::Studio;
use crate::editor::theme;
use crate::export::target;
use crate::format::storage::project_storage::{self, ProjectStorage};
use crate::model::export::{ExportFormat, ExportTarget};
use crate::world::atmosphere::moment::{clock_face, parse_hour};

/// The answers so far.
pub struct Exporting {
    target: ExportTarget,
    hours: String,
}

impl Exporting {
    pub fn of(map: &str) -> Self {
        let target = ExportTarget { map: map.into(), ..ExportTarget::default() };
        Self {
            hours: target.hours.iter().map(|hour| clock_face(*hour)).collect::<Vec<_>>().join(" "),
            target,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, studio: &mut Studio) -> Stay {
        ui.heading("Export the map");
        for format in ExportFormat::value_variants() {
            let help = format
                .to_possible_value()
                .and_then(|value| value.get_help().map(ToString::to_string))
                .unwrap_or_default();
            ui.horizontal(|ui| {
                ui.radio_value(&mut self.target.format, *format, format!("{format:?}"));
                ui.weak(help);
            });
        }
        let hours: Option<Vec<f32>> =
            self.hours.split([' ', ',']).filter(|word| !word.is_empty()).map(parse_hour).collect();
        if self.target.format == ExportFormat::Baked {
            ui.horizontal(|ui| {
                ui.label("Light at");
                theme::name_widget(&ui.text_edit_singleline(&mut self.hours), "Hours");
                if hours.is_none() {
                    ui.colored_label(ui.visuals().warn_fg_color, "Write hours as 7 18:30");
                }
            });
        }
        ui.checkbox(&mut self.target.on_save, "Export again with every save");
        remembered(ui, studio);
        match (buttons(ui, &["Choose a Folder…", "Cancel"]), hours) {
            (Some(0), Some(hours)) => studio
                .choose_path(ui.ctx(), Purpose::Export(ExportTarget { hours, ..self.target.clone() }.into())),
            (None | Some(0), _) => return Stay::Open,
            _ => {}
        }
        Stay::Closed
    }
}

fn remembered(ui: &mut Ui, studio: &mut Studio) {
    let mut targets = studio.session.project().settings.exports.clone();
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
                egui::Label::new(format!("{} as {:?} into {}", target.map, target.format, target.folder))
                    .truncate(),
            );
            is_kept
        })
        .inner
    });
    if targets != studio.session.project().settings.exports {
        studio.session.change_project("Set exports", |project| project.exports = targets);
    }
}

impl Studio {
    /// Exports into a folder, and remembers to.
    pub fn export_to(&mut self, context: &egui::Context, mut target: ExportTarget, folder: &std::path::Path) {
        let whole = |path: &std::path::Path| std::path::absolute(path).unwrap_or(path.into());
        let own = match &self.session.workspace.source().storage {
            ProjectStorage::Folder(project) => Some(whole(&project.join("."))),
            _ => None,
        };
        // One that is in the project or beside it moves with the project.
        let near =
            own.iter().flat_map(|own| own.ancestors().take(2).zip(["", "../"])).find_map(|(base, up)| {
                Some(format!("{up}{}", project_storage::name_of(whole(folder).strip_prefix(base).ok()?)))
            });
        target.folder = near.unwrap_or_else(|| whole(folder).display().to_string());
        self.session.change_project("Remember export", |project| {
            project.exports.retain(|old| {
                (&old.map, old.format, &old.folder) != (&target.map, target.format, &target.folder)
            });
            project.exports.push(target.clone());
        });
        self.export(context, vec![target], true);
    }

    /// With `reports`, what the format cannot hold is shown afterwards.
    pub fn export(&mut self, context: &egui::Context, targets: Vec<ExportTarget>, reports: bool) {
        // A map that cannot be read fails its own export below.
        targets.iter().for_each(|target| _ = self.session.workspace.load_map(&target.map));
        let (source, gpu) = (self.session.workspace.source().clone(), self.renderer.gpu.clone());
        self.start_job(context, "Exporting".into(), true, move || {
            let mut lines = Vec::new();
            for target in &targets {
                let (path, notes) = target::write(
                    &source,
                    target,
                    (&target::folder_of(&source, target), false),
                    Some(gpu.clone()),
                )?;
                lines.push(format!("Exported {}", path.display()));
                lines.extend(notes.into_iter().filter(|_| reports).map(|note| format!("• {note}")));
            }
            Ok(saying(lines.join(if reports { "\n" } else { " · " })))
        });
    }
}
