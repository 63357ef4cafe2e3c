//! Following a level's files while a designer changes them.

use std::path::PathBuf;
use std::time::SystemTime;

use super::error::Error;
use super::level::Level;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::project_storage::ProjectStorage;
use crate::world::cache::map_cache::MapCache;
use crate::world::query::map_query::MapQuery;

/// Files, each with when it last changed and its length, if it is there.
pub(crate) type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

pub(crate) fn stamps(files: impl IntoIterator<Item = PathBuf>) -> Stamps {
    files
        .into_iter()
        .map(|path| {
            let stamp = std::fs::metadata(&path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
            (path, stamp)
        })
        .collect()
}

impl Level {
    /// Reads the level again if any of its files has changed, and says whether it did. The clock goes on, and the
    /// player stays where they are. On an error the level stays as it was, until the files change again.
    pub fn reload_if_changed(&mut self) -> Result<bool, Error> {
        let now = stamps(self.stamps.iter().map(|(path, _)| path.clone()));
        if std::mem::replace(&mut self.stamps, now) == self.stamps {
            return Ok(false);
        }
        let (ProjectStorage::Folder(path) | ProjectStorage::Imported(path)) = &self.source.storage else {
            return Ok(false);
        };
        let (mut source, _) =
            LoadedProject::open(Some(&std::path::Path::new(".").join(path))).map_err(Error::new)?;
        source.load_map(&self.map).map_err(Error::new)?;
        (self.stamps, self.source, self.cache) = (stamps(source.files()), source, MapCache::default());
        self.share_images(0);
        self.walk =
            self.walk.take().map(|walk| walk.resumed(&MapQuery::new(&self.source.project, self.map())));
        Ok(true)
    }
}
