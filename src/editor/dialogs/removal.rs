//! Asks before something that others may need is taken out of the project.

use egui::Ui;

use super::{Stay, buttons};
use crate::edit::{maps, tilesets};
use crate::editor::studio::Studio;
use crate::format::storage::project_storage::TRASH;
use crate::model::atmosphere::names::Named;
use crate::model::map::cell::TilesetId;

/// What is to go.
pub enum Removal {
    Map(String),
    /// With how many cells and objects show its tiles.
    Tileset(TilesetId, usize),
    /// One of the atmosphere's things, or an object type, by its place; with how often it is named.
    Named(Named, usize, usize),
    ObjectType(usize, usize),
}

impl Removal {
    pub(super) fn show(&self, ui: &mut Ui, studio: &mut Studio) -> Stay {
        let session = &mut studio.session;
        let (name, consequence) = match self {
            Self::Map(name) => {
                (name.as_str(), format!("When you save, its file moves to the project's {TRASH} folder."))
            }
            Self::Named(kind, index, uses) => (
                session.atmosphere().names(*kind)[*index],
                format!("It is named in {uses} places, which Problems will list."),
            ),
            Self::ObjectType(index, uses) => (
                session.project().settings.object_types[*index].name.as_str(),
                format!("{uses} objects have this type. They keep their own values."),
            ),
            Self::Tileset(id, uses) => (
                session.project().tilesets.get(id).map_or("", |tileset| &tileset.name),
                match uses {
                    0 => "No map uses it.".into(),
                    _ => format!("{uses} cells and objects show its tiles, and will show placeholders."),
                },
            ),
        };
        ui.heading(format!("Remove {name}?"));
        ui.label(format!("{consequence} Undo brings it back."));
        match (buttons(ui, &["Remove", "Cancel"]), self) {
            (None, _) => return Stay::Open,
            (Some(0), Self::Map(name)) => maps::delete(session, name),
            (Some(0), Self::Tileset(id, _)) => tilesets::remove(session, *id),
            (Some(0), Self::Named(kind, index, _)) => crate::edit::atmosphere::delete(session, *kind, *index),
            (Some(0), Self::ObjectType(index, _)) => crate::edit::objects::delete_type(session, *index),
            _ => {}
        }
        Stay::Closed
    }
}
