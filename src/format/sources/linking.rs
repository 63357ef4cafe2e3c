//! Records in an imported project the files that its maps, tilesets and images came from.

use std::path::Path;

use crate::format::diagnostic::Severity;
use crate::format::loaded_project::LoadedProject;
use crate::format::numbers::as_json;
use crate::format::storage::file::{self, Fingerprint};
use crate::format::storage::project_storage::{MAP_SUFFIX, RULES_SUFFIX, SOURCE_SUFFIX};
use crate::model::art::tileset::Tileset;
use crate::model::source::{ImageSource, MapSource, TilesetSource};

/// The folder of the files that hold maps as they were last imported.
pub const FOLDER: &str = "sources";

/// The name of a map's file, without its folder and its ending.
pub fn stem_of(map: &str) -> &str {
    map.rsplit('/').next().unwrap_or(map).trim_end_matches(MAP_SUFFIX).trim_end_matches(RULES_SUFFIX)
}

/// A tileset's settings, as its source records them.
pub fn snapshot(tileset: &Tileset) -> serde_json::Value {
    let mut json = as_json(&Tileset { source: None, ..tileset.clone() });
    json.sort_all_objects();
    json
}

impl LoadedProject {
    /// Links a project that has just been imported from Tiled or LDtk. Any other project stays as it is.
    pub fn link_sources(&mut self) {
        let Some(provenance) = self.provenance.take() else { return };
        let opened = self.storage.path_of("");
        let name_of = |path: &Path| file::path_from(self.storage.folder().unwrap_or(Path::new("")), path);
        let missing = self.unreadable_names();
        let project = &mut self.project;
        for (id, tileset) in &mut project.tilesets {
            let file = name_of(provenance.tilesets.get(id).unwrap_or(&opened));
            tileset.source =
                Some(TilesetSource { file, imported: snapshot(tileset), ..TilesetSource::default() });
        }
        for (path, image) in &project.images {
            let is_made = [Path::new(""), &opened].contains(&image.origin.as_path());
            project.settings.sources.images.push(ImageSource {
                path: path.clone(),
                file: name_of(if is_made { &opened } else { &image.origin }),
                name: if is_made { path.clone() } else { String::new() },
                checksum: Fingerprint::from_bytes(&image.file).0,
                ..ImageSource::default()
            });
        }
        project.settings.sources.object_types.clone_from(&project.settings.object_types);
        project.settings.sources.enums.clone_from(&project.settings.enums);
        project.settings.sources.rule_sets.clone_from(&project.settings.rule_sets);
        for (name, mut map) in project.maps.clone() {
            let imported = format!("{FOLDER}/{}{SOURCE_SUFFIX}", stem_of(&name));
            project.maps.insert(imported.clone(), map.clone());
            map.settings.source = Some(MapSource {
                file: name_of(&opened),
                level: provenance.levels.get(&name).cloned().unwrap_or_default(),
                imported,
                origin: project.settings.place_of(&name).map(|place| place.origin(&map.settings).into()),
                missing: missing.clone(),
                ..MapSource::default()
            });
            project.maps.insert(name, map);
        }
    }

    /// The names, without their folders, of the files that an import needed and could not read.
    fn unreadable_names(&self) -> Vec<String> {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        let names = errors.filter_map(|error| Some(error.file.file_name()?.to_string_lossy().into_owned()));
        names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}
