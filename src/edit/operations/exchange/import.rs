//! Adds the maps of an imported project to the open one, without changing anything that its other maps use.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::edit::error::EditResult;
use crate::edit::history::edit::Edit;
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::tilesets;
use crate::format::storage::project_storage::{self, ATMOSPHERE_SUFFIX};
use crate::model::art::image::Image;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::change::Document;
use crate::model::map::DEFAULT_ATMOSPHERE;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::project::Project;
use crate::model::references;

/// The file names of the maps that an import added, and of the files that those replaced.
#[derive(Default)]
pub struct Added {
    pub maps: Vec<String>,
    pub replaced: Vec<String>,
}

/// Adds all of another project's maps, with their art. A map replaces the one that has the same file name.
pub fn add_project(transaction: &mut Transaction, mut other: Project) -> EditResult<Added> {
    transaction.load_all_maps();
    add_images(transaction, &mut other);
    let ids = add_tilesets(transaction, &other)?;
    let atmospheres = add_atmospheres(transaction, &other);
    transaction.write_project(|project| {
        let is_new = |name: &String| project.object_types.iter().all(|own| own.name != *name);
        let new: Vec<_> =
            other.settings.object_types.iter().filter(|kind| is_new(&kind.name)).cloned().collect();
        project.object_types.extend(new);
        Ok(())
    })?;

    // Some file systems ignore case.
    let existing =
        transaction.loaded().map_names().into_iter().chain(transaction.project().maps.keys().cloned());
    let existing: BTreeMap<String, String> = existing.map(|name| (name.to_lowercase(), name)).collect();
    let names: BTreeMap<String, String> = other
        .maps
        .keys()
        .filter_map(|name| Some((name.clone(), existing.get(&name.to_lowercase())?.clone())))
        .collect();
    let mut added = Added::default();
    for (name, mut map) in other.maps {
        references::replace_tiles(&mut map, |tile| TileRef {
            tileset: ids.get(&tile.tileset).copied().unwrap_or(tile.tileset),
            ..tile
        });
        references::files_in_map(&mut map, &mut |_, file| {
            names.get(file).into_iter().for_each(|own| file.clone_from(own))
        });
        map.settings.atmosphere =
            atmospheres.get(&map.settings.atmosphere).map_or(DEFAULT_ATMOSPHERE, String::as_str).into();
        let replaced = names.get(&name).filter(|old| transaction.project().maps.get(*old) != Some(&map));
        added.replaced.extend(replaced.cloned());
        let name = names.get(&name).cloned().unwrap_or(name);
        added.maps.extend((!project_storage::is_in_library(&name)).then(|| name.clone()));
        transaction.apply(&Document::Map(name), [Edit::Map(Some(map.into()))]);
    }
    Ok(added)
}

/// Copies the images that the project does not have yet, and gives `other` the project's names for all of them.
fn add_images(transaction: &mut Transaction, other: &mut Project) {
    let add = |(name, image): (&String, &std::sync::Arc<Image>)| {
        (name.clone(), transaction.add_image(Path::new(name), Image::clone(image)))
    };
    let names: BTreeMap<String, String> = other.images.iter().map(add).collect();
    let taken: Vec<&str> = transaction.project().images.keys().map(String::as_str).collect();
    other.for_each_image_path(|_, name| {
        // A missing image must stay missing, even if the project has another of that name.
        *name = names
            .get(name)
            .cloned()
            .unwrap_or_else(|| project_storage::unique_image_name(Path::new(name), &taken));
    });
}

/// Returns the project's id for each of the other's tilesets. A tileset of the project is shared if it has the same
/// art and all the other's settings, so that the designer's marks on it apply to the new maps too.
fn add_tilesets(
    transaction: &mut Transaction,
    other: &Project,
) -> EditResult<BTreeMap<TilesetId, TilesetId>> {
    let mut ids = BTreeMap::new();
    for (old, tileset) in other.listed_tilesets() {
        let shared = transaction
            .project()
            .listed_tilesets()
            .find(|(_, own)| stands_in_for(own, tileset))
            .map(|(id, _)| id);
        ids.insert(old, shared.map_or_else(|| tilesets::add(transaction, tileset.clone(), None), Ok)?);
    }
    Ok(ids)
}

fn stands_in_for(own: &Tileset, other: &Tileset) -> bool {
    fn contains(whole: &Value, part: &Value) -> bool {
        part.as_object().is_some_and(|keys| keys.iter().all(|(key, value)| whole[key] == *value))
    }
    let art = |tileset: &Tileset| {
        let Tileset {
            image,
            tile_width,
            tile_height,
            margin,
            spacing,
            offset,
            turn_about_centre,
            color_key,
            ..
        } = tileset.clone();
        (image, tile_width, tile_height, margin, spacing, offset, turn_about_centre, color_key)
    };
    art(own) == art(other)
        && (own.surfaces == other.surfaces || other.surfaces == Default::default())
        && other.tiles.iter().all(|tile| contains(&json!(own.tiles.get(tile.column, tile.row)), &json!(tile)))
        && other.bodies.iter().all(|body| own.bodies.contains(body))
        && other.terrain_sets.iter().all(|set| own.terrain_sets.contains(set))
        && other.cliffs.iter().all(|cliff| own.cliffs.contains(cliff))
        && other.properties.iter().all(|property| own.properties.contains(property))
}

/// Returns the project's name for each of the other's atmospheres. The standard atmosphere, which an import makes up,
/// is left out, so that its maps take the project's default.
fn add_atmospheres(transaction: &mut Transaction, other: &Project) -> BTreeMap<String, String> {
    let has_default = transaction.project().atmospheres.contains_key(DEFAULT_ATMOSPHERE);
    let own = other
        .atmospheres
        .iter()
        .filter(|(_, atmosphere)| !has_default || *atmosphere != Atmosphere::standard());
    let add = |(name, atmosphere): (&String, &Atmosphere)| {
        let same = transaction
            .project()
            .atmospheres
            .iter()
            .find(|(_, own)| *own == atmosphere)
            .map(|(name, _)| name.clone());
        let new = same.unwrap_or_else(|| {
            transaction.unused_file_name("atmospheres", &other.settings.name, ATMOSPHERE_SUFFIX)
        });
        transaction
            .apply(&Document::Atmosphere(new.clone()), [Edit::Atmosphere(Some(atmosphere.clone().into()))]);
        (name.clone(), new)
    };
    own.map(add).collect()
}
