//! Dialogs that prevent lost work: crash recovery, earlier versions, and conflicts with a file on disk.

use std::time::SystemTime;

use egui::Ui;

use super::controls::{DialogStatus, buttons};
use crate::edit::error::EditError;
use crate::edit::notice::Notice;
use crate::edit::session::EditSession;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::ChangedFile;
use crate::editor::commands::request::Request;
use crate::editor::widgets::theme;
use crate::format::merge::conflict::Side;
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

/// Offers to recover unsaved work left by a crash, one project at a time.
pub(super) fn abandoned(
    ui: &mut Ui,
    commands: &mut Commands,
    recovery_dirs: &mut Vec<(RecoveryDir, String, SystemTime)>,
) -> DialogStatus {
    let Some((_, title, written)) = recovery_dirs.first() else { return DialogStatus::Closed };
    ui.heading("Recover unsaved work?");
    ui.label(format!("Lamplight stopped with unsaved changes to {title}, last made {}.", age(*written)));
    match buttons(ui, &["Recover", "Discard It", "Ask Next Time"]) {
        None => {}
        Some(0) => {
            commands.request(Request::Recover(recovery_dirs.remove(0).0));
            return DialogStatus::Closed;
        }
        Some(1) => recovery_dirs.remove(0).0.discard(),
        Some(_) => drop(recovery_dirs.remove(0)),
    }
    DialogStatus::Open
}

pub(super) fn versions(
    ui: &mut Ui,
    session: &mut EditSession,
    commands: &mut Commands,
    versions: &[Version],
) -> DialogStatus {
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
        return if buttons(ui, &["Cancel"]).is_some() { DialogStatus::Closed } else { DialogStatus::Open };
    };
    let Some(document) = session.workspace.loaded().document_named(&version.name) else {
        commands.notify(Notice::warning(format!(
            "{} is no longer part of the project. That version is {}",
            version.name,
            version.path.display()
        )));
        return DialogStatus::Closed;
    };
    // A failure to load the current file is ignored, because a damaged file is the main reason to restore.
    let is_map = matches!(&document, Document::Map(name) if session.workspace.load_map(name).is_ok() || !session.project().maps.contains_key(name));
    match FileContents::read(&version.path)
        .map_err(EditError::from)
        .and_then(|file| session.workspace.replace(&document, "Restore version", &file))
    {
        Ok(()) if is_map => commands.request(Request::OpenMap(version.name.clone())),
        Ok(()) => commands.notify(Notice::info(format!("Restored {}", version.name))),
        Err(error) => commands.request(Request::Failure {
            title: "The earlier version could not be restored",
            message: error.to_string(),
        }),
    }
    DialogStatus::Closed
}

/// Asks what to do when a document with unsaved changes has changed on disk. Esc leaves the question to the next save.
pub(super) fn changed_on_disk(
    ui: &mut Ui,
    session: &EditSession,
    commands: &mut Commands,
    changed: &ChangedFile,
) -> DialogStatus {
    ui.heading("A file has changed on disk");
    let name = session.workspace.loaded().name_of(&changed.document);
    ui.label(format!("{name} was changed by something else, and you have unsaved changes to it. If you keep yours, saving replaces the other, which stays under Restore Earlier Version."));
    match buttons(ui, &["Keep Mine", "Load Theirs", "Cancel"]) {
        None => return DialogStatus::Open,
        Some(0) => commands.request(Request::ChooseVersion(changed.clone(), Side::Ours)),
        Some(1) => commands.request(Request::ChooseVersion(changed.clone(), Side::Theirs)),
        Some(_) => {}
    }
    DialogStatus::Closed
}
