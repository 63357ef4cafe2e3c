//! JSON keys that this version does not know, which are kept so that a save writes them back.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// Any other keys are kept when the file is loaded and saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Unknown(pub BTreeMap<String, Value>);

impl<'de> Deserialize<'de> for Unknown {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut keys = BTreeMap::<String, Value>::deserialize(deserializer)?;
        keys.values_mut().for_each(Value::sort_all_objects);
        Ok(Self(keys))
    }
}

impl Unknown {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
