//! The finished atmospheres that come with Lamplight.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

use super::Atmosphere;
use super::curve::Curve;
use super::sky::SkyKey;
use crate::model::color::{Rgb, luma};

/// One finished atmosphere.
#[derive(Deserialize)]
pub struct Entry {
    pub name: String,
    /// One sentence that says what the atmosphere suits.
    pub about: String,
    /// The keys in which the atmosphere differs from the standard one.
    changes: Value,
}

impl Entry {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Entry>> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../../assets/atmospheres.json"))
                .expect("the library is valid")
        });
        &ALL
    }

    pub fn atmosphere(&self) -> Atmosphere {
        let mut json = serde_json::to_value(Atmosphere::standard()).unwrap_or_default();
        overwrite(&mut json, &self.changes);
        serde_json::from_value(json).expect("the library is valid")
    }
}

/// An object of `changes` that stands for a list changes the list's entries that have its keys as their names.
fn overwrite(json: &mut Value, changes: &Value) {
    match (json, changes.as_object()) {
        (Value::Array(entries), Some(names)) => {
            for entry in entries {
                if let Some(change) = entry["name"].as_str().and_then(|name| names.get(name)) {
                    overwrite(entry, change);
                }
            }
        }
        (json, Some(keys)) => keys.iter().for_each(|(key, change)| overwrite(&mut json[key], change)),
        (json, None) => json.clone_from(changes),
    }
}

impl Atmosphere {
    /// Whether some hour is as bright as a day outdoors.
    pub fn has_daylight(&self) -> bool {
        self.sky.is_empty() || self.sky.iter().any(|key| luma(key.ambient.to_vec3()) > 0.75)
    }

    /// Replaces the grades and the effects with those of another atmosphere.
    pub fn take_grade(&mut self, other: Self) {
        (self.grades, self.night_grade, self.classic, self.lit) =
            (other.grades, other.night_grade, other.classic, other.lit);
    }

    /// This atmosphere for a room: dim at every hour, with every schedule on.
    pub fn for_indoors(&self) -> Self {
        let key = |hour, ambient| SkyKey {
            hour,
            ambient: Rgb(ambient),
            sky: Rgb([0.03, 0.03, 0.06]),
            ..SkyKey::default()
        };
        let (night, day) = ([0.36, 0.35, 0.45], [0.56, 0.52, 0.52]);
        let mut dim = self.clone();
        dim.sky = vec![key(4.0, night), key(8.0, day), key(17.0, day), key(21.0, night)];
        dim.schedules
            .iter_mut()
            .for_each(|schedule| schedule.level = Curve { keys: vec![[0.0, 1.0]], ..Curve::default() });
        dim
    }
}
