//! Changing a level's tiles and its ground.

use super::edit::Edit;
use crate::model::change::{ChangeSet, Document};
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::map::cell::{Cell, RareCell, TileRef};
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, WorldPoint};
use crate::runtime::error::Error;
use crate::runtime::level::Level;
use crate::world::art::frame_sprite::SpriteImage;
use crate::world::query::map_query::MapQuery;

impl Level {
    /// Makes all of some edits to the current map, or none if one of them does not fit.
    pub(super) fn edit(&mut self, edits: Vec<Edit>) -> Result<(), Error> {
        edits.iter().try_for_each(|edit| edit.check(self.map())).map_err(Error::refused)?;
        let Some(map) = self.loaded.project.maps.get_mut(&self.map) else { return Ok(()) };
        let (journal, mut changes) = (self.journals.entry(self.map.clone()).or_default(), ChangeSet::new());
        for edit in edits.iter().cloned() {
            let (part, cells) = edit.part();
            let known = changes.entry((Document::Map(self.map.clone()), part)).or_default();
            *known = known.union(cells);
            journal.apply(map, edit);
        }
        self.joined.update(&self.loaded.project, &self.map, &changes, true);
        if let Some(walk) =
            self.walk.as_mut().filter(|_| edits.iter().any(|edit| !matches!(edit, Edit::Tile(..))))
        {
            let query = MapQuery::new(&self.loaded.project, &self.loaded.project.maps[&self.map]);
            for edit in edits {
                match edit {
                    Edit::Ground(at, _) => walk.follow_ground(&query, at),
                    Edit::Item(ItemKind::Object, id, _) => walk.follow_object(&query, id),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// The id of the lowest layer that has this name.
    pub fn layer_named(&self, name: &str) -> Result<u64, Error> {
        let layer = self.map().settings.all_layers().into_iter().find(|nested| nested.layer.name == name);
        layer
            .map(|nested| nested.layer.id.0)
            .ok_or_else(|| Error::refused(format!("the map has no layer named \"{name}\"")))
    }

    /// The column and the row of the map's cell that holds a point.
    pub fn cell_at(&self, [x, y]: [f32; 2]) -> [i32; 2] {
        let cell = WorldPoint::new(x, y).cell(self.map().settings.tile_size());
        [cell.x, cell.y]
    }

    pub(super) fn tile_named(
        &self,
        (tileset, place @ [column, row]): (&str, [u16; 2]),
    ) -> Result<TileRef, Error> {
        match self.tile_image(tileset, place).map(|image| image.source) {
            Some(SpriteImage::Tile(tile)) => Ok(tile),
            _ => Err(Error::refused(format!(
                "there is no tile at {column}, {row} of a tileset named \"{tileset}\""
            ))),
        }
    }

    /// Paints a tile in a column and a row of a tile layer, or with `None` erases the one there. A tile is its tileset's
    /// name, and its column and row in that. Light, shadows and walking follow at once. A cell off the map is an error.
    ///
    /// ```
    /// let mut level = lamplight::Level::sample()?;
    /// let things = level.layer_named("Things")?;
    /// level.set_tile(things, [35, 32], Some(("Village", [10, 2])))?;
    /// assert!(level.is_blocked([568.0, 520.0], 0.0));
    /// level.set_tile(things, [35, 32], None)?;
    /// assert!(!level.is_blocked([568.0, 520.0], 0.0));
    /// # Ok::<(), lamplight::Error>(())
    /// ```
    pub fn set_tile(
        &mut self,
        layer: u64,
        [column, row]: [i32; 2],
        tile: Option<(&str, [u16; 2])>,
    ) -> Result<(), Error> {
        let cell = Cell::default().with_tile(tile.map(|tile| self.tile_named(tile)).transpose()?);
        self.edit(vec![Edit::Tile(Id(layer), CellPos::new(column, row), cell, RareCell::default())])
    }

    /// Makes a cell stop walkers or let them through, whatever its tiles. With `None`, its tiles decide again.
    pub fn set_collision(&mut self, [column, row]: [i32; 2], collision: Option<bool>) -> Result<(), Error> {
        let at = CellPos::new(column, row);
        self.edit(vec![Edit::Ground(at, Ground { collision, ..self.map().ground.get(at) })])
    }

    /// Sets a cell's height in pixels. Whoever stands on the cell rises or sinks with it.
    pub fn set_elevation(&mut self, [column, row]: [i32; 2], elevation: i32) -> Result<(), Error> {
        let at = CellPos::new(column, row);
        self.edit(vec![Edit::Ground(at, Ground { elevation, ..self.map().ground.get(at) })])
    }
}
