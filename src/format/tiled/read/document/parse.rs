//! Parses one of Tiled's files, whether it is XML or JSON.

use serde::de::DeserializeOwned;

use super::xml;
use crate::format::diagnostic::FileResult;
use crate::format::kind::is_xml;
use crate::format::storage::file::FileContents;

/// Parses a map, a tileset or a template. `root` names the outermost element that an XML file must have.
pub fn parse<T: DeserializeOwned>(file: &FileContents, root: &str) -> FileResult<T> {
    let text = file.text()?;
    // Progress is counted in bytes for XML, and in blocks of cells for JSON.
    file.begin_reading(|| if is_xml(&text) { text.len() } else { text.matches("\"data\"").count() });
    if is_xml(&text) {
        serde_json::from_value(xml::to_json(file, &text, root)?).map_err(|error| file.error(error))
    } else {
        file.json()
    }
}
