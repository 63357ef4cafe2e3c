//! The last piece of a map that any window copied, saved as a small project so that another project can paste it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::project_storage::{PROJECT_FILE, ProjectStorage};
use crate::format::diagnostic::FileResult;
use crate::format::loaded_project::LoadedProject;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::model::references;

/// The name of the piece in its project.
pub const PIECE: &str = "maps/piece.map.json";

pub struct SharedClipboard(pub PathBuf);

impl SharedClipboard {
    /// When the piece was copied, if there is one.
    pub fn time(&self) -> Option<SystemTime> {
        self.0.join(PROJECT_FILE).metadata().and_then(|file| file.modified()).ok()
    }

    /// Replaces the piece. Only the tilesets, the images and the models that it shows go with it.
    pub fn write(&self, from: &Project, piece: &Map) -> FileResult<()> {
        let shown =
            std::collections::BTreeSet::from_iter(references::tiles(piece).map(|(.., tile)| tile.tileset));
        let mut project = Project { maps: [(PIECE.into(), piece.clone())].into(), ..Project::default() };
        project.settings.tilesets =
            from.settings.tilesets.iter().filter(|entry| shown.contains(&entry.id)).cloned().collect();
        project.tilesets =
            shown.iter().filter_map(|id| Some((*id, from.tilesets.get(id)?.clone()))).collect();
        let is_used = |name: &str| piece.items.objects.values().any(|object| object.kind == name);
        project.settings.object_types =
            from.settings.object_types.iter().filter(|kind| is_used(&kind.name)).cloned().collect();
        let mut images = Vec::new();
        project.for_each_image_path(|_, name| {
            images.extend(from.images.get(name).map(|image| (name.clone(), image.clone())))
        });
        project.images.extend(images);
        let mut models = Vec::new();
        project.for_each_model_path(|_, name| {
            models.extend(from.models.get(name).map(|model| (name.clone(), model.clone())))
        });
        project.models.extend(models);
        // A folder that cannot be cleared is reported by the save.
        _ = std::fs::remove_dir_all(&self.0);
        LoadedProject::new(project, ProjectStorage::New).save_as(&self.0)
    }

    /// The project that holds the piece.
    pub fn read(&self) -> FileResult<Project> {
        Ok(LoadedProject::open(Some(&self.0.join(Path::new(PIECE))))?.0.project)
    }
}
