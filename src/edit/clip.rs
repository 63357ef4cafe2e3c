//! A piece of a map with everything in it: what is copied, moved, and kept as a prefab.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::region::Region;
use super::session::random_id;
use crate::model::id::Id;
use crate::model::items::item::Placed;
use crate::model::items::item::{Item, Items, in_order, next_order};
use crate::model::map::cell::RareCell;
use crate::model::map::grid::{Grid, GridCell};
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::map::{Map, MapSettings};
use crate::model::space::{CellPos, WorldPoint};
use crate::model::transform::GridTransform;
use crate::model::transform::Turn;

/// A piece of a map, where it was taken from. Its layers are in one list, and its bounds are its region's.
#[derive(Clone, Debug)]
pub struct Clip {
    pub map: Map,
    pub region: Region,
    /// It was cut out, so its items keep their ids, and whatever names them still does.
    pub was_cut: bool,
}

/// The layer of a map that stands for one of another: the same one, or else one with its name.
pub fn counterpart(settings: &MapSettings, layer: &Layer) -> Option<Id> {
    let alike = settings
        .all_layers()
        .into_iter()
        .map(|nested| nested.layer)
        .filter(|own| own.kind == layer.kind && own.name == layer.name && own.grid == layer.grid);
    alike.min_by_key(|own| own.id != layer.id).map(|own| own.id)
}

fn part<T: GridCell>(
    grid: &Grid<T>,
    near: crate::model::space::CellRect,
    wanted: impl Fn(CellPos) -> bool,
) -> Grid<T> {
    let mut part = Grid::default();
    let cells = grid
        .chunks_in(near)
        .flat_map(|(position, chunk)| chunk.contents(position))
        .filter(|(at, ..)| wanted(*at));
    part.write(|draft| {
        cells.for_each(|(at, cell, rare)| draft.put(at, cell, rare.cloned().unwrap_or_default()))
    });
    part
}

fn chosen<T: Item>(items: &Items<T>, wanted: impl Fn(&T) -> bool) -> Items<T> {
    items.values().filter(|item| wanted(item)).map(|item| (item.id(), item.clone())).collect()
}

fn structures_named(map: &Map) -> BTreeSet<Id> {
    map.tiles.values().flat_map(Grid::rare_cells).filter_map(|(_, rare)| rare.structure).collect()
}

impl Clip {
    /// What a region holds on some layers. If `shared`, the ground, the lights and the zones come too.
    pub fn take(from: &Map, region: &Region, layers: &[Id], shared: bool) -> Self {
        let (size, bounds) = (from.settings.tile_size(), region.bounds());
        let holds = |point: WorldPoint| region.contains(point.cell(size));
        let mut map = Map::default();
        for layer in layers.iter().filter_map(|id| from.settings.layer(*id)).map(|nested| nested.layer) {
            let grid = from.settings.grid_of(layer);
            let cells = part(from.cells(layer.id), bounds.in_world(size).cells(grid), |at| {
                holds(at.corner(grid) + grid / 2.0)
            });
            map.tiles.extend((!cells.is_empty()).then_some((layer.id, cells)));
        }
        map.items.objects =
            chosen(&from.items.objects, |object| layers.contains(&object.layer) && holds(object.centre()));
        if shared {
            map.ground = part(&from.ground, bounds, |at| region.contains(at));
            map.items.lights = chosen(&from.items.lights, |light| holds(light.position()));
            map.items.zones = chosen(&from.items.zones, |zone| holds(zone.area().centre()));
        }
        Self::complete(from, map, region.clone())
    }

    /// A clip of some of a map's cells and items, with the layers, structures and animations that they name.
    pub fn complete(from: &Map, mut map: Map, region: Region) -> Self {
        let named = structures_named(&map);
        map.items.structures = chosen(&from.items.structures, |structure| named.contains(&structure.id));
        let animations: BTreeSet<Id> =
            map.tiles.values().flat_map(Grid::rare_cells).filter_map(|(_, rare)| rare.animation).collect();
        let is_used = |layer: &&Layer| {
            map.tiles.contains_key(&layer.id)
                || map.items.objects.values().any(|object| object.layer == layer.id)
        };
        map.settings = MapSettings {
            bounds: region.bounds().into(),
            tile_width: from.settings.tile_width,
            tile_height: from.settings.tile_height,
            atmosphere: from.settings.atmosphere.clone(),
            layers: from
                .settings
                .all_layers()
                .iter()
                .map(|nested| nested.layer)
                .filter(is_used)
                .cloned()
                .collect(),
            animations: from
                .settings
                .animations
                .iter()
                .filter(|animation| animations.contains(&animation.id))
                .cloned()
                .collect(),
            ..MapSettings::default()
        };
        Self { map, region, was_cut: false }
    }

    /// All of a prefab.
    pub fn whole(map: &Map) -> Self {
        let layers: Vec<Id> = map.settings.all_layers().iter().map(|nested| nested.layer.id).collect();
        Self::take(map, &map.settings.cells().into(), &layers, true)
    }

    pub fn is_empty(&self) -> bool {
        self.map == Map { settings: self.map.settings.clone(), ..Map::default() }
    }

    fn moved(mut self, transform: GridTransform) -> Self {
        self.map.transform(&transform);
        self.region =
            self.region.cells().map(|cell| transform.cell(cell, self.map.settings.tile_size())).collect();
        self.map.settings.bounds = self.region.bounds().into();
        self
    }

    pub fn shifted(self, east: i32, south: i32) -> Self {
        let size = self.map.settings.tile_size();
        self.moved(GridTransform::shift(east, south, size))
    }

    pub fn turned(self, turn: Turn) -> Self {
        let transform = GridTransform::turn(turn, self.map.settings.cells(), self.map.settings.tile_size());
        self.moved(transform)
    }

    /// Whether any of it would be past a map's edge.
    pub fn sticks_out_of(&self, settings: &MapSettings) -> bool {
        let is_cut = |layer: &Layer| {
            self.map.cells(layer.id).contents().any(|(at, ..)| !settings.cells_of(layer).contains(at))
        };
        self.map.settings.layers.iter().any(is_cut)
            || self.map.ground.contents().any(|(at, ..)| !settings.cells().contains(at))
    }

    /// Takes what it holds out of the map that it is from.
    pub fn remove_from(&mut self, map: &mut Map) {
        fn clear<T: GridCell>(grid: &mut Grid<T>, part: &Grid<T>) {
            grid.write(|draft| {
                part.contents().for_each(|(at, ..)| draft.put(at, T::default(), T::Rare::default()))
            });
        }
        self.map.tiles.iter().for_each(|(id, cells)| clear(map.tiles.entry(*id).or_default(), cells));
        clear(&mut map.ground, &self.map.ground);
        map.items.lights.retain(|id, _| !self.map.items.lights.contains_key(id));
        map.items.zones.retain(|id, _| !self.map.items.zones.contains_key(id));
        map.items.objects.retain(|id, _| !self.map.items.objects.contains_key(id));
        let left = structures_named(map);
        map.items.structures.retain(|id, _| left.contains(id) || !self.map.items.structures.contains_key(id));
        self.was_cut = true;
    }

    /// Puts it into a map, and gives the ids of its objects there. Its empty cells leave what is there,
    /// and a layer that the map lacks is added. `only` takes the place of its layers, if it has just one.
    pub fn put_into(&self, map: &mut Map, only: Option<Id>) -> Vec<Id> {
        let own = &self.map;
        let mut layers = HashMap::new();
        for layer in &own.settings.layers {
            let chosen = only.filter(|id| {
                own.settings.layers.len() == 1
                    && map
                        .settings
                        .layer(*id)
                        .is_some_and(|to| (to.layer.kind, to.layer.grid) == (layer.kind, layer.grid))
            });
            let is_like = |other: &&Layer| layer.kind == LayerKind::Objects && other.kind == layer.kind;
            let any_for_objects = map
                .settings
                .all_layers()
                .iter()
                .map(|nested| nested.layer)
                .rfind(is_like)
                .map(|other| other.id);
            let id = chosen.or_else(|| counterpart(&map.settings, layer)).or(any_for_objects).unwrap_or_else(
                || {
                    let added = Layer { id: random_id(), visible: true, locked: false, ..layer.clone() };
                    map.settings.layers.push_mut(added).id
                },
            );
            layers.insert(layer.id, id);
        }
        let mut animations = HashMap::new();
        for animation in own
            .settings
            .animations
            .iter()
            .filter(|animation| !map.settings.animations.contains(animation))
            .collect::<Vec<_>>()
        {
            let copy = map.settings.animations.push_mut(animation.clone());
            copy.id = *animations.entry(animation.id).or_insert_with(random_id);
        }
        let structures = self.add(&own.items.structures, &mut map.items.structures, |copy, id, order| {
            (copy.id, copy.order) = (id, order)
        });
        self.add(&own.items.lights, &mut map.items.lights, |copy, id, order| {
            (copy.id, copy.order) = (id, order)
        });
        self.add(&own.items.zones, &mut map.items.zones, |copy, id, order| {
            (copy.id, copy.order) = (id, order)
        });
        let objects = self.add(&own.items.objects, &mut map.items.objects, |copy, id, order| {
            (copy.id, copy.order, copy.layer) =
                (id, order, layers.get(&copy.layer).copied().unwrap_or(copy.layer))
        });
        for copy in
            map.items.objects.values_mut().filter(|object| objects.values().any(|id| *id == object.id))
        {
            for reference in copy.properties.iter_mut().flat_map(|property| property.references_mut()) {
                *reference = reference
                    .as_u64()
                    .and_then(|id| objects.get(&Id(id)))
                    .map_or(reference.clone(), |id| Value::from(id.0));
            }
        }
        let followed =
            |ids: &HashMap<Id, Id>, id: Option<Id>| id.map(|id| ids.get(&id).copied().unwrap_or(id));
        for layer in &own.settings.layers {
            let inside = map.settings.cells_of(layer);
            map.tiles.entry(layers[&layer.id]).or_default().write(|draft| {
                for (at, cell, rare) in own.cells(layer.id).contents().filter(|(at, ..)| inside.contains(*at))
                {
                    let rare = rare.cloned().unwrap_or_default();
                    draft.put(
                        at,
                        cell,
                        RareCell {
                            structure: followed(&structures, rare.structure),
                            animation: followed(&animations, rare.animation),
                            ..rare
                        },
                    );
                }
            });
        }
        let ground = own.ground.contents().filter(|(at, ..)| map.settings.cells().contains(*at));
        map.ground.write(|draft| {
            ground.for_each(|(at, cell, rare)| draft.put(at, cell, rare.cloned().unwrap_or_default()))
        });
        in_order(&own.items.objects).iter().map(|object| objects[&object.id]).collect()
    }

    /// Adds copies of items, and gives the id of each one's copy.
    fn add<T: Item>(
        &self,
        items: &Items<T>,
        to: &mut Items<T>,
        place: impl Fn(&mut T, Id, i64),
    ) -> HashMap<Id, Id> {
        let (first, mut ids) = (next_order(to), HashMap::new());
        for (step, item) in (0..).zip(in_order(items)) {
            let (id, order) = if self.was_cut && !to.contains_key(&item.id()) {
                (item.id(), item.order())
            } else {
                (random_id(), first.saturating_add(step))
            };
            place(to.entry(id).or_insert(item.clone()), id, order);
            ids.insert(item.id(), id);
        }
        ids
    }
}
