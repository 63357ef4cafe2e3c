//! Light presets, and the link from a light to its preset.
//!
//! A linked light is saved with all its values, so a game, an export and a merge need to know nothing of presets.

use std::sync::LazyLock;

use serde_json::{Map, Value};

use crate::model::items::light::Light;

/// The keys that belong to each light, and never come from its preset.
const OWN_KEYS: [&str; 13] = [
    "id",
    "order",
    "name",
    "x",
    "y",
    "direction",
    "underDeck",
    "preset",
    "overrides",
    "group",
    "carrier",
    "replaces",
    "points",
];

/// The presets that every project is offered.
pub fn built_in() -> &'static [Light] {
    static ALL: LazyLock<Vec<Light>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../../assets/light-presets.json"))
            .expect("the built-in presets are valid")
    });
    &ALL
}

fn keys_of(light: &Light) -> Map<String, Value> {
    match serde_json::to_value(light) {
        Ok(Value::Object(keys)) => keys,
        _ => Map::new(),
    }
}

impl Light {
    /// The keys that could come from `other`, and in which this light differs from it.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let (own, theirs) = (keys_of(self), keys_of(other));
        let is_shared =
            |key: &&String| !OWN_KEYS.contains(&key.as_str()) && !self.unknown.0.contains_key(*key);
        let keys =
            own.keys().chain(theirs.keys()).filter(is_shared).filter(|key| own.get(*key) != theirs.get(*key));
        Vec::from_iter(std::collections::BTreeSet::from_iter(keys.cloned()))
    }

    /// This light with its preset's value for every key that it does not override.
    pub fn following(&self, preset: &Self) -> Self {
        let (mut own, mut theirs) = (keys_of(self), keys_of(preset));
        for key in self.differences(preset).into_iter().filter(|key| !self.overrides.contains(key)) {
            match theirs.remove(&key) {
                Some(value) => own.insert(key, value),
                None => own.remove(&key),
            };
        }
        serde_json::from_value(own.into()).unwrap_or_else(|_| self.clone())
    }

    /// This light, linked to a preset with no overrides.
    pub fn linked_to(&self, preset: &Self) -> Self {
        Self { preset: preset.name.clone(), overrides: Vec::new(), ..self.clone() }.following(preset)
    }

    /// A preset with this light's settings.
    pub fn as_preset(&self, name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }.following(self)
    }
}
