//! The layer tree in a merge. It is merged as a flat list, so that a layer can move between groups.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::conflict::{Conflict, Side};
use super::json;
use crate::format::numbers::as_json;
use crate::model::id::Id;
use crate::model::items::collection::{MapItem, for_each_item_type};
use crate::model::map::layer::Layer;
use crate::model::map::{Map, MapSettings};

/// The key that names a layer's group in the flat list.
const GROUP: &str = "inGroup";

/// A map's settings as JSON, with all the layers in one list.
pub fn to_flat_json(settings: &MapSettings) -> Value {
    fn add(layers: &[Layer], group: Option<Id>, flat: &mut Vec<Value>) {
        for layer in layers {
            flat.push_mut(as_json(&Layer { layers: Vec::new(), ..layer.clone() }))[GROUP] = json!(group);
            add(&layer.layers, Some(layer.id), flat);
        }
    }
    let mut flat = Vec::new();
    add(&settings.layers, None, &mut flat);
    let mut json = as_json(settings);
    json["layers"] = flat.into();
    json
}

/// The opposite of [`to_flat_json`]. A layer whose group is missing, or is inside the layer, goes to the top level.
pub fn from_flat_json(json: Value) -> Result<MapSettings, String> {
    fn take_members(group: Option<u64>, flat: &mut Vec<(Option<u64>, Layer)>) -> Vec<Layer> {
        let members: Vec<_> = flat.extract_if(.., |(own, _)| *own == group).collect();
        members
            .into_iter()
            .map(|(_, layer)| Layer { layers: take_members(Some(layer.id.0), flat), ..layer })
            .collect()
    }
    let mut settings: MapSettings = json::into(json)?;
    let with_group = |mut layer: Layer| (layer.unknown.0.remove(GROUP).and_then(|id| id.as_u64()), layer);
    let mut flat: Vec<_> = settings.layers.drain(..).map(with_group).collect();
    while !flat.is_empty() {
        settings.layers.extend(take_members(None, &mut flat));
        flat.iter_mut().take(1).for_each(|(group, _)| *group = None);
    }
    Ok(settings)
}

/// A conflict over whether a layer exists. `keeper` is the side that has the layer.
pub fn existence_conflict(id: Id, keeper: Side) -> Conflict {
    let entry = |side| (side == keeper).then(|| json!({"id": id}));
    Conflict::Entry {
        path: vec!["layers".into(), json!({"id": id})],
        ours: entry(Side::Ours),
        theirs: entry(Side::Theirs),
    }
}

pub fn ids(map: &Map) -> BTreeSet<Id> {
    map.settings.all_layers().iter().map(|nested| nested.layer.id).collect()
}

/// Puts back in `deleter` each layer that it deleted and `other` worked on, with the layer's cells and objects as
/// the base has them. Returns the ids of those layers.
pub fn restore_changed(base: &Map, deleter: &mut Map, other: &Map) -> Vec<Id> {
    let kept = ids(deleter);
    let mut restored = BTreeSet::new();
    // A group comes after its members here, so that it is restored if any of them is.
    for new in other.settings.all_layers().iter().rev().map(|nested| nested.layer) {
        let Some(old) =
            base.settings.layer(new.id).map(|nested| nested.layer).filter(|_| !kept.contains(&new.id))
        else {
            continue;
        };
        let own = |layer: &Layer| Layer { layers: Vec::new(), ..layer.clone() };
        let needs_group = |member: &Layer| {
            restored.contains(&member.id) || old.layers.iter().all(|old| old.id != member.id)
        };
        let mut is_changed = own(old) != own(new)
            || base.cells(new.id) != other.cells(new.id)
            || new.layers.iter().any(needs_group);
        for_each_item_type!(T => is_changed |= items_on::<T>(other, new.id).any(|item| T::all(&base.items).get(item.0) != Some(item.1)));
        if is_changed {
            restored.insert(new.id);
        }
    }
    restore_layers(&base.settings.layers, None, &restored, &mut deleter.settings);
    for id in &restored {
        deleter.tiles.extend(base.tiles.get(id).map(|cells| (*id, cells.clone())));
        for_each_item_type!(T => for (id, item) in items_on::<T>(base, *id) {
            T::all_mut(&mut deleter.items).entry(*id).or_insert_with(|| item.clone());
        });
    }
    restored.into_iter().collect()
}

fn items_on<T: MapItem>(map: &Map, layer: Id) -> impl Iterator<Item = (&Id, &T)> {
    T::all(&map.items).iter().filter(move |(_, item)| item.layer() == Some(layer))
}

/// Inserts the `restored` ones among the base's `layers` of one group, each above the sibling that it was above.
fn restore_layers(layers: &[Layer], group: Option<Id>, restored: &BTreeSet<Id>, settings: &mut MapSettings) {
    for (index, layer) in layers.iter().enumerate() {
        if restored.contains(&layer.id) {
            let siblings = match group.and_then(|id| settings.layer_mut(id)) {
                Some(group) => &mut group.layers,
                None => &mut settings.layers,
            };
            let below =
                siblings.iter().rposition(|sibling| layers[..index].iter().any(|old| old.id == sibling.id));
            siblings
                .insert(below.map_or(0, |below| below + 1), Layer { layers: Vec::new(), ..layer.clone() });
        }
        restore_layers(&layer.layers, Some(layer.id), restored, settings);
    }
}
