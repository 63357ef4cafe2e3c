//! A piece of a map with its cells and items, for copying, moving and saving as a prefab.

use std::collections::BTreeMap;
use std::collections::{BTreeSet, HashMap};

use super::region::Region;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::collection::MapItem;
use crate::model::items::collection::for_each_item_type;
use crate::model::items::collection::with_item_type;
use crate::model::items::item::Owner;
use crate::model::items::item::Placed;
use crate::model::items::item::{Item, in_order, next_order};
use crate::model::items::structure::Structure;
use crate::model::map::grid::{Grid, GridCell};
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::map::matching_layer;
use crate::model::map::{Map, MapSettings};
use crate::model::space::CellRect;
use crate::model::space::{CellPos, WorldPoint};
use crate::model::transform::GridTransform;
use crate::model::transform::Turn;

/// A piece of a map, in the coordinates of its source. Its layers form a flat list, with no groups, and its map's
/// bounds are those of its region.
#[derive(Clone, Debug)]
pub struct Clip {
    pub map: Map,
    pub region: Region,
    /// Whether the clip was cut rather than copied. Cut items keep their ids when pasted, so
    /// references stay valid.
    pub was_cut: bool,
}

fn copy_cells<T: GridCell>(grid: &Grid<T>, near: CellRect, wanted: impl Fn(CellPos) -> bool) -> Grid<T> {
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

/// Copies the items of one kind that `wanted` accepts.
fn copy_items<T: MapItem>(from: &Map, to: &mut Map, wanted: impl Fn(&T) -> bool) {
    let items = T::all(&from.items).values().filter(|item| wanted(item));
    T::all_mut(&mut to.items).extend(items.map(|item| (item.id(), item.clone())));
}

/// For each kind of item, a map from each original's id to the id of its pasted copy.
pub type ItemCopies = BTreeMap<ItemKind, HashMap<Id, Id>>;

fn structures_named(map: &Map) -> BTreeSet<Id> {
    map.tiles.values().flat_map(Grid::rare_cells).filter_map(|(_, rare)| rare.structure).collect()
}

impl Clip {
    /// Copies a region's content on `layers`. With `shared`, also copies the ground and the items on no layer.
    pub fn take(from: &Map, region: &Region, layers: &[Id], shared: bool) -> Self {
        let (size, bounds) = (from.settings.tile_size(), region.bounds());
        let holds = |point: WorldPoint| region.contains(point.cell(size));
        let mut map = Map::default();
        for layer in layers.iter().filter_map(|id| from.settings.layer(*id)).map(|nested| nested.layer) {
            let grid = from.settings.grid_of(layer);
            let cells = copy_cells(from.cells(layer.id), bounds.in_world(size).cells(grid), |at| {
                holds(at.corner(grid) + grid / 2.0)
            });
            map.tiles.extend((!cells.is_empty()).then_some((layer.id, cells)));
        }
        if shared {
            map.ground = copy_cells(&from.ground, bounds, |at| region.contains(at));
        }
        for_each_item_type!(T => copy_items(from, &mut map, |item: &T| {
            let is_in_scope = item.layer().map_or(shared && T::OWNER == Owner::Map, |layer| layers.contains(&layer));
            is_in_scope && holds(item.centre())
        }));
        Self::with_dependencies(from, map, region.clone())
    }

    /// Copies some items of one kind. The clip's region is the cells that contain their centres.
    pub fn from_items(from: &Map, kind: ItemKind, ids: &[Id]) -> Self {
        let ids: BTreeSet<Id> = ids.iter().copied().collect();
        let mut map = Map::default();
        with_item_type!(kind, T => copy_items(from, &mut map, |item: &T| ids.contains(&item.id())));
        let region =
            map.items.centres().into_iter().map(|centre| centre.cell(from.settings.tile_size())).collect();
        Self::with_dependencies(from, map, region)
    }

    /// A clip of some cells and items, with the layers, structures and animations that they refer to.
    fn with_dependencies(from: &Map, mut map: Map, region: Region) -> Self {
        let named = structures_named(&map);
        copy_items(from, &mut map, |structure: &Structure| named.contains(&structure.id));
        let animations: BTreeSet<Id> =
            map.tiles.values().flat_map(Grid::rare_cells).filter_map(|(_, rare)| rare.animation).collect();
        let mut used: BTreeSet<Id> = map.tiles.keys().copied().collect();
        // An instance goes only with all of its cells.
        map.items.instances.retain(|_, instance| {
            instance.cells(from.settings.tile_size()).cells().all(|at| region.contains(at))
        });
        for_each_item_type!(T => used.extend(T::all(&map.items).values().filter_map(Item::layer)));
        let is_used = |layer: &&Layer| used.contains(&layer.id);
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

    /// Copies a whole map, such as a prefab.
    pub fn whole(map: &Map) -> Self {
        let layers: Vec<Id> = map.settings.all_layers().iter().map(|nested| nested.layer.id).collect();
        Self::take(map, &map.settings.cells().into(), &layers, true)
    }

    /// A few words for what the clip holds, such as its prefab's name.
    pub fn description(&self) -> String {
        let items = &self.map.items;
        if let [instance] = Vec::from_iter(items.instances.values()).as_slice() {
            return instance.label().into();
        }
        let bounds = self.region.bounds();
        match ItemKind::independent()
            .find(|kind| items.count(*kind) > 0)
            .filter(|_| self.map.tiles.is_empty())
        {
            Some(kind) if items.count(kind) == 1 => kind.noun().into(),
            Some(kind) => format!("{} {}s", items.count(kind), kind.noun()),
            None => format!("{} × {} cells", bounds.width, bounds.height),
        }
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

    /// Whether any of the clip's tiles or ground would lie outside a map's bounds.
    pub fn exceeds_bounds(&self, settings: &MapSettings) -> bool {
        let is_cut = |layer: &Layer| {
            self.map.cells(layer.id).contents().any(|(at, ..)| !settings.cells_of(layer).contains(at))
        };
        self.map.settings.layers.iter().any(is_cut)
            || self.map.ground.contents().any(|(at, ..)| !settings.cells().contains(at))
    }

    /// Removes the clip's content from its source map, and marks the clip as cut.
    pub fn remove_from(&mut self, map: &mut Map) {
        fn clear<T: GridCell>(grid: &mut Grid<T>, part: &Grid<T>) {
            grid.write(|draft| {
                part.contents().for_each(|(at, ..)| draft.put(at, T::default(), T::Rare::default()))
            });
        }
        self.map.tiles.iter().for_each(|(id, cells)| clear(map.tiles.entry(*id).or_default(), cells));
        clear(&mut map.ground, &self.map.ground);
        for kind in ItemKind::independent() {
            with_item_type!(kind, T => {
                T::all_mut(&mut map.items).retain(|id, _| !T::all(&self.map.items).contains_key(id))
            });
        }
        let left = structures_named(map);
        map.items.structures.retain(|id, _| left.contains(id) || !self.map.items.structures.contains_key(id));
        self.was_cut = true;
    }

    /// Pastes the clip into a map. Empty cells overwrite nothing, and a layer that the map lacks is added. If the
    /// clip has just one layer, that layer is pasted onto `preferred_layer`.
    pub fn paste_into(&self, map: &mut Map, preferred_layer: Option<Id>) -> ItemCopies {
        let layers = self.match_layers(&mut map.settings, preferred_layer);
        let animations = self.paste_animations(&mut map.settings);
        let mut copies = ItemCopies::new();
        for_each_item_type!(T => copies.insert(T::KIND, self.paste_items::<T>(map, &layers)));
        self.relink_instances(map, &layers, &copies);
        remap_carriers(map, &copies);
        let remapped =
            |ids: &HashMap<Id, Id>, id: Option<Id>| id.map(|id| ids.get(&id).copied().unwrap_or(id));
        for layer in &self.map.settings.layers {
            let bounds = map.settings.cells_of(layer);
            let cells = self.map.cells(layer.id).contents().filter(|(at, ..)| bounds.contains(*at));
            map.tiles.entry(layers[&layer.id]).or_default().write(|draft| {
                for (at, cell, rare) in cells {
                    let mut rare = rare.cloned().unwrap_or_default();
                    rare.structure = remapped(&copies[&ItemKind::Structure], rare.structure);
                    rare.animation = remapped(&animations, rare.animation);
                    draft.put(at, cell, rare);
                }
            });
        }
        let ground = self.map.ground.contents().filter(|(at, ..)| map.settings.cells().contains(*at));
        map.ground.write(|draft| {
            ground.for_each(|(at, cell, rare)| draft.put(at, cell, rare.cloned().unwrap_or_default()))
        });
        copies
    }

    /// Points the pasted instances at the map's layers, and at the pasted copies of their items.
    fn relink_instances(&self, map: &mut Map, layers: &HashMap<Id, Id>, copies: &ItemCopies) {
        for id in copies[&ItemKind::Instance].values() {
            for (key, links) in
                map.items.instances.get_mut(id).into_iter().flat_map(|instance| &mut instance.links)
            {
                let of_kind = copies.iter().find(|(kind, _)| kind.key() == key).map(|(_, ids)| ids);
                links.retain_mut(|[_, own]| {
                    let copy = of_kind.unwrap_or(layers).get(own).copied();
                    *own = copy.unwrap_or(*own);
                    copy.is_some() || of_kind.is_none() || self.was_cut
                });
            }
        }
    }

    /// Finds or adds the map's layer for each of the clip's layers.
    pub(super) fn match_layers(&self, settings: &mut MapSettings, preferred: Option<Id>) -> HashMap<Id, Id> {
        let preferred = preferred.filter(|_| self.map.settings.layers.len() == 1);
        let mut matches = HashMap::new();
        for layer in &self.map.settings.layers {
            let fits = |id: &Id| {
                settings
                    .layer(*id)
                    .is_some_and(|to| (to.layer.kind, to.layer.grid) == (layer.kind, layer.grid))
            };
            let top_object_layer = || {
                let top =
                    settings.all_layers().into_iter().rfind(|nested| nested.layer.kind == LayerKind::Objects);
                top.filter(|_| layer.kind == LayerKind::Objects).map(|nested| nested.layer.id)
            };
            let existing =
                preferred.filter(fits).or_else(|| matching_layer(settings, layer)).or_else(top_object_layer);
            let id = existing.unwrap_or_else(|| {
                settings
                    .layers
                    .push_mut(Layer { id: Id::random(), visible: true, locked: false, ..layer.clone() })
                    .id
            });
            matches.insert(layer.id, id);
        }
        matches
    }

    /// Adds the animations that the map lacks, and returns their new ids by their old ones.
    fn paste_animations(&self, settings: &mut MapSettings) -> HashMap<Id, Id> {
        let mut ids = HashMap::new();
        for animation in &self.map.settings.animations {
            if !settings.animations.contains(animation) {
                settings.animations.push_mut(animation.clone()).id =
                    *ids.entry(animation.id).or_insert_with(Id::random);
            }
        }
        ids
    }

    /// Adds copies of the clip's items of one kind, and returns their ids by those of the originals.
    fn paste_items<T: MapItem>(&self, map: &mut Map, layers: &HashMap<Id, Id>) -> HashMap<Id, Id> {
        let items = T::all_mut(&mut map.items);
        let first_order = next_order(items);
        let mut ids = HashMap::new();
        for (index, item) in (0..).zip(in_order(T::all(&self.map.items))) {
            let mut copy = item.clone();
            if !self.was_cut || items.contains_key(&item.id()) {
                copy.set_identity(Id::random(), first_order.saturating_add(index));
            }
            if let Some(layer) = item.layer().and_then(|layer| layers.get(&layer)) {
                copy.set_layer(*layer);
            }
            ids.insert(item.id(), copy.id());
            items.insert(copy.id(), copy);
        }
        for id in ids.values() {
            items.entry(*id).and_modify(|copy| copy.remap_references(&ids));
        }
        ids
    }
}

/// Attaches the pasted lights and zones to the copies of their carriers, where those were pasted with them.
fn remap_carriers(map: &mut Map, copies: &ItemCopies) {
    let Some(objects) = copies.get(&ItemKind::Object) else { return };
    for_each_item_type!(T => for id in copies.get(&T::KIND).into_iter().flat_map(HashMap::values) {
        if let Some(carrier) = T::all_mut(&mut map.items).get_mut(id).and_then(Item::carrier_mut) {
            carrier.object = objects.get(&carrier.object).copied().unwrap_or(carrier.object);
        }
    });
}
