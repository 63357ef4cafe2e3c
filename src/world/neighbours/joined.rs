//! A map together with the near parts of its neighbours, and the cache that it is drawn from.

use std::collections::BTreeSet;

use super::border;
use crate::model::change::{ChangeSet, Document, Part};
use crate::model::items::collection::{MapItem, for_each_item_type, with_item_type};
use crate::model::map::Map;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect, ChunkPos};
use crate::world::cache::map_cache::MapCache;

/// A map with its neighbours round it. The map's own layers, cells and items keep their ids and their places.
#[derive(Default)]
pub struct JoinedMap {
    pub cache: MapCache,
    /// The map's own bounds, and the name and the origin of each neighbour, when the border was cut.
    cut_for: (CellRect, Vec<(String, CellPos)>),
    border: Map,
    /// The map and the border together. A map with no neighbours has no need of this copy.
    joined: Option<Map>,
}

impl JoinedMap {
    pub fn new(project: &Project, name: &str) -> Self {
        let mut joined = Self::default();
        joined.update(project, name, &ChangeSet::new(), true);
        joined
    }

    /// The map to draw and to walk on.
    pub fn map<'a>(&'a self, own: &'a Map) -> &'a Map {
        self.joined.as_ref().unwrap_or(own)
    }

    /// The map to draw, and its cache.
    pub fn with_cache<'a>(&'a mut self, own: &'a Map) -> (&'a Map, &'a mut MapCache) {
        (self.joined.as_ref().unwrap_or(own), &mut self.cache)
    }

    /// Follows edits of the project. Unless it `has_neighbours`, the map stands alone.
    pub fn update(&mut self, project: &Project, name: &str, changes: &ChangeSet, has_neighbours: bool) {
        self.cache.apply(name, changes);
        let own = &project.maps[name];
        let neighbours = if has_neighbours { super::of(project, name) } else { Vec::new() };
        if neighbours.is_empty() && self.joined.is_none() {
            return;
        }
        let wanted = (
            own.settings.cells(),
            neighbours.iter().map(|other| (other.name.into(), other.origin)).collect(),
        );
        let is_border_edited = changes.keys().any(|(document, part)| {
            *part == Part::Reloaded
                || matches!(document, Document::Map(edited) if neighbours.iter().any(|other| other.name == edited))
        });
        if self.cut_for != wanted || is_border_edited {
            let border = border::round(own, &neighbours);
            *self = Self { cut_for: wanted, border, joined: None, cache: MapCache::default() };
            self.joined = (!neighbours.is_empty()).then(|| self.join(own));
        }
        let is_own = |document: &Document| matches!(document, Document::Map(edited) if edited == name);
        changes
            .keys()
            .filter(|(document, _)| is_own(document))
            .for_each(|(_, part)| self.copy_part(own, *part));
    }

    fn join(&self, own: &Map) -> Map {
        let mut joined = own.clone();
        join_settings(&mut joined, own, &self.border);
        joined.tiles.extend(self.border.tiles.clone());
        for_each_item_type!(T => T::all_mut(&mut joined.items).extend(T::all(&self.border.items).clone()));
        self.border.ground.chunks().for_each(|(chunk, _)| join_ground(&mut joined, own, &self.border, chunk));
        joined
    }

    /// Copies a part of the map that has been edited.
    fn copy_part(&mut self, own: &Map, part: Part) {
        let Some(joined) = &mut self.joined else { return };
        match part {
            Part::Settings => join_settings(joined, own, &self.border),
            Part::Tiles(layer, chunk) => {
                joined
                    .tiles
                    .entry(layer)
                    .or_default()
                    .replace_chunk(chunk, own.cells(layer).chunk(chunk).cloned());
            }
            Part::Ground(chunk) => join_ground(joined, own, &self.border, chunk),
            Part::Item(kind, id) => with_item_type!(kind, T => match T::all(&own.items).get(&id) {
                Some(item) => _ = T::all_mut(&mut joined.items).insert(id, item.clone()),
                None => _ = T::all_mut(&mut joined.items).remove(&id),
            }),
            Part::Existence | Part::Reloaded | Part::Image(_) => self.joined = Some(self.join(own)),
        }
    }
}

fn join_settings(joined: &mut Map, own: &Map, border: &Map) {
    joined.settings.clone_from(&own.settings);
    joined.settings.bounds.cells = border.settings.cells();
    joined.settings.layers.extend(border.settings.layers.iter().cloned());
    joined.settings.light_groups.extend(border.settings.light_groups.iter().cloned());
    let mut known: BTreeSet<_> = own.settings.animations.iter().map(|animation| animation.id).collect();
    joined
        .settings
        .animations
        .extend(border.settings.animations.iter().filter(|own| known.insert(own.id)).cloned());
}

fn join_ground(joined: &mut Map, own: &Map, border: &Map, chunk: ChunkPos) {
    joined.ground.replace_chunk(chunk, own.ground.chunk(chunk).cloned());
    let outside = border.ground.chunk(chunk).into_iter().flat_map(|cells| cells.contents(chunk));
    joined.ground.write(|draft| outside.for_each(|(at, ground, rare)| draft.copy(at, ground, rare)));
}
