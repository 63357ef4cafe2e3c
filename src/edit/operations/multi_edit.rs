//! Repeats a change that was made to one value on other values, for editing a multiple selection.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::items::item::Item;
use crate::model::property::Property;
use crate::model::space::WorldPoint;

/// A copy of `other` in which every key that differs between `before` and `after` is as in `after`.
pub fn changed_keys<T: Clone + Serialize + DeserializeOwned>(before: &T, after: &T, other: &T) -> T {
    let [old, new, mut own] = [before, after, other].map(|thing| {
        serde_json::to_value(thing).ok().and_then(|json| json.as_object().cloned()).unwrap_or_default()
    });
    own.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    own.extend(new.into_iter().filter(|(key, value)| old.get(key) != Some(value)));
    serde_json::from_value(own.into()).unwrap_or_else(|_| other.clone())
}

/// Repeats on `other` the properties that were added, changed or removed between `before` and `after`.
pub fn properties(before: &[Property], after: &[Property], other: &[Property]) -> Vec<Property> {
    let has = |all: &[Property], name: &str| all.iter().any(|property| property.name == name);
    let mut own: Vec<Property> = other
        .iter()
        .filter(|property| has(after, &property.name) || !has(before, &property.name))
        .cloned()
        .collect();
    for new in after.iter().filter(|property| !before.contains(property)) {
        match own.iter_mut().find(|property| property.name == new.name) {
            Some(old) => old.clone_from(new),
            None => own.push(new.clone()),
        }
    }
    own
}

/// Shifts the coordinate `own` by the difference from `old` to `new`.
fn shifted(own: f32, old: f32, new: f32) -> f32 {
    if old == new { own } else { own - old + new }
}

/// Repeats on `other` the change from `before` to `after`. The two items keep their relative positions.
pub fn item<T: Item>(before: &T, after: &T, other: &T) -> T {
    let [old, new, own] = [before, after, other].map(T::position);
    let mut changed = changed_keys(before, after, other);
    changed.set_position(WorldPoint::new(shifted(own.x, old.x, new.x), shifted(own.y, old.y, new.y)));
    changed
}
