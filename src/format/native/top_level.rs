//! The outermost object of a native file: its version and type, its settings, and a map's chunks.

use std::io::{self, Write};
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::{Deserializer, Serialize};

use super::header::{DocumentType, FORMAT_VERSION};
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
    let head = Head { format_version: FORMAT_VERSION, kind, settings };
    Ok(head.serialize(&mut serde_json::Serializer::with_formatter(out, Layout::default()))?)
}

/// Reads a file's settings. If `chunks` is given, the value of the `chunks` key is read into it.
///
/// Nothing is buffered, so cells are streamed and errors keep their line numbers.
pub fn read<T: DeserializeOwned, C: DeserializeOwned>(
    file: &FileContents,
    mut chunks: Option<&mut C>,
) -> FileResult<T> {
    file.parse(|text| {
        let mut json = serde_json::Deserializer::from_str(text);
        let settings =
            json.deserialize_map(TopLevel { chunks: chunks.as_deref_mut(), settings: PhantomData })?;
        json.end().map(|()| settings)
    })
}

struct TopLevel<'a, T, C> {
    chunks: Option<&'a mut C>,
    settings: PhantomData<T>,
}

impl<'de, T: DeserializeOwned, C: DeserializeOwned> Visitor<'de> for TopLevel<'_, T, C> {
    type Value = T;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(SettingsKeys { keys, chunks: self.chunks }))
    }
}

/// The keys of the outermost object, without the version, the type and the chunks.
struct SettingsKeys<'a, A, C> {
    keys: A,
    chunks: Option<&'a mut C>,
}

impl<'de, A: MapAccess<'de>, C: DeserializeOwned> MapAccess<'de> for SettingsKeys<'_, A, C> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.keys.next_key::<String>()? {
            match (key.as_str(), &mut self.chunks) {
                ("formatVersion" | "type", _) => drop(self.keys.next_value::<IgnoredAny>()?),
                ("chunks", Some(chunks)) => **chunks = self.keys.next_value()?,
                _ => return seed.deserialize(StringDeserializer::new(key)).map(Some),
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.keys.next_value_seed(seed)
    }
}
