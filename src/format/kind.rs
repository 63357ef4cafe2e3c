//! Tells files apart by their content.

use std::collections::BTreeMap;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::diagnostic::FileResult;
use super::native::{self, DocumentType};
use super::storage::file::FileContents;

/// What a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Native(DocumentType),
    Tiled,
    Ldtk,
    RiftMap,
    RiftProject,
}

/// Reads a file's top-level keys. Of their values it keeps only the version and the type.
struct TopKeys;

impl<'de> Visitor<'de> for TopKeys {
    type Value = BTreeMap<String, Value>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a map or a project, which is a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut json: A) -> Result<Self::Value, A::Error> {
        let mut keys = BTreeMap::new();
        while let Some(key) = json.next_key::<String>()? {
            let is_kept = matches!(key.as_str(), "formatVersion" | "type");
            keys.insert(
                key,
                if is_kept {
                    json.next_value()?
                } else {
                    json.next_value::<IgnoredAny>().map(|_| Value::Null)?
                },
            );
        }
        Ok(keys)
    }
}

/// Whether some text is XML rather than JSON. A merge conflict's marker is neither.
pub fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<') && !text.trim_start().starts_with("<<")
}

impl FileKind {
    /// A native file starts with its version and its type, which spares reading a large one twice.
    fn of_usual_start(text: &str) -> Option<Self> {
        let (second_comma, _) = text.match_indices(',').nth(1)?;
        let start: BTreeMap<String, Value> =
            serde_json::from_str(&format!("{}}}", &text[..second_comma])).ok()?;
        native::check_version(start.get("formatVersion")).ok()?;
        DocumentType::deserialize(start.get("type")?).ok().map(Self::Native)
    }
    /// A native file of a newer version is refused here, before its content can confuse a reader.
    pub fn of(file: &FileContents) -> FileResult<Self> {
        let text = file.text()?;
        if is_xml(&text) {
            return Ok(Self::Tiled);
        }
        if let Some(kind) = Self::of_usual_start(&text) {
            return Ok(kind);
        }
        let keys = serde_json::Deserializer::from_str(&text)
            .deserialize_map(TopKeys)
            .map_err(|error| file.json_error(&text, &error))?;
        let has = |key: &str| keys.contains_key(key);
        if let Some(kind) = keys.get("type").and_then(|kind| DocumentType::deserialize(kind).ok()) {
            native::check_version(keys.get("formatVersion")).map_err(|cause| file.error(cause))?;
            Ok(Self::Native(kind))
        } else if has("orientation") || has("tilewidth") && has("layers") {
            Ok(Self::Tiled)
        } else if has("jsonVersion") {
            Ok(Self::Ldtk)
        } else if has("layerInstances") {
            Err(file.error("is one level of an LDtk project. Open the project's .ldtk file"))
        } else if has("width") || has("height") || has("dynamicLayers") {
            Ok(Self::RiftMap)
        } else if has("playerCharacters") || has("defaultMap") {
            Ok(Self::RiftProject)
        } else if let Some(kind) = keys.get("type") {
            Err(file.error(format!("has the type {kind}, which is no map or project that Lamplight reads")))
        } else {
            Err(file.error(
                "is not a Lamplight, Tiled, LDtk or Rift map: it has no \"type\", \"orientation\", \"jsonVersion\" or \"width\"",
            ))
        }
    }
}
