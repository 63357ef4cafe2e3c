//! LDtk projects: a map for each level.

mod art;
mod document;
mod entities;
mod layers;
#[cfg(all(test, feature = "editor"))]
mod tests;

use serde_json::json;

use self::art::Art;
use self::document::{Level, Project};
use super::diagnostic::{Diagnostic, FileResult};
use super::import::Import;
use super::storage::file::{FileContents, beside};
use crate::model::map::{Map, MapSettings};
use crate::model::space::CellRect;
use crate::model::unknown::Unknown;

/// Makes a project of an LDtk one.
pub fn import(file: &FileContents) -> FileResult<Import> {
    file.begin_reading(|| 0);
    let Project { default_grid_size, defs, levels, worlds } = file.json()?;
    let mut import = Import::new(&file.path);
    let mut art = Art::import(&mut import, &file.path, &defs)?;
    import.project.settings.object_types = entities::types(&defs);
    let in_worlds = worlds
        .into_iter()
        .flat_map(|world| world.levels.into_iter().map(move |level| (Some(world.identifier.clone()), level)));
    let levels: Vec<_> = levels.into_iter().map(|level| (None, level)).chain(in_worlds).collect();
    for (world, mut level) in super::progress::each("Importing levels", levels) {
        if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
            match import.read(&beside(&file.path, path)).and_then(|file| file.json()) {
                Ok(whole) => level = whole,
                Err(error) => import.report(
                    error.with_consequence(format!("The level \"{}\" is imported empty", level.identifier)),
                ),
            }
        }
        let failed = |cause: String| file.error(format!("level \"{}\": {cause}", level.identifier));
        let mut map = Map { settings: settings(&level, default_grid_size, world), ..Map::default() };
        map.settings.check_limits().map_err(failed)?;
        map.settings.properties = entities::properties(&defs, &level.field_instances, &level.iid);
        map.settings.layers.extend(art.backdrop(&mut import, &level));
        for layer in level.layer_instances.iter().flatten().rev() {
            layers::add(&mut import, &mut art, &defs, (&level, layer), &mut map).map_err(failed)?;
        }
        super::import::assign_roles(&mut map);
        import.add_map(map)?;
    }
    if import.project.maps.is_empty() {
        return Err(file.error("is an LDtk project with no levels"));
    }
    import.report(Diagnostic::warning(&file.path, "levels' places in the world and their background colours are kept under the key \"ldtk\", and not shown"));
    Ok(import)
}

/// Its cells are the project's usual ones, unless no layer has those.
fn settings(level: &Level, usual_grid: u32, world: Option<String>) -> MapSettings {
    let grids = level.layer_instances.iter().flatten().map(|layer| layer.grid);
    let side = grids.max_by_key(|grid| (*grid == usual_grid, *grid)).unwrap_or(usual_grid);
    let cells = |px: u32| px.div_ceil(side.max(1));
    let mut kept = json!({"backgroundColor": level.color, "iid": level.iid, "world": world, "worldDepth": level.world_depth, "worldX": level.world_x, "worldY": level.world_y});
    kept.sort_all_objects();
    MapSettings {
        name: level.identifier.clone(),
        bounds: CellRect::new(0, 0, cells(level.px_wid), cells(level.px_hei)).into(),
        tile_width: side,
        tile_height: side,
        unknown: Unknown([("ldtk".into(), kept)].into()),
        ..MapSettings::default()
    }
}
