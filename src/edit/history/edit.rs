//! An edit is a new value for one part of a document. Applying an edit swaps that value with the document's, so
//! applying the same edit again undoes it.

use std::hash::BuildHasher;
use std::mem::swap;
use std::sync::Arc;

use crate::model::art::image::Image;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::change::{Document, Part};
use crate::model::id::Id;
use crate::model::items::collection::AnyItem;
use crate::model::items::collection::ItemKind;
use crate::model::items::collection::MapItem;
use crate::model::items::collection::for_each_item_type;
use crate::model::items::collection::with_item_type;
use crate::model::map::cell::Cell;
use crate::model::map::grid::{Grid, GridCell, SharedChunk};
use crate::model::map::ground::Ground;
use crate::model::map::{Map, MapSettings};
use crate::model::project::{Project, ProjectSettings};
use crate::model::space::{CellRect, ChunkPos};

/// A new value for one part of a document. A value of `None` deletes the part.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    MapSettings(Box<MapSettings>),
    Tiles(Id, ChunkPos, SharedChunk<Cell>),
    Ground(ChunkPos, SharedChunk<Ground>),
    Item(ItemKind, Id, Option<AnyItem>),
    Map(Option<Box<Map>>),
    Tileset(Option<Box<Tileset>>),
    Atmosphere(Option<Box<Atmosphere>>),
    Project(Box<ProjectSettings>),
    /// New pixels for the image that has this name. Images belong to the project's own document.
    Image(String, Arc<Image>),
}

impl Edit {
    /// The edits that turn one state of a map into another. Chunks that the two states share are not compared.
    pub fn between(old: &Map, new: &Map) -> Vec<Self> {
        let mut edits = vec![Self::MapSettings(new.settings.clone().into())];
        for id in new.tiles.keys().chain(old.tiles.keys().filter(|id| !new.tiles.contains_key(id))) {
            edits.extend(
                old.cells(*id)
                    .differences(new.cells(*id))
                    .into_iter()
                    .map(|(position, chunk)| Self::Tiles(*id, position, chunk)),
            );
        }
        edits.extend(
            old.ground
                .differences(&new.ground)
                .into_iter()
                .map(|(position, chunk)| Self::Ground(position, chunk)),
        );
        for_each_item_type!(T => edits.extend(Self::between_items::<T>(old, new)));
        edits
    }

    fn between_items<'a, T: MapItem>(old: &'a Map, new: &'a Map) -> impl Iterator<Item = Self> {
        let (old, new) = (T::all(&old.items), T::all(&new.items));
        let ids = new.keys().chain(old.keys().filter(|id| !new.contains_key(id)));
        ids.filter(|id| old.get(id) != new.get(id))
            .map(|id| Self::Item(T::KIND, *id, new.get(id).cloned().map(Into::into)))
    }

    pub fn part(&self) -> Part {
        match self {
            Self::MapSettings(_) | Self::Tileset(_) | Self::Atmosphere(_) | Self::Project(_) => {
                Part::Settings
            }
            Self::Map(_) => Part::Existence,
            Self::Image(name, _) => Part::Image(foldhash::quality::FixedState::default().hash_one(name)),
            Self::Tiles(layer, position, _) => Part::Tiles(*layer, *position),
            Self::Ground(position, _) => Part::Ground(*position),
            Self::Item(kind, id, _) => Part::Item(*kind, *id),
        }
    }

    /// For an edit of a chunk, the bounds of the cells in which it differs from the document.
    pub fn changed_cells(&self, project: &Project, document: &Document) -> CellRect {
        let Document::Map(name) = document else { return CellRect::default() };
        match (project.maps.get(name), self) {
            (Some(map), Self::Tiles(layer, position, chunk)) => {
                map.cells(*layer).changed_bounds(*position, chunk)
            }
            (Some(map), Self::Ground(position, chunk)) => map.ground.changed_bounds(*position, chunk),
            _ => CellRect::default(),
        }
    }

    /// Exchanges values with the document, and returns whether the two differed.
    pub fn swap(&mut self, project: &mut Project, document: &Document) -> bool {
        let swapped = match (document, self) {
            (Document::Tileset(id), Self::Tileset(new)) => Some(swap_entry(&mut project.tilesets, *id, new)),
            (Document::Map(name), Self::Map(new)) => Some(swap_entry(&mut project.maps, name.clone(), new)),
            (Document::Project, Self::Project(new)) => Some(swap_value(&mut project.settings, new)),
            (Document::Project, Self::Image(name, new)) => {
                project.images.get_mut(name).map(|old| swap_value(old, new))
            }
            (Document::Atmosphere(name), Self::Atmosphere(new)) => {
                Some(swap_entry(&mut project.atmospheres, name.clone(), new))
            }
            (Document::Map(name), edit) => project.maps.get_mut(name).map(|map| edit.swap_in_map(map)),
            _ => None,
        };
        swapped == Some(true)
    }

    fn swap_in_map(&mut self, map: &mut Map) -> bool {
        match self {
            Self::MapSettings(settings) => swap_value(&mut map.settings, settings),
            Self::Tiles(layer, position, chunk) => {
                let differed = swap_chunk(map.tiles.entry(*layer).or_default(), *position, chunk);
                if map.cells(*layer).is_empty() {
                    map.tiles.remove(layer);
                }
                differed
            }
            Self::Ground(position, chunk) => swap_chunk(&mut map.ground, *position, chunk),
            Self::Item(kind, id, item) => with_item_type!(kind, T => swap_item::<T>(map, *id, item)),
            Self::Map(_) | Self::Tileset(_) | Self::Atmosphere(_) | Self::Project(_) | Self::Image(..) => {
                false
            }
        }
    }
}

fn swap_value<T: PartialEq>(old: &mut T, new: &mut T) -> bool {
    swap(old, new);
    old != new
}

fn swap_chunk<T: GridCell>(grid: &mut Grid<T>, position: ChunkPos, chunk: &mut SharedChunk<T>) -> bool {
    *chunk = grid.replace_chunk(position, chunk.take());
    grid.chunk(position) != chunk.as_ref()
}

fn swap_entry<K: Ord + Clone, T: PartialEq>(
    items: &mut std::collections::BTreeMap<K, T>,
    id: K,
    item: &mut Option<Box<T>>,
) -> bool {
    let old = match item.take() {
        Some(new) => items.insert(id.clone(), *new),
        None => items.remove(&id),
    };
    *item = old.map(Box::new);
    items.get(&id) != item.as_deref()
}

fn swap_item<T: MapItem>(map: &mut Map, id: Id, slot: &mut Option<AnyItem>) -> bool {
    let mut item = slot.take().and_then(T::downcast).map(Box::new);
    let differed = swap_entry(T::all_mut(&mut map.items), id, &mut item);
    *slot = item.map(|old| (*old).into());
    differed
}
