//! Handles the keys of Tiled's that the model has no field for.

use std::path::Path;

use serde_json::Value;

use super::document::UnknownKeys;
use crate::format::diagnostic::Diagnostic;
use crate::format::import::Import;
use crate::model::unknown::Unknown;

/// Keys that change nothing in the picture. They are preserved for an export, with no warning.
const PRESERVED: &[&str] = &["class", "color", "grid", "text", "transformations", "tile", "probability"];
/// Keys that Tiled draws and Lamplight does not. They are preserved for an export, with a warning.
const PRESERVED_NOT_DRAWN: &[&str] = &["backgroundcolor", "capsule", "fillmode", "mode", "tilerendersize"];
/// Tiled's bookkeeping, and values that follow from other keys. They are dropped, with no warning.
const IGNORED: &[&str] = &[
    "version",
    "tiledversion",
    "type",
    "nextlayerid",
    "nextobjectid",
    "compressionlevel",
    "editorsettings",
    "imageheight",
    "imagewidth",
];

/// Whether a key has the value that it would have if it were left out.
fn is_default(key: &str, value: &Value) -> bool {
    match (key, value) {
        ("probability", _) => value.as_f64() == Some(1.0),
        ("tile", _) => *value == -1,
        ("mode" | "fillmode" | "tilerendersize", Value::String(text)) => {
            ["normal", "stretch", "tile"].contains(&text.as_str())
        }
        _ => value.is_null() || *value == "" || *value == false,
    }
}

/// The class of a map, a layer, a tileset or a part of a Wang set.
pub fn class_of(rest: &UnknownKeys) -> &str {
    rest.get("class").and_then(Value::as_str).unwrap_or_default()
}

/// Adds a key to those that an export hands back to Tiled.
pub fn preserve_key(unknown: &mut Unknown, key: &str, value: impl Into<Value>) {
    let preserved = unknown.0.entry("tiled".into()).or_default();
    preserved[key] = value.into();
    preserved.sort_all_objects();
}

/// Warns of the keys that are lost or not drawn, and returns those that an export can hand back to Tiled.
pub fn preserve_unknown_keys(import: &mut Import, file: &Path, owner: &str, rest: &UnknownKeys) -> Unknown {
    let mut preserved = serde_json::Map::new();
    for (key, value) in
        rest.iter().filter(|(key, value)| !IGNORED.contains(&key.as_str()) && !is_default(key, value))
    {
        let is_silent = PRESERVED.contains(&key.as_str());
        let is_not_drawn = PRESERVED_NOT_DRAWN.contains(&key.as_str());
        if is_silent || is_not_drawn {
            preserved.insert(key.clone(), value.clone());
        }
        if !is_silent {
            let fate = if is_not_drawn { "kept for export, and not drawn" } else { "not imported" };
            import.report(Diagnostic::warning(file, format!("\"{key}\" of {owner} is {fate}")));
        }
    }
    preserved.values_mut().for_each(serde_json::Value::sort_all_objects);
    Unknown((!preserved.is_empty()).then(|| ("tiled".into(), preserved.into())).into_iter().collect())
}
