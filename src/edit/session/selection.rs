//! The designer's current selection.

use crate::edit::cells::autotile::TerrainRef;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::map::Map;
use crate::model::map::cell::TilesetId;
use crate::model::project::Project;
use crate::model::space::CellRect;
use crate::world::lighting::tile_lights::TileLightId;
use crate::world::query::map_query::MapQuery;

/// The current selection, which the inspector shows first and Delete removes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selection {
    /// One or more items of one kind. The one that was chosen last comes last.
    Items(ItemKind, Vec<Id>),
    /// Painted copies of the lights that tiles and bodies carry. The one that was chosen last comes last.
    TileLights(Vec<TileLightId>),
    /// One of the project's light presets, by its name.
    LightPreset(String),
    /// A sky key, by its index in the atmosphere's list.
    SkyKey(usize),
    /// A rectangle of a tileset.
    Tiles(TilesetId, CellRect),
    /// A body, by its index in the tileset's list.
    Body(TilesetId, usize),
    /// A cliff, by its index in the tileset's list.
    Cliff(TilesetId, usize),
    Terrain(TerrainRef),
}

impl Selection {
    /// The selection without the entries that do not exist, or `None` if nothing is left.
    pub(super) fn pruned(mut self, project: &Project, map: &Map) -> Option<Self> {
        let exists = match &mut self {
            Self::Items(kind, ids) => {
                ids.retain(|id| map.items.contains(*kind, *id));
                !ids.is_empty()
            }
            Self::TileLights(ids) => {
                let query = MapQuery::new(project, map);
                ids.retain(|id| query.has_tile_light(*id));
                !ids.is_empty()
            }
            Self::LightPreset(name) => project.light_preset(name).is_some(),
            Self::SkyKey(index) => *index < project.atmosphere_of(map).sky.len(),
            Self::Tiles(id, _) => project.tilesets.contains_key(id),
            Self::Body(id, index) => *index < project.tilesets.get(id)?.bodies.len(),
            Self::Cliff(id, index) => *index < project.tilesets.get(id)?.cliffs.len(),
            Self::Terrain(terrain) => TerrainRef::all(project).any(|(other, _)| other == *terrain),
        };
        exists.then_some(self)
    }
}
