//! Offers of work that would otherwise be gone: what a crash left, earlier versions, and a file that changed on disk.

use std::time::SystemTime;

use egui::Ui;

use super::{Dialog, Stay, buttons};
use crate::editor::studio::Studio;
use crate::editor::theme;
use crate::format::storage::file::FileContents;
use crate::format::storage::recovery::RecoveryDir;
use crate::format::storage::user_data::Version;
use crate::model::change::Document;

fn age(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() {
        seconds @ ..120 => format!("{seconds} seconds ago"),
        seconds @ ..7200 => format!("{} minutes ago", seconds / 60),
        seconds @ ..172_800 => format!("{} hours ago", seconds / 3600),
        seconds => format!("{} days ago", seconds / 86_400),
    }
}

/// They are offered one by one.
pub(super) fn abandoned(
    ui: &mut Ui,
    studio: &mut Studio,
    recovery_dirs: &mut Vec<(RecoveryDir, String, SystemTime)>,
) -> Stay {
    let Some((_, title, written)) = recovery_dirs.first() else { return Stay::Closed };
    ui.heading("Recover unsaved work?");
    ui.label(format!("Lamplight stopped with unsaved changes to {title}, last made {}.", age(*written)));
    match buttons(ui, &["Recover", "Discard It", "Ask Next Time"]) {
        None => {}
        Some(0) => {
            studio.recover(recovery_dirs.remove(0).0);
            return Stay::Closed;
        }
        Some(1) => recovery_dirs.remove(0).0.discard(),
        Some(_) => drop(recovery_dirs.remove(0)),
    }
    Stay::Open
}

pub(super) fn versions(ui: &mut Ui, studio: &mut Studio, versions: &[Version]) -> Stay {
    ui.heading("Restore an earlier version");
    ui.weak(if versions.is_empty() {
        "Each save keeps the files that it replaces, and they are listed here."
    } else {
        "Click one to bring it into the editor. Undo takes that back, and nothing is written until you save."
    });
    let list = egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let row = |ui: &mut Ui, version: &Version| {
            ui.add(
                egui::Button::selectable(false, version.name.as_str())
                    .shortcut_text(age(version.saved))
                    .truncate()
                    .min_size(egui::vec2(ui.available_width(), theme::ROW_HEIGHT)),
            )
        };
        versions.iter().fold(None, |chosen, version| row(ui, version).clicked().then_some(version).or(chosen))
    });
    let Some(version) = list.inner else {
        return if buttons(ui, &["Cancel"]).is_some() { Stay::Closed } else { Stay::Open };
    };
    let Some(document) = studio.session.workspace.source().document_named(&version.name) else {
        studio.warn(format!(
            "{} is no longer part of the project. That version is {}",
            version.name,
            version.path.display()
        ));
        return Stay::Closed;
    };
    // The file as it is now may be past opening, which is when this is needed most.
    let is_map = matches!(&document, Document::Map(name) if studio.session.workspace.load_map(name).is_ok() || !studio.session.project().maps.contains_key(name));
    match FileContents::read(&version.path)
        .and_then(|file| studio.session.workspace.replace(&document, "Restore version", &file))
    {
        Ok(()) if is_map => studio.open_map(&version.name),
        Ok(()) => studio.say(format!("Restored {}", version.name)),
        Err(error) => studio.dialog = Some(Dialog::failure("It could not be restored", error)),
    }
    Stay::Closed
}

/// Closing it keeps the designer's own.
pub(super) fn conflict(ui: &mut Ui, studio: &mut Studio, document: &Document, file: &FileContents) -> Stay {
    ui.heading("A file has changed on disk");
    ui.label(format!("{} was changed by something else, and you have unsaved changes to it. If you keep yours, saving replaces the other, which stays under Restore Earlier Version.", studio.session.workspace.source().name_of(document)));
    match buttons(ui, &["Keep Mine", "Load Theirs"]) {
        None => return Stay::Open,
        Some(0) => {}
        Some(_) => crate::editor::watcher::load(studio, document, file),
    }
    Stay::Closed
}
