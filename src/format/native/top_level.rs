//! The outermost object of a native file: its version and type, its settings, and a map's contents.

use std::io::{self, Write};
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::{Deserializer, Serialize};

use super::header::DocumentType;
use super::layout::Layout;
use crate::format::diagnostic::FileResult;
use crate::format::storage::file::FileContents;

/// Writes the version, the type and the settings, and leaves the object open.
pub fn write_open<T: Serialize>(kind: DocumentType, settings: &T, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Head<'a, T> {
        format_version: u32,
        #[serde(rename = "type")]
        kind: DocumentType,
        #[serde(flatten)]
        settings: &'a T,
    }
    let head = Head { format_version: kind.format_version(), kind, settings };
    Ok(head.serialize(&mut serde_json::Serializer::with_formatter(out, Layout::default()))?)
}

/// Takes the keys of the outermost object that are not settings.
pub trait Contents {
    /// Reads the value of `key` if it is one of the contents. Otherwise returns the settings' name for the key.
    fn take<'de, A: MapAccess<'de>>(&mut self, key: String, json: &mut A)
    -> Result<Option<String>, A::Error>;

    /// Forgets what has been taken, because the file is about to be parsed again.
    fn clear(&mut self) {}
}

/// The contents of a file that is all settings.
pub struct NoContents;

impl Contents for NoContents {
    fn take<'de, A: MapAccess<'de>>(&mut self, key: String, _: &mut A) -> Result<Option<String>, A::Error> {
        Ok(Some(key))
    }
}

/// Reads a file's settings, and offers each key to `contents` first.
///
/// Nothing is buffered, so cells are streamed and errors keep their line numbers.
pub fn read<T: DeserializeOwned>(file: &FileContents, contents: &mut impl Contents) -> FileResult<T> {
    file.parse(|text| {
        contents.clear();
        let mut json = serde_json::Deserializer::from_str(text);
        let settings = json.deserialize_map(TopLevel { contents: &mut *contents, settings: PhantomData })?;
        json.end().map(|()| settings)
    })
}

struct TopLevel<'a, T, C> {
    contents: &'a mut C,
    settings: PhantomData<T>,
}

impl<'de, T: DeserializeOwned, C: Contents> Visitor<'de> for TopLevel<'_, T, C> {
    type Value = T;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(SettingsKeys { keys, contents: self.contents }))
    }
}

/// The keys of the outermost object, without the version, the type and the contents.
struct SettingsKeys<'a, A, C> {
    keys: A,
    contents: &'a mut C,
}

impl<'de, A: MapAccess<'de>, C: Contents> MapAccess<'de> for SettingsKeys<'_, A, C> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.keys.next_key::<String>()? {
            if matches!(key.as_str(), "formatVersion" | "type") {
                self.keys.next_value::<IgnoredAny>()?;
            } else if let Some(key) = self.contents.take(key, &mut self.keys)? {
                return seed.deserialize(StringDeserializer::new(key)).map(Some);
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.keys.next_value_seed(seed)
    }
}
