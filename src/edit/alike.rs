//! One change, made to many things.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::property::Property;

/// `other`, with every key that differs between two states of another thing as it is in the second.
pub fn carried<T: Clone + Serialize + DeserializeOwned>(before: &T, after: &T, other: &T) -> T {
    let [old, new, mut own] = [before, after, other].map(|thing| {
        serde_json::to_value(thing).ok().and_then(|json| json.as_object().cloned()).unwrap_or_default()
    });
    own.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    own.extend(new.into_iter().filter(|(key, value)| old.get(key) != Some(value)));
    serde_json::from_value(own.into()).unwrap_or_else(|_| other.clone())
}

/// The same for properties, one by one.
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

/// A coordinate that moves as far as another did.
pub fn shifted(own: f32, old: f32, new: f32) -> f32 {
    if old == new { own } else { own - old + new }
}
