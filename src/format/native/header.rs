//! The `formatVersion` and `type` keys that every native file has.

use serde::{Deserialize, Serialize};
use serde_json::Value;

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
    /// The format version that is written, which is also the newest that can be read.
    pub fn format_version(self) -> u32 {
        if self == Self::Map { 2 } else { 1 }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::Map => "map",
            Self::Tileset => "tileset",
            Self::Atmosphere => "atmosphere",
        }
    }
}

/// A file's `formatVersion`. Fails with the reason if that is missing or cannot be read.
pub fn check_version(kind: DocumentType, version: Option<&Value>) -> Result<u32, String> {
    let version = version.ok_or("has no formatVersion")?;
    let newest = kind.format_version();
    let number = version.as_f64().unwrap_or(0.0);
    if number > f64::from(newest) {
        return Err(format!(
            "has formatVersion {version}, which is newer than this Lamplight's {newest}. Update Lamplight to open it"
        ));
    }
    let known = (1..=newest).find(|known| f64::from(*known) == number);
    known.ok_or_else(|| format!("has formatVersion {version}, which no Lamplight wrote"))
}
