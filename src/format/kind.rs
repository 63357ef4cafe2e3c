//! Detects the format of a file from its content.

use std::collections::BTreeMap;

use quick_xml::events::Event;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::diagnostic::FileResult;
use super::native::header::{DocumentType, check_version};
use super::storage::file::FileContents;

/// The format of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// One of Lamplight's own files, with its format version.
    Native(DocumentType, u32),
    Tiled,
    TiledTileset,
    TiledWorld,
    Ldtk,
    RiftMap,
    RiftProject,
}

/// Reads a file's top-level keys, and keeps the values of only `formatVersion` and `type`.
struct TopLevelKeys;

impl<'de> Visitor<'de> for TopLevelKeys {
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

/// Whether some text is XML rather than JSON. A merge conflict marker does not count as XML.
pub fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<') && !text.trim_start().starts_with("<<")
}

/// Whether the outermost element of some XML has a name.
fn has_root(text: &str, name: &str) -> bool {
    let mut reader = quick_xml::Reader::from_str(text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => return root.name().as_ref() == name.as_bytes(),
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

impl FileKind {
    /// Recognises a native file whose first two keys are its version and type, without parsing the rest of a
    /// large file.
    fn from_native_header(text: &str) -> Option<Self> {
        let (second_comma, _) = text.match_indices(',').nth(1)?;
        let start: BTreeMap<String, Value> =
            serde_json::from_str(&format!("{}}}", &text[..second_comma])).ok()?;
        let kind = DocumentType::deserialize(start.get("type")?).ok()?;
        Some(Self::Native(kind, check_version(kind, start.get("formatVersion")).ok()?))
    }

    /// Detects a file's format. A native file of a newer version is refused here, before a reader can misread
    /// it.
    pub fn detect(file: &FileContents) -> FileResult<Self> {
        let text = file.text()?;
        if is_xml(&text) {
            return Ok(if has_root(&text, "tileset") { Self::TiledTileset } else { Self::Tiled });
        }
        if let Some(kind) = Self::from_native_header(&text) {
            return Ok(kind);
        }
        let keys = serde_json::Deserializer::from_str(&text)
            .deserialize_map(TopLevelKeys)
            .map_err(|error| file.json_error(&text, &error))?;
        let has = |key: &str| keys.contains_key(key);
        if let Some(kind) = keys.get("type").and_then(|kind| DocumentType::deserialize(kind).ok()) {
            let version =
                check_version(kind, keys.get("formatVersion")).map_err(|cause| file.error(cause))?;
            Ok(Self::Native(kind, version))
        } else if has("orientation") || has("tilewidth") && has("layers") {
            Ok(Self::Tiled)
        } else if has("tilewidth") && (has("tilecount") || has("image") || has("tiles")) {
            Ok(Self::TiledTileset)
        } else if keys.get("type").map_or(has("maps") || has("patterns"), |kind| kind == "world")
            && !has("defaultMap")
        {
            Ok(Self::TiledWorld)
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
