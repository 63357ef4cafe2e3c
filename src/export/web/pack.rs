//! Packs what a game needs of a project, and nothing that only the editor reads.

use crate::model::items::object::DOOR;
use crate::world::simulation::doors::DoorDestination;
use std::collections::{BTreeMap, BTreeSet};

use crate::format::loaded_project::LoadedProject;
use crate::format::native;
use crate::format::storage::pack;
use crate::format::storage::project_storage::{PREFAB_SUFFIX, ProjectStorage, is_in_library};
use crate::model::change::Document;
use crate::model::export::ExportTarget;

/// A copy of the project with the target's maps, those that doors and edges lead to from them, and the prefabs. It keeps no
/// link to a source file or an export's folder, because those paths are the designer's own.
pub fn for_game(loaded: &LoadedProject, target: &ExportTarget) -> LoadedProject {
    let mut game = loaded.clone();
    game.load_library();
    let mut waiting = if target.all_maps { game.map_names() } else { vec![target.map.clone()] };
    let mut reached = BTreeSet::new();
    while let Some(name) = waiting.pop() {
        // The page names a map that cannot be read when the player comes to its door.
        if reached.insert(name.clone()) && game.load_map(&name).is_ok() {
            let doors = game.project.maps[&name].items.objects.values().filter(|object| object.kind == DOOR);
            waiting
                .extend(doors.map(|door| DoorDestination::from_door(door).map).filter(|map| !map.is_empty()));
            waiting.extend(game.project.settings.places_round(&name).map(|place| place.map.clone()));
        }
    }
    let project = &mut game.project;
    project.maps.retain(|name, _| {
        if is_in_library(name) { name.ends_with(PREFAB_SUFFIX) } else { reached.contains(name) }
    });
    project.atmospheres.retain(|name, _| project.maps.values().any(|map| map.settings.atmosphere == *name));
    project.maps.values_mut().for_each(|map| map.settings.source = None);
    project.tilesets.values_mut().for_each(|tileset| tileset.source = None);
    (project.settings.sources, project.settings.exports) = Default::default();
    game.bring_images_inside();
    game.storage = ProjectStorage::New;
    game
}

/// The ZIP file of a project's documents, and of the images and the models that they use.
pub fn write(game: &LoadedProject) -> std::io::Result<Vec<u8>> {
    let mut files = BTreeMap::new();
    for document in game.documents().into_iter().chain([Document::Project]) {
        let bytes = files.entry(game.name_of(&document).to_owned()).or_insert_with(Vec::new);
        native::write_document(&game.project, &document, bytes)?;
    }
    let (mut project, mut assets) = (game.project.clone(), BTreeSet::new());
    project.for_each_image_path(|_, name| _ = assets.insert(name.clone()));
    project.for_each_model_path(|_, name| _ = assets.insert(name.clone()));
    files.extend(
        assets.iter().flat_map(|name| project.asset_files(name)).map(|(name, bytes)| (name, bytes.to_vec())),
    );
    pack::zip(&files)
}
