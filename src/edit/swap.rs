//! An edit is a new value for one part of a document. Swapping it in leaves the old value in its
//! place, so the same swap undoes it.

use std::mem::swap;

use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::change::{Document, Part};
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::item::Items;
use crate::model::items::light::Light;
use crate::model::items::object::Object;
use crate::model::items::structure::Structure;
use crate::model::items::zone::Zone;
use crate::model::map::cell::Cell;
use crate::model::map::grid::{Grid, GridCell, SharedChunk};
use crate::model::map::ground::Ground;
use crate::model::map::{Map, MapSettings};
use crate::model::project::{Project, ProjectSettings};
use crate::model::space::{CellRect, ChunkPos};

/// A new value for one part of a document. An item that is `None` is deleted.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    MapSettings(Box<MapSettings>),
    Tiles(Id, ChunkPos, SharedChunk<Cell>),
    Ground(ChunkPos, SharedChunk<Ground>),
    Light(Id, Option<Box<Light>>),
    Zone(Id, Option<Box<Zone>>),
    Structure(Id, Option<Box<Structure>>),
    Object(Id, Option<Box<Object>>),
    Map(Option<Box<Map>>),
    Tileset(Option<Box<Tileset>>),
    Atmosphere(Option<Box<Atmosphere>>),
    Project(Box<ProjectSettings>),
}

impl Edit {
    /// The edits that make one state of a map into another, which was cloned from it.
    pub fn between(old: &Map, new: &Map) -> Vec<Self> {
        fn items<T: Clone + PartialEq>(
            old: &Items<T>,
            new: &Items<T>,
            edit: fn(Id, Option<Box<T>>) -> Edit,
        ) -> Vec<Edit> {
            let ids = new
                .keys()
                .chain(old.keys().filter(|id| !new.contains_key(id)))
                .filter(|id| old.get(id) != new.get(id));
            ids.map(|id| edit(*id, new.get(id).cloned().map(Box::new))).collect()
        }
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
        edits.extend(items(&old.items.lights, &new.items.lights, Self::Light));
        edits.extend(items(&old.items.zones, &new.items.zones, Self::Zone));
        edits.extend(items(&old.items.structures, &new.items.structures, Self::Structure));
        edits.extend(items(&old.items.objects, &new.items.objects, Self::Object));
        edits
    }
    pub fn part(&self) -> Part {
        match self {
            Self::MapSettings(_) | Self::Tileset(_) | Self::Atmosphere(_) | Self::Project(_) => {
                Part::Settings
            }
            Self::Map(_) => Part::Whole,
            Self::Tiles(layer, position, _) => Part::Tiles(*layer, *position),
            Self::Ground(position, _) => Part::Ground(*position),
            Self::Light(id, _) => Part::Item(ItemKind::Light, *id),
            Self::Zone(id, _) => Part::Item(ItemKind::Zone, *id),
            Self::Structure(id, _) => Part::Item(ItemKind::Structure, *id),
            Self::Object(id, _) => Part::Item(ItemKind::Object, *id),
        }
    }

    /// For a chunk, bounds on the cells in which it differs from the document's.
    pub fn cells_unlike(&self, project: &Project, document: &Document) -> CellRect {
        let Document::Map(name) = document else { return CellRect::default() };
        match (project.maps.get(name), self) {
            (Some(map), Self::Tiles(layer, position, chunk)) => {
                map.cells(*layer).cells_unlike(*position, chunk)
            }
            (Some(map), Self::Ground(position, chunk)) => map.ground.cells_unlike(*position, chunk),
            _ => CellRect::default(),
        }
    }

    /// Trades values with the document. It says whether the two differed.
    pub fn swap(&mut self, project: &mut Project, document: &Document) -> bool {
        let swapped = match (document, self) {
            (Document::Tileset(id), Self::Tileset(new)) => Some(trade_item(&mut project.tilesets, *id, new)),
            (Document::Map(name), Self::Map(new)) => Some(trade_item(&mut project.maps, name.clone(), new)),
            (Document::Project, Self::Project(new)) => Some(trade(&mut project.settings, new)),
            (Document::Atmosphere(name), Self::Atmosphere(new)) => {
                Some(trade_item(&mut project.atmospheres, name.clone(), new))
            }
            (Document::Map(name), edit) => project.maps.get_mut(name).map(|map| edit.swap_in_map(map)),
            _ => None,
        };
        swapped == Some(true)
    }

    fn swap_in_map(&mut self, map: &mut Map) -> bool {
        match self {
            Self::MapSettings(settings) => trade(&mut map.settings, settings),
            Self::Tiles(layer, position, chunk) => {
                let differed = trade_chunk(map.tiles.entry(*layer).or_default(), *position, chunk);
                if map.cells(*layer).is_empty() {
                    map.tiles.remove(layer);
                }
                differed
            }
            Self::Ground(position, chunk) => trade_chunk(&mut map.ground, *position, chunk),
            Self::Light(id, light) => trade_item(&mut map.items.lights, *id, light),
            Self::Zone(id, zone) => trade_item(&mut map.items.zones, *id, zone),
            Self::Structure(id, structure) => trade_item(&mut map.items.structures, *id, structure),
            Self::Object(id, object) => trade_item(&mut map.items.objects, *id, object),
            Self::Map(_) | Self::Tileset(_) | Self::Atmosphere(_) | Self::Project(_) => false,
        }
    }
}

fn trade<T: PartialEq>(old: &mut T, new: &mut T) -> bool {
    swap(old, new);
    old != new
}

fn trade_chunk<T: GridCell>(grid: &mut Grid<T>, position: ChunkPos, chunk: &mut SharedChunk<T>) -> bool {
    *chunk = grid.replace_chunk(position, chunk.take());
    grid.chunk(position) != chunk.as_ref()
}

fn trade_item<K: Ord + Clone, T: PartialEq>(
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
