//! The `formatVersion` and `type` keys that every native file has.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The format version that is written, which is also the newest that can be read.
pub const FORMAT_VERSION: u32 = 1;

/// The `type` of a native file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DocumentType {
    #[serde(rename = "lamplight-project")]
    Project,
    #[serde(rename = "lamplight-map")]
    Map,
    #[serde(rename = "lamplight-tileset")]
    Tileset,
    #[serde(rename = "lamplight-atmosphere")]
    Atmosphere,
}

impl DocumentType {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::Map => "map",
            Self::Tileset => "tileset",
            Self::Atmosphere => "atmosphere",
        }
    }
}

/// Fails with the reason if a file's `formatVersion` is missing or cannot be read.
pub fn check_version(version: Option<&Value>) -> Result<(), String> {
    let Some(version) = version else {
        return Err("has no formatVersion".into());
    };
    match version.as_f64() {
        Some(number) if number == f64::from(FORMAT_VERSION) => Ok(()),
        Some(number) if number > f64::from(FORMAT_VERSION) => Err(format!(
            "has formatVersion {version}, which is newer than this Lamplight's {FORMAT_VERSION}. Update Lamplight to open it"
        )),
        _ => Err(format!("has formatVersion {version}, which no Lamplight wrote")),
    }
}
