//! Restores what an earlier export stored in `lamplight:` properties and marker objects.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::format::diagnostic::Diagnostic;
use crate::format::import::Import;
use crate::format::mesh;
use crate::format::storage::file::beside;
use crate::format::storage::project_storage::{MAP_SUFFIX, is_inside, unique_name};
use crate::format::tiled::extra_properties::{PREFIX, SPRITE_KEYS, decode_fields};
use crate::format::tiled::marker_objects::{LAYER_NAME, restore_marker};
use crate::model::art::tileset::Tileset;
use crate::model::items::object::Object;
use crate::model::map::Map;
use crate::model::map::layer::{self, LayerKind};
use crate::model::property::Property;
use crate::model::references::{self, FileUser};

/// Whether Lamplight exported a map that has not been restored yet. Nothing is inferred for such a map.
pub fn is_exported(map: &Map) -> bool {
    map.settings
        .layers
        .iter()
        .flat_map(|layer| &layer.properties)
        .any(|property| property.name.starts_with(PREFIX))
}

/// Restores Lamplight's own data in a map and its tilesets, and imports the images and models that this data names.
pub fn restore_extras(import: &mut Import, file: &Path, map: &mut Map) {
    let mut failures = Vec::new();
    restore_map(map, &mut failures);
    references::files_in_map(map, &mut |user, name| {
        // A door to another of Tiled's maps leads to the map that importing that file makes.
        if let (FileUser::Door, Some(stem)) = (user, name.strip_suffix(".tmx").or(name.strip_suffix(".tmj")))
        {
            *name = unique_name("maps", stem.rsplit(['/', '\\']).next().unwrap_or(stem), MAP_SUFFIX, &[]);
        }
    });
    let mut tilesets = std::mem::take(&mut import.project.tilesets);
    tilesets.values_mut().for_each(|tileset| restore_tileset(tileset, &mut failures));

    let surface_images = tilesets.values_mut().flat_map(Tileset::surface_paths_mut);
    let sheets = map.items.objects.values_mut().filter_map(|object| object.actor.as_mut()?.sheet.as_mut());
    for name in surface_images.chain(sheets) {
        *name = import.add_image(&beside(file, name));
    }
    import.project.tilesets = tilesets;
    for name in BTreeSet::from_iter(map.model_paths_mut()).into_iter().filter(|name| is_inside(name)) {
        match mesh::read_file(&beside(file, name)) {
            Ok(model) => _ = import.project.models.insert(name.clone(), model.into()),
            Err(error) => failures.push(format!("{name} {}. A placeholder is drawn for it", error.message)),
        }
    }
    failures.into_iter().for_each(|failure| import.report(Diagnostic::warning(file, failure)));
}

fn restore_map(map: &mut Map, failures: &mut Vec<String>) {
    restore_fields(&mut map.settings, |settings| &settings.properties, failures);
    layer::for_each_mut(&mut map.settings.layers, &mut |layer| {
        restore_fields(layer, |layer| &layer.properties, failures)
    });
    for (id, mut object) in std::mem::take(&mut map.items.objects) {
        let was_marker =
            restore_marker(map, &object).map_err(|failure| failures.push(failure)).unwrap_or(false);
        if !was_marker {
            restore_sprite(&mut object);
            restore_fields(&mut object, |object| &object.properties, failures);
            map.items.objects.insert(id, Object { id, ..object });
        }
    }
    // The hidden layer is removed, unless it still has objects that were not restored as markers.
    map.settings.layers.retain(|layer| {
        layer.name != LAYER_NAME
            || layer.kind != LayerKind::Objects
            || map.items.objects.values().any(|object| object.layer == layer.id)
    });
}

/// Moves the `lamplight:` properties that belong to an object's sprite onto it.
fn restore_sprite(object: &mut Object) {
    let Some(sprite) = &mut object.sprite else { return };
    let is_own = |property: &mut Property| {
        property.name.strip_prefix(PREFIX).is_some_and(|key| SPRITE_KEYS.contains(&key))
    };
    let own: Vec<Property> = object.properties.extract_if(.., is_own).collect();
    match decode_fields(sprite, &own) {
        Ok(Some(decoded)) => *sprite = decoded,
        _ => object.properties.extend(own),
    }
}

fn restore_tileset(tileset: &mut Tileset, failures: &mut Vec<String>) {
    restore_fields(tileset, |tileset| &tileset.properties, failures);
    for (column, row) in tileset.tiles.iter().map(|tile| (tile.column, tile.row)).collect::<Vec<_>>() {
        tileset.tiles.update(column, row, |tile| restore_fields(tile, |tile| &tile.properties, failures));
    }
}

/// Moves the `lamplight:` properties of `target` into its fields. On failure, `target` is left unchanged.
fn restore_fields<T: Serialize + DeserializeOwned>(
    target: &mut T,
    properties: fn(&T) -> &[Property],
    failures: &mut Vec<String>,
) {
    match decode_fields(target, properties(target)) {
        Ok(Some(decoded)) => *target = decoded,
        Ok(None) => {}
        Err(failure) => failures.push(failure),
    }
}
