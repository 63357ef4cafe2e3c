//! Asks before something that others may need is taken out of the project.

use egui::Ui;

use super::{Stay, buttons};
use crate::edit::{maps, tilesets};
use crate::editor::studio::Studio;
use crate::format::store::TRASH;
use crate::model::atmosphere::Named;
use crate::model::cell::TilesetId;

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
        let desk = &mut studio.desk;
        let (name, consequence) = match self {
            Self::Map(name) => {
                (name.as_str(), format!("When you save, its file moves to the project's {TRASH} folder."))
            }
            Self::Named(kind, index, uses) => (
                desk.atmosphere().names(*kind)[*index],
                format!("It is named in {uses} places, which Problems will list."),
            ),
            Self::ObjectType(index, uses) => (
                desk.project().settings.object_types[*index].name.as_str(),
                format!("{uses} objects have this type. They keep their own values."),
            ),
            Self::Tileset(id, uses) => (
                desk.project().tilesets.get(id).map_or("", |tileset| &tileset.name),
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
            (Some(0), Self::Map(name)) => maps::delete(desk, name),
            (Some(0), Self::Tileset(id, _)) => tilesets::remove(desk, *id),
            (Some(0), Self::Named(kind, index, _)) => crate::edit::atmosphere::delete(desk, *kind, *index),
            (Some(0), Self::ObjectType(index, _)) => crate::edit::objects::delete_type(desk, *index),
            _ => {}
        }
        Stay::Closed
    }
}
