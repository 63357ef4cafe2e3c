//! Prepares maps for Tiled's formats, and reports what those cannot hold.

use std::path::Path;

use super::regrid::{self, GridRules};
use crate::format::storage::bundle::Bundle;
use crate::format::storage::file;
use crate::format::storage::project_storage::MAP_SUFFIX;
use crate::format::tiled::{self, WriteOptions};
use crate::model::items::object::{Object, ObjectSprite};
use crate::model::map::Map;
use crate::model::map::layer::NestedLayer;
use crate::model::project::Project;
use crate::model::references::{self, FileUser};
use crate::model::unknown::Unknown;

/// Adds the files of one map to a bundle. `folders` are the project's and the export's, if both are on disk.
pub fn fill(
    project: &Project,
    map: &Map,
    options: WriteOptions,
    folders: Option<[&Path; 2]>,
    bundle: &mut Bundle,
) -> Result<(), String> {
    note_losses(project, map, bundle);
    let mut map = map.clone();
    map.items.instances.clear();
    let mut project = regrid::regrid(project, &mut map, GridRules::Tiled, bundle)?;
    let mut relink = |user, name: &mut String| {
        let target = references::normal_name(name);
        if matches!(user, FileUser::Export | FileUser::Place | FileUser::Rule) || target.is_empty() {
            return;
        }
        if let Some(main) =
            bundle.main_file_of(&target, options.map_suffix()).filter(|_| target.ends_with(MAP_SUFFIX))
        {
            name.clone_from(main);
        } else if target.ends_with(MAP_SUFFIX) {
            bundle.note(format!("a door or a property leads to {target}, which is not in the export. Export the whole project to link them"));
        } else if let Some(new) = folders.and_then(|[from, to]| file::rebased(name, from, to)) {
            *name = new;
        }
    };
    references::files_in_map(&mut map, &mut relink);
    references::files_in_project(&mut project.settings, &mut relink);
    project.tilesets.values_mut().for_each(|tileset| references::files_in_tileset(tileset, &mut relink));
    tiled::write(&project, map, options, bundle)
}

fn note_losses(project: &Project, map: &Map, bundle: &mut Bundle) {
    let settings = &map.settings;
    let layers = settings.all_layers();
    let objects = || map.items.objects.values();
    let is_foreign = |unknown: &Unknown| unknown.0.keys().any(|key| key != "tiled");
    let owners =
        layers.iter().map(|nested| &nested.layer.unknown).chain(objects().map(|object| &object.unknown));
    let has_foreign_keys = owners
        .chain(project.tilesets.values().map(|tileset| &tileset.unknown))
        .chain([&settings.unknown])
        .any(is_foreign);
    let is_outside = |nested: &NestedLayer| {
        let inside = settings.cells_of(nested.layer);
        map.cells(nested.layer.id).cells().any(|(at, _)| !inside.contains(at))
    };
    let is_restyled = |sprite: &ObjectSprite| sprite.opacity != 1.0 || sprite.sort_offset != 0.0;
    let has_own_layout = |object: &Object| {
        let sheet = object.actor.as_ref().and_then(|actor| actor.sheet.as_deref());
        !project.character_sheet(sheet).image.is_empty()
    };
    for (applies, loss) in [
        (
            true,
            "Tiled has no light or height. They travel as \"lamplight:\" properties and a hidden layer; the atmosphere, prefabs, worlds and the layout of character sheets stay behind",
        ),
        (
            !project.settings.object_types.is_empty(),
            "object types stay behind. Each object gets its type's fields as properties",
        ),
        (
            !project.settings.light_presets.is_empty(),
            "light presets stay behind. Each light keeps its values",
        ),
        (
            layers.iter().any(|nested| nested.layer.auto.is_some()),
            "rules stay behind. What they painted becomes plain tiles",
        ),
        (objects().any(has_own_layout), "a character's sheet travels without the layout of its frames"),
        (has_foreign_keys, "keys that were kept from LDtk, Rift or another tool are left out"),
        (layers.iter().any(is_outside), "cells outside the map's bounds are left out"),
        (!settings.animations.is_empty(), "the map's own animations become animated tiles"),
        (
            objects().filter_map(|object| object.sprite.as_ref()).any(is_restyled),
            "sprites' opacity and sort offset travel as \"lamplight:\" properties, which engines do not draw",
        ),
    ] {
        if applies {
            bundle.note(loss);
        }
    }
}
