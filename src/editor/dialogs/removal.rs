//! Asks for confirmation before removing something that other parts of the project may depend on.

use egui::Ui;

use super::controls::{DialogStatus, buttons};
use crate::edit::error::EditResult;
use crate::edit::operations::{atmosphere, maps, objects, tilesets};
use crate::edit::session::EditSession;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Removal;
use crate::format::storage::project_storage::TRASH;
use crate::model::references::FileUser;

pub(super) fn show(
    ui: &mut Ui,
    session: &mut EditSession,
    commands: &mut Commands,
    removal: &Removal,
) -> DialogStatus {
    let (name, consequence) = describe(session, removal);
    ui.heading(format!("Remove {name}?"));
    ui.label(format!("{consequence} Undo brings it back."));
    match buttons(ui, &["Remove", "Cancel"]) {
        None => return DialogStatus::Open,
        Some(0) => _ = commands.check(remove(session, removal)),
        Some(_) => {}
    }
    DialogStatus::Closed
}

/// The name of the removal's target, and a sentence about the consequences.
fn describe<'a>(session: &'a EditSession, removal: &'a Removal) -> (&'a str, String) {
    match *removal {
        Removal::Map { ref name, ref users } => {
            let sentences = [
                (FileUser::Door, "door leads to it.", "doors lead to it."),
                (FileUser::Property, "property names it.", "properties name it."),
                (
                    FileUser::Instance,
                    "copy of it stays, and is unlinked.",
                    "copies of it stay, and are unlinked.",
                ),
                (FileUser::Rule, "rule places it.", "rules place it."),
                (FileUser::Export, "remembered export writes it.", "remembered exports write it."),
            ];
            let uses = sentences.map(|(user, one, several)| {
                match users.iter().filter(|own| **own == user).count() {
                    0 => String::new(),
                    1 => format!("1 {one} "),
                    count => format!("{count} {several} "),
                }
            });
            (name, format!("{}When you save, its file moves to the project's {TRASH} folder.", uses.concat()))
        }
        Removal::Named { kind, index, uses } => (
            session.atmosphere().names(kind)[index],
            format!("It is named in {uses} places, which Problems will list."),
        ),
        Removal::ObjectType { index, uses } => (
            &session.project().settings.object_types[index].name,
            format!("{uses} objects have this type. They keep their own values."),
        ),
        Removal::Tileset { id, uses } => {
            let name = session.project().tilesets.get(&id).map_or("", |tileset| &tileset.name);
            match uses {
                0 => (name, "No map uses it.".into()),
                _ => (name, format!("{uses} cells and objects show its tiles, and will show placeholders.")),
            }
        }
    }
}

fn remove(session: &mut EditSession, removal: &Removal) -> EditResult {
    match *removal {
        Removal::Map { ref name, .. } => {
            let title = session.project().maps.get(name).map_or(name, |map| &map.settings.name);
            session.edit(&format!("Delete {title}"), |transaction| maps::delete(transaction, name))
        }
        Removal::Tileset { id, .. } => {
            session.edit("Remove tileset", |transaction| tilesets::remove(transaction, id))
        }
        Removal::Named { kind, index, .. } => session
            .edit(&format!("Delete {}", kind.noun()), |transaction| {
                atmosphere::delete(transaction, kind, index)
            }),
        Removal::ObjectType { index, .. } => {
            session.edit("Delete object type", |transaction| objects::delete_type(transaction, index))
        }
    }
}
