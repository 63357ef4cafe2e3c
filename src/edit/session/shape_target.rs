//! The body or the structure whose parts are being edited.

use super::EditSession;
use super::selection::Selection;
use crate::edit::error::{EditError, EditResult};
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::items;
use crate::model::art::part::Part;
use crate::model::id::Id;
use crate::model::items::structure::Structure;
use crate::model::map::cell::TilesetId;
use crate::world::shape::art::ShapeSource;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeTarget {
    /// A body, by its index in the tileset's list.
    Body(TilesetId, usize),
    Structure(Id),
}

impl ShapeTarget {
    /// The selected body or structure, or the body of the selected tiles.
    pub fn selected(session: &EditSession) -> Option<Self> {
        match session.selection.as_ref()? {
            Selection::Body(id, index) => Some(Self::Body(*id, *index)),
            Selection::Tiles(id, tiles) => Some(Self::Body(
                *id,
                session.project().tilesets.get(id)?.body_at(tiles.x as u16, tiles.y as u16)?.0,
            )),
            _ => session.last_selected::<Structure>().map(|structure| Self::Structure(structure.id)),
        }
    }

    /// The target's tiles and parts, if it still exists.
    pub fn source(self, session: &EditSession) -> Option<ShapeSource> {
        let project = session.project();
        match self {
            Self::Body(id, index) => {
                Some(ShapeSource::from_body(project, id, project.tilesets.get(&id)?.bodies.get(index)?, &[]))
            }
            Self::Structure(id) => {
                let query = session.query();
                let (layer, standing) = query.structure_standing(session.map().items.structures.get(&id)?)?;
                Some(ShapeSource::from_structure(&query, layer, &standing))
            }
        }
    }

    pub fn set_parts(self, transaction: &mut Transaction, parts: Vec<Part>) -> EditResult {
        match self {
            Self::Body(id, index) => transaction.write_tileset(id, |tileset| {
                tileset.bodies.get_mut(index).ok_or(EditError::NotFound("body"))?.parts = parts.into();
                Ok(())
            }),
            Self::Structure(id) => items::update(transaction, &[id], |structure: &mut Structure| {
                structure.parts = parts.clone().into()
            }),
        }
    }
}
