//! Reloads a level while a designer changes its files.

use super::error::Error;
use super::file_stamps::FileStamps;
use super::level::Level;
use crate::format::loaded_project::LoadedProject;
use crate::world::query::map_query::MapQuery;

impl Level {
    /// Reads the level again if any of its files has changed, and returns whether it did. The clock carries
    /// on, the player stays in place, and the game's changes are made again. After an error the level stays as it was, until the files change
    /// again.
    pub fn reload_if_changed(&mut self) -> Result<bool, Error> {
        // The files are checked directly, because a watcher would report a change only after a delay.
        if !self.stamps.refresh() {
            return Ok(false);
        }
        let Some(path) = self.loaded.storage.origin() else {
            return Ok(false);
        };
        let (mut loaded, _) =
            LoadedProject::open(Some(&std::path::Path::new(".").join(path))).map_err(Error::new)?;
        loaded.load_map(&self.map).map_err(Error::new)?;
        loaded.load_neighbours(&self.map);
        tracing::info!(map = self.map, "reloaded the level");
        self.stamps = FileStamps::new(loaded.files());
        let changes = self.saved_maps();
        self.loaded = loaded;
        self.redo(changes);
        self.walk =
            self.walk.take().map(|walk| walk.resumed(&MapQuery::new(&self.loaded.project, self.map())));
        Ok(true)
    }
}
