//! Handles the keys of Tiled's that the model has no field for.

use std::path::Path;

use super::document::UnknownKeys;
use crate::format::diagnostic::Diagnostic;
use crate::format::import::Import;
use crate::model::unknown::Unknown;

/// Keys that change nothing in the picture. They are preserved for an export, with no warning.
const PRESERVED: &[&str] = &["class", "color", "grid", "transformations"];
/// Keys that Tiled draws and Lamplight does not. They are preserved for an export, with a warning.
const PRESERVED_NOT_DRAWN: &[&str] = &[
    "backgroundcolor",
    "capsule",
    "fillmode",
    "mode",
    "opacity",
    "parallaxoriginx",
    "parallaxoriginy",
    "text",
    "tilerendersize",
];
/// Tiled's bookkeeping, and values that follow from other keys. They are dropped, with no warning.
const IGNORED: &[&str] = &[
    "version",
    "tiledversion",
    "type",
    "nextlayerid",
    "nextobjectid",
    "compressionlevel",
    "editorsettings",
    "tilecount",
    "imageheight",
    "imagewidth",
    "startx",
    "starty",
];

/// Warns of the keys that are lost or not drawn, and returns those that an export can hand back to Tiled.
pub fn preserve_unknown_keys(import: &mut Import, file: &Path, owner: &str, rest: &UnknownKeys) -> Unknown {
    let mut preserved = serde_json::Map::new();
    for (key, value) in rest.iter().filter(|(key, _)| !IGNORED.contains(&key.as_str())) {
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
