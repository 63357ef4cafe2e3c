//! Gives a project the images, models, tilesets, object types, rules and atmospheres of another, and shares those that it has already.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::edit::error::{EditError, EditResult};
use crate::edit::history::edit::Edit;
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::{maps, tilesets};
use crate::format::merge::{self, conflict};
use crate::format::sources::linking::snapshot;
use crate::format::storage::file::Fingerprint;
use crate::format::storage::project_storage::{self, ATMOSPHERE_SUFFIX};
use crate::model::art::image::Image;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::change::Document;
use crate::model::items::object_type::ObjectType;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::map::{DEFAULT_ATMOSPHERE, Map};
use crate::model::project::{Project, ProjectSettings};
use crate::model::property::SharedEnum;
use crate::model::references;
use crate::model::rules::RuleSet;
use crate::model::source::{ImageSource, TilesetSource};

/// What happens to art of the project that came from the same file as some of the other's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SameSource {
    /// It gets what has changed in that file.
    Update,
    /// It stays as it is, and art that differs from it is added.
    Keep,
}

/// Adds the other project's art, and makes its maps use the project's ids and names for that art.
pub fn add(transaction: &mut Transaction, other: &mut Project, same_source: SameSource) -> EditResult {
    let disputed = add_images(transaction, other, same_source)?;
    add_models(transaction, other);
    let mut ids = BTreeMap::new();
    for (id, tileset) in other.listed_tilesets() {
        let linked =
            linked_tileset(transaction.project(), tileset).filter(|_| same_source == SameSource::Update);
        let own = match linked {
            Some(own) => update_tileset(transaction, own, tileset, &disputed).map(|()| own)?,
            None => share_or_add(transaction, tileset)?,
        };
        ids.insert(id, own);
    }
    let atmospheres = add_atmospheres(transaction, other);
    for map in other.maps.values_mut() {
        replace_tilesets(map, &ids);
        let atmosphere = &mut map.settings.atmosphere;
        *atmosphere = atmospheres.get(atmosphere).map_or(DEFAULT_ATMOSPHERE, String::as_str).into();
    }
    for tile in other.settings.rule_sets.iter_mut().flat_map(RuleSet::tiles_mut) {
        tile.tileset = *ids.get(&tile.tileset).unwrap_or(&tile.tileset);
    }
    transaction.write_project(|project| {
        add_definitions::<ObjectType>(project, &mut other.settings, same_source)?;
        add_definitions::<SharedEnum>(project, &mut other.settings, same_source)?;
        let mut sheets = other.settings.characters.clone();
        sheets.retain(|new| project.characters.iter().all(|own| own.image != new.image));
        project.characters.extend(sheets);
        add_definitions::<RuleSet>(project, &mut other.settings, same_source)
    })
}

fn replace_tilesets(map: &mut Map, ids: &BTreeMap<TilesetId, TilesetId>) {
    if ids.iter().any(|(old, new)| old != new) {
        references::replace_tiles(map, |tile| TileRef {
            tileset: *ids.get(&tile.tileset).unwrap_or(&tile.tileset),
            ..tile
        });
    }
}

/// Copies the images that the project does not have yet, and gives `other` the project's names for all of them. Returns
/// the names of the new versions of images that have changed on both sides.
fn add_images(
    transaction: &mut Transaction,
    other: &mut Project,
    same_source: SameSource,
) -> EditResult<BTreeSet<String>> {
    let (mut names, mut disputed) = (BTreeMap::new(), BTreeSet::new());
    for (name, image) in &other.images {
        let source = other.settings.sources.images.iter().find(|source| source.path == *name);
        let is_same =
            |own: &ImageSource| source.is_some_and(|new| (&own.file, &own.name) == (&new.file, &new.name));
        let links = &transaction.project().settings.sources.images;
        let link = links.iter().find(|own| is_same(own) && same_source == SameSource::Update);
        let known = link.and_then(|link| Some((link, transaction.project().images.get(&link.path)?)));
        let is_edited = known.is_some_and(|(link, own)| checksum(own) != link.checksum && own != image);
        let own_name = match known {
            Some((link, _)) if source.is_some_and(|new| new.checksum == link.checksum) => link.path.clone(),
            // Two files that were once identical share one image, until either changes.
            Some((link, _))
                if !is_edited && links.iter().all(|own| own.path != link.path || is_same(own)) =>
            {
                let path = link.path.clone();
                transaction.apply(&Document::Project, [Edit::Image(path.clone(), image.clone())]);
                path
            }
            _ => {
                let path = transaction.add_image(Path::new(name), image.clone());
                disputed.extend(is_edited.then(|| path.clone()));
                path
            }
        };
        if let Some(source) = source {
            let new = ImageSource { path: own_name.clone(), ..source.clone() };
            maps::update_project(transaction, |project| {
                let links = &mut project.sources.images;
                match links.iter_mut().find(|own| is_same(own)) {
                    Some(own) => *own = new,
                    None => links.push(new),
                }
            })?;
        }
        names.insert(name.clone(), own_name);
    }
    let taken: Vec<&str> = transaction.project().images.keys().map(String::as_str).collect();
    other.for_each_image_path(|_, name| {
        // A missing image must stay missing, even if the project has another of that name.
        *name = names
            .get(name)
            .cloned()
            .unwrap_or_else(|| project_storage::unique_image_name(Path::new(name), &taken));
    });
    Ok(disputed)
}

/// Copies the models that the project does not have yet, and gives `other` the project's names for them.
fn add_models(transaction: &mut Transaction, other: &mut Project) {
    let names = other
        .models
        .iter()
        .map(|(name, model)| (name.clone(), transaction.add_model(Path::new(name), model.clone())));
    let names = BTreeMap::from_iter(names);
    other.for_each_model_path(|_, name| names.get(name).into_iter().for_each(|own| name.clone_from(own)));
}

fn checksum(image: &Arc<Image>) -> u32 {
    Fingerprint::from_bytes(&image.file).0
}

/// A tileset as it was last imported.
fn imported(tileset: &Tileset) -> Option<Tileset> {
    serde_json::from_value(tileset.source.as_ref()?.imported.clone()).ok()
}

/// The project's tileset that came from the same definition. A map or an LDtk project may define several.
pub fn linked_tileset(project: &Project, other: &Tileset) -> Option<TilesetId> {
    let file = &other.source.as_ref()?.file;
    let same_file =
        project.listed_tilesets().filter(|(_, own)| own.source.as_ref().is_some_and(|own| own.file == *file));
    let likeness = |own: &Tileset| {
        let Value::Object(old) = &own.source.as_ref()?.imported else { return None };
        let [name, image] = [("name", json!(other.name)), ("image", json!(other.image))]
            .map(|(key, value)| old.get(key) == Some(&value));
        (name || image).then_some((name, image))
    };
    same_file.filter_map(|(id, own)| Some((likeness(own)?, id))).max().map(|(_, id)| id)
}

/// Merges what has changed in a tileset's source into the tileset.
fn update_tileset(
    transaction: &mut Transaction,
    id: TilesetId,
    other: &Tileset,
    disputed: &BTreeSet<String>,
) -> EditResult {
    let new = snapshot(other);
    if transaction.tileset(id)?.source.as_ref().is_some_and(|source| source.imported == new) {
        return Ok(());
    }
    transaction.write_tileset(id, |own| {
        let (mut base, source) = (imported(own), own.source.take());
        if let Some(base) =
            base.as_mut().filter(|_| other.image.as_ref().is_some_and(|name| disputed.contains(name)))
        {
            // With no common image, the merge leaves the choice between the two to the designer.
            base.image = None;
        }
        let mut conflicts = conflict::take(&mut own.unknown);
        let theirs = Tileset { source: None, ..other.clone() };
        *own = merge::settings(base, own.clone(), theirs, &mut conflicts).map_err(EditError::Limit)?;
        conflict::store(&mut own.unknown, &conflicts);
        own.source = source.map(|source| TilesetSource { imported: new, ..source });
        Ok(())
    })
}

/// A tileset of the project is shared if it has the same art and all the other's settings, so that the designer's marks on
/// it apply to the new maps too. It may also gain the settings of tiles that no map has painted yet.
fn share_or_add(transaction: &mut Transaction, other: &Tileset) -> EditResult<TilesetId> {
    let project = transaction.project();
    let lacking = |own: &Tileset| {
        missing_tiles(own, other)
            .into_iter()
            .chain(imported(own).and_then(|old| missing_tiles(&old, other)))
            .min_by_key(Vec::len)
    };
    let candidates = project.listed_tilesets().filter_map(|(id, own)| Some((id, own, lacking(own)?)));
    let is_harmless = |(id, own, tiles): &(TilesetId, &Tileset, Vec<[u16; 2]>)| {
        let tiles = BTreeSet::from_iter(tiles.iter().map(|[column, row]| TileRef::new(*id, *column, *row)));
        let is_set =
            |tile: &TileRef| own.tiles.get(tile.column, tile.row).is_some_and(|own| own.certainty.is_none());
        tiles.is_empty()
            || !(tiles.iter().any(is_set)
                || project.maps.values().flat_map(references::tiles).any(|(.., tile)| tiles.contains(&tile)))
    };
    let Some((id, _, tiles)) = candidates.filter(is_harmless).min_by_key(|(.., tiles)| tiles.len()) else {
        // A tileset that has just been imported is its own base, under the project's names for its images.
        let source = other.source.clone().map(|source| TilesetSource { imported: snapshot(other), ..source });
        return tilesets::add(transaction, Tileset { source, ..other.clone() }, None);
    };
    for tile in tiles.into_iter().filter_map(|[column, row]| other.tiles.get(column, row)) {
        tilesets::update(transaction, id, |own| {
            own.tiles.update(tile.column, tile.row, |own| own.clone_from(tile))
        })?;
    }
    Ok(id)
}

/// The tiles whose settings `own` lacks, if it has the same art as `other` and all of its other settings.
fn missing_tiles(own: &Tileset, other: &Tileset) -> Option<Vec<[u16; 2]>> {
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
        } = tileset;
        (image.clone(), *tile_width, *tile_height, *margin, *spacing, *offset, *turn_about_centre, *color_key)
    };
    let is_alike = art(own) == art(other)
        && (own.surfaces == other.surfaces || other.surfaces == Default::default())
        && other.bodies.iter().all(|body| own.bodies.contains(body))
        && other.terrain_sets.iter().all(|set| own.terrain_sets.contains(set))
        && other.cliffs.iter().all(|cliff| own.cliffs.contains(cliff))
        && other.properties.iter().all(|property| own.properties.contains(property));
    let lacking = other.tiles.iter().take_while(|_| is_alike);
    let lacking =
        lacking.filter(|tile| !contains(&json!(own.tiles.get(tile.column, tile.row)), &json!(tile)));
    // Two collections are the same art only if they have the same pictures.
    Some(Vec::from_iter(lacking.map(|tile| [tile.column, tile.row])))
        .filter(|lacking| is_alike && (own.image.is_some() || lacking.is_empty()))
}

/// Something that a project defines for all its maps, and remembers as it was imported.
trait Definition: Clone + PartialEq {
    /// The project's own list, and the list as it was last imported.
    fn lists(project: &mut ProjectSettings) -> [&mut Vec<Self>; 2];
    fn is_same_as(&self, other: &Self) -> bool;
}

impl Definition for ObjectType {
    fn lists(project: &mut ProjectSettings) -> [&mut Vec<Self>; 2] {
        [&mut project.object_types, &mut project.sources.object_types]
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Definition for SharedEnum {
    fn lists(project: &mut ProjectSettings) -> [&mut Vec<Self>; 2] {
        [&mut project.enums, &mut project.sources.enums]
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Definition for RuleSet {
    fn lists(project: &mut ProjectSettings) -> [&mut Vec<Self>; 2] {
        [&mut project.rule_sets, &mut project.sources.rule_sets]
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Adds the definitions that the project lacks, and merges what has changed in those that were imported before.
fn add_definitions<T: Definition>(
    project: &mut ProjectSettings,
    other: &mut ProjectSettings,
    same_source: SameSource,
) -> EditResult {
    let mut conflicts = conflict::take(&mut project.unknown);
    let only = |definition: &T| {
        let mut settings = ProjectSettings::default();
        T::lists(&mut settings)[0].push(definition.clone());
        settings
    };
    let ([all, imported], [incoming, linked]) = (T::lists(project), T::lists(other));
    for new in &*incoming {
        let is_linked = linked.iter().any(|own| own.is_same_as(new));
        match [&mut *all, &mut *imported].map(|list| list.iter_mut().find(|own| own.is_same_as(new))) {
            [Some(own), Some(old)] if is_linked && same_source == SameSource::Update && old != new => {
                let mut merged = merge::settings(Some(only(old)), only(own), only(new), &mut conflicts)
                    .map_err(EditError::Limit)?;
                T::lists(&mut merged)[0].drain(..).for_each(|merged| *own = merged);
                old.clone_from(new);
            }
            // What the designer has renamed or removed does not come back.
            [None, Some(old)] if is_linked && old == new => {}
            [None, _] => {
                all.push(new.clone());
                imported.retain(|own| !own.is_same_as(new));
                imported.extend(is_linked.then(|| new.clone()));
            }
            [Some(_), _] => {}
        }
    }
    conflict::store(&mut project.unknown, &conflicts);
    Ok(())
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
        let is_default = !has_default && name == DEFAULT_ATMOSPHERE;
        let new = same.or(is_default.then(|| name.clone())).unwrap_or_else(|| {
            transaction.unused_file_name("atmospheres", &other.settings.name, ATMOSPHERE_SUFFIX)
        });
        transaction
            .apply(&Document::Atmosphere(new.clone()), [Edit::Atmosphere(Some(atmosphere.clone().into()))]);
        (name.clone(), new)
    };
    own.map(add).collect()
}
