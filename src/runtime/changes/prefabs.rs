//! Placing a prefab in a level, and taking it away again.

use std::collections::BTreeMap;

use glam::IVec2;

use super::edit::Edit;
use crate::format::storage::project_storage::PREFAB_SUFFIX;
use crate::model::atmosphere::names::same_name;
use crate::model::items::collection::{ItemKind, MapItem, for_each_item_type};
use crate::model::items::item::{Item, Placed};
use crate::model::map::cell::RareCell;
use crate::model::map::layer::{LayerKind, NO_LAYER};
use crate::model::map::{Map, matching_layer};
use crate::model::transform::GridTransform;
use crate::runtime::error::Error;
use crate::runtime::level::Level;

impl Level {
    /// Places one of the project's prefabs with its top left in a column and a row, and returns an id for
    /// [`Self::remove_prefab`]. `name` is that of the prefab's file, as "street-lamp". The map must have a tile layer named as
    /// each of the prefab's, and all of the prefab must fit on it.
    pub fn place_prefab(&mut self, name: &str, [column, row]: [i32; 2]) -> Result<u64, Error> {
        let files = self.loaded.storage.names_ending(&[PREFAB_SUFFIX]);
        let stem =
            |file: &str| file.rsplit('/').next().unwrap_or(file).trim_end_matches(PREFAB_SUFFIX).to_owned();
        let file = files.iter().find(|file| *file == name || same_name(&stem(file), name));
        let file = file.ok_or_else(|| {
            Error::refused(format!(
                "there is no prefab named \"{name}\". The project has: {}",
                Vec::from_iter(files.iter().map(|file| stem(file))).join(", ")
            ))
        })?;
        self.loaded.load_map(file).map_err(Error::new)?;
        let prefab = self.loaded.project.maps[file].clone();
        let (own, first) = (self.map().settings.cells(), prefab.settings.cells().first());
        if !own.contains(crate::model::space::CellPos::new(column, row)) {
            return Err(Error::refused(format!("the cell {column}, {row} is off the map")));
        }
        let edits = self.edits_for(&prefab, IVec2::new(column - first.x, row - first.y))?;
        let record = Vec::from_iter(edits.iter().map(|edit| [edit.clone(), edit.current(self.map())]));
        self.edit(edits)?;
        let id = self.new_id().0;
        self.journals.entry(self.map.clone()).or_default().prefabs.insert(id, record);
        Ok(id)
    }

    /// Takes away a prefab that the game placed, and brings back what it covered. A cell that has changed since stays as it is.
    pub fn remove_prefab(&mut self, id: u64) -> Result<(), Error> {
        let record = self.journals.get_mut(&self.map).and_then(|journal| journal.prefabs.remove(&id));
        let record =
            record.ok_or_else(|| Error::refused(format!("the map has no placed prefab with the id {id}")))?;
        let is_own = |[placed, _]: &[Edit; 2]| {
            placed.check(self.map()).is_ok()
                && (matches!(placed, Edit::Item(..)) || placed.current(self.map()) == *placed)
        };
        self.edit(record.into_iter().filter(is_own).map(|[_, covered]| covered).collect())
    }

    fn edits_for(&mut self, prefab: &Map, shift: IVec2) -> Result<Vec<Edit>, Error> {
        let mut ids = BTreeMap::new();
        for_each_item_type!(T => ids.extend(T::all(&prefab.items).keys().map(|id| ((T::KIND, *id), self.new_id()))));
        let settings = &self.map().settings;
        let mut edits = Vec::new();
        for layer in prefab
            .settings
            .all_layers()
            .into_iter()
            .map(|nested| nested.layer)
            .filter(|layer| layer.kind == LayerKind::Tiles && !prefab.cells(layer.id).is_empty())
        {
            let own = matching_layer(settings, layer)
                .filter(|_| prefab.settings.grid_of(layer) == settings.tile_size());
            let own = own.ok_or_else(|| Error::refused(format!("the prefab needs a tile layer named \"{}\" with its size of tile, which the map does not have", layer.name)))?;
            edits.extend(prefab.cells(layer.id).contents().map(|(at, cell, rare)| {
                let rare = rare.cloned().unwrap_or_default();
                let structure = rare.structure.and_then(|id| ids.get(&(ItemKind::Structure, id)).copied());
                // An animation of the prefab's own plays only if the map has the same one.
                let animation = rare.animation.filter(|id| {
                    settings
                        .animations
                        .iter()
                        .any(|own| own.id == *id && prefab.settings.animations.contains(own))
                });
                Edit::Tile(own, at.offset(shift.x, shift.y), cell, RareCell { structure, animation, ..rare })
            }));
        }
        edits.extend(
            prefab.ground.cells().map(|(at, ground)| Edit::Ground(at.offset(shift.x, shift.y), ground)),
        );
        let mut items = prefab.items.clone();
        items.instances.clear();
        for object in items.objects.values_mut() {
            object.layer = prefab
                .settings
                .layer(object.layer)
                .and_then(|nested| matching_layer(settings, nested.layer))
                .unwrap_or(NO_LAYER);
        }
        let transform = GridTransform::shift(shift.x, shift.y, settings.tile_size());
        let objects = ids
            .iter()
            .filter(|((kind, _), _)| *kind == ItemKind::Object)
            .map(|((_, old), new)| (*old, *new))
            .collect();
        for_each_item_type!(T => for (id, mut item) in std::mem::take(T::all_mut(&mut items)) {
            item.transform(&transform);
            item.remap_references(&objects);
            item.set_identity(ids[&(T::KIND, id)], item.order());
            if let Some(carrier) = item.carrier_mut() {
                carrier.object = objects.get(&carrier.object).copied().unwrap_or(carrier.object);
            }
            edits.push(Edit::put(item));
        });
        Ok(edits)
    }
}
